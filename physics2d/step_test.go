package physics2d_test

import (
	"math"
	"slices"
	"testing"

	"github.com/reins/reins/geom"
	fw "github.com/reins/reins/internal/test/flatworld"
	tw "github.com/reins/reins/internal/test/testworld"
	p2 "github.com/reins/reins/physics2d"
)

func TestAMovingFloorCarriesAtAnySpeed(t *testing.T) {
	for _, role := range []p2.Role{p2.Solid, p2.OneWay, p2.Ladder} {
		for _, velocity := range fw.Points(30, 0, 0, -30, 0, 5000, -7000, -9000) {
			world, ids := fw.Of("", fw.Box(role, -20, 0, 40, 2)).Build(t)
			id := add(t, world, box(0, 0))
			for i := range 30 {
				if world.Walk(id, geom.V2(0, 0.1), gait()).Floor.Body != ids[1] {
					t.Fatalf("%v at %v: it is off the floor at %v", role, velocity, feet(world, id))
				}
				world.MoveTo(ids[1], velocity.Scale(float64(i+1)/30))
				world.Step(1.0 / 30)
				nearPoint(t, "its feet", feet(world, id), world.Position(ids[1]), 1e-6)
			}
			nearPoint(t, "the velocity", world.Velocity(ids[1]), velocity, 1e-6)
			world.Step(1.0 / 30)
			nearPoint(t, "where it stopped", feet(world, id), velocity, 1e-6)
		}
	}
}

func TestAMovingWallPushesAtAnySpeed(t *testing.T) {
	tw.AtRates(t, tw.Rates(), func(t *testing.T, rate int, seconds float64) {
		for _, speed := range []float64{40, 20000} {
			for _, def := range []p2.Actor{box(20, 0), ball(20, 0)} {
				world, ids := fw.Of("", p2.NewBody(p2.Solid, fw.Polyline(0, -50, 0, 50))).Build(t)
				id := add(t, world, def)
				world.SetVelocity(ids[1], geom.V2(speed, 0))
				for range rate {
					world.Step(seconds)
				}
				tw.Near(t, "its back", world.Bounds(id).Min.X, speed, 1e-5)
			}
		}
	})
}

func TestACrushIsAnEventAndNeverAWayThroughAWall(t *testing.T) {
	for seed := range 200 {
		dice := fw.NewDice(seed)
		fence := fw.Of("", p2.NewBody(p2.Solid, fw.Polyline(-40, -40, 40, -40, 40, 40, -40, 40, -40, -40)))
		way := geom.V2(1, 0).Rotate(float64(dice.IntN(4))*math.Pi/2 + dice.Range(-0.3, 0.3)*float64(seed%2))
		press := p2.NewBody(p2.Solid, p2.Rect(geom.XYWH(-30-dice.Range(1, 100), -200, 0, 400)))
		press.Colliders[0].Shape = p2.Rect(geom.Rect{Min: press.Colliders[0].Shape.Points[0], Max: geom.V2(-30, 200)}).
			Turned(way.Angle(), geom.Vec2{})
		press.Velocity = way.Scale(math.Pow(10, dice.Range(1.5, 2.8)))
		world, _ := fence.Build(t)
		pressID := tw.Must(world.Add(press))(t)
		id := add(t, world, []p2.Actor{box(0, 0), ball(0, 0)}[dice.IntN(2)])
		crushes, seconds := 0, 1/dice.Range(60, 200)
		for world.Position(pressID).Len() < 260 {
			world.Step(seconds)
			for _, e := range world.Events() {
				if e.Phase == p2.Crush && e.Actor == id && e.Part.Body == pressID && world.Crusher(id) == pressID {
					crushes++
				}
			}
			world.Slide(id, dice.Vector(-1, 1))
			if b := world.Bounds(id); max(-b.Min.X, -b.Min.Y, b.Max.X, b.Max.Y) > 40.002 {
				t.Fatalf("seed %d: it is in the fence, at %v", seed, b)
			}
		}
		if crushes == 0 || world.Crusher(id) != 0 {
			t.Fatalf("seed %d: there were %d crushes, and the crusher is now %v", seed, crushes, world.Crusher(id))
		}
	}
}

