package physics

import (
	"math"

	"github.com/reins/reins/geom"
)

const (
	// substepRate is the least number of substeps in a second. Holding it fixed is what makes stacks and bounces the
	// same at every step rate.
	substepRate = 240
	// A contact is a stiff, heavily damped spring, of this many cycles a second and this damping ratio.
	contactHertz   = substepRate / 4
	contactDamping = 10
	// maxPushOut is the speed, in m/s, at which an overlap is undone. Any faster, and a crushed body is flung out.
	maxPushOut = 1
	// deepestSpring is the overlap at which a contact stops giving way, whatever its load.
	deepestSpring = 2 * slop
	// minBounce is the slowest hit, in m/s, that bounces.
	minBounce = 1
)

// solverBody is a body during a step.
type solverBody struct {
	velocity, spin       geom.Vec3
	moved, turned        geom.Vec3 // since the step began
	inverseMass          geom.Vec3
	inverseInertia       matrix
	center               geom.Vec3
	isLone               bool // it is in a lone chain, which has made its step
	dynamic              bool
	gain, spinGain       geom.Vec3 // in each substep
	damping, spinDamping float64
	maxSpin              float64
	turnScale            float64 // to turn, as a share of what its inertia allows
	penetration          float64 // its deepest overlap
	slot, island         int32
	mass, heaviest       float64 // its own if it is dynamic, and the greatest in its island
	// nearLevel tells that it has a contact with the level, and nearMovingLevel that it is paired with a moving part of it.
	nearLevel, nearMovingLevel bool
	// Its path bent most, by jolt, at the corner, a share cornerAt of the way through the step.
	lastVelocity, corner geom.Vec3
	jolt, cornerAt       float64
	// jointed is set if it has a joint.
	jointed *jointedBody
}

// detour returns how its move differed from a straight one.
func (m *solverBody) detour() detour {
	return detour{bend: m.corner.AddScaled(m.moved, -m.cornerAt), at: m.cornerAt}
}

// softness turns an overlap into an impulse, as an implicit spring would.
type softness struct{ rate, mass, impulse float64 }

func newSoftness(substep float64) softness {
	const omega = 2 * math.Pi * contactHertz
	a := 2*contactDamping + float64(substep*omega)
	b := float64(substep * omega * a)
	return softness{rate: omega / a, mass: b / (1 + b), impulse: 1 / (1 + b)}
}

// substepsIn returns how many substeps keep some seconds at a rate or above it. Rounding does not add one.
func substepsIn(seconds, rate float64) float64 { return math.Ceil(float64(seconds*rate) - 1e-6) }

// solver is the soft step: sequential impulses with substeps, soft constraints, warm starting and relaxation. See Erin
// Catto, "Solver2D", https://box2d.org/posts/2024/02/solver2d/.
//
// Each substep pushes overlaps apart, moves the bodies, and then relaxes: it takes back the speed that the pushing added,
// so that overlaps put no energy in.
type solver struct {
	bodies      []solverBody  // the first stands for everything that does not move
	stepped     []*solverBody // those that the substeps move
	contacts    []contactConstraint
	gravity     geom.Vec3
	seconds     float64
	substep     float64
	soft        softness
	turning     []turningContact
	mixesMasses bool // two dynamic bodies of different masses have a contact
	// hasUnstoppable tells that a contact is with a body that nothing stops. Only then is pushed filled, by island.
	hasUnstoppable  bool
	pushed          []pushedIsland
	clusters        []clusterMember
	islands         islands
	joints          []jointConstraint
	jointed         []jointedBody // the first stands for everything that does not move
	steppedJointed  []*jointedBody
	jointedContacts []*contactConstraint
	balls           []ball
	links           []chainLink
	chains          []chain
	// loneBodies are those of the lone chain that is being stepped, and loneEnd is a copy of its kinematic end.
	loneBodies  []*jointedBody
	loneEnd     jointedBody
	loneEndBody solverBody
	velocities  [][2]geom.Vec3
	// loaders are the characters whose weight is on a dynamic body. Their loads are the bodies from firstLoad on.
	loaders   []*body
	firstLoad int
}

