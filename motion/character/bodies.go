package character

import (
	"github.com/reins/reins/geom"
	"github.com/reins/reins/physics"
)

// bodies is the part of a [physics.World] that moves. A game's world that embeds one has it too.
type bodies interface {
	Kind(physics.BodyID) physics.Kind
	Pose(physics.BodyID) geom.Pose
	Motion(physics.BodyID) physics.Motion
	LastKnock(physics.BodyID) physics.Knock
	Present(physics.BodyID, physics.Presence) physics.BodyID
	PresentAt(physics.BodyID, geom.Vec3)
	AppendMoves([]physics.Move, geom.Bounds, geom.Vec3, physics.Filter) []physics.Move
	AppendPointOverlaps([]physics.Overlap, geom.Vec3, physics.Filter) []physics.Overlap
}

// enter returns the moving part of a world, if it has one. Handles from another world mean nothing in it.
func (c *Character) enter(world World) bodies {
	c.shownIn, _ = world.(bodies)
	if direct, ok := world.(*physics.World); ok {
		if c.joined != nil && c.joined != direct {
			c.state.Body = 0
			c.Teleport(c.state.Position)
		}
		c.joined = direct
	}
	return c.shownIn
}

// poseOf returns where a body was after the world's step. Another character may have stepped since, or be stepping now.
func poseOf(world bodies, id physics.BodyID) geom.Pose {
	if _, isTurned := world.(*turnedWorld); !isTurned && world.Kind(id) == physics.CharacterBody {
		return geom.Pose{Position: world.Motion(id).Center, Rotation: geom.Quat{W: 1}}
	}
	return world.Pose(id)
}

// velocityOf returns the velocity of a body's point.
func velocityOf(world bodies, id physics.BodyID, point geom.Vec3) geom.Vec3 {
	if world == nil || world.Kind(id) <= physics.StaticBody {
		return geom.Vec3{}
	}
	motion := world.Motion(id)
	return limitSpeed(motion.VelocityAt(point))
}

// yield takes the velocity that dynamic bodies have given the capsule since its last step.
func (c *Character) yield(world bodies) {
	if knock := world.LastKnock(c.state.Body).Velocity; c.state.Settled && knock != (geom.Vec3{}) {
		c.knock(knock)
	}
}

// stopAtContacts takes away the velocity that goes into the walls and ceilings that were met.
func (c *Character) stopAtContacts(world bodies) {
	s := &c.state
	for _, wall := range c.contacts {
		away, isCeiling := wall.Normal.Flat().Unit(), wall.Normal.Y <= -ceilingCosine
		isLevel := world == nil || world.Kind(wall.Body) <= physics.KinematicBody
		switch {
		case s.Grounded || !isLevel:
			if !isCeiling {
				s.Drift = s.Drift.AddScaled(away, -min(s.Drift.Dot(away), 0))
			}
		case isCeiling:
			// The flight stopped it as if the ceiling moved with the frame.
			s.Rise = limitSpeed(geom.Vec3{Y: s.Rise + velocityOf(world, wall.Body, wall.Point).Y - c.frame.Y}).Y
			c.frame.Y = velocityOf(world, wall.Body, wall.Point).Y
		default:
			lack := max(velocityOf(world, wall.Body, wall.Point).Sub(s.Carry).Sub(s.Drift).Dot(away), 0)
			ofDrift := geom.Clamp(-s.Drift.Dot(away), 0, lack)
			s.Drift, s.Carry = s.Drift.AddScaled(away, ofDrift), limitSpeed(s.Carry.AddScaled(away, lack-ofDrift))
		}
	}
}

// takeGround notes how the ground is moving. A landing is judged against that.
func (c *Character) takeGround(world bodies, wasGrounded bool) {
	s := &c.state
	if !s.Grounded {
		return
	}
	carry := velocityOf(world, s.Ground.Body, s.Position)
	if !wasGrounded || s.Landing > 0 {
		if s.Previous != s.Position { // It did not begin here.
			s.Landing = max(s.Landing+carry.Y-c.frame.Y, 0)
		}
		// A knock that only kept up with this ground is no skid over it.
		gain := carry.Sub(s.Carry).Flat()
		s.Drift = s.Drift.AddScaled(gain.Unit(), -geom.Clamp(s.Drift.Dot(gain.Unit()), 0, gain.Len()))
	}
	s.GroundPose, s.Carry = poseOf(world, s.Ground.Body), carry
}

func (c *Character) presence() physics.Presence {
	return physics.Presence{
		Feet: c.state.Position, Shape: physics.Capsule{Radius: c.config.Radius, Height: c.Height()}, Mass: c.config.Mass,
		Layer: c.config.Layer, Ignore: c.config.Ignore, User: c.config.User,
	}
}

// takeHold notes how the body that a floating character moves with is moving.
func (c *Character) takeHold(world bodies, with physics.BodyID) {
	s := &c.state
	s.Holding, s.Carry, s.GroundPose = with, velocityOf(world, with, s.Position), poseOf(world, with)
}

// present tells the world where the capsule is, how it came there and what it leans on.
func (c *Character) present(world bodies, velocity geom.Vec3) {
	s := &c.state
	p := c.presence()
	p.Drift, p.Ground, p.Carry, p.Shove = s.Drift.Add(s.Carry), s.Ground.Body, s.Carry, s.Shove
	if s.Grounded && c.config.Weight > 0 {
		// On a slope the weight acts under the axis, not at the touch. So it stays put on a seam, whichever side is the ground.
		p.Load, p.LoadPoint = float64(c.config.Weight*c.config.Mass), s.Ground.Point.AddScaled(s.Ground.Normal.Flat(), c.config.Radius)
	}
	p.Move, p.Bend = s.Position.Sub(s.Previous), c.bend()
	pushes := p.Pushes[:0]
	for _, wall := range c.contacts {
		into := wall.Normal.Flat().Unit().Neg()
		speed := velocity.Dot(into)
		if speed > 0 && len(pushes) < cap(pushes) && wall.Body != s.Ground.Body && world.Kind(wall.Body) == physics.DynamicBody {
			wanted := into.Scale(speed)
			pushes = append(pushes, physics.Push{Body: wall.Body, Point: wall.Point, Velocity: wanted, Carry: s.Carry})
		}
	}
	for i := range pushes {
		pushes[i].Force = c.config.PushForce / float64(len(pushes))
	}
	s.Body = world.Present(s.Body, p)
}

// bend returns the way from the middle of the step's own motion to the corner that lies farthest off it.
func (c *Character) bend() (bend geom.Vec3) {
	if len(c.path) < 2 {
		return bend
	}
	start, end, farthest := c.path[0], c.state.Position, contactGap
	along := end.Sub(start).Unit()
	for _, corner := range c.path[1:] {
		if off := corner.Sub(start).Reject(along).Len(); off > farthest {
			bend, farthest = corner.Sub(start.Lerp(end, 0.5)), off
		}
	}
	return bend
}
