package rebind_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reins/reins/controls"
	"github.com/reins/reins/geom"
	"github.com/reins/reins/input"
	"github.com/reins/reins/input/action"
	"github.com/reins/reins/input/inputtest"
	"github.com/reins/reins/input/pointer"
	"github.com/reins/reins/input/rebind"
)

type game struct {
	*inputtest.Driver
	in     *controls.Controls
	screen *rebind.Screen
	saves  int
}

func newGame() *game {
	g := &game{in: controls.New()}
	listed := []action.Action{
		g.in.Vector("move", action.WASD, action.Arrows, action.LeftStick, action.DPad).Action,
		g.in.Vector("look", input.MouseMotion, action.RightStick).Action,
		g.in.Button("jump", input.KeySpace, input.PadSouth).Action,
		g.in.Button("fire", input.MouseLeft, input.PadRightTrigger).Action,
		g.in.Button("use", action.Hold(input.KeyE), input.PadWest).Action,
		g.in.Button("next", input.WheelUp, action.Chord(input.AnyCtrl, input.KeyN)).Action,
		g.in.Axis("lean", action.TwoWay(input.KeyZ, input.KeyC)).Action,
	}
	g.in.Button("map", input.KeyM, input.PadSelect)
	g.screen = rebind.New(g.in.Map, rebind.Config{
		Actions: listed, Optional: listed[4:5], CancelAt: geom.XYWH(0, 0, 50, 50).Contains, OnChange: func() { g.saves++ },
	})
	g.Driver = inputtest.New(func(f input.Frame) {
		g.in.Update(f)
		g.screen.Update()
	})
	return g
}

const keys, pad = input.DeviceKeyboard, input.DevicePad

func (g *game) row(device input.Device, name string) *rebind.Row {
	rows := g.screen.Rows(device)
	return rows[slices.IndexFunc(rows, func(r *rebind.Row) bool { return r.Name() == name })]
}

func cells(r *rebind.Row) string {
	var labels []string
	for i := range r.Len() {
		labels = append(labels, r.Label(i))
	}
	return strings.Join(labels, "|")
}

func (g *game) want(t *testing.T, outcome rebind.Outcome, device input.Device, rows ...string) {
	t.Helper()
	if got := g.screen.Status(); got.Outcome != outcome {
		t.Errorf("%v (%v), want %v", got.Outcome, got, outcome)
	}
	for _, row := range rows {
		if name, want, _ := strings.Cut(row, "="); cells(g.row(device, name)) != want {
			t.Errorf("%s has %q, want %q", name, cells(g.row(device, name)), want)
		}
	}
}

func TestAControlInUseIsSwappedWithinItsDevice(t *testing.T) {
	g := newGame()
	g.row(keys, "jump").Listen(0)
	g.Tap(input.PadSouth, input.KeyW).Frame()
	g.want(t, rebind.Swapped, keys, "jump=W", "move up=Space|Up")
	g.row(pad, "move").Listen(0)
	g.Stick(input.PadRightStick, 1, 0).Frame()
	g.want(t, rebind.Swapped, pad, "move=Right Stick", "look=Left Stick", "jump=A")
	g.row(pad, "jump").Listen(0)
	g.Tap(input.PadEast).Frame()
	g.want(t, rebind.Bound, pad, "jump=B")
	g.row(keys, "move up").Reset()
	g.want(t, rebind.Restored, keys, "jump=Space", "move up=W|Up")
	g.row(keys, "move left").Set(0, input.KeyArrowLeft)
	g.screen.Reset(pad)
	g.want(t, rebind.Restored, keys, "move left=Left|A")
	if g.screen.Reset(keys); len(g.in.Changes().Actions) > 0 || g.saves != 7 {
		t.Errorf("after %d saves: %s", g.saves, g.in.Changes().Bytes())
	}
}

func TestAnEditThatWouldHurtChangesNothing(t *testing.T) {
	for want, edit := range map[string]func(*game){
		"jump needs a control":                func(g *game) { g.row(keys, "jump").Clear(0) },
		"fire needs a control":                func(g *game) { g.row(pad, "jump").Set(1, input.PadRightTrigger) },
		"M is in use for map":                 func(g *game) { g.row(keys, "jump").Set(0, input.KeyM) },
		"Left Stick Up is in use for move":    func(g *game) { g.row(pad, "jump").Set(0, input.PadLeftStick.Part(input.Up)) },
		"W is in use for move up":             func(g *game) { g.row(keys, "next").Set(0, input.KeyW) },
		"B does not suit move up":             func(g *game) { g.row(keys, "move up").Set(0, input.PadEast) },
		"K does not suit look":                func(g *game) { g.row(keys, "look").Set(0, input.KeyK) },
		"Right Stick Up is in use for look, ": func(g *game) { g.row(pad, "use").Set(1, input.PadRightStick.Part(input.Up)) },
	} {
		g := newGame()
		if edit(g); !strings.HasPrefix(g.screen.Status().String(), want) || len(g.in.Changes().Actions) > 0 || g.saves > 0 {
			t.Errorf("got %q, want %q, with %s", g.screen.Status(), want, g.in.Changes().Bytes())
		}
	}
}

