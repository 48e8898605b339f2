package physics2d

import (
	"math"
	"slices"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/collide/boxtree"
)

// Step advances the world by some seconds, at most 1. It moves the bodies, which carry and push actors, eases crowded
// actors apart, and finds the [World.Events]. Call it once a tick, either before or after moving the actors.
func (w *World) Step(seconds float64) {
	if !(seconds > 1e-9) {
		return
	}
	seconds = min(seconds, 1)
	w.events = w.events[:0]
	for i := range w.actors {
		a := &w.actors[i]
		a.previous = a.position
		if !a.asked && a.stance != walking {
			a.stance = idle
		}
		a.asked = false
		if w.unsettled {
			w.begin(a, geom.Rect{}, Solid)
		}
	}
	w.unsettled = false
	for _, i := range w.movers {
		w.moveBody(&w.slots[i], seconds)
	}
	for i := range w.actors {
		w.carry(&w.actors[i], seconds)
	}
	for i := range w.actors {
		a := &w.actors[i]
		neighbours := w.meetActors(a)
		w.planShove(a, neighbours, seconds)
	}
	hasTriggers := w.hasTriggers()
	for i := range w.actors {
		a := &w.actors[i]
		if a.shove != (geom.Vec2{}) {
			w.place(a, clampToRange(a.position.Add(a.shove)))
			w.keepOnFloor(a, a.shove.X)
		}
		a.sensed, a.shove = a.position, geom.Vec2{}
		if hasTriggers {
			w.meetTriggers(a)
		}
	}
	w.hits = w.hits[:0]
	w.reportTouches()
}

func (w *World) moveBody(s *slot, seconds float64) {
	w.level -= w.restingDigest(s)
	if s.brief {
		s.velocity = geom.Vec2{}
	}
	target := clampToRange(s.position.AddScaled(s.velocity, seconds))
	if s.aimed {
		target = s.target
		s.velocity = target.Sub(s.position).Scale(1 / seconds)
		if s.velocity.Len() > MaxSpeed {
			s.velocity = s.velocity.ClampLen(MaxSpeed)
			target = s.position.AddScaled(s.velocity, seconds)
		}
	}
	s.previous, s.position = s.position, target
	s.aimed, s.brief = false, s.aimed
	w.insert(s)
}

// carry moves an actor with its floor or its drift, at the same time as the bodies make their moves. Only relative motion
// then counts, so a scene behaves the same at any steady velocity.
func (w *World) carry(a *actor, seconds float64) {
	if len(w.movers) == 0 && a.drift == (geom.Vec2{}) && a.crusher == 0 {
		return
	}
	move := a.drift.Scale(seconds)
	if a.floor != 0 {
		move = geom.Vec2{}
		if floor := w.findBody(a.floor); floor != nil {
			move = floor.position.Sub(floor.previous)
		}
	}
	reach := max(move.Len(), w.longestMoveIn(swept(a.bounds(), move)))
	var crusher BodyID
	if reach > 0 {
		// Being pushed may bring it to a faster body.
		reach = max(reach, w.longestMoveIn(a.bounds().Grow(float64(squeezeLimit*reach))))
		from := a.position
		crusher = w.ride(a, move, reach)
		w.keepOnFloor(a, a.position.X-from.X-move.X)
	}
	if crusher == 0 && a.crusher == 0 {
		return
	}
	w.judgeCrush(a, crusher)
}

// keepOnFloor brings an actor that has been pushed sideways down a slope back onto it.
func (w *World) keepOnFloor(a *actor, pushed float64) {
	const steepest = 2
	if a.floor == 0 || math.Abs(pushed) < slop {
		return
	}
	down := geom.V2(0, float64(steepest*math.Abs(pushed)))
	var q search
	q.surround(a, geom.Rect{Max: down}, Solid|OneWay|Ladder)
	m := w.prepare(a, &q)
	if c := m.first(m.at, down); c.candidate != nil {
		w.advance(a, down, c.touch)
		w.finish(a)
	}
}

// longestMoveIn returns the length of the longest move that a body makes in an area during this step.
func (w *World) longestMoveIn(area geom.Rect) (longest float64) {
	if len(w.movers) == 0 {
		return 0
	}
	area = area.Grow(slop)
	bounds := inTree(area)
	var walk boxtree.Walk
	walk.StartMoving(&w.tree, uint32(AllRoles))
	for i := walk.Within(&bounds); i >= 0; i = walk.Within(&bounds) {
		s := &w.slots[i]
		move := s.position.Sub(s.previous)
		// A leaf's margin depends on history, so the true bounds decide.
		if covered := swept(w.ownBounds(s).Add(s.previous), move); meet(&covered, &area) {
			longest = max(longest, move.Len())
		}
	}
	return longest
}

// ride slides an actor among moving bodies, and returns the one that left it no room, if any.
func (w *World) ride(a *actor, move geom.Vec2, reach float64) (crusher BodyID) {
	roles := Solid | OneWay
	if a.stance == walking {
		roles |= Ladder
	}
	parts := math.Ceil(reach * squeezeLimit / maxLeg)
	w.hits = w.hits[:0]
	for part := range int(parts) {
		var q search
		q.surround(a, geom.Rect{}.Grow(squeezeLimit*reach/parts+slop), roles)
		q.actors, q.stepping, q.done, q.share = 0, true, float64(part)/parts, 1/parts
		m := w.prepare(a, &q)
		if a.crusher != 0 || crusher != 0 {
			m.overlapping = passThrough
		}
		if c := w.slide(a, move.Scale(q.share)); c != nil {
			crusher = w.slots[c.slot].id
		}
		w.finish(a)
		w.blockDrift(a)
	}
	return crusher
}

// blockDrift uses up the hits of a slide. A surface that moves away as fast as the drift takes nothing from it.
func (w *World) blockDrift(a *actor) {
	for i := range w.hits {
		hit := &w.hits[i]
		if excess := min(w.Velocity(hit.Body).Dot(hit.Normal), 0) - a.drift.Dot(hit.Normal); excess > 0 {
			a.drift = a.drift.AddScaled(hit.Normal, excess)
		}
	}
	w.hits = w.hits[:0]
}

// passedThrough returns the piece of a body that has gone right through an actor within this step, or nil.
func (w *World) passedThrough(a *actor, body BodyID) *candidate {
	var q search
	q.surround(a, geom.Rect{}, Solid)
	q.actors, q.stepping, q.share = 0, true, 1
	m := w.prepare(a, &q)
	m.near = slices.DeleteFunc(m.near, func(c candidate) bool { return c.slot != body.slot() })
	m.overlapping = passThrough
	if met := m.first(geom.Vec2{}, geom.Vec2{}); met.entry < 1 {
		return met.candidate
	}
	return nil
}

// judgeCrush keeps an actor crushed for as long as it overlaps something solid.
func (w *World) judgeCrush(a *actor, crusher BodyID) {
	m := w.solidsAround(a, geom.Rect{}, a.solids())
	c := m.deepest(geom.Vec2{})
	if c == nil && crusher != 0 {
		c = w.passedThrough(a, crusher)
	}
	if c == nil {
		a.crusher = 0
		return
	}
	if crusher != 0 {
		a.crusher = w.slots[c.slot].id
	}
	w.events = append(w.events, Event{Phase: Crush, Actor: a.id, ActorUser: w.User(a.id), Part: w.part(c)})
}
