package action

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/input"
)

// ListenConfig holds the settings for listening for a control.
type ListenConfig struct {
	// Timeout defaults to 5 s. A negative one waits for ever.
	Timeout time.Duration
	// Cancel are the controls that give up. If it is nil, Escape does, and so does a pad's east button while a key or a
	// mouse button is being replaced. With [input.TouchPress] among them, any touch does.
	Cancel []input.Control
	// CancelAt, if set, is asked whether a click or a touch is on the game's own Cancel button. The listener then has the
	// mouse and the fingers to itself. Otherwise the interface still gets fingers, and left clicks away from where the
	// cursor was when the wait began.
	CancelAt func(point geom.Vec2) bool
	// Devices are the kinds that are listened to. If it is empty, all are.
	Devices []input.Device
}

// Outcome is how listening has gone.
type Outcome uint8

// The outcomes.
const (
	Listening Outcome = iota
	Heard
	Canceled
	TimedOut
)

// Listener waits for the player to work a control. All of the map's actions are silent meanwhile, and the control
// that ends the wait does nothing else.
type Listener struct {
	m      *Map
	config ListenConfig
	slot   *Slot
	// sets is false if the slot only says what suits. leaving is set from a touch that gives up until it lifts.
	sets, leaving bool
	started       bool
	deadline      time.Duration
	// rests holds where each raw axis lay before the player moved it.
	rests    map[rest]float64
	traveled map[*port]geom.Vec2

	outcome           Outcome
	control, previous input.Control
}

type rest struct {
	port *port
	from origin
}

// Listen waits for the next button, key, wheel notch, gesture or push of an axis, and binds nothing. It cancels any
// listener that is already waiting.
func (m *Map) Listen(config ListenConfig) *Listener {
	if m.listener != nil {
		m.listener.Cancel()
	}
	if config.Cancel == nil {
		config.Cancel = []input.Control{input.KeyEscape}
	}
	l := &Listener{m: m, config: config, rests: map[rest]float64{}, traveled: map[*port]geom.Vec2{}}
	for _, p := range m.ports.all {
		for _, level := range p.levels {
			l.rests[rest{p, level.origin}] = level.value.X
		}
	}
	m.listener = l
	m.refresh()
	return l
}

// Rebind listens for the next control that suits the slot, and puts it there. Check [Slot.Conflicts] afterwards.
func (s Slot) Rebind(config ListenConfig) *Listener {
	l := s.Listen(config)
	l.sets = true
	return l
}

// Listen waits for the next control that suits the slot, and binds nothing.
func (s Slot) Listen(config ListenConfig) *Listener {
	if config.Cancel == nil && s.Control() != "" && family(s.Control().Traits().Device) == input.DeviceKeyboard &&
		!slices.Contains(config.Devices, input.DevicePad) {
		config.Cancel = []input.Control{input.KeyEscape, input.PadEast}
	}
	l := s.Action.a.m.Listen(config)
	l.slot, l.previous = &s, s.Control()
	return l
}

// Listener returns the listener that is waiting, or nil.
func (m *Map) Listener() *Listener { return m.listener }

// Config returns the settings that the listener was made with.
func (l *Listener) Config() ListenConfig { return l.config }

// IsListening reports whether a [Listener] is waiting.
func (m *Map) IsListening() bool { return m.listener != nil }

// Outcome returns how it has gone so far.
func (l *Listener) Outcome() Outcome { return l.outcome }

// Control returns what was heard, or "".
func (l *Listener) Control() input.Control { return l.control }

// Previous returns what the slot held before. Giving it to a conflicting slot swaps the two.
func (l *Listener) Previous() input.Control { return l.previous }

// Cancel stops waiting.
func (l *Listener) Cancel() { l.finish(Canceled) }

func (l *Listener) finish(outcome Outcome) {
	if l.outcome == Listening {
		l.outcome, l.m.listener = outcome, nil
		l.m.refresh()
	}
}

// expire starts the clock on its first call, since the map knows no time before its first frame.
func (l *Listener) expire() {
	timeout := min(cmp.Or(l.config.Timeout, 5*time.Second), latest/2)
	if !l.started {
		l.started, l.deadline = true, l.m.timeline.now+timeout
	}
	// The lift of a finger makes a tap, which must not reach the actions.
	if l.leaving && len(l.m.ports.fingers) == 0 {
		l.finish(Canceled)
	}
	if timeout > 0 && l.m.timeline.now >= l.deadline {
		l.finish(TimedOut)
	}
}

