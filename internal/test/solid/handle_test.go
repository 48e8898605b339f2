package solid

import (
	"math"
	"testing"

	"github.com/reins/reins/geom"
	tw "github.com/reins/reins/internal/test/testworld"
	"github.com/reins/reins/motion/carry"
	"github.com/reins/reins/motion/character"
	"github.com/reins/reins/motion/firstperson"
	"github.com/reins/reins/motion/ways"
	"github.com/reins/reins/physics"
)

func (s *scene) change(id physics.BodyID, change func(b *physics.Body)) {
	s.Helper()
	body := s.world.Body(id)
	change(&body)
	if err := s.world.SetBody(id, body); err != nil {
		s.Fatal(err)
	}
}

func TestABodyIsChangedInPlayAndKeepsItsHandleAndJoint(t *testing.T) {
	forSeeds(t, 12, func(s *scene) {
		s.levelFloor()
		base := s.add(physics.Static(box(1, 1, 1)).At(geom.Vec3{Y: 2}))
		top := s.add(physics.Dynamic(5, box(0.5, 0.5, 0.5)).At(geom.Vec3{Y: 2.75}))
		rail := s.join(physics.SliderJoint(base, 0, geom.Vec3{Y: 2}, yAxis))
		then := func(what string, height float64, change func(b *physics.Body)) {
			s.change(base, change)
			s.run(3)
			s.near("the height of its load, once "+what, s.world.Pose(top).Position.Y, height, 0.02)
		}
		s.run(1)
		then("dynamic", 1.25, func(b *physics.Body) { b.Kind, b.Mass = physics.DynamicBody, 20 })
		then("lower", 0.75, func(b *physics.Body) { *b = physics.Dynamic(20, box(1, 0.5, 1)).At(b.Position) })
		then("a lift", 3.75, func(b *physics.Body) { b.Kind, b.Velocity = physics.KinematicBody, yAxis })
		then("static", 3.75, func(b *physics.Body) { b.Kind = physics.StaticBody })
		if s.seed%2 == 0 {
			then("on another layer", 0.25, func(b *physics.Body) { *b = b.On(2, physics.DefaultLayer) })
		} else {
			then("disabled", 0.25, func(b *physics.Body) { b.Disabled = true })
			s.world.SetEnabled(base, true)
		}
		hit, _ := s.world.Raycast(geom.Ray{Origin: geom.Vec3{Y: 9}, Direction: yAxis.Neg()}, 9, physics.Filter{})
		bad := s.world.Body(base)
		bad.Colliders = nil
		isRefused := s.world.SetBody(base, bad) != nil && s.world.Kind(base) == physics.StaticBody
		if hit.Body != base || s.world.Joint(rail).Kind == 0 || !isRefused {
			s.Errorf("a ray finds %+v, and the joint is %+v", hit, s.world.Joint(rail))
		}
	})
}

func TestAnyRunOfChangesLeavesEachMeetingWithOneEnterAndOneExit(t *testing.T) {
	forSeeds(t, 20, func(s *scene) {
		s.build(tw.Room(2, 4, 0.5)...)
		var ids []physics.BodyID
		for range 8 {
			ids = append(ids, s.add(s.prop(s.Range(1, 30), 0.3, 1).At(s.Vector(-1, 1).Add(geom.Vec3{Y: 2}))))
		}
		meeting := map[[3]physics.BodyID]bool{}
		note := func() {
			for _, e := range s.world.Events() {
				key := [3]physics.BodyID{min(e.A, e.B), max(e.A, e.B), map[bool]physics.BodyID{true: 1}[e.Trigger]}
				if meeting[key] == (e.Phase == physics.Enter) {
					s.Fatalf("%+v is out of turn", e)
				}
				meeting[key] = e.Phase != physics.Exit
			}
		}
		for range 150 {
			id, other := pick(s, ids...), pick(s, ids...)
			switch s.IntN(7) {
			case 0:
				s.world.SetEnabled(id, s.IntN(3) > 0)
			case 1:
				s.world.IgnorePair(id, other, s.IntN(2) == 0)
			case 2:
				s.world.Sleep(id)
			case 3:
				_, _ = s.world.AddJoint(physics.RopeJoint(id, other, s.world.Pose(id).Position, s.world.Pose(other).Position, 2))
			case 4:
				s.change(id, func(b *physics.Body) { *b = s.prop(5, 0.3, 1).At(b.Position) })
			case 5:
				s.change(id, func(b *physics.Body) { *b = b.AsTrigger(); b.NoGravity = true })
			default:
				s.change(id, func(b *physics.Body) {
					b.Kind = pick(s, physics.StaticBody, physics.KinematicBody, physics.DynamicBody)
				})
			}
			s.run(float64(s.IntN(3))*s.seconds, note)
		}
		for _, id := range ids {
			s.world.Remove(id)
		}
		s.run(s.seconds, note)
		for key, isOn := range meeting {
			if isOn {
				s.Errorf("%v never ended", key)
			}
		}
	})
}

