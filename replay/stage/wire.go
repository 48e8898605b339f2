package stage

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/physics"
	"github.com/reins/reins/replay"
)

// A set-up is one line of JSON for the whole, one for each prop, role, grid and 2D prop, and then the numbers of its
// meshes. Everything in the JSON goes by name, and what a file lacks keeps its default. See docs/replay.md.
const (
	setupFormat = "reins stage 1"
	// maxLine holds a prop of physics.MaxColliders, or the longest circuit.
	maxLine = 16 << 20
)

type wireSetup struct {
	Format  string      `json:"Format"`
	Rate    int         `json:"Rate"`
	Props   int         `json:"Props"`
	Roles   int         `json:"Roles"`
	Flats   int         `json:"Flats,omitempty"`
	Circuit []wireVec3  `json:"Circuit,omitempty"`
	Solids  []wireSolid `json:"Solids,omitempty"`
	Joints  []wireJoint `json:"Joints,omitempty"`
}

// wireSolid is a mesh or, with no triangles, a hull.
type wireSolid struct {
	Vertices  int `json:"Vertices"`
	Triangles int `json:"Triangles"`
}

// The bytes that a solid's numbers take.
const vertexSize, triangleSize = 24, 12

type solid struct {
	vertices  []geom.Vec3
	triangles [][3]int32
}

func (s solid) shape() (physics.Shape, error) {
	if len(s.triangles) == 0 {
		return physics.NewHull(s.vertices)
	}
	return physics.NewMesh(s.vertices, s.triangles)
}

type encoder struct {
	whole  wireSetup
	solids map[physics.Shape]int
	// numbers append each solid's, once their whole size is known.
	numbers []func(data []byte) []byte
}

func encodeSetup(setup *Setup) ([]byte, error) {
	e := encoder{solids: map[physics.Shape]int{}}
	e.whole = wireSetup{Format: setupFormat, Rate: setup.Rate, Props: len(setup.Props), Roles: len(setup.Roles)}
	for _, point := range setup.Circuit {
		e.whole.Circuit = append(e.whole.Circuit, toWire(point))
	}
	for i := range setup.Joints {
		e.whole.Joints = append(e.whole.Joints, jointToWire(&setup.Joints[i]))
	}
	var head, lines bytes.Buffer
	out := json.NewEncoder(&lines)
	var err error
	for i := range setup.Props {
		err = errors.Join(err, out.Encode(e.prop(&setup.Props[i])))
	}
	for _, role := range setup.Roles {
		err = errors.Join(err, out.Encode(wireRole{role}))
	}
	err = errors.Join(err, new(flatSize).add(setup))
	for _, flat := range flatToWire(setup) {
		before := lines.Len()
		e.whole.Flats++
		err = errors.Join(err, out.Encode(flat))
		if line := lines.Bytes()[before:]; len(line) > maxLine || holdsTooMuch(line, maxFlatObjects) {
			err = errors.Join(err, errors.New("one of its grids or 2D props is too large"))
		}
	}
	if err = errors.Join(err, json.NewEncoder(&head).Encode(e.whole)); err != nil {
		return nil, fmt.Errorf("stage: the set-up cannot be recorded: %w", err)
	}
	size := int64(head.Len() + lines.Len())
	for _, s := range e.whole.Solids {
		size += int64(s.Vertices)*vertexSize + int64(s.Triangles)*triangleSize
	}
	if size > replay.MaxSetupSize {
		return nil, fmt.Errorf("stage: the level is too large to record: it takes %d MiB, and the limit for a run is %d MiB",
			size>>20+1, replay.MaxSetupSize>>20)
	}
	data := append(append(make([]byte, 0, size), head.Bytes()...), lines.Bytes()...)
	for _, appendNumbers := range e.numbers {
		data = appendNumbers(data)
	}
	return data, nil
}

func (e *encoder) mesh(mesh *physics.Mesh) {
	vertices, triangles := mesh.Counts()
	e.whole.Solids = append(e.whole.Solids, wireSolid{vertices, triangles})
	e.numbers = append(e.numbers, func(data []byte) []byte {
		data = appendVertices(data, mesh.AllVertices())
		first := len(data)
		data = slices.Grow(data, triangleSize*triangles)[:first+triangleSize*triangles]
		for i, corners := range mesh.AllTriangles() {
			for k, corner := range corners {
				binary.LittleEndian.PutUint32(data[first+triangleSize*i+4*k:], uint32(corner))
			}
		}
		return data
	})
}

