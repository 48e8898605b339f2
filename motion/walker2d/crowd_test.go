package walker2d_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reins/reins/geom"
	fw "github.com/reins/reins/internal/test/flatworld"
	"github.com/reins/reins/internal/test/samples"
	tw "github.com/reins/reins/internal/test/testworld"
	"github.com/reins/reins/motion/walker2d"
	"github.com/reins/reins/physics2d"
	"github.com/reins/reins/physics2d/path"
	"github.com/reins/reins/physics2d/tilemap"
)

// rooms returns a plan of square rooms, with a door of one tile in each inner wall.
func rooms(across, down, side int) string {
	var plan strings.Builder
	for row := range down*side + 1 {
		for column := range across*side + 1 {
			x, y := column%side, row%side
			isOuter := row == 0 || column == 0 || row == down*side || column == across*side
			isDoor := x+y == side/2 && !isOuter
			if (x == 0 || y == 0) && !isDoor || x == 4 && y == 4 {
				plan.WriteByte('#')
			} else {
				plan.WriteByte('.')
			}
		}
		plan.WriteByte('\n')
	}
	return plan.String()
}

type crowd struct {
	world    *physics2d.World
	field    *path.Field
	walkers  []*walker2d.Walker
	progress []walker2d.Progress
}

// newCrowd scatters walkers over the places in an area from which there is a way to a goal.
func newCrowd(t testing.TB, world *physics2d.World, area, start geom.Rect, goal geom.Vec2, count int, c walker2d.Config) *crowd {
	t.Helper()
	graph := tw.Must(path.NewGraph(world, area, path.Config{Radius: c.Radius, Size: c.Size, Spacing: 8}))(t)
	k := &crowd{world: world, field: graph.NewField(), progress: make([]walker2d.Progress, count)}
	k.field.SetGoal(goal)
	for dice, tries := fw.NewDice(count), 0; len(k.walkers) < count; tries++ {
		if tries > 1000*count {
			t.Fatalf("there is room for only %d", len(k.walkers))
		}
		at := start.Min.Add(start.Size().Mul(dice.Vector(0, 1)))
		shape := fw.ShapeOf(physics2d.Actor{Position: at, Radius: c.Radius, Size: c.Size}, 0)
		if _, ok := k.field.Next(at); ok && len(world.AppendOverlaps(nil, shape, physics2d.Filter{})) == 0 {
			k.walkers = append(k.walkers, tw.Must(walker2d.New(world, c, at))(t))
		}
	}
	return k
}

func (k *crowd) step(seconds float64) {
	k.world.Step(seconds)
	for i, w := range k.walkers {
		k.progress[i] = w.Follow(k.field, seconds)
	}
}

func (k *crowd) positions() (all []geom.Vec2) {
	for _, w := range k.walkers {
		all = append(all, w.Position())
	}
	return all
}

func (k *crowd) checkOverlaps(t *testing.T) {
	t.Helper()
	all, c := k.positions(), k.walkers[0].Config()
	for i, a := range all {
		for _, b := range all[:i] {
			d := a.Sub(b)
			if c.Radius > 0 && d.Len() < 0.9*2*c.Radius || c.Radius == 0 && max(d.X, -d.X, d.Y, -d.Y) < 0.9*c.Size.X {
				t.Fatalf("two overlap by more than a tenth, at %v and %v", a, b)
			}
		}
	}
}

// gather runs until all have arrived and nobody moves, and then wants that to last.
func (k *crowd) gather(t *testing.T, rate int, limit float64) {
	t.Helper()
	isGoing := func(p walker2d.Progress) bool { return p != walker2d.Arrived }
	still := 0
	for tick := 0; still < rate; tick++ {
		before := k.positions()
		k.step(1 / float64(rate))
		if (tick+1)%(rate/2) == 0 {
			k.checkOverlaps(t)
		}
		still++
		if slices.ContainsFunc(k.progress, isGoing) || !slices.Equal(before, k.positions()) {
			still = 0
		}
		if float64(tick) > limit*float64(rate) {
			var late []string
			for i, p := range k.positions() {
				if isGoing(k.progress[i]) || p != before[i] {
					late = append(late, fmt.Sprintf("%.2f %v %.2g", p, k.progress[i], p.Dist(before[i])))
				}
			}
			t.Fatalf("after %g s, %d are not at rest: %v", limit, len(late), late[:min(len(late), 8)])
		}
	}
	k.checkGathered(t)
}

