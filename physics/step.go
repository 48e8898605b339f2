package physics

import (
	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/collide/convex"
)

const (
	slop = convex.Slop
	// speculativeGap is the gap within which speculative contacts are made.
	speculativeGap = 4 * slop
	// boundsMargin is how far a body moves before it needs a new box in the broad phase.
	boundsMargin = 20 * slop
)

// Step moves the world on by some seconds, at most 1. Anything that is not a positive number does nothing.
func (w *World) Step(seconds float64) {
	if !(seconds > 0) || !geom.IsFinite(seconds) {
		return
	}
	seconds = geom.Clamp(seconds, 1e-6, 1)
	w.events, w.breaks, w.stepped = w.events[:0], w.breaks[:0], true
	w.applyChanges()
	w.dropRemoved()
	w.begin(seconds)
	w.findPairs()
	// The characters have moved since the last step, so their moves belong with what the other bodies did in it.
	w.senseTriggers(true)
	w.wakeJoined()
	w.floatBodies(seconds)
	w.collide(seconds)
	w.gatherActive()
	w.solver.run(w, seconds)
	w.finish(seconds)
	w.breakJoints()
	w.report()
	w.senseTriggers(false)
	w.updateSleep(seconds)
	w.settleLevel()
}

// begin sets platforms moving and characters in place, and widens each body's bounds to hold its whole step.
func (w *World) begin(seconds float64) {
	w.gatherActive()
	for _, i := range w.active {
		b := &w.bodies[i]
		switch b.Kind {
		case KinematicBody:
			b.aim(seconds)
		case CharacterBody:
			w.syncCharacter(b, seconds)
		}
	}
	for _, i := range w.active {
		w.updateBounds(&w.bodies[i], seconds)
	}
	w.gatherStrays()
}

// aim gives a kinematic body the velocity that reaches its target.
func (b *body) aim(seconds float64) {
	switch {
	case b.hasTarget:
		axis, angle := b.target.Rotation.Mul(b.pose.Rotation.Inverse()).AxisAngle()
		b.velocity = b.target.Position.Sub(b.pose.Position).Scale(1 / seconds).ClampLen(MaxSpeed)
		b.spin = axis.Scale(angle / seconds)
	case b.hadTarget:
		b.velocity, b.spin = geom.Vec3{}, geom.Vec3{}
	}
	b.hadTarget, b.hasTarget = b.hasTarget, false
}

func (b *body) isStill() bool { return b.velocity == geom.Vec3{} && b.spin == geom.Vec3{} }

// freeAcceleration is what acts on a body apart from contacts.
func (b *body) freeAcceleration(gravity geom.Vec3) geom.Vec3 {
	if b.Kind != DynamicBody || b.NoGravity || !b.awake {
		return b.acceleration
	}
	if b.Frozen != 0 {
		gravity = gravity.Mul(b.Frozen.free())
	}
	return b.acceleration.Add(gravity)
}

// travel is how far a body's centre would move in a step if nothing were in its way.
func (w *World) travel(b *body, seconds float64) geom.Vec3 {
	if b.Discrete {
		return geom.Vec3{}
	}
	return b.velocity.AddScaled(b.freeAcceleration(w.gravity), seconds).ClampLen(MaxSpeed).Scale(seconds)
}

// sweepOfSpin is how far a body's surface can advance in a step by turning, or by the closing of a joint.
func (b *body) sweepOfSpin(seconds float64) float64 {
	sweep := float64(min(b.spin.Len()*seconds, 2) * b.swing)
	if b.misfit > 0 {
		sweep += min(b.misfit, float64(2*maxClosing*seconds))
	}
	return sweep
}

// updateBounds keeps a body's box in the broad phase around its last move and all that it may reach in a step.
func (w *World) updateBounds(b *body, seconds float64) {
	if b.Disabled {
		return
	}
	travel := w.travel(b, seconds)
	// Corners, unlike whole bounds, stay in registers.
	center, half := b.frame.Box(&b.bounds)
	half = half.Add(uniform(speculativeGap/2 + max(b.sweepOfSpin(seconds), b.detour.swept))).Add(b.detour.bend.Abs())
	back, on := travel.Min(geom.Vec3{}), travel.Max(geom.Vec3{})
	if b.Kind == CharacterBody { // It will most likely walk on as it did.
		back, on = back.Min(b.proxy.stride), on.Max(b.proxy.stride)
	}
	past := b.previous.Position.Sub(b.pose.Position)
	lo, hi := center.Sub(half).Add(back.Min(past)), center.Add(half).Add(on.Max(past))
	if b.leaf != 0 {
		held, spare := w.tree.Bounds(b.leaf), float64(4*(boundsMargin+on.Sub(back).Len()))
		if isWithin(lo.Sub(held.Min), spare) && isWithin(held.Max.Sub(hi), spare) {
			return
		}
	}
	if b.Kind != StaticBody {
		lo, hi = lo.Sub(uniform(boundsMargin)).AddScaled(back, 3), hi.Add(uniform(boundsMargin)).AddScaled(on, 3)
	}
	w.placeInTree(b, &geom.Bounds{Min: lo, Max: hi})
}

