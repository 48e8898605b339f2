package physics2d

import (
	"math"
	"slices"

	"github.com/reins/reins/geom"
)

const (
	// maxSlides is how many surfaces one part of a move may meet.
	maxSlides = 12
	// maxLeg is the longest part of a move whose surroundings are gathered at once, in pixels.
	maxLeg = 32
)

// legs splits a move into equal parts. A move that is not finite becomes none.
func legs(move geom.Vec2) (leg geom.Vec2, count int) {
	if !move.IsFinite() {
		return geom.Vec2{}, 1
	}
	if move.LenSq() <= maxLeg*maxLeg {
		return move, 1
	}
	move = move.ClampLen(MaxSpeed)
	parts := max(math.Ceil(move.Len()/maxLeg), 1)
	return move.Scale(1 / parts), int(parts)
}

// Slide moves an actor as near to the end of a move as it can get, sliding along what it meets. It suits a game seen from
// above. It returns the walls and blocking actors that it met, in a slice that is good until the world's next move or step.
func (w *World) Slide(id BodyID, move geom.Vec2) []Hit {
	hits, _ := w.slideActor(id, move, nil)
	return hits
}

// Approach is for those who write a controller: walker2d calls it for its walkers. It is [World.Slide] for one of a crowd that
// shares a goal. A move of zero says that the actor has arrived. It then stands firm, and those who come up behind it wait
// there instead of jostling. Approach also reports whether the actor is waiting.
func (w *World) Approach(id BodyID, move, goal geom.Vec2) (hits []Hit, isWaiting bool) {
	if !goal.IsFinite() {
		return w.slideActor(id, move, nil)
	}
	return w.slideActor(id, move, &goal)
}

func (w *World) slideActor(id BodyID, move geom.Vec2, goal *geom.Vec2) (hits []Hit, isWaiting bool) {
	w.hits = w.hits[:0]
	a := w.findActor(id)
	if a == nil {
		return nil, false
	}
	leg, count := legs(move)
	a.intend(leg, goal)
	for range count {
		m := w.begin(a, slideArea(leg), Solid|OneWay)
		queued, way := a.push != 0 && w.makeWay(a, leg), leg
		if goal != nil && a.push != 0 {
			way = a.sidestep(leg, w.neighbours)
		}
		if way != leg {
			w.begin(a, slideArea(way), Solid|OneWay)
			w.makeWay(a, way)
		}
		w.slide(a, way)
		// Near its goal, it waits if going round would gain less than half of the move.
		if goal != nil && 2*m.at.Dot(leg) < leg.LenSq() && (queued || w.isBlockedAtGoal(a)) {
			a.stance = waiting
			break
		}
		w.finish(a)
		if m.at == (geom.Vec2{}) {
			break
		}
	}
	a.waited++
	if a.stance != waiting {
		a.waited = 0
	}
	return w.hits, a.stance == waiting
}

// isBlockedAtGoal reports whether an actor has met the wall or the actor that its goal is in.
func (w *World) isBlockedAtGoal(a *actor) bool {
	for i := range w.hits {
		if b := w.findActor(w.hits[i].Body); a.position.Dist(a.goal) < a.size() || b != nil && b.bounds().Contains(a.goal) {
			return true
		}
	}
	return false
}

// slideArea returns where a slide can end. It never leaves the circle that has the move as its diameter.
func slideArea(move geom.Vec2) geom.Rect {
	half := move.Scale(0.5)
	return around(half, geom.V2(half.Len(), half.Len()))
}

// surround makes a zero search the one for what an actor's centre may meet within an area. Returning one would cost a copy.
func (q *search) surround(a *actor, area geom.Rect, roles Role) {
	extent := a.extent()
	q.origin, q.area.Min, q.area.Max = a.position, area.Min.Sub(extent), area.Max.Add(extent)
	q.roles, q.ignore, q.except, q.actors, q.asker = roles|Trigger, a.ignore, a.id, a.block, a.layer
}

// prepare starts a move of an actor among what a search finds.
func (w *World) prepare(a *actor, q *search) *mover {
	m := &w.mover
	m.hull, m.at, m.overlapping = a.hull, geom.Vec2{}, blockDeeper
	m.blocking, m.oneWay = q.roles&^Trigger|Actors, OneWay|Ladder
	m.near, m.planes = w.gather(m.near[:0], q), m.planes[:0]
	return m
}

// begin is prepare for an actor that is first moved out of anything solid.
func (w *World) begin(a *actor, area geom.Rect, roles Role) *mover {
	var q search
	q.surround(a, area, roles)
	m := w.prepare(a, &q)
	if m.deepest(geom.Vec2{}) != nil && w.escape(a) {
		q.origin = a.position
		w.prepare(a, &q)
	}
	return m
}

func (w *World) finish(a *actor) { w.place(a, clampToRange(a.position.Add(w.mover.at))) }

// advance makes a share of a move, along with the same share of the moves of the bodies, and notes the triggers entered.
func (w *World) advance(a *actor, move geom.Vec2, share float64) {
	m := &w.mover
	for i := range m.near {
		c := &m.near[i]
		if c.role == Trigger {
			var hit impact
			if c.sweep(&hit, m.hull, m.at.Sub(c.at), move.Sub(c.move)) && !hit.inside && hit.entry <= share {
				w.touched = append(w.touched, touch{a.id, w.User(a.id), w.part(c)})
			}
		}
		if c.move != (geom.Vec2{}) {
			c.at, c.move = c.at.AddScaled(c.move, share), c.move.Scale(1-share)
		}
	}
	m.at = m.at.AddScaled(move, share)
}

// slide takes the mover toward a wanted place. Each surface that it meets adds a half-plane, and it goes on to the nearest
// place within all of them. So it comes to rest in any corner. It returns the moving piece that left it no room, if any.
func (w *World) slide(a *actor, wanted geom.Vec2) (crusher *candidate) {
	m := &w.mover
	pushed := wanted.Len()
	for range maxSlides {
		target, ok := project(wanted, m.planes)
		if !ok || target.Len() > float64(squeezeLimit*pushed)+slop {
			if m.passOneWays() {
				continue
			}
			return crusher
		}
		move := target.Sub(m.at)
		c := m.first(m.at, move)
		if c.candidate == nil {
			w.advance(a, move, 1)
			return nil
		}
		if push := c.move.Len(); push > 0 {
			crusher, pushed = c.candidate, max(pushed, push)
		}
		w.advance(a, move, c.touch)
		w.hits = append(w.hits, Hit{})
		w.fillHit(&w.hits[len(w.hits)-1], m, &c, a.position)
		m.planes = append(m.planes, halfPlane{c.normal, c.normal.Dot(m.at.Add(c.move)), c.candidate})
	}
	return nil
}

// squeezeLimit is how many times faster than a pusher an actor may be squeezed out sideways. Past it, it is crushed.
const squeezeLimit = 4

// passOneWays lets a squeezed actor through the one-way platforms that hold it, and reports whether there were any.
func (m *mover) passOneWays() bool {
	before := len(m.planes)
	m.planes = slices.DeleteFunc(m.planes, func(p halfPlane) bool {
		if p.source == nil || p.source.role&m.oneWay == 0 {
			return false
		}
		p.source.passed = true
		return true
	})
	return len(m.planes) < before
}
