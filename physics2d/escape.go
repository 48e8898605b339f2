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

// escape moves an actor out of the solids that it overlaps, by the shortest free way, and reports whether it found one.
// It prefers a way that crosses nothing else. A crushed actor takes only such a way, and only a short one.
func (w *World) escape(a *actor) bool {
	extent := a.extent()
	e := escapeSearch{polite: true, cost: 4 * max(extent.X, extent.Y)}
	if a.crusher != 0 {
		e.cost = min(extent.X, extent.Y) / 2
	}
	w.searchAround(a, &e)
	if !e.found && a.crusher == 0 {
		e = escapeSearch{cost: MaxCoordinate}
		for _, direction := range [...]geom.Vec2{{Y: -1}, {X: -1}, {X: 1}, {Y: 1}} {
			w.dig(a, direction, &e)
		}
		w.searchAround(a, &e)
	}
	if e.found {
		w.place(a, clampToRange(a.position.Add(e.way)))
	}
	return e.found
}

func (w *World) solidsAround(a *actor, area geom.Rect) mover {
	var q search
	q.surround(a, area, 0)
	q.roles, q.actors = Solid, 0
	w.found = w.gather(w.found[:0], &q)
	return mover{hull: a.hull, near: w.found}
}

// dig follows one axis until the actor is clear.
func (w *World) dig(a *actor, direction geom.Vec2, e *escapeSearch) {
	distance := 0.0
	for pieces := 0; pieces < maxBurial && distance < e.cost; pieces++ {
		at := direction.Scale(distance)
		m := w.solidsAround(a, geom.Rect{Min: at, Max: at})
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
	e.mover, e.tries = w.solidsAround(a, geom.Rect{}.Grow(e.farthest)), 0
	e.branch(0)
}

// escapeSearch finds the nearest free place by branch and bound. To be clear of a convex piece, the hull must be beyond one
// of its sides, so each side is a branch.
type escapeSearch struct {
	mover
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
func costOf(way geom.Vec2) float64 {
	return way.Len() + way.Unit().Dot(geom.V2(10*epsilon, 100*epsilon))
}

func (e *escapeSearch) offer(way geom.Vec2) {
	if cost := costOf(way); cost < e.cost {
		e.found, e.way, e.cost = true, way, cost
	}
}

func (e *escapeSearch) branch(depth int) {
	const maxTries = 4000
	at, ok := project(geom.Vec2{}, e.sides[:depth])
	if !ok || at.Len() > min(e.cost+slop, e.farthest) {
		return
	}
	c := e.deepest(at)
	if c == nil {
		e.offer(at)
		return
	}
	e.tries++
	if depth == len(e.sides) || e.tries > maxTries {
		return
	}
	mustNotCross := e.polite && !e.overlaps(c, geom.Vec2{})
	var buffer [4 + maxCorners + 2]geom.Vec2
	for _, normal := range e.appendSides(buffer[:0], c, at) {
		if gap := c.gap(e.hull, c.at.Neg(), normal); gap >= -slop || !mustNotCross {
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
