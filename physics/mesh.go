package physics

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/internal/collide/meshtree"
	"github.com/reins/reins/internal/sim/digest"
)

// MaxTriangles is the most that one mesh holds.
const MaxTriangles = 1 << 26

// Mesh is a set of triangles for a static or kinematic body. Both sides of each are solid, so their winding does not
// matter, and they need not close or join up. A mesh has no inside.
type Mesh struct {
	tree   meshtree.Tree
	bounds geom.Bounds
	digest digest.Sum
}

// NewMesh builds a mesh from vertices, and triangles that index them. It keeps neither slice.
func NewMesh(vertices []geom.Vec3, triangles [][3]int32) (*Mesh, error) {
	if len(triangles) == 0 {
		return nil, errors.New("physics: the mesh has no triangles")
	}
	if len(triangles) > MaxTriangles {
		return nil, fmt.Errorf("physics: a mesh holds at most %d triangles, not %d", MaxTriangles, len(triangles))
	}
	if err := checkPoints("mesh vertex", vertices); err != nil {
		return nil, err
	}
	m := &Mesh{}
	if err := m.survey(vertices, triangles); err != nil {
		return nil, err
	}
	m.tree = meshtree.Build(vertices, triangles, m.bounds)
	return m, nil
}

// survey checks the triangles, and measures and hashes their corners.
func (m *Mesh) survey(vertices []geom.Vec3, triangles [][3]int32) error {
	seen := make([]int32, len(vertices)) // when each was first used, from 1
	used := int32(0)
	for i, corners := range triangles {
		for _, corner := range corners {
			if corner < 0 || int(corner) >= len(vertices) {
				return fmt.Errorf("physics: mesh triangle %d uses vertex %d, but there are only %d", i, corner, len(vertices))
			}
			if v := vertices[corner]; seen[corner] == 0 {
				if used++; used == 1 {
					m.bounds = geom.Bounds{Min: v, Max: v}
				}
				seen[corner], m.bounds = used, m.bounds.Include(v)
				m.digest.Vec3(v)
			}
			m.digest.Int(int(seen[corner]))
		}
	}
	return nil
}

// Bounds returns the box that holds the mesh, in its own space.
func (m *Mesh) Bounds() geom.Bounds { return m.bounds }

// Triangles returns a copy of the mesh, with the triangles in the order that they were given.
func (m *Mesh) Triangles() (vertices []geom.Vec3, triangles [][3]int32) {
	triangles = make([][3]int32, len(m.tree.Triangles))
	for i, corners := range m.AllTriangles() {
		triangles[i] = corners
	}
	return slices.Clone(m.tree.Vertices), triangles
}

// Counts returns how many vertices and triangles [Mesh.Triangles] gives.
func (m *Mesh) Counts() (vertices, triangles int) { return len(m.tree.Vertices), len(m.tree.Triangles) }

// AllVertices yields the vertices that [Mesh.Triangles] gives, in order and with no copy of the mesh.
func (m *Mesh) AllVertices() iter.Seq[geom.Vec3] { return slices.Values(m.tree.Vertices) }

// AllTriangles yields each triangle that [Mesh.Triangles] gives, with its index there and with no copy of the mesh. They come in
// no set order.
func (m *Mesh) AllTriangles() iter.Seq2[int, [3]int32] {
	return func(yield func(int, [3]int32) bool) {
		for _, t := range m.tree.Triangles {
			if !yield(int(t.Number), t.Corners) {
				return
			}
		}
	}
}

func (m *Mesh) corners(i int) (a, b, c geom.Vec3) {
	t := &m.tree.Triangles[i].Corners
	return m.tree.Vertices[t[0]], m.tree.Vertices[t[1]], m.tree.Vertices[t[2]]
}

// meshArea visits the triangles whose bounds meet an area.
type meshArea struct {
	mesh      *Mesh
	area      geom.Bounds
	walk      meshtree.Area
	next, end int
}

func (a *meshArea) start(m *Mesh, area geom.Bounds) {
	a.mesh, a.area, a.next, a.end = m, area, 0, 0
	a.walk.Start(&m.tree, &area)
}

// triangle returns the index of the next one, or -1 at the end.
func (a *meshArea) triangle() int {
	for {
		for a.next < a.end {
			a.next++
			if p, q, r := a.mesh.corners(a.next - 1); meets(&a.area, p, q, r) {
				return a.next - 1
			}
		}
		a.next, a.end = a.walk.Next()
		if a.end == 0 {
			return -1
		}
	}
}

// meets reports whether the bounds of a triangle meet an area.
func meets(area *geom.Bounds, p, q, r geom.Vec3) bool {
	return spans(area.Min.X, area.Max.X, p.X, q.X, r.X) && spans(area.Min.Z, area.Max.Z, p.Z, q.Z, r.Z) &&
		spans(area.Min.Y, area.Max.Y, p.Y, q.Y, r.Y)
}

func spans(lo, hi, p, q, r float64) bool {
	return (p >= lo || q >= lo || r >= lo) && (p <= hi || q <= hi || r <= hi)
}
