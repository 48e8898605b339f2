package physics2d

import (
	"fmt"
	"slices"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/sim/check"
	"github.com/reins/reins/internal/sim/digest"
)

// MaxTiles is how many different tiles one grid may have.
const MaxTiles = 1<<(16-flipBits) - 1

// Tile is what a cell can hold.
type Tile struct {
	// Colliders are in pixels from the cell's top left corner. They may reach outside the cell.
	Colliders []Collider
	// User is the game's own value. Hits give it in place of the grid's, unless it is 0.
	User int64
}

// FullTile returns a tile that fills a cell of some size.
func FullTile(role Role, size geom.Vec2) Tile {
	return Tile{Colliders: []Collider{Rect(geom.Rect{Max: size}).As(role)}}
}

// Flip is how a tile is mirrored about the centre of its cell. Flips are joined with |.
type Flip uint8

// The flips. As in Tiled, the diagonal one is made first.
const (
	FlipX Flip = 1 << iota
	FlipY
	// FlipDiagonal swaps x and y. In a cell that is not square, a tile that filled it then sticks out.
	FlipDiagonal

	flipBits = 3
	flips    = 1 << flipBits
)

func (f Flip) apply(p, center geom.Vec2) geom.Vec2 {
	p = p.Sub(center)
	if f&FlipDiagonal != 0 {
		p.X, p.Y = p.Y, p.X
	}
	if f&FlipX != 0 {
		p.X = -p.X
	}
	if f&FlipY != 0 {
		p.Y = -p.Y
	}
	return p.Add(center)
}

// Cell is the content of one place in a grid. The zero value is empty.
type Cell struct {
	// Tile counts the grid's tiles from 1.
	Tile int
	Flip Flip
}

// PlacedCell is a cell with its column and row, which may be negative.
type PlacedCell struct {
	Column, Row int
	Cell
}

// Grid describes a layer of tiles, for [World.AddGrid]. It has no edge, and costs memory only where it has cells.
type Grid struct {
	// Origin is the top left corner of column 0 and row 0.
	Origin   geom.Vec2
	CellSize geom.Vec2
	// Tiles lists all that a cell may hold, now or later.
	Tiles []Tile
	Cells []PlacedCell
	// User is the game's own value.
	User int64
}

// palette holds a grid's tiles in each of their flips, indexed by packedCell.
type palette struct {
	lattice
	tiles []design
	users []int64
	// first has the cells that the grid was added with. Bytes carry only the changes from them.
	first cells
}

func newPalette(def *Grid) (*design, error) {
	p := &palette{lattice: newLattice(def.CellSize), tiles: make([]design, flips*(len(def.Tiles)+1)), users: []int64{0}}
	d := &design{palette: p}
	var sum digest.Sum
	sum.Vec2(def.CellSize)
	center := def.CellSize.Scale(0.5)
	for i, tile := range def.Tiles {
		plain, err := newDesign(tile.Colliders)
		if err != nil {
			return nil, fmt.Errorf("tile %d: %w", i+1, err)
		}
		if len(plain.pieces) > 0 && !p.withinOverhang(plain.bounds) {
			return nil, fmt.Errorf("tile %d reaches more than %d cells outside its own", i+1, maxOverhang)
		}
		sum.Uint(plain.hash, uint64(tile.User))
		d.roles |= plain.roles
		p.users = append(p.users, tile.User)
		p.tiles[pack(Cell{Tile: i + 1})] = *plain
		for flip := Flip(1); flip < flips; flip++ {
			flipped := &p.tiles[pack(Cell{i + 1, flip})]
			for _, c := range plain.colliders {
				c.Shape = c.Shape.mapped(func(point geom.Vec2) geom.Vec2 { return flip.apply(point, center) })
				flipped.colliders = append(flipped.colliders, c)
			}
			flipped.cut()
		}
	}
	for i := range p.tiles {
		t := &p.tiles[i]
		if len(t.pieces) == 1 && t.pieces[0].isUprightBox() && t.pieces[0].bounds == (geom.Rect{Max: p.cellSize}) {
			t.block = &t.pieces[0]
		}
	}
	d.hash = uint64(sum)
	return d, nil
}

