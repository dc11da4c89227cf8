package web_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
)

func TestBrowserPhotoToReplay(t *testing.T) {
	c := newClub(t)
	game := pretendGame(t, 2, 3)
	final := game.Turns[len(game.Turns)-1].Board
	// Glare burns out one tile, which has to be put right by hand.
	lost := game.Turns[0].Play[len(game.Turns[0].Play)-1]
	scene := sim.NewScene(english)
	scene.Board, scene.Glare = final, &sim.Spot{Centre: lost.Square, Radius: 0.5}

	p := c.phone("#/photo")
	p.fill("Joining code", c.codes.JoinCode)
	p.tap("Continue")
	p.upload("Choose a photo", "notes.txt", []byte("not a picture"))
	p.has(".toast")
	p.upload("Choose a photo", "board.jpg", scene.Frame().Data)
	p.has(".doubt[data-square=" + lost.Square.String() + "]")
	p.inspect("grid")
	p.square(lost.Square.String())
	p.shows(".crop img")
	p.inspect("fix")
	p.keys(english.Text(lost.Tile))
	p.tap("Done")
	p.hears(lost.Square.String(), english.Text(lost.Tile))
	p.sees(fmt.Sprintf("%d tiles read", final.Count()))

	p.tap("Get hints", "Enter a rack")
	p.keys("AEINRST")
	p.tap("Find plays")
	p.has(".square.hint .tile")
	p.inspect("grid-hints")
	p.tapOn(".sheet li:last-child button")
	p.seesWholeBoard()
	p.tap("Rack: AEINRST", "Erase", "Close")
	p.lacks(".square.hint, .sheet li")

	var scores []string
	for _, turn := range game.Turns {
		scores = append(scores, strconv.Itoa(turn.Score))
	}
	const sheet = "Each turn's score, in order, with 0 for a pass"
	p.tap("Store as a game")
	p.fill("Player 1 (starts)", "Ann")
	p.fill("Player 2", "Ben")
	p.fill(sheet, "999 "+strings.Join(scores[1:], " "))
	p.tap("Find the order of play")
	p.sees("Turn 1 cannot be explained")
	p.fill(sheet, strings.Join(scores, " "))
	p.fill("Played on, if not today", "2024-03-14")

	// A look at another page and a reload lose neither what was typed nor the square that was fixed.
	p.tap("Games", "Photo")
	p.reload()
	p.hears(lost.Square.String(), english.Text(lost.Tile))
	p.tap("Find the order of play")
	p.has("dialog")
	p.inspect("traceback")
	p.chooseOrder(game)
	// The first reply is lost.
	await[bool](p, `const real = fetch;
		window.fetch = (...args) => (window.fetch = real, real(...args).then(() => Promise.reject())); true`)
	p.tap("Save this game")
	p.sees("cannot be reached")
	p.tap("Save this game")
	p.sees("Mar 14, 2024")
	if stored := fetch[struct{ Games []fields }](c, nobody, "GET /api/games", nil).Games; len(stored) != 1 {
		t.Errorf("the archive holds %v", stored)
	}

	p.shows(".replay .photo")
	await[bool](p, `const e = all("[type=range]")[0]; e.value = 0; e.dispatchEvent(new Event("input"))`)
	p.sees("Before the first turn.")
	totals := [2]int{}
	for _, turn := range game.Turns {
		p.tap("Next")
		totals[turn.Player] += turn.Score
		p.scores(fmt.Sprintf("%d %d", totals[0], totals[1]))
		await[bool](p, `all(".board .tile").length === %s`, turn.Board.Count())
		for _, tile := range turn.Play {
			p.has(".last[data-square=" + tile.Square.String() + "]")
		}
	}
	p.inspect("replay")
}

// chooseOrder answers the traceback's questions as the players would, from memory.
func (p *phone) chooseOrder(game sim.Game) {
	p.t.Helper()
	for len(await[[]string](p, `all(".answer").map(nameOf)`)) > 0 {
		down := await[[]int](p, `[all(".square:not(.hint) .tile").length]`)[0]
		i := slices.IndexFunc(game.Turns, func(turn sim.Turn) bool { return turn.Board.Count() > down })
		var before board.Board
		if i > 0 {
			before = game.Turns[i-1].Board
		}
		place := before.Words(game.Turns[i].Play)[0].Place()
		p.touch(`all(".answer").find((e) => nameOf(e).endsWith(%s))`, " at "+place)
	}
}

