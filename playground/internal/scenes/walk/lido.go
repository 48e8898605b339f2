package walk

import (
	"math"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/physics"
	"github.com/reins/reins/playground/internal/gfx"
	"github.com/reins/reins/playground/internal/props"
)

// The south half of the yard has a raised pool, a diving tower with a plank to a small planet, and room to drive.
const (
	deckHeight    = 3.4
	poolLadderX   = 7
	divingLadderX = 2.5
	planetRadius  = 4
)

func pool() geom.Bounds { return geom.Bounds{Min: geom.V3(4, 0, 22), Max: geom.V3(15, 3, 30)} }

func planet() geom.Vec3 { return geom.V3(-8, 7, 23.5) }

// northSign hangs a board that faces north.
func (c *course) northSign(x, y, z, width float64, title, note string, color gfx.Color) {
	pose := gfx.Turned(geom.V3(x, y, z-0.1), math.Pi)
	c.signs = append(c.signs, props.Sign{Pose: pose, Width: width, Title: title, Note: note, Color: color})
}

// ladder hangs one on a wall that faces north.
func (c *course) ladder(x, z, height float64) {
	size := geom.V3(0.9, height, 0.15)
	body := physics.Static(physics.Box{Size: size}).At(geom.V3(x, height/2, z-size.Z/2)).As(physics.Ladder)
	c.add(props.Prop{Body: body, Model: func(b *gfx.Builder, pose geom.Pose) {
		for _, side := range []float64{-0.4, 0.4} {
			b.Box(pose.Mul(gfx.At(side, 0, 0.03)), geom.V3(0.07, height, 0.09), gfx.Red)
		}
		for y := height - 0.1; y > 0.1; y -= 0.3 {
			b.Box(pose.Mul(gfx.At(0, y-height/2, 0.03)), geom.V3(0.8, 0.05, 0.05), gfx.Slate)
		}
	}})
}

func (c *course) addPool() {
	const deck = 1.5
	low, high, tiles := pool().Min, pool().Max, gfx.Chalk.Mix(gfx.Blue, 0.2)
	c.block(low.X-deck, 0, low.Z-deck, high.X+deck, deckHeight, low.Z, tiles)
	c.block(low.X-deck, 0, high.Z, high.X+deck, deckHeight, high.Z+deck, tiles)
	c.block(low.X-deck, 0, low.Z, low.X, deckHeight, high.Z, tiles)
	c.block(high.X, 0, low.Z, high.X+deck, deckHeight, high.Z, tiles)
	c.block(low.X, 0, low.Z, high.X, 0.02, high.Z, tiles)
	for i := 1.0; i <= 8; i++ {
		c.block(high.X-0.5*i, 0, low.Z, high.X-0.5*(i-1), deckHeight-0.25*i, high.Z, tiles.Mix(gfx.White, 0.5))
	}
	c.add(props.Prop{Body: physics.Static(physics.Box{Size: pool().Size()}).At(pool().Center()).As(physics.Water)})
	c.ladder(poolLadderX, low.Z-deck, deckHeight)
	c.northSign(10.5, 2, low.Z-deck, 3.4, "Pool", "walk into the ladder to climb", gfx.Blue)
	c.sign(6.1, 2.05, terraceFront, 1.8, "Behind you", "toys, pool, planet, car", gfx.Blue)
}

func (c *course) addPlanet() {
	center, top, north := planet(), planet().Y+planetRadius, pool().Min.Z-1.6
	c.block(1, 0, north, pool().Min.X+0.01, top, 25, gfx.Stone)
	c.ladder(divingLadderX, north, top)
	c.block(center.X+0.5, top-0.1, center.Z-0.5, 1, top, center.Z+0.5, gfx.Amber)
	c.block(-2.4, 0, north+0.1, 1, 2.7, north+0.3, gfx.Stone)
	c.northSign(-0.7, 2, north+0.1, 3.2, "Planet", "up the tower, along the plank", gfx.Green)
	body := physics.Static(physics.Sphere{Radius: planetRadius}).At(center)
	// Its pull ends above the top of a jump, and before the plank is too steep for it.
	c.add(props.Prop{Body: body, Pull: planetRadius + 1.4, Model: func(b *gfx.Builder, pose geom.Pose) {
		const bands = 24
		for i := range bands {
			rim := func(i int) geom.Vec2 {
				return geom.V2(1, 0).Rotate(math.Pi * (float64(i)/bands - 0.5)).Scale(planetRadius)
			}
			b.Lathe(pose, 2*bands, [...]gfx.Color{gfx.Green, gfx.Green.Mix(gfx.White, 0.5)}[i/2%2], rim(i), rim(i+1))
		}
	}})
}
