package physics2d

import (
	"cmp"
	"math"
	"slices"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/sim/digest"
)

// Actors that push each other keep apart by right of way. One that is behind stops at the one ahead, so no pressure builds
// up in a crowd. One that is ahead may lean a little into one behind, whom the next step then moves back. That is what
// clears a jam in a doorway.

const (
	// lean is how far one actor may press into another, and rest is the overlap that is left alone. Both are shares of the
	// smaller one's size.
	lean = 0.08
	rest = 0.005
	// shoveRate is the share of an overlap that is undone in a second, and shoveSpeed caps that, in sizes a second.
	shoveRate  = 40
	shoveSpeed = 10
	// maxNeighbours bounds the work in a heap of actors.
	maxNeighbours = 12
)

// neighbour is an actor that pushes another.
type neighbour struct {
	*actor
	// normal points from it to the other, and gap is negative if they overlap.
	normal    geom.Vec2
	gap, size float64
}

func (a *actor) size() float64 { return 2 * (min(a.half.X, a.half.Y) + a.radius) }

// intend records what an actor is trying to do.
func (a *actor) intend(move geom.Vec2, goal *geom.Vec2) {
	a.heading, a.asked, a.floor = move.Unit(), true, 0
	a.stance, a.goal = idle, geom.Vec2{}
	if goal != nil {
		a.stance, a.goal = waiting, *goal
	}
	if a.heading != (geom.Vec2{}) {
		a.stance = moving
	}
}

// meeting measures the gap from b to a.
func (a *actor) meeting(b *actor) neighbour {
	offset := a.position.Sub(b.position)
	if a.radius > 0 && b.radius > 0 && offset != (geom.Vec2{}) {
		// Two circles are the usual case, and need no branches.
		distance, size := offset.Len(), a.radius
		if b.radius < size {
			size = b.radius
		}
		return neighbour{b, offset.Scale(1 / distance), distance - a.radius - b.radius, float64(2 * size)}
	}
	gap, normal := a.plus(b.hull).separation(offset)
	if offset == (geom.Vec2{}) {
		// Two on the same spot part in a direction that their handles choose.
		var sum digest.Sum
		sum.Uint(uint64(min(a.id, b.id)), uint64(max(a.id, b.id)))
		normal = geom.V2(float64(cmp.Compare(a.id, b.id)), 0).Rotate(float64(sum % 1024))
	}
	return neighbour{b, normal, gap, min(a.size(), b.size())}
}

func (n *neighbour) isNearer(other *neighbour) bool {
	return n.gap < other.gap || n.gap == other.gap && n.winsTie(other)
}

func (n *neighbour) winsTie(other *neighbour) bool {
	return cmp.Or(cmp.Compare(n.normal.X, other.normal.X), cmp.Compare(n.normal.Y, other.normal.Y), cmp.Compare(n.id, other.id)) < 0
}

// keepNearest adds a neighbour to a list in the order of gaps, which is the same whatever order they are found in.
func keepNearest(list []neighbour, n neighbour) []neighbour {
	if len(list) < maxNeighbours {
		list = append(list, n)
	} else if !n.isNearer(&list[len(list)-1]) {
		return list
	}
	i := len(list) - 1
	for ; i > 0 && n.isNearer(&list[i-1]); i-- {
		list[i] = list[i-1]
	}
	list[i] = n
	return list
}

// findNeighbours lists the actors that push one, and that it touches or may slide into during a move.
func (w *World) findNeighbours(a *actor, move geom.Vec2, length float64) []neighbour {
	layers, touching, extent := a.push&^a.block, float64(rest*a.size()), a.extent()
	reach := float64(length/2) + touching
	area := around(a.position.AddScaled(move, 0.5), geom.V2(extent.X+reach, extent.Y+reach))
	w.indexes = w.crowd.appendWithin(w.indexes[:0], w.actors, area)
	w.neighbours = w.neighbours[:0]
	for _, i := range w.indexes {
		if b := &w.actors[i]; b != a && b.layer&layers != 0 && a.sees(b) {
			// A slide stays within the circle that has the move as its diameter.
			if n := a.meeting(b); n.gap < touching || n.gap+n.gap < length-n.normal.Dot(move) {
				w.neighbours = keepNearest(w.neighbours, n)
			}
		}
	}
	return w.neighbours
}

// holdsGoal reports whether the neighbour has waited longer for an actor's goal, or stands on it and will not be moved.
// So no ring of actors waits for itself.
func (n *neighbour) holdsGoal(a *actor) bool {
	if n.stance == waiting && n.goal.Dist(a.goal) < n.size {
		return n.waited > a.waited
	}
	return n.isImmovable(a) && n.bounds().Contains(a.goal)
}

