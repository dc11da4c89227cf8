package web_test

import (
	"fmt"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
)

// TestBrowserRarerActions takes the controls that an ordinary game does not need, on a phone that is both seat and owner.
func TestBrowserRarerActions(t *testing.T) {
	c := newClub(t)
	c.Show(photoOf(board.Board{}))
	c.NewGame("Ann", "Ben")
	ann := c.seated("Ann")
	ann.becomeOwner(c)
	ann.tap("Table", "More", "Pause")
	ann.sees("Paused.")
	ann.tap("Resume", "End turn")
	ann.sees("No new tiles.")
	ann.inspect("no-tiles")
	ann.tap("Cancel", "End turn", "Exchange")
	ann.sees("Ann: exchanged")

	// Ben has no phone. His blank is asked about twice: for the check, and for the play.
	c.Show(photoOf(laid(t, "H8=Z I8=Q J8=x")))
	ann.tap("More", "Enter or check a play", "Check by camera", "Choose the letter")
	ann.keys("X")
	ann.sees("ZQX is not a word")
	ann.tap("End Ben's turn", "Choose the letter")
	ann.keys("X")
	ann.tap("Add to our words")
	ann.scores("0 40")
	ann.tap("Owner", "Forget a word that you added in play")
	ann.fill("Word", "zqx")
	ann.tap("Forget it")
	ann.sees("no longer one of your words")

	ann.tap("Table", "More", "Resign", "Resign: sure?")
	ann.sees("★ Winner")
	ann.inspect("over")
	ann.tap("Rematch")
	ann.sees("Ben starts.")
	ann.sees("Ann (you)")
	ann.tap("More", "Exchange", "3")
	ann.sees("Ben: exchanged 3.")
	ann.tap("More", "Leave my seat", "Leave my seat: sure?")
	ann.sees("End Ann's turn")
	ann.tap("Owner", "Stop being the owner", "Table")
	ann.sees("Take a seat")
}

func TestBrowserTournamentEnding(t *testing.T) {
	c := newClub(t)
	owner := c.phone("")
	owner.becomeOwner(c)
	owner.fill("Player 1 (starts)", "Ann")
	owner.fill("Player 2", "Ben")
	owner.fill("Rules", c.State().Menu.Rules[1])
	owner.tap("Start the game")
	owner.sees("Start the clock")
	ann, ben := c.seated("Ann"), c.seated("Ben")
	ann.tap("Start the clock")
	ann.enterRack("AEINRST")
	ann.sees("End turn")
	await[bool](ann, `!all("button").some((e) => nameOf(e) === "Hint")`)

	game := pretendGame(t, 2, 3)
	c.playOut(game.Turns)
	last := game.Turns[len(game.Turns)-1].Player
	opponent := []*phone{ben, ann}[last]
	opponent.sees("Challenge or accept?")
	opponent.inspect("last-play")
	opponent.tap("Accept")
	owner.sees("★ Winner")
}

func TestBrowserTilesOfSeveralLetters(t *testing.T) {
	c := newClub(t)
	c.start(api.NewGame{Players: []string{"Ana", "Bea"}, Language: "spanish"})
	ana := c.seated("Ana")
	ana.tapOn(".hand")
	ana.tap("CH", "LL", "Ñ", "C", "H", "O", "Blank")
	ana.inspect("spanish-rack")
	ana.tap("Save rack", "More", "Enter or check a play")
	ana.square("H8")
	ana.tap("CH", "O", "Blank", "RR", "Play")
	ana.hears("J8", "blank as RR, last play")
	ana.scores("12 0")
	c.Must(daemontest.Play("K8=O"))
	ana.has("[data-square=K8] .tile")
	ana.tap("More", "Exchange", "3")
	ana.sees("Ana: exchanged 3.")
	ana.inspect("spanish")
}

func TestBrowserChallengeNamesItsWords(t *testing.T) {
	c := newClub(t)
	c.start(api.NewGame{Players: []string{"Ann", "Ben"}, Rules: "international"})
	c.Must(api.Command{Cmd: api.CmdResume})
	c.Must(daemontest.Play("H8=A I8=T"))
	c.Must(daemontest.Play("H9=H I9=O")) // HO, AH and TO
	before := c.State().Players[1].Score
	ann := c.seated("Ann")
	ann.tap("Challenge", "AH", "Challenge")
	ann.scores(fmt.Sprint("4 ", before+5))
}
