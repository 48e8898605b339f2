package car

import (
	"math"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/collide/convex"
	"github.com/reins/reins/physics"
)

const (
	// A step longer than shortStep changes the loads more, and takes four passes in place of two to run straight.
	shortStep = 1.0 / 50
	// creep is the speed, in m/s, under which slip is measured against this speed instead of the wheel's own.
	creep = 2
	// damperBlowOff is the speed, in m/s, past which a damper resists no harder, so that a kerb is not a wall.
	damperBlowOff = 3
	// rollingDrag is the share of its load that a free wheel resists with. It lets a car come to rest.
	rollingDrag = 0.015
	// slidingSideGrip is the share of side grip that is left to a wheel which is locked or spinning.
	slidingSideGrip = 0.5
)

// row is a constraint: one direction in which the ground pushes a wheel.
type row struct {
	direction, arm geom.Vec3
	velocity, spin geom.Vec3 // that a unit impulse gives the car
	inverseMass    float64   // the speed along the row that a unit impulse gives
	mass           float64   // the inverse of that
	ground         float64   // the ground's own speed along it
	impulse        float64
	// Loose ground is taken to bear the last step's impulse, and to give way to any change from that.
	give, borne float64
}

// tyre is a wheel during a step.
type tyre struct {
	footing
	found, grounded       bool
	radius, traction      float64
	spring, along, across row
	stopped               float64 // the bump stop's impulse, which acts along the spring's row
	force, firmness       float64 // the spring's now, and how it grows with the speed of compression
	most                  float64 // that the spring and damper may push with
	yield                 float64 // the share of a lack of impulse that is left once the car has given way
	stopSpeed             float64 // the least speed away from the ground that keeps it within its travel
	rolling, sliding      float64 // its speeds over the ground, as the step begins
	drive, brake          float64 // in newtons
	driveLimit, sideGrip  float64 // for each unit of load
	brakeLimit, softness  float64
}

// solver finds the impulses of all four wheels together, against the velocity that the car will have at the end of the
// world's step. Spread over that step as forces, they leave a parked car exactly where it is.
type solver struct {
	tyres          [4]tyre
	motion         physics.Motion
	velocity, spin geom.Vec3
	assist         geom.Vec3 // the acceleration of downforce and the steering helper
	steadying      geom.Vec3 // the helper's angular acceleration
	seconds        float64
}

func (s *solver) begin(c *Car, world *physics.World, frame *convex.Frame, handbrake, seconds float64) {
	config, gravity := &c.config, world.Gravity()
	s.motion, s.seconds = world.Motion(c.state.Body), seconds
	var ground, groundSpin geom.Vec3
	var hub convex.Frame
	filter := c.filter()
	for i := range c.ground {
		c.ground[i].Begin(world, &filter)
	}
	grounded, pull, steer := 0.0, gravity.Len(), geom.V2(1, 0).Rotate(c.state.Steer)
	for i := range s.tyres {
		t, strut := &s.tyres[i], config.strut(i, pull)
		placeHub(&hub, frame, strut.top, config.steerOf(i, steer))
		falling := geom.Clamp(c.state.Carry.Sub(s.motion.VelocityAt(hub.Origin)).Dot(frame.Y)*seconds, 0, 4*strut.radius)
		t.radius = strut.radius
		t.found = c.castWheel(&t.footing, world, i, &hub, strut.radius, config.Travel+falling)
		if !t.found {
			continue
		}
		var under, turning, underAfter geom.Vec3
		if t.kind != physics.StaticBody {
			motion := world.Motion(t.body)
			under, turning = motion.VelocityAt(t.point), motion.Spin
			underAfter = under.AddScaled(turning.Cross(motion.VelocityAt(s.motion.Center).Sub(motion.Velocity)), seconds)
		}
		if s.prepare(t, config, &hub, under, underAfter, strut.preload); t.grounded {
			ground, groundSpin, grounded = ground.Add(under), groundSpin.Add(turning), grounded+1
			if t.kind == physics.DynamicBody {
				t.loosen(world.Motion(t.body), &c.state.Wheels[i], seconds)
			}
		}
	}
	share := 1 / max(grounded, 1)
	if grounded > 0 {
		c.state.Carry = ground.Scale(share)
	}
	velocity, yawRate := s.motion.Velocity.Sub(c.state.Carry), s.motion.Spin.AddScaled(groundSpin, -share).Dot(frame.Y)
	c.state.Speed, s.assist, s.steadying = -velocity.Dot(frame.Z), geom.Vec3{}, geom.Vec3{}
	if grounded > 0 {
		s.assist = frame.Y.Scale(-config.Downforce * math.Abs(c.state.Speed) / config.Mass)
	}
	if grounded > 2 {
		turn := geom.AxisAngle(frame.Y, config.SteerHelper*yawRate*seconds)
		s.assist = s.assist.AddScaled(turn.Rotate(velocity).Sub(velocity), s.traction()/seconds)
		s.steadying = frame.Y.Scale(s.excessYaw(c, yawRate, steer, pull, handbrake) / -seconds)
	}
	drag := config.Drag / (1 + float64(config.Drag*seconds))
	acceleration := gravity.Add(s.assist).AddScaled(velocity, -drag)
	s.assist = s.assist.AddScaled(c.state.Carry, config.Drag) // The world's drag acts on the whole velocity.
	s.velocity = s.motion.Velocity.AddScaled(acceleration, seconds)
	s.spin = s.motion.Spin.AddScaled(s.steadying, seconds)
	if velocity.LenSq() < creep*creep {
		s.expectJoints(world, c.state.Body)
	}
}

