package stage

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/physics"
)

// A set-up is one line of JSON for the whole, one for each prop and role, and then the numbers of its meshes. Everything
// in the JSON goes by name, and what a file lacks keeps its default. See docs/replay.md.
const (
	setupFormat = "reins stage 1"
	// maxLine holds a prop of physics.MaxColliders, or the longest circuit.
	maxLine = 16 << 20
)

type wireSetup struct {
	Format       string
	Rate         int
	Props, Roles int
	Circuit      []geom.Vec3 `json:",omitempty"`
	Solids       []wireSolid `json:",omitempty"`
}

// wireSolid is a mesh or, with no triangles, a hull.
type wireSolid struct{ Vertices, Triangles int }

// wireProp and wireCollider replace the fields of what they embed that JSON could not hold by name.
type wireProp struct {
	physics.Body
	Kind      string
	Colliders []wireCollider
	Name      string    `json:",omitempty"`
	Shuttle   geom.Vec3 `json:",omitzero"`
	Period    float64   `json:",omitzero"`
}

type wireCollider struct {
	physics.Collider
	Shape wireShape
}

type wireShape struct {
	Box     *physics.Box     `json:",omitempty"`
	Sphere  *physics.Sphere  `json:",omitempty"`
	Capsule *physics.Capsule `json:",omitempty"`
	Solid   *int             `json:",omitempty"`
}

// bodyKind returns zero for an unknown name, which the world then refuses.
func bodyKind(name string) physics.Kind {
	for kind := physics.StaticBody; kind <= physics.DynamicBody; kind++ {
		if kind.String() == name {
			return kind
		}
	}
	return 0
}

type encoder struct {
	whole   wireSetup
	solids  map[physics.Shape]int
	numbers []byte
}

func encodeSetup(setup *Setup) ([]byte, error) {
	e := encoder{solids: map[physics.Shape]int{}}
	e.whole = wireSetup{Format: setupFormat, Rate: setup.Rate, Props: len(setup.Props), Roles: len(setup.Roles), Circuit: setup.Circuit}
	var head, lines bytes.Buffer
	out := json.NewEncoder(&lines)
	var err error
	for _, prop := range setup.Props {
		wire := wireProp{Body: prop.Body, Kind: prop.Body.Kind.String(), Name: prop.Name, Shuttle: prop.Shuttle, Period: prop.Period}
		for _, collider := range prop.Body.Colliders {
			wire.Colliders = append(wire.Colliders, wireCollider{collider, e.shape(collider.Shape)})
		}
		err = errors.Join(err, out.Encode(wire))
	}
	for _, role := range setup.Roles {
		err = errors.Join(err, out.Encode(role))
	}
	if err = errors.Join(err, json.NewEncoder(&head).Encode(e.whole)); err != nil {
		return nil, fmt.Errorf("stage: the set-up cannot be recorded: %w", err)
	}
	return slices.Concat(head.Bytes(), lines.Bytes(), e.numbers), nil
}

func (e *encoder) shape(shape physics.Shape) wireShape {
	switch shape := shape.(type) {
	case physics.Box:
		return wireShape{Box: &shape}
	case physics.Sphere:
		return wireShape{Sphere: &shape}
	case physics.Capsule:
		return wireShape{Capsule: &shape}
	}
	index, known := e.solids[shape]
	if !known {
		index, e.solids[shape] = len(e.solids), len(e.solids)
		switch shape := shape.(type) {
		case *physics.Mesh:
			e.solid(shape.Triangles())
		case *physics.Hull:
			e.solid(shape.Points(), nil)
		}
	}
	return wireShape{Solid: &index}
}

func (e *encoder) solid(vertices []geom.Vec3, triangles [][3]int32) {
	e.whole.Solids = append(e.whole.Solids, wireSolid{len(vertices), len(triangles)})
	e.numbers, _ = binary.Append(e.numbers, binary.LittleEndian, vertices) // Only a type of no fixed size fails.
	e.numbers, _ = binary.Append(e.numbers, binary.LittleEndian, triangles)
}

// decoder reads lines until one is wrong.
type decoder struct {
	data []byte
	err  error
}

func (d *decoder) cut() []byte {
	line, rest, ok := bytes.Cut(d.data, []byte("\n"))
	if d.err == nil && (!ok || len(line) > maxLine) {
		d.err = errors.New("a line is missing or too long")
	}
	d.data = rest
	return line
}

