package platformer

import (
	"math"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/physics2d"
)

// IsWallAhead reports whether something that it cannot walk up is within a distance, the way that it faces.
func (h *Hero) IsWallAhead(distance float64) bool {
	step := min(h.config.StepHeight, float64(0.9*h.Size().Y))
	size, center := h.Size().Sub(geom.V2(0, step)), h.world.Position(h.id).Sub(geom.V2(0, float64(step/2)))
	way := geom.V2(h.state.Facing, -h.gradeAhead())
	hit, ok := h.world.SweepBox(size, center, way, (distance+touching)*way.Len(), h.filter(physics2d.Solid))
	return ok && math.Abs(hit.Normal.X) > float64(-hit.Normal.Y*h.steepest)+1e-6
}

// gradeAhead returns the rise over the run of the slope that it faces up, or 0. A ceiling over such a slope is a wall.
func (h *Hero) gradeAhead() float64 {
	if !h.state.Grounded {
		return 0
	}
	hit, ok := h.sweepDown(h.world.Position(h.id), touching, physics2d.Solid|physics2d.OneWay)
	if !ok || hit.Normal.Y >= 0 {
		return 0
	}
	return geom.Clamp(hit.Normal.X*h.state.Facing/hit.Normal.Y, 0, h.steepest)
}

func (h *Hero) sweepDown(center geom.Vec2, distance float64, roles physics2d.Role) (physics2d.Hit, bool) {
	return h.world.SweepBox(h.Size(), center, geom.V2(0, 1), distance, h.filter(roles))
}

// IsLedgeAhead reports whether the ground ends, or drops by more than a step, within a distance of its front edge. A slope
// that it can walk down is no ledge. In the air it is false.
func (h *Hero) IsLedgeAhead(distance float64) bool {
	if !h.state.Grounded {
		return false
	}
	const mostProbes = 256
	half := float64(h.config.Width / 2)
	length := half + geom.Clamp(distance, 0, physics2d.MaxActorSize)
	probes := min(math.Ceil(4*length/half), mostProbes)
	spacing := length / probes
	// On a slope only a corner of the box touches, so the ground under its middle is lower.
	ground, slack := h.Position(), float64(half*h.steepest)
	for range int(probes) + 1 {
		drop := h.config.StepHeight + slack + touching
		from := ground.Sub(geom.V2(0, drop))
		hit, ok := h.world.Raycast(from, geom.V2(0, 1), 2*drop, h.filter(physics2d.Solid|physics2d.OneWay))
		if ok && hit.Distance == 0 {
			return false // A wall comes first.
		}
		if !ok {
			hit, ok = h.world.Raycast(from, geom.V2(0, 1), 2*drop, h.filter(physics2d.Ladder))
		}
		if !ok || hit.Distance == 0 {
			return true
		}
		ground, slack = hit.Point.Add(geom.V2(float64(h.state.Facing*spacing), 0)), float64(spacing*h.steepest)
	}
	return false
}
