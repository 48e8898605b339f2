package online_test

import (
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reins/reins/internal/test/match"
	"github.com/reins/reins/online"
	"github.com/reins/reins/tick"
)

// script is a link whose other end is the test.
type script struct {
	in, out [][]byte
	// endless makes it repeat its last message for ever, and full makes sending fail.
	endless, full, closed bool
	reads                 int
}

func (s *script) Close() { s.closed = true }

func (s *script) Send(message []byte) error {
	if s.full {
		return errors.New("full")
	}
	s.out = append(s.out, slices.Clone(message))
	return nil
}

func (s *script) Receive() ([]byte, error) {
	if len(s.in) == 0 {
		return nil, nil
	}
	s.reads++
	message := s.in[0]
	if len(s.in) > 1 || !s.endless {
		s.in = s.in[1:]
	}
	return message, nil
}

// helloFor returns the first message of a new client.
func helloFor(rules online.Rules) []byte {
	link := &script{}
	must(online.NewClient(newToy(), rules, func() online.Link { return link }, online.ClientConfig{})).Advance(0, nil)
	return link.out[0]
}

// commandsFor returns a message with commands of one speed, each with a press.
func commandsFor(first int64, count int, speed int64) []byte {
	message := []byte{'I'}
	for _, n := range []uint64{1, 0, uint64(first), uint64(count), 0, 0} {
		message = binary.AppendUvarint(message, n)
	}
	message = binary.AppendVarint(binary.AppendVarint(append(message, 0b11), speed), 1)
	return append(message, make([]byte, count-1)...)
}

func TestTheDoorRefusesByName(t *testing.T) {
	admit := func(a online.Applicant) error {
		if a.Credentials != "sesame" {
			return errors.New("wrong password")
		}
		return nil
	}
	friend := online.ClientConfig{Credentials: "sesame"}
	for _, c := range []struct {
		change func(*online.Rules)
		config online.ClientConfig
		cause  error
		words  string
	}{
		{func(r *online.Rules) { r.Rate = 30 }, friend, online.ErrOtherRules, "rate is 60 ticks a second, not 30"},
		{func(r *online.Rules) { r.Level++ }, friend, online.ErrOtherRules, "its level is"},
		{func(r *online.Rules) { r.Config++ }, friend, online.ErrOtherRules, "its config is"},
		{func(*online.Rules) {}, online.ClientConfig{}, online.ErrRefused, "wrong password"},
		{func(*online.Rules) {}, online.ClientConfig{Spectator: true}, online.ErrFull, "spectator"},
	} {
		m := newMatch(online.ServerConfig{Admit: admit}, match.Poor())
		c.change(&m.Rules)
		p := m.Join(c.config, nil)
		m.Run(time.Second)
		if !errors.Is(p.Err(), c.cause) || !strings.Contains(p.Err().Error(), c.words) || m.Server.Seated() != 0 {
			t.Errorf("got %v, want %v and %q", p.Err(), c.cause, c.words)
		}
	}
	m := newMatch(online.ServerConfig{Admit: admit, Players: 1}, calm())
	first, second := m.Join(friend, nil), m.Join(friend, nil)
	for place, words := range map[int]string{1: "its protocol is 1, not 99", 2: "its simulation version is"} {
		link := &script{in: [][]byte{helloFor(m.Rules)}}
		link.in[0][place] = 99
		m.Server.Accept(link)
		m.Run(time.Second)
		if !link.closed || !strings.Contains(string(link.out[0]), words) {
			t.Errorf("the server said %q, want %q", link.out, words)
		}
	}
	wantSound(t, first, 1)
	if !errors.Is(second.Err(), online.ErrFull) {
		t.Errorf("one too many gets %v", second.Err())
	}
}

func TestBadConfigsAreNamed(t *testing.T) {
	rules := online.Rules{Rate: 60}
	server := func(r online.Rules, c online.ServerConfig) error {
		_, err := online.NewServer(newToy(), r, c)
		return err
	}
	client := func(c online.ClientConfig) error { _, err := online.NewClient(newToy(), rules, nil, c); return err }
	for name, err := range map[string]error{
		"Rate": server(online.Rules{}, online.ServerConfig{}), "Players": server(rules, online.ServerConfig{Players: 65}),
		"Spectators": server(rules, online.ServerConfig{Spectators: -1}), "Timeout": server(rules, online.ServerConfig{Timeout: 10}),
		"InputDelay": client(online.ClientConfig{InputDelay: time.Second}), "Fade": client(online.ClientConfig{Fade: -1}),
		"Timeout is 1ms": client(online.ClientConfig{Timeout: time.Millisecond}), "Dialer": client(online.ClientConfig{}),
		"Credentials": client(online.ClientConfig{Credentials: strings.Repeat("x", 1001)}),
	} {
		if err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("a bad %s gives %v", name, err)
		}
	}
}

