// Headless loads a level and walks forward across it for three seconds, with no window:
//
//	go run ./examples/headless examples/headless/stairs.obj
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/motion/firstperson"
	"github.com/reins/reins/physics"
	"github.com/reins/reins/physics/level"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: headless LEVEL")
	}
	loaded := must(level.ReadFile(os.Args[1]))
	world := physics.NewWorld()
	must(world.Add(physics.Static(must(loaded.Mesh()))))
	player := must(firstperson.New(firstperson.DefaultConfig(), geom.V3(0, 0, 0)))

	for range 180 {
		player.Step(world, firstperson.Command{Move: geom.V2(0, 1)}, 1.0/60)
	}
	fmt.Printf("the feet are at %.1f\n", player.Position())
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
