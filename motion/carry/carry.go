// Package carry lets a player pick up a dynamic body, hold it and throw it.
package carry

import (
	"math"
	"slices"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/sim/digest"
	"github.com/reins/reins/motion/character"
	"github.com/reins/reins/physics"
)

// Hands hold one body at a time. They are a plain value, so a copy is a snapshot. Start from [DefaultHands]. Their settings
// may be changed at any time.
type Hands struct {
	// Force is the most that they pull with, in newtons. What weighs more is only dragged. Default 800.
	Force float64
	// Reach is how far from their point, in metres, the nearest part of a body may be for them to take it. Default 2.
	Reach float64
	// SnagDistance is how far from their point, in metres, a body is let go if it comes no nearer. Default 1.
	SnagDistance float64
	// ThrowImpulse is the most that a throw gives, in N·s. Default 150.
	ThrowImpulse float64

	// Held is the body, or zero. Holder passes through it, and through Dropped until the two have come apart.
	Held, Holder, Dropped physics.BodyID
	// Turn is the body's rotation within the hands'.
	Turn geom.Quat
	// Nearest is the closest that the body has come since it was last within SnagDistance, and Stuck the seconds since then.
	Nearest, Stuck float64
	// Fresh tells that the body has only just been taken. It is not pulled until a step has shown what rests on it.
	Fresh bool
}

// DefaultHands returns empty hands with the strength and reach of an adult.
func DefaultHands() Hands { return Hands{Force: 800, Reach: 2, SnagDistance: 1, ThrowImpulse: 150} }

// Aim is where a holder wants its load.
type Aim struct {
	// Pose is where the body's centre of mass should be, and a rotation for it to turn with, such as the holder's yaw.
	geom.Pose
	// Velocity is the holder's, and Ground what it stands on.
	Velocity geom.Vec3
	Ground   physics.BodyID
}

// AimFrom returns the aim of a holder who faces along a yaw. The offset is from its feet, along its own axes: +X right, +Y up
// and -Z forward. So geom.V3(0, 1.1, -1) is in front of an adult's chest.
func AimFrom(holder character.State, yaw float64, offset geom.Vec3) Aim {
	facing := holder.Basis.Mul(geom.YawPitch(yaw, 0))
	pose := geom.Pose{Position: holder.Position.Add(facing.Rotate(offset)), Rotation: facing}
	return Aim{Pose: pose, Velocity: holder.Velocity, Ground: holder.Ground.Body}
}

// Events is what happened in one step.
type Events struct {
	// Lost tells that the hands had to let go. If neither cause below is set, the body is gone or is no longer dynamic.
	Lost bool
	// Snagged tells that the body was stuck, or too heavy to keep up. Underfoot tells that it would have lifted its holder.
	Snagged, Underfoot bool
}

// Hash returns a digest of the hands, which is the same on every machine.
func (h Hands) Hash() uint64 {
	var sum digest.Sum
	sum.Uint(uint64(h.Held), uint64(h.Holder), uint64(h.Dropped))
	sum.Pose(geom.Pose{Rotation: h.Turn})
	sum.Float(h.Nearest, h.Stuck)
	sum.Bool(h.Fresh)
	return uint64(sum)
}

// Find returns the dynamic body in reach that is nearest to an aim, or zero. The filter can leave out what must not be picked
// up, such as doors. It does not look for walls in between.
func (h *Hands) Find(world *physics.World, aim Aim, filter physics.Filter) physics.BodyID {
	var memory [32]physics.Overlap
	var nearest physics.Overlap
	for _, o := range h.appendInReach(memory[:0], world, &aim, filter) {
		if world.Kind(o.Body) == physics.DynamicBody && o.Depth > nearest.Depth {
			nearest = o
		}
	}
	return nearest.Body
}

func (h *Hands) appendInReach(dst []physics.Overlap, world *physics.World, aim *Aim, filter physics.Filter) []physics.Overlap {
	filter.NoCharacters = true
	return world.AppendOverlaps(dst, physics.Sphere{Radius: h.Reach}, geom.Pose{Position: aim.Position}, filter)
}

func (h *Hands) reaches(world *physics.World, body physics.BodyID, aim *Aim) bool {
	if world.Motion(body).Center.Dist(aim.Position) <= h.Reach {
		return true
	}
	var memory [32]physics.Overlap
	found := h.appendInReach(memory[:0], world, aim, physics.Filter{})
	return slices.ContainsFunc(found, func(o physics.Overlap) bool { return o.Body == body })
}

// Grab takes hold of a body, in place of any other. It reports false, and keeps what it holds, if the body is not dynamic or is
// out of reach, or if the hands have no Force.
func (h *Hands) Grab(world *physics.World, holder, body physics.BodyID, aim Aim) bool {
	if world.Kind(body) != physics.DynamicBody || body == holder || !(h.Force > 0) || !h.reaches(world, body, &aim) {
		return false
	}
	h.Drop(world)
	if body == h.Dropped || holder != h.Holder {
		h.forget(world)
	}
	h.Held, h.Holder, h.Nearest, h.Stuck = body, holder, physics.MaxCoordinate, 0
	h.Turn = aim.Rotation.Unit().Inverse().Mul(world.Pose(body).Rotation)
	h.Fresh = true
	world.IgnorePair(holder, body, true)
	return true
}

