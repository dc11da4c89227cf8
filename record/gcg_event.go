package record

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/referee"
)

// An event is the words of a line after its nickname: [RACK] ACTION [WORD] [SCORE [TOTAL]] and any remarks.
type event struct {
	nick, rack, action, word string
	figures                  []string
}

func splitEvent(text string) (event, error) {
	nick, rest, found := strings.Cut(text, ": ")
	if strings.Contains(nick, " ") || !found {
		nick, rest, found = strings.Cut(text, ":")
	}
	e, fields := event{nick: strings.TrimSpace(nick)}, strings.Fields(rest)
	if !found || e.nick == "" {
		return e, errors.New("a move begins with >, a nickname and a colon")
	}
	if len(fields) > 0 && !strings.ContainsAny(fields[0], "(-"+digits) {
		e.rack, fields = fields[0], fields[1:]
	}
	if len(fields) == 0 {
		return e, errors.New("the move is missing")
	}
	e.action, e.figures = fields[0], fields[1:]
	if e.action[0] != '(' && e.action[0] != '-' {
		if len(e.figures) == 0 {
			return e, fmt.Errorf("%q is not a move: a play is a rack, a place, a word, a score and a total", rest)
		}
		e.word, e.figures = e.figures[0], e.figures[1:]
	}
	return e, nil
}

// figure returns the score (0) or the total (1), if the line gives it.
func (e event) figure(i int) (n int, given bool, err error) {
	if i >= len(e.figures) || i == 1 && !strings.ContainsAny(e.figures[i], digits) {
		return 0, false, nil
	}
	n, ok := parsePoints(strings.TrimRight(e.figures[i], ",;"))
	if !ok {
		return 0, false, fmt.Errorf("%q is not a number of points", e.figures[i])
	}
	return n, true, nil
}

func (r *Record) readEvent(line gcgLine) error {
	e, err := splitEvent(line.rest)
	if err != nil {
		return err
	}
	m := move{line: line.Line, rack: r.readRack(e.rack)}
	if m.player, err = r.seat(e.nick); err != nil {
		return err
	}
	written, given, err := e.figure(0)
	if err != nil {
		return err
	}
	m.score = written
	what, err := r.readAction(e, &m)
	if err != nil {
		return err
	}
	if given && m.score != written {
		return fmt.Errorf("%s scores %d, not %d", what, m.score, written)
	}
	p := &r.players[m.player]
	p.total, p.rack = p.total+m.score, nil
	r.moves = append(r.moves, m)
	if written, given, err = e.figure(1); given && written != p.total {
		return fmt.Errorf("%s's total is %d, not %d", p.nick, p.total, written)
	}
	return err
}

// readAction fills a move in, corrects its score wherever that can be worked out, and returns its name for a message.
func (r *Record) readAction(e event, m *move) (what string, err error) {
	switch action := strings.ToLower(e.action); {
	case action == "--":
		return "taking the play back", r.withdraw(m)
	case action == "-" || action == "-0":
		m.kind, m.score = referee.Pass, 0
		return "a pass", nil
	case action[0] == '-':
		m.kind, m.score = referee.Exchange, 0
		r.readExchange(e.action[1:], m)
		return "an exchange", nil
	case action[0] == '(' && len(e.figures) == 0:
		return "", fmt.Errorf("the points for %s are missing", e.action)
	case action == "(challenge)":
		m.kind = referee.Challenge
	case action == "(time)":
		m.kind, m.score = referee.Overtime, min(m.score, -m.score)
		return "a time penalty", nil
	case action[0] == '(':
		return "the rack " + e.action, r.countLeftover(e, m)
	default:
		return e.word + " at " + e.action, r.lay(e, m)
	}
	return "", nil
}

func (r *Record) readExchange(text string, m *move) {
	if count, err := strconv.Atoi(text); err == nil {
		m.count = max(count, 0)
	} else if m.tiles = r.readRack(text); !strings.EqualFold(text, "UNKNOWN") {
		m.count = len(m.tiles) + strings.Count(text, "_")
	}
}

func (r *Record) withdraw(m *move) error {
	last := len(r.moves) - 1
	for last >= 0 && (r.moves[last].noted || r.moves[last].kind == referee.Overtime || r.moves[last].kind == referee.LostTurn) {
		last--
	}
	if last < 0 || r.moves[last].kind != referee.Play || r.moves[last].player != m.player {
		return fmt.Errorf("the move before is not a play by %s, so there is none to take back", r.players[m.player].nick)
	}
	m.kind, m.score, m.play = referee.Withdrawn, -r.moves[last].score, r.moves[last].play
	for _, p := range m.play {
		r.board[p.Square] = board.Empty
	}
	return nil
}

func (r *Record) countLeftover(e event, m *move) error {
	var err error
	if m.tiles, err = r.set.ParseRack(bracketed(strings.Trim(e.action, "()"))); err != nil {
		return fmt.Errorf("the leftover tiles %s: %w", e.action, err)
	}
	sum := r.set.Sum(m.tiles)
	switch {
	case m.score < 0 || m.score == 0 && (e.rack != "" || strings.Contains(e.figures[0], "-")):
		m.kind, m.score = referee.Leftover, -sum
	case m.score == sum || m.score == 2*sum:
		m.kind = referee.Out
	default:
		return fmt.Errorf("going out against %s scores %d, or %d by the box's rules, not %d", e.action, 2*sum, sum, m.score)
	}
	if slices.ContainsFunc(r.moves, func(old move) bool {
		return old.kind == m.kind && (m.kind == referee.Out || old.player == m.player)
	}) {
		return fmt.Errorf("the leftover tiles %s are counted a second time", e.action)
	}
	return nil
}

// checkEnding refuses leftover tiles that are both doubled for one player and taken from another.
func (r *Record) checkEnding() error {
	out, ok := r.find(referee.Out)
	if _, subtracted := r.find(referee.Leftover); ok && subtracted && out.score != r.set.Sum(out.tiles) {
		return fmt.Errorf("line %d: going out scores %d, not %d, when the others lose their own tiles", out.line, r.set.Sum(out.tiles), out.score)
	}
	return nil
}

func (r *Record) find(kind referee.Kind) (move, bool) {
	if i := slices.IndexFunc(r.moves, func(m move) bool { return m.kind == kind }); i >= 0 {
		return r.moves[i], true
	}
	return move{}, false
}
