package physics

import (
	"math"

	"github.com/reins/reins/geom"
)

// loneRate is the least number of substeps in a second for a chain that touches nothing. It is solved exactly, and has no
// contact to keep stiff, so it needs fewer than the rest.
const loneRate = substepRate / 2

// standsAlone reports whether nothing else acts on a chain's bodies, and its joints are closed.
func (c *chain) standsAlone() bool {
	isEnd := func(m *jointedBody) bool { return !m.dynamic || m.ties == 1 }
	for i := range c.links {
		if l := &c.links[i]; l.fastest == maxClosing || !l.joint.turnsFreely() || i > 0 && l.back.ties != 2 {
			return false
		}
	}
	return isEnd(c.links[0].back) && isEnd(c.links[len(c.links)-1].front)
}

// stepAlone makes a lone chain's whole step. With nothing to disagree with, it closes its gaps by speed, as the SHAKE
// algorithm does, and needs no warm start, split pass or relaxation.
func (s *solver) stepAlone(c *chain) {
	bodies := s.takeBodies(c)
	substeps := substepsIn(s.seconds, rateFor(bodies))
	substep := s.seconds / substeps
	for _, m := range bodies {
		m.setSubstep(m.source, s.gravity, substep)
	}
	for i := range c.links {
		c.links[i].impulse = c.links[i].impulse.Scale(substep / s.substep)
	}
	for left := substeps; left > 0; left-- {
		c.bear()
		for _, m := range bodies {
			m.stiffen(substep)
			m.updateInertia()
			m.integrateVelocity()
			m.dampSwing(min(s.substep/substep, 1)) // A longer substep would damp more in a second.
		}
		c.factor()
		c.close(substep)
		for _, m := range bodies {
			m.integratePosition(substep)
			m.turn(substep)
		}
		if left > 1 {
			c.measure()
		}
	}
	for i := range c.links {
		c.links[i].store(substep, s.seconds)
	}
}

// rateFor returns more substeps a second for a chain that whips, since a gap opens with the square of a substep's turn.
func rateFor(bodies []*jointedBody) float64 {
	const widestTurn = 0.1 // radians
	fastest := 0.0
	for _, m := range bodies {
		if spin := m.spin.LenSq(); spin > fastest {
			fastest = spin
		}
	}
	return geom.Clamp(math.Sqrt(fastest)/widestTurn, loneRate, 2*substepRate)
}

// takeBodies takes a chain's bodies out of the solver's own substeps, and lists them. A kinematic end may have other work
// there, so the chain moves a copy of it.
func (s *solver) takeBodies(c *chain) []*jointedBody {
	s.loneBodies = s.loneBodies[:0]
	take := func(end **jointedBody) {
		m := *end
		switch {
		case m.dynamic:
			m.isLone = true
		case m.source == nil:
			return
		default:
			s.loneEnd, s.loneEndBody = *m, *m.solverBody
			s.loneEnd.solverBody, *end = &s.loneEndBody, &s.loneEnd
		}
		s.loneBodies = append(s.loneBodies, *end)
	}
	take(&c.links[0].back)
	for i := range c.links {
		take(&c.links[i].front)
	}
	return s.loneBodies
}

// close gives the bodies the speeds that shut the chain's gaps within a substep.
func (c *chain) close(substep float64) {
	rate := -closingShare / substep
	for i := range c.links {
		l := &c.links[i]
		l.impulse, l.change = geom.Vec3{}, l.gap.Scale(rate).Sub(l.speed())
	}
	c.substitute()
	c.applyChanges()
	c.weigh()
}
