package platformer

import (
	"math"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/motion/internal/locomotion"
	"github.com/reins/reins/physics2d"
)

// touching is the distance within which a surface counts as touched, in pixels.
const touching = 0.004

// Step acts on a command for some seconds, at most 1. The command is quantised first.
func (h *Hero) Step(command Command, seconds float64) Events {
	h.events = Events{}
	if seconds = locomotion.StepSeconds(seconds); seconds == 0 || !h.world.Has(h.id) {
		return h.events
	}
	command = command.Quantized()
	s := &h.state
	h.takeInWorldsStep()
	timers := locomotion.JumpTimers{SincePress: s.SinceJumpPress, SinceGround: s.SinceGround}
	timers.Advance(seconds, command.Pressed.Has(Jump), s.Grounded || s.Mode == Climbing)
	s.SinceJumpPress, s.SinceGround = timers.SincePress, timers.SinceGround
	if s.Unsteered == 0 && s.Mode != Dashing {
		h.Face(command.Move.X)
		h.tryLadder(&command)
	}
	h.crouch(&command)
	h.tryDash(&command)
	belt := s.Surface.Speed
	h.tryJump(&command)
	if belt != s.Surface.Speed {
		// The belt's speed is now part of the frame, which the world only adds from its next step.
		h.world.Walk(h.id, geom.V2(float64(belt*seconds), -touching), h.footing)
	}
	s.Released = s.Jumping && (s.Released || !command.Held.Has(Jump))
	for seconds > 0 {
		seconds -= h.advance(&command, seconds)
	}
	h.feelWater()
	h.leaveFrame()
	h.world.SetDrift(h.id, s.Carry)
	return h.events
}

// advance moves for some seconds, or until a timer ends. It returns the time that it used.
func (h *Hero) advance(command *Command, seconds float64) float64 {
	s := &h.state
	if s.Mode == Dashing {
		seconds = until(s.DashLeft-h.config.DashRest, seconds)
	} else if s.Unsteered > 0 {
		seconds = until(s.Unsteered, seconds)
	}
	switch s.Mode {
	case Dashing:
		h.dash(seconds)
	case Climbing:
		h.climb(command, seconds)
	case Swimming:
		h.swim(command, seconds)
	default:
		h.walk(geom.V2(h.run(command, seconds), h.fall(seconds)))
		h.slideOnWall(command)
	}
	s.Unsteered, s.DashLeft = countDown(s.Unsteered, seconds), countDown(s.DashLeft, seconds)
	if s.Mode == Dashing && s.DashLeft <= h.config.DashRest+instant {
		h.endDash()
	}
	return seconds
}

// instant is a time too short to count, such as rounding leaves on a timer.
const instant = 1e-9

// until returns how much of a step passes before a timer ends.
func until(timer, seconds float64) float64 {
	if timer < seconds-instant {
		return max(timer, instant)
	}
	return seconds
}

func countDown(timer, seconds float64) float64 {
	if timer-seconds <= instant {
		return 0
	}
	return timer - seconds
}

// run steers, and returns the level distance covered.
func (h *Hero) run(command *Command, seconds float64) (distance float64) {
	s, c := &h.state, &h.config
	distance = float64(s.Surface.Speed * seconds)
	wanted, rate := float64(command.Move.X*c.RunSpeed), h.acceleration()
	if s.Mode == Crouching {
		wanted = float64(command.Move.X * c.CrouchSpeed)
	}
	if s.Unsteered > 0 || rate == 0 {
		return distance + float64(s.Velocity.X*seconds)
	}
	if top := math.Copysign(c.RunSpeed, wanted); s.Velocity.X*wanted > 0 && s.Velocity.X/top > 1 && !math.IsInf(rate, 1) {
		speed, covered, took := ramp(s.Velocity.X, top, rate*c.OverspeedControl, seconds)
		s.Velocity.X, distance, seconds = speed, distance+covered, seconds-took
	}
	speed, covered, took := ramp(s.Velocity.X, wanted, rate, seconds)
	s.Velocity.X = speed
	return distance + covered + float64(speed*(seconds-took))
}

func (h *Hero) acceleration() float64 {
	s, c := &h.state, &h.config
	legs := locomotion.Legs{Acceleration: c.Acceleration, AirControl: c.AirControl, InstantInAir: math.Inf(1)}
	if !s.Grounded {
		return legs.Rate(false)
	}
	if c.Acceleration == 0 && s.Surface.Friction < 1 {
		// Ice must be slippery even for a hero that otherwise answers at once.
		defaults := DefaultConfig()
		legs.Acceleration = max(c.RunSpeed, 1) * defaults.Acceleration / defaults.RunSpeed
	}
	return legs.Rate(true) * s.Surface.Friction
}

