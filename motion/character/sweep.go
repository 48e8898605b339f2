package character

import (
	"cmp"
	"math"
	"slices"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/collide/nearest"
)

// suspect is a surface whose separator does not keep it out of a sweep's way.
type suspect struct {
	surface int
	// gap is between the capsule and the separator, and closing is how much of it the whole move takes away.
	gap, closing float64
}

// sweep moves the capsule until it is stopped. It returns the share of the move that was free, and all that stopped it
// at that moment; the slice is good until the next sweep.
func (f *caster) sweep(feet, move geom.Vec3) (float64, []hit) {
	var axis nearest.Segment
	axis.A, axis.B = f.axis(feet)
	lo, hi := track(&axis, move)
	f.cover(lo, hi, f.radius, f.longestStride())
	first, limit, isKnown := 1.0, 1.0, false
	if f.shortlist.serves(&axis, geom.Vec3{}, f.radius) {
		// A long sweep toward the ground usually ends at once.
		first, limit = f.sweepAmong(f.shortlist.surfaces, &axis, move)
		isKnown = f.shortlist.serves(&axis, move.Scale(limit), f.radius)
	}
	if !isKnown {
		first, limit = f.sweepAmong(f.everySurface(), &axis, move)
	}
	if len(f.hits) > 1 {
		f.hits = slices.DeleteFunc(f.hits, func(h hit) bool { return h.at > limit })
		f.orderHits(&axis, move)
	}
	return first, f.hits
}

// sweepAmong fills the hits from some surfaces. It returns the time of the first, and the last that counts as the same moment.
func (f *caster) sweepAmong(surfaces []int32, axis *nearest.Segment, move geom.Vec3) (first, limit float64) {
	f.hits, first, limit = f.hits[:0], 1, 1
	suspects := f.findSuspects(surfaces, axis, move)
	if len(suspects) == 0 {
		return first, limit
	}
	together := sameHit / move.Len()
	for _, s := range suspects {
		if s.gap > doubt && s.gap-float64(s.closing*limit) > doubt {
			continue
		}
		if time, ok := f.sweepSurface(s.surface, axis, move, limit); ok && time < first {
			first, limit = time, geom.Clamp(time+together, 0, 1)
		}
	}
	return first, limit
}

// findSuspects puts the nearest first, since a hit on that leaves the rest little to do.
func (f *caster) findSuspects(surfaces []int32, axis *nearest.Segment, move geom.Vec3) []suspect {
	bottom, length, radius := axis.A, axis.B.Y-axis.A.Y, f.radius
	separators, found, count := f.separators, f.suspects, 0
	for _, i := range surfaces {
		p := &separators[i]
		gap, closing := p.uprightDistance(bottom, length)-radius, -p.normal.Dot(move)
		s := &found[count]
		s.surface, s.gap, s.closing = int(i), gap, closing
		// It counts if either end of the move may dip in too far. The sign bits tell that with no branch to guess wrong.
		room := gap + (slop - doubt)
		count += int((math.Float64bits(room) | math.Float64bits(room-closing)) >> 63)
	}
	found = found[:count]
	closest := 0
	for i := range found {
		if found[i].gap < found[closest].gap {
			closest = i
		}
	}
	if closest > 0 {
		found[0], found[closest] = found[closest], found[0]
	}
	return found
}

// sweepSurface adds a surface to the hits if it stops the capsule by a time limit.
func (f *caster) sweepSurface(i int, axis *nearest.Segment, move geom.Vec3, limit float64) (time float64, ok bool) {
	s := &f.around.Surfaces[i]
	if !f.sees(s) {
		return 0, false
	}
	var t nearest.Triangle
	var met nearest.Hit
	t.Set(s.A, s.B, s.C)
	radius := f.radius + s.Radius
	var away geom.Vec3
	if !t.IsClear(axis, radius-slop, move) {
		away, ok = t.Approach(&met, axis, radius, move, limit)
	}
	switch {
	case ok:
		f.separators[i].set(s, met.Normal)
	case away != geom.Vec3{}:
		f.separators[i].set(s, away.Scale(1/away.Len()))
	default:
		f.separators[i].set(s, t.Facing(axis.A))
	}
	if !ok || met.Distance == 0 || !t.GoesWithin(&met, axis, radius-slop, move) {
		return 0, false
	}
	f.hits = append(f.hits, hit{surface: int32(i)})
	f.hits[len(f.hits)-1].set(s, t.Normal, met.Point, met.Normal, met.Time)
	return met.Time, true
}

// orderHits puts the faces that the capsule is bound for first, and otherwise keeps the world's order.
func (f *caster) orderHits(axis *nearest.Segment, move geom.Vec3) {
	rank := func(h *hit) int {
		var t nearest.Triangle
		s := &f.around.Surfaces[h.surface]
		if t.Set(s.A, s.B, s.C); t.IsInLine(axis, f.radius+s.Radius, move) {
			return int(h.surface) - len(f.separators)
		}
		return int(h.surface)
	}
	slices.SortFunc(f.hits, func(a, b hit) int { return cmp.Compare(rank(&a), rank(&b)) })
}
