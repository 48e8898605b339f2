//go:build !js

// Package chrome drives headless Chromium for tests. It draws slowly, so a test waits on the page's state with
// [Page.Wait], never on time.
//
// Set CHROMIUM to the browser's path if it is not on the PATH, and SCREENSHOTS to a folder to keep what the tests see.
package chrome

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/reins/reins/geom"
)

// patience is how long a test waits for the page on a busy machine.
const patience = 90 * time.Second

// Page is one tab in a browser of its own. Its methods stop the test when they fail.
type Page struct {
	t       testing.TB
	ctx     context.Context
	device  Device
	mouse   geom.Vec2
	buttons int64
	fingers map[int]geom.Vec2
}

// Find returns the browser's path, and skips the test if there is none.
func Find(t testing.TB) string {
	t.Helper()
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("no browser: install Chromium, or set CHROMIUM to its path")
	return ""
}

// New starts a browser on a blank page, and closes it when the test ends. An error or warning in the page's console
// fails the test.
func New(t testing.TB, device Device) *Page {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(Find(t)), chromedp.IgnoreCertErrors,
		chromedp.StartTimeout(patience), chromedp.Flag("enable-unsafe-swiftshader", true), chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("disable-gpu-compositing", true), chromedp.Flag("disable-accelerated-2d-canvas", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("mute-audio", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	// A browser that is killed leaves its socket's folder behind. That path must be short, which a test's own is not.
	scratch, err := os.MkdirTemp("", "chrome") //nolint:usetesting // see above
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(scratch) })
	options = append(options, chromedp.Env("TMPDIR="+scratch))
	allocator, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	p := &Page{t: t, ctx: ctx, fingers: map[int]geom.Vec2{}}
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			if err != nil {
				return
			}
			// The software renderer remarks on its own speed when a screenshot is taken.
			if m.Type != "debug" && m.Type != "info" && !strings.Contains(m.Text, "GPU stall") {
				t.Errorf("console %s: %s", m.Type, m.Text)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		<-done
	})
	p.Emulate(device)
	return p
}

// Call sends a DevTools command.
func Call[P, R any](p *Page, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	result, err := chromedp.Call(p.ctx, command, params)
	if err != nil {
		p.t.Fatalf("%s: %v", command.Method, err)
	}
	return result
}

func run[T any](p *Page, what string, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatalf("%s: %v", what, err)
	}
	return result
}

// Eval returns the value of a JavaScript expression, waiting for it if it is a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return run(p, expression, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Run runs some JavaScript.
func (p *Page) Run(script string) {
	p.t.Helper()
	Eval[chromedp.Void](p, script)
}

// Go loads an address.
func (p *Page) Go(url string) {
	p.t.Helper()
	run(p, url, chromedp.Navigate(url))
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	run(p, "reload", chromedp.Reload())
}

// Wait returns after the first frame in which a JavaScript expression, given as for fmt.Sprintf, is true. If the page
// has a function named state, a failure shows what that returns.
func (p *Page) Wait(format string, args ...any) {
	p.t.Helper()
	condition := fmt.Sprintf(format, args...)
	failure := Eval[string](p, fmt.Sprintf(`(async () => {
		let thrown = "";
		for (const end = Date.now() + %d; Date.now() < end; await new Promise(requestAnimationFrame)) {
			try { if (%s) return ""; } catch (e) { thrown = e; }
		}
		return "never came true " + thrown + " " + JSON.stringify(window.state?.());
	})()`, (patience*2/3).Milliseconds(), condition))
	if failure != "" {
		p.Screenshot("failure")
		p.t.Fatalf("%s: %s", condition, failure)
	}
}

// Check fails the test unless a JavaScript expression, given as for fmt.Sprintf, is true now.
func (p *Page) Check(format string, args ...any) {
	p.t.Helper()
	if condition := fmt.Sprintf(format, args...); !Eval[bool](p, "!!("+condition+")") {
		p.t.Errorf("%s is false %s", condition, Eval[string](p, `JSON.stringify(window.state?.()) ?? ""`))
	}
}

// Frames waits for the page to paint some frames.
func (p *Page) Frames(count int) {
	p.t.Helper()
	p.Run(fmt.Sprintf(`(async () => { for (let i = 0; i < %d; i++) await new Promise(requestAnimationFrame) })()`, count))
}

// Screenshot saves the page in the SCREENSHOTS folder, if that is set.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	dir := os.Getenv("SCREENSHOTS")
	if dir == "" {
		return
	}
	path := filepath.Join(dir, strings.ReplaceAll(p.t.Name(), "/", "-")+"-"+name+".png")
	if err := os.WriteFile(path, run(p, "screenshot", chromedp.CaptureScreenshot()), 0o600); err != nil {
		p.t.Fatal(err)
	}
}

// Quickly keeps the page from drawing while a function sends it input, so that a slow frame cannot turn a tap into a
// long press.
func (p *Page) Quickly(send func()) {
	p.t.Helper()
	p.Run(`new Promise(held => {
		const request = requestAnimationFrame, waiting = [];
		window.requestAnimationFrame = callback => held(waiting.push(callback));
		window.resumeFrames = () => { window.requestAnimationFrame = request; waiting.forEach(callback => request(callback)) };
	})`)
	send()
	p.Run("resumeFrames()")
}
