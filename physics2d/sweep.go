package physics2d

import (
	"math"
	"slices"

	"github.com/reins/reins/geom"
)

// impact is a moving hull meeting a piece. Times are in units of the move, and may be past its end.
//
// A sweep is a ray against the Minkowski sum of the two shapes. It counts only if it would go deeper than the slop. The
// shrunken sums of neighbouring pieces still overlap, so the first that the ray enters always shows an outer face. That is
// why seams are not felt.
type impact struct {
	// touch is when the surfaces meet, and entry is when the overlap would reach the slop.
	touch, entry float64
	normal       geom.Vec2
	// inside tells that they overlapped from the start. The normal is then the shortest way out.
	inside bool
}

// sweep moves a hull from a centre, in the piece's frame. It writes the hit in place, which saves copies.
func (p *piece) sweep(hit *impact, h hull, center, move geom.Vec2) bool {
	switch {
	case h.radius > 0:
		return p.sweepRound(hit, h.radius+p.radius, center, move)
	case p.radius > 0:
		core := boxPiece(around(p.points[0], h.half))
		return core.sweepRound(hit, p.radius, center, move)
	}
	c := clipper{entry: -1, exit: math.MaxFloat64}
	// The top comes first, so that a move exactly onto a corner lands.
	if !c.clip(p.bounds.Min.Y-h.half.Y-center.Y, -move.Y, up()) ||
		!c.clip(p.bounds.Min.X-h.half.X-center.X, -move.X, geom.Vec2{X: -1}) ||
		!c.clip(center.X-h.half.X-p.bounds.Max.X, move.X, geom.Vec2{X: 1}) ||
		!c.clip(center.Y-h.half.Y-p.bounds.Max.Y, move.Y, geom.Vec2{Y: 1}) {
		return false
	}
	for i := 0; p.slanted>>i != 0; i++ {
		n := p.normals[i]
		if p.slanted>>i&1 != 0 && !c.clip(n.Dot(center.Sub(p.points[i]))-h.reach(n), n.Dot(move), n) {
			return false
		}
	}
	if c.entry < 0 {
		_, normal := p.separation(h, center)
		*hit = impact{normal: normal, inside: true}
		return true
	}
	hit.touch, hit.entry, hit.normal, hit.inside = c.touch, c.entry, c.normal, false
	return c.entry < c.exit
}

// clipper cuts a ray down by the sides of a convex shape, as in the Cyrus-Beck algorithm.
type clipper struct {
	touch, entry, exit float64
	normal             geom.Vec2
}

// clip takes the ray's distance outside one side, and the rate at which that grows. It reports whether a hit is possible.
func (c *clipper) clip(distance, rate float64, normal geom.Vec2) bool {
	if distance < -slop {
		if rate > 0 {
			c.exit = min(c.exit, (-slop-distance)/rate)
		}
		return true
	}
	if rate >= 0 {
		return false
	}
	c.touch = max(c.touch, distance/-rate)
	if entry := (distance + slop) / -rate; entry > c.entry+1e-9 {
		c.entry, c.normal = entry, normal
	}
	return true
}

// sweepRound moves a point against the piece's corners and edges, rounded by a radius.
func (p *piece) sweepRound(hit *impact, radius float64, center, move geom.Vec2) bool {
	distance, normal := p.nearest(center)
	if distance < radius-slop {
		*hit = impact{normal: normal, inside: true}
		return true
	}
	if normal.Dot(move) >= 0 {
		return false
	}
	entry, normal, ok := p.rayRound(radius-slop, center, move)
	if !ok {
		return false
	}
	if !slices.Contains(p.normals[:p.count], normal) {
		entry += 4 * epsilon / move.Len() // At a seam, a face wins the tie with its neighbour's corner.
	}
	touch := 0.0
	if distance > radius {
		touch, _, _ = p.rayRound(radius, center, move)
	}
	hit.touch, hit.entry, hit.normal, hit.inside = touch, entry, normal, false
	return true
}

// rayRound casts a ray that starts outside the piece, rounded by a radius.
func (p *piece) rayRound(radius float64, origin, direction geom.Vec2) (time float64, normal geom.Vec2, ok bool) {
	for i := range p.edges() {
		n := p.normals[i]
		distance, rate := n.Dot(origin.Sub(p.points[i]))-radius, n.Dot(direction)
		if distance >= -epsilon && rate < 0 {
			if time = max(distance, 0) / -rate; p.besideEdge(i, origin.AddScaled(direction, time)) {
				return time, n, true
			}
		}
	}
	length := direction.Len()
	unit := direction.Scale(1 / length)
	for _, corner := range p.points[:p.count] {
		offset := origin.Sub(corner)
		ahead, aside := -offset.Dot(unit), offset.Cross(unit)
		if ahead <= 0 || math.Abs(aside) >= radius {
			continue
		}
		distance := max(ahead-math.Sqrt((radius-aside)*(radius+aside)), 0)
		if !ok || distance/length < time {
			time, normal, ok = distance/length, offset.AddScaled(unit, distance).Unit(), true
		}
	}
	return time, normal, ok
}

