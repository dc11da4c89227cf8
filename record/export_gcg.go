package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/referee"
)

// tournamentBag is the fewest tiles in the bag with which other programs allow an exchange.
const tournamentBag = 7

// ExportGCG writes a game as a GCG record, in only the forms that Macondo and
// Quackle read. What those cannot say goes into notes, from which [Import] gets
// the same game back. A game that was taken up from a position is refused.
func ExportGCG(g *referee.Game, o ExportOptions) ([]byte, error) {
	return new(gcgWriter).write(g, o)
}

// ExportQuackle is [ExportGCG] with a tournament's ending, whatever the options say. Quackle has no line for a
// player's own leftover tiles, so those go into notes, and its totals lack them.
func ExportQuackle(g *referee.Game, o ExportOptions) ([]byte, error) {
	o.Ending = TournamentEnding
	return (&gcgWriter{forQuackle: true}).write(g, o)
}

func (w *gcgWriter) write(g *referee.Game, o ExportOptions) ([]byte, error) {
	w.setup = g.Setup()
	if w.setup.From != nil {
		return nil, errors.New("GCG starts from an empty board, and this game was taken up from a position: export it as CGP or CSV")
	}
	var lines []referee.Line
	lines, w.setup.Rules = o.sheet(g)
	w.totals, w.owed = make([]int, len(w.setup.Players)), make([]int, len(w.setup.Players))
	w.header()
	var comments map[int][]string
	if !o.HideRacks {
		w.completeRacks(lines, g.Seats())
		comments = placeComments(g, len(lines))
	}
	// Macondo ends the game at a time penalty, so only those that come last are written as such.
	last := len(lines)
	for g.Phase() == referee.Over && last > 0 && lines[last-1].Kind == referee.Overtime {
		last--
	}
	w.comments(comments[0])
	for i, line := range lines[:last] {
		w.line(line)
		w.comments(comments[i+1])
	}
	if g.Phase() >= referee.Counting && !slices.ContainsFunc(lines, isCount) {
		w.note(g.Turn(), referee.Finish, "")
	}
	for i, line := range lines[last:] {
		w.eventWithRack(line, 1, "(time)")
		w.comments(comments[last+i+1])
	}
	w.footer(g, o.HideRacks)
	return []byte(w.text.String()), nil
}

func isCount(line referee.Line) bool {
	return line.Kind == referee.Out || line.Kind == referee.Leftover
}

type gcgWriter struct {
	text   strings.Builder
	setup  referee.Setup
	nicks  []string
	board  board.Board
	totals []int // as written
	owed   []int // points that only notes have mentioned so far

	forQuackle bool
}

func (w *gcgWriter) pragma(name, text string) {
	w.text.WriteString(oneLine("#"+name+" "+escape(oneLine(text))) + "\n")
}

func (w *gcgWriter) note(player int, what referee.Kind, text string) {
	w.pragma("note", fmt.Sprintf("%s%s %s %s", notePrefix, w.nicks[player], what, text))
}

func (w *gcgWriter) event(player int, rack board.Rack, action string, score int) {
	w.totals[player] += score
	points := fmt.Sprintf("%+d", score)
	if action == "--" || action == "(time)" || action[0] == '(' && action != "(challenge)" && len(rack) > 0 {
		points = fmt.Sprintf("-%d", -score) // even for no points
	}
	fmt.Fprintf(&w.text, ">%s: %s %s %s %d\n", w.nicks[player], formatRack(rack, w.setup.Tiles), action, points, w.totals[player])
}

func (w *gcgWriter) header() {
	w.pragma("character-encoding", "UTF-8")
	for i, player := range w.setup.Players {
		nick := strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return r
			}
			return '_'
		}, player.Name)
		for slices.Contains(w.nicks, nick) {
			nick += strconv.Itoa(i + 1)
		}
		w.nicks = append(w.nicks, nick)
		w.pragma("player"+strconv.Itoa(i+1), nick+" "+player.Name)
	}
	w.pragma("description", describe(w.setup))
	if list := strings.ToUpper(w.setup.WordList); knownList.MatchString(list) {
		w.pragma("lexicon", list)
	}
	if name := foreignSetName(w.setup.Tiles); name != "" {
		w.pragma("tile-distribution", name)
	}
}

func (w *gcgWriter) bag(laid int) int {
	return w.setup.Tiles.Total() - laid - len(w.setup.Players)*board.RackSize
}

