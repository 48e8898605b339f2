package physics2d

import (
	"cmp"
	"slices"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/collide/boxtree"
	"github.com/reins/reins/internal/format/enum"
)

// Phase is what an event reports.
type Phase uint8

// The phases.
const (
	// Enter is a meeting that has begun, even if the two are apart again by the end of the step.
	Enter Phase = iota + 1
	Stay
	// Exit comes once for each Enter, even if one of the two has been removed.
	Exit
	// Crush comes in each step in which a moving body leaves an actor no room.
	Crush
)

func (p Phase) String() string {
	return enum.Name(p, []string{"none", "enter", "stay", "exit", "crush"})
}

// Event is an actor meeting a trigger or another actor, or being crushed. Two actors make one event, not two.
type Event struct {
	Phase Phase
	Actor BodyID
	// ActorUser is the game's value for the actor.
	ActorUser int64
	// Part is the trigger or actor that it met, or the body that crushes it.
	Part Part `stored:"Other"`
}

// Other returns what an actor, trigger or body met in the event, and false if the event is not about it.
func (e Event) Other(id BodyID) (other Part, ok bool) {
	switch id {
	case e.Actor:
		return e.Part, true
	case e.Part.Body:
		return Part{Body: e.Actor, Role: Actors, Surface: Surface{Friction: 1}, User: e.ActorUser}, true
	}
	return Part{}, false
}

// Events returns what the last step found, over all moves since the step before. Crushes come first. The
// slice is good until the next step, and bodies may be added and removed while it is read.
func (w *World) Events() []Event { return w.events }

// touch is an actor in a trigger, or against another actor.
type touch struct {
	actor BodyID
	user  int64
	other Part
}

func (t *touch) compare(u *touch) int {
	switch {
	case t.actor != u.actor:
		return cmp.Compare(t.actor, u.actor)
	case t.other.Body != u.other.Body:
		return cmp.Compare(t.other.Body, u.other.Body)
	}
	return compareParts(t.other, u.other)
}

func (w *World) hasTriggers() bool {
	everywhere := inTree(w.extent)
	var walk boxtree.Walk
	walk.Start(&w.tree, uint32(Trigger))
	return walk.Within(&everywhere) >= 0
}

func (w *World) meetTriggers(a *actor) {
	var q search
	q.surround(a, geom.Rect{}, 0)
	q.actors = 0
	w.found = w.gather(w.found[:0], &q)
	m := mover{hull: a.hull}
	for i := range w.found {
		if c := &w.found[i]; m.overlaps(c, geom.Vec2{}) {
			w.touched = append(w.touched, touch{a.id, w.User(a.id), w.part(c)})
		}
	}
}

// meetActors notes the actors that one has met since the last step, and returns the neighbours that may push it.
func (w *World) meetActors(a *actor) []neighbour {
	moved := a.position.Sub(a.sensed)
	distance, margin := moved.Len(), float64(2*lean*a.size())
	// The faster of two looks for the meeting. The slower then ends within the faster one's distance of its path.
	area := swept(a.bounds(), moved.Neg()).Grow(max(distance, margin))
	w.indexes = w.crowd.appendWithin(w.indexes[:0], w.actors, area)
	w.neighbours = w.neighbours[:0]
	slices.Sort(w.indexes) // The touches then come out nearly in order, which makes them quick to sort.
	for _, i := range w.indexes {
		b := &w.actors[i]
		if b == a || !a.sees(b) {
			continue
		}
		n := a.meeting(b)
		if n.gap < margin && b.layer&(a.push|a.block) != 0 {
			w.neighbours = append(w.neighbours, n)
		}
		if n.gap < 2*slop {
			if a.id < b.id {
				w.touchActors(a, b)
			}
			continue
		}
		other := b.position.Sub(b.sensed)
		if relative := moved.Sub(other); relative.Dot(n.normal) > n.gap && moved.LenSq() >= other.LenSq() && a.crossed(b, relative) {
			w.touchActors(a, b)
		}
	}
	return w.neighbours
}

// crossed reports whether an actor that is apart now was passed through during a relative move.
func (a *actor) crossed(b *actor, move geom.Vec2) bool {
	start := a.sensed.Sub(b.sensed)
	if gap, _ := a.plus(b.hull).separation(start); gap < 2*slop {
		return false // They were touching already, so this is their parting.
	}
	p := b.piece()
	var hit impact
	ok := p.sweep(&hit, a.hull, start, move)
	return ok && hit.entry <= 1
}

func (w *World) touchActors(a, b *actor) {
	if a.id > b.id {
		a, b = b, a
	}
	other := Part{Body: b.id, Role: Actors, Surface: Surface{Friction: 1}, User: w.slots[b.id.slot()].user}
	w.touched = append(w.touched, touch{a.id, w.slots[a.id.slot()].user, other})
}

// reportTouches merges this step's touches with the last one's, both in order.
func (w *World) reportTouches() {
	slices.SortStableFunc(w.events, func(a, b Event) int { return cmp.Compare(a.Actor, b.Actor) })
	slices.SortFunc(w.touched, func(a, b touch) int { return a.compare(&b) })
	now := w.touched[:0]
	for i := range w.touched {
		t := &w.touched[i]
		if isRepeat := len(now) > 0 && now[len(now)-1].compare(t) == 0; !isRepeat && w.Has(t.actor) && w.Has(t.other.Body) {
			now = append(now, *t)
		}
	}
	before := w.touching
	report := func(phase Phase, t *touch) { w.events = append(w.events, Event{phase, t.actor, t.user, t.other}) }
	for i := range now {
		for len(before) > 0 && before[0].compare(&now[i]) < 0 {
			report(Exit, &before[0])
			before = before[1:]
		}
		if len(before) > 0 && before[0].compare(&now[i]) == 0 {
			report(Stay, &now[i])
			before = before[1:]
		} else {
			report(Enter, &now[i])
		}
	}
	for i := range before {
		report(Exit, &before[i])
	}
	w.touching, w.touched = now, w.touching[:0]
}
