package vision

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/referee"
)

// An outcome is what came of one press in a photographed game.
type outcome int

const (
	scoredRight outcome = iota
	askedInstead
	scoredWrong
	nothingScored // and there was no play to score
	outcomes
)

// A press is one photo of a game, read and judged.
type press struct {
	photo   string
	view    *View // nil if the photo was refused
	known   *board.Board
	truth   board.Play
	said    string
	outcome outcome
}

// replay takes a folder's photos through the reader and the referee, with no racks and no word list, so that the
// picture alone decides. docs/vision.md gives the folder's format.
func replay(b *testing.B, folder string, without step, each func(press)) {
	head, table, _ := strings.Cut(string(readFile(b, folder, "turns.tsv")), "\n")
	_, tiles, _ := strings.Cut(head, "tiles=")
	set, err := board.OpenTileSet(strings.Fields(tiles)[0])
	check(b, err)
	game, err := referee.New(referee.Setup{
		Players: []referee.Player{{Name: "North"}, {Name: "South"}},
		Rules:   referee.Home(), Tiles: set, Layout: board.Standard(),
	})
	check(b, err)
	r, err := NewReader(set)
	check(b, err)
	defer r.Close()
	r.without = without
	_, _ = r.Read(camera.Frame{Data: readFile(b, folder, "00.jpg")}, game.Board()) // a game starts even if this fails
	before := game
	for _, row := range tableRows(b, table) {
		photo, action := row[0], row[1]
		p := press{photo: filepath.Join(folder, photo), known: game.Board(), truth: parsePlay(b, set, row[3])}
		if photo != "-" {
			p.judge(r, game, readFile(b, p.photo), action)
			each(p)
		}
		switch action {
		case "play", "enter":
			before = game
			game, err = game.Apply(referee.Event{Kind: referee.Play, Player: game.Turn(), Tiles: p.truth})
			check(b, err)
		case "withdraw":
			game = before
		}
	}
}

func parsePlay(b *testing.B, set *board.TileSet, text string) board.Play {
	if text == "-" {
		return nil
	}
	tiles := map[string]string{}
	for _, field := range strings.Fields(text) {
		square, letter, _ := strings.Cut(field, "=")
		tiles[square] = letter
	}
	play, err := set.ParsePlay(tiles)
	check(b, err)
	return play
}

// judge presses end-turn, and answers no question but a true blank's letter.
func (p *press) judge(r *Reader, game *referee.Game, photo []byte, action string) {
	if p.outcome = nothingScored; action == "play" {
		p.outcome = askedInstead
	}
	view, err := r.Read(camera.Frame{Data: photo}, p.known)
	if err != nil {
		p.said = err.Error()
		return
	}
	p.view = view
	inquiry, unnamed := referee.Seen(&view.Sight), maps.Clone(r.set.FormatPlay(p.truth))
	for {
		next, question, err := inquiry.Verdict(game)
		switch {
		case err != nil:
			p.said = err.Error()
		case question != nil:
			p.said = question.Text
			letter := unnamed[question.Square]
			delete(unnamed, question.Square)
			named := r.set.Upper(letter)
			if question.Topic == referee.AskBlank && named != letter && inquiry.Answer(named) == nil {
				continue
			}
		case *next.Board() == *p.known.With(p.truth):
			p.outcome = scoredRight
			r.Confirm(view, next.Board())
		case action != "covered": // the next play may lie there already
			p.outcome = scoredWrong
		}
		return
	}
}
