package physics

import (
	"slices"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/format/record"
)

// The keys in this file are stored, so they never change. What can be worked out again, such as the tree, is left out.

const stateKind = "physics"

// AppendBytes appends the world as bytes, which every machine and every later release reads: its bodies, joints, contacts,
// sleep, pending forces, events and next handles. A mesh is named by its hash, and not carried.
func (w *World) AppendBytes(dst []byte) ([]byte, error) {
	return record.Append(dst, stateKind, func(c *record.Codec) { (&worldCodec{Codec: c, w: w}).visit() })
}

// SetBytes makes the world what some bytes hold. It must have their meshes: now, when it last read bytes, or from
// [World.Expect]. So build the level first. After an error the world is as it was.
func (w *World) SetBytes(data []byte) error {
	for i := range w.bodies {
		if d := w.bodies[i].design; d != nil {
			for k := range d.parts {
				w.Expect(d.parts[k].mesh)
			}
		}
	}
	read := &World{known: w.known}
	if err := record.Read(data, stateKind, func(c *record.Codec) { (&worldCodec{Codec: c, w: read}).visit() }); err != nil {
		return err
	}
	w.contents = read.contents
	w.reviseLevel()
	return nil
}

// Expect lets the world read bytes that name a mesh which is added only during play.
func (w *World) Expect(mesh *Mesh) {
	if w.known == nil {
		w.known = map[uint64]*Mesh{}
	}
	if mesh != nil {
		w.known[uint64(mesh.digest)] = mesh
	}
}

// worldCodec writes a world, or reads into an empty one.
type worldCodec struct {
	*record.Codec
	w *World
	// hulls are stored once each, however many colliders have them.
	hulls []*Hull
	// colliders counts those that have been read.
	colliders int
}

func (c *worldCodec) visit() {
	w := c.w
	c.Field("gravity", &w.gravity)
	c.Field("stepped", &w.stepped)
	c.visitHulls()
	c.List("bodies", &w.bodies, c.visitBody)
	c.Field("free", &w.free)
	c.Field("removed", &w.removed)
	c.List("joints", &w.joints, func(i int) { c.visitJoint(&w.joints[i]) })
	c.Field("freeJoints", &w.freeJoints)
	c.List("pairs", &w.pairs, func(i int) { c.visitPair(&w.pairs[i]) })
	c.Field("events", &w.events)
	c.Field("breaks", &w.breaks)
	if c.IsReading() {
		c.Fail(w.checkRead())
	}
}

func (c *worldCodec) visitBody(index int) {
	b := &c.w.bodies[index]
	if c.IsReading() {
		b.proxy = &noProxy
	}
	c.Field("id", &b.id)
	c.Require(int(uint32(b.id)) == index && b.id>>32 > 0, "a handle is not that of its slot")
	c.Record("design", func() { c.visitDesign(b) })
	c.visitListed("inActive", &b.inActive, &c.w.active, index)
	c.visitListed("inMoveBuffer", &b.inMoveBuffer, &c.w.moveBuffer, index)
	c.visitListed("inStrays", &b.inStrays, &c.w.strays, index)
	if b.design == nil {
		return
	}
	c.Field("awake", &b.awake)
	c.Field("removed", &b.removed)
	c.Field("paired", &b.paired)
	c.Field("change", &b.change)
	if b.isSleeping() {
		c.Field("nextAsleep", &b.nextAsleep)
	}
	c.visitMotion(b)
	c.List("links", &b.links, func(i int) {
		c.Field("other", &b.links[i].other)
		c.Field("joint", &b.links[i].joint)
		c.Field("collides", &b.links[i].collides)
	})
	var box *geom.Bounds
	if b.leaf != 0 {
		box = c.w.tree.Bounds(b.leaf)
	}
	// The box's margin depends on history, and decides which pairs there are.
	c.Field("box", &box)
	if b.Kind == CharacterBody {
		if c.IsReading() {
			c.w.addProxy(b)
		}
		c.Record("character", func() { c.visitCharacter(b.proxy) })
	}
	if c.IsReading() {
		c.Fail(c.w.enterRead(b, box))
	}
}

func (b *body) isSleeping() bool {
	return b.exists() && b.Kind == DynamicBody && !b.awake && !b.Disabled
}

