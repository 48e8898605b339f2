package physics2d

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/collide/boxtree"
	"github.com/reins/reins/internal/sim/check"
	"github.com/reins/reins/internal/sim/digest"
)

// MaxSpeed is the fastest that a body moves, in pixels a second.
const MaxSpeed = 1e5

// BodyID is a handle to a body, a grid or an actor. Zero is none. The handle of a removed one never reaches another: a call
// that is given it does nothing, or returns zero.
type BodyID uint64

func (id BodyID) slot() int32 { return int32(uint32(id)) - 1 }

// World holds grids, bodies and actors. The zero value is empty.
type World struct {
	state
	scratch
	// known has the grids that bytes may name, apart from those in the world now.
	known map[uint64]*design
}

// NewWorld returns an empty world.
func NewWorld() *World { return &World{} }

// state is all that a snapshot holds.
type state struct {
	slots []slot
	free  []int32
	tree  boxtree.Tree
	// grids holds the cells of each grid. An entry that no slot uses is kept for its memory.
	grids []cells
	// movers lists the bodies that have ever moved, so that a step never looks at the rest.
	movers []int32
	actors []actor
	crowd  spatialHash
	// extent has held everything so far. It ends a cast of infinite length.
	extent geom.Rect
	// level is the sum of the digests of all bodies at rest.
	level uint64
	// unsettled tells that something was placed since the last step, maybe round an actor.
	unsettled bool
	// touching holds the contacts of the last step in order, and touched those made by moves since.
	touching, touched []touch
	events            []Event
}

// scratch is memory that calls reuse. No result depends on what it holds.
type scratch struct {
	slope       slope
	mover       mover
	ray         rayCast
	bodyWalk    boxtree.Walk
	found       []candidate
	actorPieces []piece
	indexes     []int32
	neighbours  []neighbour
	hits        []Hit
	cutter      decomposer
	asked       []piece
}

// slot is the place of one body, grid or actor.
type slot struct {
	id   BodyID
	live bool
	user int64
	// design is nil for an actor.
	design *design
	// index is an actor's place in actors, or a grid's in grids.
	index                        int32
	leaf                         boxtree.Leaf
	position, previous, velocity geom.Vec2
	// target is where MoveTo sends it, if aimed is set. A velocity that came from MoveTo is brief: it lasts one step.
	target               geom.Vec2
	aimed, brief, mobile bool
}

func (w *World) find(id BodyID) *slot {
	if i := id.slot(); i >= 0 && int(i) < len(w.slots) && w.slots[i].id == id && w.slots[i].live {
		return &w.slots[i]
	}
	return nil
}

// findBody is find without the actors.
func (w *World) findBody(id BodyID) *slot {
	if s := w.find(id); s != nil && s.design != nil {
		return s
	}
	return nil
}

func (w *World) allocate(user int64) *slot {
	if len(w.free) == 0 {
		w.free = append(w.free, int32(len(w.slots)))
		w.slots = append(w.slots, slot{id: BodyID(len(w.slots) + 1)})
	}
	s := &w.slots[w.free[len(w.free)-1]]
	w.free = w.free[:len(w.free)-1]
	*s = slot{id: s.id + 1<<32, live: true, user: user}
	w.unsettled = true
	return s
}

// Add puts a body in the world. The error names the collider or field that is wrong.
func (w *World) Add(def Body) (BodyID, error) {
	var f check.Fields
	checkVector(&f, "Position", def.Position, MaxCoordinate)
	checkVector(&f, "Velocity", def.Velocity, MaxSpeed)
	if err := f.Err("physics2d"); err != nil {
		return 0, err
	}
	if len(def.Colliders) == 0 {
		return 0, errors.New("physics2d: the body has no colliders")
	}
	d, err := newDesign(def.Colliders)
	if err != nil {
		return 0, fmt.Errorf("physics2d: %w", err)
	}
	s := w.allocate(def.User)
	s.design, s.position, s.previous = d, def.Position, def.Position
	w.insert(s)
	w.SetVelocity(s.id, def.Velocity)
	return s.id, nil
}

func checkVector(f *check.Fields, field string, v geom.Vec2, limit float64) {
	if math.Abs(v.X) <= limit && math.Abs(v.Y) <= limit {
		return // Joining the names would allocate.
	}
	f.Range(field+".X", v.X, -limit, limit)
	f.Range(field+".Y", v.Y, -limit, limit)
}

// insert gives a new body its place in the tree and the level's digest.
func (w *World) insert(s *slot) {
	w.refit(s)
	w.level += w.restingDigest(s)
}

// ownBounds returns a body's bounds about its position.
func (w *World) ownBounds(s *slot) geom.Rect {
	if s.design.palette != nil {
		return w.grids[s.index].bounds(s.design.palette)
	}
	return s.design.bounds
}

// refit makes a body's leaf cover it, over the whole of its last move.
func (w *World) refit(s *slot) {
	const margin = 8 // A moving body then needs a new leaf only now and then.
	area := swept(w.ownBounds(s).Add(s.previous), s.position.Sub(s.previous))
	if s.leaf != 0 {
		if w.tree.Bounds(s.leaf).Contains(inTree(area)) {
			return
		}
		w.tree.Remove(s.leaf)
	}
	if s.mobile {
		area = area.Grow(margin)
	}
	s.leaf = w.tree.Insert(s.id.slot(), inTree(area), uint32(s.design.roles), !s.mobile)
	w.include(area)
}

// include grows the world's extent. That of an empty world holds nothing, not even the origin, which a level may be far from.
func (w *World) include(area geom.Rect) {
	if w.extent == (geom.Rect{}) {
		w.extent = area
	}
	w.extent = union(w.extent, area)
}

