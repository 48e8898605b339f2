package character

import (
	"math"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/physics"
)

// doubt is the gap, in metres, by which a shape must clear a separator. It is far more than any rounding.
const doubt = slop / 2

// separator is a separating plane that a whole surface lies behind. Each exact test leaves the one that parted the surface
// from the capsule. That usually still parts them some steps later, which a dot product or two can show.
//
// Separators depend on the past, and are no part of the state. So they may only skip tests that would find nothing, and no
// result may depend on the order in which surfaces are tested. The zero value parts nothing.
type separator struct {
	normal geom.Vec3
	offset float64
}

// set puts the plane against a surface. Any unit normal gives a true separator.
func (p *separator) set(s *physics.Surface, normal geom.Vec3) {
	p.normal, p.offset = normal, greater(greater(normal.Dot(s.A), normal.Dot(s.B)), normal.Dot(s.C))+s.Radius
}

// guess faces the plane from a surface's middle toward a point. For a small or far surface that is nearly as good as an
// exact test's, at a fraction of the cost.
func (p *separator) guess(s *physics.Surface, point geom.Vec3) {
	way := point.Scale(3).Sub(s.A).Sub(s.B).Sub(s.C)
	*p = separator{}
	if length := way.Len(); length > doubt {
		p.set(s, way.Scale(1/length))
	}
}

// greater is max to within rounding, with no branch to guess wrong. The built-in one is a call in wasm.
func greater(a, b float64) float64 { return float64((a + b + math.Abs(a-b)) * 0.5) }

// distance returns how far a point is in front of the plane. It is at least as far from the surface.
func (p *separator) distance(point geom.Vec3) float64 { return p.normal.Dot(point) - p.offset }

// uprightDistance is distance for the nearest point of a segment that rises from a point.
func (p *separator) uprightDistance(bottom geom.Vec3, length float64) float64 {
	distance := p.normal.Dot(bottom) - p.offset
	if p.normal.Y < 0 {
		distance += float64(p.normal.Y * length)
	}
	return distance
}
