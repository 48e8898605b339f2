// Package gesture recognises taps, long presses, drags, swipes and pinches.
//
// The recognisers compete for each finger in an [Arena]: one wins and the others are cancelled, unless the game lets
// them run together. A game reads [Arena.Events], or binds an action to a control such as [input.SwipeLeft].
//
// Positions and distances in events are in pixels with Y down, and angles are in radians, clockwise from +X.
package gesture

import (
	"cmp"
	"math"
	"math/bits"
	"time"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/input"
)

// Kind is a kind of gesture. Kinds can be combined with |.
type Kind uint32

// The kinds. A Tap or a Swipe is over by the time that it is known, so each is one event, whose phase is Ended. The
// others have a Began, any number of Changed, and one Ended or Canceled.
const (
	// Press is a finger that may yet be a tap, for showing that it has been felt. It ends with the tap, or is cancelled
	// when the finger does something else.
	Press Kind = 1 << iota
	Tap
	LongPress
	Drag
	Swipe
	Pinch
)

// String returns the name of a single kind, such as "longpress".
func (k Kind) String() string {
	names := [...]string{"press", "tap", "longpress", "drag", "swipe", "pinch"}
	if i := bits.TrailingZeros32(uint32(k)); i < len(names) && k == 1<<i {
		return names[i]
	}
	return "gestures"
}

// Phase is how far along a gesture is.
type Phase uint8

// The phases.
const (
	Began Phase = iota + 1
	Changed
	Ended
	Canceled
)

// String returns the phase's name, such as "began".
func (p Phase) String() string {
	return [...]string{"none", "began", "changed", "ended", "canceled"}[p%(Canceled+1)]
}

// Direction is a way across the screen.
type Direction uint8

// The directions, clockwise.
const (
	NoDirection Direction = iota
	Right
	DownRight
	Down
	DownLeft
	Left
	UpLeft
	Up
	UpRight
)

// String returns the direction's name, such as "left" or "upleft".
func (d Direction) String() string {
	return [...]string{"none", "right", "downright", "down", "downleft", "left", "upleft", "up", "upright"}[d%(UpRight+1)]
}

// Event is a step in a gesture.
type Event struct {
	Kind  Kind
	Phase Phase
	Time  time.Duration
	// Touch is the finger, or 0 for a pinch.
	Touch input.TouchID
	// Position is where the finger is. For a pinch, or a tap with several fingers, it is their middle: the focus.
	Position geom.Vec2
	// Fingers is how many make the gesture.
	Fingers int
	// Count is 1 for a single tap, 2 for a double, and so on.
	Count int
	// Held is how long the finger has been down.
	Held time.Duration

	// Delta is how far a drag or a pinch's focus has moved since its last event, and Total since it landed.
	Delta, Total geom.Vec2
	// Velocity is set when a drag, swipe or pinch ends, in pixels a second. It is zero if the finger had stopped.
	Velocity geom.Vec2
	// Direction and Angle are those of a drag's latest movement, or of a whole swipe.
	Direction Direction
	Angle     float64
	// AfterLongPress marks a drag that began as a long press.
	AfterLongPress bool

	// Scale is how many times as far apart a pinch's fingers are as when they landed: above 1 is a stretch. ScaleChange
	// is the factor since its last event.
	Scale, ScaleChange float64
	// Rotation is how far a pinch has turned, and RotationChange how far since its last event.
	Rotation, RotationChange float64
}

// Config holds an arena's settings. A field that is left at zero takes its default.
type Config struct {
	// Kinds are the gestures that compete. The default is all. Without Pinch, each finger drags by itself.
	Kinds Kind
	// Together lists the groups that may share a finger. If it is nil, Drag|Swipe and LongPress|Drag may.
	Together []Kind

	// Slop is how far a finger may stray and still be at rest, in dp. The default is 8. Too little turns taps into drags.
	Slop float64
	// TapInterval is the most time from a tap to the landing of the next in a row. The default is 0.3 s.
	TapInterval time.Duration
	// TapDistance is the most distance between taps in a row, in dp. The default is 100.
	TapDistance float64
	// WaitForDouble holds a single tap back until it cannot become a double, which then replaces it.
	WaitForDouble bool
	// LongPressTime defaults to 0.5 s.
	LongPressTime time.Duration

	// SwipeDistance is the least length of a swipe, in dp. The default is 30.
	SwipeDistance float64
	// SwipeSpeed is the least speed at its release, in dp a second. The default is 300.
	SwipeSpeed float64
	// Diagonals gives swipes and drags eight directions rather than four.
	Diagonals bool
	// Cone is how far a swipe may be from its direction, in radians. By default any angle counts; 0.5 leaves out diagonals.
	Cone float64
}

// DefaultConfig returns the settings that package controls starts with.
func DefaultConfig() Config { return Config{}.withDefaults() }

func (c Config) withDefaults() Config {
	c.Kinds = cmp.Or(c.Kinds, Press|Tap|LongPress|Drag|Swipe|Pinch)
	c.Slop, c.TapDistance = cmp.Or(c.Slop, 8), cmp.Or(c.TapDistance, 100)
	c.TapInterval, c.LongPressTime = cmp.Or(c.TapInterval, 300*time.Millisecond), cmp.Or(c.LongPressTime, 500*time.Millisecond)
	c.SwipeDistance, c.SwipeSpeed, c.Cone = cmp.Or(c.SwipeDistance, 30), cmp.Or(c.SwipeSpeed, 300), cmp.Or(c.Cone, math.Pi)
	return c
}

// allies returns the kinds that may share a finger with a winner, itself included.
func (c *Config) allies(winner Kind) Kind {
	groups, allies := c.Together, winner
	if groups == nil {
		groups = []Kind{Drag | Swipe, LongPress | Drag}
	}
	for _, group := range groups {
		if group&winner != 0 {
			allies |= group
		}
	}
	return allies
}

// direction returns the nearest direction to an angle, and how far off it is.
func (c *Config) direction(angle float64) (Direction, float64) {
	stride := 2
	if c.Diagonals {
		stride = 1
	}
	sector := float64(stride) * math.Pi / 4
	nearest := math.Round(angle / sector)
	return Right + Direction((int(nearest)*stride+8)%8), math.Abs(angle - nearest*sector)
}
