package character

import (
	"math"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/collide/nearest"
	"github.com/reins/reins/motion/internal/nearby"
	"github.com/reins/reins/physics"
)

const (
	// slop is how far, in metres, the capsule may dip into a surface without being stopped by it. It rests right on
	// what it touches, and this is what lets it pass over the seams of a flat floor.
	slop = 5e-5
	// contactGap is the gap within which a surface counts as touched.
	contactGap = 20 * slop
	// sameHit is the distance within which two hits count as one moment.
	sameHit = slop / 50
	// ceilingCosine tells ceilings from overhanging walls.
	ceilingCosine = 0.7
)

// hit is a contact, with what the controller needs to know about it.
type hit struct {
	Contact
	kind    physics.Kind
	onFace  bool    // rather than on an edge or a corner
	surface int32   // among those at hand, in a sweep
	at      float64 // a time in a sweep, or else a gap
}

// caster gathers the surfaces near the capsule once, and then runs exact shape casts and overlap tests on them.
type caster struct {
	radius, height  float64
	step            float64
	cosine, tangent float64 // of the slope limit

	world  World
	filter physics.Filter
	selection
	around         nearby.Cache
	move           geom.Vec3 // about what each step makes
	separators     []separator
	shortlist      shortlist
	indexes        []int32 // 0, 1, 2 and so on
	suspects       []suspect
	hits, blockers []hit
	touches        []hit
}

func (f *caster) configure(config *Config) {
	const rounding = 1e-4 // so that a ramp modelled at the limit is within it
	sin, cos := geom.SinCos(config.SlopeLimit + rounding)
	f.radius, f.step, f.cosine, f.tangent = config.Radius, config.StepHeight, cos, sin/cos
}

func (f *caster) begin(filter physics.Filter, height float64) {
	f.filter, f.height = filter, height
	f.reset()
}

// look takes the world whose surfaces it gathers.
func (f *caster) look(world World) {
	f.world = world
	f.around.Begin(world, &f.filter)
}

func (f *caster) isWalkable(normal geom.Vec3) bool { return normal.Y >= f.cosine }

// longestStride is the most that is walked at once, so that no step or dip is passed unseen.
func (f *caster) longestStride() float64 { return float64(f.radius / 2) }

// reach is how far down the ground is followed after a stride.
func (f *caster) reach(stride float64) float64 {
	return f.step + float64(stride*min(f.tangent, 4)) + contactGap
}

// axis returns the ends of the capsule's axis. Unlike a whole segment, they stay in registers.
func (f *caster) axis(feet geom.Vec3) (bottom, top geom.Vec3) {
	return geom.V3(feet.X, feet.Y+f.radius, feet.Z), geom.V3(feet.X, feet.Y+f.height-f.radius, feet.Z)
}

func (f *caster) middle(feet geom.Vec3) geom.Vec3 { return feet.AddScaled(geom.Vec3{Y: f.height}, 0.5) }

// set describes a touch of a surface. The face is the normal of its triangle, or zero.
func (h *hit) set(s *physics.Surface, face, point, normal geom.Vec3, at float64) {
	facing := face.Dot(normal)
	onFace := math.Abs(facing) > 1-1e-9
	if onFace {
		normal = face.Scale(math.Copysign(1, facing)).Add(geom.Vec3{}) // exact, with no -0
	}
	h.Point, h.Normal, h.Body, h.Material = point.AddScaled(normal, s.Radius), normal, s.Body, s.Material
	h.kind, h.onFace, h.at = s.Kind, onFace || s.Radius > 0, at
}

// within returns the surfaces that are nearer the capsule than a gap; the slice is good until the next call.
func (f *caster) within(feet geom.Vec3, gap float64) []hit {
	var axis nearest.Segment
	axis.A, axis.B = f.axis(feet)
	f.cover(axis.A, axis.B, f.radius+gap, f.longestStride())
	f.touches = f.touches[:0]
	bottom, length, apart := axis.A, axis.B.Y-axis.A.Y, f.radius+gap+doubt
	among := f.everySurface()
	if f.shortlist.serves(&axis, geom.Vec3{}, f.radius+gap) {
		among = f.shortlist.surfaces
	}
	for _, i := range among {
		if f.separators[i].uprightDistance(bottom, length) < apart {
			f.touch(int(i), &axis, gap)
		}
	}
	return f.touches
}

