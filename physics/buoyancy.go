package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/collide/convex"
	"github.com/reins/reins/internal/collide/nearest"
)

const (
	// waterDensity is in kg/m³.
	waterDensity = 1000
	// waterDrag is the rate, per second, at which water slows a body of its own density.
	waterDrag = 3
	// cellsAcross is how many cells each way a collider is cut into, to find how much of it is under water.
	cellsAcross = 3
)

// displacement is the water that a body pushes aside.
type displacement struct {
	volume float64
	moment geom.Vec3 // of that volume about the centre of mass
	area   float64   // where it cuts the surface
}

// floatBodies gives the dynamic bodies that are in water their buoyancy and drag for a step.
func (w *World) floatBodies(seconds float64) {
	if w.volumes == 0 || w.gravity == (geom.Vec3{}) {
		return
	}
	for i := 0; i < len(w.pairs); {
		a := &w.bodies[w.pairs[i].a()]
		w.waters = w.waters[:0]
		for ; i < len(w.pairs) && w.pairs[i].a() == a.id.index(); i++ {
			b := &w.bodies[w.pairs[i].b()]
			if b.volumes == 0 || a.Kind != DynamicBody || a.NoGravity {
				continue
			}
			w.waters = append(w.waters, b)
			if !b.isStill() {
				w.wake(a)
			}
		}
		if len(w.waters) > 0 && a.awake {
			w.float(a, seconds)
		}
	}
}

// float is implicit, so that a beach ball is steady at any rate.
func (w *World) float(b *body, seconds float64) {
	up, gravity := w.gravity.Unit().Neg(), w.gravity.Len()
	var under displacement
	for i := range b.parts {
		if p := &b.parts[i]; !p.Trigger {
			w.displace(&under, b, p, up)
		}
	}
	if under.volume == 0 {
		return
	}
	share, water := float64(waterDensity*under.volume/b.Mass), w.Motion(w.waters[0].id)
	// A light body has more drag for its mass, and still bobs.
	drag := float64(waterDrag * math.Sqrt(share) * seconds)
	spring := float64(waterDensity * gravity * under.area / b.Mass * seconds * seconds)
	flow := b.velocity.Sub(water.VelocityAt(b.worldCenter()))
	net := float64(gravity * (share - 1) * seconds)
	rise := (net - float64((spring+drag)*flow.Dot(up))) / (1 + spring + drag)
	change := up.Scale(rise+float64(gravity*seconds)).AddScaled(flow.Reject(up), -drag/(1+drag))
	inverse := b.worldInverseInertia(&b.frame)
	turn := inverse.mul(under.moment.Cross(up)).Scale(waterDensity * gravity * seconds)
	turn = turn.AddScaled(b.spin.Sub(water.Spin).Mul(b.Frozen.freeTurns()), -drag-spring).Scale(1 / (1 + drag + spring))
	b.accelerate(change.Mul(b.Frozen.free()).Scale(1/seconds), turn.Scale(1/seconds), Acceleration)
}

// displace adds the cells of a part, each by the share of its height that is in water.
func (w *World) displace(under *displacement, b *body, p *part, up geom.Vec3) {
	var own displacement
	cell, cells := p.bounds.Size().Scale(1.0/cellsAcross), 0.0
	height, center := b.frame.LocalVector(up).Mul(cell).Len(), b.worldCenter()
	for i := range cellsAcross * cellsAcross * cellsAcross {
		index := geom.V3(float64(i%cellsAcross), float64(i/cellsAcross%cellsAcross), float64(i/(cellsAcross*cellsAcross)))
		local := p.bounds.Min.Add(index.Add(uniform(0.5)).Mul(cell))
		if isMiddle := index == uniform(1); !isMiddle && !p.shape.Contains(local) {
			continue
		}
		point := b.frame.Point(local)
		w.wet = w.wet[:0]
		for _, water := range w.waters {
			w.wet = water.appendWet(w.wet, p, point, up, height)
		}
		wet := min(coveredLength(w.wet)/height, 1)
		cells, own.volume, own.moment = cells+1, own.volume+wet, own.moment.AddScaled(point.Sub(center), wet)
		if wet > 0 && wet < 1 {
			own.area += 1 / height
		}
	}
	each := p.volume / cells
	under.volume, under.area = under.volume+float64(own.volume*each), under.area+float64(own.area*each)
	under.moment = under.moment.AddScaled(own.moment, each)
}

// interval is a stretch of a line.
type interval struct{ from, to float64 }

// coveredLength counts once what several intervals share, as where two waters overlap. It sorts them.
func coveredLength(intervals []interval) (length float64) {
	slices.SortFunc(intervals, func(a, b interval) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	end := math.Inf(-1)
	for _, next := range intervals {
		if next.to > end {
			length, end = length+(next.to-max(next.from, end)), next.to
		}
	}
	return length
}

// appendWet appends the stretches of an upright line, whose middle is at a point, that lie in the body's water.
func (b *body) appendWet(wet []interval, floating *part, point, up geom.Vec3, length float64) []interval {
	point, up = b.frame.LocalPoint(point), b.frame.LocalVector(up)
	half := float64(length / 2)
	for i := range b.parts {
		p := &b.parts[i]
		if p.Volume != Water || !p.collidesWith(floating) {
			continue
		}
		from, to := -half, half
		if p.shape.IsRound() {
			to = min(to, p.shape.Radius-distanceToAxis(&p.shape, point))
		}
		for _, plane := range p.shape.Planes {
			switch slope, out := plane.Normal.Dot(up), plane.Distance(point); {
			case slope > 1e-9:
				to = min(to, -out/slope)
			case slope < -1e-9:
				from = max(from, -out/slope)
			case out > 0:
				to = from
			}
		}
		if to > from {
			wet = append(wet, interval{from, to})
		}
	}
	return wet
}

func distanceToAxis(s *convex.Shape, point geom.Vec3) float64 {
	axis := s.Axis()
	return math.Sqrt(axis.Closest(&nearest.Segment{A: point, B: point}).DistSq)
}
