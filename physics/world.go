package physics

import (
	"iter"
	"sync"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/collide/boxtree"
	"github.com/reins/reins/internal/collide/convex"
	"github.com/reins/reins/internal/sim/sparse"
)

// BodyID is a handle to a body. Zero is none. The handle of a removed body never reaches another: a call that is given
// one does nothing, or returns zero.
type BodyID uint64

func (id BodyID) index() int32 { return int32(id & (1<<31 - 1)) }

// body is what changes about a body.
type body struct {
	*design // nil in a free slot
	id      BodyID
	awake   bool
	removed bool // it is gone, and its slot waits for the next step to end its pairs
	paired  bool // it has been in a pair
	change  change
	// These tell that the slot is in the world's lists. They outlast the body, so that removing one searches no list.
	inActive, inMoveBuffer, inStrays bool
	atOrigin                         bool
	hasTarget, hadTarget             bool
	leaf                             boxtree.Leaf
	slot                             int32 // among the solver's bodies, during a step
	nextAsleep                       int32 // the bodies that fell asleep together form a ring
	rested                           float64
	misfit                           float64 // how far its joints were out after the last step

	pose, previous geom.Pose
	detour         detour // of the way from previous to pose
	frame          convex.Frame
	velocity, spin geom.Vec3
	// Forces and torques gather here as accelerations, until the next step.
	acceleration, spinAcceleration geom.Vec3
	target                         geom.Pose
	links                          []link // never changed in place
	proxy                          *characterProxy
}

func (b *body) exists() bool { return b.design != nil && !b.removed }

// carry returns where the body's last move took a point that was fixed to it.
func (b *body) carry(point geom.Vec3) geom.Vec3 {
	if b.previous.Rotation == b.pose.Rotation {
		return point.Add(b.pose.Position.Sub(b.previous.Position))
	}
	return b.frame.Point(b.previous.ToLocal(point))
}

func (b *body) setPose(pose geom.Pose) {
	b.pose, b.frame.Origin, b.atOrigin = pose, pose.Position, isOrigin(pose)
	b.frame.SetRotation(pose.Rotation)
}

func (b *body) worldCenter() geom.Vec3 { return b.frame.Point(b.center) }

// contents is all that a snapshot holds.
type contents struct {
	gravity       geom.Vec3
	stepped       bool
	triggers      int // the bodies that have one
	volumes       int
	bodies        []body
	proxies       []characterProxy
	free          []int32
	removed       []int32
	active        []int32 // the bodies that are awake, and some that were
	strays        []int32 // the characters that have left their boxes in the tree
	tree          boxtree.Tree
	moveBuffer    []int32
	pairs         []pair // in order of key
	manifolds     []manifold
	freeManifolds []int32
	events        []Event
	changed       []int32
	joints        []joint
	freeJoints    []int32
	breaks        []Break
	// revision names the state of the static bodies. No other state, in any world, has the same number.
	revision uint64
	// isRevised tells that they have changed since the last step.
	isRevised bool
	// level is the slots of the static bodies.
	level sparse.Skip
}

// World holds bodies, answers queries about them, and moves them.
type World struct {
	contents
	// showing guards where queries see the characters, which different characters write at once.
	showing sync.RWMutex
	// known has the meshes that bytes may name, by their digests.
	known map[uint64]*Mesh
	// Scratch for Step.
	found   []uint64
	narrow  narrowPhase
	solver  solver
	islands islands
	waters  []*body
	wet     []interval
}

// NewWorld returns an empty world, with a gravity of 9.81 m/s² downward.
func NewWorld() *World { return &World{contents: contents{gravity: geom.V3(0, -9.81, 0)}} }

// Gravity returns the acceleration of dynamic bodies, in m/s².
func (w *World) Gravity() geom.Vec3 { return w.gravity }

// SetGravity changes the gravity, and wakes every body. A value that is not finite is ignored.
func (w *World) SetGravity(gravity geom.Vec3) {
	if gravity.IsFinite() && gravity != w.gravity {
		w.gravity = gravity.ClampLen(maxAcceleration)
		for id := range w.Bodies() {
			w.Wake(id)
		}
	}
}

