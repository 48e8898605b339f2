package physics2d

import (
	"math"

	"github.com/reins/reins/geom"
)

// WalkConfig holds the settings of [World.Walk]: how an actor that is seen from the side deals with the ground.
type WalkConfig struct {
	// SlopeLimit is the steepest floor, in radians, up to 82°. Anything steeper is a wall.
	SlopeLimit float64
	// StepHeight is the highest ledge that it steps up, and the deepest that it steps down without leaving the ground.
	StepHeight float64
	// CornerNudge is how far it is moved aside to miss a corner overhead.
	CornerNudge float64
	// Climbing makes it pass through the tops of ladders.
	Climbing bool
}

// Contacts is what a walk met. The Body of one that it did not meet is 0.
type Contacts struct {
	// Floor is what it stands on at the end, Wall what stopped it going sideways, and Ceiling what stopped it going up.
	Floor, Wall, Ceiling Hit
}

// Walk moves an actor in a game seen from the side.
//
// On a floor, unless the move goes up, it follows the ground: it covers the move's X on any slope within the limit, and
// never slides or hops. In the air it makes the whole move, and slides down slopes that are too steep. A moving floor
// carries it in each [World.Step] until its next move.
func (w *World) Walk(id BodyID, move geom.Vec2, config WalkConfig) (met Contacts) {
	a := w.findActor(id)
	if a == nil {
		return met
	}
	var k walk
	k.world, k.actor, k.mover, k.met, k.steepest = w, a, &w.mover, &met, w.slope.of(config.SlopeLimit)
	k.stepHeight, k.cornerNudge = geom.Clamp(config.StepHeight, 0, MaxActorSize), geom.Clamp(config.CornerNudge, 0, MaxActorSize)
	leg, count := legs(move)
	a.stance, a.asked = walking, true
	for range count {
		area := k.area(leg)
		w.begin(a, area, config.roles())
		k.move(leg, area.Max.Y-k.stepHeight-16*overshoot)
		w.finish(a)
		if met.Ceiling.Body != 0 || met.Floor.Body != 0 {
			leg.Y = max(leg.Y, 0)
		}
	}
	a.floor = met.Floor.Body
	return met
}

// slope keeps the tangent of the last slope limit, since most actors share one.
type slope struct{ angle, tangent float64 }

// of returns a slope limit as rise over run.
func (s *slope) of(limit float64) float64 {
	if limit != s.angle {
		s.angle, s.tangent = limit, geom.Tan(geom.Clamp(limit, 0, geom.Radians(82)))
	}
	return s.tangent
}

func (c *WalkConfig) roles() Role {
	if c.Climbing {
		return Solid | OneWay
	}
	return Solid | OneWay | Ladder
}

// DropThrough lets an actor fall through the one-way platform or ladder top that it stands on, and no other. It reports
// whether it did, which it cannot if any part of its foot is on something solid.
func (w *World) DropThrough(id BodyID) bool {
	a := w.findActor(id)
	if a == nil {
		return false
	}
	// An actor that has sunk into a one-way platform is no longer stopped by it.
	sink := geom.V2(0, 16*slop)
	m := w.begin(a, geom.Rect{Max: sink}, Solid|OneWay|Ladder)
	if m.first(m.at, sink).candidate == nil {
		return false
	}
	m.blocking = Solid | Actors
	if m.first(m.at, sink).candidate != nil {
		return false
	}
	w.advance(a, sink, 1)
	w.finish(a)
	a.floor = 0
	return true
}

// overshoot is how far a walker goes past the end of a face, or onto a ledge, to find what is next.
const overshoot = 4 * slop

// walk is one call of [World.Walk].
type walk struct {
	*mover
	world *World
	actor *actor
	met   *Contacts
	floor contact
	// steepest is the slope limit as rise over run.
	steepest                float64
	stepHeight, cornerNudge float64
}

