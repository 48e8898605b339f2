package physics2d_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/reins/reins/geom"
	tw "github.com/reins/reins/internal/test/testworld"
	p2 "github.com/reins/reins/physics2d"
)

// scatteredTiles returns the same tiles as a grid and as a body, in islands with empty chunks between them.
func scatteredTiles(t *testing.T, random *rand.Rand, size geom.Vec2, reach float64) (grid, body *p2.World) {
	t.Helper()
	shapes := []p2.Shape{
		p2.Rect(geom.Rect{Max: size}),
		p2.Rect(geom.Rect{Min: size.Scale(0.25), Max: size.Scale(reach)}),
		p2.Polygon(geom.V2(0, size.Y), geom.V2(size.X, 0), size),
	}
	roles := []p2.Role{p2.Solid, p2.OneWay, p2.Trigger}
	def := p2.Grid{Origin: size.Scale(3.3), CellSize: size}
	for _, shape := range shapes {
		for _, role := range roles {
			def.Tiles = append(def.Tiles, p2.Tile{Colliders: []p2.Collider{shape.As(role)}})
		}
	}
	var colliders []p2.Collider
	for column := -100; column < 100; column++ {
		for row := -100; row < 100; row++ {
			if (column+100)/40%2 != 0 || (row+100)/40%2 != 0 || random.IntN(8) != 0 {
				continue
			}
			shape, role := random.IntN(len(shapes)), random.IntN(len(roles))
			cell := p2.Cell{Tile: shape*len(roles) + role + 1}
			if shape == 0 {
				// A full tile looks the same when it is mirrored.
				cell.Flip = p2.Flip(random.IntN(4))
			}
			def.Cells = append(def.Cells, p2.PlacedCell{Column: column, Row: row, Cell: cell})
			colliders = append(colliders, shapes[shape].Moved(geom.V2(float64(column), float64(row)).Mul(size)).As(roles[role]))
		}
	}
	grid, body = p2.NewWorld(), p2.NewWorld()
	tw.Must(grid.AddGrid(def))(t)
	tw.Must(body.Add(p2.Body{Position: def.Origin, Colliders: colliders}))(t)
	return grid, body
}

func TestARayFindsInAGridWhatItFindsInTheSameShapes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []geom.Vec2{{X: 16, Y: 16}, {X: 0.3, Y: 7}, {X: 900, Y: 11}} {
		for _, reach := range []float64{0.75, 2.5} {
			grid, body := scatteredTiles(t, random, size, reach)
			hits := 0
			for range 5000 {
				origin := geom.V2(random.Float64()-0.5, random.Float64()-0.5).Scale(300).Mul(size)
				squash := []geom.Vec2{size, size, size, {X: 1}, {Y: 1}, {X: 1, Y: 1e-17}}[random.IntN(6)]
				direction := geom.V2(random.NormFloat64(), random.NormFloat64()).Mul(squash)
				if random.IntN(2) == 0 {
					direction = direction.Unit().Scale(1 + 1e-6*(random.Float64()-0.5))
				}
				within := []float64{math.Inf(1), 60 * random.Float64() * size.Len()}[random.IntN(2)]
				want, wantHit := body.Raycast(origin, direction, within, p2.Filter{})
				if wantHit && random.IntN(2) == 0 {
					within = want.Distance + 1e-6
				}
				got, isHit := grid.Raycast(origin, direction, within, p2.Filter{})
				if isHit != wantHit || math.Abs(got.Distance-want.Distance) > 1e-6 || got.Normal.Dist(want.Normal) > 1e-9 {
					t.Fatalf("in cells of %v, a ray from %v along %v gives %+v, want %+v", size, origin, direction, got, want)
				}
				if isHit {
					hits++
				}
			}
			if hits < 1000 {
				t.Fatalf("only %d rays hit, so the test shows little", hits)
			}
		}
	}
}
