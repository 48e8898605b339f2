package solid

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/reins/reins/geom"
	tw "github.com/reins/reins/internal/test/testworld"
	"github.com/reins/reins/motion/car"
	"github.com/reins/reins/motion/character"
	"github.com/reins/reins/motion/firstperson"
	"github.com/reins/reins/motion/ways"
	"github.com/reins/reins/physics"
)

var xAxis, yAxis, zAxis = geom.Vec3{X: 1}, geom.Vec3{Y: 1}, geom.Vec3{Z: 1}

func (s *scene) join(joint physics.Joint) physics.JointID {
	s.Helper()
	return tw.Must(s.world.AddJoint(joint))(s.T)
}

// keepJoints fails the test if any joint is open by more than a gap, or past a limit by more than an angle or that gap.
func (s *scene) keepJoints(gap, degrees float64) func() {
	return func() {
		s.Helper()
		for id := range s.world.Joints() {
			joint, state := s.world.Joint(id), s.world.JointState(id)
			apart, past, most := state.AnchorA.Dist(state.AnchorB), max(joint.Min-state.Position, state.Position-joint.Max), gap
			if joint.Kind <= physics.Hinge {
				most = geom.Radians(degrees)
			}
			if joint.Kind != physics.Slider && joint.Kind != physics.Distance && !(apart < gap) || joint.Limited && !(past < most) {
				s.Fatalf("a %v is %g m open, and %g past its limit", joint.Kind, apart, past)
			}
		}
	}
}

func (s *scene) wantAsleep(ids ...physics.BodyID) {
	s.Helper()
	for _, id := range ids {
		if !s.world.IsAsleep(id) {
			s.Fatalf("a body still moves at %v, and turns at %v", s.world.Velocity(id), s.world.Motion(id).Spin)
		}
	}
}

func TestAPendulumKeepsItsPeriodAndNeverGainsHeight(t *testing.T) {
	forSeeds(t, 36, func(s *scene) {
		length, angle := s.Range(0.5, 5), pick(s, 0.2, 0.2, 1.5)
		bob := physics.Dynamic(s.Range(0.1, 100), physics.Sphere{Radius: 0.02})
		bob.Position = geom.V3(math.Sin(angle), -math.Cos(angle), 0).Scale(length)
		bob.NeverSleep, bob.SpinDrag = true, 0
		id, origin := s.add(bob), geom.Vec3{}
		s.join(pick(s, physics.BallJoint(id, 0, origin), physics.HingeJoint(id, 0, origin, zAxis),
			physics.RodJoint(id, 0, bob.Position, origin), physics.RopeJoint(id, 0, bob.Position, origin, length)))
		var crossings []float64
		last, time := bob.Position, 0.0
		s.run(20, func() {
			now := s.world.Pose(id).Position
			if time += s.seconds; last.X > 0 && now.X <= 0 {
				crossings = append(crossings, time+s.seconds*now.X/(last.X-now.X))
			}
			if last = now; now.Y > bob.Position.Y+1e-3 {
				s.Fatalf("it has risen to %v from %v", now, bob.Position)
			}
		})
		if angle < 1 {
			s.near("its period over the true one", (crossings[3]-crossings[0])/3/(2*math.Pi*math.Sqrt(length/9.81)), 1, 0.01)
		}
	})
}

func TestADoorThatASprinterOrACarHitsKeepsItsHingeAndItsLimit(t *testing.T) {
	forSeeds(t, 48, func(s *scene) {
		s.build(tw.Floor())
		post, limit := s.add(physics.Static(box(0.2, 3, 0.2)).At(geom.V3(-1.6, 1.5, 0))), pick(s, 0.01, 0.5, 1.6)
		door := s.add(physics.Dynamic(s.Range(15, 60), box(3, 2, 0.06)).At(geom.V3(0, 1.05, 0)))
		hinge := s.join(physics.HingeJoint(door, post, geom.V3(-1.5, 1, 0), yAxis).Within(-limit, limit))
		keep, farthest := s.keepJoints(0.01, 2), 0.0
		watch := func() { keep(); farthest = max(farthest, s.world.JointState(hinge).Position) }
		if s.seed%2 == 0 {
			h := s.upright().hero(geom.V3(s.Range(0, 1.2), 0, 3))
			s.run(3, func() { h.step(holding(ahead, firstperson.Sprint), s.seconds) }, watch)
			if limit > 1 && h.Position().Z > -2 {
				s.Errorf("the sprinter got only to %v", h.Position())
			}
		} else {
			a := s.car(geom.V3(s.Range(0, 1), 0, 6), 0)
			s.world.SetVelocity(a.body(), geom.Vec3{Z: -pick(s, 8.0, 25)})
			s.run(2, func() { a.act(whim{move: zAxis.Neg()}) }, watch)
		}
		if farthest < min(limit, 0.5)-0.01 {
			s.Errorf("it opened only by %g", farthest)
		}
	})
}

