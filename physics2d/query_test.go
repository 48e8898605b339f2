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

func outlineOf(t *testing.T, outlines []fw.Outline, ids []p2.BodyID, part p2.Part) *fw.Outline {
	t.Helper()
	i := slices.IndexFunc(outlines, func(o fw.Outline) bool {
		return ids[o.Owner] == part.Body && o.Column == part.Column && o.Row == part.Row
	})
	if i < 0 {
		t.Fatalf("the scene has no such part as %+v", part)
	}
	return &outlines[i]
}

func TestRaysAgreeWithBruteForce(t *testing.T) {
	hits := 0
	for seed := range 30 {
		dice := fw.NewDice(seed)
		scene := dice.Scene(solidTiles)
		world, ids := scene.Build(t)
		outlines := scene.Outlines(p2.Solid)
		for range 150 {
			origin, direction := freeActor(dice, outlines).Position, geom.V2(1, 0).Rotate(dice.Range(0, 7))
			within := dice.Range(1, 200)
			hit, ok := world.Raycast(origin, direction.Scale(3), within, p2.Filter{})
			if ok {
				hits, within = hits+1, hit.Distance
				o := outlineOf(t, outlines, ids, hit.Part)
				if fw.Distance(o.Shape, p2.Circle(hit.Point, 0)) > 1e-6 || hit.Normal.Dot(direction) >= 0 ||
					fw.Distance(o.Shape, p2.Circle(hit.Point.AddScaled(hit.Normal, 1e-4), 0)) < 0.9e-4 {
					t.Fatalf("seed %d: %+v is not on the surface of %+v", seed, hit, o)
				}
			}
			if o := fw.Touching(outlines, p2.Polyline(origin, origin.AddScaled(direction, within-1e-5))); o != nil {
				t.Fatalf("seed %d: the ray from %v along %v passed through %+v", seed, origin, direction, o)
			}
		}
	}
	if hits < 2000 {
		t.Errorf("only %d rays hit", hits)
	}
}

func sweepActor(world *p2.World, a p2.Actor, direction geom.Vec2, within float64) (p2.Hit, bool) {
	if a.Radius > 0 {
		return world.SweepCircle(a.Radius, a.Position, direction, within, p2.Filter{})
	}
	return world.SweepBox(a.Size, a.Position, direction, within, p2.Filter{})
}

func TestSweepsAgreeWithBruteForce(t *testing.T) {
	for seed := range 30 {
		dice := fw.NewDice(seed)
		scene := dice.Scene(solidTiles)
		world, ids := scene.Build(t)
		outlines := scene.Outlines(p2.Solid)
		for range 100 {
			a, direction, within := freeActor(dice, outlines), geom.V2(1, 0).Rotate(dice.Range(0, 7)), dice.Range(1, 200)
			start := a.Position
			hit, ok := sweepActor(world, a, direction, within)
			if ok {
				within, a.Position = hit.Distance, start.AddScaled(direction, hit.Distance)
				o, point := outlineOf(t, outlines, ids, hit.Part), p2.Circle(hit.Point, 0)
				if fw.Distance(o.Shape, fw.ShapeOf(a, 0)) > 1e-6 || hit.Normal.Dot(direction) >= 0 ||
					fw.Distance(o.Shape, point) > 0.01 || fw.Distance(fw.ShapeOf(a, 0), point) > 0.01 {
					t.Fatalf("seed %d: %+v stopped at %+v, which is not on %+v", seed, a, hit, o)
				}
			}
			for d := within; d > 0; d -= 0.5 {
				a.Position = start.AddScaled(direction, d)
				if o := fw.Touching(outlines, fw.ShapeOf(a, -0.002)); o != nil {
					t.Fatalf("seed %d: %+v passed through %+v", seed, a, o)
				}
			}
		}
	}
}

func TestOverlapsAgreeWithBruteForce(t *testing.T) {
	for seed := range 20 {
		dice := fw.NewDice(seed)
		scene := dice.Scene(fw.Legend)
		world, ids := scene.Build(t)
		outlines, filter := scene.Outlines(p2.AllRoles), p2.Filter{Roles: p2.AllRoles}
		for range 60 {
			at := dice.Vector(0, fw.Side)
			shape, area := dice.Shape(25).Moved(at), geom.Rect{Min: at, Max: at.Add(dice.Vector(1, 40))}
			for _, q := range []struct {
				shape p2.Shape
				found []p2.Part
			}{
				{shape, world.AppendOverlaps(nil, shape, filter)},
				{p2.Rect(area), world.AppendBoxOverlaps(nil, area, filter)},
				{p2.Circle(at, 0), world.AppendPointOverlaps(nil, at, filter)},
			} {
				var want []p2.Part
				for _, o := range outlines {
					if fw.Distance(o.Shape, q.shape) <= 0 {
						want = append(want, p2.Part{Body: ids[o.Owner], Column: o.Column, Row: o.Row})
					}
				}
				same := func(a, b p2.Part) bool { return a.Body == b.Body && a.Column == b.Column && a.Row == b.Row }
				missing := slices.DeleteFunc(slices.Clone(want), func(w p2.Part) bool {
					return slices.ContainsFunc(q.found, func(f p2.Part) bool { return same(f, w) })
				})
				if len(q.found) != len(want) || len(missing) > 0 {
					t.Fatalf("seed %d: %+v overlaps %+v, want %+v", seed, q.shape, q.found, want)
				}
			}
		}
	}
}