// wants returns the dimensions of the control that is wanted, and whether it goes both ways.
func (l *Listener) wants() (dimensions int, signed bool) {
	if l.slot == nil || l.slot.Role != RoleControl {
		return 1, false
	}
	switch l.slot.Action.Kind() {
	case KindVector:
		return 2, true
	case KindAxis:
		return 1, l.previous == "" || l.previous.Traits().Signed
	default:
		return 1, false
	}
}

func (l *Listener) hearLevel(p *port, from origin, before, after geom.Vec2) {
	const pushed = defaultPressAt * defaultPressAt
	switch {
	case p.control == input.TouchPress:
		l.leaving = l.leaving || after.X > before.X && l.m.hears(from) && l.cancels(p.control)
	case p.traits.Measure == input.Position, p.traits.Device == input.DeviceVirtual:
	case p.control.IsJoyAxis():
		l.hearRawAxis(p, from, after.X)
	case before.LenSq() < pushed && after.LenSq() >= pushed:
		l.offer(l.partOf(p, after), from)
	}
}

// hearRawAxis tells a pedal, which rests at one end, from a stick. An axis's first report is taken as its rest if it
// is at an end.
func (l *Listener) hearRawAxis(p *port, from origin, value float64) {
	const end = 0.9
	lay, known := l.rests[rest{p, from}]
	if !known && math.Abs(value) >= end {
		l.rests[rest{p, from}] = value
		return
	}
	l.rests[rest{p, from}] = lay
	switch {
	case lay <= -end && value > 0:
		l.offer(p.control.Part(input.Pedal), from)
	case lay >= end && value < 0:
		l.offer(p.control.Part(input.ReversePedal), from)
	case math.Abs(lay) < end && math.Abs(value-lay) >= defaultPressAt && math.Abs(value) >= defaultPressAt:
		l.offer(l.partOf(p, geom.Vec2{X: value}), from)
	}
}

func (l *Listener) hearDistance(p *port, from origin, delta geom.Vec2) {
	const deliberate = 40 // counts or dp
	l.traveled[p] = l.traveled[p].Add(delta)
	_, signed := l.wants()
	far := l.traveled[p].Len()
	if p.control == input.Wheel && far >= 1 || signed && far >= deliberate && p.traits.Device != input.DeviceVirtual {
		l.offer(l.partOf(p, l.traveled[p]), from)
	}
}

// partOf returns the part of a control that the player means by pushing it one way.
func (l *Listener) partOf(p *port, push geom.Vec2) input.Control {
	dimensions, signed := l.wants()
	choose := func(amount float64, both, positive, negative input.Part) input.Control {
		switch {
		case signed:
			return p.control.Part(both)
		case amount > 0:
			return p.control.Part(positive)
		}
		return p.control.Part(negative)
	}
	switch {
	case !p.traits.Signed || dimensions == 2:
		return p.control
	case p.traits.Dimensions == 1:
		return choose(push.X, input.Whole, input.Positive, input.Negative)
	case math.Abs(push.X) > math.Abs(push.Y):
		return choose(push.X, input.X, input.Right, input.Left)
	}
	return choose(push.Y, input.Y, input.Up, input.Down)
}

func (l *Listener) offer(c input.Control, from origin) {
	switch {
	case !l.m.hears(from), l.leaving, l.slot != nil && !from.isFor(l.slot.binding().Pad):
	case l.cancels(c):
		l.finish(Canceled)
	case len(l.config.Devices) > 0 && !slices.Contains(l.config.Devices, from.device):
	case l.slot == nil || l.suits(c) && (!l.sets || l.slot.Set(c) == nil):
		l.control = c
		l.finish(Heard)
	}
}

func (l *Listener) cancels(c input.Control) bool {
	points := c == input.MouseLeft || c == input.TouchPress
	return slices.Contains(l.config.Cancel, c) ||
		points && l.config.CancelAt != nil && l.config.CancelAt(l.m.timeline.cause.position)
}

// suits keeps a binding of several controls on one device, unless the game has named the devices that it wants.
func (l *Listener) suits(c input.Control) bool {
	b, device := l.slot.with(c), family(c.Traits().Device)
	if b.Check(l.slot.Action.Kind()) != nil {
		return false
	}
	devices := map[input.Device]bool{}
	before := l.slot.binding().AppendControls(nil)
	for _, other := range before {
		if d := family(other.Traits().Device); d != input.DeviceVirtual {
			devices[d] = true
		}
	}
	return len(l.config.Devices) > 0 || len(before) < 2 || len(devices) == 0 || devices[device]
}
