package online_test

import (
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/test/match"
	"github.com/reins/reins/online"
	"github.com/reins/reins/replay"
	"github.com/reins/reins/tick"
)

// push is the toy's command.
type push struct {
	speed   int32
	pressed uint32
}

func (p push) AppendFields(dst []int32) []int32 { return append(dst, p.speed, int32(p.pressed)) }
func (p push) Presses() uint32                  { return p.pressed }
func (p push) WithPresses(bits uint32) push     { return push{p.speed, bits} }

func (push) FromFields(fields []int32) push {
	var f [2]int32
	copy(f[:], fields)
	return push{max(-100, min(f[0], 100)), uint32(f[1])}
}

type toyState struct {
	// Presses and Joins are counted over all of a seat's players.
	Places, Presses, Joins [online.MaxPlayers]int32
	// Mix depends on every command of the match, and on their order.
	Mix uint64
}

// toy is a game in which players slide along a line, and their presses are counted.
type toy struct {
	toyState
	// ballast makes its state large, and garbled makes it unreadable.
	ballast int
	garbled bool
	onStep  func(*online.Tick[push])
	// encodings counts the calls of AppendBytes.
	encodings int `online:"-"`
}

const (
	pressEvent online.EventKind = iota
	certainEvent
	markEvent
)

func newToy() *toy { return &toy{} }

func (g *toy) Step(t *online.Tick[push]) {
	for seat := range t.Left.All() {
		g.Places[seat] = 0
	}
	for seat := range t.Joined.All() {
		g.Joins[seat]++
	}
	for seat := range t.Seated.All() {
		command, before := t.Command(seat), g.Places[seat]
		g.Places[seat] += command.speed
		g.Mix = 31*g.Mix + uint64(command.speed) + uint64(command.pressed)<<8
		if command.pressed != 0 {
			g.Presses[seat]++
			t.Emit(online.Event{Kind: pressEvent, Subject: seat.ID()})
			t.Emit(online.Event{Kind: certainEvent, Subject: seat.ID(), Certain: true})
		}
		if before/2000 != g.Places[seat]/2000 {
			t.Emit(online.Event{Kind: markEvent, Subject: seat.ID()})
		}
		t.Show2D(seat.ID(), geom.V2(float64(g.Places[seat]), 0))
	}
	if g.onStep != nil {
		g.onStep(t)
	}
}

func (g *toy) Save(into *toyState)    { *into = g.toyState }
func (g *toy) Restore(from *toyState) { g.toyState = *from }

func (g *toy) Hash() uint64 {
	sum := g.Mix
	for i := range g.Places {
		sum = 1099511628211*sum + uint64(g.Places[i]) + uint64(g.Presses[i])<<32 + uint64(g.Joins[i])<<48
	}
	return replay.Combine(sum)
}

func (g *toy) AppendBytes(dst []byte) ([]byte, error) {
	g.encodings++
	if g.garbled {
		return append(dst, make([]byte, binary.Size(g.toyState))...), nil
	}
	dst, err := binary.Append(dst, binary.LittleEndian, &g.toyState)
	for i := range g.ballast {
		dst = append(dst, byte(i%251))
	}
	return dst, err
}

func (g *toy) SetBytes(data []byte) error {
	size, err := binary.Decode(data, binary.LittleEndian, &g.toyState)
	for i, b := range data[size:] {
		if b != byte(i%251) {
			return errors.New("the ballast has changed")
		}
	}
	return err
}

type (
	toyMatch  = match.Match[push, toyState, *toy]
	toyPlayer = match.Player[push, *toy]
)

func newMatch(config online.ServerConfig, conditions online.Conditions) *toyMatch {
	return match.New[push, toyState](newToy, config, conditions)
}

func calm() online.Conditions { return online.Conditions{Delay: 50 * time.Millisecond} }

// restless changes speed and presses at random.
func restless(seed uint64) func(tick.Step) push {
	random := rand.New(rand.NewPCG(seed, 1))
	var speed int32
	return func(tick.Step) (p push) {
		if random.IntN(10) == 0 {
			speed = random.Int32N(201) - 100
		}
		if random.IntN(30) == 0 {
			p.pressed = 1
		}
		return push{speed, p.pressed}
	}
}

// presser presses in every so many steps, if that is not 0, and counts.
type presser struct{ every, count int64 }

func (p *presser) hands(step tick.Step) push {
	if p.every == 0 || step.Tick%p.every != 0 {
		return push{}
	}
	p.count++
	return push{pressed: 1}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// wantSound fails unless a player is playing, has never diverged, and has loaded a number of states.
func wantSound(t *testing.T, p *toyPlayer, states int) {
	t.Helper()
	if s := p.Stats(); p.Status() != online.Playing || s.Desyncs != 0 || s.States != states {
		t.Errorf("seat %d is %v with %+v and error %v, want playing after %d states", p.Seat(), p.Status(), s, p.Err(), states)
	}
}
