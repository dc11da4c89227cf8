package hall

import (
	"context"
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/scrabbletron/scrabbletron/internal/testkit/axe"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

var pictures = flag.String("pictures", "", "save pictures of the pages in this `folder`")

// A tab is one page in Chromium, the size of a phone's.
type tab struct {
	context.Context
	t *testing.T
}

func openTab(t *testing.T, url string) tab {
	page := tab{openPage(t, url), t}
	page.resize(360, 1000)
	return page
}

// open goes to another address.
func (p tab) open(url string) {
	p.t.Helper()
	p.check(chromedp.Do(p, chromedp.Navigate(url)))
}

func (p tab) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p tab) resize(width, height int64) {
	p.check(chromedp.Do(p, chromedp.EmulateViewport(width, height)))
}

// holds waits until a script gives true. It may fail meanwhile, as while a page loads.
func (p tab) holds(script string) {
	p.t.Helper()
	mqtttest.Eventually(p.t, script, func() bool {
		yes, _ := chromedp.Run(p, chromedp.Evaluate[bool]("{"+script+"}"))
		return yes
	})
}

func (p tab) sees(pattern string) {
	p.t.Helper()
	var text string
	defer func() {
		if p.t.Failed() {
			p.t.Logf("the page reads: %s", text)
		}
	}()
	mqtttest.Eventually(p.t, pattern, func() bool {
		text, _ = chromedp.Run(p, chromedp.Evaluate[string]("document.body.innerText"))
		text = strings.Join(strings.Fields(text), " ")
		return regexp.MustCompile(pattern).MatchString(text)
	})
}

func (p tab) tap(name string) {
	p.t.Helper()
	p.holds(fmt.Sprintf(`const ready = "a, button:enabled:not([aria-disabled], [aria-busy=true])";
		const e = [...document.querySelectorAll(ready)]
		.find((e) => (e.ariaLabel ?? e.innerText) === %q); e?.click(); !!e`, name))
}

func (p tab) fill(name, value string) {
	p.t.Helper()
	p.holds(fmt.Sprintf(`document.querySelector("input[name=%s]:enabled").value = %q; true`, name, value))
}

func (p tab) upload(name, content string) {
	p.t.Helper()
	p.tap("Choose a file")
	path := write(p.t, filepath.Join(p.t.TempDir(), name), content)
	p.check(chromedp.Do(p, chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path})))
}

// downloads returns the folder to which files are saved from now on.
func (p tab) downloads() string {
	folder := p.t.TempDir()
	_, err := chromedp.Call(p, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	p.check(err)
	return folder
}

// inspect checks that the page fits and is accessible, and saves its picture if asked to.
func (p tab) inspect(name string) {
	p.t.Helper()
	p.holds("document.getAnimations().length === 0 && document.documentElement.scrollWidth <= innerWidth")
	if violations := must(axe.Violations(p)); len(violations) > 0 {
		p.t.Errorf("%s: axe-core finds %q", name, violations)
	}
	if *pictures != "" {
		write(p.t, filepath.Join(*pictures, name+".png"), string(must(chromedp.Run(p, chromedp.CaptureScreenshot()))))
	}
}
