package physics2d

import (
	"math"
	"slices"

	"github.com/reins/reins/geom"
)

const (
	// slop is how deep two things must overlap to count as overlapping. Actors stop exactly at a surface, with no skin,
	// and the slop is what lets them pass the seams in it.
	slop = 1.0 / 1024
	// epsilon is far above rounding errors, even at MaxCoordinate, and far below the slop.
	epsilon = 1e-7
	// minHalf is the least radius or half size.
	minHalf    = 0.01
	maxCorners = 4
)

func up() geom.Vec2 { return geom.Vec2{Y: -1} }

// piece is a convex part of a collider: a circle, a segment, a triangle or a quadrilateral.
type piece struct {
	bounds geom.Rect
	radius float64
	count  int
	// slanted has a bit for each edge that lies along neither axis.
	slanted uint8
	// top is the edge of an upright box that faces up. The right, bottom and left ones follow it.
	top      uint8
	role     Role
	layer    Layers
	collider int
	surface  Surface
	// Edge i runs from points[i] to the next, and normals[i] points out of it.
	points, normals [maxCorners]geom.Vec2
}

func roundPiece(center geom.Vec2, radius float64) piece {
	return piece{bounds: around(center, geom.V2(radius, radius)), radius: radius, count: 1, points: [maxCorners]geom.Vec2{center}}
}

func boxPiece(r geom.Rect) piece {
	return piece{
		bounds: r, count: 4,
		points:  [maxCorners]geom.Vec2{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}},
		normals: [maxCorners]geom.Vec2{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}},
	}
}

// newPiece takes two to four distinct corners of a convex outline, wound either way.
func newPiece(corners ...geom.Vec2) piece {
	p := piece{bounds: boundsOf(corners), count: len(corners)}
	points := p.points[:copy(p.points[:], corners)]
	area := 0.0
	for i := 2; i < len(points); i++ {
		area += points[i-1].Sub(points[0]).Cross(points[i].Sub(points[0]))
	}
	if area < 0 {
		slices.Reverse(points)
	}
	for i := range points {
		along := p.after(i).Sub(points[i])
		// A rectangle turned by a right angle is upright again, apart from rounding.
		switch {
		case math.Abs(along.X) < 1e-9*math.Abs(along.Y):
			along.X = 0
		case math.Abs(along.Y) < 1e-9*math.Abs(along.X):
			along.Y = 0
		default:
			p.slanted |= 1 << i
		}
		p.normals[i] = geom.V2(along.Y, 0-along.X).Unit()
		if p.normals[i] == up() {
			p.top = uint8(i)
		}
	}
	return p
}

func (p *piece) isUprightBox() bool { return p.count == 4 && p.slanted == 0 }

func (p *piece) after(i int) geom.Vec2 {
	if i+1 == p.count {
		return p.points[0]
	}
	return p.points[i+1]
}

// edges returns how many there are. A segment has one for each side.
func (p *piece) edges() int {
	if p.count == 1 {
		return 0
	}
	return p.count
}

// reach returns how far the piece extends along a unit direction.
func (p *piece) reach(direction geom.Vec2) float64 {
	most := direction.Dot(p.points[0])
	for _, point := range p.points[1:p.count] {
		most = max(most, direction.Dot(point))
	}
	return most + p.radius
}

// support returns the bounds of the corner or edge that lies farthest along a unit direction.
func (p *piece) support(direction geom.Vec2) geom.Rect {
	if p.isUprightBox() && direction == up() {
		// This is the usual floor.
		return geom.Rect{Min: p.bounds.Min, Max: geom.V2(p.bounds.Max.X, p.bounds.Min.Y)}
	}
	most := p.reach(direction) - p.radius
	r := geom.Rect{Min: p.bounds.Max, Max: p.bounds.Min}
	for _, point := range p.points[:p.count] {
		if direction.Dot(point) >= most-epsilon {
			r = union(r, geom.Rect{Min: point, Max: point})
		}
	}
	return r
}

// besideEdge reports whether a point projects onto an edge.
func (p *piece) besideEdge(i int, point geom.Vec2) bool {
	n := p.normals[i]
	return n.Cross(point.Sub(p.points[i])) >= 0 && n.Cross(point.Sub(p.after(i))) <= 0
}

// nearest returns a point's signed distance from the piece without its radius, and the way out.
func (p *piece) nearest(point geom.Vec2) (distance float64, normal geom.Vec2) {
	distance, normal = math.Inf(-1), up()
	for i := range p.edges() {
		d := p.normals[i].Dot(point.Sub(p.points[i]))
		if d >= 0 && p.besideEdge(i, point) {
			return d, p.normals[i]
		}
		if d > distance {
			distance, normal = d, p.normals[i]
		}
	}
	if p.count >= 3 && distance <= 0 {
		return distance, normal
	}
	offset := point.Sub(p.points[0])
	for _, corner := range p.points[1:p.count] {
		if other := point.Sub(corner); other.LenSq() < offset.LenSq() {
			offset = other
		}
	}
	if distance = offset.Len(); distance > 0 {
		normal = offset.Scale(1 / distance)
	}
	return distance, normal
}

