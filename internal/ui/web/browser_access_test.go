package web_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
)

// seesWholeBoard waits until the board is on the screen from top to bottom, with nothing over it.
func (p *phone) seesWholeBoard() {
	p.t.Helper()
	await[bool](p, `["A1", "O15"].every((square) => {
		const e = document.querySelector("main [data-square=" + square + "]"), box = e.getBoundingClientRect();
		return e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
	})`)
}

func TestBrowserSmallScreenAndLargeType(t *testing.T) {
	c := newClub(t)
	c.start(api.NewGame{Players: []string{"Ann", "Ben"}, Settings: []byte(`{"clock":1500}`)})
	c.Must(api.Command{Cmd: api.CmdResume})
	c.rack("AEINRST")
	ann := c.seated("Ann")
	ann.becomeOwner(c)
	ann.size(320, 568)
	ann.tap("Table", "Hint")
	ann.has(".advice")
	await[bool](ann, `scrollTo(0, 0); true`)
	ann.seesWholeBoard()
	ann.inspect("small-hint")

	ann.tap("Settings", "Large type")
	ann.inspect("large-settings")
	ann.reload()
	await[bool](ann, `getComputedStyle(document.body).fontSize === "24px"`)
	ann.inspect("large-table")
	ann.tap("More", "Enter or check a play")
	await[bool](ann, `scope.scrollWidth <= scope.clientWidth`)
	ann.inspect("large-play")
	c.Must(daemontest.Play("H8=A I8=T"))
	c.Must(api.Command{Cmd: api.CmdResign})
	for page, text := range map[string]string{"Games": "Ben", "Players": "Best game", "Owner": "New game"} {
		ann.tap(page)
		ann.sees(text)
		ann.inspect("large-" + page)
	}
}

// A screen reader works through the keyboard, and reads out what the live regions come to hold.
func TestBrowserPlayedWithoutSight(t *testing.T) {
	c := newClub(t)
	c.NewGame("Ann", "Ben")
	ann := c.seated("Ann")
	press := func(name string) {
		t.Helper()
		await[bool](ann, `const e = all("button").find((e) => nameOf(e) === %s && !e.ariaDisabled);
			!!e && (e.focus(), document.activeElement === e)`, name)
		ann.do(chromedp.KeyEvent(kb.Enter))
	}
	told := func(text string) {
		t.Helper()
		await[bool](ann, `all("[role=status], [role=alert]").some((e) => e.textContent.includes(%s))`, text)
	}
	press("More")
	press("Enter or check a play")
	ann.has("dialog .board")
	ann.do(chromedp.KeyEvent(kb.Tab + kb.Tab + kb.Enter))
	told("Typing across from H8")
	for _, key := range []string{"q", "i"} {
		ann.do(chromedp.KeyEvent(key))
	}
	told("Typing across from J8")
	press("Play")
	told("Ann played QI for 22. Ben to play.")
	c.Must(daemontest.Play("J8=S"))
	told("Ben played QIS for 12. Ann to play.")
}

func TestBrowserSpeech(t *testing.T) {
	c := newClub(t)
	c.NewGame("Ann", "<b>Ben")
	ann := c.seated("Ann")
	// The test's machine has no voice. The queue stands for what one would have yet to say.
	await[bool](ann, `window.said = []; window.queue = [];
		speechSynthesis.speak = ({text}) => (said.push(text), queue.push(text));
		speechSynthesis.cancel = () => queue = []; true`)
	says := func(want string) {
		t.Helper()
		await[bool](ann, `queue.join(" ").replace(/ +/g, " ") === %s`, want)
	}
	ann.tap("Settings", "Speak plays, questions and refusals", "Close")
	says("Speech is on.")
	c.rack("QUIZVVW")
	ann.has(`.hand [aria-label*="Z"]`)
	ann.tap("Hint", "Where?", "Which word?")
	ann.has(".square.hint .tile")
	c.Show(photoOf(laid(t, "H8=Z I8=Q")))
	c.Ask(api.Command{Cmd: api.CmdEndTurn})
	says("Ann: ZQ is not a word")
	c.Must(daemontest.Play("H8=Q I8=U J8=I K8=Z"))
	says("Ann: quiz, 44 points. b Ben to play.")
	c.Show(photoOf(laid(t, "H8=Q I8=U J8=I K8=Z")))
	c.Ask(api.Command{Cmd: api.CmdEndTurn})
	says(" b Ben: No new tiles. Pass or exchange?")
	await[bool](ann, `said.length === 5`)
}

func TestBrowserWordsMessagesAsGoDoes(t *testing.T) {
	c := newClub(t)
	p := c.phone("")
	await[bool](p, `import("/js/words.js").then(({worded}) => window.worded = worded); true`)
	for payload, want := range map[string]string{
		`{"key":"referee.not_a_word","args":{"count":1,"words":["ZQ"]}}`:           "ZQ is not a word",
		`{"key":"referee.not_a_word","args":{"count":2,"words":["ZQ","$&"]}}`:      "ZQ, $& are not words",
		`{"key":"common.or","args":{"first":{"key":"line.pass"},"last":"{{.a}}"}}`: "passed or {{.a}}",
		`{"key":"from.a_newer_table","text":"Its own text"}`:                       "Its own text",
	} {
		if got := await[string](p, `window.worded?.(JSON.parse(%s)) ?? null`, payload); got != want {
			t.Errorf("%s reads %q, want %q", payload, got, want)
		}
	}
}
