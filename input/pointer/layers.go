package pointer

import (
	"cmp"
	"slices"

	"github.com/reins/reins/camera"
	"github.com/reins/reins/geom"
)

// Screen is a 2D interface, whose targets are in the screen's pixels. The zero value covers the whole screen.
type Screen struct {
	Sheet
	// Viewport, if set, limits the layer to a part of the screen.
	Viewport *geom.Rect
	// Depth orders it among other such layers.
	Depth    int
	Disabled bool
	// Ignore is the game's layers whose targets get no events. See [Target.Layer].
	Ignore geom.Layers
}

// Rank puts the layer in [TierScreen].
func (s *Screen) Rank() Rank { return Rank{TierScreen, s.Depth, s.Disabled} }

// Pick returns the top target under the point.
func (s *Screen) Pick(q Query) (Hit, bool) {
	if s.Viewport != nil && !s.Viewport.Contains(q.Position) {
		return Hit{}, false
	}
	t := s.topAt(q.Position, q, s.Ignore)
	return Hit{Target: t, World: flat(q.Position)}, t != nil
}

// Project returns the screen point itself.
func (s *Screen) Project(screen geom.Vec2, _ Hit) geom.Vec3 { return flat(screen) }

func (s *Screen) appendStops(dst []stop) []stop {
	return s.Sheet.appendStops(dst, s.Ignore, func(p geom.Vec2) (geom.Vec2, bool) { return p, true })
}

// World2D is a flat world, whose targets are in its own units.
type World2D struct {
	Sheet
	// Camera gives the viewport, the depth and a mask. The layer finds nothing while it is nil.
	Camera   *camera.Camera2D
	Disabled bool
	// Opaque hides lower layers all over the viewport, as a minimap does.
	Opaque bool
	// Ignore is the game's layers whose targets get no events. See [Target.Layer].
	Ignore geom.Layers
	// Shares, if set, is another layer whose targets this one shows in place of its own.
	Shares *World2D
}

// Rank puts the layer in [TierWorld], at its camera's depth.
func (w *World2D) Rank() Rank {
	if w.Camera == nil {
		return Rank{Disabled: true}
	}
	return Rank{TierWorld, w.Camera.Depth, w.Disabled}
}

// Pick returns the top target that the camera shows under the point.
func (w *World2D) Pick(q Query) (Hit, bool) {
	if w.Camera == nil || !w.Camera.Contains(q.Position) {
		return Hit{}, false
	}
	point := w.Camera.ScreenToWorld(q.Position)
	t := cmp.Or(w.Shares, w).topAt(point, q, w.Ignore|w.Camera.Ignore)
	return Hit{Target: t, World: flat(point)}, t != nil || w.Opaque
}

// Project returns the point of the world that the camera puts at a screen point.
func (w *World2D) Project(screen geom.Vec2, pressed Hit) geom.Vec3 {
	if w.Camera == nil {
		return pressed.World
	}
	return flat(w.Camera.ScreenToWorld(screen))
}

func (w *World2D) appendStops(dst []stop) []stop {
	if w.Shares != nil {
		return dst
	}
	return w.Sheet.appendStops(dst, w.Ignore|w.Camera.Ignore, func(p geom.Vec2) (geom.Vec2, bool) {
		at := w.Camera.WorldToScreen(p)
		return at, w.Camera.Contains(at)
	})
}

// Panel is a sheet of targets placed in a 3D world. They are in the panel's own pixels, from its top left with Y down.
type Panel struct {
	Sheet
	// Pose is the middle of the panel, which faces its +Z and is not seen from behind.
	Pose geom.Pose
	// Size is in the panel's pixels.
	Size geom.Vec2
	// PixelsPerMeter defaults to 100.
	PixelsPerMeter float64
	// Depth orders panels that overlap on the screen. Of equals, the nearest is on top.
	Depth  int
	Hidden bool
}

// ToWorld returns where a point of the panel lies.
func (p *Panel) ToWorld(point geom.Vec2) geom.Vec3 {
	return p.Pose.ToWorld(flat(point.AddScaled(p.Size, -0.5).FlipY().Scale(1 / cmp.Or(p.PixelsPerMeter, 100))))
}

