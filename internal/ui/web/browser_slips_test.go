package web_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

// tapTwice taps a button, and then taps another as soon as that has taken its place. The second tap is the page's own,
// because a real one from a busy machine could come later than any finger's.
func (p *phone) tapTwice(first, second string) {
	p.t.Helper()
	await[bool](p, `window.again = null;
		const was = all("button").find((e) => nameOf(e) === %s), place = () => {
			const e = [...document.querySelectorAll("button")].find((e) => nameOf(e) === %s);
			if (!e || was.isConnected && nameOf(was) === %[1]s) return setTimeout(place, 5);
			setTimeout(() => (e.click(), setTimeout(() => again = [e.ariaBusy === "true"])));
		};
		was && (place(), true)`, first, second)
	p.tap(first)
	if await[[]bool](p, `again`)[0] {
		p.t.Fatalf("a second tap on %q was taken for %q", first, second)
	}
}

func (p *phone) offers(want string) {
	p.t.Helper()
	await[bool](p, `all(".menu button").map(nameOf).join(", ") === %s`, want)
}

func (p *phone) reload() {
	p.t.Helper()
	p.do(chromedp.Reload())
	p.has(`main[data-live=true]`)
}

func (c *club) hasLines(want int) {
	c.t.Helper()
	if sheet := c.State().Sheet; len(sheet) != want {
		c.t.Fatalf("the sheet is %+v, want %d lines", sheet, want)
	}
}

func TestBrowserSecondTaps(t *testing.T) {
	c := newClub(t)
	c.Show(photoOf(laid(t, "H8=Q I8=I")))
	c.start(api.NewGame{Players: []string{"Ann", "Ben"}, Settings: []byte(`{"clock":1500}`)})
	c.rack("AEIQRTU")
	ann := c.seated("Ann")
	ann.tapTwice("Start the clock", "End turn")
	ann.tap("More", "Pause")
	ann.tapTwice("Resume", "End turn")
	ann.tapTwice("Hint", "Where?")
	ann.tap("Where?")
	ann.tapTwice("Which word?", "End turn")
	ann.tap("More")
	ann.tapTwice("Pass", "Pass: sure?")
	ann.tapTwice("Resign", "Resign: sure?")
	c.hasLines(0)

	c.start(api.NewGame{Players: []string{"Ben", "Ann"}, Settings: []byte(`{"challenge":"double"}`)})
	c.Must(daemontest.Play("H8=Q I8=I"))
	ann.scores("22 0")
	ann.tapOn(".hand")
	ann.keys("AEINRST")
	ann.tapTwice("Save rack", "Challenge")
	c.hasLines(1)
}

func TestBrowserOffersWhatTheTableAllows(t *testing.T) {
	c := newClub(t)
	c.start(api.NewGame{Players: []string{"Ann", "Ben"}, Rules: "north-american"})
	c.Must(api.Command{Cmd: api.CmdResume})
	c.Must(daemontest.Play("H8=Q I8=I"))
	ann := c.seated("Ann")
	ann.tap("More")
	ann.offers("Pause, Resign, Leave my seat")

	c.start(api.NewGame{Players: []string{"Ann", "Ben"}, NoRacks: true})
	ann.sees("End turn")
	await[bool](ann, `all(".dock button").map(nameOf).join() === "More,End turn"`)

	// A friendly deal's rack can be retyped, and nobody's while leftover tiles are counted.
	c.start(api.NewGame{Players: []string{"Ann", "Ben"}, Friendly: true})
	ann.has(`.hand [aria-label^="Rack: "]`)
	ann.tapOn(".hand")
	ann.tap("Erase", "Erase", "Erase", "Erase", "Erase", "Erase", "Erase")
	ann.keys("AAEEIIO")
	ann.tap("Save rack")
	ann.has(`.hand [aria-label="Rack: A, A, E, E, I, I, O"]`)
	c.NewGame("Ann", "Ben")
	ann.sees("Enter your rack")
	c.Must(api.Command{Cmd: api.CmdFinish})
	ann.lacks(".hand")

	c.NewGame("Cy", "Di")
	ann.becomeOwner(c)
	ann.tap("Table", "More", "Resign for a player", "Di resigns", "Di resigns: sure?")
	ann.sees("Di resigned.")
}

