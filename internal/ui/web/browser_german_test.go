package web_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/testkit/keypadtest"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// germanPhone is a small phone whose browser is set to Austrian German. It keeps what it would say in window.said.
func (c *club) germanPhone(address string) *phone {
	c.t.Helper()
	p := c.phone("")
	_, err := chromedp.Call(p.ctx, emulation.SetUserAgentOverride,
		emulation.SetUserAgentOverrideParams{UserAgent: "Handy", AcceptLanguage: "de-AT"})
	check(c.t, err)
	p.size(320, 568)
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate("http://"+p.listener.Addr().String()+"/"+address))
	p.has(`html[lang=de] main[data-live=true]`)
	await[bool](p, `window.said = []; speechSynthesis.speak = ({lang, text}) => said.push(lang + " " + text); true`)
	return p
}

// readsGerman looks for English in all that is shown, told to a screen reader, or spoken.
func (p *phone) readsGerman() {
	p.t.Helper()
	text := await[string](p, `[document.body.innerText, ...said,
		...["aria-label", "alt", "placeholder", "title"].flatMap(
		(name) => [...document.querySelectorAll("[" + name + "]")].map((e) => e.getAttribute(name)))].join("\n")`)
	if words := keypadtest.EnglishIn(text, "de"); len(words) > 0 {
		p.t.Errorf("%q is English, in: %s", words, p.text())
	}
}

func (p *phone) inspectGerman(name string) {
	p.t.Helper()
	p.readsGerman()
	p.inspect("german-" + name)
}

// layQuickly types a play in one go, which is much quicker than a touch for each square and key.
func (p *phone) layQuickly(squares map[string]string) {
	p.t.Helper()
	p.has("dialog .keys")
	await[bool](p, `window.laid = false;
		const click = (e) => (e.click(), new Promise((done) => setTimeout(done)));
		const key = (name) => click([...scope.querySelectorAll(".keys button")].find((e) => e.textContent === name));
		(async () => {
			for (const [square, tile] of Object.entries(%s)) {
				await click(scope.querySelector("[data-square=" + square + "]"));
				if (tile !== tile.toUpperCase()) await key("Joker");
				await key(tile.toUpperCase());
			}
			window.laid = true;
		})(); true`, squares)
	await[bool](p, `window.laid`)
}

func germanGame(t *testing.T) (*board.TileSet, sim.Game) {
	set, err := board.OpenTileSet("german")
	check(t, err)
	words, err := lexicon.Open(lexicon.BuiltinFor(set), set, "")
	check(t, err)
	s, err := hints.New(words)
	check(t, err)
	game, err := sim.Play(t.Context(), set, s, 2, 1)
	check(t, err)
	return set, game
}

func TestBrowserWholeGermanGame(t *testing.T) {
	c := newClub(t)
	c.Show(photoOf(board.Board{}))
	set, game := germanGame(t)
	oma := c.germanPhone("")
	oma.inspectGerman("idle")
	oma.tap("Einstellungen", "Züge, Fragen und Ablehnungen vorlesen")
	oma.inspect("german-settings") // whose switch rightly offers "English"
	oma.tap("Schließen", "Leitung")
	oma.fill("Leitungscode", c.codes.OwnerCode)
	oma.tap("Entsperren")
	oma.fill("Spieler 1 (beginnt)", "Jörg")
	oma.fill("Spieler 2", "Oma")
	oma.fill("Steinsatz", "german")
	oma.tap("Anzweifeln, Bänke, Tipps und Vorsprung")
	oma.fill("Tipps nutzen", "everyday")
	oma.inspectGerman("owner")
	oma.tap("Spiel beginnen")
	oma.sees("Jörg beginnt.")
	jörg := c.germanPhone("#join=" + c.codes.JoinCode)
	jörg.tap("Jörg")
	phones := []*phone{jörg, oma}
	says := func(text string) {
		t.Helper()
		await[bool](oma, `said.includes(%s)`, "de "+text)
	}

	jörg.tapOn(".hand")
	jörg.keys(set.Format(game.Turns[0].Rack))
	jörg.inspectGerman("rack")
	jörg.tap("Bank speichern", "Tipp", "Wo?", "Welches Wort?")
	jörg.has(".square.hint .tile")
	hint := await[string](jörg, `all(".advice")[0].innerText`)
	if !regexp.MustCompile(`^(WER|SEHR|UHR|RUHE|HER) für \d+ ab `).MatchString(hint) {
		t.Errorf("a child with %s is told: %s", set.Format(game.Turns[0].Rack), hint)
	}
	jörg.inspectGerman("hint")

	jörg.tap("Mehr")
	jörg.inspectGerman("more")
	jörg.tap("Zug eingeben oder prüfen")
	jörg.square("F8")
	jörg.keys("WRL")
	jörg.tap("Legen")
	jörg.sees("WRL ist kein gültiges Wort")
	jörg.inspectGerman("refusal")

	scores := make([]int, 2)
	for _, turn := range game.Turns {
		p := phones[turn.Player]
		if turn.Play == nil {
			p.tap("Mehr", "Passen", "Passen: sicher?")
			p.lacks("dialog")
			continue
		}
		p.tap("Mehr", "Zug eingeben oder prüfen")
		p.layQuickly(set.FormatPlay(turn.Play))
		p.tap("Legen")
		p.lacks("dialog")
		scores[turn.Player] += turn.Score
		if turn.Board != game.Turns[len(game.Turns)-1].Board {
			phones[1-turn.Player].scores(fmt.Sprint(scores[0], scores[1]))
		}
		p.readsGerman()
	}
	opening := set.Word(new(board.Board).Words(game.Turns[0].Play)[0].Tiles)
	says(fmt.Sprintf("Jörg: %s, %d Punkte.", strings.ToLower(opening), game.Turns[0].Score))
	says("Oma ist dran.")
	says("Oma hat Schluss gemacht.")
	for _, p := range phones {
		p.sees("★ Gewonnen")
		p.inspectGerman("over")
	}
	for _, page := range [][2]string{{"Nachspielen", "Zurück"}, {"Spiele", "Jörg"}, {"Spieler", "Bestes Spiel"}} {
		oma.tap(page[0])
		oma.sees(page[1])
		oma.inspectGerman(page[0])
	}
}

func TestBrowserSwitchesToEachLanguageOnASmallPhone(t *testing.T) {
	c := newClub(t)
	c.NewGame("Ann", "Ben")
	ann := c.seated("Ann")
	ann.size(320, 568)
	now := message.English
	for _, locale := range message.Locales() {
		ann.tap(now.Say("page.settings.title"))
		ann.fill(now.Say("page.settings.language"), string(locale))
		ann.has(`html[lang=` + string(locale) + `] main[data-live=true]`)
		ann.sees(locale.Say("page.dock.end_turn"))
		ann.inspect("table-" + string(locale))
		now = locale
	}
}