func TestAClientActsOnceATickAndOnlyForItself(t *testing.T) {
	m := newMatch(online.ServerConfig{}, calm())
	m.Join(online.ClientConfig{}, nil)
	m.Run(time.Second)
	link := &script{in: [][]byte{helloFor(m.Rules)}}
	m.Server.Accept(link)
	m.AfterFrame = func() {
		link.in = append(link.in, commandsFor(m.Server.Tick()-20, 64, 1e6), commandsFor(m.Server.Tick()+1e6, 64, 1e6))
	}
	m.Run(5 * time.Second)
	if g := m.Game; g.Places[0] != 0 || g.Presses[0] != 0 || g.Places[1] > 100*300 || g.Presses[1] > 300 || g.Presses[1] < 290 {
		t.Errorf("in 300 ticks the places are %v and the presses %v", g.Places[:2], g.Presses[:2])
	}
}

func TestAFastClockBuysNoSpeed(t *testing.T) {
	m := newMatch(online.ServerConfig{}, calm())
	m.Join(online.ClientConfig{}, func(tick.Step) push { return push{speed: 1} }).Speed = 3
	m.Run(10 * time.Second)
	if place := m.Game.Places[0]; place > 600 || place < 500 {
		t.Errorf("in 600 ticks it went %d", place)
	}
}

func TestNoiseAndFloodsChangeNothingForTheOthers(t *testing.T) {
	play := func(noisy bool) (places [2]int32) {
		m := newMatch(online.ServerConfig{}, match.Poor())
		players := [...]*toyPlayer{m.Join(online.ClientConfig{}, restless(1)), m.Join(online.ClientConfig{}, restless(2))}
		m.Run(time.Second)
		random := rand.NewChaCha8([32]byte{})
		var links []*script
		m.AfterFrame = func() {
			noise := make([]byte, random.Uint64()%1500)
			_, _ = random.Read(noise)
			hello := helloFor(m.Rules)
			for _, in := range [][][]byte{{noise}, {hello, noise}, {hello, append([]byte{'I'}, noise...)}, {hello}, nil} {
				links = append(links, &script{in: in, endless: true})
				m.Server.Accept(links[len(links)-1])
			}
		}
		if !noisy {
			m.AfterFrame = nil
		}
		m.Run(5 * time.Second)
		m.AfterFrame = nil
		m.Run(11 * time.Second)
		for _, link := range links {
			if !link.closed || link.reads > 500 {
				t.Fatalf("a noisy link was read %d times, and closed is %v", link.reads, link.closed)
			}
		}
		for i, p := range players {
			wantSound(t, p, 1)
			places[i] = m.Game.Places[p.Seat()]
		}
		return places
	}
	if quiet, noisy := play(false), play(true); quiet != noisy {
		t.Errorf("the players end at %v, and with noise at %v", quiet, noisy)
	}
}

func TestASlowReaderIsDropped(t *testing.T) {
	m := newMatch(online.ServerConfig{}, calm())
	p := m.Join(online.ClientConfig{}, restless(1))
	link := &script{in: [][]byte{helloFor(m.Rules)}, full: true}
	m.Server.Accept(link)
	m.Run(time.Second)
	wantSound(t, p, 1)
	if !link.closed {
		t.Error("its link is still open")
	}
}

func TestABadStateIsAnErrorAndChangesNothing(t *testing.T) {
	m := newMatch(online.ServerConfig{}, calm())
	m.Join(online.ClientConfig{}, restless(1))
	m.Run(time.Second)
	m.Game.garbled = true
	p := m.Join(online.ClientConfig{}, nil)
	p.Game.Mix = 42
	m.Run(time.Second)
	if !errors.Is(p.Err(), online.ErrBadServer) || p.Game.toyState != (toyState{Mix: 42}) || m.Server.Seated() != 1 {
		t.Errorf("the error is %v, the seats are %b, and the game has %d", p.Err(), m.Server.Seated(), p.Game.Mix)
	}
}

// conversation returns what each side says in a short match, with each message after its length.
func conversation(rules online.Rules) (up, down []byte) {
	server := must(online.NewServer(newToy(), rules, online.ServerConfig{}))
	near, far := &script{}, &script{}
	client := must(online.NewClient(newToy(), rules, func() online.Link { return near }, online.ClientConfig{}))
	server.Accept(far)
	pass := func(from, to *script, log []byte) []byte {
		for _, message := range from.out {
			log = append(binary.BigEndian.AppendUint16(log, uint16(len(message))), message...)
		}
		to.in, from.out = append(to.in, from.out...), nil
		return log
	}
	hands := restless(1)
	for now := time.Duration(0); now < time.Second/2; now += match.Frame {
		client.Advance(now, hands)
		up = pass(near, far, up)
		server.Advance(now)
		down = pass(far, near, down)
	}
	return up, down
}

