package physics

import (
	"cmp"
	"slices"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/collide/boxtree"
	"github.com/reins/reins/internal/sim/digest"
)

// Presence is how a character controller shows itself to the world: as a capsule that sets off triggers, is
// hit by rays and bodies, and pushes. Only someone who writes a controller needs it.
type Presence struct {
	// Feet is the bottom of the capsule, and the origin of the body.
	Feet  geom.Vec3
	Shape Capsule
	// Rotation turns the capsule about the feet. The zero value leaves it upright.
	Rotation geom.Quat
	// Absent keeps the body, but nothing meets it, sees it or is set off by it.
	Absent bool
	// Mass, in kilograms, is what a body that hits the character has to move.
	Mass float64
	// Drift is the part of the character's velocity that it did not choose. See [World.LastKnock].
	Drift         geom.Vec3
	Layer, Ignore Layers
	User          int64
	// Ground is the body underfoot, which the capsule leaves alone.
	Ground BodyID
	// Load is the kilograms with which it presses on that ground, at LoadPoint.
	Load      float64
	LoadPoint geom.Vec3
	// Pushes holds the bodies that the character leans on.
	Pushes [3]Push
	// Move is the way that the feet have come since they were last presented, and zero after a teleport. Triggers see
	// all of it. If it was not straight, Bend is from its middle to the corner that it went by.
	Move, Bend geom.Vec3
	// Carry is the velocity of the ground, or of the last ground while in the air. It is a part of Drift.
	Carry geom.Vec3
	// Shove is what the level is pushing the character along with.
	Shove Shove
}

// Shove is a push that a character cannot resist, so it passes it on: loose bodies and other characters give way.
type Shove struct {
	// Velocity is what it adds to the character's Carry.
	Velocity geom.Vec3
	// Links is 1 if a kinematic body pushes, 2 if a character that such a body pushes does, and so on. It is 0 with no shove.
	Links int
}

// Push is a limited shove on a dynamic body.
type Push struct {
	Body BodyID
	// Point is in the world. The push acts at the height of the body's centre of mass, so that it slides the body
	// rather than topples it.
	Point geom.Vec3
	// Velocity is what the point should reach, with at most Force newtons.
	Velocity geom.Vec3
	Force    float64
	// Carry is the velocity of the ground that the push is made from, which Velocity is relative to.
	Carry geom.Vec3
}

// characterProxy is the part of a body that stands for a character.
type characterProxy struct {
	owner int32 // the body's slot

	// The character writes these, and nothing else reads them between steps.
	Presence
	knock Knock
	fresh bool // it has been presented since the last step
	// spares are its other designs, so that crouching and being absent each allocate only once.
	spares [2]*design

	// World.showing guards these.
	shown appearance
	stray bool

	// The step writes these.
	walked bool // it moves by more than a tremor of its ground
	stride geom.Vec3
	links  int
	load   load
	// reshaped tells that its contacts of the step before no longer hold.
	reshaped bool
}

// hashMove adds nothing for a character that has not moved, so that the hash of a new world stays that of its level.
func (s *characterProxy) hashMove(sum *digest.Sum) {
	if s.Move != (geom.Vec3{}) || s.Bend != (geom.Vec3{}) || s.Carry != (geom.Vec3{}) || s.Shove != (Shove{}) {
		sum.Vec3(s.Move, s.Bend, s.Carry, s.Shove.Velocity)
		sum.Int(s.Shove.Links)
	}
	if s.Load != 0 {
		sum.Float(s.Load, s.load.rise, s.load.contact.points[0].force)
		sum.Vec3(s.LoadPoint, s.load.point)
	}
	if s.Absent || s.Rotation != (geom.Quat{}) {
		sum.Bool(s.Absent)
		sum.Pose(geom.Pose{Rotation: s.Rotation})
	}
}

func upright(feet geom.Vec3) geom.Pose { return geom.Pose{Position: feet, Rotation: geom.Quat{W: 1}} }

func (p *Presence) rotation() geom.Quat {
	if p.Rotation == (geom.Quat{}) {
		return geom.Quat{W: 1}
	}
	return p.Rotation.Unit()
}

// capsule is the same for every absent character, since nothing meets it. One design then serves however it crouches.
func (p *Presence) capsule() Capsule {
	if p.Absent {
		return Capsule{Radius: 0.5, Height: 1}
	}
	return p.Shape
}

func (p *Presence) body() Body {
	shape := p.capsule()
	b := newBody(CharacterBody, nil).With(shape, geom.V3(0, shape.Height/2, 0)).On(p.Layer, p.Ignore).At(p.Feet)
	b.Mass, b.User, b.Colliders[0].User = p.Mass, p.User, p.User
	b.Rotation = p.rotation()
	return b
}

func (p *Presence) isShapedAs(q *Presence) bool {
	return p.Shape == q.Shape && p.Mass == q.Mass && p.User == q.User && p.Layer == q.Layer && p.Ignore == q.Ignore &&
		p.Absent == q.Absent
}

