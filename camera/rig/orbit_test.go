package rig_test

import (
	"math"
	"testing"

	"github.com/reins/reins/camera/rig"
	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/test/samples"
	tw "github.com/reins/reins/internal/test/testworld"
	"github.com/reins/reins/motion/thirdperson"
	"github.com/reins/reins/physics"
	"github.com/reins/reins/physics/level"
)

// shoot is an orbit that follows a third-person player.
type shoot struct {
	rig.Orbit
	world   *physics.World
	hero    *thirdperson.Player
	seconds float64
	pose    geom.Pose
}

func newShoot(t *testing.T, world *physics.World, feet geom.Vec3, seconds float64) *shoot {
	t.Helper()
	hero := tw.Must(thirdperson.New(thirdperson.DefaultConfig(), feet))(t)
	return &shoot{Orbit: rig.DefaultOrbit(), world: world, hero: hero, seconds: seconds}
}

func (s *shoot) frame(move geom.Vec2, held thirdperson.Buttons) {
	s.hero.Step(s.world, thirdperson.Command{Move: move, Yaw: s.Yaw, Held: held}, s.seconds)
	v := s.hero.View(1)
	s.pose = s.Update(s.world, rig.Subject{Feet: v.Feet, Basis: v.Basis, Yaw: v.Yaw, Height: v.Height, Speed: v.Speed()}, s.seconds)
}

// arm returns how far behind the player the camera is.
func (s *shoot) arm() float64 {
	return s.hero.Position().Add(geom.Vec3{Y: s.FocusHeight}).Sub(s.pose.Position).Dot(s.pose.Rotation.Forward())
}

func (s *shoot) sees(from geom.Vec3) bool {
	way := s.pose.Position.Sub(from)
	return !s.world.IsRayBlocked(geom.Ray{Origin: from, Direction: way}, way.Len(), physics.Filter{})
}

// wander walks and looks at random, and checks every frame.
func wander(t *testing.T, world *physics.World, start geom.Vec3, seed int) {
	t.Helper()
	dice := tw.NewDice(seed)
	rate := tw.Rates()[seed%4]
	s := newShoot(t, world, start, 1/float64(rate))
	s.Shoulder = []float64{0.4, 0, -0.8}[seed%3]
	for range 60 {
		move, turn := geom.V2(dice.Range(-1, 1), dice.Range(-0.5, 2)), geom.V2(dice.Range(-3, 3), dice.Range(-2, 2))
		held := thirdperson.Buttons(dice.IntN(8))
		s.Zoom(dice.Range(-3, 3))
		for range rate / 2 {
			s.Turn(turn.Scale(s.seconds))
			s.frame(move, held)
			corner := s.Near(1.2, 2) * math.Sqrt(1+5*math.Pow(math.Tan(0.6), 2))
			if in := world.AppendOverlaps(nil, physics.Sphere{Radius: corner}, s.pose, physics.Filter{}); len(in) > 0 {
				t.Fatalf("seed %d: the near plane may cut the level at %v: %+v", seed, s.pose.Position, in)
			}
			// Its arm ends at the shoulder, which the player's head sees.
			head := s.hero.Position().Add(geom.Vec3{Y: s.hero.View(1).Height - 0.31})
			shoulder := s.pose.Position.AddScaled(s.pose.Rotation.Forward(), head.Sub(s.pose.Position).Dot(s.pose.Rotation.Forward()))
			right := s.pose.Rotation.Right().Scale(0.2)
			if !s.sees(head) && !s.sees(shoulder) && !s.sees(shoulder.Add(right)) && !s.sees(shoulder.Sub(right)) {
				t.Fatalf("seed %d: the camera at %v is behind a wall from %v", seed, s.pose.Position, head)
			}
		}
	}
}

func TestOnARandomWalkThroughADungeonTheCameraIsNeverInOrBehindAWall(t *testing.T) {
	loaded := tw.Must(level.ReadFile(samples.Path(t, "levels/dungeon.obj")))(t)
	mesh := tw.Must(loaded.Mesh())(t)
	for seed := range 24 {
		world := physics.NewWorld()
		tw.Add(t, world, physics.Static(mesh))
		start, _, err := loaded.FindSpawn(world)
		if err != nil {
			t.Fatal(err)
		}
		wander(t, world, start, seed)
	}
}

func TestInASmallRoomWithABeamTheCameraIsNeverInOrBehindAWall(t *testing.T) {
	blocks := append(tw.Room(3, 2.2, 0.01), tw.Between(-3, 1.15, 1, 3, 2.2, 3), tw.Between(0, 0, -3, 0.01, 2.2, -1))
	tw.BothWays(t, "room", blocks, func(t *testing.T, world *physics.World) {
		for seed := range 6 {
			wander(t, world, geom.Vec3{}, seed)
		}
	})
}