// visitListed stores whether a slot is in a list whose order does not matter.
func (c *worldCodec) visitListed(key string, listed *bool, list *[]int32, index int) {
	c.Field(key, listed)
	if c.IsReading() && *listed {
		*list = append(*list, int32(index))
	}
}

func (c *worldCodec) visitMotion(b *body) {
	c.Field("pose", &b.pose)
	c.Field("previous", &b.previous)
	c.Field("bend", &b.detour.bend)
	c.Field("bendAt", &b.detour.at)
	c.Field("swept", &b.detour.swept)
	c.Field("velocity", &b.velocity)
	c.Field("spin", &b.spin)
	c.Field("acceleration", &b.acceleration)
	c.Field("spinAcceleration", &b.spinAcceleration)
	c.Field("hasTarget", &b.hasTarget)
	c.Field("hadTarget", &b.hadTarget)
	c.Field("target", &b.target)
	c.Field("rested", &b.rested)
	c.Field("misfit", &b.misfit)
}

func (c *worldCodec) visitCharacter(s *characterProxy) {
	c.Field("presence", &s.Presence)
	c.Field("knock", &s.knock)
	c.Field("fresh", &s.fresh)
	c.Field("shownFeet", &s.shown.feet)
	c.Field("shownBefore", &s.shown.before)
	c.Field("shownRotation", &s.shown.rotation)
	c.Field("stray", &s.stray)
	c.Field("walked", &s.walked)
	c.Field("stride", &s.stride)
	c.Field("links", &s.links)
	c.Field("reshaped", &s.reshaped)
	c.Field("loadBody", &s.load.body)
	c.Field("loadPoint", &s.load.point)
	c.Field("loadMass", &s.load.mass)
	c.Field("loadRise", &s.load.rise)
	c.Record("loadContact", func() { c.visitForces(&s.load.contact) })
	c.Field("loadForce", &s.load.contact.points[0].force)
}

func (c *worldCodec) visitJoint(j *joint) {
	c.Field("id", &j.id)
	c.Field("joint", &j.Joint)
	c.Field("frames", &j.frames)
	c.Field("length", &j.length)
	c.Field("position", &j.position)
	// The rows are in the order: six locks, minimum, maximum, cone, spring, motor, and three of friction.
	c.Field("forces", &j.forces)
	c.Field("force", &j.force)
	c.Field("torque", &j.torque)
}

func (c *worldCodec) visitPair(p *pair) {
	c.Field("key", &p.key)
	c.Field("live", &p.live)
	c.Field("reusable", &p.reusable)
	c.Field("relative", &p.relative)
	c.Field("wasTouching", &p.wasTouching)
	c.Field("sensing", &p.sensing)
	c.Field("sensorA", &p.sensorA)
	c.Field("sensorB", &p.sensorB)
	var manifolds []manifold
	for _, index := range p.manifolds[:p.count] {
		manifolds = append(manifolds, c.w.manifolds[index])
	}
	c.List("manifolds", &manifolds, func(i int) { c.visitManifold(&manifolds[i]) })
	c.Require(len(manifolds) <= maxManifolds, "a pair has too many manifolds")
	if c.IsReading() {
		for _, m := range manifolds {
			*c.w.addManifold(p) = m
		}
	}
}

func (c *worldCodec) visitManifold(m *manifold) {
	c.Field("normal", &m.normal)
	c.Field("friction", &m.friction)
	c.Field("bounce", &m.bounce)
	c.Field("partA", &m.partA)
	c.Field("partB", &m.partB)
	c.visitForces(m)
	points := slices.Clone(m.points[:m.count])
	c.List("points", &points, func(i int) {
		c.Field("onA", &points[i].onA)
		c.Field("onB", &points[i].onB)
		c.Field("force", &points[i].force)
	})
	c.Require(len(points) > 0 && len(points) <= len(m.points), "a manifold has no points, or too many")
	if c.IsReading() {
		m.count = uint8(copy(m.points[:], points))
	}
}

func (c *worldCodec) visitForces(m *manifold) {
	c.Field("frictionForce", &m.frictionForce)
	c.Field("twistTorque", &m.twistTorque)
	c.Field("touching", &m.touching)
	c.Field("impulse", &m.impulse)
	c.Field("speed", &m.speed)
}