func (e *encoder) hull(points []geom.Vec3) {
	e.whole.Solids = append(e.whole.Solids, wireSolid{Vertices: len(points)})
	e.numbers = append(e.numbers, func(data []byte) []byte { return appendVertices(data, slices.Values(points)) })
}

func appendVertices(data []byte, vertices iter.Seq[geom.Vec3]) []byte {
	for v := range vertices {
		for _, x := range [...]float64{v.X, v.Y, v.Z} {
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(x))
		}
	}
	return data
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

// maxFlatObjects is how many tiles and colliders one line may hold.
const maxFlatObjects = 1 << 17

// holdsTooMuch limits the objects in a line, since each costs far more memory than its two bytes.
func holdsTooMuch(line []byte, objects int) bool {
	return bytes.Count(line, []byte("{"))+bytes.Count(line, []byte(","))/16 > objects
}

func decodeLine[T wireSetup | wireProp | wireRole | wireFlat](d *decoder, line []byte, objects int, into *T) {
	if d.err == nil && holdsTooMuch(line, objects) {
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
		lines = append(lines, slices.Clone(d.cut())) // A slice of the data would keep all of it in memory.
	}
	setup := Setup{Rate: whole.Rate}
	d.flats(whole.Flats, &setup)
	solids, colliders := d.solids(whole.Solids), 0
	for i := range whole.Joints[:min(len(whole.Joints), MaxJoints+1)] {
		setup.Joints = append(setup.Joints, whole.Joints[i].joint())
	}
	for _, point := range whole.Circuit {
		setup.Circuit = append(setup.Circuit, point.vec3())
	}
	for i := 0; d.err == nil && i < whole.Props; i++ {
		setup.Props = append(setup.Props, d.prop(lines[i], solids))
		if colliders += len(setup.Props[i].Body.Colliders); colliders > 2*MaxProps {
			d.err = fmt.Errorf("it has over %d colliders", 2*MaxProps)
		}
	}
	for i := 0; d.err == nil && i < whole.Roles; i++ {
		wire := wireRole{NewRole(FirstPerson, geom.Vec3{}, 0)}
		decodeLine(&d, lines[whole.Props+i], 1000, &wire)
		setup.Roles = append(setup.Roles, wire.role)
	}
	if d.err != nil {
		return Setup{}, fmt.Errorf("the run's set-up is damaged: %w", d.err)
	}
	return setup, nil
}

func (d *decoder) flats(count int, setup *Setup) {
	var size flatSize
	for i := 0; d.err == nil && i < count; i++ {
		var flat wireFlat
		decodeLine(d, d.cut(), maxFlatObjects, &flat)
		d.err = cmp.Or(d.err, flat.addTo(setup), size.add(setup))
		if len(setup.Props2D) > MaxProps {
			d.err = fmt.Errorf("it has over %d 2D props", MaxProps)
		}
	}
}

// solids reads the rest of the data, and lets go of it before building, which takes three times as much memory.
func (d *decoder) solids(sizes []wireSolid) []physics.Shape {
	solids := d.numbers(sizes)
	d.data = nil
	shapes := make([]physics.Shape, len(solids))
	for i := 0; d.err == nil && i < len(solids); i++ {
		shapes[i], d.err = solids[i].shape()
	}
	return shapes
}

func (d *decoder) numbers(sizes []wireSolid) (solids []solid) {
	const maxTriangles = 10_000_000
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
		for i := range vertices {
			vertices[i] = geom.V3(d.float(), d.float(), d.float())
		}
		used, _ := binary.Decode(d.data, binary.LittleEndian, triangles) // The sizes were checked above.
		d.data, total = d.data[used:], total+size.Triangles
		solids = append(solids, solid{vertices, triangles})
	}
	return solids
}

func (d *decoder) float() float64 {
	x := math.Float64frombits(binary.LittleEndian.Uint64(d.data))
	d.data = d.data[8:]
	return x
}