func TestRowsStayValidAsOthersAreClearedAndAddedTo(t *testing.T) {
	g := newGame()
	use, usePad, stick, up := g.row(keys, "use"), g.row(pad, "use"), g.row(pad, "move"), g.row(pad, "move up")
	use.Clear(0)
	usePad.Listen(0)
	g.Tap(input.PadNorth).Frame()
	use.Add()
	g.Tap(input.KeyF).Frame()
	g.want(t, rebind.Bound, pad, "use=Y")
	if b := use.Action().Bindings(); len(b) != 2 || b[1].Control != input.KeyF || b[1].Interaction.Kind != action.Holding {
		t.Errorf("the new key should be a hold too: %+v", b)
	}
	stick.Clear(0)
	up.Clear(0)
	g.want(t, rebind.Required, pad, "move=", "move up=D-pad Up")
	stick.Reset()
	g.row(keys, "jump").Set(5, input.KeyW)
	g.want(t, rebind.Moved, keys, "jump=Space|W", "move up=Up", "next=Wheel Up|Ctrl + N")
	g.row(keys, "move up").Set(1, input.KeyI)
	if got := up.Action().Prompt(); got != "I A S D" {
		t.Errorf("the prompt is %q", got)
	}
}

func TestEveryDeviceAloneCanGiveUp(t *testing.T) {
	for name, c := range map[string]struct {
		devices []input.Device
		leave   func(*game)
	}{
		"Escape":        {[]input.Device{keys, pad}, func(g *game) { g.Tap(input.KeyEscape) }},
		"Start":         {[]input.Device{keys, pad}, func(g *game) { g.Tap(input.PadStart) }},
		"east":          {[]input.Device{keys}, func(g *game) { g.Tap(input.PadEast) }},
		"Cancel":        {[]input.Device{keys, pad}, func(g *game) { g.Click(20, 20) }},
		"a click":       {[]input.Device{pad}, func(g *game) { g.Click(400, 300) }},
		"a touch":       {[]input.Device{keys, pad}, func(g *game) { g.Touch(0, 400, 300).Frame().Lift(0) }},
		"a touch on it": {[]input.Device{input.DeviceTouch}, func(g *game) { g.Touch(0, 20, 20).Lift(0) }},
		"waiting":       {[]input.Device{keys, pad}, func(g *game) { g.Wait(5100 * time.Millisecond) }},
		"closing":       {[]input.Device{keys, pad}, func(g *game) { g.screen.Close(); g.Tap(input.KeyK, input.PadNorth) }},
	} {
		for _, device := range c.devices {
			g := newGame()
			other := g.in.Button("other", input.KeyEscape, input.PadStart, input.PadEast, input.MouseLeft, input.Tap)
			g.in.Pointer.UI.Add(pointer.Rect(geom.XYWH(0, 0, 800, 600))).On(pointer.Click, func(*pointer.Event) {
				t.Errorf("%s clicked the interface too", name)
			})
			g.row(device, "jump").Listen(0)
			g.Frame()
			c.leave(g)
			if g.Frame(); g.screen.IsListening() || g.in.IsListening() || g.saves > 0 || other.JustPressed() {
				t.Errorf("%s on %v: %v", name, device, g.screen.Status())
			}
		}
	}
}

func TestALeftClickIsHeardAnywhereElseUnderAnyClaim(t *testing.T) {
	g := newGame()
	g.in.Taken = controls.Claims{Mouse: true, Keyboard: true}
	g.row(keys, "jump").Listen(0)
	g.Click(400, 300).Frame()
	g.want(t, rebind.Swapped, keys, "jump=Left Click", "fire=Space")
}

func TestARowForOnePadIgnoresAnother(t *testing.T) {
	in := controls.New()
	in.Button("jump", action.Binding{Control: input.PadSouth, Pad: 1})
	screen := rebind.New(in.Map, rebind.Config{})
	d := inputtest.New(func(f input.Frame) {
		in.Update(f)
		screen.Update()
	})
	d.Plug("first")
	d.Pad = 1
	d.Plug("second").Frame()
	screen.Rows(pad)[0].Listen(0)
	if d.Wait(time.Second).Tap(input.PadNorth).Frame(); !screen.IsListening() {
		t.Fatalf("after a press on the other pad: %v", screen.Status())
	}
	d.Pad = 0
	d.Tap(input.PadWest).Frame()
	if got := in.Actions()[0].Bindings(); got[0].Control != input.PadWest || got[0].Pad != 1 {
		t.Errorf("after a press on its own pad the bindings are %+v", got)
	}
}

