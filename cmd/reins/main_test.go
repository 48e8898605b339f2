package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// result is what a command line printed and exited with.
type result struct {
	code           int
	stdout, stderr string
}

// runReins runs a command line in this process.
func runReins(t *testing.T, args ...string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	code := run(t.Context(), args, &stdout, &stderr)
	return result{code: code, stdout: stdout.String(), stderr: stderr.String()}
}

// wantSuccess stops the test unless the command succeeded, and returns its standard output.
func (r result) wantSuccess(t *testing.T) string {
	t.Helper()
	if r.code != exitOK {
		t.Fatalf("exit %d: %s", r.code, r.stderr)
	}
	return r.stdout
}

// wantFailure checks the exit code, and that standard error holds each phrase.
func (r result) wantFailure(t *testing.T, code int, phrases ...string) {
	t.Helper()
	if r.code != code {
		t.Errorf("exit %d, want %d: %s", r.code, code, r.stderr)
	}
	for _, phrase := range phrases {
		if !strings.Contains(r.stderr, phrase) {
			t.Errorf("standard error lacks %q: %s", phrase, r.stderr)
		}
	}
}

// tempFile writes a file in a new folder and returns its path.
func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestVersionAndHelpGoToStandardOutput(t *testing.T) {
	if out := runReins(t, "--version").wantSuccess(t); !strings.HasPrefix(out, "reins version ") {
		t.Errorf("--version printed %q", out)
	}
	help := runReins(t, "--help").wantSuccess(t)
	for _, cmd := range subcommands() {
		if cmd.Short == "" || !strings.Contains(help, cmd.Short) {
			t.Errorf("--help does not describe %s", cmd.Name())
		}
	}
}

func TestWrongUsageExitsWith2(t *testing.T) {
	runReins(t, "--frobnicate").wantFailure(t, exitUsage, "--frobnicate", "--help")
	for _, cmd := range subcommands() {
		file := tempFile(t, "a", "")
		runReins(t, cmd.Name(), "--frobnicate").wantFailure(t, exitUsage, "--frobnicate")
		runReins(t, cmd.Name(), file, file).wantFailure(t, exitUsage, "Usage: reins "+cmd.Name())
	}
}

func TestAWrongValueForAFlagSaysWhatItTakes(t *testing.T) {
	file := tempFile(t, "a", "")
	runReins(t, "probe", file, "--rate", "59.5").wantFailure(t, exitUsage, "--rate", "it takes a whole number")
	runReins(t, "trace", file, "--seconds", "two").wantFailure(t, exitUsage, "--seconds", "it takes a number")
	runReins(t, "sim", file, "--plot", file+".svg").wantFailure(t, exitUsage, "should end in .png")
}

func TestTheScenarioInSimsHelpRuns(t *testing.T) {
	_, scenario, _ := strings.Cut(newSimCommand().Long, "every key:")
	if out := runReins(t, "sim", tempFile(t, "walk.json", scenario)).wantSuccess(t); !strings.Contains(out, `"jump"`) {
		t.Error("the player never jumps")
	}
}

func TestExitCodesKeepTheirMessage(t *testing.T) {
	var coded *exitError
	for code, err := range map[int]error{
		exitOtherVersion: withExitCode(exitOtherVersion, errors.New("give one file, not 0")),
		exitUsage:        oneFile(nil, nil),
	} {
		if !errors.As(err, &coded) || coded.code != code || err.Error() != "give one file, not 0" {
			t.Errorf("got %v, want code %d", err, code)
		}
	}
}