func TestAThinPressThatPassesThroughWithinOneStepStillCrushes(t *testing.T) {
	for seed := range 100 {
		dice := fw.NewDice(seed)
		world, _ := fw.Of("", fw.Box(p2.Solid, -99, 0, 200, 64)).Build(t)
		press := fw.Box(p2.Solid, -48, dice.Range(-200, -30), 96, dice.Range(1, 8))
		press.Velocity = geom.V2(0, dice.Range(500, 9000))
		pressID, id := tw.Must(world.Add(press))(t), add(t, world, []p2.Actor{box(0, 0), ball(0, -6)}[seed%2])
		isCrushed := false
		for range 30 {
			world.Step(1.0 / 30)
			isCrushed = isCrushed || world.Crusher(id) == pressID && slices.Contains(phases(world), p2.Crush)
		}
		if !isCrushed || world.Crusher(id) != 0 || math.Abs(feet(world, id).Y) > 0.002 {
			t.Fatalf("seed %d: crushed is %v, its crusher is now %v, and it is at %v", seed, isCrushed, world.Crusher(id), feet(world, id))
		}
	}
}

func TestAOneWayPlatformNeverCrushes(t *testing.T) {
	world, ids := fw.Of("#", fw.Box(p2.OneWay, 0, 40, 16, 2)).Build(t)
	id := add(t, world, box(8, 40))
	world.SetVelocity(ids[1], geom.V2(0, -60))
	for range 20 {
		world.Walk(id, geom.Vec2{}, gait())
		world.Step(1.0 / 60)
		if len(world.Events()) > 0 {
			t.Fatalf("the events are %+v", world.Events())
		}
	}
	nearPoint(t, "its feet", feet(world, id), geom.V2(8, 30), 1e-6)
}

func TestSpeedSkipsNoTrigger(t *testing.T) {
	eachWayToMove(t, func(t *testing.T, move func(*p2.World, p2.BodyID, geom.Vec2)) {
		tw.AtRates(t, tw.Rates(), func(t *testing.T, rate int, seconds float64) {
			scene := fw.Of("...o...o.o", p2.NewBody(p2.Trigger, fw.Polyline(700, -50, 700, 50)), fw.Box(p2.Trigger, 5000, 0, 0.1, 9))
			world, _ := scene.Build(t)
			id := add(t, world, box(0, 14))
			add(t, world, ball(9000, 8))
			count := map[p2.Phase]int{}
			for range rate {
				move(world, id, geom.V2(20000*seconds, 0))
				world.Step(seconds)
				for _, e := range world.Events() {
					count[e.Phase]++
				}
			}
			if count[p2.Enter] != 6 || count[p2.Exit] != 6 {
				t.Errorf("the events are %v", count)
			}
		})
	})
}

func TestAFastTriggerFindsAStillActorAndTwoFastActorsFindEachOther(t *testing.T) {
	blade := fw.Box(p2.Trigger, -500, -1, 1, 2)
	blade.Velocity = geom.V2(20000, 0)
	world, _ := fw.Of("", blade).Build(t)
	add(t, world, ball(0, 0))
	a, b, late := add(t, world, ball(-300, 900)), add(t, world, ball(0, 600)), add(t, world, ball(100, 100))
	world.Slide(a, geom.V2(600, 0))
	world.Slide(b, geom.V2(0, 600))
	world.Slide(late, geom.V2(0, 900))
	world.Step(0.05)
	if got := phases(world); !slices.Equal(got, []p2.Phase{p2.Enter, p2.Enter}) {
		t.Fatalf("the events are %+v", world.Events())
	}
	if other, ok := world.Events()[1].Other(b); !ok || other.Body != a {
		t.Errorf("the second met %+v", other)
	}
}

func TestAVisitIsEnterStayAndExit(t *testing.T) {
	zone := p2.NewBody(p2.Trigger, fw.Polygon(10, -20, 50, -20, 30, 0, 50, 20, 10, 20))
	zone.User = 8
	world, ids := fw.Of("", zone).Build(t)
	id := add(t, world, p2.Actor{Size: geom.V2(4, 30), User: 2})
	var got []p2.Phase
	for _, x := range []float64{8, 10, 10, -28, 20} {
		world.Slide(id, geom.V2(x, 0))
		world.Step(0.1)
		got = append(got, phases(world)...)
	}
	world.Remove(ids[1])
	world.Step(0.1)
	if e := world.Events()[0]; e.Phase != p2.Exit || e.Part.User != 8 || e.ActorUser != 2 {
		t.Errorf("after the removal: %+v", e)
	}
	if !slices.Equal(got, []p2.Phase{p2.Enter, p2.Stay, p2.Exit, p2.Enter}) {
		t.Errorf("the phases are %v", got)
	}
}