func withWeight(capsule *character.Config, _ *ways.Config) { capsule.Weight = 1 }

func TestABridgeOfTwentyPlanksCarriesACharacterSagsAndSleeps(t *testing.T) {
	t.Run("hinges", func(t *testing.T) {
		crossBridges(t, 4, 20, func(s *scene, a, b physics.BodyID, at geom.Vec3) { s.join(physics.HingeJoint(a, b, at, xAxis)) })
	})
	t.Run("light planks on two ropes", func(t *testing.T) {
		crossBridges(t, 1, 4, func(s *scene, a, b physics.BodyID, at geom.Vec3) {
			s.join(physics.BallJoint(a, b, at.AddScaled(xAxis, -0.7)))
			s.join(physics.BallJoint(a, b, at.AddScaled(xAxis, 0.7)))
		})
	})
}

func crossBridges(t *testing.T, lightest, heaviest float64, tie func(s *scene, a, b physics.BodyID, at geom.Vec3)) {
	t.Helper()
	forSeeds(t, 6, func(s *scene) {
		s.build(tw.Between(-3, -1, 0.02, 3, 0, 9), tw.Between(-3, -1, -10.02, 3, 0, -19))
		var planks []physics.BodyID
		mass, last := s.Range(lightest, heaviest), physics.BodyID(0)
		knot := func(i int) geom.Vec3 { return geom.V3(0, -0.05-0.4*math.Sin(math.Pi*float64(i)/20), -0.5*float64(i)) }
		for i := range 20 {
			plank := physics.Dynamic(mass, box(1.5, 0.08, 0.46)).At(knot(i).Lerp(knot(i+1), 0.5))
			plank.Rotation, plank.Drag = geom.LookAlong(knot(i+1).Sub(knot(i))), 0.5
			planks = append(planks, s.add(plank))
			tie(s, planks[i], last, knot(i))
			last = planks[i]
		}
		tie(s, last, 0, knot(20))
		s.run(12)
		h, rest := s.upright().hero(geom.V3(0, 0, 1), withWeight), s.world.Pose(planks[10]).Position.Y
		h.until(ahead, 3, "in the middle", func() bool { s.keepJoints(0.01, 2)(); return h.feet().Z < -5 })
		h.until(command{}, 20, "asleep", func() bool { s.keepJoints(0.01, 2)(); return s.world.IsAsleep(planks[0]) })
		if s.wantAsleep(planks...); s.world.Pose(planks[10]).Position.Y > rest-0.003 || h.Mode() != ways.Walking {
			s.Errorf("under a character in mode %v it went from %g to %v", h.Mode(), rest, s.world.Pose(planks[10]).Position)
		}
		h.until(ahead, 3, "across", func() bool { return h.feet().Z < -11 })
		s.near("its height", h.feet().Y, 0, 0.01)
	})
}

// ragdoll adds eleven bodies that stand at a point.
func (s *scene) ragdoll(feet geom.Vec3) (parts []physics.BodyID) {
	part := func(mass, radius, height, x, y float64) physics.BodyID {
		body := physics.Dynamic(mass, physics.Capsule{Radius: radius, Height: height}).At(feet.Add(geom.V3(x, y, 0)))
		parts = append(parts, s.add(body))
		return parts[len(parts)-1]
	}
	ball := func(a, b physics.BodyID, x, y, cone float64) {
		joint := physics.BallJoint(a, b, feet.Add(geom.V3(x, y, 0))).Within(-0.5, 0.5)
		joint.Cone, joint.Friction = cone, 0.5
		s.join(joint)
	}
	hinge := func(a, b physics.BodyID, x, y, least, most float64) {
		joint := physics.HingeJoint(a, b, feet.Add(geom.V3(x, y, 0)), xAxis).Within(least, most)
		joint.Friction = 0.5
		s.join(joint)
	}
	hips, chest, head := part(12, 0.14, 0.3, 0, 1), part(22, 0.16, 0.42, 0, 1.33), part(5, 0.11, 0.24, 0, 1.67)
	ball(chest, hips, 0, 1.13, 0.5)
	ball(head, chest, 0, 1.54, 0.7)
	for _, x := range []float64{-1, 1} {
		thigh, arm := part(8, 0.075, 0.45, 0.1*x, 0.68), part(2.5, 0.05, 0.3, 0.24*x, 1.33)
		ball(thigh, hips, 0.1*x, 0.9, 1.1)
		ball(arm, chest, 0.24*x, 1.47, 1.8)
		hinge(part(5, 0.06, 0.45, 0.1*x, 0.23), thigh, 0.1*x, 0.45, -2.3, 0)
		hinge(part(2, 0.045, 0.36, 0.24*x, 1), arm, 0.24*x, 1.18, 0, 2.4)
	}
	return parts
}

