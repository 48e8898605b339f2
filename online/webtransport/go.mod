module github.com/reins/reins/online/webtransport

go 1.26.0

require (
	github.com/quic-go/quic-go v0.66.0
	github.com/quic-go/webtransport-go v0.14.0
	github.com/reins/reins v0.0.0-20261229162203-0440ff0d29ed
	golang.org/x/sys v0.47.0
)

require (
	github.com/coder/websocket v1.8.15 // indirect
	github.com/dunglas/httpsfv v1.1.1 // indirect
	github.com/quic-go/qpack v0.6.0 // indirect
	golang.org/x/crypto v0.54.0 // indirect
	golang.org/x/net v0.56.0 // indirect
	golang.org/x/text v0.40.0 // indirect
)

// Only a checkout sees this. A game that gets this module gets the commit above.
replace github.com/reins/reins => ../../
