package physics2d

import (
	"cmp"
	"math"

	"github.com/reins/reins/geom"
)

// mover is a hull among the pieces near it, in their shared frame.
type mover struct {
	hull
	at   geom.Vec2
	near []candidate
	// blocking is the roles that stop it, and oneWay those among them that do so only from above.
	blocking, oneWay Role
	overlapping      overlapRule
	planes           []halfPlane
}

// overlapRule is what a sweep makes of a piece that it starts inside.
type overlapRule uint8

const (
	// blockDeeper lets an actor leave what it is caught in, and go no farther into it.
	blockDeeper overlapRule = iota
	hitAtOnce
	passThrough
)

// contact is the first thing that a sweep meets. It is none if the candidate is nil.
type contact struct {
	*candidate
	impact
}

// first sweeps the hull from a place, and returns what stops it within the move.
func (m *mover) first(from, move geom.Vec2) (best contact) {
	var next contact
	hit, path := &next.impact, m.path(from, move)
	for i := range m.near {
		c := &m.near[i]
		if c.move == (geom.Vec2{}) && c.isOutside(path) || c.role&m.blocking == 0 || c.passed {
			continue
		}
		relative := move.Sub(c.move)
		// A move that ends exactly on a surface meets it, whichever way it is rounded.
		if !c.sweep(hit, m.hull, from.Sub(c.at), relative) || hit.touch > 1 && (hit.touch-1)*relative.Len() > epsilon {
			continue
		}
		if hit.touch > 1 {
			hit.touch = 1
		}
		next.candidate = c
		if m.stops(c, hit, from, relative) && (best.candidate == nil || next.precedes(&best, from, relative.Len())) {
			// Copying the whole would have to wait for the fields that were just written.
			best.candidate, best.touch, best.entry, best.normal, best.inside = c, hit.touch, hit.entry, hit.normal, hit.inside
		}
	}
	return best
}

// path returns an area that a piece must reach into, to overlap the hull or stop a move of it. What the hull only rests against
// or slides along is outside.
func (m *mover) path(from, move geom.Vec2) geom.Rect {
	half := geom.V2(padded(move.X), padded(move.Y)).Scale(0.5)
	extent := m.extent().Add(geom.V2(math.Abs(half.X)-slop/2, math.Abs(half.Y)-slop/2))
	return around(from.Add(half), extent)
}

// padded lengthens a move by the slop, unless it is none.
func padded(move float64) float64 {
	if move == 0 {
		return 0
	}
	return move + math.Copysign(slop, move)
}

// isOutside reports whether the piece's bounds miss an area. Joining the sign bits makes one branch to guess, in place of four.
func (c *candidate) isOutside(area geom.Rect) bool {
	b := &c.bounds
	return int64(math.Float64bits(area.Max.X-c.at.X-b.Min.X)|math.Float64bits(b.Max.X+c.at.X-area.Min.X)|
		math.Float64bits(area.Max.Y-c.at.Y-b.Min.Y)|math.Float64bits(b.Max.Y+c.at.Y-area.Min.Y)) < 0
}

func (m *mover) stops(c *candidate, hit *impact, from, relative geom.Vec2) bool {
	// Two that move together close on each other by rounding errors, which are no collision.
	isClosing := hit.normal.Dot(relative) < -epsilon/4
	switch {
	case c.role&m.oneWay != 0:
		return isClosing && fromAbove(hit) && !m.isInnerTop(c, hit, from.AddScaled(relative, hit.touch))
	case hit.inside && m.overlapping != blockDeeper:
		return m.overlapping == hitAtOnce
	}
	return isClosing
}

// fromAbove reports whether a one-way platform stops a hit. Its faces that are nearly upright stop nothing.
func fromAbove(hit *impact) bool { return !hit.inside && hit.normal.Y < -0.1 }

// isInnerTop reports whether a hit is on the joint between two rungs of one ladder, or two parts of one sloping platform.
// The hull is then partly through the upper one, and must not land.
func (m *mover) isInnerTop(c *candidate, hit *impact, center geom.Vec2) bool {
	top := c.support(hit.normal)
	if c.role != Ladder && top.Min != top.Max {
		return false
	}
	joint := top.Clamp(center.Sub(c.at)).Add(c.at)
	for i := range m.near {
		other := &m.near[i]
		if other == c || other.role != c.role {
			continue
		}
		if d, _ := other.nearest(joint.Sub(other.at)); d-other.radius < slop && m.overlaps(other, center) {
			return true
		}
	}
	return false
}

func (m *mover) overlaps(c *candidate, center geom.Vec2) bool {
	d, _ := c.separation(m.hull, center.Sub(c.at))
	return d < -slop
}

// precedes orders two contacts by time. A tie goes to the piece nearer the hull's centre, and then by what the pieces are,
// so that the order of building never shows.
func (c *contact) precedes(other *contact, center geom.Vec2, speed float64) bool {
	if lead := (other.entry - c.entry) * speed; math.Abs(lead) > epsilon {
		return lead > 0
	}
	mine, theirs := c.bounds.Add(c.at), other.bounds.Add(other.at)
	order := cmp.Or(roughly(mine.Clamp(center).Sub(center).LenSq(), theirs.Clamp(center).Sub(center).LenSq()),
		roughly(c.normal.Y, other.normal.Y), roughly(c.normal.X, other.normal.X))
	if order != 0 {
		return order < 0
	}
	return cmp.Or(roughly(mine.Min.X, theirs.Min.X), roughly(mine.Min.Y, theirs.Min.Y),
		roughly(mine.Max.X, theirs.Max.X), roughly(mine.Max.Y, theirs.Max.Y), cmp.Compare(c.role, other.role),
		cmp.Compare(c.surface.Friction, other.surface.Friction), cmp.Compare(c.surface.Speed, other.surface.Speed),
		cmp.Compare(c.slot, other.slot), cmp.Compare(c.collider, other.collider),
		cmp.Compare(c.row, other.row), cmp.Compare(c.column, other.column)) < 0
}

// roughly compares two numbers, and takes those that differ only by rounding as equal.
func roughly(a, b float64) int {
	if math.Abs(a-b) <= epsilon {
		return 0
	}
	return cmp.Compare(a, b)
}

// isClear reports whether the hull can make a whole move with no overlap.
func (m *mover) isClear(from, move geom.Vec2) bool {
	c := m.first(from, move)
	return c.candidate == nil || c.entry > 1
}

// halfPlane is the points p with normal·p at least the offset.
type halfPlane struct {
	normal geom.Vec2
	offset float64
	// source is the piece that it came from, if any.
	source *candidate
}

// project returns the point nearest to a wanted one that lies in every half-plane, by Seidel's incremental method.
func project(wanted geom.Vec2, planes []halfPlane) (point geom.Vec2, ok bool) {
	point = wanted
	for i := range planes {
		p := &planes[i]
		if p.normal.Dot(point) >= p.offset-epsilon/8 {
			continue
		}
		base, along := p.normal.Scale(p.offset), geom.V2(-p.normal.Y, p.normal.X)
		least, most := math.Inf(-1), math.Inf(1)
		for k := range planes[:i] {
			rate, lack := planes[k].normal.Dot(along), planes[k].offset-planes[k].normal.Dot(base)
			switch {
			case rate > 1e-9:
				least = max(least, lack/rate)
			case rate < -1e-9:
				most = min(most, lack/rate)
			case lack > epsilon:
				return geom.Vec2{}, false
			}
		}
		if least > most+epsilon {
			return geom.Vec2{}, false
		}
		point = base.AddScaled(along, min(max(along.Dot(wanted), least), most))
	}
	return point, true
}
