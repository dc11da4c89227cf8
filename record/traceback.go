package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/referee"
)

// The limits of a traceback, unless [Evidence] sets others.
const (
	DefaultTimeLimit = 10 * time.Second
	DefaultMaxOrders = 1000
)

// maxScores is the longest score sheet.
const maxScores = 200

// Evidence is what is left of a game: its last board and its score sheet.
type Evidence struct {
	Board  board.Board    // blanks may be unnamed
	Set    *board.TileSet // English if nil
	Layout *board.Layout  // standard if nil
	// Scores go round the players, with 0 for a pass. The points won and lost for leftover tiles may follow.
	Scores  []int
	Players int // 2 if left at 0
	// Words, if given, rule no order out, as a phony may have stood. Orders that make only
	// its words on the way are looked for first, which is far quicker, and listed first.
	Words referee.WordList

	TimeLimit time.Duration
	MaxOrders int
}

// An Order is one way in which a game may have been played.
type Order struct {
	// Lines are the plays and passes, then any Out and Leftover lines. Turn is the place on the score sheet, from 1.
	Lines    []referee.Line
	evidence *Evidence
	unlisted int // words made on the way that the list lacks
}

// Answers are the orders of play that a traceback found.
type Answers struct {
	Orders   []Order
	CutShort string // the limit that stopped the search, as a phrase; empty if these are all
}

// A NoFitError names the first turn that no order of play can explain.
type NoFitError struct {
	Turn int // the place on the score sheet, from 1; one past its end if tiles are left
	Text string

	why *message.Message
}

func (e *NoFitError) Error() string { return e.Text }

// Message returns the text as data, for pages that put it into a player's language.
func (e *NoFitError) Message() *message.Message { return e.why }

// Traceback finds every order of play that leaves the board and earns the scores.
// If none fits, the error is a [*NoFitError]; if a limit ends the search, the answers say so.
func Traceback(ctx context.Context, e Evidence) (*Answers, error) {
	e.Set, e.Layout, e.Players = cmp.Or(e.Set, builtinSets()[""]), cmp.Or(e.Layout, standardLayout()), cmp.Or(e.Players, referee.MinPlayers)
	e.TimeLimit, e.MaxOrders = cmp.Or(e.TimeLimit, DefaultTimeLimit), cmp.Or(e.MaxOrders, DefaultMaxOrders)
	if err := e.check(); err != nil {
		return nil, err
	}
	limited, cancel := context.WithTimeout(ctx, e.TimeLimit)
	defer cancel()
	s := newSearch(limited, &e)
	var amongListed string
	if e.Words != nil {
		if s.run(true); !s.stopped && len(s.orders) > 0 {
			amongListed = ", after every order that makes only listed words was found"
		} else if !s.stopped {
			amongListed = "; if only listed words were made, " + e.noFit(s.furthest).Text
		}
	}
	s.run(false)
	slices.SortStableFunc(s.orders, func(a, b Order) int { return a.unlisted - b.unlisted })
	answers := &Answers{Orders: s.orders[:min(len(s.orders), e.MaxOrders)]}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case len(s.orders) > e.MaxOrders:
		answers.CutShort = fmt.Sprintf("more than %d orders fit", e.MaxOrders)
	case s.stopped:
		answers.CutShort = fmt.Sprintf("the time limit of %v ran out%s", e.TimeLimit, amongListed)
	case len(s.orders) == 0:
		return nil, e.noFit(s.furthest)
	}
	return answers, nil
}

func (e *Evidence) check() error {
	switch {
	case e.Players < referee.MinPlayers || e.Players > referee.MaxPlayers:
		return fmt.Errorf("a game has %d to %d players, not %d", referee.MinPlayers, referee.MaxPlayers, e.Players)
	case len(e.Scores) == 0 || len(e.Scores) > maxScores:
		return fmt.Errorf("a score sheet has 1 to %d scores, not %d", maxScores, len(e.Scores))
	case e.TimeLimit < 0 || e.MaxOrders < 0:
		return errors.New("a limit cannot be negative")
	case e.Board[e.Layout.Start] == board.Empty:
		return message.New("traceback.no_start", "square", e.Layout.Start)
	}
	apart := e.Board
	takeJoined(&apart, e.Layout.Start)
	if s := slices.IndexFunc(apart[:], func(t board.Tile) bool { return t != board.Empty }); s >= 0 {
		return message.New("traceback.apart", "square", board.Square(s))
	}
	return nil
}

func takeJoined(b *board.Board, s board.Square) {
	b[s] = board.Empty
	for side := range 4 {
		if next, ok := s.Step(board.Direction(side%2), side/2*2-1); ok && b[next] != board.Empty {
			takeJoined(b, next)
		}
	}
}

// isEnding reports whether the scores after the last play can be passes and
// adjustments. Points lost can be nothing else. Points won could be one more
// play, so they must be what the leftover tiles are worth, or what the others lost.
func (e *Evidence) isEnding(scores []int) bool {
	won, lost := 0, 0
	for _, score := range scores {
		if score > 0 && won > 0 {
			return false
		}
		won, lost = won+max(score, 0), lost-min(score, 0)
	}
	left := e.Set.Sum(e.Set.Unseen(&e.Board))
	return won == 0 || won == lost || won == left || won == 2*left
}

