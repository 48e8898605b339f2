package firstperson_test

import (
	"fmt"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/motion/firstperson"
	"github.com/reins/reins/physics"
)

func Example() {
	world := physics.NewWorld()
	_, _ = world.Add(physics.Static(physics.Box{Size: geom.V3(400, 1, 400)}).At(geom.V3(0, -0.5, 0)))
	player, _ := firstperson.New(firstperson.DefaultConfig(), geom.Vec3{})
	for range 60 {
		events := player.Step(world, firstperson.Command{Move: geom.V2(0, 1), Held: firstperson.Jump}, 1.0/60)
		if events.Landed {
			fmt.Printf("landed at %.1f m/s\n", events.LandingSpeed)
		}
	}
	fmt.Printf("the camera is at z = %.1f\n", player.View(1, geom.Vec2{}).Position.Z)
	// Output:
	// landed at 6.5 m/s
	// the camera is at z = -5.0
}
