package platformer_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/reins/reins/geom"
	fw "github.com/reins/reins/internal/test/flatworld"
	tw "github.com/reins/reins/internal/test/testworld"
	"github.com/reins/reins/motion/platformer"
	p2 "github.com/reins/reins/physics2d"
)

func jumped(e platformer.Events) bool { return e.Jumped }

func TestItReachesItsSpeedInATenthOfASecondWhateverElseIsHeld(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		for _, y := range []float64{0, 1, -1} {
			g := start(t, rate, floor(), 0, 0)
			g.hold(1, keys{x: -1, y: y})
			g.wantAt(-150+150*150/1670.0/2, 0, platformer.Walking)
			tw.Near(t, "the facing", g.Facing(), -1, 0)
		}
	})
}

func TestLettingGoShortensAJumpDownToItsLeastHeight(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		g := start(t, rate, floor(), 0, 0)
		g.Step(platformer.Command{Pressed: platformer.Jump}, 1/float64(rate))
		last := -g.hold(1, idle())
		tw.Near(t, "a tap", last, 0.3*54, 1.3)
		for _, seconds := range []float64{0.05, 0.1, 0.2} {
			height := -min(g.hold(seconds, idle().jump()), g.hold(1, idle()))
			if height <= last || height >= 54 {
				t.Errorf("held for %g s it rises %g, after %g", seconds, height, last)
			}
			last = height
		}
	})
}

func TestAFallIsFasterThanARiseAndHasATerminalSpeed(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		g := start(t, rate, floor(), 0, -2000)
		g.until(idle(), g.IsGrounded)
		tw.Near(t, "the landing speed", g.events[0].LandingSpeed, 320, 0)
		g.hold(0.7, idle().jump())
		g.wantStanding(0)
	})
}

func TestTheBufferAndCoyoteTimeForgiveATenthOfASecond(t *testing.T) {
	for _, late := range []float64{0.08, 0.14} {
		g := start(t, 120, fw.Of("#"), 8, 0)
		g.until(right(), g.isAirborne)
		g.hold(late, idle())
		g.tick(idle().jump())
		early := start(t, 120, floor(), 0, -500)
		early.until(idle(), func() bool { return early.Position().Y > -320*late })
		early.hold(0.3, idle().jump())
		if want := late < 0.1; g.count(jumped) == 1 != want || early.count(jumped) == 1 != want {
			t.Errorf("%g s off: late %+v, early %+v", late, g.events, early.events)
		}
	}
}

func TestAJumpIsNudgedRoundACornerButNotFromUnderARoof(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		for x, want := range map[float64]float64{-1: -5, 0: 0, 33.5: 37, 16: 16} {
			g := start(t, rate, floor(fw.Box(p2.Solid, 0, -46, 16, 16), fw.Box(p2.Solid, 16, -46, 16, 16)), x, 0)
			top := g.hold(1, idle().jump())
			g.wantAt(want, 0, platformer.Walking)
			bumps := g.count(func(e platformer.Events) bool { return e.Bumped })
			if (x == want) != (bumps == 1) || (x == want) != (top > -16.01) {
				t.Errorf("from %g it rose to %g, with %d bumps", x, top, bumps)
			}
		}
	})
}

func TestItStepsUpLowLedgesOnly(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		for height, want := range map[float64]float64{0.02: -0.02, 4: -4, 4.1: 0} {
			for _, bevel := range []float64{0, 1} {
				g := start(t, rate, floor(p2.NewBody(p2.Solid, fw.Polygon(20, 0, 20+bevel, -height, 900, -height, 900, 0))), 0, 0)
				g.hold(1, right())
				g.wantStanding(want)
			}
		}
	})
}

func TestASteepSlopeSlidesAndCannotBeClimbedAndACreviceCanBeLeft(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		var fine []float64
		for x := 0.0; x < 200; x++ {
			fine = append(fine, x, -1.3*x)
		}
		for _, slope := range []p2.Body{line(p2.Solid, 0, 0, 200, -260), line(p2.Solid, fine...)} {
			g := start(t, rate, floor(slope), 100, -150)
			g.hold(2, right())
			g.wantAt(-5, 0, platformer.Walking)
			for range 5 {
				if top := min(g.hold(0.5, right().jump()), g.hold(0.1, right())); top < -54.5 {
					t.Fatalf("it climbed to %g", top)
				}
			}
		}
		g := start(t, rate, fw.Of("", line(p2.Solid, -40, -100, 0, 0, 40, -100)), 9, -80)
		g.hold(2, idle())
		g.wantStill(idle())
		tw.Near(t, "a jump from the crevice", g.Position().Y-g.hold(1, idle().jump()), 54, 0.5)
	})
}