func TestBrowserStaleRackSheet(t *testing.T) {
	c := newClub(t)
	c.NewGame("Ann", "Ben")
	ben := c.seated("Ben")
	ben.tapOn(".hand")
	ben.keys("AEI")
	c.Must(daemontest.Play("H8=Q I8=I")) // Ann's play is nothing to Ben's rack
	ben.scores("22 0")
	ben.do(chromedp.KeyEvent("nrst" + kb.Enter))
	ben.has(`.hand [aria-label="Rack: A, E, I, N, R, S, T"]`)
	ben.lacks("dialog")

	for _, moveOn := range []func(){
		func() { c.Must(daemontest.Play("J8=S")) },
		func() { c.NewGame("Ann", "Ben") },
	} {
		ben.tapOn(".hand")
		ben.has("dialog")
		moveOn()
		ben.lacks("dialog")
	}

	// A seat that is freed can be taken without opening the sheet again, and a slow reply lets a phone take only one.
	late := c.phone("#join=" + c.codes.JoinCode)
	late.sees("Ben (taken)")
	ben.tap("More", "Leave my seat", "Leave my seat: sure?")
	await[bool](late, `all("button").some((e) => nameOf(e) === "Ben")`)
	late.deafen()
	await[bool](late, `window.fetch = () => new Promise(() => {}); true`)
	late.tap("Ann")
	late.lacks("dialog fieldset button:enabled")
}

func TestBrowserStaleCorrection(t *testing.T) {
	c := newClub(t)
	c.NewGame("Ann", "Ben")
	c.Must(daemontest.Play("H8=C I8=a J8=T"))
	owner := c.phone("")
	owner.becomeOwner(c)
	owner.tap("Table")

	owner.square("H8")
	owner.sees("Correct Ann's turn")
	c.Must(api.Command{Cmd: api.CmdUndo})
	owner.lacks("dialog")
	c.Must(daemontest.Play("H8=B I8=a J8=T"))
	owner.sees("Ann played BAT")
	owner.lacks("dialog")

	owner.square("H8")
	owner.square("H8")
	owner.keys("VVT")
	owner.tap("Save")
	owner.sees("Allow VVT")
	owner.square("H8")
	owner.keys("BI")
	await[bool](owner, `!scope.innerText.includes("Allow")`)
	owner.tap("Save")
	owner.hears("I8", "blank as I, last play")

	// Typing stops at the edge.
	owner.tap("More", "Enter or check a play")
	owner.square("N1")
	owner.keys("ABC")
	owner.sees("The board ends here.")
	owner.has(`dialog [aria-label="O1, B, new"]`)
}

func TestBrowserStaleArchive(t *testing.T) {
	c := newClub(t)
	c.start(api.NewGame{Players: []string{"Ann", "Ben"}})
	c.Must(daemontest.Play("H8=Q I8=I"))
	p := c.phone("#/games")
	p.sees("Unfinished")
	c.Must(api.Command{Cmd: api.CmdResign})
	p.lacks(".games .badge")
	p.tapOn(".games a")
	p.tap("Review this game")
	p.sees("once the next has begun")
	c.NewGame("Cy", "Di")
	p.sees("The whole game")
}

func TestBrowserRefusalOfTheButtonReachesEveryScreen(t *testing.T) {
	c := newClub(t)
	c.Show(photoOf(board.Board{}))
	c.NewGame("Ann", "Ben")
	owner, ben := c.phone(""), c.seated("Ben")
	owner.becomeOwner(c)
	owner.tap("Table")
	c.Show(photoOf(laid(t, "H8=Z I8=Q")))
	c.Ask(api.Command{Cmd: api.CmdEndTurn})
	ben.sees("Ann: ZQ is not a word")
	ben.enterRack("AEINRST")
	owner.sees("ZQ is not a word")
	owner.tap("Allow once")
	ben.scores("40 0")
}

func TestBrowserSettingsGoWithTheName(t *testing.T) {
	c := newClub(t)
	c.start(api.NewGame{Players: []string{"Kid", "Ben"}, Options: []api.Options{{Handicap: 50, HintLimit: 3}, {}}})
	owner := c.phone("")
	owner.becomeOwner(c)
	owner.sees("Points to start with") // not folded away
	owner.fill("Player 1 (starts)", "Ann")
	owner.fill("Player 3", "kid")
	owner.inspect("settings-of-a-name")
	owner.tap("Start the game")
	mqtttest.Eventually(t, "the new game", func() bool { return len(c.State().Players) == 3 })
	var got string
	for _, player := range c.State().Players {
		got += fmt.Sprintf("%s %d %d; ", player.Name, player.Score, player.Options.HintLimit)
	}
	if want := "Ann 0 0; Ben 0 0; kid 50 3; "; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
