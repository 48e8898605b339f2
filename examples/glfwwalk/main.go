//go:build glfw

// Glfwwalk walks a level in first person, in a GLFW window. It needs cgo and, on Linux, the X11 and OpenGL headers:
//
//	go run -tags glfw ./examples/glfwwalk examples/headless/stairs.obj
package main

import (
	"fmt"
	"log"
	"os"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/reins/reins/controls/fps"
	"github.com/reins/reins/geom"
	reinsglfw "github.com/reins/reins/host/glfw"
	"github.com/reins/reins/motion/firstperson"
	"github.com/reins/reins/physics"
	"github.com/reins/reins/physics/level"
	"github.com/reins/reins/tick"
)

// GLFW must stay on the main thread.
func init() { runtime.LockOSThread() } //nolint:gochecknoinits // only init is sure to run on that thread

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: glfwwalk LEVEL")
	}
	loaded := must(level.ReadFile(os.Args[1]))
	world := physics.NewWorld()
	must(world.Add(physics.Static(must(loaded.Mesh()))))
	feet, yaw, err := loaded.FindSpawn(world)
	player := must(firstperson.New(firstperson.DefaultConfig(), must(feet, err)))
	player.Face(yaw)

	must(0, glfw.Init())
	defer glfw.Terminate()
	window := must(glfw.CreateWindow(640, 400, "Reins walk", nil, nil))
	window.MakeContextCurrent()
	glfw.SwapInterval(1)

	host := reinsglfw.Attach(window)
	reinsglfw.AttachPads(host, glfw.Joystick1)
	reinsglfw.AttachKeyNames(host, glfw.GetKeyName)
	keys, clock := fps.New(), tick.NewClock(60)

	for jumps, shown := 0, ""; !window.ShouldClose(); window.SwapBuffers() {
		glfw.PollEvents()
		frame := host.Poll()
		keys.Update(frame)
		host.SetCursorLock(keys.WantsCursorLock())
		for step := range clock.Advance(frame.Now) {
			player.Step(world, keys.Command(step), step.Seconds())
		}
		view := player.View(clock.Alpha(), keys.PendingLook())
		draw(loaded.Geometry, keys.Camera(view))

		jumps += keys.Jump.Presses()
		status := fmt.Sprintf("Reins walk: at %.1f facing %.0f, moving %.0f, %s pressed %d times",
			player.Position(), geom.Degrees(view.Yaw), keys.Move.Value().Len(), keys.Jump.Prompt(), jumps)
		if status != shown {
			window.SetTitle(status)
			shown = status
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