func TestARayAlongASeamOrThroughACornerFeelsOnlyTheSurface(t *testing.T) {
	world, _ := fw.Of("\n....\n####\n####", fw.Box(p2.Solid, 64, 16, 16, 32)).Build(t)
	for x := 16.0; x <= 64; x += 16 {
		for _, direction := range fw.Points(0, 1, 1, 1, -1, 1, 2, 1) {
			hit, ok := world.Raycast(geom.V2(x, 16).AddScaled(direction, -8), direction, math.Inf(1), p2.Filter{})
			if !ok || hit.Normal != geom.V2(0, -1) || hit.Point.Dist(geom.V2(x, 16)) > 1e-9 {
				t.Errorf("at x = %g along %v: %+v, %v", x, direction, hit, ok)
			}
		}
		for _, direction := range fw.Points(1, 0, -1, 0, 0, -1) {
			if hit, ok := world.Raycast(geom.V2(x, 16), direction, 100, p2.Filter{}); ok {
				t.Errorf("a ray from the floor along %v hit %+v", direction, hit)
			}
		}
	}
	if hit, ok := world.Raycast(geom.V2(20, 20), geom.V2(1, 0), 100, p2.Filter{}); !ok || hit.Distance != 0 || hit.Column != 1 {
		t.Errorf("from inside: %+v, %v", hit, ok)
	}
}

func TestFiltersChooseWhatAQuerySees(t *testing.T) {
	glass := fw.Box(p2.Solid, 0, 60, 16, 4)
	glass.Colliders[0].Layer, glass.User = 4, 7
	scene := fw.Of("o\n-\n~\n\n\n\n#", glass)
	scene.Grids[0].User, scene.Grids[0].Tiles[0].User = 5, 9
	world, _ := scene.Build(t)
	hero := add(t, world, p2.Actor{Position: geom.V2(8, -20), Radius: 4, User: 3})
	type want struct {
		y    float64
		user int64
	}
	for filter, w := range map[p2.Filter]want{
		{}: {-24, 3}, {Except: hero}: {16, 5}, {Roles: p2.Trigger}: {4, 5}, {Roles: p2.Water}: {32, 5},
		{Roles: p2.Solid}: {60, 7}, {Roles: p2.Solid, Ignore: 4}: {96, 9},
	} {
		ray, _ := world.Raycast(geom.V2(8, -500), geom.V2(0, 1), math.Inf(1), filter)
		swept, _ := world.SweepCircle(1, geom.V2(8, -500), geom.V2(0, 1), math.Inf(1), filter)
		for _, hit := range []p2.Hit{ray, swept} {
			if math.Abs(hit.Point.Y-w.y) > 1e-9 || hit.User != w.user {
				t.Errorf("%+v hit %+v, want %+v", filter, hit, w)
			}
		}
	}
	if hit, _ := world.Raycast(geom.V2(8, 50), geom.V2(0, -1), 100, p2.Filter{}); hit.Body != hero {
		t.Errorf("a ray from below a one-way platform hit %+v", hit)
	}
}

func TestSloppyOutlinesAreReadAsDrawn(t *testing.T) {
	for name, c := range map[string]struct {
		shape   p2.Shape
		in, out geom.Vec2
	}{
		"repeats":   {fw.Polygon(0, 0, 0, 0, 9, 0, 9, 0, 9, 9, 0, 9, 0, 0), geom.V2(4, 4), geom.V2(10, 4)},
		"collinear": {fw.Polygon(0, 0, 4, 0, 9, 0, 9, 9), geom.V2(7, 4), geom.V2(2, 4)},
		"no area":   {fw.Polygon(0, 0, 5, 5, 9, 9), geom.V2(7, 7), geom.V2(7, 4)},
		"a spike":   {fw.Polygon(0, 0, 9, 0, 20, 0, 9, 0, 9, 9, 0, 9), geom.V2(4, 4), geom.V2(12, 4)},
		"a ring":    {fw.Polygon(0, 0, 9, 0, 9, 9, 0, 9, 0, 0, 3, 3, 3, 6, 6, 6, 6, 3, 3, 3), geom.V2(1, 4), geom.V2(4, 4)},
	} {
		world := p2.NewWorld()
		tw.Must(world.Add(p2.NewBody(p2.Solid, c.shape)))(t)
		if len(world.AppendPointOverlaps(nil, c.in, p2.Filter{})) != 1 || len(world.AppendPointOverlaps(nil, c.out, p2.Filter{})) != 0 {
			t.Errorf("%s: it should hold %v and not %v", name, c.in, c.out)
		}
	}
}

func TestLinesShowEachColliderWhole(t *testing.T) {
	world, _ := fw.Of("/..........#", p2.NewBody(p2.OneWay, fw.Polygon(0, 30, 9, 30, 9, 39, 5, 33, 0, 39))).Build(t)
	add(t, world, box(30, 30))
	count := map[p2.Role]int{}
	for _, line := range world.AppendLines(nil, geom.XYWH(0, 0, 100, 100)) {
		count[line.Role]++
	}
	if count[p2.Solid] != 4 || count[p2.OneWay] != 5 || count[p2.Actors] != 4 {
		t.Errorf("the lines by role are %v", count)
	}
}

func TestACircleThatGlancesOffACornerTouchesThatCorner(t *testing.T) {
	world, _ := fw.Of("", fw.Box(p2.Solid, 0, 0, 16, 16)).Build(t)
	for _, depth := range []float64{0.002, 0.01, 1, 20} {
		hit, _ := world.SweepCircle(30, geom.V2(-100, depth-30), geom.V2(1, 0), 200, p2.Filter{})
		if hit.Body == 0 {
			t.Fatalf("at a depth of %g it missed", depth)
		}
		nearPoint(t, "the point", hit.Point, geom.Vec2{}, 1e-6)
	}
}