// area returns where the centre may go during a move.
func (k *walk) area(move geom.Vec2) geom.Rect {
	x, y := math.Abs(move.X), math.Abs(move.Y)
	aside := max(k.stepHeight, k.cornerNudge) + 2*overshoot
	// Each step up or down may add to the slope, but a stair steeper than this is cut short.
	rise := float64(x*max(k.steepest, 2)) + float64(2*k.stepHeight) + 32*overshoot
	return geom.Rect{Min: geom.V2(-x-y-aside, -y-rise), Max: geom.V2(x+y+aside, y+rise)}
}

func (k *walk) isFloor(normal geom.Vec2) bool {
	return normal.Y < 0 && math.Abs(normal.X) <= float64(-normal.Y*k.steepest)+1e-6
}

func (k *walk) advance(move geom.Vec2, share float64) { k.world.advance(k.actor, move, share) }

func (k *walk) describe(hit *Hit, c *contact) { k.world.fillHit(hit, k.mover, c, k.actor.position) }

func (k *walk) move(move geom.Vec2, maxClimb float64) {
	k.floor = contact{}
	if move.Y >= 0 {
		k.findFloor(2 * slop)
	}
	// A walker may leave the ground and land again several times.
	for range maxSlides {
		x := move.X
		if k.floor.candidate == nil {
			move = k.fly(move)
			if k.floor.candidate == nil || move.X == 0 {
				break
			}
			continue
		}
		move.X = k.run(x, maxClimb)
		if k.floor.candidate != nil {
			break
		}
		// It dips at once, so that it catches the far side of any gap, and falls for the share of the time that is left.
		if dip := geom.V2(0, overshoot); k.isClear(k.at, dip) {
			k.advance(dip, 1)
		}
		move.Y = float64(move.Y*move.X) / x
	}
	k.met.Floor = Hit{}
	if k.floor.candidate != nil {
		k.describe(&k.met.Floor, &k.floor)
	}
}

// findFloor goes down to a floor within some depth, if there is one.
func (k *walk) findFloor(depth float64) bool {
	down := geom.V2(0, depth)
	k.floor = k.first(k.at, down)
	if k.floor.candidate == nil || !k.isFloor(k.floor.normal) {
		k.floor = contact{}
		return false
	}
	if k.floor.touch > 0 {
		k.advance(down, k.floor.touch)
	}
	return true
}

// run follows the ground face by face, so the path is the same at any step rate. It returns the distance that is left if
// the ground ends.
func (k *walk) run(distance, maxClimb float64) float64 {
	const maxFaces = 256
	way := math.Copysign(1, distance)
	for range maxFaces {
		left := math.Abs(distance)
		if left == 0 || math.Abs(k.at.Y) > maxClimb {
			break
		}
		face, past := k.faceAhead(way)
		leg := float64(way * min(left, face))
		move := geom.V2(leg, float64(-leg*k.floor.normal.X)/k.floor.normal.Y)
		c := k.first(k.at, move)
		if c.candidate == nil {
			k.advance(move, 1)
			distance -= leg
			if (face <= left+2*slop || past == face) && !k.findFloor(k.stepHeight+float64(2*past*k.steepest)+2*slop) {
				return distance
			}
			continue
		}
		k.advance(move, c.touch)
		distance -= float64(leg * c.touch)
		if k.isFloor(c.normal) {
			k.floor = c
			continue
		}
		gained, ok := k.stepUp(&c, way)
		if !ok {
			k.describe(&k.met.Wall, &c)
			break
		}
		distance = geom.MoveToward(distance, 0, gained)
	}
	return 0
}

// faceAhead returns how far to go before looking for the floor again, and how much of that may be past the floor's end.
func (k *walk) faceAhead(way float64) (distance, past float64) {
	c := &k.floor
	if radius := k.radius + c.radius; radius > 0 {
		// A curve is followed in short chords.
		return radius / 8, radius / 8
	}
	face := c.support(c.normal)
	end := max(float64(way*face.Min.X), float64(way*face.Max.X)) + float64(way*(c.at.X-k.at.X))
	// A box meets a slope with its uphill corner, and leaves a flat top with its trailing one.
	if c.normal.X*way >= 0 {
		end += k.half.X
	} else {
		end -= k.half.X
	}
	return max(end, overshoot), overshoot
}