func TestARagdollFallsDownStairsKeepsItsLimitsAndComesToRest(t *testing.T) {
	forSeeds(t, 10, func(s *scene) {
		s.build(tw.Stairs(12, 0.25, 0.3)...)
		parts := s.ragdoll(geom.V3(0, 3.05, -3.4))
		for _, id := range parts[:3] {
			s.world.SetVelocity(id, geom.V3(s.Range(-1, 1), 0, s.Range(4, 7)))
		}
		keep := s.keepJoints(0.02, 5)
		s.run(10, keep, func() {
			if swing := s.world.Pose(parts[0]).Rotation.Up().Dot(s.world.Pose(parts[1]).Rotation.Up()); swing < math.Cos(0.5+0.09) {
				s.Fatalf("its back bends by %g", math.Acos(swing))
			}
		})
		s.wantAsleep(parts...)
		s.keepJoints(0.002, 1)()
		for _, id := range parts {
			if s.near("a part's depth in the stairs", s.depth(id), 0, 0.01); s.world.Pose(id).Position.Y > 2.9 {
				s.Errorf("a part is still at %v", s.world.Pose(id).Position)
			}
		}
	})
}

func TestACarTowsATrailerAtTwentyMetresASecond(t *testing.T) {
	forSeeds(t, 6, func(s *scene) {
		s.build(tw.Floor())
		tractor := tw.Must(car.New(s.world, car.DefaultConfig(), geom.Vec3{}, 0))(s.T)
		bed := s.add(physics.Dynamic(s.Range(100, 400), box(1.4, 0.3, 2.4)).At(geom.V3(0, 0.5, 4.4)))
		hitch := s.join(physics.BallJoint(bed, tractor.BodyID(), geom.V3(0, 0.45, 2.4)))
		for _, x := range []float64{-1, 1} {
			wheel := physics.Dynamic(20, physics.Sphere{Radius: 0.33}).At(geom.V3(x, 0.33, 4.7)).Of(physics.Material{Friction: 1.2})
			s.join(physics.HingeJoint(s.add(wheel), bed, wheel.Position, xAxis))
		}
		config, id := tractor.Config(), tractor.BodyID()
		config.Mass += 100
		if err := tractor.SetConfig(s.world, config); err != nil || tractor.BodyID() != id || s.world.Joint(hitch).Kind == 0 {
			s.Fatalf("tuning the car lost its body or its hitch: %v", err)
		}
		drive := func(steer float64) func() {
			return func() {
				tractor.Step(s.world, car.Command{Throttle: 20.3 - s.world.Velocity(id).Len(), Steer: steer}, s.seconds)
			}
		}
		s.run(10, drive(0), s.keepJoints(0.01, 2))
		s.run(1, drive(0.05), s.keepJoints(0.01, 2))
		s.run(4, drive(0), s.keepJoints(0.01, 2))
		s.near("the trailer's speed", s.world.Velocity(bed).Len(), 20, 0.5)
		s.near("how straight it follows", s.world.Pose(bed).Rotation.Forward().Dot(s.world.Pose(id).Rotation.Forward()), 1, 0.002)
		s.run(5, func() {
			tractor.Step(s.world, car.Command{Brake: geom.Clamp(tractor.State().Speed-0.5, 0, 1)}, s.seconds)
		})
		park := func() { tractor.Step(s.world, car.Command{Handbrake: 1}, s.seconds) }
		s.run(5, park)
		parked := s.world.Pose(id).Position
		s.run(10, park)
		s.near("how far it creeps when parked", s.world.Pose(id).Position.Dist(parked), 0, 0.002)
	})
}