// restingDigest is a body's part of the level's digest. A moving body has none.
func (w *World) restingDigest(s *slot) uint64 {
	if s.velocity != (geom.Vec2{}) {
		return 0
	}
	sum := digest.Sum(s.design.hash)
	sum.Vec2(s.position)
	if s.design.palette != nil {
		sum.Uint(w.grids[s.index].hash)
	}
	return uint64(sum)
}

// Remove takes a body, grid or actor out, and reports whether it was there.
func (w *World) Remove(id BodyID) bool {
	s := w.find(id)
	if s == nil {
		return false
	}
	if s.design == nil {
		w.removeActor(s.index)
	} else {
		w.level -= w.restingDigest(s)
		w.tree.Remove(s.leaf)
		if s.design.palette != nil {
			w.grids[s.index].reset()
		}
	}
	if s.mobile {
		i := slices.Index(w.movers, id.slot())
		w.movers = slices.Delete(w.movers, i, i+1)
	}
	*s = slot{id: id}
	w.free = append(w.free, id.slot())
	return true
}

// Has reports whether a handle is that of something in the world.
func (w *World) Has(id BodyID) bool { return w.find(id) != nil }

// Bodies yields the handle of every body, grid and actor. They may be removed on the way.
func (w *World) Bodies() iter.Seq[BodyID] {
	return func(yield func(BodyID) bool) {
		for i := range w.slots {
			if s := &w.slots[i]; s.live && !yield(s.id) {
				return
			}
		}
	}
}

// User returns the game's value for a body, grid or actor.
func (w *World) User(id BodyID) int64 {
	if s := w.find(id); s != nil {
		return s.user
	}
	return 0
}

// Position returns a body's position, a grid's origin or an actor's centre.
func (w *World) Position(id BodyID) geom.Vec2 { return w.View(id, 1) }

// View returns the position to draw, a share alpha of the way from where it was when the last [World.Step] began.
func (w *World) View(id BodyID, alpha float64) geom.Vec2 {
	s := w.find(id)
	if s == nil {
		return geom.Vec2{}
	}
	previous, position := s.previous, s.position
	if s.design == nil {
		previous, position = w.actors[s.index].previous, w.actors[s.index].position
	}
	if alpha >= 1 {
		return position
	}
	return previous.Lerp(position, geom.Clamp(alpha, 0, 1))
}

// Bounds returns the smallest upright rectangle that holds a body or an actor, or all the cells that a grid has had.
func (w *World) Bounds(id BodyID) geom.Rect {
	switch s := w.find(id); {
	case s == nil:
		return geom.Rect{}
	case s.design == nil:
		return w.actors[s.index].bounds()
	default:
		return w.ownBounds(s).Add(s.position)
	}
}

// PartBounds returns the smallest upright rectangle that holds one collider of a body or tile, or an actor.
func (w *World) PartBounds(part Part) geom.Rect {
	s := w.findBody(part.Body)
	if s == nil {
		return w.Bounds(part.Body)
	}
	d, at := s.design, s.position
	if p := d.palette; p != nil {
		d, at = &p.tiles[pack(w.Cell(part.Body, part.Column, part.Row))], at.Add(p.corner(int32(part.Column), int32(part.Row)))
	}
	if part.Collider < 0 || part.Collider >= len(d.colliders) {
		return geom.Rect{}
	}
	return d.colliders[part.Collider].Shape.Bounds().Add(at)
}

// Velocity returns a body's velocity in pixels a second. For an actor it is zero: its controller keeps that.
func (w *World) Velocity(id BodyID) geom.Vec2 {
	if s := w.find(id); s != nil {
		return s.velocity
	}
	return geom.Vec2{}
}

// SetVelocity moves a body or grid steadily from the next step on. A velocity that is not finite is ignored.
func (w *World) SetVelocity(id BodyID, velocity geom.Vec2) {
	s := w.findBody(id)
	if s == nil || !velocity.IsFinite() {
		return
	}
	w.level -= w.restingDigest(s)
	s.velocity, s.aimed, s.brief = velocity.ClampLen(MaxSpeed), false, false
	w.level += w.restingDigest(s)
	if velocity != (geom.Vec2{}) {
		w.mobilize(s)
	}
}

// MoveTo moves a body or grid to a position during the next step, carrying and pushing actors on the way. It then stops.
// A position that is not finite is ignored.
func (w *World) MoveTo(id BodyID, position geom.Vec2) {
	if s := w.findBody(id); s != nil && position.IsFinite() {
		s.target, s.aimed = clampToRange(position), true
		w.mobilize(s)
	}
}

func (w *World) mobilize(s *slot) {
	if !s.mobile {
		w.movers = append(w.movers, s.id.slot())
		w.tree.Remove(s.leaf)
		s.mobile, s.leaf = true, 0
		w.refit(s)
	}
}

// Teleport puts a body, a grid or an actor's centre somewhere at once. It touches nothing on the way, and leaves no smear
// in its view. A position that is not finite is ignored.
func (w *World) Teleport(id BodyID, position geom.Vec2) {
	s := w.find(id)
	if s == nil || !position.IsFinite() {
		return
	}
	position = clampToRange(position)
	w.unsettled = true
	if s.design == nil {
		a := &w.actors[s.index]
		a.previous, a.sensed, a.floor, a.crusher, a.drift = position, position, 0, 0, geom.Vec2{}
		w.place(a, position)
		return
	}
	w.level -= w.restingDigest(s)
	s.position, s.previous, s.aimed = position, position, false
	w.insert(s)
}