// walk makes a move, and answers what it meets.
func (h *Hero) walk(move geom.Vec2) {
	s, gait := &h.state, h.footing
	gait.Climbing = s.Mode == Climbing
	before := h.world.Position(h.id)
	met := h.world.Walk(h.id, move, gait)
	s.Fallen += h.world.Position(h.id).Y - before.Y
	wall := 0.0
	if met.Wall.Body != 0 {
		wall = -math.Copysign(1, met.Wall.Normal.X)
		if met.Floor.Body != 0 && met.Wall.Normal.Y > 0 && move.X != 0 {
			// A slope can run into a ceiling that faces any way.
			wall = math.Copysign(1, move.X)
		}
		h.events.HitWall = h.events.HitWall || wall != s.Wall
		if s.Velocity.X*wall > 0 {
			s.Velocity.X = 0
		}
		if !s.Grounded && h.world.Velocity(met.Wall.Body).X != s.Carry.X {
			s.Carry.X = 0
		}
	}
	s.Wall = wall
	if met.Ceiling.Body != 0 {
		h.events.Bumped = h.events.Bumped || s.Mode == InAir || s.Mode == Dashing
		s.Velocity.Y, s.Jumping = 0, false
		if s.Mode != Climbing && h.world.Velocity(met.Ceiling.Body).Y != s.Carry.Y {
			s.Carry.Y = 0
		}
	}
	if met.Floor.Body != 0 {
		h.stand(&met.Floor)
	} else if s.Grounded {
		h.leaveGround()
	}
}

// stand puts it in the frame of a floor.
func (h *Hero) stand(floor *physics2d.Hit) {
	s, frame := &h.state, h.world.Velocity(floor.Body)
	if !s.Grounded {
		if s.Mode != Climbing && s.Mode != Swimming {
			h.events.Landed, h.events.LandingSpeed = true, max(h.Velocity().Y-frame.Y, 0)
		}
		// It keeps its speed through the world, and the floor's grip then brings it into step.
		s.Velocity.X += s.Carry.X - frame.X - floor.Surface.Speed
	}
	s.Grounded, s.Jumping, s.Velocity.Y, s.Fallen = true, false, 0, 0
	s.Carry, s.Carrier, s.Surface = frame, floor.Body, floor.Surface
	if s.Mode != Dashing {
		h.refill()
	}
	if s.Mode != Dashing && s.Mode != Swimming {
		h.rest()
	}
}

// rest chooses between the modes that need nothing but the ground or the lack of it.
func (h *Hero) rest() {
	switch s := &h.state; {
	case !s.Grounded:
		s.Mode = InAir
	case s.Crouched:
		s.Mode = Crouching
	default:
		s.Mode = Walking
	}
}

func (h *Hero) refill() { h.state.AirJumpsUsed, h.state.DashesUsed = 0, 0 }

// leaveGround keeps the floor's velocity, and its belt's.
func (h *Hero) leaveGround() {
	s := &h.state
	s.Carry.X += s.Surface.Speed
	s.Grounded, s.Surface = false, physics2d.Surface{}
	if s.Mode == Walking || s.Mode == Crouching {
		s.Mode = InAir
	}
}

// takeOff leaves the ground on purpose, so no coyote time follows.
func (h *Hero) takeOff() {
	s := &h.state
	h.leaveGround()
	if s.Mode == Dashing {
		s.DashLeft = h.config.DashRest
	}
	if s.Mode != Swimming {
		s.Mode = InAir
	}
	s.SinceGround, s.Jumping = locomotion.LongAgo, false
}

// takeInWorldsStep learns what the world did to the actor while it carried it.
func (h *Hero) takeInWorldsStep() {
	s := &h.state
	h.events.Crushed = h.world.Crusher(h.id) != 0
	if s.Grounded || s.Mode == Climbing {
		s.Carry = h.world.Velocity(s.Carrier)
		return
	}
	// What a wall took from the drift becomes its own velocity, which then meets the wall in the usual way.
	drift := h.world.Drift(h.id)
	s.Velocity, s.Carry = s.Velocity.Add(s.Carry.Sub(drift)), drift
	center := h.world.Position(h.id)
	if s.Velocity.Y >= 0 || center == h.world.View(h.id, 0) {
		return
	}
	// A floor that rises faster than a jump catches up with it.
	floor, ok := h.sweepDown(center, touching, physics2d.Solid|physics2d.OneWay)
	if ok && h.world.Velocity(floor.Body).Y < h.Velocity().Y {
		h.walk(geom.Vec2{})
	}
}

// leaveFrame makes a lift's vertical velocity the hero's own once it falls past the lift, so that terminal speed holds.
func (h *Hero) leaveFrame() {
	s := &h.state
	if s.Mode != InAir && s.Mode != WallSliding || s.Carry.Y == 0 || s.Fallen <= touching {
		return
	}
	const depth = 32 // in heights of the hero
	filter := h.filter(physics2d.Solid | physics2d.OneWay)
	below, _ := h.world.SweepBox(h.Size(), h.world.Position(h.id), geom.V2(0, 1), depth*h.config.Height, filter)
	if h.world.Velocity(below.Body).Y != s.Carry.Y {
		s.Velocity.Y, s.Carry.Y = s.Velocity.Y+s.Carry.Y, 0
	}
}

func (h *Hero) filter(roles physics2d.Role) physics2d.Filter {
	return physics2d.Filter{Roles: roles, Ignore: h.config.Ignore, Except: h.id}
}
