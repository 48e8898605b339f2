package rig

import (
	"math"

	"github.com/reins/reins/geom"
)

// Subject is what an [Orbit] looks at. A third-person player's view has each of these.
type Subject struct {
	Feet geom.Vec3
	// Basis turns +Y to its up, and Yaw is the way that it faces from that.
	Basis geom.Quat
	Yaw   float64
	// Height is that of its capsule now. The camera's arm starts within that. At 0 it starts at the focus.
	Height float64
	// Speed is how fast it is going, in m/s. The camera recentres only behind a subject that moves.
	Speed float64
}

// Orbit is a third-person camera, which the player swings round a subject. Start from [DefaultOrbit]. Its settings may be
// changed at any time.
type Orbit struct {
	// Yaw and Pitch are where it looks, in radians and from the subject's basis. Default 0 and -15°.
	Yaw, Pitch float64
	// MinPitch and MaxPitch are the farthest that it looks down and up. Defaults -75° and 60°.
	MinPitch, MaxPitch float64
	// Distance is the length of its arm, in metres, which zooming keeps between the other two. Defaults 4, 1 and 10.
	Distance, MinDistance, MaxDistance float64
	// FocusHeight is how far above the feet it looks, and Shoulder how far to their right, in metres. Defaults 1.5 and 0.4.
	FocusHeight, Shoulder float64
	// Smoothing is the seconds by which it trails a change of height, of up or of zoom. At 0 it shakes on stairs. Default 0.2.
	Smoothing float64
	// Radius is the room that it keeps from walls, in metres. Keep it 0.05 under the subject's. Default 0.25.
	Radius float64
	// Thin is the width, in metres, under which a post may pass in front of the subject and not draw it in. Default 0.25.
	Thin float64
	// HoldSeconds is how long it stays in after a wall has gone, unless the player turns it. Too short, and a row of
	// pillars makes it pump. Default 0.8.
	HoldSeconds float64
	// RecenterAfter is the seconds without a turn after which it swings in behind a moving subject. At 0 it never does. Default 0.
	RecenterAfter float64

	started        bool
	basis          geom.Quat
	feet           geom.Vec3
	climbed        float64
	climb          spring // X is the height of the feet, for the sake of its smooth velocity
	eased          spring // X is the height of the focus, and Y the length of the arm
	shoulder, arm  boom
	idle, turnedBy float64
}

// DefaultOrbit returns a camera over a person's right shoulder.
func DefaultOrbit() Orbit {
	return Orbit{
		Pitch: geom.Radians(-15), MinPitch: geom.Radians(-75), MaxPitch: geom.Radians(60), Distance: 4, MinDistance: 1, MaxDistance: 10,
		FocusHeight: 1.5, Shoulder: 0.4, Smoothing: 0.2, Radius: 0.25, Thin: 0.25, HoldSeconds: 0.8,
	}
}

// Turn swings it by a (yaw, pitch), in radians, within the limits. A turn that is not finite is ignored.
func (o *Orbit) Turn(by geom.Vec2) {
	if !by.IsFinite() {
		return
	}
	o.Yaw, o.Pitch = geom.WrapAngle(o.Yaw+by.X), geom.Clamp(o.Pitch+by.Y, o.MinPitch, o.MaxPitch)
	if by != (geom.Vec2{}) {
		o.idle, o.turnedBy = 0, o.turnedBy+by.Len()
	}
}

// Zoom moves it in by some notches of a wheel, or out if they are negative.
func (o *Orbit) Zoom(notches float64) {
	const perNotch = 0.15
	o.Distance = geom.Clamp(o.Distance*geom.Exp(-perNotch*geom.Clamp(notches, -100, 100)), o.MinDistance, o.MaxDistance)
}

// Cut makes the next update jump to its subject, as after a teleport.
func (o *Orbit) Cut() {
	o.started, o.climb.started, o.eased.started, o.shoulder, o.arm = false, false, false, boom{}, boom{}
}

// Near returns the farthest near plane that stays out of walls, for a vertical field of view and a width over height.
func (o *Orbit) Near(fieldOfView, aspect float64) float64 {
	tan := geom.Tan(fieldOfView / 2)
	return 0.95 * o.Radius / math.Sqrt(1+tan*tan*(1+aspect*aspect))
}

