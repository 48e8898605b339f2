// Package twinstick is a ready-made scheme for a top-down game, in 2D or 3D: keys with the mouse aiming, a pad with two
// sticks or one, or two touch sticks in, a [topdown.Command] out. Up is always up the screen, however the camera turns.
package twinstick

import (
	"cmp"

	"github.com/reins/reins/camera"
	"github.com/reins/reins/controls"
	"github.com/reins/reins/controls/internal/scheme"
	"github.com/reins/reins/geom"
	"github.com/reins/reins/input"
	"github.com/reins/reins/input/action"
	"github.com/reins/reins/input/onscreen"
	"github.com/reins/reins/motion/topdown"
	"github.com/reins/reins/tick"
)

// Config holds the scheme's settings. A field that is left at zero takes its default.
type Config struct {
	// OneStick makes a pad's left stick aim, and its bumpers go forward (right) and back (left) along the aim.
	OneStick bool
	// AimHeight is how far above the feet the mouse aims in 3D, in metres. Set it to the gun's height, so that shots pass
	// through the cursor. The default is 0.
	AimHeight float64
	// AimRange is the farthest that the mouse aims in 3D, in metres. The default is 50.
	AimRange float64
	// StillRadius is how near the character, in dp, the cursor leaves the facing alone. The default is 12; with too
	// little the character whirls as the cursor crosses it.
	StillRadius float64
	// NoAutoFire stops the right touch stick from firing while it is pushed.
	NoAutoFire bool
}

// DefaultConfig returns the settings that a scheme starts with.
func DefaultConfig() Config { return Config{AimRange: 50, StillRadius: 12} }

// Scheme is a top-down player's controls. Its actions are in the default set, so a set that blocks, such as a menu's,
// stops the player.
type Scheme struct {
	*controls.Controls
	// Config may be changed at any time.
	Config Config

	// Move is WASD, the arrows, the left stick and the D-pad. Aim is the right stick, and Point the cursor's position.
	Move, Aim, Point action.Vector
	// Advance is the bumpers, for a pad with one stick.
	Advance action.Axis
	// Fire is the left button and the right trigger, Use E and west, and Dash Space and south.
	Fire, Use, Dash action.Button

	steps     *action.Reader
	buttons   scheme.Buttons[topdown.Buttons]
	face      geom.Vec2
	autoFired bool
}

// New returns the scheme with its default bindings.
func New() *Scheme {
	c := controls.New()
	s := &Scheme{Controls: c, Config: DefaultConfig(), steps: c.NewReader()}
	s.Move = c.Vector("move", action.WASD, action.Arrows, action.LeftStick, action.DPad,
		onscreen.Stick(onscreen.LeftHalf).Labeled("Move"))
	s.Aim = c.Vector("aim", action.Binding{Control: input.PadRightStick, DeadZone: action.DeadZone{Min: 0.25, Max: 0.925}},
		onscreen.Stick(onscreen.RightHalf).Labeled("Aim"))
	s.Move.SetCarryHeld(true)
	s.Aim.SetCarryHeld(true)
	s.Point = c.Vector("point", input.Cursor)
	s.Advance = c.Axis("advance", action.TwoWay(input.PadLeftBumper, input.PadRightBumper))
	small := func(label string, x float64) *onscreen.Widget {
		return onscreen.Button(onscreen.BottomRight).Sized(56, 56).Shifted(x, -148).Labeled(label)
	}
	s.Fire = s.Carry(topdown.Fire, c.Button("fire", input.MouseLeft, input.PadRightTrigger))
	s.Use = s.Carry(topdown.Use, c.Button("use", input.KeyE, input.PadWest, small("Use", -72)))
	s.Dash = s.Carry(topdown.Dash, c.Button("dash", input.KeySpace, input.PadSouth, small("Dash", 0)))
	return s
}

// Carry puts one of the game's own buttons into commands, as one of their top eight bits, and returns it.
func (s *Scheme) Carry(bit topdown.Buttons, button action.Button) action.Button {
	return s.buttons.Add(bit, button)
}

// Adopt is [action.Map.Apply] for a file that may come from another game or from Unity. It takes "Player/Move", or
// "Horizontal" and "Vertical", for move, and so on.
func (s *Scheme) Adopt(file action.File) error {
	return scheme.Adopt(s.Map, file, map[string]scheme.Alias{
		"move": {X: "Horizontal", Y: "Vertical"}, "use": {Names: []string{"Interact"}}, "dash": {Names: []string{"Jump"}},
		"fire": {Names: []string{"Fire1", "Attack", "Shoot"}},
	})
}

// Discard forgets the presses that no step has used. Call it after a time in which no steps were run.
func (s *Scheme) Discard() { s.steps.Discard() }

// IsMouseAiming reports whether the mouse, and not a stick, is aiming. That is when to draw a cursor in the world.
func (s *Scheme) IsMouseAiming() bool {
	last := s.LastDevice()
	return last != input.DevicePad && last != input.DeviceTouch && s.Aim.Value() == (geom.Vec2{}) &&
		s.Point.Value() != (geom.Vec2{})
}

