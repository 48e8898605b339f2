package stage_test

import (
	"bytes"
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/reins/reins/geom"
	tw "github.com/reins/reins/internal/test/testworld"
	"github.com/reins/reins/motion/car"
	"github.com/reins/reins/motion/firstperson"
	"github.com/reins/reins/motion/topdown"
	"github.com/reins/reins/physics"
	"github.com/reins/reins/replay"
	"github.com/reins/reins/replay/stage"
)

func kinds() []stage.Kind {
	return []stage.Kind{stage.FirstPerson, stage.TopDown, stage.Car, stage.ThirdPerson}
}

// fairground has some of everything: terrain, stairs, a lift, a turntable, a trigger, water, a ladder, a planet,
// tumbling and joined bodies, chasers and rivals.
func fairground(t testing.TB, kind stage.Kind, bodies int) stage.Setup {
	t.Helper()
	soup, dice := tw.Terrain(40, 3, tw.Hills), tw.NewDice(9)
	for i := range 6 {
		soup.Blocks(tw.Between(-3, -5, -3-float64(i), 3, float64(i)/4, -10))
	}
	table := physics.Kinematic(physics.Box{Size: geom.V3(6, 0.5, 6)}).At(geom.V3(-6, -0.8, 2))
	table.Spin.Y = 1
	setup := stage.Setup{
		Rate: 60, Circuit: []geom.Vec3{{X: 30}, {Z: -30}, {X: -30}, {Z: 30}},
		Props: []stage.Prop{
			{Name: "level", Body: physics.Static(soup.Mesh(t))}, {Body: table},
			{Body: physics.Kinematic(physics.Box{Size: geom.V3(3, 1, 3)}).At(geom.V3(0, -0.3, 0)), Shuttle: geom.V3(1, 1, 0), Period: 5},
			{Body: physics.Static(physics.Sphere{Radius: 4}).AsTrigger()},
			{Body: tw.Between(1, -3, -9, 9, 3.5, 9).Body().As(physics.Water)},
			{Body: tw.Between(-3, -3, -1.6, 2, 3, -1.5).Body().As(physics.Ladder)},
			{Body: physics.Static(physics.Sphere{Radius: 1.5}).At(geom.V3(-2, 3, 4)), Pull: 3.5},
		},
		Roles: []stage.Role{
			stage.NewRole(kind, geom.V3(0, 0.3, 0), 0.3), stage.NewRole(stage.TopDown, geom.V3(9, 3, 9), 1),
			stage.NewRole(stage.Car, geom.V3(30, 3, 0), 0), stage.NewRole(stage.Car, geom.V3(28, 3, 8), 0),
		},
	}
	setup.Roles[0].Car.Drive, setup.Roles[0].FirstPerson.SlopeLimit, setup.Roles[3].Driver.Seed = car.RearWheels, 0.8, 1<<63+1
	for i := range bodies {
		body := physics.Dynamic(dice.Range(2, 40), dice.Shape(t, 0.3, 1.2)).Turned(dice.Rotation())
		body.Position, body.Spin = geom.V3(dice.Range(-5, 5), 3+float64(float64(i)*0.4), dice.Range(-5, 5)), dice.Vector(-4, 4)
		setup.Props = append(setup.Props, stage.Prop{
			Body: body.Of(physics.Material{Friction: 0.5, Bounce: dice.Range(0, 0.5), User: -1 << 62}),
		})
	}
	setup.Roles[0].FirstPerson.Weight = 1
	for i := range min(bodies/2, 5) {
		a, b := len(setup.Props)-1-i, len(setup.Props)-2-i
		joint := physics.Joint{Kind: physics.Ball + physics.JointKind(i), Axis: dice.Vector(-1, 1), Cone: 1, Friction: 0.5}
		joint.AnchorA, joint.AnchorB = setup.Props[a].Body.Position, setup.Props[b].Body.Position
		joint.Motor, joint.Stiffness, joint.BreakForce = physics.Motor{Force: 9, Speed: 1}, 20, 9000
		setup.Joints = append(setup.Joints, stage.Joint{A: a, B: b, Joint: joint.Within(-0.5, 0.5)})
	}
	return setup
}

