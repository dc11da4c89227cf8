package web_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/scrabbletron/scrabbletron/internal/testkit/axe"
)

const patience = 90 * time.Second

var pictures = flag.String("pictures", "", "save screenshots in this `folder`")

// One Chromium serves every test. Each phone has a profile of its own in it.
var (
	closeBrowser = func() {}
	browser      = sync.OnceValues(func() (context.Context, error) {
		ctx, stop, err := launch()
		closeBrowser = stop
		return ctx, err
	})
)

func launch(more ...chromedp.ExecAllocatorOption) (ctx context.Context, stop func(), err error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience), chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("hide-scrollbars", true))
	if path := os.Getenv("CHROMIUM"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), append(options, more...)...)
	ctx, cancel := chromedp.NewContext(allocator)
	return ctx, func() { cancel(); release() }, chromedp.Do(ctx)
}

func TestMain(m *testing.M) {
	defer func() { closeBrowser() }()
	m.Run()
}

// A phone is a page at phone size, on a Wi-Fi of its own.
type phone struct {
	t   *testing.T
	ctx context.Context
	engine
	*wifi
}

// An engine is what a game needs of any browser. All else, such as sizes and uploads, works only in Chromium.
type engine interface {
	// evaluate returns the value of a script's last statement, as JSON.
	evaluate(ctx context.Context, script string) ([]byte, error)
	tapAt(ctx context.Context, x, y float64) error
}

type chromium struct{}

func (chromium) evaluate(ctx context.Context, script string) ([]byte, error) {
	value, err := chromedp.Run(ctx, chromedp.Evaluate[[]byte]("{"+script+"}"))
	if err != nil && strings.Contains(err.Error(), "target navigated") {
		return nil, nil // the page is reloading, and has no value yet
	}
	return value, err
}

func (chromium) tapAt(ctx context.Context, x, y float64) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return chromedp.Do(ctx, chromedp.TapXY(x, y))
}

// phone opens the page at an address such as "#/games".
func (c *club) phone(address string) *phone {
	c.t.Helper()
	parent, err := browser()
	if err != nil {
		c.t.Fatalf("starting Chromium (install it, or name it in CHROMIUM): %v", err)
	}
	return c.phoneIn(parent, address)
}

func (c *club) phoneIn(parent context.Context, address string) *phone {
	c.t.Helper()
	ctx, cancel := chromedp.NewContext(parent, chromedp.WithNewBrowserContext())
	p := &phone{c.t, ctx, chromium{}, newWifi(c)}
	check(c.t, chromedp.Do(ctx))
	messages := chromedp.Console(ctx)
	var watching sync.WaitGroup
	watching.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			// A refusal or a lost connection is logged as a network error, and is the page's to handle.
			if m.IsException() || m.Type == "error" && m.Source != "network" {
				c.t.Errorf("the page logged: %s (%s:%d)", m.Text, m.URL, m.Line+1)
			}
		}
	})
	c.t.Cleanup(func() { cancel(); watching.Wait() })
	_, err := chromedp.Call(ctx, page.SetInterceptFileChooserDialog,
		page.SetInterceptFileChooserDialogParams{Enabled: true})
	check(c.t, err)
	p.theme("light")
	p.size(390, 780)
	p.do(chromedp.Navigate("http://" + p.listener.Addr().String() + "/" + address))
	p.has(`main[data-live=true]`)
	return p
}

// seated scans the QR code and takes a seat.
func (c *club) seated(name string) *phone {
	c.t.Helper()
	p := c.phone("#join=" + c.codes.JoinCode)
	p.tap(name)
	p.sees(name + " (you)")
	return p
}

func (p *phone) becomeOwner(c *club) {
	p.t.Helper()
	p.tap("Owner")
	p.fill("Owner's code", c.codes.OwnerCode)
	p.tap("Unlock")
	p.sees(c.codes.JoinCode)
}

func (p *phone) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	check(p.t, chromedp.Do(ctx, steps...))
}

