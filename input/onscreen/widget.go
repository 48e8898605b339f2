// Package onscreen turns fingers and tilt into sticks, buttons, pedals, touch pads and sliders.
//
// A [Layout] holds the widgets, gives each finger to at most one, and feeds their values to actions as virtual controls.
// It draws nothing: a game draws each of [Layout.Widgets] from its Kind, Bounds and Knob. With package controls, a widget
// is simply passed as one of an action's sources.
package onscreen

import (
	"github.com/reins/reins/geom"
	"github.com/reins/reins/input"
)

// Kind says how a widget behaves, and so how to draw it.
type Kind uint8

// The kinds. Sticks and buttons are round, and the others fill their bounds. Tilt has nothing to draw.
const (
	KindStick Kind = iota + 1
	KindButton
	KindAxisButton
	KindTouchPad
	KindSlider
	KindTilt
)

// Place is where a widget sits in the screen's safe area.
type Place uint8

// The places. At the last three a widget answers to a touch anywhere in that part of the screen, except on another one.
const (
	BottomLeft Place = iota
	Bottom
	BottomRight
	Left
	Center
	Right
	TopLeft
	Top
	TopRight
	LeftHalf
	RightHalf
	WholeScreen
)

func (p Place) isZone() bool { return p >= LeftHalf }

// anchor returns the place as shares of the safe area's width and height.
func (p Place) anchor() geom.Vec2 {
	switch p {
	case LeftHalf:
		p = BottomLeft
	case RightHalf:
		p = BottomRight
	case WholeScreen:
		p = Bottom
	default:
	}
	return geom.V2(float64(p%3)/2, 1-float64(p/3)/2)
}

const (
	// margin is the gap between a widget and the edge that it is anchored to, in dp.
	margin = 24
	// reach is how far outside a widget a thumb may land, in dp.
	reach = 8
)

// Widget is one on-screen control. Its fields may be changed between frames, except for Name and Control.
type Widget struct {
	// Name identifies it in a saved layout. Package controls names it after its action.
	Name string
	// Label is for the game to draw on it.
	Label string
	// Control is what it sets. It defaults to the virtual control of its Name.
	Control input.Control
	Place   Place
	// Offset moves it from its place, in dp with Y down. It never leaves the safe area.
	Offset geom.Vec2
	// Size is in dp. Half a stick's width is its full deflection.
	Size geom.Vec2
	// Hidden switches it off.
	Hidden bool

	kind     Kind
	behavior behavior
	layout   *Layout
	channel  *channel
	// home is the geometry that the game gave it, once a player has changed that.
	home *geometry

	fingers int
	// finger is where it is held, in pixels, and offset how far that is from its origin, in dp.
	finger, offset geom.Vec2
	value          geom.Vec2
}

// behavior is what tells the kinds of widget apart. The layout keeps the widget's finger and offset up to date.
type behavior interface {
	// grab is called when a finger lands, with the offset from the widget's middle.
	grab(w *Widget)
	// move is called after grab and after each move, with the change in dp.
	move(w *Widget, delta geom.Vec2)
	// release is called when the last finger has gone.
	release(w *Widget)
}

// Shifted sets the offset, in dp with Y down, and returns the widget.
func (w *Widget) Shifted(x, y float64) *Widget {
	w.Offset = geom.V2(x, y)
	return w
}

// Sized sets the size, in dp, and returns the widget.
func (w *Widget) Sized(width, height float64) *Widget {
	w.Size = geom.V2(width, height)
	return w
}

// Labeled sets the label and returns the widget.
func (w *Widget) Labeled(label string) *Widget {
	w.Label = label
	return w
}

// AppendControls appends the control that the widget sets, which makes it an [input.Source].
func (w *Widget) AppendControls(dst []input.Control) []input.Control { return append(dst, w.Control) }

// Kind returns the widget's kind.
func (w *Widget) Kind() Kind { return w.kind }

// IsHeld reports whether a finger is on the widget.
func (w *Widget) IsHeld() bool { return w.fingers > 0 }

// IsVisible reports whether the game should draw the widget.
func (w *Widget) IsVisible() bool { return w.isEnabled() && w.kind != KindTilt && w.layout.IsVisible() }