func (s *solver) run(w *World, seconds float64) {
	substeps := substepsIn(seconds, substepRate)
	s.seconds, s.substep, s.gravity = seconds, seconds/substeps, w.gravity
	s.soft = newSoftness(s.substep)
	s.gatherBodies(w)
	s.gatherLoads(w)
	s.stiffenForImpacts(w)
	s.gatherContacts(w)
	s.gatherJoints(w)
	s.findPushed()
	s.findClusters()
	s.followTurning()
	s.listStepped()
	s.prepareJoints()
	for done := range int(substeps) {
		s.integrateVelocities()
		for i := range s.contacts {
			s.contacts[i].warmStart()
		}
		s.warmStartJoints()
		for i := range s.contacts {
			s.contacts[i].solveNormal(s, true)
		}
		s.solveClusters(pushPass)
		s.limitCrushed()
		s.integratePositions()
		s.stiffenJointed()
		s.turnJointed()
		s.closeJoints()
		if w.triggers > 0 {
			s.noteCorners(float64(done+1) / substeps)
		}
		s.followTurning()
		for i := range s.contacts {
			s.contacts[i].solveNormal(s, false)
			s.contacts[i].solveFriction()
		}
		s.solveClusters(relaxPass)
		s.limitCrushed()
		s.weighJoints(substeps)
		for i := range s.contacts {
			s.contacts[i].limitWarmStart(s.substep)
		}
		s.coolCrushed()
	}
	for i := range s.contacts {
		s.contacts[i].store(s.substep)
	}
	for i := range s.contacts {
		s.contacts[i].applyRestitution(s.substep)
	}
	s.storeJoints()
	for i := range s.bodies {
		s.bodies[i].limit()
	}
}

func (s *solver) gatherBodies(w *World) {
	s.bodies = append(s.bodies[:0], solverBody{})
	for _, i := range w.active {
		b := &w.bodies[i]
		b.slot, b.misfit = int32(len(s.bodies)), 0
		s.bodies = append(s.bodies, solverBody{})
		m := &s.bodies[b.slot]
		m.slot, m.velocity, m.lastVelocity, m.spin, m.center = b.slot, b.velocity, b.velocity, b.spin, b.worldCenter()
		if b.proxy.links == 0 { // A character that the level shoves cannot be pushed back.
			m.inverseMass = b.inverseMass
			if b.Kind == CharacterBody && b.pose.Rotation.W != 1 { // It gives way along the level, whichever that is.
				m.inverseMass = uniform(1).Sub(b.frame.Y.Mul(b.frame.Y)).Scale(1 / b.Mass)
			}
		}
		if b.Kind == DynamicBody {
			m.mass = b.Mass
			m.dynamic, m.maxSpin, m.turnScale = true, b.spinCap(), 1
			b.setWorldInverseInertia(&m.inverseInertia, &b.frame, 1)
			m.setSubstep(b, s.gravity, s.substep)
		}
	}
}

// setSubstep works out what forces and drag do to a body in a substep.
func (m *solverBody) setSubstep(b *body, gravity geom.Vec3, substep float64) {
	m.gain, m.spinGain = b.freeAcceleration(gravity).Scale(substep), b.spinAcceleration.Scale(substep)
	m.damping, m.spinDamping = 1/(1+float64(b.Drag*substep)), 1/(1+float64(b.SpinDrag*substep))
}

// stiffenForImpacts makes a body that is hit hard resist turning. Otherwise the solver would dodge the hit with a spin
// far past the body's cap, which is then taken away, and the body would go on into what it hit. A body with a joint has
// no cap, and so is left alone.
func (s *solver) stiffenForImpacts(w *World) {
	for i := range w.pairs {
		p := &w.pairs[i]
		a, b := &w.bodies[p.a()], &w.bodies[p.b()]
		if p.count == 0 || !a.awake {
			continue
		}
		share := 1.0 // of the change in speed, that is a's
		if b.Kind >= CharacterBody && b.proxy.links == 0 {
			share = b.Mass / (a.Mass + b.Mass)
		}
		for _, index := range p.manifolds[:p.count] {
			closing := b.frame.Vector(w.manifolds[index].normal).Dot(b.velocity.Sub(a.velocity))
			s.bodies[a.slot].stiffen(closing*share, a.reach)
			s.bodies[b.slot].stiffen(closing*(1-share), b.reach)
		}
	}
}