func (p *phone) size(width, height int64) {
	p.t.Helper()
	options := []chromedp.EmulateViewportOption{chromedp.EmulateMobile, chromedp.EmulateTouch}
	if *pictures != "" && width < 1000 {
		options = append(options, chromedp.EmulateScale(1.5))
	}
	p.do(chromedp.EmulateViewport(width, height, options...))
}

func (p *phone) theme(name string) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: name}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}})
	check(p.t, err)
}

// finders are what the scripts below can call. As for a person, an open dialog hides all else.
const finders = `
	const scope = document.querySelector("dialog[open]") ?? document;
	const all = (selector) => [...scope.querySelectorAll(selector)].filter((e) => e.checkVisibility());
	const nameOf = (e) => (e.getAttribute("aria-label") ?? e.labels?.[0]?.innerText ?? e.innerText).trim();
	const centre = (e) => {
		if (!e || e.matches(":disabled, [aria-busy=true], [aria-disabled]")) return null;
		e.scrollIntoView({block: "center"});
		const box = e.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
		return e.contains(document.elementFromPoint(x, y)) ? [x, y] : null;
	};`

// await runs a script until it gives something other than null or false. Its arguments are written as JSON.
func await[T any](p *phone, script string, args ...any) (result T) {
	p.t.Helper()
	for i, arg := range args {
		text, _ := json.Marshal(arg)
		args[i] = text
	}
	script = fmt.Sprintf(script, args...)
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	for pause := 10 * time.Millisecond; ctx.Err() == nil; pause = min(2*pause, 300*time.Millisecond) {
		raw, err := p.evaluate(ctx, finders+script)
		if ctx.Err() == nil {
			check(p.t, err)
		}
		if text := string(raw); text != "" && text != "null" && text != "false" {
			check(p.t, json.Unmarshal(raw, &result))
			return result
		}
		time.Sleep(pause)
	}
	p.picture(p.t.Name() + "-failure")
	p.t.Fatalf("waited in vain for: %s\nThe page reads:\n%s", script, p.text())
	return result
}

func (p *phone) text() string {
	p.t.Helper()
	return await[string](p, `document.body.innerText.replace(/\s*\n\s*/g, " | ")`)
}

func (p *phone) sees(text string) {
	p.t.Helper()
	await[bool](p, `document.body?.innerText.includes(%s) ?? false`, text)
}

func (p *phone) has(selector string) {
	p.t.Helper()
	await[bool](p, `document.querySelector(%s) !== null`, selector)
}

func (p *phone) lacks(selector string) {
	p.t.Helper()
	await[bool](p, `document.querySelector(%s) === null`, selector)
}

// shows waits for a picture that has really loaded.
func (p *phone) shows(selector string) {
	p.t.Helper()
	await[bool](p, `all(%s).some((image) => (image.scrollIntoView(), image.naturalWidth > 0))`, selector)
}

// tap touches the controls of those names, in turn, once each is enabled and nothing covers it.
func (p *phone) tap(names ...string) {
	p.t.Helper()
	for _, name := range names {
		p.touch(`all("button, a, summary, input[type=checkbox]").find((e) => nameOf(e) === %s)`, name)
	}
}

func (p *phone) tapOn(selector string) {
	p.t.Helper()
	p.touch(`all(%s)[0]`, selector)
}

// touch taps the element that a script finds. If the page moves under the finger, that tap is void and it aims again.
func (p *phone) touch(find string, arg string) {
	p.t.Helper()
	const outcome = `"outcome" in window ? outcome : [true]` // a tap that reloads the page has hit
	for hit := false; !hit; hit = await[[]bool](p, outcome)[0] {
		at := await[[2]float64](p, `const e = `+find+`, at = centre(e);
			window.outcome = null;
			at && addEventListener("click", (event) => {
				const hit = e.contains(event.target);
				hit || (event.stopPropagation(), event.preventDefault());
				setTimeout(() => outcome = [hit]);
			}, {once: true, capture: true});
			at`, arg)
		check(p.t, p.tapAt(p.ctx, at[0], at[1]))
	}
}

