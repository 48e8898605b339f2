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

// eachWayToMove runs a test with each of the world's moves.
func eachWayToMove(t *testing.T, test func(t *testing.T, move func(*p2.World, p2.BodyID, geom.Vec2))) {
	t.Run("slide", func(t *testing.T) { test(t, func(w *p2.World, id p2.BodyID, v geom.Vec2) { w.Slide(id, v) }) })
	t.Run("walk", func(t *testing.T) {
		g := gait()
		g.CornerNudge = 4
		test(t, func(w *p2.World, id p2.BodyID, v geom.Vec2) { w.Walk(id, v, g) })
	})
}

func TestNoMoveEndsInsideAnything(t *testing.T) {
	eachWayToMove(t, func(t *testing.T, move func(*p2.World, p2.BodyID, geom.Vec2)) {
		for seed := range 40 {
			dice := fw.NewDice(seed)
			scene := dice.Scene(fw.Legend)
			world, _ := scene.Build(t)
			outlines := scene.Outlines(p2.Solid)
			id := add(t, world, freeActor(dice, outlines))
			var v geom.Vec2
			for i := range 1500 {
				if i%10 == 0 {
					v = dice.Vector(-1, 1).Scale(math.Pow(10, dice.Range(-1, 2)))
				}
				before := world.Actor(id)
				move(world, id, v)
				if o := fw.Touching(outlines, fw.ShapeOf(world.Actor(id), -0.002)); o != nil {
					t.Fatalf("seed %d: %+v moved by %v to %v, inside %+v", seed, before, v, world.Position(id), o)
				}
			}
		}
	})
}

func TestAt20000PixelsASecondNothingCrossesAPolyline(t *testing.T) {
	eachWayToMove(t, func(t *testing.T, move func(*p2.World, p2.BodyID, geom.Vec2)) {
		for seed := range 40 {
			dice := fw.NewDice(seed)
			var pen []geom.Vec2
			for i := range 14 {
				pen = append(pen, geom.V2(dice.Range(40, 300), 0).Rotate(float64(i)*2*math.Pi/14))
			}
			world, _ := fw.Of("", p2.NewBody(p2.Solid, p2.Polyline(append(pen, pen[0])...))).Build(t)
			id := add(t, world, []p2.Actor{box(0, 0), ball(0, 0), {Radius: 0.5}}[seed%3])
			for range 60 {
				move(world, id, geom.V2(20000/dice.Range(20, 360), 0).Rotate(dice.Range(0, 7)))
				if fw.Distance(p2.Polygon(pen...), p2.Circle(world.Position(id), 0)) > 0 {
					t.Fatalf("seed %d: it got out, to %v", seed, world.Position(id))
				}
			}
		}
	})
}

// mixedFloor is level at y = 32 from x = 0 to 256, and made of everything that can meet in a seam.
func mixedFloor() fw.Scene {
	scene := fw.Of("\n\n\n###.....##......",
		fw.Box(p2.Solid, 48, 32, 7.3, 3), fw.Box(p2.Solid, 55.3, 32, 24.7, 30),
		p2.NewBody(p2.Solid, p2.Rect(geom.XYWH(80, 32, 10, 20)).Turned(math.Pi/2, geom.V2(80, 32)).Moved(geom.V2(20, 0))),
		p2.NewBody(p2.Solid, fw.Polygon(100, 32, 110, 32, 128, 32, 120, 50, 114, 36, 105, 50)),
		p2.NewBody(p2.Solid, fw.Polyline(160, 32, 170, 32, 171, 32, 200, 32)))
	scene.Grids[0].Origin.Y = 32
	fine := p2.Grid{Origin: geom.V2(200, 32), CellSize: geom.V2(0.7, 5), Tiles: []p2.Tile{p2.FullTile(p2.Solid, geom.V2(0.7, 5))}}
	for column := range 80 {
		fine.Cells = append(fine.Cells, p2.PlacedCell{Column: column, Cell: p2.Cell{Tile: 1}})
	}
	scene.Grids = append(scene.Grids, fine)
	return scene
}

// turned returns a scene as loose bodies, turned about the origin.
func turned(scene fw.Scene, angle float64) (out fw.Scene) {
	for _, o := range scene.Outlines(p2.Solid) {
		out.Bodies = append(out.Bodies, p2.NewBody(p2.Solid, o.Turned(angle, geom.Vec2{})))
	}
	return out
}

func TestNothingSnagsOnASeam(t *testing.T) {
	for _, degrees := range []float64{0, 90, 180, 270, 33} {
		angle, scene := geom.Radians(degrees), mixedFloor()
		if degrees != 0 {
			scene = turned(scene, angle)
		}
		world, _ := scene.Build(t)
		for _, def := range []p2.Actor{{Size: geom.V2(10, 10)}, {Radius: 5}} {
			for _, step := range fw.Points(1, 1, 0.25, 3, 7, 0.01, 16, 16, -1, 1, -3.3, 0.2, -50, 50) {
				def.Position = geom.V2(128-math.Copysign(100, step.X), 10).Rotate(angle)
				id := add(t, world, def)
				world.Slide(id, geom.V2(0, 50).Rotate(angle))
				for range int(200 / math.Abs(step.X)) {
					before := world.Position(id)
					world.Slide(id, step.Rotate(angle))
					moved := world.Position(id).Sub(before).Rotate(-angle)
					tw.Near(t, "a step along the surface", moved.X, step.X, 1e-6)
					tw.Near(t, "a step into the surface", moved.Y, 0, 0.001) // Less than this is no overlap.
				}
				world.Remove(id)
			}
		}
	}
}