// expectJoints takes the car's joints to pull as they did in the last step. Otherwise a trailer's weight would make it creep.
func (s *solver) expectJoints(world *physics.World, body physics.BodyID) {
	for id := range world.Joints() {
		joint, seconds := world.Joint(id), s.seconds
		if joint.A != body && joint.B != body {
			continue
		}
		state := world.JointState(id)
		if joint.B == body {
			state.AnchorA, seconds = state.AnchorB, -seconds
		}
		velocity, spin := s.motion.Response(state.Force.Scale(seconds), state.AnchorA)
		s.velocity, s.spin = s.velocity.Add(velocity), s.spin.Add(spin)
	}
}

// excessYaw returns how much of the car's rate of turn the steering helper takes away in this step: a part of what is
// beyond both the steering's asking and the tyres' grip. Once all four tyres slide, nothing else would end a spin.
func (s *solver) excessYaw(c *Car, yawRate float64, steer geom.Vec2, gravity, handbrake float64) float64 {
	const steadyingRate = 12 // per second
	config, speed := &c.config, c.state.Speed
	helper := float64(config.SteerHelper * s.traction())
	most := config.SideGrip.Peak * s.traction() * gravity / max((1-helper)*math.Abs(speed), 1e-9)
	asked := geom.Clamp(-speed*steer.Y/(steer.X*config.Wheelbase), -most, most)
	excess := yawRate - geom.Clamp(yawRate, min(asked, 0), max(asked, 0))
	return float64(excess * geom.Ease(steadyingRate*helper*(1-handbrake), s.seconds))
}

// traction returns the mean traction of the grounded tyres, up to 1, so that the steering helper does not work on ice.
func (s *solver) traction() float64 {
	sum, count := 0.0, 0.0
	for i := range s.tyres {
		if t := &s.tyres[i]; t.grounded {
			sum, count = sum+t.traction, count+1
		}
	}
	return min(sum/count, 1)
}