// checkGathered wants one at the goal, and a chain of neighbours from there to every other.
func (k *crowd) checkGathered(t *testing.T) {
	t.Helper()
	left, chain := k.positions(), []geom.Vec2{k.field.Goal()}
	for i := 0; i < len(chain); i++ {
		left = slices.DeleteFunc(left, func(p geom.Vec2) bool {
			isNear := p.Dist(chain[i]) < 15
			if isNear {
				chain = append(chain, p)
			}
			return isNear
		})
	}
	if len(left) > 0 {
		t.Errorf("%d are not in the queue, such as the one at %v", len(left), left[0])
	}
}

func enemy() walker2d.Config {
	c := walker2d.DefaultConfig()
	c.Speed = 80
	return c
}

func TestACrowdComesThroughNarrowDoorsAndRestsWithoutTrembling(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
	square := enemy()
	square.Radius, square.Size = 0, geom.V2(10, 10)
	for name, c := range map[string]struct {
		config      walker2d.Config
		count, rate int
		goal        geom.Vec2
	}{
		"500":         {enemy(), 500, 60, geom.V2(830, 170)},
		"slow steps":  {enemy(), 100, 20, geom.V2(830, 170)},
		"quick steps": {enemy(), 40, 360, geom.V2(500, 100)},
		"in a corner": {enemy(), 100, 60, geom.V2(657, 17)},
		"in a door":   {enemy(), 100, 60, geom.V2(648, 168)},
		"boxes":       {square, 100, 60, geom.V2(830, 170)},
	} {
		t.Run(name, func(t *testing.T) {
			world, _ := fw.Of(rooms(3, 2, 20)).Build(t)
			start := geom.XYWH(0, 0, 320, float64(min(c.count*3, 640)))
			newCrowd(t, world, geom.XYWH(0, 0, 976, 656), start, c.goal, c.count, c.config).gather(t, c.rate, 200)
		})
	}
}

func TestACrowdRingsAHeroWhoBlocksItAndFollowsWhenTheHeroLeaves(t *testing.T) {
	for _, blocks := range []bool{true, false} {
		world, _ := fw.Of(rooms(2, 1, 20)).Build(t)
		config := enemy()
		config.Push |= 2
		if blocks {
			config.Block = 2
		}
		hero := tw.Must(world.AddActor(physics2d.Actor{Position: geom.V2(200, 200), Radius: 6, Layer: 2}))(t)
		k := newCrowd(t, world, geom.XYWH(0, 0, 656, 336), geom.XYWH(0, 0, 320, 320), world.Position(hero), 60, config)
		k.gather(t, 60, 30)
		world.Teleport(hero, geom.V2(500, 100))
		k.field.SetGoal(world.Position(hero))
		k.gather(t, 60, 60)
	}
}

func TestADoorThatClosesSendsThemRound(t *testing.T) {
	world, ids := fw.Of(rooms(2, 2, 12)).Build(t)
	k := newCrowd(t, world, geom.XYWH(0, 0, 400, 400), geom.XYWH(0, 0, 190, 190), geom.V2(330, 100), 40, enemy())
	for range 100 {
		k.step(1.0 / 60)
	}
	door := tw.Must(world.Add(fw.Box(physics2d.Solid, 192, 96, 16, 16)))(t)
	k.gather(t, 60, 60)

	k.field.SetGoal(geom.V2(100, 100))
	world.SetCell(ids[0], 6, 12, physics2d.Cell{Tile: 1})
	k.step(1.0 / 60)
	if slices.ContainsFunc(k.progress, func(p walker2d.Progress) bool { return p != walker2d.NoWay }) {
		t.Fatalf("with both doors shut: %v", k.progress)
	}
	world.Remove(door)
	k.gather(t, 60, 60)
}

