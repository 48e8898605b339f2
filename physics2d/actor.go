package physics2d

import (
	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/sim/check"
)

// MaxActorSize is the greatest width or height of an actor, in pixels.
const MaxActorSize = 4096

// Actor describes an upright box or a circle that the game moves, for [World.AddActor].
type Actor struct {
	// Position is the centre.
	Position geom.Vec2
	// Size is a box's width and height. It is not used if there is a Radius, which makes a circle.
	Size   geom.Vec2
	Radius float64
	// Layer is the layers that it is on. None means [DefaultLayer].
	Layer Layers
	// Ignore is the layers of colliders and actors that it passes through with no event.
	Ignore Layers
	// Block is the layers of the actors that are as walls to it, and Push of those that gently push it away. It passes
	// through all other actors.
	Block, Push Layers
	// User is the game's own value.
	User int64
}

func (def *Actor) hull() (hull, error) {
	var f check.Fields
	checkVector(&f, "Position", def.Position, MaxCoordinate)
	if def.Radius != 0 {
		f.Range("Radius", def.Radius, minHalf, MaxActorSize/2)
		return hull{radius: def.Radius}, f.Err("physics2d")
	}
	f.Range("Size.X", def.Size.X, 2*minHalf, MaxActorSize)
	f.Range("Size.Y", def.Size.Y, 2*minHalf, MaxActorSize)
	return hull{half: def.Size.Scale(0.5)}, f.Err("physics2d")
}

// stance is what an actor last asked for. In a crowd, a lower stance gives way to a higher one.
type stance uint8

const (
	idle stance = iota
	moving
	// waiting is at its goal, or in a queue for it.
	waiting
	// walking is seen from the side, so it is pushed only left and right.
	walking
)

type actor struct {
	link
	position geom.Vec2
	hull
	layer, ignore, block, push Layers
	stance                     stance
	// asked tells that the game has moved it since the last step.
	asked         bool
	heading, goal geom.Vec2
	// waited counts the moves in a row that it has spent waiting.
	waited uint64
	// previous is its centre when the last step began, and sensed when that step looked for events.
	previous, sensed geom.Vec2
	drift            geom.Vec2
	id, floor        BodyID
	crusher          BodyID
	// shove is used only within a step.
	shove geom.Vec2
}

func (a *actor) bounds() geom.Rect { return around(a.position, a.extent()) }

// sees reports whether neither of two actors ignores the other.
func (a *actor) sees(b *actor) bool { return a.layer&b.ignore == 0 && b.layer&a.ignore == 0 }

func (a *actor) describe(def *Actor, h hull) {
	a.hull, a.layer, a.ignore, a.block, a.push = h, orDefault(def.Layer), def.Ignore, def.Block, def.Push
}

// AddActor puts an actor in the world. One that is inside something solid moves out at its first move or the next step.
// The error names the field that is wrong.
func (w *World) AddActor(def Actor) (BodyID, error) {
	h, err := def.hull()
	if err != nil {
		return 0, err
	}
	s := w.allocate(def.User)
	s.index = int32(len(w.actors))
	a := actor{id: s.id, position: def.Position, previous: def.Position, sensed: def.Position}
	a.describe(&def, h)
	w.actors = append(w.actors, a)
	w.crowd.add(w.actors)
	w.extend(&w.actors[s.index])
	return s.id, nil
}

func (w *World) findActor(id BodyID) *actor {
	if s := w.find(id); s != nil && s.design == nil {
		return &w.actors[s.index]
	}
	return nil
}

func (w *World) removeActor(i int32) {
	last := int32(len(w.actors) - 1)
	w.crowd.unlink(w.actors, i)
	if i != last {
		w.crowd.unlink(w.actors, last)
		w.actors[i] = w.actors[last]
		w.slots[w.actors[i].id.slot()].index = i
		w.crowd.link(w.actors, i)
	}
	w.actors = w.actors[:last]
}

func (w *World) place(a *actor, position geom.Vec2) {
	a.position = position
	if cellAt(position, a.cell.level) != a.cell {
		w.refile(a)
	}
}

// refile moves an actor to the cell for its place and size.
func (w *World) refile(a *actor) {
	i := w.slots[a.id.slot()].index
	w.crowd.unlink(w.actors, i)
	w.crowd.link(w.actors, i)
	w.extend(a)
}

// extend makes the world's extent cover an actor anywhere in its cell.
func (w *World) extend(a *actor) {
	w.include(a.bounds().Grow(2 * cellSide(a.cell.level)))
}

// Actor returns an actor as it is now.
func (w *World) Actor(id BodyID) Actor {
	a := w.findActor(id)
	if a == nil {
		return Actor{}
	}
	return Actor{
		Position: a.position, Size: a.half.Scale(2), Radius: a.radius,
		Layer: a.layer, Ignore: a.ignore, Block: a.block, Push: a.push, User: w.User(id),
	}
}

// SetActor changes an actor in place, as for crouching. Its view moves along with its centre, and it keeps its floor. After
// an error it is as it was.
func (w *World) SetActor(id BodyID, def Actor) error {
	h, err := def.hull()
	a := w.findActor(id)
	if a == nil || err != nil {
		return err
	}
	shift := def.Position.Sub(a.position)
	a.previous, a.sensed = a.previous.Add(shift), a.sensed.Add(shift)
	a.describe(&def, h)
	w.find(id).user = def.User
	a.position = def.Position
	if a.cellFor() != a.cell {
		w.refile(a)
	}
	w.crowd.admit(a)
	w.unsettled = true
	return nil
}

// SetDrift is for those who write a controller: the platformer calls it for its hero. It gives an actor a velocity at which
// [World.Step] carries it while it has no floor. One who jumps from a lift then moves together with it, so the lift's walls feel
// still. A velocity that is not finite is ignored.
func (w *World) SetDrift(id BodyID, velocity geom.Vec2) {
	if a := w.findActor(id); a != nil && velocity.IsFinite() {
		a.drift = velocity.ClampLen(MaxSpeed)
	}
}

// Drift returns what is left of the velocity that [World.SetDrift] gave. A wall takes away the part that goes into it.
func (w *World) Drift(id BodyID) geom.Vec2 {
	if a := w.findActor(id); a != nil {
		return a.drift
	}
	return geom.Vec2{}
}

// Crusher returns the moving body that is squeezing an actor, or 0. A crushed actor stays out of the level, and overlaps
// the body until that moves on.
func (w *World) Crusher(id BodyID) BodyID {
	if a := w.findActor(id); a != nil {
		return a.crusher
	}
	return 0
}