func TestDownWithJumpDropsThroughThePlatformUnderfootAndNoOther(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		for _, speed := range []float64{0, 70, -70} {
			planks := fw.Of("", moving(line(p2.OneWay, -9, 0, 0, 0, 9, 0), 0, speed), moving(line(p2.OneWay, -9, 1, 9, 1), 0, speed),
				moving(fw.Box(p2.Solid, -9, 30, 18, 1), 0, speed))
			g := start(t, rate, planks, 0, 0)
			for _, want := range []float64{1, 30} {
				g.hold(0.5, down().jump())
				g.hold(0.1, idle())
				g.wantStanding(want + g.world.Position(g.ids[1]).Y)
			}
			g.hold(0.1, down().jump())
			if g.count(jumped) != 1 {
				t.Errorf("on a solid floor it should jump: %+v", g.events)
			}
		}
	})
}

func TestAJumpKeepsAPlatformsVelocity(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		g := start(t, rate, floor(moving(fw.Box(p2.Solid, -8, -500, 16, 4), 200, -100)), 0, -500)
		g.hold(0.5, idle())
		g.hold(0.2, idle().jump())
		g.world.Remove(g.ids[2])
		g.hold(0.3, idle().jump())
		tw.Near(t, "its x", g.Position().X, 200, 200.0/float64(rate))
		g.until(idle(), g.IsGrounded)
		tw.Near(t, "the landing speed", g.events[len(g.events)-1].LandingSpeed, 320, 0)
		g.hold(0.3, idle())
		g.wantStill(idle())
	})
}

func TestADriftEndsAtAWallOrARoof(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		lift := moving(line(p2.OneWay, -8, -1, 8, -1), 300, -300)
		g := start(t, rate, floor(lift, fw.Box(p2.Solid, 50, -200, 9, 200), fw.Box(p2.Solid, 0, -90, 90, 9)), 0, -1)
		g.tick(idle().jump())
		g.world.Remove(g.ids[2])
		g.hold(0.65, idle().jump())
		g.wantAt(45, 0, platformer.Walking)
	})
}

func TestBeingCrushedIsAnEvent(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		g := start(t, rate, fw.Of("", line(p2.Solid, -99, 0, 99, 0), moving(fw.Box(p2.Solid, -40, -80, 80, 40), 0, 40)), 0, 0)
		g.hold(0.6, idle())
		crushes := func() int { return g.count(func(e platformer.Events) bool { return e.Crushed }) }
		if before := crushes(); g.hold(0.6, idle()) != 0 || before != 0 || crushes() == 0 {
			t.Errorf("there were %d crushes and then %d", before, crushes())
		}
		g.wantAt(0, 0, platformer.Walking)
	})
}

const tower = `
	.....
	##H##
	..H..
	.---.
	..H..
	#####`

func TestUpALadderOntoItsTopAndDownAgain(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		for _, velocity := range fw.Points(0, 0, 31, -57) {
			g := start(t, rate, fw.Of(tower, fw.Box(p2.Ladder, 32, 48, 16, 16)), 31, 80)
			for _, id := range g.ids {
				g.world.SetVelocity(id, velocity)
			}
			want := func(x, y float64, mode platformer.Mode) {
				t.Helper()
				at := g.world.Position(g.ids[0])
				g.wantAt(at.X+x, at.Y+y, mode)
			}
			g.tick(idle())
			g.hold(0.5, up())
			g.hold(0.5, idle())
			want(40, 40, platformer.Climbing)
			g.hold(1, up())
			want(40, 16, platformer.Walking)
			g.hold(0.5, down())
			if g.Mode() != platformer.Climbing {
				t.Fatalf("on the way down: %+v", g.State())
			}
			g.hold(1, down())
			g.tick(idle())
			want(40, 80, platformer.Walking)
			if len(g.events) > 0 {
				t.Errorf("the events are %+v", g.events)
			}
		}
	})
}

