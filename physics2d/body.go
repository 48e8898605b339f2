package physics2d

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/collide/boxtree"
	"github.com/reins/reins/internal/format/enum"
	"github.com/reins/reins/internal/sim/check"
	"github.com/reins/reins/internal/sim/digest"
)

// Layers is a set of up to 32 layers, whose meanings are the game's.
type Layers = geom.Layers

// DefaultLayer holds whatever is given no layer.
const DefaultLayer Layers = 1

func orDefault(layer Layers) Layers {
	if layer == 0 {
		return DefaultLayer
	}
	return layer
}

// Role is what a collider does. In a [Filter], several can be joined with |. Stored files hold these numbers.
type Role uint8

// The roles.
const (
	// Solid blocks from every side.
	Solid Role = 1 << iota
	// OneWay blocks only what comes down on it.
	OneWay
	// Ladder can be climbed, and its top can be stood on.
	Ladder
	// Water can be swum in.
	Water
	// Trigger reports the actors that touch it.
	Trigger
	// Actors is the role of every actor, and of no collider.
	Actors

	// AllRoles lets a query see everything.
	AllRoles = Actors<<1 - 1
)

func roleNames() []string { return []string{"solid", "oneWay", "ladder", "water", "trigger", "actor"} }

// String returns the name that files use.
func (r Role) String() string {
	var names []string
	for i, name := range roleNames() {
		if r>>i&1 != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, "|")
}

// MarshalText returns the role's name.
func (r Role) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads the name of a collider's role.
func (r *Role) UnmarshalText(text []byte) error {
	var index uint8
	if err := enum.Read(&index, "role", text, roleNames()[:5]); err != nil {
		return err
	}
	*r = 1 << index
	return nil
}

// Surface is what a collider is like to walk on.
type Surface struct {
	// Friction scales how quickly a walker speeds up and stops. It is 1 for plain ground, and about 0.1 for ice.
	// Zero means 1.
	Friction float64
	// Speed makes a conveyor, in pixels a second to the right.
	Speed float64
}

// Collider is a shape with a role. [Shape.As] makes one.
type Collider struct {
	Shape Shape
	Role  Role
	// Layer is the layers that it is on. None means [DefaultLayer].
	Layer   Layers
	Surface Surface
}

// As returns a collider with a plain surface.
func (s Shape) As(role Role) Collider {
	return Collider{Shape: s, Role: role, Surface: Surface{Friction: 1}}
}

func (c *Collider) check() error {
	if c.Role == 0 || c.Role >= Actors || c.Role&(c.Role-1) != 0 {
		return fmt.Errorf("its Role is %q, and must be one of Solid, OneWay, Ladder, Water and Trigger", c.Role)
	}
	var f check.Fields
	f.Range("Friction", c.Surface.Friction, 0, 100)
	f.Range("Speed", c.Surface.Speed, -MaxSpeed, MaxSpeed)
	if err := f.Err("Surface"); err != nil {
		return err
	}
	return c.Shape.Check()
}

func (c *Collider) digest(sum *digest.Sum) {
	sum.Int(int(c.Shape.Kind), len(c.Shape.Points), int(c.Role))
	sum.Uint(uint64(orDefault(c.Layer)))
	sum.Vec2(c.Shape.Points...)
	sum.Float(c.Shape.Radius, c.Surface.Friction, c.Surface.Speed)
}

// Body describes some colliders that move as one, for [World.Add]. Bodies do not turn during play.
type Body struct {
	Colliders []Collider
	// Position is added to every point of the colliders.
	Position geom.Vec2
	// Velocity is in pixels a second. Nothing stops a body: it passes through the level and pushes actors.
	Velocity geom.Vec2
	// User is the game's own value, such as the index of an entity.
	User int64
}

// NewBody returns a body at the origin, whose shapes all have one role.
func NewBody(role Role, shapes ...Shape) Body {
	var b Body
	for _, shape := range shapes {
		b.Colliders = append(b.Colliders, shape.As(role))
	}
	return b
}

// At returns the body at a position.
func (b Body) At(position geom.Vec2) Body {
	b.Position = position
	return b
}

// design is the part of a body or grid that never changes, so snapshots share it.
type design struct {
	colliders []Collider
	pieces    []piece
	// tree indexes the pieces, if there are many.
	tree   *boxtree.Tree
	bounds geom.Rect
	roles  Role
	// palette is set for a grid.
	palette *palette
	// block is set for a tile that is one box and fills its cell.
	block *piece
	hash  uint64
}

// fewPieces is how many are quicker to try than to look up.
const fewPieces = 8

func newDesign(colliders []Collider) (*design, error) {
	d := &design{}
	var sum digest.Sum
	for i, c := range colliders {
		if err := c.check(); err != nil {
			return nil, fmt.Errorf("collider %d: %w", i, err)
		}
		c.Surface.Friction = cmp.Or(c.Surface.Friction, 1)
		c.digest(&sum)
		c.Shape = c.Shape.Moved(geom.Vec2{}) // The caller may reuse its points.
		d.colliders = append(d.colliders, c)
	}
	d.hash = uint64(sum)
	d.cut()
	return d, nil
}

// cut makes the pieces of the design's colliders.
func (d *design) cut() {
	var cutter decomposer
	for i, c := range d.colliders {
		first := len(d.pieces)
		d.pieces = cutter.appendPieces(d.pieces, c.Shape)
		for k := first; k < len(d.pieces); k++ {
			p := &d.pieces[k]
			p.role, p.layer, p.collider, p.surface = c.Role, orDefault(c.Layer), i, c.Surface
			if k == 0 {
				d.bounds = p.bounds
			}
			d.bounds = union(d.bounds, p.bounds)
		}
		d.roles |= c.Role
	}
	if len(d.pieces) > fewPieces {
		d.tree = &boxtree.Tree{}
		for i := range d.pieces {
			d.tree.Insert(int32(i), inTree(d.pieces[i].bounds), uint32(d.pieces[i].role), true)
		}
	}
}
