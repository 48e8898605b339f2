// Package drive is a ready-made scheme for a car: keys with ramped steering, a pad with triggers, or tilt with two pedals
// and a handbrake in, a [car.Command] out.
package drive

import (
	"github.com/reins/reins/controls"
	"github.com/reins/reins/controls/internal/scheme"
	"github.com/reins/reins/input"
	"github.com/reins/reins/input/action"
	"github.com/reins/reins/input/onscreen"
	"github.com/reins/reins/motion/car"
	"github.com/reins/reins/tick"
)

// Scheme is a driver's controls. Its actions are in the default set, so a set that blocks, such as a menu's, lets go of
// the wheel and the pedals.
type Scheme struct {
	*controls.Controls
	// NoTilt steers with a slider on the screen, as happens anyway on a device that reports no motion.
	NoTilt bool

	// Steer is A and D, the arrows, the left stick and tilt. Keys are ramped, so that a tap is a small correction.
	Steer action.Axis
	// Throttle is W, up and the right trigger, Brake S, down and the left trigger, and Handbrake Space and south.
	Throttle, Brake, Handbrake action.Button
	// Headlights is L and north, Horn H and the left stick's click, and Respawn R and select.
	Headlights, Horn, Respawn action.Button
	// Tilt is the steering on a phone. Call its Calibrate to make the present angle straight ahead.
	Tilt *onscreen.Widget

	slider  *onscreen.Widget
	sensed  bool
	steps   *action.Reader
	buttons scheme.Buttons[car.Buttons]
}

// New returns the scheme with its default bindings.
func New() *Scheme {
	c := controls.New()
	s := &Scheme{Controls: c, steps: c.NewReader(), Tilt: onscreen.Tilt(onscreen.TiltConfig{})}
	s.slider = onscreen.Slider(onscreen.BottomLeft).Sized(148, 56).Labeled("Steer")
	keys := action.Binding{
		Negative: []input.Control{input.KeyA, input.KeyArrowLeft}, Positive: []input.Control{input.KeyD, input.KeyArrowRight},
		Opposite: action.LastWins,
	}
	s.Steer = c.Axis("steer", keys, action.Binding{Control: input.PadLeftX, Curve: 1.5}, s.Tilt, s.slider).
		WithRamp(action.DefaultRamp())

	trigger := func(c input.Control) action.Binding {
		return action.Binding{Control: c, DeadZone: action.DeadZone{Min: 0.04, Max: 0.98}}
	}
	// A thumb rocks from one pedal to the other without lifting.
	pedal := func(label string, x float64) *onscreen.Widget {
		config := onscreen.AxisButtonConfig{Value: 1, ButtonConfig: onscreen.ButtonConfig{SlideOn: true, SlideOff: true}}
		return onscreen.AxisButtonWith(onscreen.BottomRight, config).Sized(68, 112).Shifted(x, 0).Labeled(label)
	}
	s.Throttle = c.Button("throttle", input.KeyW, input.KeyArrowUp, trigger(input.PadRightTrigger), pedal("Go", 0))
	s.Brake = c.Button("brake", input.KeyS, input.KeyArrowDown, trigger(input.PadLeftTrigger), pedal("Brake", -80))
	s.Handbrake = c.Button("handbrake", input.KeySpace, input.PadSouth,
		onscreen.Button(onscreen.BottomLeft).Shifted(0, -76).Labeled("Drift"))
	for _, a := range []action.Action{s.Steer.Action, s.Throttle.Action, s.Brake.Action} {
		a.SetCarryHeld(true)
	}
	s.Headlights = s.Carry(car.Headlights, c.Button("headlights", input.KeyL, input.PadNorth))
	s.Horn = s.Carry(car.Horn, c.Button("horn", input.KeyH, input.PadLeftClick))
	s.Respawn = s.Carry(car.Respawn, c.Button("respawn", input.KeyR, input.PadSelect))
	return s
}

// Carry puts one of the game's own buttons into commands, as one of their top eight bits, and returns it.
func (s *Scheme) Carry(bit car.Buttons, button action.Button) action.Button {
	return s.buttons.Add(bit, button)
}

// Adopt is [action.Map.Apply] for a file that may come from another game or from Unity. It takes "Horizontal" for steer,
// the two sides of "Vertical" for the pedals, and "Jump" for the handbrake, or else the parts of "Player/Move".
func (s *Scheme) Adopt(file action.File) error {
	return scheme.Adopt(s.Map, file, map[string]scheme.Alias{
		"steer":     {Names: []string{"Horizontal", "Move"}, Part: input.X},
		"throttle":  {Names: []string{"Vertical", "Move"}, Part: input.Up},
		"brake":     {Names: []string{"Vertical", "Move"}, Part: input.Down},
		"handbrake": {Names: []string{"Jump"}},
	})
}

// Update takes a host's frame. Call it once a frame, before the steps.
func (s *Scheme) Update(frame input.Frame) {
	for i := range frame.Events {
		e := &frame.Events[i]
		s.sensed = s.sensed || e.Kind == input.KindMotion && e.Gravity.Unit().LenSq() > 0
	}
	s.Tilt.Hidden, s.slider.Hidden = s.NoTilt, s.sensed && !s.NoTilt
	s.Controls.Update(frame)
}

// Command returns what the driver asks for during a step. Call it once for each step, in order.
func (s *Scheme) Command(step tick.Step) car.Command {
	s.steps.Advance(step.End)
	c := car.Command{
		Steer: s.Steer.In(s.steps).Value(), Throttle: s.pedal(s.Throttle), Brake: s.pedal(s.Brake),
		Handbrake: s.pedal(s.Handbrake),
	}
	c.Held, c.Pressed = s.buttons.Read(s.steps)
	return c.Quantized()
}

// pedal counts a press that was over before the step's end as lasting the step.
func (s *Scheme) pedal(b action.Button) float64 {
	if b = b.In(s.steps); b.JustPressed() && !b.IsHeld() && !b.JustCanceled() {
		return 1
	}
	return b.Value()
}

// Discard forgets the presses that no step has used. Call it after a time in which no steps were run.
func (s *Scheme) Discard() { s.steps.Discard() }
