package action

import (
	"cmp"
	"slices"
	"time"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/input"
)

const (
	defaultPressAt = 0.5
	releaseShare   = 0.75
	defaultWithin  = 500 * time.Millisecond
)

// side is the way that a wire pushes.
type side uint8

const (
	sideWhole side = iota
	sideLeft
	sideRight
	sideDown
	sideUp
	// sideGate is a chord's or a sequence's other control, which gives no value.
	sideGate
)

var directions = [...]geom.Vec2{sideLeft: {X: -1}, sideRight: {X: 1}, sideDown: {Y: -1}, sideUp: {Y: 1}}

func (r Role) side() side {
	switch r {
	case RoleControl:
		return sideWhole
	case RoleLeft, RoleNegative:
		return sideLeft
	case RoleRight, RolePositive:
		return sideRight
	case RoleDown:
		return sideDown
	case RoleUp:
		return sideUp
	default:
		return sideGate
	}
}

// wire is one control as one binding sees it.
type wire struct {
	outlet
	side  side
	value geom.Vec2
	down  bool
	// blocked makes a control that is already held read as at rest until it has been let go.
	blocked bool
	// order says which of two wires left its rest later.
	order uint64
	// alternate is its index among the controls of its side.
	alternate int
}

// bound is a binding at work.
type bound struct {
	Binding
	action *action
	rule   Interaction
	wires  []*wire
	// chord and sequence are among the wires.
	chord, sequence []*wire
	// digital is set if all that gives a value is keys and buttons, so that a ramp applies.
	digital bool
	// stick is set if a pad's stick gives a value, so that the player's dead zone applies.
	stick bool

	value geom.Vec2
	// down is the controls' state, and on the action's, once the interaction has had its say.
	down, on   bool
	since, due time.Duration
	taps       int
	recent     []press
	armed      bool
	notches    float64
	// placed says which of two positions changed later. It is 0 for any other control.
	placed uint64
	// cause is what last put its controls down, and alternate is from the wire that did. Prompts follow them.
	cause     cause
	alternate int
}

type press struct {
	wire *wire
	time time.Duration
}

func (a *action) bind(binding Binding) *bound {
	b := &bound{Binding: binding, action: a, rule: binding.Interaction.withDefaults(), digital: true}
	for _, role := range roles {
		for i, c := range binding.controls(role) {
			if role != RoleAfter {
				b.connect(c, role).alternate = i
			}
		}
	}
	for _, c := range binding.After {
		i := slices.IndexFunc(b.wires, func(w *wire) bool { return w.outlet == a.m.ports.outlet(c) })
		if i < 0 {
			i = len(b.wires)
			b.connect(c, RoleAfter)
		}
		b.sequence = append(b.sequence, b.wires[i])
	}
	return b
}

func (b *bound) connect(c input.Control, role Role) *wire {
	w := &wire{outlet: b.action.m.ports.outlet(c), side: role.side()}
	b.wires = append(b.wires, w)
	if role == RoleWith {
		b.chord = append(b.chord, w)
	}
	b.digital = b.digital && (w.side == sideGate || w.port.traits.Measure == input.Digital)
	if n := len(w.port.users); n == 0 || w.port.users[n-1] != b {
		w.port.users = append(w.port.users, b)
	}
	b.stick = b.stick || w.side != sideGate && w.isStick()
	if source := w.port.action; source != nil {
		w.port.store(fromCode, source.output())
	}
	return w
}

func (o outlet) isStick() bool {
	return o.port.traits.Device == input.DevicePad && o.port.traits.Signed && o.part != input.Pedal && o.part != input.ReversePedal
}

func (b *bound) deadZone(stick bool) DeadZone {
	if stick {
		return b.action.m.preferences.stickZone(b.DeadZone)
	}
	return b.DeadZone
}

func (b *bound) disconnect() {
	for _, w := range b.wires {
		w.port.users = slices.DeleteFunc(w.port.users, func(user *bound) bool { return user == b })
	}
	b.action.m.timeline.stopTimer(b)
}

func (b *bound) hears(from origin) bool {
	return b.action.hears(from) && from.isFor(b.Pad)
}

// isFor reports whether a binding with some value of Pad listens to it.
func (o origin) isFor(pad int) bool {
	return pad == 0 || o.device != input.DevicePad || int(o.pad) == pad-1
}

