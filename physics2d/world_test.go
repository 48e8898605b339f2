package physics2d_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/reins/reins/geom"
	fw "github.com/reins/reins/internal/test/flatworld"
	tw "github.com/reins/reins/internal/test/testworld"
	p2 "github.com/reins/reins/physics2d"
)

// busyScene has some of everything. Its step depends only on the world and the tick.
type busyScene struct {
	world       *p2.World
	ids, actors []p2.BodyID
}

func newBusyScene(t testing.TB, seed int) busyScene {
	dice := fw.NewDice(seed)
	scene := dice.Scene(fw.Legend)
	var b busyScene
	b.world, b.ids = scene.Build(t)
	for i := range 30 {
		def := freeActor(dice, scene.Outlines(p2.Solid))
		def.Layer, def.Push, def.Block = 1<<(i%2), 1, 2
		b.actors = append(b.actors, add(t, b.world, def))
	}
	return b
}

func (b busyScene) step(tick int) {
	phase := float64(tick) / 20
	b.world.SetCell(b.ids[0], tick*7%20, tick*3%20, p2.Cell{Tile: tick % 3})
	b.world.SetVelocity(b.ids[2], geom.V2(90, 0).Rotate(phase))
	b.world.MoveTo(b.ids[3], geom.V2(160, 160).Add(geom.V2(100, 0).Rotate(phase/2)))
	b.world.Step(1.0 / 60)
	for i, id := range b.actors {
		move := geom.V2(3, 0).Rotate(phase + float64(i))
		switch i % 3 {
		case 0:
			b.world.Walk(id, move, gait())
		case 1:
			b.world.Approach(id, geom.V2(160, 160).Sub(b.world.Position(id)).ClampLen(2), geom.V2(160, 160))
		default:
			b.world.Slide(id, move)
		}
	}
}

func TestARestoredWorldGoesOnAsTheLiveOneDid(t *testing.T) {
	for seed := range 4 {
		live, rolled := newBusyScene(t, seed), newBusyScene(t, seed)
		var snapshot p2.Snapshot
		for tick := range 200 {
			rolled.world.Save(&snapshot)
			rolled.step(tick + 1000)
			rolled.world.Remove(rolled.actors[tick%30])
			rolled.world.Remove(rolled.ids[tick%4])
			tw.Must(rolled.world.AddGrid(fw.Plan("##")))(t)
			if tick%10 == 0 {
				rolled.world = p2.NewWorld()
			}
			rolled.world.Restore(&snapshot)
			live.step(tick)
			rolled.step(tick)
			if live.world.Hash() != rolled.world.Hash() || !slices.Equal(live.world.Events(), rolled.world.Events()) ||
				live.world.LevelRevision() != rolled.world.LevelRevision() {
				t.Fatalf("seed %d: they differ at tick %d", seed, tick)
			}
		}
		if add(t, live.world, box(0, 0)) != add(t, rolled.world, box(0, 0)) {
			t.Error("their next handles differ")
		}
	}
}

func TestTheHashSeesEveryChange(t *testing.T) {
	b := newBusyScene(t, 1)
	b.step(0)
	b.world.Step(0.1)
	var snapshot p2.Snapshot
	b.world.Save(&snapshot)
	before := b.world.Hash()
	for name, change := range map[string]func(){
		"a cell":     func() { b.world.SetCell(b.ids[0], -1, -1, p2.Cell{Tile: 1, Flip: p2.FlipX}) },
		"a velocity": func() { b.world.SetVelocity(b.ids[4], geom.V2(1, 0)) },
		"a target":   func() { b.world.MoveTo(b.ids[4], geom.V2(1, 0)) },
		"a drift":    func() { b.world.SetDrift(b.actors[0], geom.V2(1, 0)) },
		"a move":     func() { b.world.Slide(b.actors[0], geom.V2(0, 0.1)) },
		"a handle":   func() { b.world.Remove(add(t, b.world, box(0, 0))) },
	} {
		change()
		if b.world.Hash() == before {
			t.Errorf("the hash misses %s", name)
		}
		b.world.Restore(&snapshot)
		if b.world.Hash() != before {
			t.Errorf("a restore did not undo %s", name)
		}
	}
}

func TestAWarmWorldAllocatesNothing(t *testing.T) {
	b := newBusyScene(t, 2)
	var start, snapshot p2.Snapshot
	var parts []p2.Part
	var lines []p2.Line
	star := fw.NewDice(1).Shape(40).Moved(geom.V2(100, 100))
	b.world.Save(&start)
	play := func() {
		b.world.Restore(&start)
		for tick := range 60 {
			b.step(tick)
			b.world.Save(&snapshot)
			b.world.Raycast(geom.V2(100, 100), geom.V2(1, 1), 500, p2.Filter{})
			b.world.SweepBox(geom.V2(4, 4), geom.V2(100, 100), geom.V2(1, 1), 500, p2.Filter{})
			parts = b.world.AppendOverlaps(parts[:0], star, p2.Filter{})
			lines = b.world.AppendLines(lines[:0], geom.XYWH(0, 0, 99, 99))
			b.world.Hash()
		}
	}
	play()
	if n := testing.AllocsPerRun(2, play); n != 0 {
		t.Errorf("60 ticks made %g allocations", n)
	}
}

