package web_test

import (
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

// lay taps tiles of the rack on to the board, from a square across.
func (p *phone) lay(square, tiles string) {
	p.t.Helper()
	p.square(square)
	for _, tile := range tiles {
		p.touch(`all(".rack button").find((e) => nameOf(e) === %s)`, string(tile))
	}
}

func TestBrowserPlaysTheComputerOnARealBoard(t *testing.T) {
	c := newClub(t, "--think", "5s")
	c.Show(photoOf(board.Board{}))
	p := c.phone("")
	p.becomeOwner(c)
	p.fill("Player 1 (starts)", "Ann")
	p.fill("Computer opponent", "club")
	p.fill("Who starts", "computer")
	p.inspect("computer-setup")
	p.tap("Start the game", "Type Chip's tiles")
	p.keys("JUMPING")
	p.tap("Save rack")
	p.sees("Chip plays JUMPING from D8, across.")
	await[bool](p, `all(".square.hint .tile").length === 7`)
	p.inspect("computer-play")

	ann := c.seated("Ann")
	ann.tap("End Chip's turn")
	ann.sees("The board does not show Chip's play")
	ann.inspect("computer-mislaid")
	c.Show(photoOf(laid(t, "D8=J E8=U F8=M G8=P H8=I I8=N J8=G")))
	ann.tap("End Chip's turn")
	ann.scores("104 0")
	ann.tap("Draw 7 tiles for Chip")
	ann.keys("AEINRST")
	ann.tap("Save rack")
	p.sees("AEINRST")

	c.Must(api.Command{Cmd: api.CmdRack, Tiles: api.Tiles{Rack: "IIIUUVV"}})
	ann.has(`.hand [aria-label^="Rack: I"]`)
	ann.tap("Hint", "How many?", "Which?")
	ann.sees("Why: ")
	ann.inspect("hint-swap")
	c.want(404, "", nobody, "POST /api/seats", fields{"code": c.codes.JoinCode, "player": "Chip"})
}

func TestBrowserPlaysTheComputerWithNoBoard(t *testing.T) {
	c := newClub(t)
	p := c.phone("")
	p.becomeOwner(c)
	p.fill("Player 1 (starts)", "Ann")
	p.fill("Computer opponent", "child")
	p.fill("The computer's tiles", "no_board")
	p.tap("Start the game", "Ann")
	p.sees("Ann (you)")
	p.inspect("screen-game")
	// With no word judged until it is challenged, any two tiles are a play.
	c.start(api.NewGame{
		Players: []string{"Ann", "Robo"}, Options: []api.Options{{}, {Computer: "child"}}, NoBoard: true,
		Settings: []byte(`{"challenge":"single"}`),
	})
	p.sees("Robo")
	p.tap("Lay a word")
	p.square("H8")
	for range 2 {
		p.touch(`all(".rack button").find((e) => nameOf(e) !== %s)`, "blank")
	}
	p.inspect("screen-lay")
	p.tap("Play")
	mqtttest.Eventually(t, "the computer's move", func() bool {
		state := c.State()
		return len(state.Sheet) > 1 && state.Sheet[len(state.Sheet)-1].Player == 1
	})
	p.sees("Lay a word")
	p.inspect("screen-reply")
}

func TestBrowserReviewsAGameAndSetsPuzzles(t *testing.T) {
	c := newClub(t)
	c.NewGame("Ann", "Ben")
	for _, turn := range [][2]string{{"JUMPING", "H8=I I8=N"}, {"AEKQRST", "G8=K"}, {"", "F8=S"}, {"EEILOTZ", "F9=O"}} {
		if turn[0] != "" {
			c.rack(turn[0])
		}
		tiles := laid(t, turn[1])
		c.Must(api.Command{Cmd: api.CmdPlay, Tiles: api.Tiles{Squares: english.FormatPlay(tiles.Tiles())}})
	}
	c.finish()
	p := c.phone("#/games/" + c.State().Game)
	p.tap("Review this game")
	p.sees("The costliest turns")
	p.sees("not judged")
	p.has(".chances polyline")
	p.shows(`img[src^="data:image/svg"]`)
	p.inspect("review")

	p.tapOn(".sheet button")
	p.tap("Show the best")
	p.sees("Why: ")
	p.inspect("review-turn")
	p.tap("Close", "Ann: 1 puzzle")
	p.lay("H8", "JUMP")
	p.tap("Try this")
	p.sees("JUMP scores 30. The best move is better by")
	p.inspect("puzzle")
	p.tap("Erase", "Erase", "Erase", "Erase")
	p.lay("D8", "JUMPING")
	p.tap("Try this")
	p.sees("Yes! JUMPING for 104")
	p.tap("Done", "Ben: 2 puzzles", "Show the best", "Next puzzle")
	p.sees("Turn 4 again")
}