func TestOnePairIgnoresEachOtherAndAFilterLeavesBodiesOut(t *testing.T) {
	forSeeds(t, 6, func(s *scene) {
		floor, shelf := s.add(tw.Floor().Body()), s.add(physics.Static(box(9, 0.1, 9)).At(geom.Vec3{Y: 3}))
		lower := s.add(physics.Dynamic(1, box(1, 1, 1)).At(geom.Vec3{Y: 0.5}))
		upper := s.add(physics.Dynamic(1, box(1, 1, 1)).At(geom.Vec3{Y: 3.55}))
		a := s.person(geom.V3(3, 3.05, 0))
		s.hold(a, whim{}, 1)
		for want, filter := range map[physics.BodyID]physics.Filter{
			shelf: {StaticOnly: true}, lower: {Skip: &[]physics.BodyID{upper, shelf}}, floor: {StaticOnly: true, Except: shelf},
		} {
			if hit, _ := s.world.Raycast(geom.Ray{Origin: geom.Vec3{Y: 9}, Direction: yAxis.Neg()}, 20, filter); hit.Body != want {
				s.Errorf("%+v finds %+v", filter, hit)
			}
		}
		s.world.IgnorePair(shelf, upper, true)
		s.world.IgnorePair(a.body(), shelf, true)
		s.hold(a, whim{}, 2)
		s.near("the height of the box", s.world.Pose(upper).Position.Y, 1.5, 0.01)
		s.near("that of the character", s.place(a).Y, 0, 0.01)
	})
}

// porter is a hero with hands.
type porter struct {
	*hero
	carry.Hands
	offset geom.Vec3
	lost   bool
}

func (p *porter) aim() carry.Aim {
	state, _ := p.state()
	return carry.Aim{Pose: geom.Pose{Position: state.Position.Add(p.offset)}, Velocity: state.Velocity, Ground: state.Ground.Body}
}

func (p *porter) carry(c command, seconds float64) {
	for range p.ticks(seconds) {
		p.lost = p.Step(p.world, p.aim(), p.seconds).Lost || p.lost
		p.do(c)
	}
}

func (s *scene) porter(feet, offset geom.Vec3, load physics.BodyID) *porter {
	p := &porter{hero: s.upright().hero(feet), Hands: carry.DefaultHands(), offset: offset}
	p.Grab(s.world, p.BodyID(), load, p.aim())
	return p
}

func TestAPlayerCarriesACrateAndThrowsIt(t *testing.T) {
	forSeeds(t, 18, func(s *scene) {
		s.build(tw.Floor())
		mass := pick(s, 0.2, 5, 30)
		crate := s.add(physics.Dynamic(mass, box(0.6, 0.6, 0.6)).At(geom.V3(0.5, 0.3, -3)))
		p := s.porter(geom.Vec3{}, geom.V3(0, 1.4, -1.4), crate)
		p.carry(command{}, 1.5)
		s.near("its distance from the hands", s.world.Pose(crate).Position.Dist(p.aim().Position), 0, 0.01)
		p.carry(ahead, 2)
		p.carry(command{}, 1.5)
		p.Throw(s.world, geom.Vec3{Z: -10})
		if s.near("the speed of the throw", s.world.Velocity(crate).Len(), min(10, 150/mass), 0.05); p.lost {
			s.Error("it was lost on the way")
		}
	})
}