// BenchmarkChase is a tick of enemies who chase a hero that runs in circles. The third has ten times the first's map.
func BenchmarkChase(b *testing.B) {
	for _, c := range []struct{ count, across, down int }{{500, 3, 2}, {5000, 10, 6}, {500, 10, 6}} {
		b.Run(fmt.Sprintf("%d enemies in %d rooms", c.count, c.across*c.down), func(b *testing.B) {
			world, _ := fw.Of(rooms(c.across, c.down, 20)).Build(b)
			area := geom.XYWH(0, 0, float64(320*c.across+16), float64(320*c.down+16))
			start := area
			if c.count == 500 {
				start = geom.XYWH(0, 0, 976, 656)
			}
			k := newCrowd(b, world, area, start, geom.V2(480, 160), c.count, enemy())
			tick := 0.0
			for b.Loop() {
				tick++
				k.field.SetGoal(geom.V2(500, 180).Add(geom.V2(90, 0).Rotate(tick / 60)))
				k.step(1.0 / 60)
			}
		})
	}
}

func TestAnyCrowdComesToRestAtAnyGoal(t *testing.T) {
	for seed := range 30 {
		dice := fw.NewDice(seed)
		world, _ := fw.Of(rooms(2, 2, 10)).Build(t)
		goal := geom.V2(float64(160*dice.IntN(2)), 0).Add(geom.V2(dice.Range(17, 159), dice.Range(81, 159)))
		area, config := geom.XYWH(0, 0, 336, 336), enemy()
		config.Speed, config.Radius = dice.Range(50, 200), dice.Range(4, 7)
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			newCrowd(t, world, area, area, goal, 40+seed, config).gather(t, []int{20, 30, 60, 144}[seed%4], 90)
		})
	}
}

func TestOnTheLDtkSample500EnemiesReachAHeroRoomsAwayOrQueue(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
	m := tw.Must(tilemap.ReadFile(samples.Path(t, "maps/ldtk/Typical_TopDown_example.ldtk")))(t)
	var corners []geom.Vec2
	for _, room := range m.Rooms {
		corners = append(corners, room.Bounds.Min, room.Bounds.Max)
	}
	area, goal, config := physics2d.Polyline(corners...).Bounds(), m.Spawn().Sub(geom.V2(0, 8)), enemy()
	config.Radius = 4 // At the default size, 500 would cover four fifths of the floor.
	newCrowd(t, tw.Must(m.World(tilemap.DefaultRoles()))(t), area, area, goal, 500, config).gather(t, 60, 200)

	// Larger ones, dropped on top of each other, spread out first.
	k := newCrowd(t, tw.Must(m.World(tilemap.DefaultRoles()))(t), area, area, goal, 250, enemy())
	config.Radius = 5
	for _, w := range k.walkers[:250] {
		if err := w.SetConfig(config); err != nil {
			t.Fatal(err)
		}
		k.walkers, k.progress = append(k.walkers, tw.Must(walker2d.New(k.world, config, w.Position()))(t)), append(k.progress, 0)
	}
	for range 300 {
		k.step(1.0 / 60)
	}
	k.gather(t, 60, 200)
}

func TestTwoWhoMeetHeadOnPassEachOther(t *testing.T) {
	box := walker2d.DefaultConfig()
	box.Radius, box.Size = 0, geom.V2(12, 12)
	tw.AtRates(t, []int{20, 60, 144}, func(t *testing.T, rate int, seconds float64) {
		for _, c := range []walker2d.Config{walker2d.DefaultConfig(), box} {
			for _, way := range fw.Points(100, 0, 0, 100, 64, 64, 100, 1.5) {
				world, middle := physics2d.NewWorld(), geom.V2(200, 200)
				graph := tw.Must(path.NewGraph(world, geom.XYWH(0, 0, 400, 400), path.Config{Radius: c.Radius, Size: c.Size, Spacing: 8}))(t)
				a, b := tw.Must(walker2d.New(world, c, middle.Sub(way)))(t), tw.Must(walker2d.New(world, c, middle.Add(way)))(t)
				there, back := graph.NewPath(), graph.NewPath()
				there.SetGoal(b.Position())
				back.SetGoal(a.Position())
				var first, second walker2d.Progress
				for range 5 * rate {
					world.Step(seconds)
					first, second = a.Follow(there, seconds), b.Follow(back, seconds)
				}
				if first != walker2d.Arrived || second != walker2d.Arrived || a.Position().Dist(middle.Add(way)) > 6 {
					t.Errorf("along %v, one is %v at %v and the other %v at %v", way, first, a.Position(), second, b.Position())
				}
			}
		}
	})
}
