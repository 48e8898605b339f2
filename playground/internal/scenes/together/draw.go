//go:build js

package together

import (
	"math"

	"github.com/reins/reins/camera"
	"github.com/reins/reins/geom"
	"github.com/reins/reins/online"
	"github.com/reins/reins/playground/internal/gfx"
	"github.com/reins/reins/playground/internal/props"
	"github.com/reins/reins/playground/internal/yard"
)

type models struct {
	yard, crate, walker, ring *gfx.Mesh
	particles                 *gfx.Particles
}

func upload(r *gfx.Renderer) models {
	crate := func(b *gfx.Builder) { props.Crate(geom.Vec3{}, 0, yard.CrateSize, 1).Build(b, geom.Pose{}) }
	return models{r.Upload(buildYard), r.Upload(crate), r.Upload(buildWalker), r.Ring(), r.NewParticles()}
}

func buildYard(b *gfx.Builder) {
	props.Meadow(b, -0.4)
	props.Woods(b, geom.V3(0, -0.4, 0), 48, 150, func(p geom.Vec3) bool {
		return math.Abs(p.X) > yard.HalfWidth+6 || p.Z < -yard.HalfDepth-4
	})
	color := gfx.Stone
	for _, block := range yard.Blocks() {
		props.Block(block.Min, block.Max, color).Build(b, geom.Pose{Position: block.Center()})
		color = gfx.Slate
	}
	b.Finish = gfx.Plain
	b.Cylinder(geom.Pose{}, yard.PadRadius+0.2, 0.02, gfx.Chalk)
	b.Cylinder(geom.Pose{}, yard.PadRadius, 0.04, gfx.Green)
}

// buildWalker leaves the body white, to be tinted.
func buildWalker(b *gfx.Builder) {
	b.Capsule(gfx.At(0, 0.65, 0), 0.45, 1.3, gfx.White)
	b.Capsule(gfx.At(0, 1.45, 0), 0.33, 0, gfx.White)
	b.Box(gfx.At(0, 1.5, -0.22), geom.V3(0.44, 0.18, 0.24), gfx.Ink)
}

func colorOf(seat online.Seat) gfx.Color {
	colors := [...]gfx.Color{gfx.Blue, gfx.Red, gfx.Amber, gfx.Violet, gfx.Teal, gfx.Orange, gfx.Green, gfx.Chalk}
	return colors[int(seat)%len(colors)]
}

func (s *scene) Draw() {
	m, game, alpha := &s.models, s.me.game, s.me.Alpha()
	pose := s.follow.Update(s.feet().Scale(s.followShare()), geom.Vec2{}, s.Seconds)
	s.view = camera.Camera{Pose: pose, Viewport: s.Screen, FieldOfView: s.FieldOfView(44), Near: 1}
	m.yard.Draw(geom.Pose{})
	for seat, walker := range game.Walkers.All() {
		m.walker.DrawIn(s.me.Smooth(seat.ID(), walker.View(alpha)), colorOf(seat))
		s.drawConfirmed(seat.ID(), 0.65, colorOf(seat))
	}
	for i, crate := range game.Crates {
		m.crate.Draw(s.me.Smooth(online.ID(i), game.World.View(crate, alpha)))
		s.drawConfirmed(online.ID(i), 1, gfx.White)
	}
	s.drawEvents()
	s.Renderer.Render(gfx.Light{Reach: 20, Haze: 260}, s.view)
	if at, ok := s.view.WorldToScreen(s.feet().Add(geom.Vec3{Y: 2.6})); ok && s.me.Seat() != online.NoSeat {
		s.Paint.Tag("You", at, 12, s.Screen, colorOf(s.me.Seat()).Mix(gfx.White, 0.4))
	}
	s.drawFigures()
}

// followShare is how much of the player's way from the middle the camera goes. On a phone, a player far from the middle of the
// screen would be under the figures or a thumb.
func (s *scene) followShare() float64 {
	const phone = 500
	if size := s.Screen.Size(); min(size.X, size.Y) < phone {
		return 0.95
	}
	return 0.6
}

func (s *scene) drawConfirmed(id online.ID, radius float64, color gfx.Color) {
	if pose, ok := s.me.Confirmed(id); ok {
		s.models.ring.DrawAs(geom.Pose{Position: pose.Position.Flat()}, geom.V3(radius, 1, radius), color)
	}
}

func (s *scene) drawEvents() {
	for _, event := range s.me.Events() {
		color, count := gfx.Chalk, 10
		if event.Kind == yard.Scored {
			color, count = gfx.Green, 50
		}
		s.models.particles.Emit(gfx.Particle{
			Position: event.Position, Velocity: geom.Vec3{Y: 3}, Gravity: 12, Seconds: 0.6,
			Size: [2]float64{0.3, 0.02}, Color: [2]gfx.Color{gfx.White, color},
		}, count, 5)
	}
	s.models.particles.Draw(s.Seconds)
}

func (s *scene) drawFigures() {
	stats := s.me.Stats()
	s.Figure("score", "%d", s.me.game.Score)
	if s.status != online.Playing {
		s.Figure("link", "%v", s.status)
		return
	}
	s.Figure("round trip", "%d ms", stats.RoundTrip.Milliseconds())
	s.Figure("loss", "%.0f%%", 100*stats.Loss)
	s.Figure("down", "%.1f KB/s", s.graph.download/1000)
	if !s.Helping {
		s.graph.draw(s.Paint, s.Clear)
	}
}