// rightOfWay returns 1 if the neighbour has it over an actor, -1 if the actor has, and 0 if neither.
func (n *neighbour) rightOfWay(a *actor) int {
	switch {
	case n.isImmovable(a):
		return 1
	case a.stance == walking || n.stance == walking:
		return 0
	case a.stance != moving || n.stance != moving:
		return cmp.Compare(n.stance, a.stance)
	}
	// Along their mean heading, the one in front is the one nearer the goal.
	if lead := roughly(0, a.heading.Add(n.heading).Dot(n.normal)); lead != 0 {
		return lead
	}
	return cmp.Or(roughly(n.normal.X, 0), roughly(n.normal.Y, 0))
}

// makeWay gives the mover the half-planes that keep an actor out of its neighbours. It reports whether the actor is up
// against the end of the queue for its goal.
func (w *World) makeWay(a *actor, move geom.Vec2) (queued bool) {
	length := move.Len()
	if length == 0 {
		return false
	}
	m := &w.mover
	for _, n := range w.findNeighbours(a, move, length) {
		room := n.gap
		if n.rightOfWay(a) < 0 {
			room += float64(lean * n.size)
		}
		m.planes = append(m.planes, halfPlane{normal: n.normal, offset: -max(room, 0)})
		if n.gap < rest*n.size && n.holdsGoal(a) {
			queued = true
		}
	}
	return queued
}

// sidestep turns a move aside from a neighbour that comes head on, who would otherwise be pushed back or never passed. Two that
// are exactly in line each keep to their right.
func (a *actor) sidestep(move geom.Vec2, neighbours []neighbour) geom.Vec2 {
	const opposed, square = -0.7, -0.9 // cosines
	for i := range neighbours {
		n := &neighbours[i]
		isHeadOn := n.stance == moving && n.heading.Dot(a.heading) < opposed && n.normal.Dot(a.heading) < square
		// One who is the goal, or shares it, is not to be passed.
		if isHeadOn && min(n.position.Dist(a.goal), n.goal.Dist(a.goal)) > 2*n.size {
			side := float64(cmp.Or(roughly(a.heading.Cross(a.position.Sub(n.position)), 0), 1))
			return move.Scale(0.6).AddScaled(geom.V2(-move.Y, move.X), 0.8*side)
		}
	}
	return move
}

// planShove works out how an actor gives way to those that overlap it. Every plan is made before anyone moves, so the
// order of the actors does not matter.
func (w *World) planShove(a *actor, unsorted []neighbour, seconds float64) {
	a.shove = geom.Vec2{}
	if !slices.ContainsFunc(unsorted, func(n neighbour) bool { return n.gap < -rest*n.size }) {
		return
	}
	// The sorted list never outgrows what has been read, so the two can share their memory.
	neighbours := unsorted[:0]
	for _, n := range unsorted {
		neighbours = keepNearest(neighbours, n)
	}
	heaped := false
	for i := range neighbours {
		n := &neighbours[i]
		if n.gap >= -rest*n.size {
			break
		}
		share := float64(1+n.rightOfWay(a)) / 2
		if n.gap < -1.1*lean*n.size {
			heaped, share = true, max(share, 0.5)
		} else if a.stance == waiting && !n.isImmovable(a) {
			share = 0
		}
		a.shove = a.shove.AddScaled(n.wayOut(a), -n.gap*share)
	}
	if a.shove == (geom.Vec2{}) {
		return
	}
	a.shove = a.shove.Scale(min(shoveRate*seconds, 1)).ClampLen(shoveSpeed * a.size() * seconds)
	careful := !heaped && a.stance != walking
	if careful {
		a.shove = a.shove.ClampLen(lean * a.size())
	}
	var q search
	q.surround(a, slideArea(a.shove), Solid|OneWay)
	q.actors = 0
	m := w.prepare(a, &q)
	for i := 0; careful && i < len(neighbours); i++ {
		// Each of two may use half of the room between them.
		n := &neighbours[i]
		m.planes = append(m.planes, halfPlane{normal: n.normal, offset: -max(n.gap+float64(lean*n.size), 0) / 2})
	}
	w.slide(a, a.shove)
	a.shove = m.at
}

// isImmovable reports whether the neighbour is one that an actor never pushes.
func (n *neighbour) isImmovable(a *actor) bool { return (n.push|n.block)&a.layer == 0 }

// wayOut returns the direction in which an actor leaves a neighbour.
func (n *neighbour) wayOut(a *actor) geom.Vec2 {
	if a.stance != walking {
		return n.normal
	}
	return geom.V2(math.Copysign(1, cmp.Or(a.position.X-n.position.X, n.normal.X)), 0)
}
