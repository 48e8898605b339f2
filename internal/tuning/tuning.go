// Package tuning gives the controllers' configs the shape that they have in files which people type: flat, with angles
// in degrees.
package tuning

import (
	"math"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/motion/car"
	"github.com/reins/reins/motion/character"
	"github.com/reins/reins/motion/firstperson"
	"github.com/reins/reins/motion/mover3d"
	"github.com/reins/reins/motion/topdown"
)

// Visit reads or changes the settings that a pointer for JSON points at.
type Visit func(settings any) error

// FirstPerson visits a first-person config.
func FirstPerson(config *firstperson.Config, visit Visit) error {
	return inDegrees(config, visit, &config.SlopeLimit, &config.Kick)
}

// Motor is one half of a top-down config, under a name of its own so that both halves can be embedded.
type Motor = topdown.Config

// Capsule is the other half.
type Capsule = character.Config

// TopDown visits a top-down config. Its one KnockSeconds is both halves'.
func TopDown(config *mover3d.Config, visit Visit) error {
	flat := struct {
		KnockSeconds float64
		Motor
		Capsule
	}{config.Motor.KnockSeconds, config.Motor, config.Capsule}
	err := inDegrees(&flat, visit, &flat.SlopeLimit)
	config.Motor, config.Capsule = flat.Motor, flat.Capsule
	config.Motor.KnockSeconds, config.Capsule.KnockSeconds = flat.KnockSeconds, flat.KnockSeconds
	return err
}

// Car visits a car's config.
func Car(config *car.Config, visit Visit) error { return inDegrees(config, visit, &config.SteerAngle) }

func inDegrees(settings any, visit Visit, angles ...*float64) error {
	for _, angle := range angles {
		*angle = math.Round(geom.Degrees(*angle)*1e9) / 1e9
	}
	err := visit(settings)
	for _, angle := range angles {
		*angle = geom.Radians(*angle)
	}
	return err
}
