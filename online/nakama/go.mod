module github.com/reins/reins/online/nakama

go 1.26.5

require (
	github.com/coder/websocket v1.8.15
	github.com/heroiclabs/nakama-common v1.47.0
	github.com/reins/reins v0.0.0-20261229162203-0440ff0d29ed
	google.golang.org/protobuf v1.36.11
)

// Only a checkout sees this. A game that gets this module gets the commit above.
replace github.com/reins/reins => ../../
