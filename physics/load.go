package physics

import (
	"math"

	"github.com/reins/reins/geom"
)

// load is a character's weight on a dynamic body. The solver takes it as a point mass that rests there, so a seesaw falls no
// faster than its rider would.
type load struct {
	body  BodyID
	point geom.Vec3 // in that body's space, where the load last woke it
	mass  float64
	// rise is the speed at which the character goes up, smoothed.
	rise float64
	// contact keeps the force for the warm start.
	contact manifold
}

// noteLoad wakes a character's ground when its weight arrives, moves or leaves.
func (w *World) noteLoad(b *body) {
	const heaviestShare = 25 // times the ground's own mass, which the solver bears without a tremor
	s, l := b.proxy, &b.proxy.load
	ground := w.body(s.Ground)
	if ground == nil || ground.Kind != DynamicBody || !(s.Load > 0) || !inRange(s.LoadPoint) {
		w.Wake(l.body)
		*l = load{}
		return
	}
	if l.body == 0 {
		motion := w.Motion(ground.id)
		l.rise = motion.VelocityAt(s.LoadPoint).Dot(b.frame.Y)
	}
	mass, old := min(s.Load, float64(heaviestShare*ground.Mass)), w.body(l.body)
	// Over a seam the ground may change from step to step, while the load stays where it is.
	if old == nil || l.mass != mass || old.awake != ground.awake || old.frame.Point(l.point).Dist(s.LoadPoint) > 10*slop {
		w.Wake(l.body)
		w.wake(ground)
		old = nil
	}
	if old != ground {
		l.body, l.point, l.mass = ground.id, ground.frame.LocalPoint(s.LoadPoint), mass
	}
	w.solver.loaders = append(w.solver.loaders, b)
}

// gatherLoads adds a body for each load, after all the others.
func (s *solver) gatherLoads(w *World) {
	s.firstLoad = len(s.bodies)
	for _, b := range s.loaders {
		l, ground := &b.proxy.load, w.Motion(b.proxy.load.body)
		velocity := l.absorb(ground.VelocityAt(b.proxy.LoadPoint), b.frame.Y, s.seconds)
		s.bodies = append(s.bodies, solverBody{
			slot: int32(len(s.bodies)), center: b.proxy.LoadPoint, velocity: velocity,
			dynamic: true, mass: l.mass, inverseMass: uniform(1 / l.mass), damping: 1, maxSpin: 1,
			gain: b.frame.Y.Scale(-w.gravity.Len() * s.substep),
		})
	}
}

// absorb returns the load's velocity on ground that has another. Legs damp a bounce, and leave a steady rise or fall alone.
// With no damping, a heavy character on a light bridge bounces ever higher.
func (l *load) absorb(ground, up geom.Vec3, seconds float64) geom.Vec3 {
	const damping, smoothingRate = 4, 6 // per second
	bounce := ground.Dot(up) - l.rise
	if math.Abs(bounce) < 1e-9 {
		return ground
	}
	l.rise += float64(bounce * geom.Ease(smoothingRate, seconds))
	return ground.AddScaled(up, -bounce*geom.Ease(damping, seconds))
}

func (s *solver) addLoadContacts(w *World) {
	for i, b := range s.loaders {
		l, ground := &b.proxy.load, w.body(b.proxy.load.body)
		if !ground.awake {
			continue
		}
		s.contacts, s.mixesMasses = append(s.contacts, contactConstraint{}), true
		c := &s.contacts[len(s.contacts)-1]
		c.a, c.b = &s.bodies[s.firstLoad+i], &s.bodies[ground.slot]
		c.manifold, c.soft, c.normal, c.count = &l.contact, s.soft, b.frame.Y, 1
		c.points[0].impulse = float64(l.contact.points[0].force * s.substep)
		c.points[0].earlier = c.points[0].impulse
		c.linearize(&arms{b: [4]geom.Vec3{c.a.center.Sub(c.b.center)}})
	}
	s.loaders = s.loaders[:0]
}
