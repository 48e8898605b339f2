// Package walk is the scene on foot: an obstacle course, or a level of the player's own.
package walk

import (
	"fmt"
	"math"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/physics"
	"github.com/reins/reins/playground/internal/gfx"
	"github.com/reins/reins/playground/internal/props"
	"github.com/reins/reins/replay/stage"
)

// The course is a walled yard. The player starts in the middle, facing north to a terrace that has ramps and stairs up it and
// two ways through it. A lift at its east end leads to the pillars behind.
const (
	terraceHeight = 3
	terraceFront  = -6.2
	terraceBack   = -12
	towerHeight   = 7
	doorWidth     = 2
	turntableSpin = 0.6 // rad/s
)

// The names of the props that the scene acts on.
const (
	doorName      = "door"
	switchName    = "switch"
	turntableName = "turntable"
)

func yard() geom.Bounds { return geom.Bounds{Min: geom.V3(-23, 0, -26), Max: geom.V3(23, 0, 62)} }

func spawn() geom.Vec3 { return geom.V3(0, 0, 10) }

func doorClosed() geom.Vec3 { return geom.V3(4, 1.2, terraceFront-0.3) }

func switchAt() geom.Vec3 { return geom.V3(5.6, 1.15, 3.4) }

// course is the bodies and signs being laid out.
type course struct {
	props  []props.Prop
	signs  []props.Sign
	joints []stage.Joint
}

func newCourse() *course {
	c := &course{}
	c.addYard()
	c.addTerrace()
	c.addRamps()
	c.addJumps()
	c.addTurntable()
	c.addCorners()
	c.addCrates()
	c.addPool()
	c.addPlanet()
	c.addToys()
	return c
}

func (c *course) add(p ...props.Prop) { c.props = append(c.props, p...) }

func (c *course) block(x0, y0, z0, x1, y1, z1 float64, color gfx.Color) {
	c.add(props.Block(geom.V3(x0, y0, z0), geom.V3(x1, y1, z1), color))
}

// sign hangs a board that faces south.
func (c *course) sign(x, y, z, width float64, title, note string, color gfx.Color) {
	c.signs = append(c.signs, props.Sign{Pose: gfx.At(x, y, z+0.1), Width: width, Title: title, Note: note, Color: color})
}

// signpost stands a board on two legs.
func (c *course) signpost(x, floor, z, width float64, title, note string, color gfx.Color) {
	height := floor + 0.45*width + 0.3
	c.sign(x, height, z, width, title, note, color)
	c.legs(x, floor, z, 0.35*width, height)
}

// arch spans a way onto the terrace with a board. One that stood farther back would seem, from the start, to name the next way.
func (c *course) arch(x float64, title, note string, color gfx.Color) {
	const width, z, height = 3.4, terraceFront - 0.3, terraceHeight + 3
	c.sign(x, height, z, width, title, note, color)
	c.legs(x, terraceHeight, z, width/2-0.05, height)
}

func (c *course) legs(x, floor, z, aside, height float64) {
	for _, leg := range []float64{x - aside, x + aside} {
		c.block(leg-0.05, floor, z-0.1, leg+0.05, height, z, gfx.Slate)
	}
}

func (c *course) addYard() {
	low, high := yard().Min, yard().Max
	c.block(low.X, -1, low.Z, high.X, 0, high.Z, gfx.Sand)
	c.block(low.X-0.6, -1, low.Z-0.6, high.X+0.6, 1.5, low.Z, gfx.Chalk)
	c.block(low.X-0.6, -1, high.Z, high.X+0.6, 1.5, high.Z+0.6, gfx.Chalk)
	c.block(low.X-0.6, -1, low.Z, low.X, 1.5, high.Z, gfx.Chalk)
	c.block(high.X, -1, low.Z, high.X+0.6, 1.5, high.Z, gfx.Chalk)
}

