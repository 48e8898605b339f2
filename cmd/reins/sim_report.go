package main

import (
	"fmt"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/physics"
	"github.com/reins/reins/replay/stage"
)

type triple [3]float64

// tripleOf adds zero so that none prints as -0.
func tripleOf(v geom.Vec3) triple { return triple{v.X + 0, v.Y + 0, v.Z + 0} }

type tickReport struct {
	Tick     int64             `json:"tick"`
	T        float64           `json:"t"`
	Position triple            `json:"position"`
	Velocity triple            `json:"velocity"`
	Yaw      float64           `json:"yaw"`
	Grounded bool              `json:"grounded"`
	Events   []string          `json:"events,omitempty"`
	Bodies   map[string]triple `json:"bodies"`
	*carReport
	Hash string `json:"hash"`
}

type carReport struct {
	Up   triple  `json:"up"`
	Gear int     `json:"gear"`
	Revs float64 `json:"revs"`
}

func formatHash(hash uint64) string { return fmt.Sprintf("%016x", hash) }

func reportTick(s *stage.Stage) tickReport {
	player := s.Player()
	r := tickReport{
		Tick: s.Tick(), T: float64(s.Tick()) / float64(s.Rules().Rate), Position: tripleOf(player.Position()),
		Bodies: map[string]triple{}, Hash: formatHash(s.Hash()),
	}
	r.describe(s.World, player)
	r.note("jump", player.Events.FirstPerson.Jumped)
	r.note("land", player.Events.FirstPerson.Landed || player.Events.Car.Landed || player.Events.TopDown.Landed)
	r.note("footstep", player.Events.FirstPerson.Footstep)
	r.note("skid", player.Events.Car.Skidded)
	r.note("shift", player.Events.Car.Shifted)
	props := s.Setup().Props
	for i, id := range s.Props {
		if name := props[i].Name; name != "" && s.World.Kind(id) != physics.StaticBody {
			r.Bodies[name] = tripleOf(s.World.Pose(id).Position)
		}
	}
	return r
}

func (r *tickReport) describe(world *physics.World, player *stage.Actor) {
	var velocity geom.Vec3
	var yaw float64
	switch {
	case player.FirstPerson != nil:
		state := player.FirstPerson.State()
		velocity, yaw, r.Grounded = state.Velocity, state.Yaw, state.Grounded
	case player.TopDown != nil:
		state := player.TopDown.State()
		velocity, yaw, r.Grounded = state.Velocity, state.Motor.Yaw, state.Grounded
	default:
		state, rotation := player.Car.State(), world.Pose(player.Car.BodyID()).Rotation
		velocity, yaw, r.Grounded = world.Velocity(state.Body), rotation.Forward().Yaw(), state.IsGrounded()
		r.carReport = &carReport{tripleOf(rotation.Up()), state.Gear, state.Revs}
	}
	r.Velocity, r.Yaw = tripleOf(velocity), geom.Degrees(yaw)+0
}

func (r *tickReport) note(event string, happened bool) {
	if happened {
		r.Events = append(r.Events, event)
	}
}