func TestHandsLetGoOfWhatSnagsOrIsTooHeavy(t *testing.T) {
	forSeeds(t, 12, func(s *scene) {
		s.build(tw.Floor(), tw.Between(0.5, 0, -2, 9, 4, -2.02))
		crate := s.add(physics.Dynamic(pick(s, 5.0, 500), box(0.6, 0.6, 0.6)).At(geom.V3(1.5, 0.3, -1)))
		p := s.porter(geom.Vec3{}, geom.V3(1.5, 1, -1), crate)
		if p.carry(ahead, 2); !p.lost || p.Held != 0 || s.world.Pose(crate).Position.Z < -1.8 {
			s.Errorf("the hands are %+v, and the crate at %v", p.Hands, s.world.Pose(crate).Position)
		}
	})
}

func TestNobodyFliesByHoldingTheCrateUnderfootOrOneUnderThat(t *testing.T) {
	forSeeds(t, 18, func(s *scene) {
		s.build(tw.Floor())
		crate, feet := s.add(physics.Dynamic(5, box(1, 0.5, 1)).At(geom.Vec3{Y: 0.25})), 0.5
		if s.seed%2 == 0 {
			s.add(physics.Dynamic(5, box(1, 0.2, 1)).At(geom.Vec3{Y: 0.6}))
			feet = 0.7
		}
		p := s.porter(geom.Vec3{Y: feet}, geom.Vec3{Y: 0.4}, crate)
		for round := range 30 {
			if p.carry(command{}, 0.2); round%2 == 0 {
				p.Drop(s.world)
			} else {
				p.Grab(s.world, p.BodyID(), crate, p.aim())
			}
			if p.feet().Y > feet+0.5 {
				s.Fatalf("it has risen to %v", p.feet())
			}
		}
	})
}

func TestNobodyFliesByHoldingWhatIsJoinedToTheCrateUnderfoot(t *testing.T) {
	forSeeds(t, 18, func(s *scene) {
		s.build(tw.Floor())
		raft := physics.Dynamic(pick(s, 2.0, 10, 40), box(1, 0.3, 1))
		underfoot, held := s.add(raft.At(geom.Vec3{Y: 0.15})), s.add(raft.At(geom.V3(1.3, 0.15, 0)))
		s.join(physics.FixedJoint(underfoot, held, geom.V3(0.65, 0.15, 0)))
		p := s.porter(geom.Vec3{Y: 0.3}, geom.V3(s.Range(1, 1.6), s.Range(0.1, 0.7), 0), held)
		for range 25 {
			// The raft may tip and toss its rider.
			if p.carry(command{}, 0.2); p.feet().Y > 3 || p.feet().Len() > 40 {
				s.Fatalf("it has gone to %v", p.feet())
			}
		}
	})
}

func TestTwoWhoHoldEachOthersCratesDoNotFly(t *testing.T) {
	forSeeds(t, 18, func(s *scene) {
		s.build(tw.Floor())
		crate, gap := physics.Dynamic(pick(s, 2.0, 10, 40), box(0.8, 0.5, 0.8)), s.Range(1, 1.6)
		near, far := s.add(crate.At(geom.Vec3{Y: 0.25})), s.add(crate.At(geom.V3(0, 0.25, -gap)))
		p, q := s.porter(geom.Vec3{Y: 0.5}, geom.V3(0, 1.1, -1), far), s.porter(geom.V3(0, 0.5, -gap), geom.V3(0, 1.1, 1), near)
		for range s.ticks(3) {
			q.Step(s.world, q.aim(), s.seconds)
			p.carry(command{}, s.seconds)
			q.step(command{}, s.seconds)
			// One who stays on the floor may lift the other to the hands, at 1.6 m, and toss it a little.
			if max(p.feet().Y, q.feet().Y) > 2.5 {
				s.Fatalf("they have risen to %v and %v", p.feet(), q.feet())
			}
		}
	})
}

