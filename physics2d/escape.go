package physics2d

import (
	"math"

	"github.com/reins/reins/geom"
)

// deepest returns the solid piece that the hull overlaps most at a place, or nil.
func (m *mover) deepest(center geom.Vec2) (found *candidate) {
	least, area := -slop, m.path(center, geom.Vec2{})
	for i := range m.near {
		if c := &m.near[i]; !c.isOutside(area) && c.role == Solid {
			d, _ := c.separation(m.hull, center.Sub(c.at))
			if d < -slop && (found == nil || d < least-epsilon || d < least+epsilon && c.isBefore(found)) {
				found, least = c, d
			}
		}
	}
	return found
}

// isBefore orders pieces by their places.
func (c *candidate) isBefore(other *candidate) bool {
	first, second := contact{candidate: c}, contact{candidate: other}
	return first.precedes(&second, geom.Vec2{}, 0)
}

const (
	// maxBurial is how many pieces an actor digs through along each axis, for a way out of solid ground.
	maxBurial = 1024
	// maxExactEscape is the distance within which it finds the very shortest way, in halves of its size.
	maxExactEscape = 12
)

// escape moves an actor out of the solids that it overlaps, and reports whether it moved.
func (w *World) escape(a *actor) bool {
	extent := a.extent()
	e := escapeSearch{world: w, filter: a.solids()}
	if a.crusher != 0 {
		// It leaves its crusher only by a short way. Failing that, it still keeps out of the level.
		e.polite, e.cost = true, min(extent.X, extent.Y)/2
		w.searchAround(a, &e)
		e.filter.Except, e.filter.AtRest = a.crusher, true
	}
	if !e.found {
		w.findWayOut(a, &e)
	}
	if !e.found || e.way == (geom.Vec2{}) {
		return false
	}
	w.place(a, clampToRange(a.position.Add(e.way)))
	return true
}

// findWayOut looks first for a short way that crosses nothing else, then for one along a gap that is too tight, and only then
// for one through a wall.
func (w *World) findWayOut(a *actor, e *escapeSearch) {
	extent := a.extent()
	anchor, isOpen := w.openPoint(a, e.filter)
	// An actor whose centre is inside has gone over halfway, and may come out on the far side.
	e.anchor, e.isAnchored = anchor, isOpen && anchor == a.position
	e.polite, e.cost = true, 4*max(extent.X, extent.Y)
	w.searchAround(a, e)
	if !e.found && isOpen {
		e.isAnchored = true
		w.searchFar(a, e)
	}
	if !e.found {
		e.isAnchored, e.shunsDown = false, a.stance == walking
		w.searchFar(a, e)
	}
}

func (w *World) searchFar(a *actor, e *escapeSearch) {
	e.polite, e.cost = false, MaxCoordinate
	for _, direction := range [...]geom.Vec2{{Y: -1}, {X: -1}, {X: 1}, {Y: 1}} {
		w.dig(a, direction, e)
	}
	w.searchAround(a, e)
}

// openPoint returns an actor's centre, or else the middle of one of its sides, if that is in no solid.
func (w *World) openPoint(a *actor, filter Filter) (point geom.Vec2, ok bool) {
	inner := a.extent().Sub(geom.V2(2*slop, 2*slop))
	for _, offset := range [...]geom.Vec2{{}, {Y: inner.Y}, {Y: -inner.Y}, {X: inner.X}, {X: -inner.X}} {
		if _, isInside := w.Raycast(a.position.Add(offset), up(), 0, filter); !isInside {
			return a.position.Add(offset), true
		}
	}
	return geom.Vec2{}, false
}

// solids is the filter for what an actor must keep out of.
func (a *actor) solids() Filter { return Filter{Roles: Solid, Ignore: a.ignore} }

// solidsAround takes an area for the actor's centre, about where that is.
func (w *World) solidsAround(a *actor, area geom.Rect, filter Filter) mover {
	extent := a.extent()
	q := filter.search(a.position, geom.Rect{Min: area.Min.Sub(extent), Max: area.Max.Add(extent)})
	w.found = w.gather(w.found[:0], &q)
	return mover{hull: a.hull, near: w.found, blocking: Solid, overlapping: passThrough}
}

// dig follows one axis until the actor is clear.
func (w *World) dig(a *actor, direction geom.Vec2, e *escapeSearch) {
	distance := 0.0
	for pieces := 0; pieces < maxBurial && distance < e.cost; pieces++ {
		at := direction.Scale(distance)
		m := w.solidsAround(a, geom.Rect{Min: at, Max: at}, e.filter)
		c := m.deepest(at)
		if c == nil {
			e.offer(at)
			return
		}
		distance -= c.gap(m.hull, at.Sub(c.at), direction)
	}
}