func TestResettingTheKeysMendsABindingThatAPadSpoiled(t *testing.T) {
	g := newGame()
	if err := g.row(keys, "move up").Action().Slots()[0].Set(input.PadEast); err != nil {
		t.Fatal(err)
	}
	g.screen.Reset(keys)
	g.want(t, rebind.Restored, keys, "move up=W|Up")
	if g.screen.Reset(pad); len(g.in.Changes().Actions) > 0 {
		t.Errorf("%s", g.in.Changes().Bytes())
	}
}

func TestNoRunOfEditsLeavesAnActionUnusableOrTwoOnOnePress(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
	choices := []input.Control{
		input.KeyW, input.KeyS, input.KeyArrowUp, input.KeySpace, input.KeyE, input.KeyN, input.KeyM, input.KeyK, input.KeyZ,
		input.MouseLeft, input.WheelUp, input.Wheel, input.MouseMotion, input.PadSouth, input.PadWest, input.PadUp,
		input.PadSelect, input.PadLeftStick, input.PadRightStick, input.PadLeftX, input.PadRightStick.Part(input.Up),
	}
	for seed := range uint64(6) {
		g, random := newGame(), rand.New(rand.NewPCG(seed, 7))
		rows := append(g.screen.Rows(keys), g.screen.Rows(pad)...)
		for step := range 80 {
			row, cell := rows[random.IntN(len(rows))], random.IntN(3)
			switch random.IntN(12) {
			case 0, 1, 2:
				row.Clear(cell)
			case 3:
				row.Reset()
			case 4:
				g.screen.Reset(row.Device())
			default:
				row.Set(cell, choices[random.IntN(len(choices))])
			}
			if fault := g.fault(rows); fault != "" {
				t.Fatalf("seed %d, step %d: %s, after %q: %s", seed, step, fault, g.screen.Status(), g.in.Changes().Bytes())
			}
		}
		g.screen.Reset(keys)
		if g.screen.Reset(pad); len(g.in.Changes().Actions) > 0 {
			t.Fatalf("seed %d: a reset left %s", seed, g.in.Changes().Bytes())
		}
	}
}

func (g *game) fault(rows []*rebind.Row) string {
	for _, row := range rows {
		name := row.Action().Name()
		hasNone := row.Device() == pad && (name == "next" || name == "lean")
		byStick := row.Device() == pad && name == "move" && (row.Role() == action.RoleControl || g.row(pad, "move").Len() > 0)
		if row.Len() == 0 && name != "use" && !hasNone && !byStick {
			return row.Name() + " has no control"
		}
		for _, slot := range row.Action().Slots() {
			for _, other := range slot.Conflicts() {
				if other.Action.Name() != name || other.Role != slot.Role {
					return name + " clashes with " + other.Action.Name()
				}
			}
		}
	}
	return ""
}

func Example() {
	in := controls.New()
	in.Axis("run", action.TwoWay(input.KeyA, input.KeyD), input.PadLeftX)
	in.Button("jump", input.KeySpace, input.PadSouth)
	screen := rebind.New(in.Map, rebind.Config{})
	player := inputtest.New(func(f input.Frame) {
		in.Update(f)
		screen.Update()
	})

	rows := screen.Rows(input.DeviceKeyboard)
	rows[2].Listen(0)
	fmt.Println(screen.Status())
	player.Tap(input.KeyD).Frame()
	fmt.Println(screen.Status())
	for _, row := range rows {
		fmt.Println(row.Name(), "=", row.Label(0))
	}
	// Output:
	// Press a key for jump. Esc cancels.
	// jump is now on D, swapped with run positive.
	// run negative = A
	// run positive = Space
	// jump = D
}

func TestAnUndeclaredActionIsNamedAtOnce(t *testing.T) {
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, "Config.Actions[1] has not been declared") {
			t.Errorf("it said %q", message)
		}
	}()
	in := controls.New()
	var dash action.Button
	rebind.New(in.Map, rebind.Config{Actions: []action.Action{in.Button("jump", input.KeySpace).Action, dash.Action}})
}

func TestAnOutcomeSaysThatItChangedSomethingJustWhenTheGameIsToldToSave(t *testing.T) {
	for _, key := range []input.Control{input.KeyJ, input.KeyW, input.KeyM, input.KeyEscape} {
		g := newGame()
		rows := g.screen.Rows(keys)
		rows[slices.IndexFunc(rows, func(r *rebind.Row) bool { return r.Action().Name() == "jump" })].Listen(0)
		g.Frame().Tap(key).Wait(time.Second)
		if outcome := g.screen.Status().Outcome; outcome == rebind.Listening || outcome.Changed() != (g.saves > 0) {
			t.Errorf("%v was %v, with %d saves", key, outcome, g.saves)
		}
	}
}