func TestPickingAThingUpLeavesALightCrateUnderfootWhereItIs(t *testing.T) {
	forSeeds(t, 18, func(s *scene) {
		s.build(tw.Floor())
		crate := s.add(physics.Dynamic(pick(s, 2.0, 10), box(1, 0.5, 1)).At(geom.Vec3{Y: 0.25}))
		load := s.add(physics.Dynamic(pick(s, 1.0, 30), box(0.5, 0.5, 0.5)).At(geom.V3(1, 0.25, -1.5)))
		p := s.porter(geom.Vec3{Y: 0.5}, geom.V3(0, 1.1, -1), load)
		p.carry(command{}, 3)
		s.near("the load's distance from the hands", s.world.Pose(load).Position.Dist(p.aim().Position), 0, 0.01)
		s.near("how far the crate has moved", s.world.Pose(crate).Position.Dist(geom.Vec3{Y: 0.25}), 0, 0.01)
	})
}

func TestWeightTipsASeesawButOnlyIfItIsSet(t *testing.T) {
	forSeeds(t, 18, func(s *scene) {
		s.build(tw.Floor())
		plank := s.add(physics.Dynamic(pick(s, 5.0, 40), box(1, 0.1, 5)).At(geom.Vec3{Y: 0.6}))
		pivot, weight := s.join(physics.HingeJoint(plank, 0, geom.Vec3{Y: 0.6}, xAxis)), float64(min(s.seed%3, 1))
		s.run(1)
		h := s.upright().hero(geom.V3(0, 0.65, 2), func(capsule *character.Config, _ *ways.Config) { capsule.Weight = weight })
		h.keep(command{}, 3)
		s.near("its tilt", s.world.JointState(pivot).Position, 0.222*weight, 0.01)
		s.wantAsleep(plank)
		h.wantModes(ways.Walking)
	})
}

func TestWeightDoesNotShakeALightCrate(t *testing.T) {
	forSeeds(t, 24, func(s *scene) {
		s.levelFloor()
		crate := s.add(physics.Dynamic(pick(s, 0.2, 1, 10), box(1, 0.6, 1)).At(geom.Vec3{Y: 0.3}))
		h := s.upright().hero(geom.V3(s.Range(-0.4, 0.4), 0.6, s.Range(-0.4, 0.4)), withWeight)
		for tick := range s.ticks(5) {
			h.do(holding(command{}, map[bool]firstperson.Buttons{true: firstperson.Jump}[tick == s.ticks(2)]))
			if pose := s.world.Pose(crate); pose.Position.Dist(geom.Vec3{Y: 0.3}) > 0.005 || s.world.Velocity(crate).Len() > 0.2 {
				s.Fatalf("the crate is at %v, and moves at %v", pose.Position, s.world.Velocity(crate))
			}
		}
		s.wantAsleep(crate)
	})
}

func TestBodiesFloatOrSinkByTheirDensityAndComeToRest(t *testing.T) {
	forSeeds(t, 36, func(s *scene) {
		st := s.upright()
		// Every other scene has the lake twice over, which must lift no more.
		for range 1 + s.seed%2 {
			st.lake()
		}
		st.blocks(tw.Between(-40, -7, -40, 40, -6, 40))
		density, size, isBall := pick(s, 20.0, 300, 700, 1500), s.Range(0.3, 1.5), s.seed%3 == 0
		body, height := physics.Dynamic(density*4*size*size*size/2, box(2*size, size/2, 2*size)), size/2
		if isBall {
			body, height = physics.Dynamic(density*math.Pi/6*size*size*size, physics.Sphere{Radius: size / 2}), size
		}
		id := s.add(body.At(geom.V3(0, 2, 9)).Turned(geom.YawPitch(s.Range(0, 7), s.Range(-0.5, 0.5))))
		s.Logf("%g kg/m³, %.2f m", density, size)
		s.run(25)
		want, tolerance := height*(0.5-density/1000), 0.01
		if density > 1000 {
			want = -6 + height/2
		} else if isBall {
			tolerance = 0.15 * size
		}
		s.near("its height", s.world.Pose(id).Position.Y, want, tolerance)
		s.wantAsleep(id)
	})
}