// commandAt changes its mind twice a second.
func commandAt(tick int64) stage.Command {
	dice := tw.NewDice(int(tick / 30))
	stick := geom.V2(dice.Range(-1, 1), dice.Range(-1, 1))
	c := stage.Command{
		FirstPerson: firstperson.Command{Move: stick, Yaw: float64(tick) / 50, Held: firstperson.Buttons(dice.IntN(8))},
		TopDown:     topdown.Command{Move: stick, Face: stick.FlipY(), HasTarget: dice.IntN(4) == 0},
		Car:         car.Command{Steer: stick.X, Handbrake: dice.Range(-4, 1)}.WithPedals(stick.Y + 0.6),
	}
	if tick%100 == 50 {
		c.AddCue(stage.Cue{Action: stage.Grab + stage.Action(tick/100%2), Target: 9, Vector: geom.V3(1, 4, 0)})
	}
	if tick%30 == 29 {
		c.AddCue(stage.Cue{
			Action: stage.Action(1 + dice.IntN(11)), Target: dice.IntN(9), Point: dice.Vector(2, 4), Vector: dice.Vector(-3, 3), Yaw: 1,
		})
	}
	return c
}

func play(s *stage.Stage, ticks int) uint64 {
	for range ticks {
		s.Step(commandAt(s.Tick()))
	}
	return s.Hash()
}

func TestPinnedHashes(t *testing.T) {
	// These are of simulation version 2. A change to any of them is a change of replay.SimulationVersion.
	pinned := map[stage.Kind]uint64{
		stage.FirstPerson: 0x626e51949c6ab6d1, stage.TopDown: 0x99408c0f0671b222, stage.Car: 0x92f450af05479d5e,
		stage.ThirdPerson: 0xaa16cd201f037140,
	}
	for _, kind := range kinds() {
		if got := play(tw.Must(stage.New(fairground(t, kind, 24)))(t), 600); got != pinned[kind] || replay.SimulationVersion != 2 {
			t.Errorf("%v: the hash is %#x, want %#x", kind, got, pinned[kind])
		}
	}
}

func TestRollingBackAtRandomTicksChangesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
	for _, kind := range kinds() {
		setup, dice := fairground(t, kind, 12), tw.NewDice(int(kind))
		straight, s, other := tw.Must(stage.New(setup))(t), tw.Must(stage.New(setup))(t), tw.Must(stage.New(setup))(t)
		var snapshot stage.Snapshot
		for s.Tick() < 1200 {
			s.Save(&snapshot)
			for range dice.IntN(30) {
				s.Step(commandAt(dice.Int64N(9999))) // a wrong guess
			}
			if dice.IntN(4) == 0 {
				s, other = other, s
			}
			s.Restore(&snapshot)
			if ticks := dice.IntN(40); play(s, ticks) != play(straight, ticks) {
				t.Fatalf("%v: it differs by tick %d", kind, s.Tick())
			}
		}
	}
}