// ToPanel is the inverse of [Panel.ToWorld], for an event's World.
func (p *Panel) ToPanel(world geom.Vec3) geom.Vec2 {
	local := p.Pose.ToLocal(world)
	return geom.V2(local.X, -local.Y).Scale(cmp.Or(p.PixelsPerMeter, 100)).AddScaled(p.Size, 0.5)
}

func (p *Panel) plane() geom.Plane {
	normal := p.Pose.Rotation.Forward().Neg()
	return geom.Plane{Normal: normal, Offset: normal.Dot(p.Pose.Position)}
}

// Panels is a 3D interface.
type Panels struct {
	// Camera gives the viewport, the depth and a mask. The layer finds nothing while it is nil.
	Camera   *camera.Camera
	Disabled bool
	// Ignore is the game's layers whose targets get no events. See [Target.Layer].
	Ignore geom.Layers
	// Range is how far away a panel can be reached, in metres. The default is the camera's far plane.
	Range float64
	// Blocked, if set, is asked whether something hides a panel that is a distance along a ray. The Blocks method of
	// package pick3d's layer fits it. By default panels are reached through walls.
	Blocked func(ray geom.Ray, distance float64) bool

	panels []*Panel
}

// Add adds a panel and returns it.
func (l *Panels) Add(p *Panel) *Panel {
	l.panels = append(l.panels, p)
	return p
}

// Remove takes a panel away, with its targets.
func (l *Panels) Remove(p *Panel) {
	l.panels = slices.DeleteFunc(l.panels, func(other *Panel) bool { return other == p })
	p.Clear()
}

// Rank puts the layer in [TierPanels], at its camera's depth.
func (l *Panels) Rank() Rank {
	if l.Camera == nil {
		return Rank{Disabled: true}
	}
	return Rank{TierPanels, l.Camera.Depth, l.Disabled}
}

// Pick returns the top target on the panels under the point.
func (l *Panels) Pick(q Query) (hit Hit, found bool) {
	if l.Camera == nil || !l.Camera.Contains(q.Position) {
		return Hit{}, false
	}
	ray, length := l.Camera.Ray(q.Position)
	var depth int
	var nearest float64
	for _, p := range l.panels {
		plane := p.plane()
		distance, ok := plane.Raycast(ray)
		if !ok || p.Hidden || distance > min(length, cmp.Or(l.Range, length)) || plane.Distance(ray.Origin) <= 0 ||
			found && (p.Depth < depth || p.Depth == depth && distance > nearest) {
			continue
		}
		world := ray.At(distance)
		point := p.ToPanel(world)
		if !(geom.Rect{Max: p.Size}).Contains(point) {
			continue
		}
		if t := p.topAt(point, q, l.Ignore|l.Camera.Ignore); t != nil && (l.Blocked == nil || !l.Blocked(ray, distance)) {
			hit, found, depth, nearest = Hit{t, world, plane.Normal}, true, p.Depth, distance
		}
	}
	return hit, found
}

// Project returns where the ray through a screen point meets the plane of the panel that was pressed.
func (l *Panels) Project(screen geom.Vec2, pressed Hit) geom.Vec3 {
	if l.Camera == nil {
		return pressed.World
	}
	ray, _ := l.Camera.Ray(screen)
	if distance, ok := (geom.Plane{Normal: pressed.Normal, Offset: pressed.Normal.Dot(pressed.World)}).Raycast(ray); ok {
		return ray.At(distance)
	}
	return pressed.World
}

func (l *Panels) appendStops(dst []stop) []stop {
	for _, p := range l.panels {
		eye := l.Camera.Pose.Position
		if p.Hidden || p.plane().Distance(eye) <= 0 || l.Range > 0 && eye.Dist(p.Pose.Position) > l.Range {
			continue
		}
		dst = p.appendStops(dst, l.Ignore|l.Camera.Ignore, func(point geom.Vec2) (geom.Vec2, bool) {
			at, ok := l.Camera.WorldToScreen(p.ToWorld(point))
			return at, ok && l.Camera.Contains(at)
		})
	}
	return dst
}
