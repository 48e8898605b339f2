package physics2d

import (
	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/collide/boxtree"
)

// Filter chooses what a query sees. The zero value sees solids, one-way platforms and actors.
type Filter struct {
	// Roles, if set, is the roles to see instead.
	Roles Role
	// Ignore is the layers to pass through.
	Ignore Layers
	// Except is a body or actor to pass through, usually the one that asks.
	Except BodyID
	// AtRest leaves out the bodies that are moving.
	AtRest bool
}

func (f *Filter) roles() Role {
	if f.Roles == 0 {
		return Solid | OneWay | Actors
	}
	return f.Roles
}

// Part names one collider of a body or tile, or an actor.
type Part struct {
	Body BodyID
	// Collider indexes the colliders of the body or tile.
	Collider int
	// Column and Row are a tile's place in its grid.
	Column, Row int
	Role        Role
	Surface     Surface
	// User is the game's value for the tile, body or actor.
	User int64
}

// candidate is a piece near a query or a move. All candidates share a frame whose origin is where that begins, so the
// arithmetic is as exact a million pixels out as at the origin.
type candidate struct {
	*piece
	// at is the place of the piece's own origin, and move is how far it has still to go in this step.
	at, move    geom.Vec2
	slot        int32
	column, row int32
	cell        packedCell
	// passed marks a one-way platform that has let a squeezed actor through.
	passed bool
}

// appendWith appends the candidate with a piece. Copying the whole would have to wait for the fields that were just written.
func (c *candidate) appendWith(dst []candidate, p *piece) []candidate {
	dst = append(dst, candidate{})
	d := &dst[len(dst)-1]
	d.piece, d.at, d.move, d.slot, d.column, d.row, d.cell = p, c.at, c.move, c.slot, c.column, c.row, c.cell
	return dst
}

func (w *World) part(c *candidate) (p Part) {
	w.fillPart(&p, c)
	return p
}

// fillPart writes in place, which saves a ray a copy.
func (w *World) fillPart(p *Part, c *candidate) {
	s := &w.slots[c.slot]
	p.Body, p.Collider, p.Column, p.Row = s.id, c.collider, int(c.column), int(c.row)
	p.Role, p.Surface, p.User = c.role, c.surface, s.user
	if c.cell != 0 {
		if user := s.design.palette.users[c.cell>>flipBits]; user != 0 {
			p.User = user
		}
	}
}

// search says which pieces to gather.
type search struct {
	origin geom.Vec2
	// area is about the origin.
	area   geom.Rect
	roles  Role
	ignore Layers
	except BodyID
	atRest bool
	// actors is the layers of the actors to take, unless they ignore the layer of the one who asks.
	actors, asker Layers
	// Within a step, bodies are taken a share of the way through their moves, and with a share still to go.
	stepping    bool
	done, share float64
}

func (f *Filter) search(origin geom.Vec2, area geom.Rect) search {
	s := search{origin: origin, area: area, roles: f.roles(), ignore: f.Ignore, except: f.Except, atRest: f.AtRest}
	if s.roles&Actors != 0 {
		s.actors = ^Layers(0)
	}
	return s
}

// gather appends the pieces whose bounds meet an area. Their order depends on the world's history, so no result may.
func (w *World) gather(dst []candidate, q *search) []candidate {
	area := q.area.Add(q.origin).Grow(slop)
	bounds := inTree(area)
	walk := &w.bodyWalk
	walk.Start(&w.tree, uint32(q.roles))
	for i := walk.Within(&bounds); i >= 0; i = walk.Within(&bounds) {
		s := &w.slots[i]
		if q.skips(s) {
			continue
		}
		c := candidate{slot: i, at: s.position.Sub(q.origin)}
		if q.stepping && s.mobile {
			move := s.position.Sub(s.previous)
			c.at, c.move = s.previous.Sub(q.origin).AddScaled(move, q.done), move.Scale(q.share)
		}
		local := q.area.Add(c.at.Neg()).Grow(slop)
		if q.stepping {
			local = swept(local, c.move.Neg())
		}
		if s.design.palette != nil {
			dst = w.grids[s.index].gather(dst, s.design.palette, &c, &local, q)
		} else {
			dst = s.design.gather(dst, &c, &local, q)
		}
	}
	if q.actors != 0 {
		w.actorPieces = w.actorPieces[:0]
		dst = w.gatherActors(dst, area, q)
	}
	return dst
}