func (e *Evidence) noFit(at progress) *NoFitError {
	var why *message.Message
	switch left, turn := e.Set.Unseen(&e.Board), at.turn+1; {
	case at.laid == e.Board.Count():
		why = message.New("traceback.bad_ending",
			"turn", turn, "rest", fmt.Sprint(e.Scores[at.turn:]), "count", len(left), "worth", e.Set.Sum(left))
	case at.turn == len(e.Scores):
		why = message.New("traceback.missing", "turn", turn, "laid", at.laid, "tiles", e.Board.Count())
	default:
		why = message.New("traceback.no_play",
			"turn", turn, "player", at.turn%e.Players+1, "score", e.Scores[at.turn])
	}
	if e.looksLikeTotals() {
		why = message.New("traceback.totals", "why", why)
	}
	tiles := slices.DeleteFunc(slices.Clone(e.Board[:]), func(t board.Tile) bool { return t == board.Empty })
	if _, extra := e.Set.Unseen(&board.Board{}).Without(tiles); len(extra) > 0 {
		why = message.New("traceback.misread", "why", why, "tiles", e.Set.Format(slices.Compact(extra.Sorted())))
	}
	return &NoFitError{Turn: at.turn + 1, Text: why.String(), why: why}
}

// looksLikeTotals reports whether no player's figure falls in the first five rounds.
func (e *Evidence) looksLikeTotals() bool {
	const rounds = 5
	for i := e.Players; i < rounds*e.Players; i++ {
		if i >= len(e.Scores) || e.Scores[i] < e.Scores[i-e.Players] {
			return false
		}
	}
	return true
}

// order writes out the sheet for some turns, of which the last lays the last tile.
func (e *Evidence) order(turns []board.Play) Order {
	var b board.Board
	lines, totals := make([]referee.Line, len(e.Scores)), make([]int, e.Players)
	for i, score := range e.Scores {
		lines[i] = referee.Line{Kind: referee.Pass, Turn: i + 1, Player: i % e.Players, Score: score, Event: -1}
		if i < len(turns) && len(turns[i]) > 0 {
			lines[i].Kind, lines[i].Tiles, lines[i].Words = referee.Play, slices.Clone(turns[i]), b.Words(turns[i])
			b = *b.With(turns[i])
		}
	}
	lines = append(lines[:len(turns)], e.ending(lines[len(turns):], lines[len(turns)-1].Player)...)
	order := Order{Lines: lines, evidence: e}
	for i, line := range lines {
		totals[line.Player] += line.Score
		lines[i].Total = totals[line.Player]
		order.unlisted += count(line.Words, e.isUnlisted)
	}
	return order
}

// ending gives points won to the player who went out, wherever they stand on the sheet, and points lost to the others.
func (e *Evidence) ending(lines []referee.Line, last int) []referee.Line {
	won := slices.IndexFunc(lines, func(line referee.Line) bool { return line.Score > 0 })
	counted := slices.IndexFunc(lines, func(line referee.Line) bool { return line.Score != 0 })
	inColumns, others := won < 0 || lines[won].Player == last, 0
	var ending []referee.Line
	for i, line := range lines {
		switch {
		case line.Score > 0:
			line.Kind, line.Player = referee.Out, last
		case !inColumns:
			line.Kind, line.Player = referee.Leftover, (last+1+others%(e.Players-1))%e.Players
			others++
		case won >= 0 || counted >= 0 && i >= counted:
			line.Kind = referee.Leftover
		}
		if line.Kind != referee.Leftover || line.Score != 0 {
			ending = append(ending, line)
		}
	}
	return ending
}

// isUnlisted passes a word that is on the last board, as every order makes it.
func (e *Evidence) isUnlisted(word board.Word) bool {
	return e.Words != nil && !slices.Contains(word.Tiles, board.Blank) && !e.Words.Has(word.Tiles) &&
		len(word.Tiles) < len(e.Board.WordAt(word.Start, word.Direction).Tiles)
}

// Game returns the order as a finished game under home rules, with the scores of
// the sheet. Given may name the players, the rules and the word list; see [Import].
func (o Order) Game(given referee.Setup) (*referee.Game, error) {
	e, rules := o.evidence, referee.Home()
	r := &Record{set: e.Set, layout: e.Layout, players: make([]player, e.Players)}
	left := e.Set.Unseen(&e.Board)
	// Which tiles were whose is known only when one of two players has gone out.
	known := false
	for _, line := range o.Lines {
		m := move{line: line.Turn, kind: line.Kind, player: line.Player, score: line.Score, play: line.Tiles}
		r.players[m.player].total = line.Total
		if line.Kind == referee.Out && e.Players == 2 && len(left) <= board.RackSize && (m.score == e.Set.Sum(left) || m.score == 2*e.Set.Sum(left)) {
			m.tiles, known, rules.DoubleLeftover = left, true, m.score != e.Set.Sum(left)
		}
		r.moves = append(r.moves, m)
	}
	for i, m := range r.moves {
		if m.kind == referee.Leftover && known {
			r.moves[i].kind = noteBalance // the referee counts these for itself
		} else if (m.kind == referee.Leftover || m.kind == referee.Out) && !known {
			r.moves[i].kind, r.moves[i].reason = referee.Adjustment, "leftover tiles"
		}
	}
	r.moves = append(r.moves, move{line: len(e.Scores) + 1, kind: referee.Finish})
	if given.Rules.Name == "" {
		given.Rules = rules
	}
	return r.game(given, "turn")
}