func TestBrowserArchive(t *testing.T) {
	c := newClub(t)
	c.NewGame("Ann", "Ben")
	c.rack("RETAINS")
	c.Show(photoOf(laid(t, "H8=A I8=T")))
	c.Must(api.Command{Cmd: api.CmdEndTurn})
	c.Must(daemontest.Play("G8=C"))
	c.finish()
	c.NewGame("Cy", "Ben")
	c.Must(daemontest.Play("H8=O I8=X"))

	p := c.phone("#/games")
	p.sees("Unfinished")
	p.inspect("games")
	found := func(want string) {
		t.Helper()
		await[bool](p, `all(".games .result bdi").map(nameOf).join(" ") === %s`, want)
	}
	found("Cy Ben Ann Ben")
	p.tap("Search by player, word or date")
	p.fill("To", "2001-01-01")
	p.tap("Search")
	p.sees("No game fits")
	p.fill("To", await[string](p, `new Date().toLocaleDateString("sv")`))
	p.fill("Word", "ox")
	p.tap("Search")
	found("Cy Ben")
	p.inspect("search")

	// A page that was opened offline fills itself in.
	p.fail()
	p.tap("Players")
	p.sees("The table cannot be reached")
	p.mend()
	p.sees("CAT 5")
	p.inspect("players")
	p.tap("AT 4")
	p.scores("4 5")
	p.tapOn(".sheet button")
	p.scores("4 0")
	p.shows(".replay .photo")
	p.sees("Download GCG")
	p.sees(". Word list: Built in.")
	p.tap("Review this game")
	p.tapOn(".review .sheet button")
	p.tap("Show the best")
	await[bool](p, `all(".square.hint .tile").length === 7`)
	p.tap("Close")

	// A position's own tiles are on the board before the first turn.
	c.Must(api.Command{Cmd: api.CmdTakeUp, Record: "15/15/15/15/15/15/15/7AT6/15/15/15/15/15/15/15 / 0/4 0"})
	c.Must(daemontest.Play("G8=C"))
	p.tap("Games")
	p.tapOn(`a[href$="` + c.State().Game + `"]`)
	p.scores("5 4")
	p.tap("Back")
	p.scores("0 4")
	p.hears("G8", "empty")
	p.hears("H8", "A")
	p.sees("began from a position, which GCG cannot hold")
	if got := string(p.downloaded("Download CGP")); !strings.Contains(got, "/6CAT6/") {
		t.Errorf("got %q", got)
	}
}

// TestBrowserLooks sets a game in full swing on each kind of screen. The manual's pictures come from it.
func TestBrowserLooks(t *testing.T) {
	c := newClub(t)
	c.start(api.NewGame{Players: []string{"Ada", "Grace"}, Settings: []byte(`{"clock":1500}`)})
	turns := pretendGame(t, 2, 3).Turns
	const shown = 14
	c.playOut(turns[:shown-1])
	c.Show(photoOf(turns[shown-1].Board))
	c.Must(api.Command{Cmd: api.CmdEndTurn})
	c.rack(english.Format(turns[shown].Rack))

	seat, television := c.seated("Ada"), c.phone("")
	television.size(1600, 900)
	television.shows(".photo")
	seat.tap("Hint")
	seat.has(".advice")
	seat.tap("More", "Enter or check a play")
	seat.size(375, 640) // what a browser's bars leave of a small phone
	await[bool](seat, `scope.scrollHeight <= scope.clientHeight`)
	seat.inspect("short")
	seat.size(390, 780)
	seat.tap("Close")
	for _, theme := range []string{"light", "dark"} {
		for name, p := range map[string]*phone{"phone": seat, "television": television} {
			p.theme(theme)
			p.has("[data-theme=" + theme + "]")
			p.inspect(name + "-" + theme)
		}
	}
	await[bool](television, `document.documentElement.scrollHeight <= innerHeight && all(".panel").length === 3`)
	seat.tap("Settings", "Dark colours", "Close")
	seat.has("[data-theme=light]")

	c.NewGame("Ada", "Grace", "Bartholomew Fotherington-Smythe", "Zoë")
	c.playOut(pretendGame(t, 4, 3).Turns[:8])
	seat.sees("Bartholomew")
	television.inspect("television-four")
	for name, size := range map[string][2]int64{"small": {320, 568}, "landscape": {780, 360}, "tablet": {820, 1180}} {
		seat.size(size[0], size[1])
		seat.inspect(name)
	}
}