func TestALadderIsLeftByAJumpASideOrADrop(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		for _, k := range []keys{right().jump(), left(), down().jump()} {
			g := start(t, rate, floor(fw.Box(p2.Ladder, -8, -200, 16, 200)), 0, 0)
			g.hold(1, up())
			top := g.hold(0.4, k)
			if g.Mode() == platformer.Climbing || top < -130 != (k == right().jump()) {
				t.Errorf("%+v: it rose to %g, and is in mode %v", k, top, g.Mode())
			}
		}
	})
}

const pool = `
	........
	##~~~~##
	##~~~~##
	##~~~~##
	##~~~~##
	########`

func TestItFloatsDivesAndJumpsOutOfWater(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		g := start(t, rate, fw.Of(pool), 60, -300)
		g.hold(6, idle())
		g.wantAt(60, 16+7+14.0/8, platformer.Swimming)
		g.wantStill(idle())
		g.wantStill(up())
		g.hold(2, down())
		g.wantAt(60, 80, platformer.Swimming)
		g.hold(2, keys{x: 1, y: 1})
		g.hold(0.3, right().jump())
		g.hold(1, idle())
		g.wantStanding(16)
		if n := g.count(func(e platformer.Events) bool { return e.Splashed }); n != 2 {
			t.Errorf("it splashed %d times", n)
		}
	})
}

func TestItCrawlsUnderALowRoofAndStandsWhenThereIsRoom(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		g := start(t, rate, floor(fw.Box(p2.Solid, 20, -40, 50, 32)), 0, 0)
		g.hold(1, right())
		g.wantAt(15, 0, platformer.Walking)
		g.tick(down())
		g.hold(0.5, keys{x: 1, y: -1})
		g.hold(0.5, idle().jump())
		g.wantAt(g.Position().X, 0, platformer.Crouching)
		g.hold(1.5, right())
		g.wantStanding(0)
	})
}

func TestIceSlidesAndAConveyorCarries(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		for _, tweaks := range [][]tweak{nil, {instant}} {
			g := start(t, rate, fw.Of(strings.Repeat("i", 30)), 20, 0, tweaks...)
			g.SetVelocity(geom.V2(150, 0))
			g.hold(2, idle())
			g.wantAt(20+150*150/(2*167.0), 0, platformer.Walking)
			g = start(t, rate, fw.Of(strings.Repeat(">", 30)), 20, 0, tweaks...)
			g.hold(1, idle())
			g.hold(1, idle().jump())
			tw.Near(t, "its x after a jump on the belt", g.Position().X, 120, 50.0/float64(rate))
			tw.Near(t, "its speed on the belt", g.Velocity().X, 50, 1e-9)
			tw.Must(g.world.Add(line(p2.Solid, 150, 0, 150, -50)))(t)
			g.hold(1, idle())
			tw.Near(t, "its speed against a wall", g.Velocity().X, 0, 0)
		}
	})
}

func TestSpringsKnocksAndAGamesOwnMoves(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		g := start(t, rate, floor(), 0, 0)
		g.Bounce(100)
		tw.Near(t, "a spring's height, with jump pressed too", -g.hold(2, idle().jump()), 100, 0.5)
		g.Stagger(geom.V2(-200, -100))
		g.hold(0.25, right())
		tw.Near(t, "a knock against the stick", g.Position().X, -50, 200*0.51/float64(rate))
		g.Teleport(geom.V2(0, -100))
		g.SetGravityScale(0)
		g.SetVelocity(geom.V2(0, -30))
		g.hold(1, idle())
		g.wantAt(0, -130, platformer.InAir)
		g.SetGravityScale(math.NaN())
		g.SetVelocity(geom.V2(math.NaN(), 0))
		g.Stagger(geom.V2(math.Inf(1), 0))
		g.Bounce(math.NaN())
		g.Teleport(geom.V2(math.NaN(), 0))
		g.hold(1, idle())
		g.wantAt(0, -160, platformer.InAir)
	})
}

