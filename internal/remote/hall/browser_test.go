package hall

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/axe"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

// runHall runs scrabbletrond hall as the manual does, and returns what stops it.
func runHall(t *testing.T, v venue, address string, env ...string) (stop func()) {
	t.Helper()
	broker := v.remote("hall")
	process := exec.Command(daemontest.Binary(t), "hall", "--broker", broker.URL, "--broker-user", broker.User, "--broker-ca", broker.CAFile,
		"--http", address, "--state-dir", filepath.Join(v.Dir, "state"), "--event", "Spring <Open>", "--roster", write(t, v.file("roster"), "Zoë\n"))
	process.Env, process.Stderr = append(os.Environ(), "SCRABBLETRON_BROKER_PASSWORD="+broker.Password), t.Output()
	process.Env = append(process.Env, env...)
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = process.Process.Kill(); _ = process.Wait() })
	mqtttest.Eventually(t, "the hall's page", func() bool { return mqtttest.Listening(address) })
	return func() {
		if err := errors.Join(process.Process.Signal(syscall.SIGTERM), process.Wait()); err != nil {
			t.Error(err)
		}
	}
}

func openPage(t *testing.T, url string) context.Context {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.WSURLReadTimeout(mqtttest.Patience),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if path := os.Getenv("CHROMIUM"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	page, cancel := chromedp.NewContext(allocator)
	t.Cleanup(func() { cancel(); release() })
	if err := chromedp.Do(page, chromedp.EmulateViewport(360, 1600), chromedp.Navigate(url)); err != nil {
		t.Fatal(err)
	}
	return page
}

func TestBrowserHall(t *testing.T) {
	v := newVenue(t, "table-2", "table-10")
	v.Start()
	second, tenth := v.daemon("table-2"), v.daemon("table-10")
	address := mqtttest.FreeAddress(t)
	stop := runHall(t, v, address)
	page := openPage(t, "http://"+address)
	var text string
	defer func() { t.Logf("the page last read: %s", text) }()
	sees := func(pattern string) {
		t.Helper()
		mqtttest.Eventually(t, pattern, func() bool {
			text = strings.Join(strings.Fields(must(chromedp.Run(page, chromedp.Evaluate[string]("document.body.innerText")))), " ")
			return regexp.MustCompile(pattern).MatchString(text)
		})
	}
	sees(`^Spring <Open> 2 tables .* table-2 No game .*table-10 No game .* 1 Zoë 0 0 0`)

	const markup = "<img src=x onerror=alert(1)><script>"
	second.NewGame(markup, "a/#")
	second.Must(daemontest.Play("H8=Q I8=I"))
	sees(`table-2 84 in the bag ` + regexp.QuoteMeta(markup) + ` 22 a/# to play 0 Last word: QI for 22 .*table-10`)
	const hasQ = `!!document.querySelector('[aria-label="H8, Q, last play"]')`
	if !must(chromedp.Run(page, chromedp.Evaluate[bool](hasQ))) {
		t.Error("the board lacks the Q")
	}
	second.Must(api.Command{Cmd: api.CmdResign})
	sees(`Game over .* won 22 .* 1 ` + regexp.QuoteMeta(markup) + ` 1 1 \+22 2 Zoë 0 0 0 3 a/# 1 0 −22`)
	if must(chromedp.Run(page, chromedp.Evaluate[bool]("document.images.length > 0 || document.documentElement.scrollWidth > innerWidth"))) {
		t.Error("a name became markup, or made the page too wide for a phone")
	}

	tenth.Must(api.Command{Cmd: api.CmdNewGame, NewGame: api.NewGame{
		Players: []string{"Cy", "Di"}, Settings: []byte(`{"clock":600}`),
	}})
	tenth.Must(api.Command{Cmd: api.CmdResume})
	sees(`Cy to play 9:\d\d 0 Di 10:00 0`)
	if violations := must(axe.Violations(page)); len(violations) > 0 {
		t.Errorf("axe-core finds %q", violations)
	}
	tenth.Kill()
	sees(`2 tables, 1 offline .* table-10 Offline`)
	v.Kill()
	sees(`The broker cannot be reached`)
	stop()
	sees(`No connection to the hall`)

	second.NewGame("Ed", "Flo")
	v.Start()
	stop = runHall(t, v, address, "SCRABBLETRON_BROKER_PASSWORD=wrong")
	sees(`The broker refuses the hall's user name or password`)
	stop()
	runHall(t, v, address)
	sees(`> 1 table .* table-2 86 in the bag Ed to play 0 Flo 0 .*Standings .* 3 a/# 1 0 −22`)

	director := v.watch("director")
	for _, game := range []string{"1", "2"} {
		director.Send("scrabbletron/guest/results",
			`{"dropped":true,"games":[{"game":"`+game+`","over":true,"earlier":true,"players":["A","B"],"scores":[1,2]}]}`, false)
	}
	sees(`Games may be missing from guest: .* Not counted: 1 game that`)
}
