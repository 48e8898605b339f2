// Package inputtest lets a game's tests press keys, move sticks and touch the screen, with no window.
//
// A [Driver] plays the host. Its verbs queue events at its present time, and [Driver.Frame] and [Driver.Wait] deliver
// them to the game.
package inputtest

import (
	"fmt"
	"time"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/input"
)

// Driver is a pretend host, with a clock that starts at 0 and a screen of 800 by 600 pixels at one pixel a dp.
type Driver struct {
	// FrameTime is the length of a frame. The default is 1/60 s.
	FrameTime time.Duration
	// Pad is the pad that pad controls are pressed on. The default is 0.
	Pad input.PadID

	update  func(input.Frame)
	queue   input.Queue
	now     time.Duration
	mouse   geom.Vec2
	fingers map[input.TouchID]geom.Vec2
}

// New returns a driver that passes each frame to update, which may be an Update method.
func New(update func(input.Frame)) *Driver {
	d := &Driver{FrameTime: time.Second / 60, update: update, fingers: map[input.TouchID]geom.Vec2{}}
	d.SetScreen(input.Screen{Size: geom.V2(800, 600), Density: 1})
	return d
}

// Now returns the driver's time.
func (d *Driver) Now() time.Duration { return d.now }

// Skip lets time pass with no frame, to place an event inside one.
func (d *Driver) Skip(duration time.Duration) *Driver {
	d.now += duration
	return d
}

// Flush runs a frame at the present time.
func (d *Driver) Flush() *Driver {
	d.update(d.queue.Frame(d.now))
	return d
}

// Frame lets one frame's time pass, and runs it.
func (d *Driver) Frame() *Driver { return d.Skip(d.FrameTime).Flush() }

// Wait runs frames for exactly a length of time. The last may be short.
func (d *Driver) Wait(duration time.Duration) *Driver {
	for end := d.now + duration; d.now < end; {
		d.Skip(min(max(d.FrameTime, time.Microsecond), end-d.now)).Flush()
	}
	return d
}

// Push queues any event, at the present time.
func (d *Driver) Push(e input.Event) *Driver {
	e.Time = d.now
	d.queue.Push(e)
	return d
}

// Set sets a key, a mouse button, or a pad's button or axis. It panics for any other control.
func (d *Driver) Set(c input.Control, value float64) *Driver {
	switch t := c.Traits(); {
	case t.Device == input.DeviceKeyboard:
		return d.Push(input.Event{Kind: input.KindKey, Control: c, Down: value != 0})
	case t.Device == input.DeviceMouse && t.Measure == input.Digital:
		return d.Push(input.Event{Kind: input.KindMouseButton, Control: c, Down: value != 0})
	case t.Device == input.DevicePad && t.Dimensions == 1:
		return d.Push(input.Event{Kind: input.KindPad, Pad: d.Pad, Control: c, Value: value})
	}
	panic(fmt.Sprintf("inputtest: %q is not a key, a button or a pad's axis", c))
}

func (d *Driver) setAll(controls []input.Control, value float64) *Driver {
	for _, c := range controls {
		d.Set(c, value)
	}
	return d
}

// Press pushes keys or buttons down, in order.
func (d *Driver) Press(controls ...input.Control) *Driver { return d.setAll(controls, 1) }

// Release lets keys or buttons up.
func (d *Driver) Release(controls ...input.Control) *Driver { return d.setAll(controls, 0) }

// Tap presses and releases keys or buttons, one after another, in no time.
func (d *Driver) Tap(controls ...input.Control) *Driver {
	for _, c := range controls {
		d.Press(c).Release(c)
	}
	return d
}

// Stick moves [input.PadLeftStick] or [input.PadRightStick], with +Y up.
func (d *Driver) Stick(stick input.Control, x, y float64) *Driver {
	return d.Set(stick.Part(input.X), x).Set(stick.Part(input.Y), y)
}