// decodeLine limits the objects in a line, since each costs far more memory than its two bytes.
func decodeLine[T wireSetup | wireProp | Role](d *decoder, line []byte, objects int, into *T) {
	if d.err == nil && bytes.Count(line, []byte("{"))+bytes.Count(line, []byte(","))/16 > objects {
		d.err = errors.New("a line holds too much")
	}
	if d.err == nil {
		d.err = json.Unmarshal(line, into)
	}
}

func decodeSetup(data []byte) (Setup, error) {
	if !bytes.HasPrefix(data, []byte(`{"Format":"`+setupFormat+`"`)) {
		return Setup{}, errors.New("the run carries no set-up that this program knows, so only the game that made it can verify it")
	}
	d := decoder{data: data}
	var whole wireSetup
	decodeLine(&d, d.cut(), 1<<20, &whole)
	if d.err == nil && (whole.Props < 0 || whole.Props > MaxProps || whole.Roles < 0 || whole.Roles > MaxRoles) {
		d.err = fmt.Errorf("it has %d props and %d roles, and the limits are %d and %d", whole.Props, whole.Roles, MaxProps, MaxRoles)
	}
	var lines [][]byte
	for i := 0; d.err == nil && i < whole.Props+whole.Roles; i++ {
		lines = append(lines, d.cut())
	}
	setup, solids, colliders := Setup{Rate: whole.Rate, Circuit: whole.Circuit}, d.solids(whole.Solids), 0
	for i := 0; d.err == nil && i < whole.Props; i++ {
		setup.Props = append(setup.Props, d.prop(lines[i], solids))
		if colliders += len(setup.Props[i].Body.Colliders); colliders > 2*MaxProps {
			d.err = fmt.Errorf("it has over %d colliders", 2*MaxProps)
		}
	}
	for i := 0; d.err == nil && i < whole.Roles; i++ {
		role := NewRole(FirstPerson, geom.Vec3{}, 0)
		decodeLine(&d, lines[whole.Props+i], 1000, &role)
		setup.Roles = append(setup.Roles, role)
	}
	if d.err != nil {
		return Setup{}, fmt.Errorf("the run's set-up is damaged: %w", d.err)
	}
	return setup, nil
}

func (d *decoder) solids(sizes []wireSolid) (shapes []physics.Shape) {
	const vertexSize, triangleSize, maxTriangles = 24, 12, 10_000_000
	total := 0
	for _, size := range sizes {
		if d.err != nil {
			return nil
		}
		if size.Vertices < 0 || size.Triangles < 0 || size.Vertices > len(d.data)/vertexSize ||
			size.Triangles > min((len(d.data)-size.Vertices*vertexSize)/triangleSize, maxTriangles-total) {
			d.err = fmt.Errorf("a mesh is cut short, or there are over %d triangles", maxTriangles)
			return nil
		}
		vertices, triangles := make([]geom.Vec3, size.Vertices), make([][3]int32, size.Triangles)
		used, _ := binary.Decode(d.data, binary.LittleEndian, vertices) // The sizes were checked above.
		more, _ := binary.Decode(d.data[used:], binary.LittleEndian, triangles)
		d.data, total = d.data[used+more:], total+size.Triangles
		var shape physics.Shape
		if size.Triangles == 0 {
			shape, d.err = physics.NewHull(vertices)
		} else {
			shape, d.err = physics.NewMesh(vertices, triangles)
		}
		shapes = append(shapes, shape)
	}
	return shapes
}

func (d *decoder) prop(line []byte, solids []physics.Shape) Prop {
	wire := wireProp{Body: physics.Static()}
	decodeLine(d, line, 16*physics.MaxColliders, &wire)
	body := wire.Body
	body.Kind = bodyKind(wire.Kind)
	for _, c := range wire.Colliders {
		switch s := c.Shape; {
		case s.Box != nil:
			c.Collider.Shape = *s.Box
		case s.Sphere != nil:
			c.Collider.Shape = *s.Sphere
		case s.Capsule != nil:
			c.Collider.Shape = *s.Capsule
		case s.Solid != nil && *s.Solid >= 0 && *s.Solid < len(solids):
			c.Collider.Shape = solids[*s.Solid]
		}
		body.Colliders = append(body.Colliders, c.Collider)
	}
	return Prop{wire.Name, body, wire.Shuttle, wire.Period}
}