// hull is an actor's shape about its centre: a box with no radius, or a circle with no half size.
type hull struct {
	half   geom.Vec2
	radius float64
}

// extent returns half the size of its bounds.
func (h hull) extent() geom.Vec2 { return geom.V2(h.half.X+h.radius, h.half.Y+h.radius) }

// reach returns how far it extends along a unit direction.
func (h hull) reach(direction geom.Vec2) float64 {
	return geom.V2(math.Abs(direction.X), math.Abs(direction.Y)).Dot(h.half) + h.radius
}

func (h hull) piece() piece {
	if h.radius > 0 {
		return roundPiece(geom.Vec2{}, h.radius)
	}
	return boxPiece(around(geom.Vec2{}, h.half))
}

// gap returns how far a hull is clear of the piece along one direction, as the separating axis test measures it.
func (p *piece) gap(h hull, center, direction geom.Vec2) float64 {
	return direction.Dot(center) - p.reach(direction) - h.reach(direction)
}

// separation returns the gap between the piece and a hull, which is negative for an overlap, and the way out.
func (p *piece) separation(h hull, center geom.Vec2) (distance float64, normal geom.Vec2) {
	switch {
	case h.radius > 0:
		distance, normal = p.nearest(center)
		return distance - h.radius - p.radius, normal
	case p.radius > 0:
		return hull{h.half, p.radius}.separation(center.Sub(p.points[0]))
	}
	distance, normal = p.bounds.Min.Y-h.half.Y-center.Y, up()
	wider := func(d float64, n geom.Vec2) {
		if d > distance {
			distance, normal = d, n
		}
	}
	wider(p.bounds.Min.X-h.half.X-center.X, geom.Vec2{X: -1})
	wider(center.X-h.half.X-p.bounds.Max.X, geom.Vec2{X: 1})
	wider(center.Y-h.half.Y-p.bounds.Max.Y, geom.Vec2{Y: 1})
	for i := 0; p.slanted>>i != 0; i++ {
		if n := p.normals[i]; p.slanted>>i&1 != 0 {
			wider(n.Dot(center.Sub(p.points[i]))-h.reach(n), n)
		}
	}
	return distance, normal
}

// separation returns a point's signed distance from a rounded box, which is the Minkowski sum of two hulls.
func (h hull) separation(point geom.Vec2) (distance float64, normal geom.Vec2) {
	x, y := math.Abs(point.X)-h.half.X, math.Abs(point.Y)-h.half.Y
	switch {
	case x > 0 && y > 0:
		distance = geom.V2(x, y).Len()
		normal = geom.V2(math.Copysign(x, point.X), math.Copysign(y, point.Y)).Scale(1 / distance)
	case x > y:
		distance, normal = x, geom.V2(math.Copysign(1, point.X), 0)
	default:
		distance, normal = y, geom.V2(0, math.Copysign(1, point.Y))
	}
	return distance - h.radius, normal
}

func (h hull) plus(other hull) hull { return hull{h.half.Add(other.half), h.radius + other.radius} }

// overlaps reports whether two pieces in the same frame overlap by more than the slop.
func (p *piece) overlaps(q *piece, qAt geom.Vec2) bool {
	switch {
	case q.radius > 0:
		d, _ := p.nearest(q.points[0].Add(qAt))
		return d-p.radius-q.radius < -slop
	case p.radius > 0:
		return q.overlaps(p, qAt.Neg())
	}
	apart := func(n geom.Vec2) bool { return n.Dot(qAt)-q.reach(n.Neg())-p.reach(n) >= -slop }
	apartFromQ := func(n geom.Vec2) bool { return apart(n.Neg()) }
	return !slices.ContainsFunc(p.normals[:p.count], apart) && !slices.ContainsFunc(q.normals[:q.count], apartFromQ)
}

// contactPoint returns where a hull that has stopped against the piece touches it.
func (p *piece) contactPoint(h hull, center, normal geom.Vec2) geom.Vec2 {
	switch {
	case h.radius > 0:
		// At a glancing touch, the normal is that of a moment later.
		distance, away := p.nearest(center)
		return center.AddScaled(away, p.radius-distance)
	case p.radius > 0:
		return p.points[0].AddScaled(normal, p.radius)
	case normal.X != 0 && normal.Y != 0:
		return center.Sub(geom.V2(math.Copysign(h.half.X, normal.X), math.Copysign(h.half.Y, normal.Y)))
	}
	return p.support(normal).Clamp(center)
}
