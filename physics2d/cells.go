package physics2d

import (
	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/sim/digest"
)

// packedCell is a tile's number above its flip. Zero is empty.
type packedCell uint16

func pack(c Cell) packedCell {
	if c.Tile == 0 {
		return 0
	}
	return packedCell(c.Tile<<flipBits) | packedCell(c.Flip)
}

func (c packedCell) unpack() Cell { return Cell{int(c >> flipBits), Flip(c % flips)} }

const (
	chunkBits = 5
	chunkSide = 1 << chunkBits
)

// chunk is a square of cells. Its column and row count chunks.
type chunk struct {
	column, row int32
	cells       [chunkSide * chunkSide]packedCell
}

func (c *chunk) at(column, row int32) *packedCell {
	return &c.cells[(row&(chunkSide-1))<<chunkBits|column&(chunkSide-1)]
}

func chunkKey(column, row int32) uint64 { return uint64(uint32(column))<<32 | uint64(uint32(row)) }

// span is a rectangle of cells, with both ends included.
type span struct{ left, top, right, bottom int32 }

func (s span) intersect(t span) span {
	return span{max(s.left, t.left), max(s.top, t.top), min(s.right, t.right), min(s.bottom, t.bottom)}
}

func (s span) union(t span) span {
	return span{min(s.left, t.left), min(s.top, t.top), max(s.right, t.right), max(s.bottom, t.bottom)}
}

func (s *span) holds(column, row int32) bool {
	return column >= s.left && column <= s.right && row >= s.top && row <= s.bottom
}

// count returns how many cells it holds.
func (s span) count() int64 {
	return max(int64(s.right)-int64(s.left)+1, 0) * max(int64(s.bottom)-int64(s.top)+1, 0)
}

// spanOver returns the cells of some size that an area touches.
func spanOver(area geom.Rect, size geom.Vec2) span {
	return span{
		floorIndex(area.Min.X / size.X), floorIndex(area.Min.Y / size.Y),
		floorIndex(area.Max.X / size.X), floorIndex(area.Max.Y / size.Y),
	}
}

// floorIndex rounds down, within a range in which every machine converts alike.
func floorIndex(x float64) int32 {
	const most = 1 << 30
	if x > -most && x < most {
		// math.Floor may be a call, around which the caller would spill its registers.
		whole := int32(x)
		return whole - int32(oneIf(float64(whole) > x))
	}
	return int32(geom.Clamp(x, -most, most))
}

// cells is the changing part of a grid.
type cells struct {
	chunks []chunk
	// table finds a chunk by open addressing. It counts chunks from 1, and is never more than half full.
	table []int32
	cellSummary
}

// cellSummary tells two grids apart without reading their cells.
type cellSummary struct {
	used bool
	// filled has held every cell so far, and overhang is how many cells their tiles reach to each side.
	filled, overhang span
	// hash is the sum of the cells' digests.
	hash uint64
}

func (c *cells) reset() {
	clear(c.table)
	c.chunks, c.cellSummary = c.chunks[:0], cellSummary{}
}

// copyFrom costs nothing if the cells are already the same, which is the usual case in a rollback.
func (c *cells) copyFrom(from *cells) {
	if c.cellSummary == from.cellSummary && len(c.chunks) == len(from.chunks) {
		return
	}
	c.chunks, c.table, c.cellSummary = append(c.chunks[:0], from.chunks...), append(c.table[:0], from.table...), from.cellSummary
}

// home returns where in the table the search for a chunk begins.
func home(column, row int32) int { return int(chunkKey(column, row) * 0x9e3779b97f4a7c15 >> 40) }

// freeEntry returns the place in the table for a chunk that is not yet in it.
func (c *cells) freeEntry(column, row int32) *int32 {
	for i := home(column, row); ; i++ {
		if e := &c.table[i&(len(c.table)-1)]; *e == 0 {
			return e
		}
	}
}

func (c *cells) addChunk(column, row int32) *chunk {
	first := len(c.chunks)
	c.chunks = append(c.chunks, chunk{column: column, row: row})
	if 2*len(c.chunks) > len(c.table) {
		c.table, first = make([]int32, max(16, 4*len(c.table))), 0
	}
	for i := first; i < len(c.chunks); i++ {
		*c.freeEntry(c.chunks[i].column, c.chunks[i].row) = int32(i + 1)
	}
	return &c.chunks[len(c.chunks)-1]
}

// chunkAt takes a column and row that count chunks.
func (c *cells) chunkAt(column, row int32) *chunk {
	for i := home(column, row); len(c.table) > 0; i++ {
		e := c.table[i&(len(c.table)-1)]
		if e == 0 {
			break
		}
		if k := &c.chunks[e-1]; k.column == column && k.row == row {
			return k
		}
	}
	return nil
}

func (c *cells) get(column, row int32) packedCell {
	if k := c.chunkAt(column>>chunkBits, row>>chunkBits); k != nil {
		return *k.at(column, row)
	}
	return 0
}

func (c *cells) set(p *palette, column, row int32, cell packedCell) {
	k := c.chunkAt(column>>chunkBits, row>>chunkBits)
	if k == nil && cell == 0 {
		return
	}
	here := span{column, row, column, row}
	if len(c.chunks) == 0 {
		c.filled = here
	}
	if k == nil {
		k = c.addChunk(column>>chunkBits, row>>chunkBits)
	}
	at := k.at(column, row)
	c.hash += cellDigest(column, row, cell) - cellDigest(column, row, *at)
	*at = cell
	if tile := &p.tiles[cell]; len(tile.pieces) > 0 {
		c.filled = c.filled.union(here)
		c.overhang = c.overhang.union(spanOver(tile.bounds.Grow(-epsilon), p.cellSize))
	}
}

func cellDigest(column, row int32, cell packedCell) uint64 {
	if cell == 0 {
		return 0
	}
	var sum digest.Sum
	sum.Uint(chunkKey(column, row), uint64(cell))
	return uint64(sum)
}

// reaching returns the filled cells whose tiles may reach into some others.
func (c *cells) reaching(s span) span {
	o := c.overhang
	return span{s.left - o.right, s.top - o.bottom, s.right - o.left, s.bottom - o.top}.intersect(c.filled)
}

// isNear reports whether a tile may reach a cell, or the one beside it: a ray may be a cell early or late, by rounding.
func (c *cells) isNear(column, row int32) bool {
	f, o := &c.filled, &c.overhang
	return column >= f.left+o.left-1 && column <= f.right+o.right+1 && row >= f.top+o.top-1 && row <= f.bottom+o.bottom+1
}

func (c *cells) bounds(p *palette) geom.Rect {
	f, o := c.filled, c.overhang
	return geom.Rect{Min: p.corner(f.left+o.left, f.top+o.top), Max: p.corner(f.right+o.right+1, f.bottom+o.bottom+1)}
}