func TestAWalkerFeelsNoSeam(t *testing.T) {
	world, _ := mixedFloor().Build(t)
	for _, def := range []p2.Actor{box(10, 32), ball(10, 26)} {
		for _, dx := range []float64{0.3, 1, 5, 40} {
			id := add(t, world, def)
			for i := range int(230 / dx) {
				met := world.Walk(id, geom.V2(dx, 0.2), p2.WalkConfig{})
				nearPoint(t, "its feet", feet(world, id), geom.V2(10+float64(i+1)*dx, 32), 1e-6)
				if met.Floor.Body == 0 || met.Wall.Body != 0 {
					t.Fatalf("at %v it met %+v", feet(world, id), met)
				}
			}
		}
	}
}

func TestASlideComesToRestInAnyCorner(t *testing.T) {
	for degrees := 5.0; degrees < 180; degrees += 12 {
		arm := geom.V2(0, -300).Rotate(geom.Radians(degrees / 2))
		world, _ := fw.Of("", p2.NewBody(p2.Solid, p2.Polyline(arm, geom.Vec2{}, geom.V2(-arm.X, arm.Y)))).Build(t)
		for _, def := range []p2.Actor{box(1, -250), ball(1, -250)} {
			id := add(t, world, def)
			for range 200 {
				world.Slide(id, geom.V2(0, 5))
			}
			before := world.Position(id)
			if hits := world.Slide(id, geom.V2(0, 5)); len(hits) != 2 || world.Position(id).Dist(before) > 1e-9 {
				t.Errorf("%g°: it went from %v to %v, with %d hits", degrees, before, world.Position(id), len(hits))
			}
		}
	}
}

func TestATileRemovedUnderfootDropsTheActorInThatStep(t *testing.T) {
	world, ids := fw.Of(".\n#").Build(t)
	id := add(t, world, box(8, 16))
	floor := world.Walk(id, geom.V2(0, 1), gait()).Floor
	world.SetCell(ids[0], floor.Column, floor.Row, p2.Cell{})
	world.Step(0.1)
	if met := world.Walk(id, geom.V2(0, 1), gait()); met.Floor.Body != 0 || feet(world, id).Y != 17 {
		t.Errorf("it is at %v on %+v", feet(world, id), met.Floor)
	}
}

func TestASceneFarOutOrBuiltInAnotherOrderBehavesTheSame(t *testing.T) {
	eachWayToMove(t, func(t *testing.T, move func(*p2.World, p2.BodyID, geom.Vec2)) {
		far := geom.V2(1e6+0.1, -1e6)
		for seed := range 40 {
			dice := fw.NewDice(seed)
			scene, other := dice.Scene(fw.Legend), fw.NewDice(seed).Scene(fw.Legend)
			slices.Reverse(other.Bodies)
			slices.Reverse(other.Grids)
			slices.Reverse(other.Grids[1].Cells)
			world, _ := scene.Build(t)
			reordered, _ := other.Build(t)
			distant, ids := other.Build(t)
			for _, id := range ids {
				distant.Teleport(id, distant.Position(id).Add(far))
			}
			def := freeActor(dice, scene.Outlines(p2.Solid))
			a, b := add(t, world, def), add(t, reordered, def)
			c := add(t, distant, def)
			for range 400 {
				// Rounding far out is carried into the next move, so each one starts level.
				distant.Teleport(c, world.Position(a).Add(far))
				v := dice.Vector(-9, 9)
				move(world, a, v)
				move(reordered, b, v)
				move(distant, c, v)
				nearPoint(t, "built in another order, it", reordered.Position(b), world.Position(a), 0)
				nearPoint(t, "far out, it", distant.Position(c).Sub(far), world.Position(a), 1e-5)
			}
		}
	})
}

func TestActorsPassBlockOrPushByLayer(t *testing.T) {
	tw.AtRates(t, tw.Rates(), func(t *testing.T, rate int, seconds float64) {
		run := func(block, push p2.Layers) (mover, other float64) {
			world := p2.NewWorld()
			a := add(t, world, p2.Actor{Radius: 6, Block: block, Push: push})
			b := add(t, world, p2.Actor{Position: geom.V2(20, 0), Radius: 6, Layer: 2, Push: push >> 1})
			for range 3 * rate {
				world.Slide(a, geom.V2(15*seconds, 0))
				world.Step(seconds)
			}
			return world.Position(a).X, world.Position(b).X
		}
		if a, b := run(0, 0); math.Abs(a-45) > 1e-6 || b != 20 {
			t.Errorf("passing: they end at %g and %g", a, b)
		}
		if a, b := run(2, 0); math.Abs(a-8) > 1e-6 || b != 20 {
			t.Errorf("blocking: they end at %g and %g", a, b)
		}
		if a, b := run(0, 2); a < 40 || b-a < 11 || b-a > 12.1 {
			t.Errorf("pushing: they end at %g and %g", a, b)
		}
	})
}

func TestAHeapOfActorsSpreadsOutAndComesToRest(t *testing.T) {
	world, _ := fw.Of("", fw.Box(p2.Solid, -200, 10, 400, 1)).Build(t)
	var ids []p2.BodyID
	for range 60 {
		ids = append(ids, add(t, world, p2.Actor{Radius: 6, Push: p2.DefaultLayer}))
	}
	for range 900 {
		world.Step(1.0 / 60)
	}
	for i, a := range ids {
		if world.View(a, 0) != world.Position(a) || world.Position(a).Y > 4.001 {
			t.Fatalf("one has gone from %v to %v", world.View(a, 0), world.Position(a))
		}
		for _, b := range ids[:i] {
			if d := world.Position(a).Dist(world.Position(b)); d < 11.8 {
				t.Fatalf("two are %g apart", d)
			}
		}
	}
}
