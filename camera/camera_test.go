package camera

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/reins/reins/geom"
)

func spread(r *rand.Rand, size float64) float64 { return (2*r.Float64() - 1) * size }

func randomCamera(r *rand.Rand) Camera {
	return Camera{
		Pose: geom.Pose{
			Position: geom.V3(spread(r, 20), spread(r, 20), spread(r, 20)),
			Rotation: geom.AxisAngle(geom.V3(spread(r, 1), spread(r, 1), spread(r, 1)), spread(r, 3)),
		},
		Viewport:    geom.XYWH(spread(r, 100), spread(r, 100), 500+spread(r, 400), 500+spread(r, 400)),
		Projection:  Projection(r.IntN(2)),
		FieldOfView: 1 + spread(r, 0.7), Height: 20 + spread(r, 15), Near: 1 + spread(r, 0.5), Far: 100 + spread(r, 50),
	}
}

// toClip does what a vertex shader and the divide after it do.
func toClip(m Matrix, p geom.Vec3) geom.Vec3 {
	out := m.Mul(Matrix{float32(p.X), float32(p.Y), float32(p.Z), 1})
	return geom.V3(float64(out[0]), float64(out[1]), float64(out[2])).Scale(1 / float64(out[3]))
}

func TestWhatIsPickedIsWhatOpenGLDraws(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		c, share := randomCamera(r), geom.V2(r.Float64(), r.Float64())
		screen := c.ViewportToScreen(share)
		if !c.Contains(screen) || c.ScreenToViewport(screen).Dist(share) > 1e-12 {
			t.Fatalf("%+v: viewport and screen disagree at %v", c, share)
		}
		ray, length := c.Ray(screen)
		m := c.ProjectionMatrix().Mul(c.ViewMatrix())
		for depth, point := range map[float64]geom.Vec3{-1: ray.Origin, 1: ray.At(length)} {
			if got, want := toClip(m, point), geom.V3(2*share.X-1, 1-2*share.Y, depth); got.Dist(want) > 1e-3 {
				t.Fatalf("%+v: the ray's end is drawn at %v, want %v", c, got, want)
			}
		}
		if back, ok := c.WorldToScreen(c.ScreenToWorld(screen, 7)); !ok || back.Dist(screen) > 1e-8 {
			t.Fatalf("%+v: %v came back as %v, %v", c, screen, back, ok)
		}
	}
}

func TestTheDefaultViewIs60DegreesOr10Metres(t *testing.T) {
	c := Camera{Viewport: geom.XYWH(0, 0, 200, 100)}
	if ray, _ := c.Ray(geom.V2(100, 0)); ray.Direction.Dist(geom.V3(0, 0.5, -math.Sqrt(0.75))) > 1e-12 {
		t.Errorf("the top edge is along %v", ray.Direction)
	}
	c.Projection = Orthographic
	if got := c.ScreenToWorld(geom.V2(200, 0), 3); got.Dist(geom.V3(10, 5, -3)) > 1e-12 {
		t.Errorf("the top right corner is at %v", got)
	}
	if got := c.PixelSize(geom.V3(0, 0, -50)); got != 0.1 {
		t.Errorf("a pixel covers %v m", got)
	}
	for z, want := range map[float64]bool{1: false, -0.09: false, -0.11: true, -999: true, -1001: false} {
		if _, ok := c.WorldToScreen(geom.V3(0, 0, z)); ok != want {
			t.Errorf("z = %v: seen is %v", z, ok)
		}
	}
}

func TestBadCamerasAndPointsGiveNoNaN(t *testing.T) {
	nan, screen := math.NaN(), geom.XYWH(0, 0, 10, 10)
	for _, c := range []Camera{
		{}, {Viewport: geom.XYWH(5, 5, 10, 0)}, {Viewport: geom.XYWH(5, 5, -10, 10)},
		{Viewport: screen, FieldOfView: nan, Near: -1, Far: math.Inf(1)},
		{Viewport: screen, FieldOfView: 90, Near: 5, Far: 5},
	} {
		for _, p := range []geom.Vec2{{X: 6, Y: 5}, {X: nan}, {Y: 1e300}} {
			ray, length := c.Ray(p)
			if !ray.At(length).IsFinite() || math.Abs(ray.Direction.Len()-1) > 1e-9 || (c.Viewport.IsEmpty() && length != 0) {
				t.Errorf("%+v at %v: ray %v, length %v", c, p, ray, length)
			}
		}
		if !toClip(c.ProjectionMatrix(), geom.V3(1, 1, -1)).IsFinite() || !c.ScreenToViewport(geom.V2(1, 1)).IsFinite() {
			t.Errorf("%+v is not finite", c)
		}
	}
}

func TestIgnoredLayersAreNotSeen(t *testing.T) {
	for layers, want := range map[geom.Layers]bool{0b01: true, 0b10: false, 0b11: true} {
		if (Camera{Ignore: 0b10}).Sees(layers) != want || (Camera2D{Ignore: 0b10}).Sees(layers) != want {
			t.Errorf("layers %b: want %v", layers, want)
		}
	}
}

func TestAMapStaysUnderBothFingers(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	c := Camera2D{Viewport: geom.XYWH(50, 20, 400, 300)}
	finger := func() geom.Vec2 { return c.ViewportToScreen(geom.V2(r.Float64(), r.Float64())) }
	a, b := finger(), finger()
	underA, underB := c.ScreenToWorld(a), c.ScreenToWorld(b)
	for range 200 {
		nextA, nextB := finger(), finger()
		was, now, focus := b.Sub(a), nextB.Sub(nextA), nextA.Lerp(nextB, 0.5)
		c.Pinch(focus, focus.Sub(a.Lerp(b, 0.5)), now.Len()/was.Len(), now.Angle()-was.Angle())
		a, b = nextA, nextB
		if c.WorldToScreen(underA).Dist(a) > 1e-6 || c.WorldToScreen(underB).Dist(b) > 1e-6 || !c.Contains(a) {
			t.Fatalf("the map slipped: %+v", c)
		}
		m := c.Transform()
		drawn := geom.V2(m[0][0]*underA.X+m[0][1]*underA.Y+m[0][2], m[1][0]*underA.X+m[1][1]*underA.Y+m[1][2])
		if drawn.Dist(a) > 1e-6 {
			t.Fatalf("drawn at %v, picked at %v", drawn, a)
		}
	}
}

func TestZoomStopsAtItsLimitsWithoutSliding(t *testing.T) {
	c := Camera2D{Viewport: geom.XYWH(0, 0, 400, 300), MinZoom: 0.5, MaxZoom: 4}
	focus := geom.V2(30, 40)
	under := c.ScreenToWorld(focus)
	for factor, want := range map[float64]float64{100: 4, 0.001: 0.5} {
		if c.ZoomAt(focus, factor); c.Zoom != want || c.ScreenToWorld(focus).Dist(under) > 1e-9 {
			t.Errorf("factor %v: %+v", factor, c)
		}
	}
	before := c
	c.Pan(geom.V2(math.NaN(), 0))
	c.Pinch(focus, geom.Vec2{}, 1, math.Inf(1))
	if c != before {
		t.Errorf("bad values moved it to %+v", c)
	}
	if c.Pan(geom.V2(10, 0)); c.ScreenToViewport(c.WorldToScreen(under)).Dist(geom.V2(0.1, 40.0/300)) > 1e-9 {
		t.Errorf("a pan left it at %+v", c)
	}
}