func (q *search) skips(s *slot) bool {
	return s.id == q.except || q.atRest && s.velocity != (geom.Vec2{})
}

func (q *search) takes(p *piece) bool { return p.role&q.roles != 0 && p.layer&q.ignore == 0 }

// gather takes an area in the design's frame, and a candidate that lacks only its piece.
func (d *design) gather(dst []candidate, c *candidate, area *geom.Rect, q *search) []candidate {
	if d.tree != nil {
		return d.gatherFromTree(dst, c, area, q)
	}
	for i := range d.pieces {
		if p := &d.pieces[i]; q.takes(p) && meet(&p.bounds, area) {
			dst = c.appendWith(dst, p)
		}
	}
	return dst
}

func (d *design) gatherFromTree(dst []candidate, c *candidate, area *geom.Rect, q *search) []candidate {
	bounds := inTree(*area)
	var walk boxtree.Walk
	walk.Start(d.tree, uint32(q.roles))
	for i := walk.Within(&bounds); i >= 0; i = walk.Within(&bounds) {
		if p := &d.pieces[i]; q.takes(p) {
			dst = c.appendWith(dst, p)
		}
	}
	return dst
}

func (g *cells) gather(dst []candidate, p *palette, c *candidate, area *geom.Rect, q *search) []candidate {
	wanted := g.reaching(spanOver(*area, p.cellSize))
	if wanted.count() == 0 {
		return dst
	}
	chunks := span{wanted.left >> chunkBits, wanted.top >> chunkBits, wanted.right >> chunkBits, wanted.bottom >> chunkBits}
	if chunks.count() >= int64(len(g.chunks)) {
		for i := range g.chunks {
			dst = g.chunks[i].gather(dst, p, wanted, c, area, q)
		}
		return dst
	}
	for row := chunks.top; row <= chunks.bottom; row++ {
		for column := chunks.left; column <= chunks.right; column++ {
			if k := g.chunkAt(column, row); k != nil {
				dst = k.gather(dst, p, wanted, c, area, q)
			}
		}
	}
	return dst
}

func (k *chunk) gather(dst []candidate, p *palette, wanted span, c *candidate, area *geom.Rect, q *search) []candidate {
	left, top := k.column<<chunkBits, k.row<<chunkBits
	wanted = wanted.intersect(span{left, top, left + chunkSide - 1, top + chunkSide - 1})
	origin := c.at
	for row := wanted.top; row <= wanted.bottom; row++ {
		for column := wanted.left; column <= wanted.right; column++ {
			if cell := *k.at(column, row); cell != 0 {
				corner := p.corner(column, row)
				local := area.Add(corner.Neg())
				c.at, c.column, c.row, c.cell = origin.Add(corner), column, row, cell
				if tile := &p.tiles[cell]; tile.block == nil {
					dst = tile.gather(dst, c, &local, q)
				} else if q.takes(tile.block) && meet(&tile.block.bounds, &local) {
					dst = c.appendWith(dst, tile.block)
				}
			}
		}
	}
	c.at = origin
	return dst
}

func (w *World) gatherActors(dst []candidate, area geom.Rect, q *search) []candidate {
	w.indexes = w.crowd.appendWithin(w.indexes[:0], w.actors, area)
	for _, i := range w.indexes {
		a := &w.actors[i]
		if a.id == q.except || a.layer&q.actors == 0 || a.layer&q.ignore != 0 || a.ignore&q.asker != 0 {
			continue
		}
		p := a.piece()
		p.role, p.layer, p.surface = Actors, a.layer, Surface{Friction: 1}
		// If this slice grows, earlier candidates keep the old array, which is as good.
		w.actorPieces = append(w.actorPieces, p)
		dst = append(dst, candidate{piece: &w.actorPieces[len(w.actorPieces)-1], at: a.position.Sub(q.origin), slot: a.id.slot()})
	}
	return dst
}
