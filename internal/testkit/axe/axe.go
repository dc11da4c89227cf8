// Package axe checks a page's accessibility with axe-core, which scripts/vendor-web.sh copies here.
package axe

import (
	"context"
	_ "embed"
	"time"

	"github.com/chromedp/chromedp"
)

//go:embed third_party/axe.js
var source string

// audit leaves out the style sheets' own download, which the pages' security policy would refuse.
const audit = `window.violations = null;
	axe.run({preload: false, resultTypes: ["violations"]}).then(
		({violations}) => violations.map(({id, nodes: [node]}) => [id, node.html, node.failureSummary].join(": ")),
		(error) => [String(error)]).then((found) => window.violations = found); true`

// Violations runs all of axe-core's default rules on a chromedp page, and describes one breach of each broken rule.
func Violations(page context.Context) ([]string, error) {
	if _, err := chromedp.Run(page, chromedp.Evaluate[bool]("if (!window.axe) {"+source+"\n}"+audit)); err != nil {
		return nil, err
	}
	for {
		done, err := chromedp.Run(page, chromedp.Evaluate[bool]("violations !== null"))
		if err != nil {
			return nil, err
		}
		if done {
			return chromedp.Run(page, chromedp.Evaluate[[]string]("violations"))
		}
		time.Sleep(50 * time.Millisecond)
	}
}