// Update returns the camera's pose for a frame. Walls may be nil. A wall draws it in at once, and it eases back out.
func (o *Orbit) Update(walls Walls, subject Subject, seconds float64) geom.Pose {
	// Each leg of the way out is a little thinner than the last, so that it never starts touching a wall.
	const taper, forgettingTurn = 0.02, 0.4
	seconds = geom.Clamp(seconds, 0, 10)
	o.Turn(geom.Vec2{})
	o.track(&subject, seconds)
	o.recenter(&subject, seconds)
	up, focusHeight, start := subject.Basis.Unit().Up(), o.FocusHeight, o.FocusHeight
	if subject.Height > 0 {
		start = max(min(focusHeight, subject.Height-o.Radius-3*taper), subject.Height/2)
		focusHeight = min(focusHeight, subject.Height)
	}
	eased := o.eased.follow(geom.V3(o.climbed+focusHeight, o.Distance, 0), o.easeSeconds(), seconds)
	lift := focusHeight - start + geom.Clamp(eased.X-o.climbed-focusHeight, -longestSag, longestSag)
	pose := geom.Pose{Position: o.feet.AddScaled(up, start), Rotation: o.basis.Mul(geom.YawPitch(o.Yaw, o.Pitch))}
	pose.Position = reach(walls, o.Radius+2*taper, pose.Position, up.Scale(lift))

	// A turn by the player makes the walls that it has met old news.
	passing := seconds/max(o.HoldSeconds, 1e-6) + o.turnedBy/forgettingTurn
	o.turnedBy = 0
	aside := geom.Ray{Origin: pose.Position, Direction: pose.Rotation.Right().Scale(math.Copysign(1, o.Shoulder))}
	pose.Position = aside.At(o.shoulder.extend(walls, aside, o.Radius+taper, math.Abs(o.Shoulder), passing, seconds, nil))
	back := geom.Ray{Origin: pose.Position, Direction: pose.Rotation.Forward().Neg()}
	seesPast := func(length float64) bool { return o.seesPast(walls, back, pose.Rotation.Right(), length) }
	pose.Position = back.At(o.arm.extend(walls, back, o.Radius, max(eased.Y, 0), passing, seconds, seesPast))
	return pose
}

// longestSag is the most by which the focus trails the subject's height, in metres.
const longestSag = 0.75

// easeSeconds is the smoothing, shortened in a fast climb or drop. A focus that was held at the longest sag would copy each step
// of a staircase.
func (o *Orbit) easeSeconds() float64 {
	return min(o.Smoothing, 0.8*longestSag/math.Abs(o.climb.velocity.X))
}

// track follows the subject's height along its up, and eases toward its basis.
func (o *Orbit) track(subject *Subject, seconds float64) {
	if !subject.Feet.IsFinite() {
		subject.Feet = o.feet
	}
	if !o.started {
		o.started, o.basis, o.feet, o.climbed = true, subject.Basis.Unit(), subject.Feet, 0
	}
	o.climbed += subject.Feet.Sub(o.feet).Dot(subject.Basis.Unit().Up())
	o.feet = subject.Feet
	o.climb.follow(geom.Vec3{X: o.climbed}, o.Smoothing, seconds)
	o.basis = o.basis.Slerp(subject.Basis, geom.Ease(2/max(o.Smoothing, 1e-6), seconds)).Unit()
}

// recenter leaves alone a subject that runs at the camera, which would otherwise chase its own back.
func (o *Orbit) recenter(subject *Subject, seconds float64) {
	const rate, slowest, widest = 2, 0.5, 0.75 * math.Pi
	o.idle += seconds
	turn := geom.WrapAngle(subject.Yaw - o.Yaw)
	if o.RecenterAfter > 0 && o.idle > o.RecenterAfter && subject.Speed > slowest && math.Abs(turn) < widest {
		fadeIn := min(o.idle-o.RecenterAfter, 1)
		o.Yaw = geom.WrapAngle(o.Yaw + turn*geom.Ease(rate*fadeIn, seconds))
	}
}

// seesPast reports whether there is room for the camera at a length of its arm, with nothing but a thin thing in between.
func (o *Orbit) seesPast(walls Walls, arm geom.Ray, right geom.Vec3, length float64) bool {
	if !(o.Thin > 0) {
		return false
	}
	blocked := 0
	for offset := -2.0; offset <= 2; offset++ {
		from := reach(walls, 0, arm.Origin, right.Scale(offset*o.Thin))
		isCutShort := from.Dist(arm.Origin) < 0.99*math.Abs(offset)*o.Thin
		if isCutShort || walls.Clearance(0, geom.Ray{Origin: from, Direction: arm.Direction}, length) < length {
			blocked++
		}
	}
	// A ball that overlaps something is stopped at once in one of these directions.
	const nudge = 1e-3
	for _, way := range [...]geom.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		if blocked > 1 || walls.Clearance(o.Radius, geom.Ray{Origin: arm.At(length), Direction: way}, nudge) < nudge {
			return false
		}
	}
	return true
}

// reach returns where a ball ends that is moved as far as the walls let it.
func reach(walls Walls, radius float64, from, move geom.Vec3) geom.Vec3 {
	length := move.Len()
	if walls == nil || length == 0 {
		return from.Add(move)
	}
	ray := geom.Ray{Origin: from, Direction: move.Unit()}
	return ray.At(walls.Clearance(radius, ray, length))
}