func TestAirJumpsWallJumpsAndTheDashAreOffByDefault(t *testing.T) {
	g := start(t, 60, floor(fw.Box(p2.Solid, 5, -500, 9, 500)), 0, -400)
	for range 5 {
		g.hold(0.1, right().jump().dash())
		g.hold(0.1, right())
	}
	if g.Velocity().Y != 320 || len(g.events) != 1 || !g.events[0].HitWall {
		t.Errorf("it falls at %g, with the events %+v", g.Velocity().Y, g.events)
	}
}

func TestAnAirJumpComesOnceUntilItLands(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		g := start(t, rate, floor(), 0, 0, allMoves)
		for range 2 {
			for _, want := range []float64{54, 54, 0} {
				tw.Near(t, "the rise", g.Position().Y-g.hold(0.35, idle().jump()), want, 0.5)
				g.tick(idle())
			}
			g.hold(1, idle())
		}
	})
}

func TestItSlidesDownAWallAndJumpsUpAShaft(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		g := start(t, rate, floor(line(p2.Solid, -24, 0, -24, -900), line(p2.Solid, 24, 0, 24, -900)), 0, -200, allMoves)
		g.hold(1, right())
		if g.Mode() != platformer.WallSliding || g.Velocity().Y != 40 {
			t.Fatalf("against the wall: %+v", g.State())
		}
		from := g.Position().Y
		for i := range 6 {
			k := keys{x: float64(2*(i%2) - 1)}
			g.hold(0.3, k.jump())
			g.tick(k)
		}
		if n := g.count(func(e platformer.Events) bool { return e.WallJumped }); n != 6 || from-g.Position().Y < 280 {
			t.Errorf("%d wall jumps took it up %g", n, from-g.Position().Y)
		}
	})
}

func TestADashCoversTheSameDistanceAtEveryRateAndComesOnce(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		g := start(t, rate, floor(), 0, -5000, allMoves)
		g.hold(0.5, left().dash())
		g.tick(left())
		g.hold(0.5-1/float64(rate), left().dash())
		tw.Near(t, "its x", g.Position().X, -60-150*0.85, 0.01)
	})
}

func TestAnEnemyPatrolsBetweenAWallAndALedge(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		g := start(t, rate, fw.Of("\n#..../\\.H\n#.../##\\H\n#########-H-\n############.\n##############"), 40, 32,
			func(c *platformer.Config) { c.RunSpeed = 40 })
		least, most := 40.0, 40.0
		for range 20 * rate {
			if g.IsWallAhead(1) || g.IsLedgeAhead(2) {
				g.Face(-g.Facing())
			}
			g.tick(keys{x: g.Facing()})
			least, most = min(least, g.Position().X), max(most, g.Position().X)
			if !g.IsGrounded() {
				t.Fatalf("it fell, at %v", g.Position())
			}
		}
		tw.Near(t, "the left end", least, 21, 1.1)
		tw.Near(t, "the right end", most, 186, 2.1)
	})
}

func TestAnEnemyTurnsWhereASlopeMeetsACeiling(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		g, turns := start(t, rate, fw.Of("########\n#\\..../#\n########"), 64, 32), 0
		for range 5 * rate {
			if g.IsWallAhead(1) {
				g.Face(-g.Facing())
				turns++
			}
			g.tick(keys{x: g.Facing()})
		}
		if turns < 5 || turns > 15 {
			t.Errorf("it turned %d times, and is at %v", turns, g.Position())
		}
	})
}

func TestAHeroWhoWidensOnAOneWaySlopeStaysOnIt(t *testing.T) {
	for _, grade := range []float64{0, 0.25, -1} {
		for _, width := range []float64{11, 30} {
			g := start(t, 60, fw.Of("", p2.NewBody(p2.OneWay, fw.Polyline(-99, -99*grade, 99, 99*grade))), 0, -10)
			g.hold(0.5, idle())
			config := g.Config()
			config.Width = width
			if err := g.SetConfig(config); err != nil {
				t.Fatal(err)
			}
			g.hold(0.5, idle())
			g.wantStanding(-width / 2 * math.Abs(grade))
		}
	}
}

func TestScaledToOtherTilesItCoversAsManyOfThem(t *testing.T) {
	play := func(size float64) geom.Vec2 {
		g := start(t, 60, floor(), 0, 0, allMoves, func(c *platformer.Config) { *c = c.ForTiles(size) })
		g.hold(0.3, right().jump())
		g.hold(0.3, keys{x: 1, y: 1}.dash())
		return g.Position().Scale(1 / size)
	}
	for _, size := range []float64{8, 70} {
		tw.Near(t, "the difference in tiles", play(size).Dist(play(16)), 0, 1e-9)
	}
}

