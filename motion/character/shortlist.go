package character

import (
	"math"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/collide/nearest"
)

// shortlist is the few surfaces that an ordinary step may touch. A fine mesh has many more at hand, and with this list a step
// reads their separators once, where each of its queries would read them all.
type shortlist struct {
	surfaces []int32
	// Every other surface is at least the clearance from the axis.
	axis      nearest.Segment
	clearance float64
}

// draw lists the surfaces that may be within a clearance of an upright axis, in the world's order.
func (l *shortlist) draw(separators []separator, axis *nearest.Segment, clearance float64) {
	bottom, length := axis.A, axis.B.Y-axis.A.Y
	found, count := l.surfaces[:len(separators)], 0
	for i := range separators {
		found[count] = int32(i)
		// The sign bit tells with no branch to guess wrong.
		count += int(math.Float64bits(separators[i].uprightDistance(bottom, length)-clearance) >> 63)
	}
	l.surfaces, l.axis, l.clearance = found[:count], *axis, clearance
}

// serves reports whether the list has all that is within a distance of an axis, once that has made a move.
func (l *shortlist) serves(axis *nearest.Segment, move geom.Vec3, distance float64) bool {
	leeway := l.clearance - distance - doubt - math.Abs((axis.B.Y-axis.A.Y)-(l.axis.B.Y-l.axis.A.Y))
	return leeway > 0 && axis.A.Add(move).Sub(l.axis.A).LenSq() < leeway*leeway
}
