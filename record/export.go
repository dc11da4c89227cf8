package record

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
	"github.com/scrabbletron/scrabbletron/referee"
)

// An Ending is a way to count the tiles that are left when a player goes out.
type Ending uint8

// The endings. Both give two players the same margin.
const (
	AsPlayed         Ending = iota
	BoxEnding               // the player gains the others' tiles, and they lose them
	TournamentEnding        // the player gains them twice over, which is what other programs expect
)

// ExportOptions say how a game is written. The zero value writes all of it, as it was played.
type ExportOptions struct {
	Ending    Ending
	HideRacks bool // no tile is named that has not been on the board or counted at the end, and no note is kept
}

// sheet returns a game's lines and rules as the options want them.
func (o ExportOptions) sheet(g *referee.Game) ([]referee.Line, referee.Rules) {
	lines, rules := slices.Clone(g.Sheet()), g.Setup().Rules
	// The lines of the ending already count the tiles that a recount names.
	lines = slices.DeleteFunc(lines, func(line referee.Line) bool { return line.Kind == referee.Recount })
	if doubled := o.Ending == TournamentEnding; o.Ending != AsPlayed && doubled != rules.DoubleLeftover {
		rules.DoubleLeftover = doubled
		lines = recount(g, lines, doubled)
	}
	for i, line := range lines {
		if o.HideRacks && !isCount(line) {
			lines[i].Rack, lines[i].Returned = line.Tiles.Rack(), nil
		}
	}
	return lines, rules
}

func recount(g *referee.Game, lines []referee.Line, doubled bool) []referee.Line {
	out := slices.IndexFunc(lines, func(line referee.Line) bool { return line.Kind == referee.Out })
	if out < 0 {
		return lines
	}
	set, totals := g.Setup().Tiles, make([]int, len(g.Seats()))
	for i, seat := range g.Seats() {
		totals[i] = seat.Score
	}
	for _, line := range lines[out:] {
		totals[line.Player] -= line.Score
	}
	lines = slices.DeleteFunc(lines, func(line referee.Line) bool { return line.Kind == referee.Leftover })
	if lines[out].Score = set.Sum(lines[out].Rack); doubled {
		lines[out].Score *= 2
	}
	for i, seat := range slices.Backward(g.Seats()) {
		if !doubled && len(seat.Rack) > 0 {
			lines = slices.Insert(lines, out+1, referee.Line{Kind: referee.Leftover, Player: i, Score: -set.Sum(seat.Rack), Rack: seat.Rack})
		}
	}
	for i := out; i < len(lines); i++ {
		totals[lines[i].Player] += lines[i].Score
		lines[i].Total = totals[lines[i].Player]
	}
	return lines
}

// knownList matches the names that other programs have for their word lists. They fail on any other.
var knownList = regexp.MustCompile(`^(NWL|TWL|OTCWL|OWL|CSW|RD|FRA|ODS|FISE|FILE|DSW|OSPS|NSF|DISC)\d+$`)

// ExportCGP writes the position that a game has reached, as one line. Its scores are as played.
func ExportCGP(g *referee.Game, o ExportOptions) []byte {
	setup, seats, rules := g.Setup(), g.Seats(), g.Setup().Rules
	p := Position{Set: setup.Tiles, Board: *g.Board(), Scoreless: g.Scoreless(), Operations: map[string]string{
		"cr": string(rules.Challenge), "etl": strconv.Itoa(rules.ExchangeMinimum),
	}}
	for _, seat := range slices.Concat(seats[g.Turn():], seats[:g.Turn()]) {
		if o.HideRacks {
			seat.Rack = nil
		}
		p.Racks, p.Scores = append(p.Racks, seat.Rack), append(p.Scores, seat.Score)
	}
	if rules.Challenge == referee.Points {
		p.Operations["cr"] = strconv.Itoa(rules.ChallengePoints) + "pt"
	}
	if rules.ScorelessRounds > 0 {
		p.Operations["mcnz"] = strconv.Itoa(rules.ScorelessRounds * len(seats))
	}
	if knownList.MatchString(strings.ToUpper(setup.WordList)) {
		p.Operations["lex"] = strings.ToUpper(setup.WordList)
	}
	return []byte(p.CGP() + "\n")
}

// ExportCSV writes the score sheet for a spreadsheet, which will take no name or reason for a formula.
func ExportCSV(g *referee.Game, o ExportOptions) []byte {
	setup := g.Setup()
	lines, _ := o.sheet(g)
	rows := [][]string{{"turn", "player", "action", "place", "words", "rack", "score", "total", "note"}}
	for _, line := range lines {
		var turn, place string
		if line.Turn > 0 {
			turn = strconv.Itoa(line.Turn)
		}
		words := make([]string, len(line.Words))
		for i, word := range line.Words {
			place, words[i] = line.Words[0].Place(), setup.Tiles.Format(word.Tiles)
		}
		rows = append(rows, []string{
			turn, textfile.AsText(setup.Players[line.Player].Name), string(line.Kind), place, strings.Join(words, " "), formatRack(line.Rack, setup.Tiles),
			strconv.Itoa(line.Score), strconv.Itoa(line.Total), textfile.AsText(remark(line, setup.Tiles)),
		})
	}
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(rows) // a buffer takes everything
	// Excel reads UTF-8 only after a byte-order mark.
	if bytes.ContainsFunc(out.Bytes(), func(r rune) bool { return r > unicode.MaxASCII }) {
		return append([]byte("\ufeff"), out.Bytes()...)
	}
	return out.Bytes()
}

func remark(line referee.Line, set *board.TileSet) string {
	switch {
	case line.Kind == referee.Exchange && line.Count > 0:
		return "exchanged " + exchanged(line, set)
	case len(line.Allowed) > 0:
		return "allowed " + strings.Join(line.Allowed, " ")
	}
	return line.Reason
}

// exchanged names the tiles if all are known, and otherwise counts them.
func exchanged(line referee.Line, set *board.TileSet) string {
	if line.Count > 0 && len(line.Returned) == line.Count {
		return formatRack(line.Returned, set)
	}
	return strconv.Itoa(line.Count)
}