func TestASpawnInsideAWallMovesOut(t *testing.T) {
	g := start(t, 60, fw.Of("###\n###\n###"), 24, 20)
	g.wantAt(24, 0, platformer.Walking)
	tw.Near(t, "the smear in its view", g.View(0).Dist(g.View(1)), 0, 0)
}

func TestAnImpossibleConfigIsAnErrorThatNamesTheField(t *testing.T) {
	g := start(t, 60, floor(), 0, 0)
	fields := reflect.TypeFor[platformer.Config]()
	for i := range fields.NumField() {
		config := platformer.DefaultConfig()
		switch field := reflect.ValueOf(&config).Elem().Field(i); field.Kind() {
		case reflect.Float64:
			field.SetFloat(math.NaN())
		case reflect.Int:
			field.SetInt(-1)
		default:
			continue
		}
		_, atBirth := platformer.New(g.world, config, geom.Vec2{})
		for _, err := range []error{atBirth, g.SetConfig(config)} {
			if err == nil || !strings.Contains(err.Error(), fields.Field(i).Name) || g.Config() != platformer.DefaultConfig() {
				t.Errorf("%s: %v", fields.Field(i).Name, err)
			}
		}
	}
}

func TestAWallPushesItOverAHillWithoutAHop(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		for _, speed := range []float64{20, 200} {
			hill := line(p2.Solid, 10, 0, 30, -20, 40, -20, 60, 0)
			g := start(t, rate, floor(hill, moving(line(p2.Solid, -5, 9, -5, -99), speed, 0)), 0, 0)
			g.each = func() { g.wantStanding(g.Position().Y) }
			g.hold(100/speed, idle())
			g.wantAt(100, 0, platformer.Walking)
		}
	})
}

func TestHeroesThatPushEachOtherStayOnTheGroundAndOneThatBlocksCanBeStoodOn(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		pushes := func(c *platformer.Config) { c.Push = p2.DefaultLayer }
		g := start(t, rate, fw.Of("", line(p2.Solid, -200, 200, 200, -200)), 0, -5, pushes)
		other := tw.Must(platformer.New(g.world, g.Config(), geom.V2(1, -6)))(t)
		g.each = func() {
			other.Step(platformer.Command{}, 1/float64(rate))
			g.wantStanding(-g.Position().X - 5)
		}
		g.hold(2, idle())
		tw.Near(t, "the gap between them", other.Position().X-g.Position().X, 10.5, 0.6)

		g = start(t, rate, floor(), 0, -60, func(c *platformer.Config) { c.Block = p2.DefaultLayer })
		tw.Must(platformer.New(g.world, platformer.DefaultConfig(), geom.V2(4, 0)))(t)
		g.hold(1, idle())
		g.wantAt(0, -14, platformer.Walking)
	})
}

func TestAColliderWrittenAsALiteralIsPlainGround(t *testing.T) {
	for _, surface := range []p2.Surface{{}, {Speed: 40}} {
		world := p2.NewWorld()
		ground := p2.Collider{Shape: p2.Rect(geom.XYWH(-500, 0, 1000, 16)), Role: p2.Solid, Surface: surface}
		tw.Must(world.Add(p2.Body{Colliders: []p2.Collider{ground}}))(t)
		hero := tw.Must(platformer.New(world, platformer.DefaultConfig(), geom.Vec2{}))(t)
		for range 30 {
			hero.Step(platformer.Command{Move: geom.V2(1, 0)}, 1.0/60)
		}
		tw.Near(t, "its speed", hero.Velocity().X, 150+surface.Speed, 1e-9)
	}
}

func TestASlopeLimitInDegreesIsToldThatItIsInRadians(t *testing.T) {
	config := platformer.DefaultConfig()
	config.SlopeLimit = 45
	_, err := platformer.New(p2.NewWorld(), config, geom.Vec2{})
	if err == nil || !strings.Contains(err.Error(), "it is in radians, so write geom.Radians(45)") {
		t.Errorf("the error is %v", err)
	}
}