func (p *Presence) fits(d *design) bool {
	if d == nil {
		return false
	}
	c := &d.Colliders[0]
	shape, _ := c.Shape.(Capsule)
	layer, ignore := max(p.Layer, DefaultLayer), p.Ignore
	if p.Absent {
		layer, ignore = 0, ^Layers(0)
	}
	return shape == p.capsule() && d.Mass == p.Mass && d.User == p.User && c.Layer == layer && c.Ignore == ignore
}

// Present tells the world where a character is, and returns the character's body. Rays, sweeps and overlaps see it there
// at once, and the next step acts on it. If id is not a character's body, Present adds one, and returns zero if it cannot.
// Otherwise different characters may call it at once.
func (w *World) Present(id BodyID, p Presence) BodyID {
	if w.Kind(id) != CharacterBody {
		id, _ = w.Add(p.body())
	}
	b := w.body(id)
	if b == nil || !inRange(p.Feet) {
		return id
	}
	if !inRange(p.Move) || !inRange(p.Bend) || !inRange(p.Carry) || !inRange(p.Shove.Velocity) {
		p.Move, p.Bend, p.Carry, p.Shove = geom.Vec3{}, geom.Vec3{}, geom.Vec3{}, Shove{}
	}
	s, from := b.proxy, p.Feet.Sub(p.Move)
	if s.fresh && w.stepped && s.Move != (geom.Vec3{}) && from.Sub(s.Feet).LenSq() < slop*slop {
		// A character that steps more often than the world joins its moves.
		p.Move, p.Bend = s.Move.Add(p.Move), s.Move.Sub(p.Move).Scale(0.5)
	}
	// Most presences are shaped as the last was, and the design is then not even read.
	d, isAlike := s.shown.design, p.isShapedAs(&s.Presence)
	s.Presence, s.knock, s.fresh = p, Knock{}, true
	if !isAlike {
		d = b.presentedDesign()
	}
	w.show(b, appearance{p.Feet, from, p.rotation(), d})
	return id
}

// presentedDesign returns the design that fits a character's presence, or its old one if the presence is not valid.
func (b *body) presentedDesign() *design {
	s := b.proxy
	if s.fits(b.design) {
		return b.design
	}
	for _, spare := range s.spares {
		if s.fits(spare) {
			return spare
		}
	}
	d, err := newDesign(s.body())
	if err != nil {
		return b.design
	}
	if s.Absent {
		d.makeAbsent()
	}
	s.spares = [2]*design{d, s.spares[0]}
	return d
}

// makeAbsent puts a character's design on no layer, and makes it ignore all.
func (d *design) makeAbsent() {
	d.layers, d.ignore, d.Colliders[0].Layer, d.Colliders[0].Ignore = 0, ^Layers(0), 0, ^Layers(0)
	d.digest = 0
	d.computeDigest()
}

// Knock is what bodies have done to a character.
type Knock struct {
	// Velocity is what dynamic bodies have given it.
	Velocity geom.Vec3
	// Shove is the move that puts it back in front of the kinematic body By, which was too fast to be met any other way.
	Shove geom.Vec3
	By    BodyID
}

// LastKnock returns what bodies have done to a character since it was last presented.
func (w *World) LastKnock(id BodyID) Knock {
	if b := w.body(id); b != nil {
		return b.proxy.knock
	}
	return Knock{}
}

// syncCharacter brings a character's body up to date, and makes its pushes.
func (w *World) syncCharacter(b *body, seconds float64) {
	s := b.proxy
	if s.Mass == 0 { // It was added directly, and never presented.
		return
	}
	d := b.presentedDesign()
	s.reshaped = d != b.design
	if s.reshaped {
		w.reshape(b, d)
	}
	s.walked = b.previous.Position.Dist(s.Feet) > restSpeed/5*seconds || s.Drift.Len() > restSpeed/5
	s.stride, s.links = s.Move.ClampLen(MaxSpeed*seconds), s.Shove.Links
	b.setPose(geom.Pose{Position: s.Feet, Rotation: s.rotation()})
	b.previous, b.detour = geom.Pose{Position: s.Feet.Sub(s.Move), Rotation: b.pose.Rotation}, detour{bend: s.Bend, at: 0.5}
	b.velocity = s.Drift.Add(s.knock.Velocity).Add(s.Shove.Velocity).ClampLen(MaxSpeed)
	for i, push := range s.Pushes {
		w.applyPush(push, b.frame.Y, seconds)
		s.Pushes[i] = Push{}
	}
	if s.Load != 0 || s.load.body != 0 {
		w.noteLoad(b)
	}
	s.Move, s.Bend, s.fresh = geom.Vec3{}, geom.Vec3{}, false
}

func (w *World) reshape(b *body, d *design) {
	w.leaveTree(b)
	b.design, b.proxy.spares[slices.Index(b.proxy.spares[:], d)] = d, b.design
}