func uniform(x float64) geom.Vec3 { return geom.V3(x, x, x) }

// isWithin reports whether each component is from 0 to a limit.
func isWithin(v geom.Vec3, most float64) bool {
	return v.X >= 0 && v.Y >= 0 && v.Z >= 0 && v.X <= most && v.Y <= most && v.Z <= most
}

func stretch(b geom.Bounds, by geom.Vec3) geom.Bounds {
	return geom.Bounds{Min: b.Min.Add(by.Min(geom.Vec3{})), Max: b.Max.Add(by.Max(geom.Vec3{}))}
}

// finish takes the bodies' new places and speeds from the solver. The level goes first, since the loose bodies are kept
// from crossing it, and the characters last, since they ride both.
func (w *World) finish(seconds float64) {
	var hasCharacters bool
	for _, i := range w.active {
		switch b := &w.bodies[i]; b.Kind {
		case KinematicBody:
			w.finishKinematic(b, seconds)
		case CharacterBody:
			hasCharacters = true
		}
	}
	for _, i := range w.active {
		if b := &w.bodies[i]; b.Kind == DynamicBody {
			w.finishDynamic(b, seconds)
		}
	}
	if !hasCharacters {
		return
	}
	for _, i := range w.active {
		if b := &w.bodies[i]; b.Kind == CharacterBody {
			w.finishCharacter(b, seconds)
		}
	}
}

// leaveSolver returns what the solver made of a body.
func (w *World) leaveSolver(b *body) *solverBody {
	solved := &w.solver.bodies[b.slot]
	b.slot, b.previous = 0, b.pose
	return solved
}

func (w *World) finishKinematic(b *body, seconds float64) {
	w.leaveSolver(b)
	if b.hadTarget {
		b.setPose(b.target)
	} else {
		b.advance(b.velocity.Scale(seconds), b.spin.Scale(seconds))
	}
	b.detour.swept = b.sweepOfSpin(seconds)
	w.updateBounds(b, seconds)
	if b.previous != b.pose {
		w.sweepCharacters(b, seconds)
	}
}

func (w *World) finishDynamic(b *body, seconds float64) {
	m := w.leaveSolver(b)
	b.detour = m.detour()
	b.detour.swept = float64(min(m.turned.Len(), 2) * b.swing)
	var guard crossingGuard
	guard.w, guard.b, guard.solved, guard.before, guard.expected = w, b, m, b.frame, w.travel(b, seconds)
	b.velocity, b.spin, b.acceleration, b.spinAcceleration = m.velocity, m.spin, geom.Vec3{}, geom.Vec3{}
	if m.jointed != nil {
		b.moveTo(m.moved, m.jointed.rotation.Unit())
	} else {
		b.advance(m.moved, m.turned)
	}
	if !b.Discrete {
		guard.run()
	}
	if !w.holdsLastMove(b) {
		w.updateBounds(b, seconds)
	}
}

// holdsLastMove reports whether a body's box in the broad phase still serves the queries that come before the next step.
func (w *World) holdsLastMove(b *body) bool {
	center, half := b.frame.Box(&b.bounds)
	past := b.previous.Position.Sub(b.pose.Position).Scale(0.5)
	center, half = center.Add(past), half.Add(past.Abs()).Add(uniform(speculativeGap/2+b.detour.swept)).Add(b.detour.bend.Abs())
	return w.tree.Bounds(b.leaf).Contains(geom.Bounds{Min: center.Sub(half), Max: center.Add(half)})
}

func (b *body) advance(moved, turned geom.Vec3) {
	rotation := b.pose.Rotation
	if turned != (geom.Vec3{}) {
		rotation = turnedBy(rotation, turned).Unit()
	}
	b.moveTo(moved, rotation)
}

// moveTo moves a body's centre of mass by some way, and gives it a rotation about that.
func (b *body) moveTo(moved geom.Vec3, rotation geom.Quat) {
	if rotation != b.pose.Rotation && b.center != (geom.Vec3{}) {
		moved = moved.Add(b.frame.Vector(b.center).Sub(rotation.Rotate(b.center)))
	}
	position := b.pose.Position.Add(moved)
	if !inRange(position) {
		position = position.Min(uniform(MaxCoordinate)).Max(uniform(-MaxCoordinate))
	}
	b.setPose(geom.Pose{Position: position, Rotation: rotation})
}