// read updates a wire from its port. If wait is set, a control that turns out to be held must be let go first.
func (b *bound) read(w *wire, wait bool) {
	var v geom.Vec2
	isPosition := w.port.traits.Measure == input.Position
	for i := range w.port.levels {
		if l := &w.port.levels[i]; b.hears(l.origin) {
			if part := w.project(l.value); isPosition || part.LenSq() > v.LenSq() {
				v = part
			}
		}
	}
	if isPosition {
		if v != w.value {
			b.action.m.timeline.order++
			w.value, b.placed = v, b.action.m.timeline.order
		}
		return
	}
	pressAt := cmp.Or(b.PressAt, defaultPressAt)
	releaseAt := cmp.Or(b.ReleaseAt, pressAt*releaseShare)
	pressed := v.LenSq() >= pressAt*pressAt
	pushed := pressed || v.LenSq() > releaseAt*releaseAt
	w.blocked = pushed && (w.blocked || wait && w.value == (geom.Vec2{}))
	if w.blocked {
		v = geom.Vec2{}
	}
	if w.value == (geom.Vec2{}) || !w.down {
		b.action.m.timeline.order++
		w.order = b.action.m.timeline.order
	}
	wasDown := w.down
	w.value, w.down = v, !w.blocked && (pressed || wasDown && pushed)
	if !w.down || wasDown {
		return
	}
	if w.side != sideGate {
		b.alternate = w.alternate
	}
	if len(b.sequence) > 0 && !slices.Contains(b.chord, w) {
		b.follow(w)
	}
}

// follow notes the press of one of a sequence's controls.
func (b *bound) follow(w *wire) {
	now := b.action.m.timeline.now
	if w.side == sideWhole {
		b.armed = slices.EqualFunc(b.recent, b.sequence, func(p press, want *wire) bool { return p.wire == want }) &&
			now-b.recent[0].time <= cmp.Or(b.Within, defaultWithin)
		if b.armed {
			b.recent = b.recent[:0]
			return
		}
	}
	if len(b.recent) == len(b.sequence) {
		b.recent = slices.Delete(b.recent, 0, 1)
	}
	b.recent = append(b.recent, press{w, now})
}

// isOpen reports whether the rest of the chord is held, and the rest of the sequence has been pressed.
func (b *bound) isOpen() bool {
	for _, w := range b.chord {
		if !w.down {
			return false
		}
	}
	return b.armed || len(b.sequence) == 0
}

// evaluate works out the binding's value from its wires.
func (b *bound) evaluate(canceled bool) {
	var v geom.Vec2
	var down bool
	if b.isOpen() {
		v, down = b.combine()
	}
	if down = down && v != (geom.Vec2{}); down != b.down {
		b.interact(down, canceled)
		b.action.canceled = b.action.canceled || canceled && !down
	}
	b.value = geom.Vec2{}
	if b.action.live {
		b.value = b.shape(v)
	}
	b.action.touch()
}

func (b *bound) combine() (v geom.Vec2, down bool) {
	var sides [sideGate]push
	for _, w := range b.wires {
		if w.side == sideGate || w.value == (geom.Vec2{}) {
			continue
		}
		down = down || w.down
		value := w.value
		if t := &w.port.traits; b.DeadZone.isDefault() && t.Measure == input.Analog && t.Device == input.DevicePad {
			value = b.deadZone(w.isStick()).apply(value)
		}
		if w.side == sideWhole {
			v = value
		} else {
			sides[w.side].add(w, value.Len(), b.Digital)
		}
	}
	if b.Control == "" {
		v = geom.V2(b.Opposite.settle(sides[sideLeft], sides[sideRight]), b.Opposite.settle(sides[sideDown], sides[sideUp]))
		if !b.Square && v.X != 0 && v.Y != 0 {
			v = v.ClampLen(1)
		}
	}
	if !b.DeadZone.isDefault() {
		if zone := b.deadZone(b.stick); zone != NoDeadZone() {
			v = zone.apply(v)
		}
	}
	return v, down
}

// push is how hard one side is pushed, and since when.
type push struct {
	amount float64
	order  uint64
}

func (p *push) add(w *wire, amount float64, digital bool) {
	if digital {
		if !w.down {
			return
		}
		amount = 1
	}
	p.amount, p.order = max(p.amount, amount), max(p.order, w.order)
}

func (o Opposite) settle(negative, positive push) float64 {
	switch later := positive.order > negative.order; {
	case o == Neutral || negative.amount == 0 || positive.amount == 0:
		return positive.amount - negative.amount
	case o == PositiveWins, o == LastWins && later, o == FirstWins && !later:
		return positive.amount
	}
	return -negative.amount
}

// travel returns the binding's share of a distance that a port has moved, before scaling.
func (b *bound) travel(p *port, delta geom.Vec2) geom.Vec2 {
	var sum geom.Vec2
	for _, w := range b.wires {
		if w.port != p || w.side == sideGate || b.isOutdone(w) {
			continue
		}
		if part := w.project(delta); w.side == sideWhole {
			sum = sum.Add(part)
		} else {
			sum = sum.AddScaled(directions[w.side], part.Len())
		}
	}
	return sum
}
