package character

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/physics"
)

// rubble is a heap of small triangles round the origin.
type rubble []physics.Surface

func (r rubble) AppendSurfaces(dst []physics.Surface, _ geom.Bounds, _ physics.Filter) []physics.Surface {
	return append(dst, r...)
}

func TestShortlistsAndSeparatorsChangeNoAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	near := func(size float64) geom.Vec3 {
		return geom.V3(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Scale(size)
	}
	config, served, stopped := DefaultConfig(), 0, 0
	for range 300 {
		var world rubble
		for range 60 {
			at := near(1).Unit().Scale(config.Radius + 0.05 + 0.5*random.Float64())
			if at.Y > 0 {
				at.Y += config.Height - 2*config.Radius
			}
			at.Y += config.Radius
			world = append(world, physics.Surface{A: at.Add(near(0.05)), B: at.Add(near(0.05)), C: at.Add(near(0.05))})
		}
		var quick, plain caster
		for _, f := range []*caster{&quick, &plain} {
			f.configure(&config)
			f.begin(physics.Filter{}, config.Height)
			f.look(world)
			// No query below leaves this, so the surfaces are gathered once.
			f.cover(geom.Vec3{}, geom.Vec3{}, 10, 0)
		}
		quick.expect(geom.Vec3{}, near(0.06))
		for range 30 {
			feet, move, gap := near(0.03), near([]float64{0.03, 0.3}[random.IntN(2)]), 0.05*random.Float64()
			height := config.Height + []float64{0, 0, 0.1, -0.5}[random.IntN(4)]
			quick.height, plain.height = height, height
			clear(plain.separators)
			if got, want := quick.within(feet, gap), plain.within(feet, gap); !slices.Equal(got, want) {
				t.Fatalf("within %g of %v are %v, want %v", gap, feet, got, want)
			}
			clear(plain.separators)
			gotFree, got := quick.sweep(feet, move)
			wantFree, want := plain.sweep(feet, move)
			if gotFree != wantFree || !slices.Equal(got, want) {
				t.Fatalf("a sweep from %v by %v meets %v at %g, want %v at %g", feet, move, got, gotFree, want, wantFree)
			}
			if wantFree > 0 && wantFree < 1 {
				stopped++
			}
		}
		if len(quick.shortlist.surfaces) < len(world) {
			served++
		}
	}
	if served < 250 || stopped < 500 {
		t.Fatalf("%d lists were short and %d sweeps were stopped on the way, so the test shows little", served, stopped)
	}
}
