package physics2d

import (
	"math"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/collide/boxtree"
)

// Raycast returns the nearest hit along a ray within a distance, which may be infinite. The direction may have any length.
// A ray that starts inside something hits it at distance 0, and a one-way platform is hit only from above.
func (w *World) Raycast(origin, direction geom.Vec2, within float64, filter Filter) (hit Hit, ok bool) {
	ok = w.raycast(&hit, origin, direction, within, filter)
	return hit, ok
}

// raycast writes the hit in place. Its caller is small enough to be inlined, which saves a copy.
func (w *World) raycast(hit *Hit, origin, direction geom.Vec2, within float64, filter Filter) bool {
	r := &w.ray
	r.roles, r.ignore, r.except, r.atRest = filter.roles(), filter.Ignore, filter.Except, filter.AtRest
	r.origin, r.direction, r.found = origin, direction.Unit(), false
	if !nearRange(origin) || r.direction == (geom.Vec2{}) || !(within >= 0) {
		return false
	}
	r.limit, r.heading = within, direction
	if math.Abs(direction.LenSq()-1) > roughness {
		r.heading = r.direction
	}
	if i := w.tree.Sole(uint32(r.roles)); i >= 0 {
		r.throughBody(w, i)
	} else {
		r.walk.Start(&w.tree, uint32(r.roles))
		line := treeLine(origin, r.direction)
		for i := r.walk.Along(&line, r.limit+slop); i >= 0; i = r.walk.Along(&line, r.limit+slop) {
			r.throughBody(w, i)
		}
	}
	if r.roles&Actors != 0 && len(w.actors) > 0 {
		r.throughActors(w)
	}
	if r.found {
		w.fillPart(&hit.Part, &r.best)
		hit.Point, hit.Normal, hit.Distance = origin.AddScaled(r.direction, r.impact.touch), r.impact.normal, r.impact.touch
	}
	return r.found
}

func (r *rayCast) throughBody(w *World, i int32) {
	s := &w.slots[i]
	if r.skips(s) {
		return
	}
	c := candidate{slot: i, at: s.position.Sub(r.origin)}
	if s.design.palette != nil {
		r.throughGrid(&w.grids[s.index], s.design.palette, &c)
	} else {
		r.throughDesign(s.design, &c)
	}
}

func (r *rayCast) throughActors(w *World) {
	r.actors, w.actorPieces = ^Layers(0), w.actorPieces[:0]
	from, to, ok := clipRay(w.extent, r.origin, r.direction, r.limit)
	for ; ok && from <= min(to, r.limit); from += stride {
		start := r.origin.AddScaled(r.direction, from)
		area := swept(geom.Rect{Min: start, Max: start}, r.direction.Scale(min(stride, r.limit-from)))
		w.found = w.gatherActors(w.found[:0], area.Grow(slop), &r.search)
		for i := range w.found {
			r.try(&w.found[i])
		}
	}
}

func treeLine(origin, direction geom.Vec2) boxtree.Line {
	return boxtree.NewLine(geom.Ray{Origin: geom.V3(origin.X, origin.Y, 0.5), Direction: geom.V3(direction.X, direction.Y, 0)},
		geom.Vec3{})
}

// rayCast is a ray with its nearest hit so far.
type rayCast struct {
	search
	walk      boxtree.Walk
	direction geom.Vec2
	// heading is the direction to within the roughness. Most callers give one such, and a walk then need not wait for a root.
	heading geom.Vec2
	limit   float64
	found   bool
	best    candidate
	impact  impact
}

func (r *rayCast) try(c *candidate) {
	if !r.takes(c.piece) {
		return
	}
	var hit impact
	if c.ray(&hit, c.at.Neg(), r.direction) && (c.role != OneWay || fromAbove(&hit)) {
		r.keepNearer(c, &hit)
	}
}

// enterBlock is try for a tile that fills its cell, where the walk's last step tells the face. It reports whether that settled
// the ray, which it does not for one that starts at the tile or passes through it.
func (r *rayCast) enterBlock(c *candidate, walk *gridWalk) bool {
	if walk.steps == 0 || c.role == OneWay || !r.takes(c.piece) {
		return false
	}
	edge, origin := (int(c.top)+walk.sideEntered())&3, c.at.Neg()
	entry := c.toEdge(edge, origin.Add(rayShift()), r.direction)
	if !(entry >= slop) {
		return false
	}
	var hit impact
	hit.setRay(r.direction, c.normals[edge], entry, c.toEdge(edge, origin, r.direction))
	r.keepNearer(c, &hit)
	return true
}