func (w *Widget) isEnabled() bool {
	return w.layout != nil && !w.Hidden && (w.layout.Enabled == nil || w.layout.Enabled(w))
}

// Value returns what the widget reads, with +Y up. One with a single number has it in X.
func (w *Widget) Value() geom.Vec2 {
	if w.kind == KindAxisButton && w.channel != nil {
		return geom.Vec2{X: w.channel.axis}
	}
	return w.value
}

func (w *Widget) screen() input.Screen {
	if w.layout == nil {
		return input.Screen{}
	}
	return w.layout.screen
}

func (w *Widget) radius() float64 { return max(w.Size.X/2, 1) }

// Bounds returns where to draw the widget, in pixels. A stick that is held is where its thumb has put it, and a touch
// pad in a part of the screen fills that part.
func (w *Widget) Bounds() geom.Rect {
	rest := w.restBounds()
	switch {
	case w.kind == KindTouchPad:
		return w.Zone()
	case w.kind == KindStick && w.IsHeld():
		return rest.Add(w.finger.AddScaled(w.offset, -w.screen().Pixels(1)).Sub(rest.Center()))
	}
	return rest
}

// Knob returns where to draw the part that moves, in pixels.
func (w *Widget) Knob() geom.Vec2 {
	bounds := w.Bounds()
	switch b := w.behavior.(type) {
	case *stick:
		if w.IsHeld() {
			return bounds.Center().AddScaled(b.Axes.keep(w.offset).ClampLen(w.radius()), w.screen().Pixels(1))
		}
	case *slider:
		along, travel := b.track(w)
		return bounds.Center().AddScaled(along, w.value.X*w.screen().Pixels(travel))
	case *touchPad:
		if w.IsHeld() {
			return w.finger
		}
	}
	return bounds.Center()
}

// Zone returns the part of the screen, in pixels, in which a touch takes the widget.
func (w *Widget) Zone() geom.Rect {
	zone := geom.Rect{Max: w.screen().Size}
	switch w.Place {
	case LeftHalf:
		zone.Max.X /= 2
	case RightHalf:
		zone.Min.X = zone.Max.X / 2
	case WholeScreen:
	default:
		return w.restBounds()
	}
	return zone
}

func (w *Widget) restBounds() geom.Rect {
	screen := w.screen()
	half := w.Size.Scale(screen.Pixels(0.5))
	room := inset(screen.SafeArea(), half)
	center := room.Clamp(w.anchorPoint().AddScaled(w.Offset, screen.Pixels(1)))
	return geom.Rect{Min: center.Sub(half), Max: center.Add(half)}
}

// anchorPoint is where the widget's middle would be with no offset.
func (w *Widget) anchorPoint() geom.Vec2 {
	return w.Place.center(w.screen(), w.Size)
}

func (p Place) center(screen input.Screen, size geom.Vec2) geom.Vec2 {
	room := inset(screen.SafeArea(), size.Scale(0.5).Add(geom.V2(margin, margin)).Scale(screen.Pixels(1)))
	return room.Min.Add(room.Size().Mul(p.anchor()))
}

// Rect returns, in pixels, where a widget of a size in dp would sit. It keeps a button of the game's own interface in
// its corner of any screen.
func (p Place) Rect(screen input.Screen, width, height float64) geom.Rect {
	center, half := p.center(screen, geom.V2(width, height)), geom.V2(width, height).Scale(screen.Pixels(0.5))
	return geom.Rect{Min: center.Sub(half), Max: center.Add(half)}
}

// inset shrinks a rectangle, at most to its middle.
func inset(r geom.Rect, by geom.Vec2) geom.Rect {
	by = geom.V2(min(by.X, r.Size().X/2), min(by.Y, r.Size().Y/2))
	return geom.Rect{Min: r.Min.Add(by), Max: r.Max.Sub(by)}
}

// covers reports whether a point is on the widget at rest, or within some dp of it.
func (w *Widget) covers(point geom.Vec2, slack float64) bool {
	bounds := w.restBounds().Grow(w.screen().Pixels(slack))
	if w.kind != KindStick && w.kind != KindButton {
		return bounds.Contains(point)
	}
	size := bounds.Size()
	return point.Sub(bounds.Center()).Mul(geom.V2(2/size.X, 2/size.Y)).LenSq() <= 1
}