// maxOverhang bounds how many cells a query must look at.
const maxOverhang = 64

func (p *palette) withinOverhang(r geom.Rect) bool {
	limit := geom.Rect{Min: p.cellSize.Scale(-maxOverhang), Max: p.cellSize.Scale(maxOverhang + 1)}
	return union(limit, r) == limit
}

func (p *palette) corner(column, row int32) geom.Vec2 {
	return geom.V2(float64(column), float64(row)).Mul(p.cellSize)
}

// holds reports whether a cell names one of the tiles, and lies within range.
func (p *palette) holds(column, row int, cell Cell) bool {
	const most = 1 << 30
	corner := geom.V2(float64(column), float64(row)).Mul(p.cellSize)
	return cell.Tile >= 0 && cell.Tile < len(p.users) && cell.Flip < flips && inRange(corner) &&
		max(column, row) < most && min(column, row) > -most
}

// AddGrid puts a grid in the world. The error names the field, tile or cell that is wrong.
func (w *World) AddGrid(def Grid) (BodyID, error) {
	var f check.Fields
	checkVector(&f, "Origin", def.Origin, MaxCoordinate)
	f.Range("CellSize.X", def.CellSize.X, 0.1, 1e5)
	f.Range("CellSize.Y", def.CellSize.Y, 0.1, 1e5)
	f.Range("the number of Tiles", float64(len(def.Tiles)), 0, MaxTiles)
	if err := f.Err("physics2d"); err != nil {
		return 0, err
	}
	d, err := newPalette(&def)
	if err != nil {
		return 0, fmt.Errorf("physics2d: %w", err)
	}
	for _, c := range def.Cells {
		if !d.palette.holds(c.Column, c.Row, c.Cell) {
			return 0, fmt.Errorf("physics2d: the cell at column %d, row %d holds tile %d with flip %d; "+
				"the grid has %d tiles, and cells must lie within %g pixels of its origin",
				c.Column, c.Row, c.Tile, c.Flip, len(def.Tiles), MaxCoordinate)
		}
	}
	index := slices.IndexFunc(w.grids, func(c cells) bool { return !c.used })
	if index < 0 {
		index = len(w.grids)
		w.grids = append(w.grids, cells{})
	}
	grid := &w.grids[index]
	grid.used = true
	for _, c := range def.Cells {
		grid.set(d.palette, int32(c.Column), int32(c.Row), pack(c.Cell))
	}
	d.palette.first.copyFrom(grid)
	s := w.allocate(def.User)
	s.design, s.index, s.position, s.previous = d, int32(index), def.Origin, def.Origin
	w.insert(s)
	return s.id, nil
}

func (w *World) findGrid(id BodyID) *slot {
	if s := w.findBody(id); s != nil && s.design.palette != nil {
		return s
	}
	return nil
}

// Cell returns what a grid holds at a column and row.
func (w *World) Cell(grid BodyID, column, row int) Cell {
	s := w.findGrid(grid)
	if s == nil || !s.design.palette.holds(column, row, Cell{}) {
		return Cell{}
	}
	return w.grids[s.index].get(int32(column), int32(row)).unpack()
}

// SetCell changes a cell at once. An actor that the new tile overlaps moves out by the shortest free way, at its next move
// or the next step. A tile that the grid does not have is ignored.
func (w *World) SetCell(grid BodyID, column, row int, cell Cell) {
	s := w.findGrid(grid)
	if s == nil || !s.design.palette.holds(column, row, cell) {
		return
	}
	w.level -= w.restingDigest(s)
	w.grids[s.index].set(s.design.palette, int32(column), int32(row), pack(cell))
	w.insert(s)
	w.unsettled = true
}

// CellAt returns the column and row of a grid that hold a point.
func (w *World) CellAt(grid BodyID, point geom.Vec2) (column, row int) {
	s := w.findGrid(grid)
	if s == nil {
		return 0, 0
	}
	local, size := point.Sub(s.position), s.design.palette.cellSize
	return int(floorIndex(local.X / size.X)), int(floorIndex(local.Y / size.Y))
}