func TestMotorsSpringsAndFrictionActOnAJointsPosition(t *testing.T) {
	forSeeds(t, 24, func(s *scene) {
		s.world.SetGravity(geom.Vec3{})
		axis, id := s.Vector(-1, 1).Unit(), s.add(physics.Dynamic(4, physics.Sphere{Radius: 0.5}).Turned(s.Rotation()))
		def := physics.Joint{Kind: pick(s, physics.Ball, physics.Hinge, physics.Slider, physics.Distance), A: id, Axis: axis}
		inertia := 0.4
		if def.Kind >= physics.Slider {
			inertia = 4
		}
		if def.Kind == physics.Distance {
			def.AnchorB = axis.Scale(-200)
		}
		def.Motor = physics.Motor{Force: 1e4, Speed: 40}
		joint := s.join(def)
		position := func() float64 { return s.world.JointState(joint).Position }
		s.run(1)
		s.near("the travel in a second, past the cap on spin", position(), 40, 0.5)
		s.world.SetMotor(joint, physics.Motor{Force: 1e4, Speed: 30, Target: 2, HasTarget: true})
		s.world.SetMotor(joint, physics.Motor{Force: math.NaN()})
		s.run(3)
		s.near("the position that it was sent to", position(), 2, 1e-3)
		s.wantAsleep(id)

		s.world.RemoveJoint(joint)
		def.AnchorA, def.Motor, def.Friction = s.world.Pose(id).Position, physics.Motor{Force: 30, Speed: 100}, 10
		if def.Kind == physics.Slider {
			def.AnchorB = def.AnchorA
		}
		joint = s.join(def)
		s.run(0.5)
		s.near("the travel against friction, over the true one", position()/(20/inertia/8), 1, 0.03)
		s.world.RemoveJoint(joint)
		s.world.Sleep(id)
		def.AnchorA, def.Friction, def.Stiffness, def.Damping = s.world.Pose(id).Position, 0, 100, 40
		if def.Kind == physics.Slider {
			def.AnchorB = def.AnchorA
		}
		joint = s.join(def)
		s.run(4)
		s.near("the stretch of a spring", position(), 0.3, 0.005)
	})
}

func TestAJointReportsItsLoadAndBreaksUnderTooMuch(t *testing.T) {
	forSeeds(t, 12, func(s *scene) {
		shelf := s.add(physics.Dynamic(10, box(2, 0.1, 1)).At(xAxis))
		def := physics.FixedJoint(shelf, 0, geom.Vec3{})
		def.BreakForce, def.User = 400, 7
		joint := s.join(def)
		s.run(1)
		s.near("the error in its force", s.world.JointState(joint).Force.Dist(geom.Vec3{Y: 98.1}), 0, 0.1)
		s.near("that in its torque", s.world.JointState(joint).Torque.Dist(geom.Vec3{Z: 98.1}), 0, 0.1)
		s.wantAsleep(shelf)
		lines := s.world.AppendLines(nil, geom.Bounds{}.Grow(9))
		if !slices.ContainsFunc(lines, func(l physics.Line) bool { return l.Joint == joint }) {
			s.Error("it has no debug line")
		}
		s.add(physics.Dynamic(40, box(0.5, 0.5, 0.5)).At(geom.V3(1, 0.3, 0)))
		var breaks []physics.Break
		s.run(1, func() { breaks = append(breaks, s.world.Breaks()...) })
		if len(breaks) != 1 || breaks[0].Joint != joint || breaks[0].User != 7 || s.world.Pose(shelf).Position.Y > -2 {
			s.Errorf("the breaks were %+v, and the shelf is at %v", breaks, s.world.Pose(shelf).Position)
		}
		next := s.join(physics.BallJoint(shelf, 0, geom.Vec3{}))
		if s.world.RemoveJoint(joint) || s.world.Joint(joint).Kind != 0 || s.world.Joint(next).Kind == 0 {
			s.Error("the stale handle reached the next joint")
		}
		if s.world.Remove(shelf); s.world.Joint(next).Kind != 0 {
			s.Error("the joint outlived its body")
		}
	})
}