// prepare takes the ground's velocity under the tyre, now and after the step.
func (s *solver) prepare(t *tyre, config *Config, hub *convex.Frame, under, underAfter geom.Vec3, preload float64) {
	const recovery = 10 // the rate, per second, at which a wheel comes back from beyond its travel
	upright := t.normal.Dot(hub.Y)
	s.aim(&t.spring, t.normal, t.point, underAfter)
	t.stopSpeed = -t.drop * upright / s.seconds
	if t.drop < 0 {
		t.stopSpeed = -t.drop * min(recovery, 0.5/s.seconds)
	}
	// The stop only ends a fall. If it turned forward speed too, the corner of a kerb would be a ramp.
	moving := s.motion.VelocityAt(t.point).Sub(under)
	falling := float64(max(-moving.Y*t.normal.Y, 0))
	t.stopSpeed = min(t.stopSpeed, moving.Dot(t.normal)+falling+max(t.stopSpeed, 0))
	if upright < 0.8 {
		t.stopSpeed = math.Inf(-1)
	}
	t.grounded = t.drop <= config.Travel
	if !t.grounded {
		return
	}
	t.force = preload + float64(config.Spring*(config.Travel-max(t.drop, 0)))
	// However sharp a bump, a damper gives no more impulse than it does over half its travel in one step.
	t.most = t.force + float64(config.Damper*min(damperBlowOff, config.Travel/(2*s.seconds))) +
		float64(config.Spring*min(falling*s.seconds, max(t.drop, 0)))
	t.firmness = (config.Damper + float64(config.Spring*s.seconds)) / upright
	t.yield = 1 / (1 + float64(t.firmness*s.seconds*t.spring.inverseMass))
	along := t.normal.Cross(hub.X).Unit()
	s.aim(&t.along, along, t.point, underAfter)
	s.aim(&t.across, along.Cross(t.normal), t.point, underAfter)
	t.rolling, t.sliding = moving.Dot(along), moving.Dot(t.across.direction)
	t.traction = t.material.Friction / physics.DefaultMaterial().Friction
}

// loosen lets a dynamic body under a tyre give way to it. If the tyre took a light one for fixed, it would answer each tremor
// with enough force to stop the whole car, and shake it more.
func (t *tyre) loosen(ground physics.Motion, last *Wheel, seconds float64) {
	const sharers = 4 // every wheel may be on it
	for _, r := range [...]*row{&t.along, &t.across} {
		velocity, spin := ground.Response(r.direction, t.point)
		r.give = float64(sharers * velocity.Add(spin.Cross(t.point.Sub(ground.Center))).Dot(r.direction))
		r.inverseMass += r.give
		r.mass = 1 / r.inverseMass
	}
	t.along.borne, t.across.borne = float64(last.Push*seconds), float64(last.Hold*seconds)
}

func (s *solver) aim(r *row, direction, point, under geom.Vec3) {
	r.direction, r.arm, r.ground, r.impulse = direction, point.Sub(s.motion.Center).Cross(direction), under.Dot(direction), 0
	r.velocity, r.spin = s.motion.Response(direction, point)
	r.inverseMass = r.velocity.Dot(direction) + r.spin.Dot(r.arm)
	r.mass = 1 / r.inverseMass
}

func (s *solver) speed(r *row) float64 {
	return s.velocity.Dot(r.direction) + s.spin.Dot(r.arm) - r.ground + float64(r.give*(r.impulse-r.borne))
}

func (s *solver) set(r *row, impulse float64) {
	change := impulse - r.impulse
	r.impulse, s.velocity, s.spin = impulse, s.velocity.AddScaled(r.velocity, change), s.spin.AddScaled(r.spin, change)
}

func (s *solver) solve(c *Car, pedals *pedals) {
	for i := range s.tyres {
		if t, last := &s.tyres[i], &c.state.Wheels[i]; t.grounded {
			t.setLimits(&c.config, pedals, i, last.Slip)
			s.set(&t.spring, float64(last.Load*s.seconds))
			s.set(&t.along, float64(last.Push*s.seconds))
			s.set(&t.across, float64(last.Hold*s.seconds))
		}
	}
	passes := 2
	if s.seconds > shortStep {
		passes = 4
	}
	for pass := range passes {
		for i := range s.tyres {
			// Going back and forth favours neither side, so the car runs straight.
			t := &s.tyres[i^(pass&1*3)]
			if t.grounded {
				s.suspend(t)
				s.grip(t)
			}
			if t.found {
				s.bottomOut(t)
			}
		}
	}
}

func (s *solver) suspend(t *tyre) {
	r, firmness := &t.spring, float64(t.firmness*s.seconds)
	lack := float64(t.force*s.seconds) - float64(firmness*s.speed(r)) - r.impulse
	s.set(r, geom.Clamp(r.impulse+float64(lack*t.yield), 0, t.most*s.seconds))
}

