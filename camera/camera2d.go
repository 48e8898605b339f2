package camera

import "github.com/reins/reins/geom"

// Camera2D is a view of a flat world whose Y points down, like the screen's. Its angles turn from +X toward +Y, which
// is clockwise on screen.
type Camera2D struct {
	// Position is the point of the world that is drawn in the middle of the viewport.
	Position geom.Vec2
	// Viewport is the part of the screen that the camera fills, in pixels. An empty one shows and picks nothing.
	Viewport geom.Rect
	// Zoom is the pixels that one unit of the world covers. The default is 1.
	Zoom float64
	// MinZoom and MaxZoom stop ZoomAt and Pinch. The defaults are a millionth and a million.
	MinZoom, MaxZoom float64
	// Rotation is how far the camera is turned, in radians. The world appears to turn the other way.
	Rotation float64
	// Depth orders cameras: a higher one draws on top and is asked first for what is under a pointer.
	Depth int
	// Ignore has a bit set for each layer that the camera neither draws nor picks. By default it sees them all.
	Ignore geom.Layers
}

// Contains reports whether a screen point is in the viewport.
func (c Camera2D) Contains(screen geom.Vec2) bool { return c.Viewport.Contains(screen) }

// Sees reports whether the camera draws and picks something that is on the given layers.
func (c Camera2D) Sees(layers geom.Layers) bool { return layers&^c.Ignore != 0 }

// ScreenToViewport returns a screen point as shares of the viewport's width and height. An empty viewport gives its
// middle.
func (c Camera2D) ScreenToViewport(screen geom.Vec2) geom.Vec2 { return toViewport(c.Viewport, screen) }

// ViewportToScreen is the inverse of ScreenToViewport.
func (c Camera2D) ViewportToScreen(share geom.Vec2) geom.Vec2 { return toScreen(c.Viewport, share) }

// ScreenToWorld returns the point that is seen at a screen point.
func (c Camera2D) ScreenToWorld(screen geom.Vec2) geom.Vec2 {
	return c.Position.Add(c.toWorldOffset(screen.Sub(c.Viewport.Center())))
}

// WorldToScreen returns where a point is drawn, which may be outside the viewport.
func (c Camera2D) WorldToScreen(world geom.Vec2) geom.Vec2 {
	return c.Viewport.Center().AddScaled(world.Sub(c.Position).Rotate(-c.Rotation), c.zoom())
}

// Transform returns WorldToScreen as the rows of a matrix: x on screen is m[0][0]*x + m[0][1]*y + m[0][2]. The indices
// are those of Ebitengine's GeoM.SetElement.
func (c Camera2D) Transform() (m [2][3]float64) {
	x, origin := geom.V2(c.zoom(), 0).Rotate(-c.Rotation), c.WorldToScreen(geom.Vec2{})
	return [2][3]float64{{x.X, -x.Y, origin.X}, {x.Y, x.X, origin.Y}}
}

// Pan slides the picture by some pixels, so that the world follows a dragging finger.
func (c *Camera2D) Pan(pixels geom.Vec2) { c.Pinch(c.Viewport.Center(), pixels, 1, 0) }

// ZoomAt magnifies the picture by a factor, keeping still the point under a screen position.
func (c *Camera2D) ZoomAt(focus geom.Vec2, factor float64) { c.Pinch(focus, geom.Vec2{}, factor, 0) }

// Pinch keeps the world under two fingers. Focus is now between them, and since the last call it has moved by pan, while
// they have spread by the factor scale and turned clockwise by turn radians. Values that make no sense are ignored.
func (c *Camera2D) Pinch(focus, pan geom.Vec2, scale, turn float64) {
	held := c.ScreenToWorld(focus.Sub(pan))
	if !held.IsFinite() || !geom.IsFinite(turn) {
		return
	}
	if scale = positiveOr(scale, 1); scale != 1 {
		c.Zoom = geom.Clamp(c.zoom()*scale, positiveOr(c.MinZoom, 1e-6), positiveOr(c.MaxZoom, 1e6))
	}
	c.Rotation = geom.WrapAngle(c.Rotation - turn)
	c.Position = held.Sub(c.toWorldOffset(focus.Sub(c.Viewport.Center())))
}

func (c Camera2D) toWorldOffset(pixels geom.Vec2) geom.Vec2 {
	return pixels.Scale(1 / c.zoom()).Rotate(c.Rotation)
}

func (c Camera2D) zoom() float64 { return positiveOr(c.Zoom, 1) }