// Add puts a body in the world. The error names the setting that is wrong.
func (w *World) Add(def Body) (BodyID, error) {
	d, err := newDesign(def)
	if err != nil {
		return 0, err
	}
	b := w.claimSlot()
	b.design = d
	if def.Kind == CharacterBody {
		w.addProxy(b)
	}
	b.setPose(geom.Pose{Position: def.Position, Rotation: def.Rotation.Unit()})
	b.previous = b.pose
	if def.Kind != StaticBody {
		w.activate(b)
	}
	w.count(d, 1)
	w.revise(b)
	w.SetVelocity(b.id, def.Velocity)
	w.SetSpin(b.id, def.Spin)
	// A character enters the tree at the next step, so that a game which never steps leaves no stale proxy behind.
	if def.Kind != CharacterBody {
		w.updateBounds(b, 0)
		w.wakeAround(b)
	} else {
		w.show(b, appearance{b.pose.Position, b.pose.Position, b.pose.Rotation, d})
	}
	return b.id, nil
}

func (w *World) claimSlot() *body {
	const generation = 1 << 32
	if last := len(w.free) - 1; last >= 0 {
		b := &w.bodies[w.free[last]]
		w.free, b.id = w.free[:last], b.id+generation
		return b
	}
	w.bodies = append(w.bodies, body{id: generation | BodyID(len(w.bodies)), proxy: &noProxy})
	return &w.bodies[len(w.bodies)-1]
}

// Remove takes a body out with its joints, and reports whether it was there. The next step reports an exit for all that
// it touched.
func (w *World) Remove(id BodyID) bool {
	b := w.body(id)
	if b == nil {
		return false
	}
	w.unlink(b)
	w.Wake(b.proxy.load.body)
	w.wake(b)
	w.revise(b)
	w.leaveTree(b)
	w.count(b.design, -1)
	b.removed, b.awake = true, false
	if b.paired {
		w.removed = append(w.removed, id.index())
	} else {
		w.releaseSlot(b)
	}
	return true
}

func (w *World) releaseSlot(b *body) {
	w.removeProxy(b)
	*b = body{id: b.id, inActive: b.inActive, inMoveBuffer: b.inMoveBuffer, inStrays: b.inStrays, proxy: &noProxy}
	if b.id>>32 < 1<<32-1 { // A slot whose generations are used up is retired.
		w.free = append(w.free, b.id.index())
	}
}

func (w *World) body(id BodyID) *body {
	if i := int(id.index()); i < len(w.bodies) && w.bodies[i].id == id && w.bodies[i].exists() {
		return &w.bodies[i]
	}
	return nil
}

// Has reports whether a body is in the world.
func (w *World) Has(id BodyID) bool { return w.body(id) != nil }

// Bodies yields every body. The loop may add and remove them.
func (w *World) Bodies() iter.Seq[BodyID] {
	return func(yield func(BodyID) bool) {
		for i := range w.bodies {
			if i < len(w.bodies) && w.bodies[i].exists() && !yield(w.bodies[i].id) {
				return
			}
		}
	}
}

// Body describes a body as it is now, with its current pose and velocity. Its Colliders and CenterOfMass, which is
// set only if it was given, are the world's own and must not be changed. The Kind is zero if there is no such body.
func (w *World) Body(id BodyID) Body {
	b := w.body(id)
	if b == nil {
		return Body{}
	}
	def := b.Body
	pose := w.Pose(id)
	def.Position, def.Rotation, def.Velocity, def.Spin = pose.Position, pose.Rotation, b.velocity, b.spin
	return def
}

// Kind returns how a body moves, or zero if there is no such body.
func (w *World) Kind(id BodyID) Kind {
	if b := w.body(id); b != nil {
		return b.Kind
	}
	return 0
}

// Pose returns where a body is.
func (w *World) Pose(id BodyID) geom.Pose {
	switch b := w.body(id); {
	case b == nil:
		return geom.Pose{}
	case b.Kind == CharacterBody:
		shown := w.shown(b)
		return geom.Pose{Position: shown.feet, Rotation: shown.rotation}
	default:
		return b.pose
	}
}

// View returns where to draw a body, a share alpha of the way through the last step.
func (w *World) View(id BodyID, alpha float64) geom.Pose {
	b := w.body(id)
	if b != nil && b.Kind == CharacterBody {
		shown := w.shown(b)
		return geom.Pose{Position: shown.before.Lerp(shown.feet, geom.Clamp(alpha, 0, 1)), Rotation: shown.rotation}
	}
	if b == nil || b.previous == b.pose {
		return w.Pose(id)
	}
	return b.previous.Lerp(b.pose, geom.Clamp(alpha, 0, 1))
}

// IsAsleep reports whether a dynamic body has come to rest, and costs nothing until something disturbs it.
func (w *World) IsAsleep(id BodyID) bool {
	b := w.body(id)
	return b != nil && b.Kind == DynamicBody && !b.awake && !b.Disabled
}