func TestABadJointIsAnErrorThatNamesTheSetting(t *testing.T) {
	s := newScene(t, 0)
	a, gone := s.add(physics.Dynamic(1, box(1, 1, 1))), s.add(physics.Dynamic(1, box(1, 1, 1)))
	s.world.Remove(gone)
	good, nan := physics.HingeJoint(a, 0, geom.Vec3{}, yAxis), geom.Vec3{X: math.NaN()}
	for name, joint := range map[string]physics.Joint{
		"Kind": {A: a}, "A is not": physics.BallJoint(gone, a, xAxis), "B is not": physics.BallJoint(a, gone, xAxis),
		"same body": physics.BallJoint(a, a, xAxis), "Axis": physics.SliderJoint(a, 0, xAxis, geom.Vec3{}), "Max": good.Within(1, -1),
		"Min": good.Within(nan.X, 1), "AnchorA": physics.FixedJoint(a, 0, nan),
		"only B may be the world": physics.HingeJoint(0, a, geom.Vec3{}, yAxis),
	} {
		if _, err := s.world.AddJoint(joint); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: the error is %v", name, err)
		}
	}
}

func TestAJointThatStartsFarOpenClosesGentlyAndNeverThroughAWall(t *testing.T) {
	forSeeds(t, 16, func(s *scene) {
		s.world.SetGravity(geom.Vec3{})
		id, isWalled := s.add(physics.Dynamic(s.Range(1, 50), box(0.5, 0.5, 0.5)).At(geom.V3(5, 0, 0))), s.seed%2 == 0
		if isWalled {
			s.build(tw.Between(2, -9, -9, 2.02, 9, 9))
		}
		anchor := geom.V3(5, 0.1, 0.1)
		s.join(physics.Joint{Kind: pick(s, physics.Ball, physics.Hinge, physics.Fixed), A: id, AnchorA: anchor, Axis: yAxis})
		s.run(3, func() {
			if s.world.Velocity(id).Len() > 0.5 || isWalled && (s.world.Pose(id).Position.X < 2.1 || s.depth(id) > 0.04) {
				s.Fatalf("it is at %v, %g deep, and moves at %v", s.world.Pose(id).Position, s.depth(id), s.world.Velocity(id))
			}
		})
		if !isWalled {
			s.keepJoints(0.001, 1)()
		}
	})
}

func TestALoopOfJointsThatCannotBeMetStaysCalm(t *testing.T) {
	forSeeds(t, 12, func(s *scene) {
		var links []physics.BodyID
		count, last := 1+s.IntN(5), physics.BodyID(0)
		for i := range count {
			links = append(links, s.add(physics.Dynamic(s.Range(1, 10), box(0.9, 0.2, 0.2)).At(geom.Vec3{X: float64(i) + 0.5})))
			s.join(physics.BallJoint(links[i], last, geom.Vec3{X: float64(i)}))
			last = links[i]
		}
		tooFar := physics.BallJoint(last, 0, geom.Vec3{X: float64(count)})
		tooFar.AnchorB.X += pick(s, 0.05, 3)
		s.join(tooFar)
		s.run(10, func() {
			for _, id := range links {
				if p := s.world.Pose(id).Position; !(s.world.Velocity(id).Len() < 3 && p.Reject(xAxis).Len() < 0.5) {
					s.Fatalf("a link of %d is at %v, and moves at %v", count, p, s.world.Velocity(id))
				}
			}
		})
	})
}

func TestJoinedBodiesMoveOnAFerryAsOnLandAreRestoredAndAllocateNothing(t *testing.T) {
	forSeeds(t, 6, func(s *scene) {
		var ends [2]geom.Vec3
		for i, c := range twins(s) {
			last := c.load(physics.Static(box(0.1, 0.1, 0.1)))
			for k := range 4 {
				link := c.load(physics.Dynamic(c.Range(1, 9), box(0.9, 0.1, 0.1)).At(geom.Vec3{X: float64(k) + 0.5}))
				c.join(physics.HingeJoint(link, last, geom.Vec3{X: float64(k)}, zAxis))
				last = link
			}
			var start physics.Snapshot
			c.run(0.1)
			c.world.Save(&start)
			c.run(0.7, c.keepJoints(0.002, 1))
			c.elapsed = float64(c.ticks(0.1)+c.ticks(0.7)) * c.seconds
			ends[i] = c.relative(last)
			want := c.world.Hash()
			if n := testing.AllocsPerRun(4, func() { c.world.Restore(&start); c.run(0.7) }); n > 0 || c.world.Hash() != want {
				s.Errorf("played again, it allocates %g times, and its hash is %x in place of %x", n, c.world.Hash(), want)
			}
		}
		s.near("the distance between the two ends", ends[0].Dist(ends[1]), 0, 1e-3)
	})
}