func TestRunningPastARowOfPostsDoesNotMakeTheCameraPump(t *testing.T) {
	for seed := range 60 {
		dice, blocks := tw.NewDice(seed), []tw.Block{tw.Floor()}
		width, spacing, away := []float64{0.05, 0.2, 0.6}[seed%3], dice.Range(0.8, 4), []float64{1, 2, 3, 3.8}[seed%4]
		for x := 5.0; x < 60; x += spacing {
			blocks = append(blocks, tw.Between(x, 0, away, x+width, 5, away+width))
		}
		s := newShoot(t, tw.New(t, blocks...), geom.Vec3{}, 1/float64(tw.Rates()[seed%5]))
		last, regained, shortest := 4.0, 0.0, 4.0
		for s.hero.Position().X < 50 {
			s.frame(geom.V2(1, 0), thirdperson.Sprint)
			regained, shortest = regained+max(s.arm()-last, 0), min(shortest, s.arm())
			last = s.arm()
		}
		// A close fence, or one that the camera would run into, may draw it in once.
		if isIgnored := width < 0.25 && spacing > 1.1 && away < 3.1; regained > 0.5 || isIgnored && shortest < 3.99 {
			t.Errorf("past posts of %g m, %.1f m apart and %g m away, it came in to %g and went out by %g",
				width, spacing, away, shortest, regained)
		}
	}
}

func TestAWallDrawsTheCameraInAtOnceAndItEasesOutUnlessAFilterHidesTheWall(t *testing.T) {
	world := tw.New(t, tw.Floor())
	s := newShoot(t, world, geom.Vec3{}, 1.0/60)
	s.Pitch = 0
	s.frame(geom.Vec2{}, 0)
	wall := tw.Add(t, world, tw.Between(-9, 0, 2, 9, 9, 3).Body().On(2, 0))
	s.frame(geom.Vec2{}, 0)
	tw.Near(t, "the arm before the wall", s.arm(), 1.75, 1e-6)
	other := rig.DefaultOrbit()
	through := other.Update(&physics.Walls{World: world, Filter: physics.Filter{Ignore: 2}}, rig.Subject{}, 1)
	tw.Near(t, "the arm with a filter", through.Position.Dist(geom.V3(0.4, 1.5, 0)), 4, 1e-6)
	world.Remove(wall)
	for range 180 {
		last := s.arm()
		if s.frame(geom.Vec2{}, 0); s.arm() < last-1e-9 || s.arm() > last+0.2 {
			t.Fatalf("the arm went from %g to %g", last, s.arm())
		}
	}
	tw.Near(t, "the arm in the end", s.arm(), 4, 0.01)
}

func TestTheCameraDoesNotShakeOnStairs(t *testing.T) {
	tw.AtRates(t, []int{30, 60, 144}, func(t *testing.T, rate int, seconds float64) {
		s := newShoot(t, tw.New(t, tw.Stairs(60, 0.25, 0.4)...), geom.V3(0, 0, 1), seconds)
		least, most := math.Inf(1), 0.0
		for tick := range 4 * rate {
			last := s.pose.Position.Y
			if s.frame(geom.V2(0, 1), 0); tick > 2*rate {
				least, most = min(least, (s.pose.Position.Y-last)/seconds), max(most, (s.pose.Position.Y-last)/seconds)
			}
		}
		tw.Near(t, "the spread of its upward speed, in m/s", most-least, 0, 0.15)
	})
}

func TestTheCameraDoesNotShakeOnASprintUpOrDownStairs(t *testing.T) {
	tw.AtRates(t, []int{30, 60, 144}, func(t *testing.T, rate int, seconds float64) {
		for _, start := range []struct {
			feet geom.Vec3
			yaw  float64
		}{{geom.V3(0, 0, 1), 0}, {geom.V3(0, 0.18*150, -0.28*149.5), math.Pi}} {
			s := newShoot(t, tw.New(t, tw.Stairs(150, 0.18, 0.28)...), start.feet, seconds)
			s.Yaw = start.yaw
			least, most := math.Inf(1), 0.0
			for tick := range 4 * rate {
				last := s.pose.Position.Y
				if s.frame(geom.V2(0, 1), thirdperson.Sprint); tick > 2*rate {
					speed := math.Abs(s.pose.Position.Y-last) / seconds
					least, most = min(least, speed), max(most, speed)
				}
			}
			if least < 4 || most-least > 0.1*least {
				t.Errorf("from %v its height changes at %.2f to %.2f m/s", start.feet, least, most)
			}
		}
	})
}

func TestItRecentersOnlyIfAskedAndNeverChasesAPlayerWhoRunsAtIt(t *testing.T) {
	for _, test := range []struct{ after, facing, want float64 }{{0, 1, 0}, {1, 1, 1}, {1, 3, 0}} {
		orbit := rig.DefaultOrbit()
		orbit.RecenterAfter = test.after
		for range 600 {
			orbit.Update(nil, rig.Subject{Yaw: test.facing, Speed: 4}, 1.0/60)
		}
		tw.Near(t, "the yaw", orbit.Yaw, test.want, 1e-3)
	}
}

func TestTheOrbitFollowsAnyUpAndOutlivesBadValues(t *testing.T) {
	turn, nan := geom.AxisAngle(geom.V3(1, 2, 3), 2), math.NaN()
	upright, turned := rig.DefaultOrbit(), rig.DefaultOrbit()
	turned.Update(nil, rig.Subject{}, 0)
	turned.Turn(geom.V2(nan, 1))
	turned.Zoom(nan)
	turned.Update(nil, rig.Subject{Feet: geom.Vec3{X: nan}, Basis: geom.Quat{X: nan}, Yaw: nan, Height: nan, Speed: nan}, nan)
	got, want := turned.Update(nil, rig.Subject{Basis: turn}, 5), upright.Update(nil, rig.Subject{}, 5)
	tw.Near(t, "the distance from the upright camera, turned", got.Position.Dist(turn.Rotate(want.Position)), 0, 1e-6)
}