func (w *World) searchAround(a *actor, e *escapeSearch) {
	extent := a.extent()
	e.farthest = min(e.cost, maxExactEscape*max(extent.X, extent.Y))
	e.mover, e.tries = w.solidsAround(a, geom.Rect{}.Grow(e.farthest), e.filter), 0
	e.branch(0)
}

// escapeSearch finds the nearest free place by branch and bound. To be clear of a convex piece, the hull must be beyond one
// of its sides, so each side is a branch.
type escapeSearch struct {
	mover
	world  *World
	filter Filter
	// anchor is a point of the actor that is in the open, if there is one. A way must keep it there.
	anchor     geom.Vec2
	isAnchored bool
	// shunsDown is for a buried actor that is seen from the side, which would fall out of the level from under its floor.
	shunsDown bool
	// polite allows only ways that cross no piece which the hull is not already in.
	polite bool
	sides  [6]halfPlane
	tries  int
	// farthest is how far the gathered pieces are known.
	farthest float64

	found bool
	way   geom.Vec2
	cost  float64
}

// costOf is a way's length, with a slight liking for up and then left to settle ties.
func (e *escapeSearch) costOf(way geom.Vec2) float64 {
	const downPenalty = 4
	cost := way.Len() + way.Unit().Dot(geom.V2(10*epsilon, 100*epsilon))
	if e.shunsDown && way.Y > 0 {
		cost += float64(downPenalty * way.Y)
	}
	return cost
}

func (e *escapeSearch) offer(way geom.Vec2) {
	if cost := e.costOf(way); cost < e.cost && !e.crossesAWall(way) {
		e.found, e.way, e.cost = true, way, cost
	}
}

func (e *escapeSearch) crossesAWall(way geom.Vec2) bool {
	if !e.isAnchored {
		return false
	}
	_, isBlocked := e.world.Raycast(e.anchor, way, way.Len(), e.filter)
	return isBlocked
}

func (e *escapeSearch) branch(depth int) {
	const maxTries = 4000
	at, ok := project(geom.Vec2{}, e.sides[:depth])
	if !ok || at.Len() > min(e.cost+slop, e.farthest) {
		return
	}
	c, isCrossed := e.deepest(at), false
	if c == nil && e.polite {
		if met := e.first(geom.Vec2{}, at); met.entry <= 1 {
			c, isCrossed = met.candidate, true
		}
	}
	if c == nil {
		e.offer(at)
		return
	}
	e.tries++
	if depth == len(e.sides) || e.tries > maxTries {
		return
	}
	var buffer [4 + maxCorners + 2 + 2]geom.Vec2
	sides := e.appendSides(buffer[:0], c, at)
	if isCrossed {
		sides = e.appendTangents(sides, c)
	}
	for _, normal := range sides {
		// A way that starts and ends beyond one side of a piece cannot cross it.
		if gap := c.gap(e.hull, c.at.Neg(), normal); gap >= -slop || !isCrossed {
			e.sides[depth] = halfPlane{normal: normal, offset: -gap}
			e.branch(depth + 1)
		}
	}
}

// appendSides appends the normals of the sides of the Minkowski sum. A curved side is stood in for by its tangents nearest
// to the start and to a place.
func (m *mover) appendSides(dst []geom.Vec2, c *candidate, at geom.Vec2) []geom.Vec2 {
	dst = append(dst, up(), geom.Vec2{X: -1}, geom.Vec2{X: 1}, geom.Vec2{Y: 1})
	for i := range c.count {
		if c.slanted>>i&1 != 0 {
			dst = append(dst, c.normals[i])
		}
	}
	if m.radius+c.radius > 0 {
		for _, center := range [...]geom.Vec2{{}, at} {
			_, normal := c.separation(m.hull, center.Sub(c.at))
			if math.Abs(normal.X*normal.Y) > 0 && normal != dst[len(dst)-1] {
				dst = append(dst, normal)
			}
		}
	}
	return dst
}

// appendTangents appends the normals of the two lines from the start that just miss the Minkowski sum.
func (m *mover) appendTangents(dst []geom.Vec2, c *candidate) []geom.Vec2 {
	radius, own := m.radius+c.radius, boxPiece(around(geom.Vec2{}, m.half))
	for _, turn := range [...]float64{1, -1} {
		var best geom.Vec2
		widest := -slop
		for _, point := range c.points[:c.count] {
			for _, offset := range own.points {
				corner := point.Add(c.at).Add(offset)
				along := math.Sqrt(max(corner.LenSq()-float64(radius*radius), 0))
				normal := geom.V2(-corner.Y, corner.X).Scale(turn*along).AddScaled(corner, -radius).Unit()
				if gap := c.gap(m.hull, c.at.Neg(), normal); gap > widest && normal != (geom.Vec2{}) {
					best, widest = normal, gap
				}
			}
		}
		if best != (geom.Vec2{}) {
			dst = append(dst, best)
		}
	}
	return dst
}