// feed gives a link one message of a conversation in each frame.
func feed(data []byte, link *script, frame func(now time.Duration)) {
	for now := time.Duration(0); len(data) >= 2; now += match.Frame {
		end := min(2+int(binary.BigEndian.Uint16(data)), len(data))
		link.in, data = append(link.in, data[2:end]), data[end:]
		frame(now)
	}
}

func serveBytes(t *testing.T, data []byte) {
	server, link := must(online.NewServer(newToy(), online.Rules{Rate: 60}, online.ServerConfig{})), &script{}
	server.Accept(link)
	feed(data, link, server.Advance)
	if server.Err() != nil || server.Seated() > 1 {
		t.Errorf("the server has %v and the seats %b", server.Err(), server.Seated())
	}
}

func playBytes(t *testing.T, data []byte) {
	link, hands := &script{}, restless(1)
	client := must(online.NewClient(newToy(), online.Rules{Rate: 60}, func() online.Link { return link }, online.ClientConfig{}))
	feed(data, link, func(now time.Duration) {
		client.Advance(now, hands)
		if s := client.Stats(); s.Predicted < s.Confirmed || s.Predicted > s.Confirmed+30 {
			t.Errorf("the client has %+v", s)
		}
	})
}

func FuzzServer(f *testing.F) {
	up, _ := conversation(online.Rules{Rate: 60})
	f.Add(up)
	f.Fuzz(serveBytes)
}

func FuzzClient(f *testing.F) {
	_, down := conversation(online.Rules{Rate: 60})
	f.Add(down)
	f.Fuzz(playBytes)
}

func TestEveryByteOfAConversationMayBeWrong(t *testing.T) {
	up, down := conversation(online.Rules{Rate: 60})
	for _, flip := range []byte{0x01, 0x80, 0xff} {
		for i := range up {
			up[i] ^= flip
			serveBytes(t, up)
			up[i] ^= flip
		}
		for i := range down {
			down[i] ^= flip
			playBytes(t, down)
			down[i] ^= flip
		}
	}
}

func TestAClientThatKeepsAskingGetsOneStateASecond(t *testing.T) {
	m := newMatch(online.ServerConfig{}, calm())
	p := m.Join(online.ClientConfig{}, nil)
	p.Game.onStep = func(*online.Tick[push]) { p.Game.Mix++ }
	m.Run(10 * time.Second)
	if s := p.Stats(); s.States < 8 || s.States > 10 {
		t.Errorf("in ten seconds of desyncs it has %+v", s)
	}
}

func TestManyWhoKeepAskingShareTenEncodingsASecond(t *testing.T) {
	m := newMatch(online.ServerConfig{Players: 40}, calm())
	for range 40 {
		p := m.Join(online.ClientConfig{}, nil)
		p.Game.onStep = func(*online.Tick[push]) { p.Game.Mix++ }
		m.Run(match.Frame)
	}
	m.Game.encodings = 0
	m.Run(5 * time.Second)
	if n := m.Game.encodings; n < 25 || n > 50 {
		t.Errorf("the state was encoded %d times in five seconds", n)
	}
	for i, p := range m.Players {
		if s := p.Stats(); s.States < 4 {
			t.Errorf("player %d was left waiting: %+v", i, s)
		}
	}
}

// receiptFor returns a message with no commands, from a client that has some bytes of its first stream.
func receiptFor(have uint64) []byte {
	message := []byte{'I'}
	for _, n := range []uint64{1, 0, 0, 0, have, 0} {
		message = binary.AppendUvarint(message, n)
	}
	return message
}

func TestAClientThatTakesAByteAtATimeIsDroppedAMebibyteBehind(t *testing.T) {
	m := newMatch(online.ServerConfig{Players: 20}, calm())
	for seed := range 16 {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		m.Join(online.ClientConfig{}, func(tick.Step) push { return push{random.Int32N(200) - 100, random.Uint32()} })
	}
	link := &script{in: [][]byte{helloFor(m.Rules)}}
	m.Server.Accept(link)
	seconds := 0
	for ; !link.closed && seconds < 600; seconds++ {
		m.Run(time.Second)
		link.in, link.out = [][]byte{receiptFor(uint64(seconds + 1))}, nil
	}
	// Each command takes 5 to 9 bytes of the stream.
	if least, most := 1<<20/(9*16*match.Rate), 1<<20/(5*16*match.Rate); seconds < least || seconds > most {
		t.Errorf("it was kept for %d s, want %d to %d", seconds, least, most)
	}
	wantSound(t, m.Players[0], 1)
}