// completeRacks adds to each rack what its player's later turns show, where no
// tile was drawn in between. Other programs need whole racks to follow an endgame.
func (w *gcgWriter) completeRacks(lines []referee.Line, seats []referee.Seat) {
	laid, later := 0, make([]board.Rack, len(seats))
	for _, line := range lines {
		laid += tilesLaid(line)
	}
	for i, seat := range seats {
		later[i] = seat.Rack
	}
	withdrawn := make([]bool, len(seats))
	for i, line := range slices.Backward(lines) {
		laid -= tilesLaid(line)
		shown := later[line.Player]
		switch {
		case line.Kind == referee.Exchange:
			shown = nil
		case line.Kind == referee.Play && !withdrawn[line.Player]:
			if shown = slices.Concat(shown, line.Tiles.Rack()); w.bag(laid) > 0 {
				shown = nil
			}
		case !isTurn(line.Kind) && line.Kind != referee.Withdrawn:
			continue
		}
		if _, more := line.Rack.Without(shown); len(line.Rack)+len(more) <= board.RackSize {
			lines[i].Rack = slices.Concat(line.Rack, more)
		}
		later[line.Player], withdrawn[line.Player] = lines[i].Rack, line.Kind == referee.Withdrawn
	}
}

func tilesLaid(line referee.Line) int {
	if line.Kind == referee.Withdrawn {
		return -len(line.Tiles)
	}
	return len(line.Tiles)
}

func (w *gcgWriter) line(line referee.Line) {
	set := w.setup.Tiles
	switch {
	case line.Kind == referee.Play:
		w.event(line.Player, line.Rack, line.Words[0].Place()+" "+dotted(set, &w.board, line.Words[0]), line.Score)
		w.board = *w.board.With(line.Tiles)
	case line.Kind == referee.Withdrawn:
		w.event(line.Player, line.Rack, "--", line.Score)
		for _, p := range line.Tiles {
			w.board[p.Square] = board.Empty
		}
	case isTurn(line.Kind):
		w.scorelessTurn(line)
	case line.Kind == referee.Challenge && line.Score > 0:
		w.eventWithRack(line, 1, "(challenge)")
	case line.Kind == referee.Out:
		w.event(line.Player, nil, "("+formatRack(line.Rack, set)+")", line.Score)
	case line.Kind == referee.Leftover && w.forQuackle:
		w.note(line.Player, line.Kind, fmt.Sprintf("%+d %s", line.Score, formatRack(line.Rack, set)))
		w.totals[line.Player] += line.Score
	case line.Kind == referee.Leftover:
		w.event(line.Player, line.Rack, "("+formatRack(line.Rack, set)+")", line.Score)
	case line.Kind == referee.Resign || line.Kind == referee.Forfeit:
		w.note(line.Player, line.Kind, "")
	default:
		w.note(line.Player, line.Kind, fmt.Sprintf("%+d %s", line.Score, line.Reason))
		w.owed[line.Player] += line.Score
	}
}

// dotted spells a word that is about to be laid, with a dot for each tile that is already on the board.
func dotted(set *board.TileSet, before *board.Board, word board.Word) string {
	var text strings.Builder
	for i := range word.Tiles {
		if before[word.Square(i)] != board.Empty {
			text.WriteByte('.')
		} else {
			text.WriteString(set.Format(word.Tiles[i : i+1]))
		}
	}
	return text.String()
}

func (w *gcgWriter) scorelessTurn(line referee.Line) {
	if line.Kind == referee.Exchange && line.Count > 0 && w.bag(w.board.Count()) >= tournamentBag {
		w.eventWithRack(line, line.Count, "-"+exchanged(line, w.setup.Tiles))
		return
	}
	w.eventWithRack(line, 1, "-")
	switch line.Kind {
	case referee.Exchange:
		w.note(line.Player, line.Kind, exchanged(line, w.setup.Tiles))
	case referee.LostTurn:
		w.note(line.Player, line.Kind, "")
	default:
	}
}

// eventWithRack fills a rack up to the tiles that other programs insist on, and notes what was really known.
func (w *gcgWriter) eventWithRack(line referee.Line, least int, action string) {
	rack := line.Rack
	if len(rack) < least {
		spare, _ := w.setup.Tiles.Unseen(&w.board).Without(rack)
		rack = slices.Concat(rack, spare[:min(len(spare), least-len(rack))])
	}
	w.event(line.Player, rack, action, line.Score)
	if len(rack) > len(line.Rack) {
		w.note(line.Player, noteRack, cmp.Or(formatRack(line.Rack, w.setup.Tiles), "unknown"))
	}
}

func (w *gcgWriter) footer(g *referee.Game, hideRacks bool) {
	for player, points := range w.owed {
		if points != 0 {
			action := map[bool]string{true: "(challenge)", false: "(time)"}[points > 0]
			w.eventWithRack(referee.Line{Player: player, Score: points}, 1, action)
			w.note(player, noteBalance, "")
		}
	}
	if g.Phase() == referee.Over {
		return
	}
	for i, seat := range g.Seats() {
		if len(seat.Rack) > 0 && !hideRacks {
			w.pragma("rack"+strconv.Itoa(i+1), formatRack(seat.Rack, w.setup.Tiles))
		}
	}
	w.pragma("incomplete", "")
}
