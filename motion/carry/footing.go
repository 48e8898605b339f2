package carry

import (
	"slices"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/physics"
)

// brace passes the force of a pull on to loose ground. Without that, two holders who stand on each other's loads would fly.
// It only presses and brakes, or picking a thing up would kick a light crate out from underfoot.
func brace(world *physics.World, ground physics.BodyID, force geom.Vec3, seconds float64) {
	if world.Kind(ground) != physics.DynamicBody || isFirm(world, ground) {
		return
	}
	down, velocity := world.Gravity().Unit(), world.Velocity(ground)
	press := max(-force.Dot(down), 0)
	brake := geom.Clamp(force.Dot(velocity.Unit()), 0, world.Body(ground).Mass*velocity.Len()/seconds)
	world.Apply(ground, down.Scale(press).AddScaled(velocity.Unit(), -brake), physics.Force)
}

// isFirm reports whether a dynamic body sleeps or lies still on the level. A light one would only shake under the force.
func isFirm(world *physics.World, body physics.BodyID) bool {
	const slowest = 0.05 // m/s
	isLevel := func(under physics.BodyID) bool { return world.Kind(under) == physics.StaticBody }
	return world.IsAsleep(body) || world.Velocity(body).Len() < slowest && restsOn(world, body, isLevel)
}

// restsOn reports whether a body touched one of some others from above, in the world's last step.
func restsOn(world *physics.World, body physics.BodyID, isUnder func(physics.BodyID) bool) bool {
	up := world.Gravity().Unit().Neg()
	return slices.ContainsFunc(world.Events(), func(e physics.Event) bool {
		rise := e.Normal.Dot(up)
		return !e.Trigger && (e.A == body && rise > 0.5 && isUnder(e.B) || e.B == body && rise < -0.5 && isUnder(e.A))
	})
}