func (c *course) addTerrace() {
	const steps, riser, tread = 12, 0.25, 0.35
	for i := range steps {
		front := terraceFront + tread*float64(steps-i)
		c.block(-2, 0, front-tread, 2, riser*float64(i+1), front, gfx.Orange.Mix(gfx.Amber, float64(i)/steps*0.7))
	}
	c.arch(0, "Stairs", "25 cm each: just walk", gfx.Orange)

	c.block(-16, 0, terraceBack, 3, terraceHeight, terraceFront, gfx.Chalk)
	c.block(3, 2.4, terraceBack, 3+doorWidth, terraceHeight, terraceFront, gfx.Chalk)
	c.block(3+doorWidth, 0, terraceBack, 7.2, terraceHeight, terraceFront, gfx.Chalk)
	c.block(7.2, 1.3, terraceBack, 9.2, terraceHeight, terraceFront, gfx.Violet)
	c.block(9.2, 0, terraceBack, 10, terraceHeight, terraceFront, gfx.Chalk)
	c.sign(8.2, 2.05, terraceFront, 1.8, "Tunnel", "1.3 m high: crouch", gfx.Violet)
	c.signpost(4, terraceHeight, terraceFront-0.3, 2, "Door", "aim at it and use", gfx.Teal)

	size := geom.V3(doorWidth, 2.4, 0.2)
	door := physics.Kinematic(physics.Box{Size: size}).At(doorClosed())
	c.add(props.Prop{Name: doorName, Body: door, Model: func(b *gfx.Builder, pose geom.Pose) {
		b.Box(pose, size, gfx.Teal)
		b.Box(pose.Mul(gfx.At(0, 0.55, 0)), geom.V3(1.3, 0.5, 0.24), gfx.Teal.Mix(gfx.White, 0.6))
		b.Box(pose.Mul(gfx.At(-0.75, -0.1, 0)), geom.V3(0.08, 0.5, 0.34), gfx.Ink)
	}})
}

func (c *course) addRamps() {
	for _, ramp := range []struct {
		x, degrees float64
		note       string
		color      gfx.Color
	}{
		{-4.8, 44, "just under the limit", gfx.Green},
		{-9.2, 50, "too steep: you slide", gfx.Red},
		{-13.6, 22, "an easy slope", gfx.Blue},
	} {
		foot := geom.V3(ramp.x, 0, terraceFront+terraceHeight/geom.Tan(geom.Radians(ramp.degrees)))
		c.add(props.Ramp(foot, 0, ramp.degrees, terraceHeight, 3.4, ramp.color))
		c.arch(ramp.x, fmt.Sprintf("%.0f° ramp", ramp.degrees), ramp.note, ramp.color)
	}
	c.block(-22, 0, -4, -20, 0.29, -1, gfx.Green)
	c.block(-20, 0, -4, -18, 0.35, -1, gfx.Red)
	c.signpost(-20, 0, -4.3, 2.6, "Kerbs", "29 cm is a step, 35 is not", gfx.Green)
}

func (c *course) addJumps() {
	// The lift is a piston that sinks into the ground, so nobody can be under it.
	lift := physics.Kinematic(physics.Box{Size: geom.V3(3, towerHeight+0.2, 3)}).At(geom.V3(11.52, -towerHeight/2.0, -8.5))
	c.add(props.Prop{Body: lift, Shuttle: geom.Vec3{Y: towerHeight}, Period: 11, Color: gfx.Blue, Finish: gfx.Grid})
	c.block(13.04, 0, -20, 17, towerHeight, -7, gfx.Stone)
	c.sign(15, 2.6, -7, 3.2, "← Lift", "up to the gaps", gfx.Blue)
	c.signpost(15, towerHeight, -19.7, 3.2, "← Gaps", "2 m, 3 m, then sprint for 5", gfx.Amber)
	east := 13.04
	for _, gap := range []float64{2, 3, 5} {
		east -= gap + 5
		c.block(east, towerHeight-0.6, -20, east+5, towerHeight, -16, gfx.Amber)
		c.block(east+1.7, 0, -18.8, east+3.3, towerHeight-0.6, -17.2, gfx.Stone)
	}
	pole := physics.Static(physics.Capsule{Radius: 0.06, Height: 4}).At(geom.V3(east+0.6, towerHeight+1.9, -18))
	c.add(props.Prop{Body: pole, Model: func(b *gfx.Builder, pose geom.Pose) {
		b.Capsule(pose, 0.06, 4, gfx.Chalk)
		b.Face(gfx.Red, pose.ToWorld(geom.V3(0, 1.9, 0)), pose.ToWorld(geom.V3(0, 0.7, 0)), pose.ToWorld(geom.V3(2, 1.3, 0.2)))
	}})
}

