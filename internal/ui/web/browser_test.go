package web_test

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

func (p *phone) scores(want string) {
	p.t.Helper()
	await[bool](p, `[...document.querySelectorAll(".player .score")].map((e) => e.innerText).join(" ") === %s`, want)
}

func (p *phone) hears(square, label string) {
	p.t.Helper()
	p.has(`main [data-square=` + square + `][aria-label="` + square + ", " + label + `"]`)
}

func (p *phone) enterRack(tiles string) {
	p.t.Helper()
	p.tapOn(".hand")
	p.keys(tiles)
	p.tap("Save rack")
	p.lacks("dialog")
}

func TestBrowserTwoSeatsAndASpectator(t *testing.T) {
	c := newClub(t)
	c.Show(photoOf(board.Board{}))
	watcher := c.phone("")
	watcher.sees("No game yet")
	watcher.inspect("idle")

	c.NewGame("Ann", "Ben")
	ann := c.seated("Ann")
	ben := c.phone("")
	ben.tap("Take a seat")
	ben.fill("Joining code", "0")
	ben.tap("Continue")
	ben.sees("That is not the code")
	ben.fill("Joining code", c.codes.JoinCode)
	ben.tap("Continue")
	ben.sees("Ann (taken)")
	ben.inspect("join")
	ben.tap("Ben")

	ben.enterRack("DOGSVV?") // during Ann's turn
	ann.enterRack("QUIZERA")
	ann.has(`.hand [aria-label="Rack: A, E, I, Q, R, U, Z"]`)

	ann.tap("Hint")
	ann.has(".advice")
	ann.tap("Where?")
	ann.has(".square.hint")
	ann.tap("Which word?")
	ann.has(".square.hint .tile")
	ann.inspect("hint")
	for _, other := range []*phone{ben, watcher} {
		other.lacks(".advice, .square.hint")
		other.tap("Unseen")
		other.has(`.unseen [aria-label="Q: 1"]`)
	}
	watcher.sees("100 tiles unseen")
	watcher.lacks(".rack")
	ben.sees("93 tiles unseen")

	ann.tap("More", "Enter or check a play")
	ann.square("H8")
	ann.keys("QUIZ")
	ann.tap("Check")
	ann.sees("QUIZ at 8H for 44")
	ann.inspect("check")
	ann.tap("Close")

	const quiz = "H8=Q I8=U J8=I K8=Z"
	c.Show(photoOf(laid(t, quiz)))
	ann.tap("End turn")
	watcher.sees("Ann played QUIZ for 44.")
	watcher.hears("H8", "Q, last play")
	watcher.tapOn(".tabs button:last-child")
	watcher.shows(".photo")
	ann.sees("Add 4 drawn")
	ann.enterRack("TTNL")

	// Ben's own photo stands in for the camera's, which still shows the turn before.
	scene := sim.NewScene(english)
	scene.Board, scene.Size = laid(t, quiz+" J7=D J9=G J10=s"), image.Pt(3100, 1100) // wide enough for the page to shrink it
	ben.tap("More")
	ben.upload("End turn with a photo", "turn.jpg", scene.Frame().Data)
	ben.shows(".question .crop img")
	ben.inspect("question")
	watcher.hears("J10", "triple letter, doubtful")
	ann.lacks(".question")
	ben.tapOn(".question .row:last-child button:last-child")
	ben.keys("S")
	watcher.scores("44 5")
	watcher.hears("J10", "blank as S, last play")
	watcher.hears("H8", "Q")

	ann.tap("More", "Enter or check a play")
	ann.square("K10")
	ann.keys("TT")
	ann.tap("Play")
	ann.sees("STT is not a word")
	ann.inspect("refusal")
	ann.tap("Allow once")
	watcher.scores("46 5")
	ann.tap("More")
	ann.inspect("more")
	ann.tap("Undo Ann's play", "Undo Ann's play: sure?")
	watcher.scores("44 5")

	ann.tap("More", "Exchange", "T", "Exchange 1 tile")
	watcher.sees("Ann: exchanged 1.")
	ben.tap("More", "Pass", "Pass: sure?")
	watcher.sees("Ben: passed.")
	ben.tap("More", "Finish the game", "Finish the game: sure?")
	ann.tap("Enter leftover tiles")
	ann.keys("X")
	ann.tap("Count 7 tiles")
	ben.tap("Enter leftover tiles", "Count 4 tiles", "That is all: the set has lost tiles")
	for _, p := range []*phone{ann, ben, watcher} {
		p.scores("30 -5")
		p.sees("Winner")
	}
}

