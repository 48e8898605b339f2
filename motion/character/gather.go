package character

import (
	"slices"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/collide/nearest"
)

// isStillAround reports whether the surfaces round the capsule were kept from the last step, so that none can have moved.
func (f *caster) isStillAround(feet geom.Vec3) bool {
	reach := f.radius + contactGap
	return f.around.Holds(feet.Sub(geom.V3(reach, contactGap, reach)), feet.Add(geom.V3(reach, f.height+contactGap, reach)))
}

// expect gathers what an ordinary step will need.
func (f *caster) expect(feet, move geom.Vec3) {
	f.move = move
	length := geom.Clamp(move.Len(), 0, f.longestStride())
	var axis nearest.Segment
	axis.A, axis.B = f.axis(feet)
	f.cover(axis.A.Sub(geom.Vec3{Y: f.reach(length)}), axis.B.Add(geom.Vec3{Y: f.step}), f.radius+length+2*contactGap, 0)
	// Up or down a slope the way is longer than the move.
	f.shortlist.draw(f.separators, &axis, f.radius+float64(1.5*length)+2*contactGap)
}

// cover makes sure that the surfaces within a radius of a box are at hand. If they are not, it gathers some spare room too.
func (f *caster) cover(lo, hi geom.Vec3, radius, spare float64) {
	radius += doubt
	around := geom.V3(radius, radius, radius)
	if lo, hi = lo.Sub(around), hi.Add(around); f.around.Holds(lo, hi) {
		return
	}
	around = geom.V3(spare, spare, spare)
	f.around.Gather(f.world, lo.Sub(around), hi.Add(around), f.move)
	count := len(f.around.Surfaces)
	f.separators, f.suspects = slices.Grow(f.separators[:0], count)[:count], slices.Grow(f.suspects[:0], count)[:count]
	f.shortlist = shortlist{surfaces: slices.Grow(f.shortlist.surfaces[:0], count)}
	for len(f.indexes) < count {
		f.indexes = append(f.indexes, int32(len(f.indexes)))
	}
	middle := lo.Lerp(hi, 0.5)
	for i := range f.separators {
		f.separators[i].guess(&f.around.Surfaces[i], middle)
	}
}

// everySurface lists all that are at hand.
func (f *caster) everySurface() []int32 {
	return f.indexes[:len(f.separators)]
}

// track returns the box that an axis stays within over a move.
func track(axis *nearest.Segment, move geom.Vec3) (lo, hi geom.Vec3) {
	back, on := move.Sub(move.Abs()).Scale(0.5), move.Add(move.Abs()).Scale(0.5)
	return axis.A.Add(back), axis.B.Add(on)
}