// touch adds a surface to the touches if it is nearer the capsule than a gap.
func (f *caster) touch(i int, axis *nearest.Segment, gap float64) {
	s := &f.around.Surfaces[i]
	if !f.sees(s) {
		return
	}
	var t nearest.Triangle
	t.Set(s.A, s.B, s.C)
	pair, radius := t.Closest(axis), f.radius+s.Radius
	distance := math.Sqrt(pair.DistSq)
	if distance < sameHit {
		normal, depth := wayOut(&t, axis)
		f.touches = append(f.touches, hit{})
		f.touches[len(f.touches)-1].set(s, t.Normal, pair.Mine, normal, -radius-depth)
		return
	}
	normal := pair.Other.Sub(pair.Mine).Scale(1 / distance)
	f.separators[i].set(s, normal)
	if distance < radius+gap {
		f.touches = append(f.touches, hit{})
		f.touches[len(f.touches)-1].set(s, t.Normal, pair.Mine, normal, distance-radius)
	}
}

// wayOut frees an axis that passes right through a triangle: upward, if the triangle could be a floor.
func wayOut(t *nearest.Triangle, axis *nearest.Segment) (normal geom.Vec3, depth float64) {
	if t.Normal == (geom.Vec3{}) {
		return geom.Vec3{X: 1}, 0
	}
	normal, side := t.Normal, t.Normal.Y
	if math.Abs(side) < 0.3 {
		side = axis.A.Lerp(axis.B, 0.5).Sub(t.A).Dot(normal)
	}
	if side < 0 {
		normal = normal.Neg()
	}
	return normal, -min(axis.A.Sub(t.A).Dot(normal), axis.B.Sub(t.A).Dot(normal), 0)
}

// drop lets a small ball fall from a point, and returns where it first touches something.
func (f *caster) drop(from geom.Vec3, radius, distance float64) (first hit, found bool) {
	return f.castBall(from, radius, geom.Vec3{Y: -1}, distance)
}

// castBall moves a small ball by up to some times a direction.
func (f *caster) castBall(from geom.Vec3, radius float64, direction geom.Vec3, limit float64) (first hit, found bool) {
	ball := nearest.Segment{A: from, B: from}
	lo, hi := track(&ball, direction.Scale(limit))
	f.cover(lo, hi, radius, float64(3*f.radius))
	reach, end := geom.V3(radius+doubt, radius+doubt, radius+doubt), from.AddScaled(direction, limit)
	lo, hi = lo.Sub(reach), hi.Add(reach)
	for i := range f.separators {
		p, s := &f.separators[i], &f.around.Surfaces[i]
		if p.distance(from) >= reach.X && p.distance(end) >= reach.X || !reaches(s, lo, hi) || !f.sees(s) {
			continue
		}
		var t nearest.Triangle
		var met nearest.Hit
		t.Set(s.A, s.B, s.C)
		if t.Sweep(&met, &ball, radius+s.Radius, direction, limit) {
			first.set(s, t.Normal, met.Point, met.Normal, met.Time)
			found, limit = true, met.Time
		}
	}
	return first, found
}

// reaches reports whether a surface's bounds meet a box.
func reaches(s *physics.Surface, lo, hi geom.Vec3) bool {
	spans := func(lo, hi, a, b, c float64) bool {
		return (a >= lo || b >= lo || c >= lo) && (a <= hi || b <= hi || c <= hi)
	}
	r := s.Radius
	return spans(lo.X-r, hi.X+r, s.A.X, s.B.X, s.C.X) && spans(lo.Z-r, hi.Z+r, s.A.Z, s.B.Z, s.C.Z) &&
		spans(lo.Y-r, hi.Y+r, s.A.Y, s.B.Y, s.C.Y)
}
