package platformer

import (
	"cmp"
	"fmt"
	"math"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/motion/internal/locomotion"
	"github.com/reins/reins/physics2d"
)

// Hero is a platformer's character, and the actor that stands for it in a world.
type Hero struct {
	world   *physics2d.World
	id      physics2d.BodyID
	config  Config
	arc     arc
	footing physics2d.WalkConfig
	state   State
	events  Events
	parts   []physics2d.Part
	// steepest is the slope limit as rise over run.
	steepest float64
}

// New adds a hero to a world, with the middle of its bottom edge at a position. If that is inside a wall, it moves out. The
// error names the setting that is wrong.
func New(world *physics2d.World, config Config, position geom.Vec2) (*Hero, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	h := &Hero{world: world, state: State{Facing: 1, GravityScale: 1}}
	h.configure(config)
	id, err := world.AddActor(h.actor(position))
	if err != nil {
		return nil, fmt.Errorf("platformer: %w", err)
	}
	h.id = id
	h.Teleport(position)
	return h, nil
}

func (h *Hero) configure(config Config) {
	h.config, h.arc = config, newArc(&config)
	h.footing = physics2d.WalkConfig{SlopeLimit: config.SlopeLimit, StepHeight: config.StepHeight, CornerNudge: config.CornerNudge}
	h.steepest = geom.Tan(config.SlopeLimit)
}

// Size returns the box's width and height, which is less while it crouches.
func (h *Hero) Size() geom.Vec2 {
	if h.state.Crouched {
		return geom.V2(h.config.Width, float64(h.config.Height*h.config.CrouchShare))
	}
	return geom.V2(h.config.Width, h.config.Height)
}

// toFeet returns the way from its centre to its position.
func (h *Hero) toFeet() geom.Vec2 { return geom.V2(0, float64(h.Size().Y/2)) }

func (h *Hero) actor(feet geom.Vec2) physics2d.Actor {
	c := &h.config
	return physics2d.Actor{
		Position: feet.Sub(h.toFeet()), Size: h.Size(), Layer: c.Layer, Ignore: c.Ignore, Block: c.Block, Push: c.Push, User: c.User,
	}
}

// reshape gives the actor the hero's size and layers, with its feet at a position.
func (h *Hero) reshape(feet geom.Vec2) {
	_ = h.world.SetActor(h.id, h.actor(feet)) // The config has been checked, so only the edge of the world can refuse.
}

// BodyID returns its actor's handle. Remove that from the world to be rid of it.
func (h *Hero) BodyID() physics2d.BodyID { return h.id }

// Config returns the settings.
func (h *Hero) Config() Config { return h.config }

// SetConfig changes the settings from the next step. After an error they are as they were.
func (h *Hero) SetConfig(config Config) error {
	if err := config.check(); err != nil {
		return err
	}
	feet, widening := h.Position(), config.Width-h.config.Width
	h.configure(config)
	if h.state.Grounded && widening > 0 {
		// On a slope its uphill corner would sink in, and a one-way slope would then let it through.
		rise := float64(widening/2*h.steepest) + touching
		above := feet.Sub(h.toFeet()).Sub(geom.V2(0, rise))
		if hit, ok := h.sweepDown(above, rise, physics2d.OneWay); ok && hit.Distance < rise-touching {
			feet.Y += hit.Distance - rise
		}
	}
	h.reshape(feet)
	return nil
}

// State returns a snapshot.
func (h *Hero) State() State {
	state := h.state
	state.Body, state.Center = h.id, h.world.Position(h.id)
	return state
}

// Restore puts back a snapshot. Where anything else moves, restore the world too.
func (h *Hero) Restore(state State) {
	h.state, h.id = state, cmp.Or(state.Body, h.id)
	if h.world.Actor(h.id).Size != h.Size() {
		h.reshape(state.Center.Add(h.toFeet()))
	}
	if h.world.Position(h.id) != state.Center {
		h.world.Teleport(h.id, state.Center)
		h.world.SetDrift(h.id, state.Carry)
	}
}