func record(t testing.TB, s *stage.Stage, ticks int, command func(int64) stage.Command) []byte {
	t.Helper()
	var file bytes.Buffer
	recorder := tw.Must(s.Record(&file, "test"))(t)
	for range ticks {
		recorder.Step(command(s.Tick()))
	}
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestARunCarriesItsSetUpAndRecordingChangesNothing(t *testing.T) {
	for _, kind := range kinds() {
		setup := fairground(t, kind, 12)
		file := record(t, tw.Must(stage.New(setup))(t), 200, commandAt)
		s, run, err := stage.Open(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		got, err := replay.Verify(run, s.Rules(), s, 0)
		if want := play(tw.Must(stage.New(setup))(t), 200); err != nil || got != (replay.Result{Ticks: 200, Hash: want}) {
			t.Errorf("%v: got %+v, %v", kind, got, err)
		}
		if read := s.Setup(); read.Roles[3] != setup.Roles[3] || read.Props[0].Name != "level" ||
			read.Props[8].Body.Colliders[0].Material.User != -1<<62 {
			t.Errorf("%v: the set-up came back changed", kind)
		}
	}
}

func TestAServerRefusesARunWithATunedConfigOrAMovedWall(t *testing.T) {
	for says, tamper := range map[string]func(*stage.Setup){
		"its config": func(s *stage.Setup) { s.Roles[0].FirstPerson.Gravity-- },
		"its level":  func(s *stage.Setup) { s.Props[0].Body.Position.X += 1e-9 },
		"its rate":   func(s *stage.Setup) { s.Rate++ },
	} {
		theirs, server := fairground(t, stage.FirstPerson, 0), tw.Must(stage.New(fairground(t, stage.FirstPerson, 0)))(t)
		tamper(&theirs)
		run := tw.Must(replay.NewReader[stage.Command](bytes.NewReader(record(t, tw.Must(stage.New(theirs))(t), 10, commandAt))))(t)
		if _, err := replay.Verify(run, server.Rules(), server, 0); !errors.Is(err, replay.ErrOtherRules) ||
			!strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want an error about %s", err, says)
		}
	}
}

func TestAHundredMatchesShareOneLevel(t *testing.T) {
	setup := fairground(t, stage.FirstPerson, 4)
	want := play(tw.Must(stage.New(setup))(t), 40)
	var group sync.WaitGroup
	for range 100 {
		group.Add(1)
		go func() {
			defer group.Done()
			if s, err := stage.New(setup); err != nil || play(s, 40) != want {
				t.Errorf("a match went its own way: %v", err)
			}
		}()
	}
	group.Wait()
}

func TestAMinuteOfOrdinaryPlayTakesUnder20KB(t *testing.T) {
	setup := stage.Setup{
		Rate: 60, Props: []stage.Prop{{Body: tw.Floor().Body()}}, Roles: []stage.Role{stage.NewRole(stage.FirstPerson, geom.Vec3{}, 0)},
	}
	for _, hands := range []struct {
		name    string
		analog  bool
		resting float64 // the share of the time in which each is still
		limit   int
	}{
		{"keys and a mouse that never rests", false, 0, 20_000},
		{"two trembling sticks, each still for a third of the time", true, 1.0 / 3, 20_000},
		{"two trembling sticks that never rest, which is the worst", true, 0, 25_000},
	} {
		dice, c := tw.NewDice(1), firstperson.Command{}
		var turn, aim geom.Vec2
		var moving, looking bool
		file := record(t, tw.Must(stage.New(setup))(t), 3600, func(tick int64) stage.Command {
			if tick%25 == 0 {
				turn, aim = geom.V2(dice.Range(-0.05, 0.05), dice.Range(-0.01, 0.01)), geom.V2(float64(dice.IntN(3)-1), 1).Unit()
				c.Held, moving, looking = firstperson.Buttons(dice.IntN(4)), dice.Float64() >= hands.resting, dice.Float64() >= hands.resting
			}
			c.Move = c.Move.Lerp(aim, 0.2).Add(geom.V2(dice.Range(-0.003, 0.003), dice.Range(-0.003, 0.003)))
			if !hands.analog || !moving {
				c.Move = aim
			}
			if looking {
				c.Yaw, c.Pitch = c.Yaw+turn.X*dice.Range(0.8, 1.2), 0.99*c.Pitch+turn.Y*dice.Range(0.8, 1.2)
			}
			return stage.Command{FirstPerson: c}
		})
		size := len(file) - len(record(t, tw.Must(stage.New(setup))(t), 0, nil))
		if t.Logf("%s: %d bytes", hands.name, size); size >= hands.limit {
			t.Errorf("a minute with %s takes %d bytes", hands.name, size)
		}
	}
}

func TestAWarmTickAllocatesNothing(t *testing.T) {
	s, commands := tw.Must(stage.New(fairground(t, stage.FirstPerson, 12)))(t), make([]stage.Command, 300)
	for i := range commands {
		commands[i] = commandAt(int64(i))
		if commands[i].Cues[0].Action >= stage.Grab { // That changes which bodies collide, which allocates.
			commands[i].Cues[0] = stage.Cue{}
		}
	}
	play(s, 200)
	var start stage.Snapshot
	s.Save(&start)
	// Each run is the same, so an allocation of ours shows in all of them. One that the runtime makes now and then does not.
	if allocations := testing.AllocsPerRun(4, func() {
		s.Restore(&start)
		for _, command := range commands {
			s.Step(command)
		}
	}); allocations > 0 {
		t.Errorf("%g allocations", allocations)
	}
}

func BenchmarkRestore200BodiesAndAPlayer(b *testing.B) {
	s := tw.Must(stage.New(fairground(b, stage.FirstPerson, 200)))(b)
	play(s, 400)
	var snapshot stage.Snapshot
	s.Save(&snapshot)
	b.ReportAllocs()
	for b.Loop() {
		s.Restore(&snapshot)
	}
}
