package physics2d

import (
	"math"

	"github.com/reins/reins/geom"
)

// gridWalk steps a ray from cell to cell, as in Amanatides and Woo's traversal. It counts in whole numbers, which need no
// branch to choose the next cell: one would often be guessed wrong.
type gridWalk struct {
	column, row int32
	// stepX and stepY are 1 or -1.
	stepX, stepY int64
	// lead tells which side of the cell's far corner the ray passes, and is negative if it reaches the next column before the
	// next row. A step to either adds perColumn or perRow.
	lead, perColumn, perRow int64
	// steps counts those taken since the distance from, and pace is how many there are to a pixel.
	steps      int64
	from, pace float64
}

// lattice holds what a walk needs to know about the size of a grid's cells.
type lattice struct {
	cellSize, cellsPerPixel geom.Vec2
	// scale makes a length fill a whole number, with room for a few cells' worth.
	scale float64
}

func newLattice(cellSize geom.Vec2) lattice {
	return lattice{cellSize, geom.V2(1/cellSize.X, 1/cellSize.Y), (1 << 60) / (cellSize.X + cellSize.Y)}
}

// roughness is how far from 1 the squared length of a walk's direction may be.
const roughness = 1e-6

// start begins at a point that is some distance along a ray.
func (w *gridWalk) start(l *lattice, origin, direction, first geom.Vec2, from float64) {
	w.column, w.row = floorIndex(first.X*l.cellsPerPixel.X), floorIndex(first.Y*l.cellsPerPixel.Y)
	topLeft := geom.V2(float64(w.column), float64(w.row)).Mul(l.cellSize).Sub(origin)
	scaled := direction.Scale(l.scale)
	x, y := int64(l.cellSize.Y*scaled.X), int64(l.cellSize.X*scaled.Y)
	// These are -1 along an axis where the ray goes backward, and otherwise 0.
	backX, backY := x>>63, y>>63
	lead := (int64(topLeft.Cross(scaled)) + y&^backX - x&^backY) ^ backX ^ backY
	// Rounding must not take a level or upright ray out of its row or column.
	if y == 0 {
		lead = -1
	} else if x == 0 {
		lead = 0
	}
	w.stepX, w.stepY = backX|1, backY|1
	w.lead, w.perColumn, w.perRow = lead, y*w.stepY, -x*w.stepX
	w.steps, w.from = 0, from
	w.pace = geom.V2(math.Abs(direction.X), math.Abs(direction.Y)).Dot(l.cellsPerPixel) * (1 + roughness)
}

// stepsLeft returns at least the steps that it takes to come to a distance, which may be infinite. It is negative if the walk
// has gone past.
func (w *gridWalk) stepsLeft(distance float64) int64 {
	const most = 1 << 30 // more than any grid has
	if steps := (distance - w.from) * w.pace; steps < most {
		return int64(steps) + 2 - w.steps
	}
	return most
}

func (w *gridWalk) advance() {
	across := w.lead >> 63
	w.column += int32(w.stepX & across)
	w.row += int32(w.stepY &^ across)
	w.lead += w.perRow + (w.perColumn-w.perRow)&across
	w.steps++
}

// sideEntered returns the side of the cell that the last step came through, counted clockwise from the top.
func (w *gridWalk) sideEntered() int {
	// Only a step to another row leaves the lead this low.
	byRow := (w.lead - w.perColumn - w.perRow) >> 63
	return int((2+w.stepX)&^byRow | (1-w.stepY)&byRow)
}

// A cursor holds an index in a chunk, a column in it, and a count of steps left. So one sum moves them all, and one test tells
// whether any is out of range.
type cursor int64

const (
	lastIndex = chunkSide*chunkSide - 1

	oneRow, oneColumn, oneStep cursor = chunkSide, 1 + 1<<16, 1 << 32
	outOfRange                        = ^(lastIndex | (chunkSide-1)<<16 | (1<<31-1)*oneStep)
)

// skipEmpty goes to the first cell that has a tile, and returns it. It returns 0 if it first leaves the present chunk or takes
// more than some steps.
func (w *gridWalk) skipEmpty(k *chunk, steps int64) (cell packedCell) {
	const within = chunkSide - 1
	at := cursor(w.row&within)*oneRow + cursor(w.column&within)*oneColumn + cursor(steps)*oneStep
	toColumn, toRow := cursor(w.stepX)*oneColumn-oneStep, cursor(w.stepY)*oneRow-oneStep
	cell, at, w.lead = k.scan(at, outOfRange, toRow, toColumn-toRow, w.lead, w.perRow, w.perColumn-w.perRow)
	// A field that has gone below zero has borrowed from the next.
	index, column := int32(int16(at)), int32(int16((at+1<<15)>>16))
	w.column, w.row = w.column&^within+column, w.row&^within+(index-column)>>chunkBits
	w.steps += steps - int64((at+oneStep/2)>>32)
	return cell
}

// scan is advance in a loop. It is given what a step to the next row adds, and how much more one to the next column does.
//
//go:noinline // On its own, the loop keeps to registers.
func (k *chunk) scan(at, outside, step, moreStep cursor, lead, gain, moreGain int64) (packedCell, cursor, int64) {
	cells := &k.cells
	for at&outside == 0 {
		if cell := cells[at&lastIndex]; cell != 0 {
			return cell, at, lead
		}
		across := lead >> 63
		at, lead = at+step, lead+gain
		at, lead = at+moreStep&cursor(across), lead+moreGain&across
	}
	return 0, at, lead
}