// stepUp climbs onto a low ledge, and returns how far forward that took it.
func (k *walk) stepUp(wall *contact, way float64) (gained float64, ok bool) {
	if k.stepHeight == 0 {
		return 0, false
	}
	gained = overshoot
	if height := k.at.Y + k.extent().Y - wall.at.Y - wall.bounds.Min.Y; wall.normal.Y < 0 && height <= k.stepHeight+slop {
		// The ledge has a steep bevel, and its top begins that much farther on.
		gained += min(float64(height*-wall.normal.Y)/math.Abs(wall.normal.X), k.stepHeight)
	}
	forward, down := geom.V2(float64(way*gained), 0), geom.V2(0, k.stepHeight)
	blocking := k.blocking
	k.blocking, k.overlapping = Solid|Actors, passThrough
	top := k.first(k.at.Add(forward).Sub(down), down)
	k.blocking, k.overlapping = blocking, blockDeeper
	if top.candidate == nil || !k.isFloor(top.normal) {
		return 0, false
	}
	lift := down.Scale(top.touch - 1)
	if !k.isClear(k.at, lift) || !k.isClear(k.at.Add(lift), forward) {
		return 0, false
	}
	k.advance(lift, 1)
	k.advance(forward, 1)
	k.floor = top
	return gained, true
}

// fly makes a move through the air. If it lands, it returns what is left of the move.
func (k *walk) fly(move geom.Vec2) geom.Vec2 {
	wanted := move
	var last contact
	for range maxSlides {
		c := k.first(k.at, move)
		if c.candidate == nil {
			k.advance(move, 1)
			break
		}
		rising := move.Y < 0
		k.advance(move, c.touch)
		isPinched := last.candidate != nil && last.normal.X*c.normal.X < 0 && c.touch*move.Len() < slop
		move, last = move.Scale(1-c.touch), c
		switch n := c.normal; {
		case k.isFloor(n) && !rising:
			k.floor = c
			if move.X*wanted.X <= 0 {
				return geom.Vec2{}
			}
			return move
		case isPinched:
			k.wedge(c, rising)
			return geom.Vec2{}
		case k.isFloor(n):
			// A jump into a hillside keeps its speed and goes up the hill.
			move.Y = float64(-move.X*n.X) / n.Y
		case rising && k.isFloor(n.Neg()):
			if !k.nudge(&c, move) {
				k.describe(&k.met.Ceiling, &c)
				move.Y = 0
			}
		default:
			if wanted.X*n.X < 0 {
				k.describe(&k.met.Wall, &c)
			}
			move = alongWall(move, n)
		}
	}
	return geom.Vec2{}
}

// wedge ends a move between two steep faces. A crevice counts as a floor, so that an actor can jump out.
func (k *walk) wedge(c contact, rising bool) {
	if rising {
		k.describe(&k.met.Ceiling, &c)
		return
	}
	c.normal = up()
	k.floor = c
}

// alongWall turns a move along a steep face. Pushing sideways neither climbs the face nor slows a fall down it.
func alongWall(move, normal geom.Vec2) geom.Vec2 {
	if move.X*normal.X < 0 {
		allowed := float64(-move.Y*normal.Y) / normal.X
		if allowed*move.X >= 0 {
			return geom.V2(allowed, move.Y)
		}
		move.X = 0
	}
	return move.AddScaled(normal, -min(move.Dot(normal), 0))
}

// nudge moves a rising actor round a corner overhead, but never against the way that it is going.
func (k *walk) nudge(ceiling *contact, move geom.Vec2) bool {
	corner, half := ceiling.bounds.Add(ceiling.at), k.extent().X
	left, right := corner.Min.X-half-k.at.X, corner.Max.X+half-k.at.X
	if right < -left {
		left, right = right, left
	}
	for _, x := range [...]float64{left, right} {
		aside := geom.V2(x, 0)
		if math.Abs(x) <= k.cornerNudge+slop && x*move.X >= 0 && k.cornerNudge > 0 &&
			k.isClear(k.at, aside) && k.isClear(k.at.Add(aside), geom.V2(0, -overshoot)) {
			k.advance(aside, 1)
			return true
		}
	}
	return false
}
