package physics2d

import (
	"math"
	"math/bits"

	"github.com/reins/reins/geom"
)

// spatialHash is the broad phase for actors, which move too often for a tree. It is a hierarchical hash grid: each actor
// is in the cell that holds its centre, on the first level whose cells are at least its size.
type spatialHash struct {
	// heads holds the first actor of each bucket, counted from 1.
	heads []int32
	// levels has a bit for each level that has been used, and widest the greatest half size that it has held.
	levels uint16
	widest [16]float64
}

type hashCell struct{ column, row, level int32 }

// link is an actor's place in a bucket. Its neighbours in the list are counted from 1.
type link struct {
	cell       hashCell
	next, back int32
}

func cellSide(level int32) float64 { return float64(int32(1) << level) }

func (a *actor) cellFor() hashCell {
	size := 2 * (max(a.half.X, a.half.Y) + a.radius)
	return cellAt(a.position, int32(bits.Len32(uint32(math.Ceil(size))-1)))
}

func cellAt(point geom.Vec2, level int32) hashCell {
	scale := 1 / cellSide(level)
	return hashCell{floorIndex(point.X * scale), floorIndex(point.Y * scale), level}
}

func (h *spatialHash) head(c hashCell) *int32 {
	// Neighbours in a row share a cache line.
	return &h.heads[(uint32(c.column)+uint32(c.row)*0x9e3779b1+uint32(c.level)*0x85ebca6b)&uint32(len(h.heads)-1)]
}

// add links the last actor, and grows the table if it is getting full.
func (h *spatialHash) add(actors []actor) {
	first := len(actors) - 1
	if 4*len(actors) > len(h.heads) {
		h.heads, first = make([]int32, max(64, 4*len(h.heads))), 0
	}
	for i := first; i < len(actors); i++ {
		h.link(actors, int32(i))
	}
}

func (h *spatialHash) link(actors []actor, i int32) {
	a := &actors[i]
	cell := a.cellFor()
	head := h.head(cell)
	a.link = link{cell: cell, next: *head}
	if *head != 0 {
		actors[*head-1].back = i + 1
	}
	*head = i + 1
	h.admit(a)
}

// admit makes queries look far enough to find an actor of this size.
func (h *spatialHash) admit(a *actor) {
	h.levels |= 1 << a.cell.level
	h.widest[a.cell.level] = max(h.widest[a.cell.level], max(a.half.X, a.half.Y)+a.radius)
}

func (h *spatialHash) unlink(actors []actor, i int32) {
	l := actors[i].link
	if l.next != 0 {
		actors[l.next-1].back = l.back
	}
	if l.back != 0 {
		actors[l.back-1].next = l.next
	} else {
		*h.head(l.cell) = l.next
	}
}

// appendWithin appends the index of each actor whose bounds meet an area, in an order that no result may depend on.
func (h *spatialHash) appendWithin(dst []int32, actors []actor, area geom.Rect) []int32 {
	for levels := h.levels; levels != 0; levels &= levels - 1 {
		level := int32(bits.TrailingZeros16(levels))
		side := cellSide(level)
		cells := spanOver(area.Grow(h.widest[level]), geom.V2(side, side))
		if cells.count() > int64(len(actors)) {
			for i := range actors {
				if a := &actors[i]; a.cell.level == level && a.misses(area.Center(), area.Size().Scale(0.5)) == 0 {
					dst = append(dst, int32(i))
				}
			}
			continue
		}
		dst = h.appendInCells(dst, actors, cells, level, &area)
	}
	return dst
}

func (h *spatialHash) appendInCells(dst []int32, actors []actor, cells span, level int32, area *geom.Rect) []int32 {
	center, half := area.Center(), area.Size().Scale(0.5)
	for row := cells.top; row <= cells.bottom; row++ {
		for column := cells.left; column <= cells.right; column++ {
			cell := hashCell{column, row, level}
			for i := *h.head(cell); i != 0; i = actors[i-1].next {
				// Appending first and then taking it back spares a branch that a processor cannot predict.
				dst = append(dst, i-1)
				if a := &actors[i-1]; a.cell == cell {
					dst = dst[:len(dst)-a.misses(center, half)]
				} else {
					dst = dst[:len(dst)-1]
				}
			}
		}
	}
	return dst
}

// misses returns 1 if the actor's bounds are clear of a box, and otherwise 0.
func (a *actor) misses(center, half geom.Vec2) int {
	x := half.X + a.half.X + a.radius + epsilon - math.Abs(a.position.X-center.X)
	y := half.Y + a.half.Y + a.radius + epsilon - math.Abs(a.position.Y-center.Y)
	return int((math.Float64bits(x) | math.Float64bits(y)) >> 63)
}