func TestBrowserChallenge(t *testing.T) {
	c := newClub(t)
	c.start(api.NewGame{Players: []string{"Ann", "Ben"}, Settings: []byte(`{"challenge":"double","clock":1500}`)})
	ben := c.seated("Ben")
	ben.tap("Start the clock")
	ben.sees("Waiting for the others")
	c.Must(daemontest.Play("H8=Z I8=Q"))
	ben.scores("40 0")
	ben.tap("More", "Hold")
	ben.sees("a challenge is being considered")
	ben.inspect("hold")
	ben.tap("Challenge")
	ben.scores("0 0")
	ben.hears("H8", "start")
}

func TestBrowserFriendlyDealIsLabelled(t *testing.T) {
	c := newClub(t)
	c.start(api.NewGame{Players: []string{"Ann", "Ben"}, Friendly: true})
	p := c.phone("")
	p.sees("Friendly deal")
	p.sees(strings.Join(c.State().Players[1].Rack, ""))
	p.inspect("friendly")
	c.finish()
	p.tap("Games")
	p.has(".games .badge")
	p.sees("Friendly deal")
	p.tap("Players")
	p.sees("Nobody has finished a game yet.")
}

func TestBrowserReconnection(t *testing.T) {
	c := newClub(t)
	c.start(api.NewGame{Players: []string{"Ann", "Ben"}, Settings: []byte(`{"clock":1500}`)})
	c.Must(api.Command{Cmd: api.CmdResume})
	ben := c.seated("Ben")
	ben.enterRack("AEINRST")

	ben.fail()
	ben.sees("Offline")
	ben.lacks(".dock button:enabled")
	c.Must(daemontest.Play("H8=Q I8=I"))
	left := func() int64 {
		time.Sleep(100 * time.Millisecond) // within the requests that one address is allowed
		return fetch[api.State](c, nobody, "GET /api/table", nil).Clock.LeftMs[1]
	}
	mqtttest.Eventually(t, "Ben's clock to run down", func() bool { return left() < 1497_000 })
	ben.mend()
	ben.scores("22 0")
	// The retained state still says 25:00, and a page that counted down from there would stay behind.
	mqtttest.Eventually(t, "the page's clock to be right", func() bool {
		seconds := left()/1000 + 1
		return await[[]int64](ben, `const [m, s] = all(".time")[1].innerText.split(":"); [60 * m + +s]`)[0] <= seconds
	})

	// The pass arrives but its reply does not, and the phone sleeps. On waking it must pass once only.
	ben.deafen()
	await[bool](ben, `fetch("/api/table").catch(() => {}); true`) // never answered, which must hold up no later request
	ben.tap("More", "Pass", "Pass: sure?")
	mqtttest.Eventually(t, "the pass", func() bool { return len(c.State().Sheet) == 2 })
	await[bool](ben, `document.dispatchEvent(new Event("visibilitychange"))`)
	ben.lacks("dialog")
	ben.sees("Ben: passed.")
	if sheet := c.State().Sheet; len(sheet) != 2 {
		t.Errorf("the sheet is %+v", sheet)
	}

	c.Kill()
	ben.sees("Offline")
	c.Start()
	ben.tap("Resume")
	mqtttest.Eventually(t, "the game to go on", func() bool { return !c.State().Paused })

	// A reload would wait for ever on a spare connection that is still deaf.
	ben.fail()
	ben.mend()
	ben.do(chromedp.Reload())
	ben.has(`.hand:enabled [aria-label="Rack: A, E, I, N, R, S, T"]`)
}

func TestBrowserLateTapIsNotForTheNextPlayer(t *testing.T) {
	c := newClub(t)
	owner := c.phone("")
	owner.becomeOwner(c)
	owner.tap("Table")
	photo := photoOf(laid(t, "H8=Q I8=I"))
	// Ann passes on the keypad while the phone's camera is up, or while the phone hears nothing.
	pass := func() { c.Must(api.Command{Cmd: api.CmdPass}) }
	for i, late := range []func(){
		func() {
			owner.tap("More", "End turn with a photo")
			pass()
			owner.choose("turn.jpg", photo)
		},
		func() {
			owner.tap("More", "Enter or check a play")
			owner.square("H8")
			owner.keys("QI")
			owner.deafen()
			pass()
			owner.tap("Play")
		},
		func() {
			owner.deafen()
			pass()
			owner.tapOn(".dock .primary")
		},
	} {
		first := fmt.Sprint("Ann ", i)
		c.Show(photoOf(board.Board{}))
		c.NewGame(first, "Ben")
		c.Show(photo)
		owner.sees("End " + first + "'s turn")
		late()
		await[bool](owner, `document.dispatchEvent(new Event("visibilitychange"))`)
		owner.has(".dock .problem, .square.last")
		if sheet := c.State().Sheet; len(sheet) != 1 {
			t.Fatalf("%s's play was scored for Ben: %+v", first, sheet)
		}
		owner.lacks("dialog")
	}

	// Nor does the first of two taps carry over.
	owner.tap("More", "Pass")
	owner.sees("Pass: sure?")
	c.Must(daemontest.Play("H8=Q I8=I"))
	owner.scores("0 22")
	owner.lacks("dialog")
}

