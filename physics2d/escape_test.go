package physics2d_test

import (
	"math"
	"strings"
	"testing"

	"github.com/reins/reins/geom"
	fw "github.com/reins/reins/internal/test/flatworld"
	tw "github.com/reins/reins/internal/test/testworld"
	p2 "github.com/reins/reins/physics2d"
)

func TestATileAddedRoundAnActorMovesItOutByTheShortestFreeWay(t *testing.T) {
	for seed := range 150 {
		dice := fw.NewDice(seed)
		scene := fw.Scene{Grids: dice.Scene(solidTiles).Grids[:1]}
		world, ids := scene.Build(t)
		def := freeActor(dice, scene.Outlines(p2.Solid))
		id := add(t, world, def)
		column, row := world.CellAt(ids[0], def.Position)
		cell := p2.PlacedCell{Column: column, Row: row, Cell: p2.Cell{Tile: 1}}
		others := scene.Outlines(p2.Solid)
		scene.Grids[0].Cells = append(scene.Grids[0].Cells, cell)
		outlines := scene.Outlines(p2.Solid)
		world.SetCell(ids[0], column, row, cell.Cell)
		world.Step(0.01)
		if o := fw.Touching(outlines, fw.ShapeOf(world.Actor(id), -0.002)); o != nil {
			t.Fatalf("seed %d: %+v is still inside %+v", seed, world.Actor(id), o)
		}
		// No straight way that crosses nothing else is shorter.
		start, moved := def.Position, world.Position(id).Dist(def.Position)
		for turn := range 16 {
			direction := geom.V2(1, 0).Rotate(float64(turn) * math.Pi / 8)
			for d := 0.0; d < moved-0.01 && def.Radius == 0; d += 0.25 {
				def.Position = start.AddScaled(direction, d)
				if fw.Touching(others, fw.ShapeOf(def, 0)) != nil {
					break
				}
				if fw.Touching(outlines, fw.ShapeOf(def, 0)) == nil {
					t.Fatalf("seed %d: it moved %g, and %g along %v would do", seed, moved, d, direction)
				}
			}
		}
	}
}

func TestEscapes(t *testing.T) {
	for name, c := range map[string]struct {
		scene    fw.Scene
		from, to geom.Vec2
	}{
		"up, on a tie":       {fw.Of("#"), geom.V2(8, 13), geom.V2(8, 0)},
		"along a corridor":   {fw.Of("###\n.#.\n###"), geom.V2(25, 32), geom.V2(37, 32)},
		"into a snug pocket": {fw.Of("####\n#.##\n####\n####\n####"), geom.V2(31, 36), geom.V2(27, 32)},
		"from deep ground":   {fw.Of("", fw.Box(p2.Solid, -9e3, 0, 2e4, 2e4)), geom.V2(3, 7000), geom.V2(3, 0)},
		"not through a fence": {
			fw.Of("", fw.Box(p2.Solid, 0, -100, 16, 200), p2.NewBody(p2.Solid, fw.Polyline(-4, -100, -4, 100))),
			geom.V2(1.5, 0), geom.V2(21, 0),
		},
	} {
		world, _ := c.scene.Build(t)
		id := add(t, world, box(c.from.X, c.from.Y))
		world.Slide(id, geom.Vec2{})
		nearPoint(t, name, feet(world, id), c.to, 1e-6)
	}
}

func TestAnActorThatOutgrowsACorridorLeavesAlongItAndNotThroughAWall(t *testing.T) {
	for _, length := range []float64{20, 80, 2000} {
		for _, size := range fw.Points(10, 18, 10, 40, 30, 17) {
			// These are how thick the floor and the roof are. One whose centre is in a thin roof may come out on top of it.
			for _, walls := range fw.Points(1, 200, 16, 200, 16, []float64{2, 200}[int(size.Y/32)]) {
				scene := fw.Of("", fw.Box(p2.Solid, -9e3, 0, 2e4, walls.X), fw.Box(p2.Solid, -length, -16-walls.Y, 2*length+8, walls.Y))
				world, _ := scene.Build(t)
				id := add(t, world, box(0, 0))
				if err := world.SetActor(id, p2.Actor{Position: geom.V2(0, -size.Y/2), Size: size}); err != nil {
					t.Fatal(err)
				}
				world.Step(0.01)
				nearPoint(t, "its feet", feet(world, id), geom.V2(-length-size.X/2, 0), 1e-6)
			}
		}
	}
}

func TestACrushedActorStillLeavesTheLevel(t *testing.T) {
	grow := func(height float64) func(*p2.World, p2.BodyID) error {
		return func(world *p2.World, id p2.BodyID) error {
			return world.SetActor(id, p2.Actor{Position: world.Position(id), Size: geom.V2(10, height)})
		}
	}
	bury := func(world *p2.World, _ p2.BodyID) error {
		_, err := world.Add(fw.Box(p2.Solid, 0, -16, 16, 16))
		return err
	}
	for name, change := range map[string]func(*p2.World, p2.BodyID) error{"taller": grow(20), "huge": grow(40), "buried": bury} {
		world, _ := fw.Of("", fw.Box(p2.Solid, -300, 0, 600, 16)).Build(t)
		press := fw.Box(p2.Solid, -100, -47, 200, 32)
		press.Velocity = geom.V2(0, 10)
		pressID, id := tw.Must(world.Add(press))(t), add(t, world, box(0, 0))
		for tick := range 60 {
			if tick == 12 {
				if err := change(world, id); err != nil || world.Crusher(id) != pressID {
					t.Fatalf("%s: its crusher is %v, and the error %v", name, world.Crusher(id), err)
				}
			}
			world.Walk(id, geom.V2(0, 2), gait())
			world.Step(1.0 / 60)
			inside := world.AppendBoxOverlaps(nil, world.Bounds(id), p2.Filter{Roles: p2.Solid, Except: pressID})
			if len(inside) > 0 || feet(world, id).Y > 0.01 {
				t.Fatalf("%s: in tick %d it is at %v", name, tick, world.Bounds(id))
			}
		}
	}
}

func TestAnActorThatOutgrowsAPassageBesideALongWallStopsWhereThereIsRoom(t *testing.T) {
	world, _ := fw.Of(".........###\n.........###\n\n" + strings.Repeat("#", 400)).Build(t)
	id := add(t, world, ball(160, 40))
	if err := world.SetActor(id, p2.Actor{Position: geom.V2(160, 40), Radius: 10}); err != nil {
		t.Fatal(err)
	}
	world.Step(0.01)
	nearPoint(t, "its centre", world.Position(id), geom.V2(134, 38), 3)
}

func TestAWalkerBuriedInACorridorIsNotPutUnderItsFloor(t *testing.T) {
	world, _ := fw.Of("", fw.Box(p2.Solid, -300, 0, 600, 16), fw.Box(p2.Solid, -300, -216, 600, 200)).Build(t)
	id := add(t, world, box(0, 0))
	world.Walk(id, geom.V2(0, 1), gait())
	for x := -48.0; x < 64; x += 16 {
		tw.Must(world.Add(fw.Box(p2.Solid, x, -16, 16, 16)))(t)
	}
	world.Step(0.01)
	nearPoint(t, "its feet", feet(world, id), geom.V2(-53, 0), 1e-6)
}
