//go:build js

// Package together is the Online scene.
package together

import (
	"syscall/js"

	"github.com/reins/reins/camera"
	"github.com/reins/reins/camera/rig"
	"github.com/reins/reins/controls"
	"github.com/reins/reins/controls/twinstick"
	"github.com/reins/reins/geom"
	"github.com/reins/reins/input"
	"github.com/reins/reins/input/action"
	"github.com/reins/reins/motion/topdown"
	"github.com/reins/reins/online"
	"github.com/reins/reins/online/websocket"
	"github.com/reins/reins/playground/hosting"
	"github.com/reins/reins/playground/internal/app"
	"github.com/reins/reins/playground/internal/dom"
	"github.com/reins/reins/playground/internal/yard"
	"github.com/reins/reins/tick"
)

// Entry returns the scene's place in the menu.
func Entry() app.Entry {
	return app.Entry{
		Name: "Online",
		About: "Push the crates onto the pad together. All that you see is predicted, and the rings are where the server " +
			"last confirmed things. Under reins play, a second window or a phone joins this match. Add delay and loss in Tools.",
		New: newScene,
	}
}

const (
	firstBots, maxBots = 2, 4
	// snapDistance is less than a crate's jump from the pad to its start.
	snapDistance = 4
)

type scene struct {
	*app.Stage
	keys   *twinstick.Scheme
	follow rig.Follow
	view   camera.Camera
	models models
	graph  graph

	// server is nil when "reins play" hosts the match.
	server *online.Server[topdown.Command]
	dial   online.Dialer
	// network adds the sliders' faults to the player's own link.
	network    *online.Network
	conditions online.Conditions
	me         player
	bots       []player
	status     online.Status
}

// player is a client and its copy of the game.
type player struct {
	*online.Client[topdown.Command]
	game *yard.Game
}

func newScene(screen *app.Stage) (_ app.Scene, err error) {
	s := &scene{Stage: screen, keys: twinstick.New(), follow: rig.DefaultFollow(), network: online.NewNetwork(1)}
	s.models = upload(screen.Renderer)
	s.keys.Use.SetEnabled(false)
	s.keys.Fire.SetEnabled(false)
	s.follow.Offset = geom.V3(0, 16, 11)
	s.conditions.Delay = firstDelay
	s.dial = websocket.Dialer(socketAddress(), websocket.DialerConfig{})
	if !screen.Hosted {
		if s.server, err = yard.NewServer(); err != nil {
			return nil, err
		}
		s.dial = s.server.Dialer()
	}
	s.join()
	for s.server != nil && len(s.bots) < firstBots {
		s.addBot()
	}
	// Saying goodbye spares the others ten seconds of an idle player.
	dom.Window().On("pagehide", func(js.Value) {
		s.me.Close()
		s.removeBots()
	})
	dom.Window().On("pageshow", func(js.Value) {
		if s.me.Status() == online.Stopped {
			s.join()
		}
	})
	return s, nil
}

func socketAddress() string {
	page := js.Global().Get("URL").New(hosting.Path, js.Global().Get("location").Get("href")).Get("href").String()
	return "ws" + page[len("http"):]
}

func newPlayer(dial online.Dialer) player {
	game := yard.New()
	client, err := online.NewClient(game, game.Rules, dial, online.ClientConfig{SnapDistance: snapDistance})
	if err != nil {
		panic(err)
	}
	return player{client, game}
}

func (s *scene) join() {
	if s.me.Client != nil {
		s.me.Close()
	}
	s.me = newPlayer(s.network.Degrade(s.dial))
}

func (s *scene) addBot() {
	if len(s.bots) == maxBots {
		s.Say("A page runs at most %d bots, since each has a game of its own.", maxBots)
		return
	}
	s.bots = append(s.bots, newPlayer(s.dial))
}

func (s *scene) removeBots() {
	for _, bot := range s.bots {
		bot.Close()
	}
	s.bots = nil
}

func (s *scene) Controls() *controls.Controls { return s.keys.Controls }
func (s *scene) Adopt(file action.File) error { return s.keys.Adopt(file) }

func (s *scene) Update(frame input.Frame) {
	s.keys.Update(frame)
	s.network.Set(s.conditions)
	s.network.Advance(frame.Now)
	if s.server != nil {
		s.server.Advance(frame.Now)
	}
	s.me.Advance(frame.Now, func(step tick.Step) topdown.Command { return s.keys.Command3D(step, s.view, s.feet()) })
	for _, bot := range s.bots {
		// A bot waits for the player's seat, so that the player gets the first.
		if s.me.Status() != online.Connecting {
			bot.Advance(frame.Now, func(tick.Step) topdown.Command { return bot.game.Bot(bot.Seat()) })
		}
	}
	if s.me.Status() != s.status {
		s.status = s.me.Status()
		s.Warn(s.me.Err())
	}
	s.graph.add(s.me.Stats(), frame.Now)
}

// feet returns where the player is drawn.
func (s *scene) feet() geom.Vec3 {
	if walker, ok := s.me.game.Walkers.At(s.me.Seat()); ok {
		return s.me.Smooth(s.me.Seat().ID(), walker.View(s.me.Alpha())).Position
	}
	return geom.Vec3{}
}

func (s *scene) Hints() []app.Hint {
	if s.Device == input.DeviceTouch {
		return app.Hints("Left thumb", "move", "Right thumb", "turn")
	}
	return app.Hints(s.keys.Move.Prompt(), "move", s.keys.Dash.Prompt(), "dash")
}

func (s *scene) State() any {
	g, players := s.me.game, 0
	for range g.Walkers.All() {
		players++
	}
	crate, _ := s.me.Confirmed(0)
	return map[string]any{
		"Status": s.me.Status().String(), "Seat": s.me.Seat(), "Players": players, "Stats": s.me.Stats(), "Score": g.Score,
		"Position": s.feet(), "Crate": crate.Position, "CrateAsleep": g.World.IsAsleep(g.Crates[0]), "Deepest": s.graph.deepest(),
		"Widgets": app.WidgetPlaces(s.keys.OnScreen),
	}
}