func (m *solverBody) stiffen(change, reach float64) {
	if bearable := 2 * m.maxSpin * reach; m.dynamic && m.maxSpin < maxSpin && change*m.turnScale > bearable {
		scale := bearable / (change * m.turnScale)
		m.turnScale *= scale
		m.inverseInertia = matrix{m.inverseInertia[0].Scale(scale), m.inverseInertia[1].Scale(scale), m.inverseInertia[2].Scale(scale)}
	}
}

func (s *solver) gatherContacts(w *World) {
	s.contacts, s.turning, s.mixesMasses, s.hasUnstoppable = s.contacts[:0], s.turning[:0], false, false
	// What is solved last is met best, so a body that is jammed against the level gives way to the other side.
	s.addLoadContacts(w)
	s.addContacts(w, false)
	s.addContacts(w, true)
}

func (s *solver) addContacts(w *World, withLevel bool) {
	for i := range w.pairs {
		p := &w.pairs[i]
		a, b := &w.bodies[p.a()], &w.bodies[p.b()]
		if !a.awake || b.Kind <= KinematicBody != withLevel {
			continue
		}
		m := &s.bodies[a.slot]
		m.nearMovingLevel = m.nearMovingLevel || b.awake && b.Kind == KinematicBody
		if p.count == 0 {
			continue
		}
		p.live, m.nearLevel = true, m.nearLevel || b.Kind <= KinematicBody
		s.mixesMasses = s.mixesMasses || b.Kind == DynamicBody && a.Mass != b.Mass
		s.hasUnstoppable = s.hasUnstoppable || s.bodies[b.slot].isUnstoppable()
		for _, index := range p.manifolds[:p.count] {
			s.contacts = append(s.contacts, contactConstraint{})
			s.contacts[len(s.contacts)-1].prepare(s, &w.manifolds[index], a, b)
		}
	}
}

func (s *solver) listStepped() {
	s.stepped = s.stepped[:0]
	for i := range s.bodies {
		if m := &s.bodies[i]; !m.isLone {
			s.stepped = append(s.stepped, m)
		}
	}
}

// noteCorners keeps, for the triggers, the place where each body's velocity has changed most.
func (s *solver) noteCorners(share float64) {
	for _, m := range s.stepped {
		if jolt := m.velocity.Sub(m.lastVelocity).LenSq(); jolt > max(m.jolt, minBounce*minBounce) {
			m.jolt, m.corner, m.cornerAt = jolt, m.moved, share
		}
		m.lastVelocity = m.velocity
	}
}

func (s *solver) integrateVelocities() {
	for _, m := range s.stepped {
		m.integrateVelocity()
	}
}

func (m *solverBody) integrateVelocity() {
	if m.dynamic {
		m.velocity, m.spin = m.velocity.Add(m.gain).Scale(m.damping), m.spin.Add(m.spinGain).Scale(m.spinDamping)
		m.limit()
	}
}

func (m *solverBody) limit() {
	if m.dynamic && (m.spin.LenSq() > m.maxSpin*m.maxSpin || m.velocity.LenSq() > MaxSpeed*MaxSpeed) {
		m.velocity, m.spin = m.velocity.ClampLen(MaxSpeed), m.spin.ClampLen(m.maxSpin)
	}
}

func (s *solver) integratePositions() {
	for _, m := range s.stepped {
		m.integratePosition(s.substep)
	}
}

func (m *solverBody) integratePosition(substep float64) {
	m.moved, m.turned = m.moved.AddScaled(m.velocity, substep), m.turned.AddScaled(m.spin, substep)
}
