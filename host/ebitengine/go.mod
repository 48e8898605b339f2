module github.com/reins/reins/host/ebitengine

go 1.25.0

require (
	github.com/hajimehoshi/ebiten/v2 v2.10.6
	github.com/reins/reins v0.0.0-20261229162203-0440ff0d29ed
)

require (
	github.com/ebitengine/gomobile v0.0.0-20260820040257-d11f821a26a6 // indirect
	github.com/ebitengine/hideconsole v1.0.0 // indirect
	github.com/ebitengine/purego v0.11.3 // indirect
	golang.org/x/sync v0.22.0 // indirect
	golang.org/x/sys v0.47.0 // indirect
	golang.org/x/text v0.41.0 // indirect
)

// Only a checkout sees this. A game that gets this module gets the commit above.
replace github.com/reins/reins => ../../
