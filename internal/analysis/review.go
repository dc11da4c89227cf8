// Package analysis studies whole games: it reviews those that people have
// played, and names the draws of the friendly deal.
package analysis

import (
	"context"
	"errors"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
	"github.com/scrabbletron/scrabbletron/strategy"
)

// A Review sets each turn of a game beside the highest scores that its rack allowed.
type Review struct {
	WordList string         `json:"word_list"`
	Graded   bool           `json:"graded"` // false if the list has no levels: then there are no everyday plays and no histograms
	Players  []PlayerReview `json:"players"`
	Turns    []TurnReview   `json:"turns"`
	// Advice, if it has been added, judges the same turns by the chance of winning.
	Advice *strategy.Review `json:"advice,omitempty"`
}

// A PlayerReview adds up one player's turns.
type PlayerReview struct {
	Name           string    `json:"name"`
	Score          int       `json:"score"`
	Turns          int       `json:"turns"`
	WholeRacks     int       `json:"whole_racks"`
	Missed         int       `json:"missed"`
	MissedEveryday int       `json:"missed_everyday"`
	Bingos         int       `json:"bingos"`
	MissedBingos   int       `json:"missed_bingos"`
	Words          Histogram `json:"words"`
}

// A TurnReview is a play, pass or exchange. Where only a part of the rack is
// known, the best plays use that part, and so more may have been missed.
type TurnReview struct {
	Turn      int          `json:"turn"` // as in [referee.Line]
	Player    int          `json:"player"`
	Kind      referee.Kind `json:"kind"` // Withdrawn for a play that was challenged off
	Rack      string       `json:"rack"`
	WholeRack bool         `json:"whole_rack"`
	Score     int          `json:"score"`

	Played      *ReviewedPlay `json:"played,omitempty"`
	Best        *ReviewedPlay `json:"best,omitempty"`
	Familiar    *ReviewedPlay `json:"best_familiar,omitempty"`
	Everyday    *ReviewedPlay `json:"best_everyday,omitempty"`
	MissedBingo *ReviewedPlay `json:"missed_bingo,omitempty"`

	Missed         int `json:"missed"` // points short of Best
	MissedEveryday int `json:"missed_everyday"`
}

// A ReviewedPlay is a play that was made, or could have been.
type ReviewedPlay struct {
	Play  board.Play        `json:"-"`
	Tiles map[string]string `json:"tiles"`
	Place string            `json:"place"`
	Word  string            `json:"word"` // the main one, with blanks in lower case
	Score int               `json:"score"`
	// Level is the narrowest that holds every word of the play, "unlisted", or "unknown" if a blank in one has no name.
	Level      string  `json:"level"`
	Commonness float64 `json:"commonness"` // of Word, on the Zipf scale
}

const (
	unlisted = "unlisted"
	unknown  = "unknown"
)

// levelsByReach go from the fewest words to the most.
var levelsByReach = [...]lexicon.Level{lexicon.Everyday, lexicon.Familiar, lexicon.All}

func (p *ReviewedPlay) points() int {
	if p == nil {
		return 0
	}
	return p.Score
}

type reviewer struct {
	solver   *hints.Solver
	words    *lexicon.Lexicon
	position hints.Position
	polite   bool
}

// ReviewGame reviews a game as far as it has gone. A polite review suggests no offensive word.
func ReviewGame(ctx context.Context, solver *hints.Solver, game *referee.Game, polite bool) (*Review, error) {
	setup, words := game.Setup(), solver.Lexicon()
	if !words.Tiles().Equal(setup.Tiles) {
		return nil, errors.New("the word list is spelt in other tiles than the game's")
	}
	start, err := referee.Restore(setup, nil)
	if err != nil {
		return nil, err
	}
	r := reviewer{solver, words, hints.Position{Board: start.Board(), Layout: setup.Layout, Players: len(setup.Players)}, polite}
	review := &Review{WordList: words.Name(), Graded: words.Graded(), Turns: []TurnReview{}}
	for _, seat := range game.Seats() {
		review.Players = append(review.Players, PlayerReview{Name: seat.Name, Score: seat.Score})
	}
	seats, bag := start.Seats(), start.Bag()
	for _, line := range turnsOf(game.Sheet()) {
		turn, err := r.turn(ctx, line)
		if err != nil {
			return nil, err
		}
		turn.WholeRack = len(line.Rack) >= seats[line.Player].Tiles
		review.add(turn)
		if line.Kind != referee.Play {
			continue
		}
		if word := line.Words[0]; review.Graded && !hasUnnamedBlank(word) {
			review.Players[line.Player].Words.count(len(word.Tiles), turn.Played.Commonness)
		}
		drawn := min(bag, len(line.Tiles))
		seats[line.Player].Tiles -= len(line.Tiles) - drawn
		bag, r.position.Board = bag-drawn, r.position.Board.With(line.Tiles)
	}
	return review, nil
}