// Position returns the middle of its bottom edge.
func (h *Hero) Position() geom.Vec2 { return h.View(1) }

// View returns the position to draw, a share alpha of the way through the last tick.
func (h *Hero) View(alpha float64) geom.Vec2 { return h.world.View(h.id, alpha).Add(h.toFeet()) }

// Bounds returns its box.
func (h *Hero) Bounds() geom.Rect { return h.world.Bounds(h.id) }

// Mode returns what it is doing.
func (h *Hero) Mode() Mode { return h.state.Mode }

// IsGrounded reports whether it stands on something.
func (h *Hero) IsGrounded() bool { return h.state.Grounded }

// Facing returns 1 for right and -1 for left.
func (h *Hero) Facing() float64 { return h.state.Facing }

// Face turns it to the right for a number above 0, and to the left for one below.
func (h *Hero) Face(side float64) {
	if side > 0 || side < 0 {
		h.state.Facing = math.Copysign(1, side)
	}
}

// Velocity returns its velocity through the world, in pixels a second. On the ground it leaves out the rise of a slope.
func (h *Hero) Velocity() geom.Vec2 {
	s := &h.state
	own := s.Velocity.Add(geom.V2(s.Surface.Speed, 0))
	if own.X*s.Wall > 0 {
		own.X = 0 // A conveyor holds it against a wall.
	}
	return own.Add(s.Carry)
}

// SetVelocity sets its velocity through the world, for a move of the game's own. That ends a jump or a dash, and an upward
// one takes it off the ground or a ladder. A velocity that is not finite is ignored.
func (h *Hero) SetVelocity(velocity geom.Vec2) {
	if !velocity.IsFinite() {
		return
	}
	s := &h.state
	if s.Mode == Dashing || s.Mode == Climbing || velocity.Y < s.Carry.Y {
		h.takeOff()
	}
	s.Velocity = velocity.ClampLen(physics2d.MaxSpeed).Sub(s.Carry).Sub(geom.V2(s.Surface.Speed, 0))
	s.Jumping, s.Wall = false, 0
}

// SetGravityScale scales gravity until it is set again, from 0 to 100. It begins as 1.
func (h *Hero) SetGravityScale(scale float64) {
	if !math.IsNaN(scale) {
		h.state.GravityScale = geom.Clamp(scale, 0, 100)
	}
}

// Bounce throws it up to a height, as a spring or an enemy's head does. It gets its air jumps and dashes back.
func (h *Hero) Bounce(height float64) {
	if !(height > 0) {
		return
	}
	s := &h.state
	h.takeOff()
	h.refill()
	s.Velocity.Y, s.Carry.Y = -min(math.Sqrt(2*h.arc.gravity*height), physics2d.MaxSpeed), 0
	h.world.SetDrift(h.id, s.Carry)
}

// Stagger is [Hero.SetVelocity] for a blow: the hero cannot steer for KnockSeconds. It replaces the velocity, so the recoil is
// the same however the hero was moving.
func (h *Hero) Stagger(velocity geom.Vec2) {
	if velocity.IsFinite() {
		h.SetVelocity(velocity)
		h.state.Unsteered = h.config.KnockSeconds
	}
}

// Teleport moves it at once, with no smear in its view and no speed left. If the position is inside a wall, it moves out.
// A position that is not finite is ignored.
func (h *Hero) Teleport(position geom.Vec2) {
	if !position.IsFinite() {
		return
	}
	s := &h.state
	*s = State{Facing: s.Facing, GravityScale: s.GravityScale}
	s.SinceJumpPress, s.SinceGround = locomotion.LongAgo, locomotion.LongAgo
	h.reshape(h.Position())
	h.world.Teleport(h.id, position.Sub(h.toFeet()))
	h.world.Walk(h.id, geom.Vec2{}, h.footing)
	// Teleporting again to where it came out leaves that move out of its view.
	h.world.Teleport(h.id, h.world.Position(h.id))
	h.walk(geom.Vec2{})
	s.Velocity, h.events = geom.Vec2{}, Events{}
}