// finishCharacter takes a character's knock from the solver, and moves its body as far as the character is about to be
// carried. So the characters on one platform find each other where they would on firm ground.
func (w *World) finishCharacter(b *body, seconds float64) {
	s, solved := b.proxy, w.leaveSolver(b)
	s.knock.Velocity = s.knock.Velocity.Add(solved.velocity.Sub(b.velocity))
	move := s.Carry.Scale(seconds)
	if ground := w.body(s.Ground); ground != nil && ground.Kind != CharacterBody && ground.awake {
		move = ground.carry(s.Feet).Sub(s.Feet)
	}
	b.detour = detour{}
	if move = move.AddScaled(s.Shove.Velocity, seconds); move != (geom.Vec3{}) {
		b.advance(move, geom.Vec3{})
		if !w.tree.Bounds(b.leaf).Contains(b.frame.Bounds(b.bounds)) {
			w.updateBounds(b, seconds)
		}
		w.checkStray(b)
	}
}

func (w *World) applyPush(push Push, up geom.Vec3, seconds float64) {
	if w.Kind(push.Body) != DynamicBody {
		return
	}
	motion, direction := w.Motion(push.Body), push.Velocity.Unit()
	point := push.Point.AddScaled(up, motion.Center.Sub(push.Point).Dot(up))
	velocity, spin := motion.Response(direction, point)
	give := velocity.Add(spin.Cross(point.Sub(motion.Center))).Dot(direction)
	if lack := push.Velocity.Add(push.Carry).Sub(motion.VelocityAt(point)).Dot(direction); lack > 0 && give > 0 && push.Force > 0 {
		w.ApplyAt(push.Body, direction.Scale(min(lack/give/seconds, push.Force)), point, Force)
	}
}

// sweepCharacters finds the characters that a kinematic body has run into, or right through, in the step just made.
func (w *World) sweepCharacters(b *body, seconds float64) {
	area := b.frame.Bounds(b.bounds)
	area = area.Grow(b.previous.Position.Dist(b.pose.Position) + b.sweepOfSpin(seconds))
	var walk boxtree.Walk
	walk.Start(&w.tree, uint32(^b.ignore))
	for i := walk.Within(&area); i >= 0; i = walk.Within(&area) {
		if other := &w.bodies[i]; other.Kind == CharacterBody && other.proxy.Ground != b.id && !other.ignores(b.id) {
			other.noteSweeper(b)
		}
	}
}

// noteSweeper casts the capsule as the sweeper saw it move: from where it would be had it been carried along.
func (b *body) noteSweeper(sweeper *body) {
	capsule := &b.parts[0]
	middle := b.frame.Point(capsule.bounds.Center())
	carried := sweeper.pose.ToWorld(sweeper.previous.ToLocal(middle))
	way := middle.Sub(carried)
	c := cast{filter: Filter{Ignore: capsule.Ignore}.As(capsule.Layer), radius: capsule.shape.Radius - slop, limit: way.Len()}
	if c.limit < c.radius/2 || c.radius <= 0 { // The character sees so slight an overlap for itself.
		return
	}
	var p path
	p.set(carried, way.Unit(), b.frame.Vector(capsule.shape.Points[1].Sub(capsule.bounds.Center())))
	if c.meetBody(sweeper, &p, nil); c.found {
		depth := p.At(c.best.Distance).Sub(middle).Dot(c.best.Normal)
		if knock := &b.proxy.knock; depth > knock.Shove.Len() {
			knock.Shove, knock.By = c.best.Normal.Scale(depth), sweeper.id
		}
	}
}

// Move is how a body moved in the last step, as a character near it needs to know.
type Move struct {
	Body BodyID
	Kind Kind
	// By is how far the step took a point that was fixed to the body, at the place that was asked about.
	By geom.Vec3
	// Links is, for a character that is being shoved, how far down the line of shoves it is. See [Shove].
	Links int
}

// AppendMoves appends the bodies that may have moved through an area in the last step, and any characters there that are
// being shoved, in order of body. A controller sweeps against each in that body's own frame, so that none passes through
// it. The filter's Except is the asking character: if that has been presented since the step, there are no moves.
func (w *World) AppendMoves(dst []Move, area geom.Bounds, at geom.Vec3, filter Filter) []Move {
	if asker := w.body(filter.Except); asker != nil && asker.proxy.fresh {
		return dst
	}
	first := len(dst)
	var walk boxtree.Walk
	walk.StartMoving(&w.tree, uint32(^filter.Ignore))
	for i := walk.Within(&area); i >= 0; i = walk.Within(&area) {
		if b := &w.bodies[i]; filter.seesBody(b) && (b.previous != b.pose || b.proxy.links > 0) {
			dst = append(dst, Move{b.id, b.Kind, b.carry(at).Sub(at), b.proxy.links})
		}
	}
	slices.SortStableFunc(dst[first:], func(a, b Move) int { return cmp.Compare(a.Body.index(), b.Body.index()) })
	return dst
}