func (p *phone) square(name string) {
	p.t.Helper()
	p.tapOn("[data-square=" + name + "]")
}

// keys taps the tiles' keys. "?" is the blank's.
func (p *phone) keys(tiles string) {
	p.t.Helper()
	for _, tile := range tiles {
		p.touch(`all(".keys button").find((e) => nameOf(e) === %s)`, strings.Replace(string(tile), "?", "Blank", 1))
	}
}

// fill sets the field with that label.
func (p *phone) fill(label, value string) {
	p.t.Helper()
	await[bool](p, `const e = all("input, select, textarea").find((e) => e.labels[0]?.firstChild.textContent === %s && !e.matches(":disabled"));
		e && (e.value = %s,
			["input", "change"].every((type) => e.dispatchEvent(new Event(type, {bubbles: true}))))`, label, value)
}

// upload taps a button, and chooses a file for it.
func (p *phone) upload(button, name string, data []byte) {
	p.t.Helper()
	p.tap(button)
	p.choose(name, data)
}

func (p *phone) choose(name string, data []byte) {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), name)
	check(p.t, os.WriteFile(path, data, 0o600))
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
}

// inspect checks what every screen owes its user, and saves its picture if asked to.
func (p *phone) inspect(name string) {
	p.t.Helper()
	faults := await[[]string](p, `[
		...(document.documentElement.scrollWidth > visualViewport.width * visualViewport.scale + 1 || visualViewport.scale < 1 ? ["the page is too wide"] : []),
		...all("button, a, input, select, textarea").filter((e) => !nameOf(e)).map((e) => "no name: " + e.outerHTML),
		...all("img:not([alt])").map((e) => "no description: " + e.outerHTML),
		...all("button, select").filter((e) => e.offsetHeight < 36 || e.offsetWidth < 24).map((e) => "too small to tap: " + nameOf(e)),
		...all("button").filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => "its text spills over: " + nameOf(e)),
	]`)
	violations, err := axe.Violations(p.ctx)
	check(p.t, err)
	for _, fault := range append(faults, violations...) {
		p.t.Errorf("%s: %s", name, fault)
	}
	p.picture(name)
}

func (p *phone) picture(name string) {
	p.t.Helper()
	if *pictures == "" {
		return
	}
	await[bool](p, `scrollTo(0, 0); true`)
	png, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	check(p.t, err)
	check(p.t, os.WriteFile(filepath.Join(*pictures, name+".png"), png, 0o600))
}

// A wifi carries one phone's connections to the daemon, and can fail as a real one does.
type wifi struct {
	listener net.Listener

	mu    sync.Mutex
	down  bool
	links [][2]net.Conn // the phone's end, and the daemon's
}

func newWifi(c *club) *wifi {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(c.t, err)
	w := &wifi{listener: listener}
	c.t.Cleanup(func() { listener.Close(); w.fail() })
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			w.carry(near, c.address())
		}
	}()
	return w
}

func (w *wifi) carry(near net.Conn, address string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.down {
		near.Close()
		return
	}
	far, err := net.Dial("tcp", address)
	if err != nil {
		near.Close()
		return
	}
	w.links = append(w.links, [2]net.Conn{near, far})
	go func() {
		_, _ = io.Copy(far, near)
		far.Close()
	}()
	go func() {
		if _, err := io.Copy(near, far); !os.IsTimeout(err) {
			near.Close()
		}
	}()
}

// fail ends every connection, and refuses new ones until mend.
func (w *wifi) fail() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.down = true
	for _, link := range w.links {
		link[0].Close()
	}
}

func (w *wifi) mend() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.down = false
}

// deafen leaves the present connections open, but nothing more reaches the phone on them.
func (w *wifi) deafen() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, link := range w.links {
		_ = link[1].SetReadDeadline(time.Now())
	}
}
