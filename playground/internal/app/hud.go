//go:build js

package app

import (
	"slices"
	"time"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/input"
	"github.com/reins/reins/playground/internal/dom"
)

// hud is the figures, hints and help over a scene.
type hud struct {
	helpButton dom.Element
	hints      []Hint
	due        time.Duration
}

func (a *app) showHelp(shown bool) {
	a.Helping, a.hud.due = shown, 0
	a.hud.helpButton.Class("on", shown)
	dom.Find("help").Attr("data-scene", a.current.Name).Show(shown)
	dom.Find("help-title").SetText(a.current.Name)
	about := a.current.About
	if a.Device != input.DeviceTouch {
		about += " " + a.current.Drop
	}
	dom.Find("help-text").SetText(about)
}

// measureClear finds the part of the screen that a scene may put its own interface in.
func (a *app) measureClear(screen input.Screen) {
	const margin, underBar, figuresHeight, roomForAScene = 10, 8, 52, 760
	barHeight := dom.Find("bar").Get("offsetHeight").Float() + underBar
	safe := screen.SafeArea().Intersect(a.Screen.Grow(-margin))
	a.Clear = geom.Rect{Min: safe.Min.Add(geom.V2(0, barHeight+figuresHeight)), Max: safe.Max}
	// On a narrow screen the panel lies over a scene's interface, which would otherwise be squeezed over the scene itself.
	if a.panel.open {
		if left := dom.Find("panel").Get("offsetLeft").Float() - margin; left > roomForAScene {
			a.Clear.Max.X = left
		}
	}
	if hints := dom.Find("hints").Get("offsetHeight").Float(); hints > 0 {
		a.Clear.Max.Y -= hints + margin
	}
}

// updateHUD changes the page ten times a second, which is as fast as figures can be read.
func (a *app) updateHUD() {
	if a.now < a.hud.due {
		return
	}
	a.hud.due = a.now + 100*time.Millisecond
	if a.now > a.toastUntil {
		dom.Find("toast").Show(false)
	}
	a.Figure("frames", "%.0f/s", a.quality.rate)
	var cells []dom.Element
	for _, figure := range a.figures {
		cells = append(cells, dom.New("div", "", dom.Text("dt", "", figure.Control), dom.Text("dd", "", figure.Does)))
	}
	dom.Find("figures").Replace(cells...)

	body, start := dom.Element{Value: dom.Window().Get("document").Get("body")}, "Click or press a key to start"
	if a.Device == input.DeviceTouch {
		start = "Touch to start"
	}
	dom.Find("help-start").SetText(start)
	body.Class("touching", a.Device == input.DeviceTouch)
	body.Class("on-pad", a.Device == input.DevicePad)
	body.Class("helping", a.Helping)
	if hints := a.current.scene.Hints(); !slices.Equal(hints, a.hud.hints) {
		a.hud.hints = hints
		dom.Find("hints").Replace(listHints(hints)...)
		dom.Find("help-keys").Replace(listHints(hints)...)
	}
}

func listHints(hints []Hint) (items []dom.Element) {
	for _, hint := range hints {
		if hint.Control != "" {
			items = append(items, dom.New("li", "", dom.Text("kbd", "", hint.Control), dom.Text("span", "", hint.Does)))
		}
	}
	return items
}