// turnsOf returns the turns on which a player had a choice. A play that was challenged off has that as its kind.
func turnsOf(sheet []referee.Line) []referee.Line {
	var turns []referee.Line
	for _, line := range sheet {
		switch line.Kind {
		case referee.Play, referee.Pass, referee.Exchange:
			turns = append(turns, line)
		case referee.Withdrawn:
			turns[len(turns)-1].Kind, turns[len(turns)-1].Score = line.Kind, 0
		default:
		}
	}
	return turns
}

func (v *Review) add(turn TurnReview) {
	v.Turns = append(v.Turns, turn)
	p := &v.Players[turn.Player]
	p.Turns++
	p.Missed += turn.Missed
	p.MissedEveryday += turn.MissedEveryday
	if turn.WholeRack {
		p.WholeRacks++
	}
	if turn.Kind == referee.Play && len(turn.Played.Play) == board.RackSize {
		p.Bingos++
	}
	if turn.MissedBingo != nil {
		p.MissedBingos++
	}
}

func (r *reviewer) turn(ctx context.Context, line referee.Line) (TurnReview, error) {
	turn := TurnReview{Turn: line.Turn, Player: line.Player, Kind: line.Kind, Score: line.Score, Rack: r.words.Tiles().Format(line.Rack)}
	if len(line.Tiles) > 0 {
		turn.Played = r.describe(line.Tiles)
	}
	r.position.Rack = line.Rack
	for level, best := range map[lexicon.Level]**ReviewedPlay{lexicon.All: &turn.Best, lexicon.Familiar: &turn.Familiar, lexicon.Everyday: &turn.Everyday} {
		if level != lexicon.All && !r.words.Graded() {
			continue
		}
		found, err := r.solver.Find(ctx, r.position, hints.Options{Top: 1, Level: level, Polite: r.polite, Threads: 1})
		if err != nil {
			return turn, err
		}
		if len(found) > 0 {
			*best = r.describe(found[0].Play())
		}
		// Of plays that tie, the one that was made is the best.
		if line.Kind == referee.Play && turn.Played.Score == (*best).points() && r.within(line.Words, level) {
			*best = turn.Played
		}
	}
	turn.Missed, turn.MissedEveryday = max(0, turn.Best.points()-turn.Score), max(0, turn.Everyday.points()-turn.Score)
	var err error
	if (line.Kind != referee.Play || len(line.Tiles) < board.RackSize) && turn.Best.points() >= board.Bingo {
		turn.MissedBingo, err = r.bingo(ctx)
	}
	return turn, err
}

// bingo looks through every play, as the highest score may use fewer tiles.
func (r *reviewer) bingo(ctx context.Context) (*ReviewedPlay, error) {
	all, err := r.solver.Find(ctx, r.position, hints.Options{Polite: r.polite, Threads: 1})
	for _, hint := range all {
		if hint.Score >= board.Bingo && len(hint.Play()) == board.RackSize {
			return r.describe(hint.Play()), nil
		}
	}
	return nil, err
}

func (r *reviewer) within(words []board.Word, level lexicon.Level) bool {
	return !slices.ContainsFunc(words, func(word board.Word) bool { return !r.words.Within(word.Tiles, level) })
}

func (r *reviewer) describe(play board.Play) *ReviewedPlay {
	set, b := r.words.Tiles(), r.position.Board
	words := b.Words(play)
	p := &ReviewedPlay{
		Play: play, Tiles: set.FormatPlay(play), Place: words[0].Place(), Word: set.Format(words[0].Tiles),
		Score: r.position.Layout.Score(b, set, play), Level: unlisted, Commonness: r.words.Commonness(words[0].Tiles),
	}
	if spelt := slices.DeleteFunc(slices.Clone(words), hasUnnamedBlank); len(spelt) < len(words) && r.within(spelt, lexicon.All) {
		p.Level = unknown
		return p
	}
	for _, level := range slices.Backward(levelsByReach[:]) {
		if (level == lexicon.All || r.words.Graded()) && r.within(words, level) {
			p.Level = level.String()
		}
	}
	return p
}

func hasUnnamedBlank(word board.Word) bool { return slices.Contains(word.Tiles, board.Blank) }

// Chart returns the histogram of each player's words.
func (v *Review) Chart() Chart {
	var chart Chart
	for _, p := range v.Players {
		chart.Series = append(chart.Series, Series{p.Name, p.Words})
	}
	return chart
}