// rayShift moves each ray aside by too little to matter. A ray then never runs exactly along a seam or through a corner,
// where it would slip between two tiles or hit the side of one. It points up, so a ray along a floor misses it.
func rayShift() geom.Vec2 { return geom.V2(0.618*epsilon, -epsilon) }

// ray casts from an origin in the piece's frame, along a unit direction. It writes the hit in place, which saves copies.
func (p *piece) ray(hit *impact, origin, direction geom.Vec2) bool {
	switch {
	case p.count == 1:
		return p.rayCircle(hit, origin, direction)
	case p.count == 2:
		return p.raySegment(hit, origin, direction)
	case p.slanted != 0 || direction.X == 0 || direction.Y == 0:
		return p.rayPolygon(hit, origin, direction)
	}
	// This is rayPolygon for an upright box, with no branch on which way the ray goes.
	shifted := origin.Add(rayShift())
	side, end := (int(p.top)+1+2*oneIf(direction.X > 0))&3, (int(p.top)+2*oneIf(direction.Y < 0))&3
	entries := [2]float64{(p.points[side].X - shifted.X) / direction.X, (p.points[end].Y - shifted.Y) / direction.Y}
	exitX, exitY := (p.points[side^2].X-shifted.X)/direction.X, (p.points[end^2].Y-shifted.Y)/direction.Y
	touches := [2]float64{(p.points[side].X - origin.X) / direction.X, (p.points[end].Y - origin.Y) / direction.Y}
	byEnd := oneIf(entries[1] > entries[0])
	if entries[0] == entries[1] {
		byEnd = oneIf(end < side)
	}
	entry := entries[byEnd&1]
	if entry > exitX || entry > exitY || exitX < slop || exitY < slop {
		return false
	}
	hit.setRay(direction, p.normals[(side+(end-side)*byEnd)&3], entry, touches[byEnd&1])
	return true
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (p *piece) rayPolygon(hit *impact, origin, direction geom.Vec2) bool {
	shifted := origin.Add(rayShift())
	entry, exit, edge := math.Inf(-1), math.Inf(1), 0
	for i, n := range p.normals[:p.count] {
		distance, rate := n.Dot(shifted.Sub(p.points[i])), n.Dot(direction)
		switch {
		case rate > 0:
			exit = min(exit, -distance/rate)
		case rate == 0 && distance > 0:
			return false
		case rate < 0 && distance/-rate > entry:
			entry, edge = distance/-rate, i
		}
	}
	// A ray that starts on the surface and leaves it is no hit.
	if entry > exit || exit < slop {
		return false
	}
	p.rayImpact(hit, edge, origin, direction, entry)
	return true
}

func (p *piece) rayCircle(hit *impact, origin, direction geom.Vec2) bool {
	if distance, normal := p.nearest(origin); distance < p.radius+epsilon {
		*hit = impact{normal: normal, inside: distance < p.radius-epsilon}
		return hit.inside || normal.Dot(direction) < 0
	}
	distance, normal, ok := p.rayRound(p.radius, origin, direction)
	*hit = impact{touch: distance, entry: distance, normal: normal}
	return ok
}

func (p *piece) raySegment(hit *impact, origin, direction geom.Vec2) bool {
	shifted, edge := origin.Add(rayShift()), 0
	if (direction.Cross(p.points[0].Sub(shifted)) > 0) == (direction.Cross(p.points[1].Sub(shifted)) > 0) {
		return false
	}
	if p.normals[0].Dot(direction) > 0 {
		edge = 1
	}
	entry := p.toEdge(edge, shifted, direction)
	p.rayImpact(hit, edge, origin, direction, entry)
	return entry >= 0
}

// rayImpact measures from the true origin, so that the shift does not show in a result.
func (p *piece) rayImpact(hit *impact, edge int, origin, direction geom.Vec2, entry float64) {
	hit.setRay(direction, p.normals[edge], entry, p.toEdge(edge, origin, direction))
}

// toEdge returns the distance along a ray to the line of an edge.
func (p *piece) toEdge(edge int, origin, direction geom.Vec2) float64 {
	n := p.normals[edge]
	return n.Dot(origin.Sub(p.points[edge])) / -n.Dot(direction)
}

func (hit *impact) setRay(direction, normal geom.Vec2, entry, touch float64) {
	if entry < -slop {
		*hit = impact{normal: direction.Neg(), inside: true}
		return
	}
	if touch = geom.Clamp(touch, entry-slop, entry+slop); touch <= 0 {
		touch = 0
	}
	hit.touch, hit.entry, hit.normal, hit.inside = touch, entry, normal, false
}