func TestBadValuesAndStaleHandlesAreIgnoredInPlay(t *testing.T) {
	b := newBusyScene(t, 3)
	w, gone := b.world, b.actors[0]
	w.Remove(gone)
	heir := add(t, w, box(-500, 0))
	for _, x := range []float64{math.NaN(), math.Inf(-1), 1e300} {
		v := geom.V2(x, x)
		for _, id := range []p2.BodyID{0, gone, math.MaxUint64, b.ids[0], b.ids[3], b.actors[1]} {
			w.Slide(id, v)
			w.Approach(id, v, v)
			w.Walk(id, v, p2.WalkConfig{SlopeLimit: x, StepHeight: x, CornerNudge: x})
			w.DropThrough(id)
			w.SetDrift(id, v)
			w.SetVelocity(id, v)
			w.MoveTo(id, v)
			w.SetCell(id, math.MaxInt, 0, p2.Cell{Tile: 1})
			w.SetCell(id, 0, 0, p2.Cell{Tile: 999})
			w.CellAt(id, v)
			w.Step(min(x, 0.001))
			if !w.Position(id).IsFinite() {
				t.Fatalf("%g gave the position %v", x, w.Position(id))
			}
			w.Teleport(id, v)
		}
		_, ray := w.Raycast(v, v, x, p2.Filter{})
		_, swept := w.SweepBox(v, v, v, x, p2.Filter{})
		parts := w.AppendPointOverlaps(w.AppendOverlaps(nil, p2.Circle(v, x), p2.Filter{}), v, p2.Filter{})
		if ray || swept || len(w.AppendBoxOverlaps(parts, geom.Rect{Min: v, Max: v}, p2.Filter{})) > 0 ||
			len(w.AppendLines(nil, geom.Rect{Min: v, Max: v})) > 0 {
			t.Errorf("a query at %g found something", x)
		}
	}
	if w.Has(gone) || w.Remove(gone) || feet(w, heir) != geom.V2(-500, 0) {
		t.Errorf("a stale handle reached its heir, which is at %v", feet(w, heir))
	}
}

func TestWhatCannotBeAddedIsAnErrorThatNamesTheCause(t *testing.T) {
	w := p2.NewWorld()
	body := func(b p2.Body) error { _, err := w.Add(b); return err }
	grid := func(g p2.Grid) error { _, err := w.AddGrid(g); return err }
	actor := func(a p2.Actor) error { _, err := w.AddActor(a); return err }
	size, bowTie := geom.V2(8, 8), fw.Polygon(0, 0, 8, 8, 8, 0, 0, 8)
	for want, err := range map[string]error{
		"crosses itself near (4, 4)": body(p2.NewBody(p2.Solid, bowTie)),
		"no colliders":               body(p2.Body{}),
		"has no points":              body(p2.NewBody(p2.Solid, p2.Shape{})),
		"the limit is 4096":          body(p2.NewBody(p2.Solid, p2.Polyline(make([]geom.Vec2, 5000)...))),
		"radius is -1":               body(p2.NewBody(p2.Solid, p2.Circle(size, -1))),
		"point 1 of the polyline":    body(p2.NewBody(p2.Solid, fw.Polyline(0, 0, math.NaN(), 0))),
		"Role":                       body(fw.Box(p2.Solid|p2.Water, 0, 0, 1, 1)),
		"Position.Y":                 body(fw.Box(p2.Solid, 0, 0, 1, 1).At(geom.V2(0, 1e9))),
		"CellSize.X":                 grid(p2.Grid{}),
		"tile 1: collider 0":         grid(p2.Grid{CellSize: size, Tiles: []p2.Tile{{Colliders: []p2.Collider{bowTie.As(p2.Solid)}}}}),
		"column 3, row 0":            grid(p2.Grid{CellSize: size, Cells: []p2.PlacedCell{{Column: 3, Cell: p2.Cell{Tile: 1}}}}),
		"outside its own":            grid(p2.Grid{CellSize: size, Tiles: []p2.Tile{p2.FullTile(p2.Solid, size.Scale(100))}}),
		"Size.X":                     actor(p2.Actor{}),
		"Radius":                     actor(p2.Actor{Radius: math.NaN()}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q in the error %v", want, err)
		}
	}
	if w.Hash() != p2.NewWorld().Hash() {
		t.Error("a failed call changed the world")
	}
}

func TestASparseGridIsQueriedByWhatItHolds(t *testing.T) {
	grid := fw.Plan("#")
	grid.Cells = append(grid.Cells, p2.PlacedCell{Column: -500000, Row: 500000, Cell: p2.Cell{Tile: 1}})
	world, _ := fw.Scene{Grids: []p2.Grid{grid}}.Build(t)
	everywhere := geom.Rect{}.Grow(p2.MaxCoordinate)
	if parts := world.AppendBoxOverlaps(nil, everywhere, p2.Filter{}); len(parts) != 2 || parts[1].Column != -500000 {
		t.Errorf("it holds %+v", parts)
	}
}

func BenchmarkAnEndlessSweepFarFromTheOrigin(b *testing.B) {
	world, _ := fw.Of("", fw.Box(p2.Solid, 1e6, 0, 16, 16)).Build(b)
	for b.Loop() {
		world.SweepCircle(4, geom.V2(1e6-10, 8), geom.V2(-1, 0), math.Inf(1), p2.Filter{})
	}
}
