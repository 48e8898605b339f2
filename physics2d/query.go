package physics2d

import (
	"cmp"
	"math"
	"slices"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/sim/digest"
)

// Hit is where a ray, a sweep or an actor met something.
type Hit struct {
	Part
	// Point lies on the surface, and Normal points from it toward what was cast.
	Point, Normal geom.Vec2
	// Distance is how far a cast travelled, in pixels.
	Distance float64
}

// SweepBox moves an upright box from a centre, and returns the nearest hit within a distance, which may be infinite. The
// direction may have any length. Sliding along a surface is no hit. A sweep that starts inside something hits it at
// distance 0, and a one-way platform is hit only from above.
func (w *World) SweepBox(size, center, direction geom.Vec2, within float64, filter Filter) (Hit, bool) {
	half := geom.V2(clampHalf(size.X/2), clampHalf(size.Y/2))
	return w.sweep(hull{half: half}, center, direction, within, filter)
}

// SweepCircle is [World.SweepBox] for a circle.
func (w *World) SweepCircle(radius float64, center, direction geom.Vec2, within float64, filter Filter) (Hit, bool) {
	return w.sweep(hull{radius: clampHalf(radius)}, center, direction, within, filter)
}

func clampHalf(half float64) float64 { return max(geom.Clamp(half, 0, MaxCoordinate), minHalf) }

// stride is how much of a long cast is gathered at once, in pixels.
const stride = 64

func (w *World) sweep(h hull, center, direction geom.Vec2, within float64, filter Filter) (Hit, bool) {
	direction = direction.Unit()
	from, to, ok := clipRay(w.extent.Grow(h.extent().Len()), center, direction, within)
	if !ok {
		return Hit{}, false
	}
	m := mover{hull: h, blocking: filter.roles(), oneWay: OneWay, overlapping: hitAtOnce}
	for {
		next := min(from+stride, to)
		area := swept(around(direction.Scale(from), h.extent()), direction.Scale(next-from))
		q := filter.search(center, area)
		w.found = w.gather(w.found[:0], &q)
		m.near = w.found
		length := max(next, epsilon)
		if c := m.first(geom.Vec2{}, direction.Scale(length)); c.candidate != nil {
			m.at = direction.Scale(c.touch * length)
			var hit Hit
			w.fillHit(&hit, &m, &c, center)
			hit.Distance = min(c.touch*length, next)
			return hit, true
		}
		if from = next; from >= to {
			return Hit{}, false
		}
	}
}

// fillHit describes a contact that a mover has stopped at.
func (w *World) fillHit(hit *Hit, m *mover, c *contact, origin geom.Vec2) {
	point := c.contactPoint(m.hull, m.at.Sub(c.at), c.normal)
	w.fillPart(&hit.Part, c.candidate)
	hit.Point, hit.Normal = point.Add(c.at).Add(origin), c.normal
}

// nearRange reports whether a point is one that a query may ask about. Shapes reach beyond their body's position.
func nearRange(p geom.Vec2) bool { return inRange(p.Scale(0.25)) }

// clipRay returns the distances between which a ray is in an area. It refuses a ray that is not well formed.
func clipRay(area geom.Rect, origin, direction geom.Vec2, within float64) (from, to float64, ok bool) {
	if !nearRange(origin) || direction == (geom.Vec2{}) || !(within >= 0) {
		return 0, 0, false
	}
	to = within
	area = area.Grow(slop).Add(origin.Neg())
	for _, axis := range [...][3]float64{{area.Min.X, area.Max.X, direction.X}, {area.Min.Y, area.Max.Y, direction.Y}} {
		low, high, rate := axis[0], axis[1], axis[2]
		if rate == 0 {
			if low > 0 || high < 0 {
				return 0, 0, false
			}
			continue
		}
		from, to = max(from, min(low/rate, high/rate)), min(to, max(low/rate, high/rate))
	}
	return from, to, from <= to
}

// AppendOverlaps appends each part that a shape overlaps, once, in the order of handle, row and column. Touching is not
// overlapping. A shape with bad numbers overlaps nothing.
func (w *World) AppendOverlaps(dst []Part, shape Shape, filter Filter) []Part {
	if !shape.hasGoodNumbers() {
		return dst
	}
	w.asked = w.cutter.appendPieces(w.asked[:0], shape)
	first := len(dst)
	for k := range w.asked {
		q := filter.search(geom.Vec2{}, w.asked[k].bounds)
		w.found = w.gather(w.found[:0], &q)
		for i := range w.found {
			if c := &w.found[i]; w.asked[k].overlaps(c.piece, c.at) {
				dst = append(dst, w.part(c))
			}
		}
	}
	return sortParts(dst, first)
}

// AppendBoxOverlaps is [World.AppendOverlaps] for an upright rectangle.
func (w *World) AppendBoxOverlaps(dst []Part, box geom.Rect, filter Filter) []Part {
	if !nearRange(box.Min) || !nearRange(box.Max) || box.IsEmpty() {
		return dst
	}
	size := box.Size().Scale(0.5)
	m := mover{hull: hull{half: size}}
	q := filter.search(box.Center(), around(geom.Vec2{}, size))
	first := len(dst)
	w.found = w.gather(w.found[:0], &q)
	for i := range w.found {
		if c := &w.found[i]; m.overlaps(c, geom.Vec2{}) {
			dst = append(dst, w.part(c))
		}
	}
	return sortParts(dst, first)
}

// AppendPointOverlaps appends each part that holds a point, its outline included.
func (w *World) AppendPointOverlaps(dst []Part, point geom.Vec2, filter Filter) []Part {
	if !nearRange(point) {
		return dst
	}
	q := filter.search(point, geom.Rect{})
	first := len(dst)
	w.found = w.gather(w.found[:0], &q)
	for i := range w.found {
		c := &w.found[i]
		if d, _ := c.nearest(c.at.Neg()); d <= c.radius+epsilon {
			dst = append(dst, w.part(c))
		}
	}
	return sortParts(dst, first)
}

func compareParts(a, b Part) int {
	if a.Body != b.Body {
		return cmp.Compare(a.Body, b.Body)
	}
	return cmp.Or(a.Row-b.Row, a.Column-b.Column, a.Collider-b.Collider)
}

// sortParts orders the parts from some index on, and drops repeats.
func sortParts(parts []Part, first int) []Part {
	slices.SortStableFunc(parts[first:], compareParts)
	return parts[:first+len(slices.Compact(parts[first:]))]
}

// LevelRevision returns a number that changes whenever the bodies and grids that are at rest do. It costs nothing, so a cache
// can ask every step. It leaves out whatever moves: to compare two worlds, use [World.Hash].
func (w *World) LevelRevision() uint64 { return w.level }

// Revision returns a number that changes whenever what a filter sees in or near an area does, so that a cache knows when to
// look again. It is 0 if the filter sees nothing there.
func (w *World) Revision(area geom.Rect, filter Filter) (hash uint64) {
	q := filter.search(geom.Vec2{}, area)
	w.found = w.gather(w.found[:0], &q)
	for i := range w.found {
		c := &w.found[i]
		var sum digest.Sum
		sum.Vec2(c.at)
		sum.Vec2(c.points[:c.count]...)
		sum.Uint(math.Float64bits(c.radius), uint64(c.role))
		hash += uint64(sum)
	}
	return hash
}