// WantsCursorVisible reports whether the host should show the system's cursor, for a game that draws its own while
// the mouse aims. It shows over the interface and while the controls are off.
func (s *Scheme) WantsCursorVisible() bool { return !s.Point.IsActive() || s.Pointer.Hovered() != nil }

// Command2D returns what the player asks for during a step, for a character at a position in a 2D world. A game that
// does not scroll passes the zero camera. Call it once for each step, in order.
func (s *Scheme) Command2D(step tick.Step, view camera.Camera2D, position geom.Vec2) topdown.Command {
	s.steps.Advance(step.End)
	cursor, zoom := s.Point.In(s.steps).Value(), 1.0
	if !view.Viewport.IsEmpty() {
		cursor, zoom = view.ScreenToWorld(cursor), cmp.Or(view.Zoom, 1)
	}
	return s.command(geom.V2(1, 0).Rotate(view.Rotation), cursor.Sub(position), 1/zoom)
}

// Command3D is [Scheme.Command2D] for a character whose feet are at a point in a 3D world.
func (s *Scheme) Command3D(step tick.Step, view camera.Camera, feet geom.Vec3) topdown.Command {
	s.steps.Advance(step.End)
	toCursor := s.aimPoint(view, feet, s.Point.In(s.steps).Value()).Sub(feet)
	return s.command(rightOf(view), geom.V2(toCursor.X, toCursor.Z), view.PixelSize(feet))
}

// AimPoint returns where the mouse aims in a 3D world. Above the horizon it is at AimRange, the way that the cursor points.
func (s *Scheme) AimPoint(view camera.Camera, feet geom.Vec3) geom.Vec3 {
	return s.aimPoint(view, feet, s.Point.Value())
}

func (s *Scheme) aimPoint(view camera.Camera, feet geom.Vec3, cursor geom.Vec2) geom.Vec3 {
	ray, _ := view.Ray(cursor)
	gun, reach := feet.Add(geom.V3(0, s.Config.AimHeight, 0)), cmp.Or(s.Config.AimRange, DefaultConfig().AimRange)
	if distance, ok := (geom.Plane{Normal: geom.V3(0, 1, 0), Offset: gun.Y}).Raycast(ray); ok {
		return gun.Add(ray.At(distance).Sub(gun).ClampLen(reach))
	}
	return gun.AddScaled(ray.Direction.Flat().Unit(), reach)
}

// Lean returns the way on the ground that a 3D camera should lean, with a length of at most 1: the aiming stick, or the
// cursor's offset from the middle of the view.
func (s *Scheme) Lean(view camera.Camera) geom.Vec2 {
	aim := s.Aim.Value()
	switch {
	case s.IsMouseAiming():
		aim = view.ScreenToViewport(s.Point.Value()).Scale(2).Sub(geom.V2(1, 1)).FlipY()
	case s.isOneStick():
		aim = s.Move.Value()
	}
	return onGround(aim.ClampLen(1), rightOf(view))
}

func (s *Scheme) isOneStick() bool { return s.Config.OneStick && s.LastDevice() == input.DevicePad }

// rightOf uses the camera's right, which unlike its forward is still level when it looks straight down.
func rightOf(view camera.Camera) geom.Vec2 {
	right := view.Pose.Rotation.Right()
	return geom.V2(right.X, right.Z).Unit()
}

func onGround(stick, right geom.Vec2) geom.Vec2 {
	return right.Scale(stick.X).AddScaled(geom.V2(right.Y, -right.X), stick.Y)
}

// command takes the screen's right and the way to the cursor, on the ground, and the size of a pixel there.
func (s *Scheme) command(right, toCursor geom.Vec2, pixel float64) topdown.Command {
	var c topdown.Command
	c.Held, c.Pressed = s.buttons.Read(s.steps)
	move, aim := onGround(s.Move.In(s.steps).Value(), right), onGround(s.Aim.In(s.steps).Value(), right)
	switch {
	case s.isOneStick() && s.Move.IsActive():
		s.face = cmp.Or(move.Unit(), s.face, onGround(geom.V2(0, 1), right))
		move = s.face.Scale(s.Advance.In(s.steps).Value())
	case !s.IsMouseAiming():
		s.face = aim.Unit()
	case toCursor.Len() > s.Screen().Pixels(cmp.Or(s.Config.StillRadius, DefaultConfig().StillRadius))*pixel:
		s.face = toCursor.Unit()
	}
	c.Move, c.Face = move, s.face

	fires := !s.Config.NoAutoFire && s.LastDevice() == input.DeviceTouch && s.Aim.In(s.steps).IsHeld() && s.Fire.IsActive()
	if fires {
		c.Held |= topdown.Fire
	}
	if fires && !s.autoFired {
		c.Pressed |= topdown.Fire
	}
	s.autoFired = fires
	return c.Quantized()
}
