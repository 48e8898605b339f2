package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/physics2d"
	"github.com/reins/reins/physics2d/tilemap"
)

// workload2D is the peer benchmark's platformer: boxes that run and jump through a Tiled map, and rays.
type workload2D struct {
	Width, Height, Speed, Gravity, JumpSpeed, TerminalSpeed float64
	MaxSlopeDegrees, GroundSnap, Dt, RayLength              float64
	Ticks                                                   int
	Rays                                                    [][4]float32 // as the peers hold them
	Actors                                                  []script2D

	build func() (*physics2d.World, error)
}

type script2D struct {
	Feet         [2]float64
	Direction    float64
	Turns, Jumps []int
}

type result2D struct {
	Peer     string  `json:"peer"`
	Version  string  `json:"version"`
	StepNS   float64 `json:"step_ns"`
	RayNS    float64 `json:"ray_ns"`
	RayHits  int     `json:"ray_hits"`
	RaySum   float64 `json:"ray_sum"`
	Walked   float64 `json:"walked_px"`
	Grounded float64 `json:"grounded"`
}

func load2D(dir string) (*workload2D, error) {
	path := filepath.Join(dir, "workload.json")
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	w := &workload2D{}
	if err := json.Unmarshal(data, w); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(w.Actors) == 0 || len(w.Rays) == 0 || w.Ticks <= 0 {
		return nil, fmt.Errorf("%s: this is not the peer benchmark's 2D workload", path)
	}
	level, err := tilemap.ReadFile(filepath.Join(dir, "level.tmj"))
	w.build = func() (*physics2d.World, error) { return level.World(tilemap.DefaultRoles()) }
	return w, err
}

// run warms up on the world that it then times, as the peers' runners do.
func (w *workload2D) run(tracePath string) (result2D, error) {
	const warmRays, warmTicks = 20000, 60
	r := result2D{Peer: "reins", Version: runtime.Version() + " " + runtime.GOARCH}
	world, err := w.build()
	if err != nil {
		return r, err
	}
	w.cast(&result2D{}, world, min(warmRays, len(w.Rays)))
	w.cast(&r, world, len(w.Rays))
	if _, err := w.walk(&result2D{}, world, warmTicks); err != nil {
		return r, err
	}
	trace, err := w.walk(&r, world, w.Ticks)
	if err != nil {
		return r, err
	}
	return r, writeTrace(tracePath, trace)
}

func (w *workload2D) cast(r *result2D, world *physics2d.World, rays int) {
	hits, sum := 0, 0.0
	total := timed(func() {
		for i := range w.Rays[:rays] {
			q := &w.Rays[i]
			origin, direction := geom.V2(float64(q[0]), float64(q[1])), geom.V2(float64(q[2]), float64(q[3]))
			if hit, ok := world.Raycast(origin, direction, w.RayLength, physics2d.Filter{}); ok {
				hits, sum = hits+1, sum+hit.Distance
			}
		}
	})
	r.RayNS, r.RayHits, r.RaySum = round(total/float64(rays), 0), hits, round(sum, 1)
}

// runner is an actor and how far it is through its script.
type runner struct {
	script2D
	id        physics2d.BodyID
	fallSpeed float64
	grounded  bool
}

// walk adds the actors, runs them for some ticks and removes them.
func (w *workload2D) walk(r *result2D, world *physics2d.World, ticks int) ([][2]float32, error) {
	count, toFeet := len(w.Actors), geom.V2(0, w.Height/2)
	runners := make([]runner, count)
	trace := make([][2]float32, 0, (ticks+1)*count)
	for i, script := range w.Actors {
		feet := geom.V2(script.Feet[0], script.Feet[1])
		id, err := world.AddActor(physics2d.Actor{Position: feet.Sub(toFeet), Size: geom.V2(w.Width, w.Height)})
		if err != nil {
			return nil, err
		}
		runners[i] = runner{script2D: script, id: id}
		trace = append(trace, geom.To2[[2]float32](feet))
	}
	gait := physics2d.WalkConfig{SlopeLimit: geom.Radians(w.MaxSlopeDegrees), StepHeight: w.GroundSnap}
	total := timed(func() {
		for tick := range ticks {
			for i := range runners {
				a := &runners[i]
				w.step(world, a, gait, tick)
				if a.grounded {
					r.Grounded++
				}
				trace = append(trace, geom.To2[[2]float32](world.Position(a.id).Add(toFeet)))
			}
		}
	})
	for i := range trace[count:] {
		r.Walked += math.Abs(float64(trace[i+count][0] - trace[i][0]))
	}
	steps := float64(ticks * count)
	r.StepNS, r.Walked, r.Grounded = round(total/steps, 0), round(r.Walked/float64(count), 2), round(r.Grounded/steps, 4)
	for i := range runners {
		world.Remove(runners[i].id)
	}
	return trace, nil
}

func (w *workload2D) step(world *physics2d.World, a *runner, gait physics2d.WalkConfig, tick int) {
	if slices.Contains(a.Turns, tick) {
		a.Direction = -a.Direction
	}
	if a.grounded && slices.Contains(a.Jumps, tick) {
		a.fallSpeed = -w.JumpSpeed
	}
	a.fallSpeed = min(a.fallSpeed+w.Gravity*w.Dt, w.TerminalSpeed)
	met := world.Walk(a.id, geom.V2(a.Direction*w.Speed, a.fallSpeed).Scale(w.Dt), gait)
	a.grounded = met.Floor.Body != 0
	if a.grounded || met.Ceiling.Body != 0 && a.fallSpeed < 0 {
		a.fallSpeed = 0
	}
}