func (s *solver) bottomOut(t *tyre) {
	r := &t.spring
	if lack := t.stopSpeed - s.speed(r); t.stopped > 0 || lack > 0 {
		change := max(float64(lack*r.mass), -t.stopped)
		t.stopped, s.velocity, s.spin = t.stopped+change, s.velocity.AddScaled(r.velocity, change), s.spin.AddScaled(r.spin, change)
	}
}

func (t *tyre) sideSlip() float64 { return t.sliding / max(math.Abs(t.rolling), creep) }

// setLimits works out what the pedals ask of a tyre, and how much of that its slip allows.
func (t *tyre) setLimits(config *Config, pedals *pedals, wheel int, slip float64) {
	forward, side := &config.ForwardGrip, &config.SideGrip
	t.drive, t.brake = pedals.torque[wheel]/t.radius, pedals.brake*config.BrakeTorque/t.radius
	t.driveLimit = float64(t.traction * forward.most(math.Abs(slip)))
	t.brakeLimit = t.driveLimit
	if config.TractionSlip > 0 {
		t.driveLimit = min(t.driveLimit, t.traction*forward.at(config.TractionSlip))
	}
	if handbrake := pedals.handbrakeOn(wheel); handbrake > 0 {
		t.brake = max(t.brake, handbrake*config.BrakeTorque/t.radius)
		t.brakeLimit = float64(t.brakeLimit * max(handbrake, pedals.brake))
		t.drive = float64(t.drive * (1 - handbrake))
	} else if config.AntiLock && pedals.brake > 0 {
		t.brakeLimit = float64(t.brakeLimit * pedals.brake)
	}
	sideSlip := math.Abs(t.sideSlip())
	loose := forward.pastPeak(math.Abs(slip))
	t.sideGrip = float64(t.traction * side.most(sideSlip) * geom.Lerp(1, slidingSideGrip, loose))
	// A rolling tyre gives way sideways in proportion to its speed, so one that stands still does not give at all.
	t.softness = math.Abs(t.rolling) * side.PeakSlip / (2 - min(sideSlip/side.PeakSlip, 1))
}

func (s *solver) grip(t *tyre) {
	load := t.spring.impulse
	drive := geom.Clamp(t.drive*s.seconds, -t.driveLimit*load, t.driveLimit*load)
	brake := min(float64(t.brake*s.seconds)+float64(rollingDrag*load), t.brakeLimit*load)
	r := &t.along
	s.set(r, geom.Clamp(r.impulse-float64(s.speed(r)*r.mass), drive-brake, drive+brake))

	r = &t.across
	most := float64(t.sideGrip * load)
	if most < 1e-12 {
		s.set(r, 0)
		return
	}
	free := float64(r.impulse*r.inverseMass) - s.speed(r) // the slide that there would be with no grip
	s.set(r, geom.Clamp(free*most/(float64(r.inverseMass*most)+t.softness), -most, most))
}

// apply hands the impulses to the world: the bump stops' at once, and the rest as forces.
func (s *solver) apply(c *Car, world *physics.World) {
	const hardestShove = 50 // m/s²: the solver took loose ground as fixed, so its reaction has to be kept in bounds
	var force, spin geom.Vec3
	for i := range s.tyres {
		t := &s.tyres[i]
		if t.stopped > 0 {
			world.ApplyAt(c.state.Body, t.normal.Scale(t.stopped), t.point, physics.Impulse)
		}
		if !t.grounded {
			continue
		}
		spring, along, across := &t.spring, &t.along, &t.across
		push := t.normal.Scale(spring.impulse).AddScaled(along.direction, along.impulse).AddScaled(across.direction, across.impulse)
		push = push.Scale(1 / s.seconds)
		force = force.Add(push)
		spin = spin.AddScaled(spring.spin, spring.impulse).AddScaled(along.spin, along.impulse).AddScaled(across.spin, across.impulse)
		if t.kind == physics.DynamicBody {
			world.ApplyAt(t.body, push.Neg().ClampLen(hardestShove*world.Body(t.body).Mass), t.point, physics.Force)
		}
	}
	world.Apply(c.state.Body, force.AddScaled(s.assist, c.config.Mass), physics.Force)
	world.ApplyTorque(c.state.Body, s.steadying.AddScaled(spin, 1/s.seconds), physics.Acceleration)
}