func (r *rayCast) keepNearer(c *candidate, hit *impact) {
	if r.found && !r.isBeatenBy(c, hit) || !r.found && hit.touch > r.limit {
		return
	}
	// Copying a whole struct would have to wait for the fields that were just written.
	best := &r.best
	best.piece, best.at, best.slot, best.column, best.row, best.cell = c.piece, c.at, c.slot, c.column, c.row, c.cell
	r.impact.touch, r.impact.entry, r.impact.normal = hit.touch, hit.entry, hit.normal
	r.found, r.limit = true, hit.touch
}

func (r *rayCast) isBeatenBy(c *candidate, hit *impact) bool {
	// The scale makes the shift, which is as small as rounding elsewhere, decide between two tiles.
	next := contact{c, *hit}
	return next.precedes(&contact{&r.best, r.impact}, geom.Vec2{}, 64)
}

func (r *rayCast) throughDesign(d *design, c *candidate) {
	if d.tree == nil {
		for i := range d.pieces {
			c.piece = &d.pieces[i]
			r.try(c)
		}
		return
	}
	line := treeLine(c.at.Neg(), r.direction)
	var walk boxtree.Walk
	walk.Start(d.tree, uint32(r.roles))
	for i := walk.Along(&line, r.limit+slop); i >= 0; i = walk.Along(&line, r.limit+slop) {
		c.piece = &d.pieces[i]
		r.try(c)
	}
}

func (r *rayCast) throughGrid(g *cells, p *palette, c *candidate) {
	gridAt, origin := c.at, rayShift().Sub(c.at)
	var walk gridWalk
	walk.start(&p.lattice, origin, r.heading, origin, 0)
	if !g.filled.holds(walk.column, walk.row) {
		from, _, ok := clipRay(g.bounds(p), origin, r.direction, r.limit+slop)
		if !ok {
			return
		}
		walk.start(&p.lattice, origin, r.direction, origin.AddScaled(r.direction, from), from)
	}
	if o := &g.overhang; o.left|o.top|o.right|o.bottom != 0 {
		r.throughOverhangs(&walk, g, p, c)
		return
	}
	for steps := walk.stepsLeft(r.limit + slop); steps >= 0; steps = walk.stepsLeft(r.limit + slop) {
		k := g.chunkAt(walk.column>>chunkBits, walk.row>>chunkBits)
		if k == nil {
			if !g.isNear(walk.column, walk.row) {
				return
			}
			k = &emptyChunk
		}
		c.cell = walk.skipEmpty(k, steps)
		if c.cell == 0 {
			continue
		}
		c.at, c.column, c.row = gridAt.Add(p.corner(walk.column, walk.row)), walk.column, walk.row
		tile := &p.tiles[c.cell]
		c.piece = tile.block
		if c.piece != nil && r.enterBlock(c, &walk) {
			return
		}
		r.throughDesign(tile, c)
		end := rayShift().Sub(c.at).AddScaled(r.direction, r.limit+slop)
		if end.X > 0 && end.X < p.cellSize.X && end.Y > 0 && end.Y < p.cellSize.Y {
			return // The ray ends in this cell.
		}
		walk.advance()
	}
}

// emptyChunk stands in for those that a grid lacks, and is only read.
var emptyChunk chunk

// throughOverhangs goes on through a grid whose tiles reach outside their cells.
func (r *rayCast) throughOverhangs(walk *gridWalk, g *cells, p *palette, c *candidate) {
	gridAt := c.at
	reader := cellReader{cells: g, column: math.MinInt32}
	for ; walk.stepsLeft(r.limit+slop) >= 0 && g.isNear(walk.column, walk.row); walk.advance() {
		near := g.reaching(span{walk.column, walk.row, walk.column, walk.row})
		for row := near.top; row <= near.bottom; row++ {
			for column := near.left; column <= near.right; column++ {
				c.cell = reader.get(column, row)
				if c.cell != 0 {
					c.at, c.column, c.row = gridAt.Add(p.corner(column, row)), column, row
					r.throughDesign(&p.tiles[c.cell], c)
				}
			}
		}
	}
}

// cellReader remembers the last chunk that it looked up.
type cellReader struct {
	cells       *cells
	column, row int32
	chunk       *chunk
}

func (r *cellReader) get(column, row int32) packedCell {
	if column>>chunkBits != r.column || row>>chunkBits != r.row {
		r.column, r.row = column>>chunkBits, row>>chunkBits
		r.chunk = r.cells.chunkAt(r.column, r.row)
	}
	if r.chunk == nil {
		return 0
	}
	return *r.chunk.at(column, row)
}