// Plug connects the driver's pad.
func (d *Driver) Plug(name string) *Driver {
	return d.Push(input.Event{Kind: input.KindPadConnection, Pad: d.Pad, Down: true, Label: name})
}

// Unplug disconnects the driver's pad.
func (d *Driver) Unplug() *Driver {
	return d.Push(input.Event{Kind: input.KindPadConnection, Pad: d.Pad})
}

// Type queues typed text, with no key events.
func (d *Driver) Type(text string) *Driver {
	for _, r := range text {
		d.Push(input.Event{Kind: input.KindText, Rune: r})
	}
	return d
}

// MouseTo moves the mouse to a point.
func (d *Driver) MouseTo(x, y float64) *Driver { return d.MouseBy(x-d.mouse.X, y-d.mouse.Y) }

// MouseBy moves the mouse by a distance, with Y down.
func (d *Driver) MouseBy(dx, dy float64) *Driver {
	d.mouse = d.mouse.Add(geom.V2(dx, dy))
	return d.Push(input.Event{Kind: input.KindMouseMove, Position: d.mouse, Delta: geom.V2(dx, dy)})
}

// Click puts the mouse at a point, with no movement for a view to turn by, and taps its left button.
func (d *Driver) Click(x, y float64) *Driver {
	d.mouse = geom.V2(x, y)
	return d.Push(input.Event{Kind: input.KindMouseMove, Position: d.mouse}).Tap(input.MouseLeft)
}

// Wheel turns the wheel by a number of notches, up if positive.
func (d *Driver) Wheel(notches float64) *Driver {
	return d.Push(input.Event{Kind: input.KindWheel, Delta: geom.V2(0, notches)})
}

// Touch puts a finger down at a point, or moves it there if it is down.
func (d *Driver) Touch(id input.TouchID, x, y float64) *Driver {
	phase := input.Began
	if _, down := d.fingers[id]; down {
		phase = input.Moved
	}
	d.fingers[id] = geom.V2(x, y)
	return d.Push(input.Event{Kind: input.KindTouch, Touch: id, Phase: phase, Position: d.fingers[id]})
}

// Slide moves a finger that is down to a point, evenly over a length of time, and runs the frames meanwhile.
func (d *Driver) Slide(id input.TouchID, x, y float64, over time.Duration) *Driver {
	from, start := d.fingers[id], d.now
	for d.now < start+over {
		d.Skip(min(max(d.FrameTime, time.Microsecond), start+over-d.now))
		at := from.Lerp(geom.V2(x, y), float64(d.now-start)/float64(over))
		d.Touch(id, at.X, at.Y).Flush()
	}
	return d
}

// Lift ends a touch.
func (d *Driver) Lift(id input.TouchID) *Driver { return d.end(id, input.Ended) }

// CancelTouch has the system take a touch away.
func (d *Driver) CancelTouch(id input.TouchID) *Driver { return d.end(id, input.Canceled) }

func (d *Driver) end(id input.TouchID, phase input.Phase) *Driver {
	d.Push(input.Event{Kind: input.KindTouch, Touch: id, Phase: phase, Position: d.fingers[id]})
	delete(d.fingers, id)
	return d
}

// Gravity queues a motion sample. A phone on a table reads (0, 0, -1).
func (d *Driver) Gravity(x, y, z float64) *Driver {
	return d.Push(input.Event{Kind: input.KindMotion, Gravity: geom.V3(x, y, z)})
}

// SetFocus gives the window the focus, or takes it away.
func (d *Driver) SetFocus(focused bool) *Driver {
	d.queue.SetFocus(d.now, focused)
	return d
}

// SetCursorLock reports the cursor as locked or free.
func (d *Driver) SetCursorLock(locked bool) *Driver {
	d.queue.SetCursorLock(d.now, locked)
	return d
}

// SetScreen changes the screen.
func (d *Driver) SetScreen(screen input.Screen) *Driver {
	d.queue.SetScreen(d.now, screen)
	return d
}