// Drop lets go.
func (h *Hands) Drop(world *physics.World) {
	if h.Held != 0 {
		h.forget(world)
		h.Held, h.Dropped = 0, h.Held
	}
}

// Throw adds a velocity to the body, or as much of that as the hands can give it, and lets go.
func (h *Hands) Throw(world *physics.World, velocity geom.Vec3) {
	world.Apply(h.Held, velocity.Scale(world.Body(h.Held).Mass).ClampLen(max(h.ThrowImpulse, 0)), physics.Impulse)
	h.Drop(world)
}

func (h *Hands) forget(world *physics.World) {
	world.IgnorePair(h.Holder, h.Dropped, false)
	h.Dropped = 0
}

// Step pulls the body toward an aim during the world's next step of some seconds. Call it in every tick, held or not.
func (h *Hands) Step(world *physics.World, aim Aim, seconds float64) Events {
	if h.Dropped != 0 && !h.isInHolder(world) {
		h.forget(world)
	}
	if seconds = geom.Clamp(seconds, 0, 1); h.Held == 0 || seconds < 1e-6 || !aim.Position.IsFinite() {
		return Events{}
	}
	body, motion := world.Body(h.Held), world.Motion(h.Held)
	way := aim.Position.Sub(motion.Center)
	lost := Events{Lost: true}
	switch {
	case body.Kind != physics.DynamicBody || body.Disabled:
	case h.isSnagged(way.Len(), seconds):
		lost.Snagged = true
	case world.Kind(aim.Ground) == physics.DynamicBody && restsOn(world, aim.Ground, h.holds):
		lost.Underfoot = true
	default:
		if !h.Fresh {
			h.pull(world, &body, &motion, &aim, seconds)
		}
		h.Fresh = false
		return Events{}
	}
	h.Drop(world)
	return lost
}

func (h *Hands) pull(world *physics.World, body *physics.Body, motion *physics.Motion, aim *Aim, seconds float64) {
	const stiffest, turnAcceleration, looseAcceleration = 15, 60, 60 // per second, rad/s² for a light body, and m/s²
	rate, strength := min(stiffest, 0.5/seconds), geom.Clamp(h.Force, 0, 1e12)/body.Mass
	if world.Kind(aim.Ground) == physics.DynamicBody {
		// A jerk on a light load could toss whoever stands on it, before the ground is braced.
		strength = min(strength, looseAcceleration)
	}
	gravity := world.Gravity()
	if body.NoGravity {
		gravity = geom.Vec3{}
	}
	// It comes no faster than it can be stopped, so that a heavy one does not swing past.
	way := aim.Position.Sub(motion.Center)
	spare := max(strength-gravity.Len(), strength/4)
	approach := way.Scale(rate).ClampLen(math.Sqrt(spare * way.Len()))
	lack := approach.Add(aim.Velocity).Sub(motion.Velocity)
	pull := lack.Scale(1 / seconds).Sub(gravity).ClampLen(strength)
	world.Apply(h.Held, pull, physics.Acceleration)
	brace(world, aim.Ground, pull.Scale(body.Mass), seconds)
	axis, angle := aim.Rotation.Unit().Mul(h.Turn).Mul(body.Rotation.Inverse()).AxisAngle()
	most := min(turnAcceleration, float64(2*strength))
	spin := axis.Scale(min(float64(angle*rate), math.Sqrt(most*angle)))
	world.ApplyTorque(h.Held, spin.Sub(motion.Spin).Scale(1/seconds).ClampLen(most), physics.Acceleration)
}

func (h *Hands) holds(body physics.BodyID) bool { return body == h.Held }

func (h *Hands) isSnagged(distance, seconds float64) bool {
	const patience, headway = 0.4, 0.05 // seconds, and metres
	switch {
	case distance < h.SnagDistance:
		h.Nearest, h.Stuck = physics.MaxCoordinate, 0
	case distance < h.Nearest-headway:
		h.Nearest, h.Stuck = distance, 0
	default:
		h.Stuck += seconds
	}
	return h.Stuck > patience
}

// isInHolder reports whether the dropped body still overlaps its holder, who would be lifted out onto it.
func (h *Hands) isInHolder(world *physics.World) bool {
	var memory [16]physics.Overlap
	holder := world.Body(h.Holder)
	for _, c := range holder.Colliders {
		pose := world.Pose(h.Holder).Mul(geom.Pose{Position: c.Position, Rotation: c.Rotation})
		for _, o := range world.AppendOverlaps(memory[:0], c.Shape, pose, physics.Filter{NoCharacters: true}) {
			if o.Body == h.Dropped {
				return true
			}
		}
	}
	return false
}