func (c *course) addTurntable() {
	const radius, height, sides = 3.8, 0.25, 24
	post := physics.Capsule{Radius: 0.22, Height: 2}
	table := physics.Kinematic(props.Drum(radius, radius, height, sides)).With(post, geom.V3(0, 0.9, 0)).
		At(geom.V3(10.6, height/2, 1))
	table.Spin = geom.V3(0, turntableSpin, 0)
	c.add(props.Prop{Name: turntableName, Body: table, Model: func(b *gfx.Builder, pose geom.Pose) {
		rim := func(i int, y float64) geom.Vec3 {
			return pose.ToWorld(geom.Heading(2 * math.Pi * float64(i) / sides).Scale(radius).Add(geom.Vec3{Y: y}))
		}
		for i := range sides {
			color := [...]gfx.Color{gfx.Teal, gfx.Chalk}[i/2%2]
			b.Face(color, pose.ToWorld(geom.V3(0, height/2, 0)), rim(i, height/2), rim(i+1, height/2))
			b.Face(color, rim(i, -height/2), rim(i+1, -height/2), rim(i+1, height/2), rim(i, height/2))
		}
		b.Capsule(pose.Mul(gfx.At(0, 0.9, 0)), post.Radius, post.Height, gfx.Orange)
	}})
	c.signpost(16.5, 0, -2, 3, "Turntable", "ride it; the switch reverses it", gfx.Teal)

	at := switchAt()
	c.block(at.X-0.2, 0, at.Z-0.2, at.X+0.2, at.Y-0.08, at.Z+0.2, gfx.Slate)
	// The scene draws the button itself, since it changes colour.
	button := physics.Static(physics.Box{Size: geom.V3(0.44, 0.4, 0.44)}).At(at)
	c.add(props.Prop{Name: switchName, Body: button})
}

func (c *course) addCorners() {
	apex := geom.V3(-21, 1.1, 7)
	for _, degrees := range []float64{-105, -75} {
		yaw := geom.Radians(degrees)
		wall := physics.Static(physics.Box{Size: geom.V3(0.3, 2.2, 7)}).At(apex.AddScaled(geom.Heading(yaw), 3.3)).
			Turned(geom.YawPitch(yaw, 0))
		c.add(props.Prop{Body: wall, Color: gfx.Violet, Finish: gfx.Grid})
	}
	c.signpost(-13, 0, 3.6, 2.4, "Corner", "30°: push in, and no jitter", gfx.Violet)
}

func (c *course) addCrates() {
	c.add(
		props.Crate(geom.V3(-4.6, 0, 4), 0.1, 1, 20),
		props.Crate(geom.V3(-5.8, 0, 3.6), -0.15, 1, 20),
		props.Crate(geom.V3(-5.2, 1, 3.8), 0.35, 0.8, 10),
		props.Crate(geom.V3(-3.6, 0, 5.6), 0.7, 0.7, 8),
	)
	ball := physics.Dynamic(4, physics.Sphere{Radius: 0.5}).At(geom.V3(2.8, 0.5, 3)).Of(physics.Material{Friction: 0.8, Bounce: 0.9})
	ball.Drag, ball.SpinDrag, ball.MaxSpin = 0.2, 0.6, 25
	c.add(props.Prop{Body: ball, Model: func(b *gfx.Builder, pose geom.Pose) {
		b.Capsule(pose, 0.5, 0, gfx.Red)
		b.Cylinder(pose.Mul(geom.Pose{Rotation: geom.YawPitch(0.6, 0.9)}), 0.503, 0.14, gfx.White)
	}})
}
