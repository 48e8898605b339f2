package main

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"time"

	"github.com/coder/websocket"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/motion/firstperson"
	"github.com/reins/reins/physics"
	"github.com/reins/reins/replay"
)

// guess is a command, and the state that the client expects it to lead to.
type guess struct {
	command firstperson.Command
	state   firstperson.State
}

type result struct {
	corrections          int
	predicted, confirmed firstperson.State
}

type client struct {
	game
	result
	// guesses are for the ticks after the last that the server has confirmed.
	guesses       []guess
	confirmedTick int
}

// hands stands in for a controls/fps scheme: it runs in a circle, and jumps now and then.
func hands(tick int) firstperson.Command {
	command := firstperson.Command{Move: geom.V2(0, 1), Yaw: float64(tick) / 70}
	if tick%50 == 0 {
		command.Pressed = firstperson.Jump
	}
	return command
}

// runClient plays until the server has confirmed some ticks.
func runClient(ctx context.Context, url string, level *physics.Mesh, network weather, ticks int) (result, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	g, err := newGame(level)
	if err != nil {
		return result{}, err
	}
	conn, _, err := websocket.Dial(ctx, url, nil) //nolint:bodyclose // The library closes it.
	if err != nil {
		return result{}, err
	}
	c, server, clock := client{game: g}, network.open(ctx, conn, 2), time.NewTicker(time.Second/rate)
	defer clock.Stop()
	for c.confirmedTick < ticks {
		select {
		case <-clock.C:
			server.send(c.predict())
		case message, open := <-server.received:
			if !open {
				return result{}, errors.New("the server hung up")
			}
			var u update
			if err := json.Unmarshal(message, &u); err != nil {
				return result{}, err
			}
			c.reconcile(&u)
		}
	}
	return c.result, nil
}

// predict runs a tick, and returns a message with every recent command, so that one lost message loses none.
func (c *client) predict() []byte {
	tick := c.confirmedTick + len(c.guesses) + 1
	command := hands(tick)
	c.step(command)
	c.guesses = append(c.guesses, guess{command, c.player.State()})
	recent := c.guesses[max(len(c.guesses)-window, 0):]
	message := binary.LittleEndian.AppendUint32(nil, uint32(tick-len(recent)+1))
	for _, g := range recent {
		message = replay.AppendCommand(message, g.command)
	}
	return message
}

// reconcile rolls back to the server's state if the guess for its tick was wrong, and plays the later commands again.
func (c *client) reconcile(u *update) {
	covered := u.Tick - c.confirmedTick
	if covered < 1 {
		return
	}
	wasRight := false
	if covered <= len(c.guesses) {
		c.predicted = c.guesses[covered-1].state
		wasRight = c.predicted.Hash() == u.State.Hash()
	}
	c.guesses, c.confirmedTick, c.confirmed = c.guesses[min(covered, len(c.guesses)):], u.Tick, u.State
	if wasRight {
		return
	}
	c.corrections++
	c.player.Restore(u.State)
	for i := range c.guesses {
		c.step(c.guesses[i].command)
		c.guesses[i].state = c.player.State()
	}
}