func TestBrowserCorrection(t *testing.T) {
	c := newClub(t)
	c.NewGame("Ann", "Ben")
	c.Must(daemontest.Play("H8=C I8=A J8=T"))
	c.Must(daemontest.Play("K8=S"))
	owner := c.phone("")
	owner.scores("10 6")
	owner.becomeOwner(c)
	owner.tap("Table")

	owner.square("H8")
	owner.sees("Correct Ann's turn")
	owner.square("J8")
	owner.tap("Erase")
	owner.square("H8")
	owner.keys("F")
	owner.tap("Save")
	owner.has("dialog .problem") // the S would be left adrift
	owner.inspect("correction")
	owner.square("J8")
	owner.keys("?T")
	owner.tap("Save")
	owner.scores("10 6")
	owner.hears("J8", "blank as T")
	owner.sees("Ben played FATS for 6.")

	// A keyboard reaches the squares and types on them too.
	owner.square("H8")
	owner.square("H8")
	owner.do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.Enter))
	owner.sees("This tile is a blank.")
	owner.do(chromedp.KeyEvent("?d"))
	owner.tap("Save")
	owner.scores("14 8")

	owner.tapOn(".sheet button")
	owner.tap("Other changes", "It was a pass")
	owner.scores("14 0")
	owner.tap("More", "Undo the correction of turn 2", "Undo the correction of turn 2: sure?")
	owner.scores("14 8")

	owner.tap("Owner")
	owner.fill("Points, + or −", "-3")
	owner.fill("Reason", "peeked")
	owner.tap("Adjust")
	owner.sees("Ann: peeked (−3).")
}

func TestBrowserOwner(t *testing.T) {
	c := newClub(t)
	c.Show(photoOf(board.Board{}))
	owner := c.phone("")
	owner.becomeOwner(c)
	owner.shows(".invite img")
	owner.inspect("owner")

	owner.tap("Aim the camera")
	owner.sees("The whole grid is in view.")
	owner.shows(`img[alt="What the camera sees"]`)
	owner.inspect("aim")
	owner.tap("Close")

	owner.upload("Upload a list", "club.txt", []byte("zzz\r\nqi\r\nx-ray\r\n"))
	owner.sees("Added club.txt, with 2 words")
	owner.sees(`one entry was left out (line 3: "x-ray"`)
	const script, formula, topic = "<script>alert(1)</script>", "=1+1", "a/#"
	owner.fill("Player 1 (starts)", script)
	owner.fill("Player 2", formula)
	owner.fill("Player 4", topic)
	owner.fill("Word list", "club.txt")
	owner.tap("Start the game")
	owner.sees(script + " starts.")
	if state := c.State(); state.WordList != "club.txt" || len(state.Players) != 3 {
		t.Fatalf("the game is of %+v, with the list %q", state.Players, state.WordList)
	}

	// One phone can run the game for players who have none.
	c.Show(photoOf(laid(t, "H8=Q I8=I")))
	owner.tap("End " + script + "'s turn")
	owner.scores("22 0 0")
	owner.inspect("names")

	seat := c.seated(topic)
	owner.tap("Owner", "Hints for "+topic)
	owner.fill("Hints", "3")
	owner.tap("Save")
	mqtttest.Eventually(t, "the limit on hints", func() bool { return c.State().Players[2].Options.HintLimit == 3 })
	owner.tap("Free the seat of " + topic)
	seat.sees("Take a seat")
	seat.lacks(".hand")

	first := c.State().Game
	owner.upload("Choose a file", "game.gcg", []byte("#player1 Zo\xeb Zo\xeb\n#player2 Max Max\n>Zo\xeb: AEINRST 8H TEA +6 6\n"))
	owner.sees("Zoë played TEA for 6.")
	owner.tap("Games")
	owner.tapOn(`a[href$="` + first + `"]`)
	owner.tap("Take up this game")
	owner.has(".dashboard:not(.replay)")
	owner.scores("22 0 0")
	if strings.Contains(c.Log(), c.owner().Password) {
		t.Error("the owner's password is in the log")
	}
}
