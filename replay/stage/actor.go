package stage

import (
	"fmt"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/motion/car"
	"github.com/reins/reins/motion/character"
	"github.com/reins/reins/motion/firstperson"
	"github.com/reins/reins/motion/mover3d"
	"github.com/reins/reins/motion/race"
	"github.com/reins/reins/motion/topdown"
	"github.com/reins/reins/physics"
	"github.com/reins/reins/replay"
)

// Actor is a role being played. Read it to draw; a change that is not made by a [Command] is not in the run.
type Actor struct {
	// The controller of its kind is set, and the others are nil.
	FirstPerson *firstperson.Player
	TopDown     *mover3d.Walker
	Car         *car.Car
	// Progress is a car's, round the circuit.
	Progress race.Progress
	// Events is what happened to it in the last tick.
	Events Events

	driver *race.Driver
	world  *physics.World
}

// Events is what happened to an actor in one tick.
type Events struct {
	FirstPerson firstperson.Events
	TopDown     character.Events
	Car         car.Events
	// Lapped tells that a car finished a lap, and Placed that the actor was teleported, so that a camera should cut.
	Lapped, Placed bool
}

func (a *Actor) cast(s *Stage, role *Role, isPlayer bool) (err error) {
	a.world = s.World
	switch role.Kind {
	case FirstPerson:
		if a.FirstPerson, err = firstperson.New(role.FirstPerson, role.Position); err == nil {
			a.FirstPerson.Face(role.Yaw)
		}
	case TopDown:
		if a.TopDown, err = mover3d.New(role.TopDown, role.Position); err == nil {
			a.TopDown.Face(role.Yaw)
		}
	case Car:
		if a.Car, err = car.New(s.World, role.Car, role.Position, role.Yaw); err == nil && !isPlayer && s.Circuit != nil {
			a.driver, err = race.NewDriver(role.Driver, s.Circuit)
		}
		s.cars = append(s.cars, a.Car)
	default:
		err = fmt.Errorf("there is no such kind as %v", role.Kind)
	}
	return err
}

// Position returns its feet, or the point on the road below a car.
func (a *Actor) Position() geom.Vec3 {
	switch {
	case a.FirstPerson != nil:
		return a.FirstPerson.Position()
	case a.TopDown != nil:
		return a.TopDown.Position()
	}
	return a.world.Pose(a.Car.BodyID()).Position
}

// BodyID returns the one that stands for it in the world.
func (a *Actor) BodyID() physics.BodyID {
	switch {
	case a.FirstPerson != nil:
		return a.FirstPerson.BodyID()
	case a.TopDown != nil:
		return a.TopDown.BodyID()
	}
	return a.Car.BodyID()
}

func (a *Actor) act(s *Stage, cue *Cue) {
	type walker interface {
		Teleport(geom.Vec3)
		Knock(geom.Vec3)
		Face(float64)
	}
	var w walker = a.TopDown
	if a.FirstPerson != nil {
		w = a.FirstPerson
	}
	a.Events.Placed = a.Events.Placed || cue.Action == PlaceActor
	switch {
	case a.Car != nil && cue.Action == PlaceActor:
		a.Car.Teleport(s.World, cue.Point, cue.Yaw)
		a.Progress = race.Progress{Best: a.Progress.Best}
		if a.driver != nil {
			a.driver.Restore(race.State{})
		}
	case a.Car != nil && cue.Action == KnockActor:
		s.World.Apply(a.Car.BodyID(), cue.Vector, physics.VelocityChange)
	case a.Car != nil:
	case cue.Action == KnockActor:
		w.Knock(cue.Vector)
	case cue.Action == PlaceActor:
		w.Teleport(cue.Point)
		w.Face(cue.Yaw)
	default:
		w.Face(cue.Yaw)
	}
}

// drive is a car's part of a tick, before the world's.
func (a *Actor) drive(s *Stage, command car.Command) {
	if a.driver != nil {
		command = a.driver.Command(s.World, a.Car, s.cars, s.seconds)
	}
	if command.Pressed.Has(car.Respawn) && s.Circuit != nil {
		race.Respawn(s.World, a.Car, s.Circuit, a.Progress.Distance)
		a.Events.Placed = true
	}
	a.Events.Car = a.Car.Step(s.World, command, s.seconds)
	a.Events.Placed = a.Events.Placed || a.Events.Car.Righted
}

// follow is an actor's part of a tick after the world's.
func (a *Actor) follow(s *Stage, command *Command, seconds float64) {
	switch {
	case a.FirstPerson != nil:
		a.Events.FirstPerson = a.FirstPerson.Step(s.World, command.FirstPerson, seconds)
	case a.TopDown != nil:
		a.Events.TopDown = a.TopDown.Step(s.World, command.TopDown, seconds)
	case s.Circuit != nil:
		a.Events.Lapped = a.Progress.Update(s.Circuit, a.Position(), seconds)
	}
}

// unprompted is the command of an actor that plays itself.
func (s *Stage) unprompted() Command {
	return Command{
		TopDown: topdown.Command{Target: mover3d.Ground(s.Player().Position()), HasTarget: true},
		Car:     car.Command{Handbrake: 1},
	}
}

type actorState struct {
	firstPerson firstperson.State
	topDown     mover3d.State
	car         car.State
	driver      race.State
	progress    race.Progress
	events      Events
}

func (a *Actor) save(into *actorState) {
	into.progress, into.events = a.Progress, a.Events
	switch {
	case a.FirstPerson != nil:
		into.firstPerson = a.FirstPerson.State()
	case a.TopDown != nil:
		into.topDown = a.TopDown.State()
	default:
		into.car = a.Car.State()
	}
	if a.driver != nil {
		into.driver = a.driver.State()
	}
}

func (a *Actor) restore(from *actorState) {
	a.Progress, a.Events = from.progress, from.events
	switch {
	case a.FirstPerson != nil:
		a.FirstPerson.Restore(from.firstPerson)
	case a.TopDown != nil:
		a.TopDown.Restore(from.topDown)
	default:
		a.Car.Restore(from.car)
	}
	if a.driver != nil {
		a.driver.Restore(from.driver)
	}
}

func (a *Actor) hash() uint64 {
	switch {
	case a.FirstPerson != nil:
		return a.FirstPerson.State().Hash()
	case a.TopDown != nil:
		return a.TopDown.State().Hash()
	case a.driver != nil:
		return replay.Combine(a.Car.State().Hash(), a.Progress.Hash(), a.driver.State().Hash())
	}
	return replay.Combine(a.Car.State().Hash(), a.Progress.Hash())
}
