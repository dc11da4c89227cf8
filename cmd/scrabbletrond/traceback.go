package main

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/referee"
)

// A tracing is one run of the traceback command.
type tracing struct {
	evidence               record.Evidence
	equipment              func() (referee.Setup, error)
	scores, players, words string
	json                   bool
	save                   int
	dir                    stateDir
}

func tracebackCommand(flags *flag.FlagSet) action {
	t := tracing{equipment: equipmentFlags(flags)}
	flags.StringVar(&t.scores, "scores", "", "the score sheet's `file`: each turn's score in order, then any adjustments at the end")
	flags.StringVar(&t.players, "players", "", "the `number` of players, or their names joined by commas; by default those that the sheet names, or 2")
	flags.StringVar(&t.words, "lexicon", "", "the word list's `file`, which rules no order out but finds the likely ones first; if left out, the built-in English list")
	flags.DurationVar(&t.evidence.TimeLimit, "time-limit", record.DefaultTimeLimit, "how long to search")
	flags.IntVar(&t.evidence.MaxOrders, "max-orders", record.DefaultMaxOrders, "the most orders to find")
	flags.BoolVar(&t.json, "json", false, "print a line of JSON for each order")
	flags.IntVar(&t.save, "save", 0, "store the order of this `number` as a game")
	t.dir.declare(flags)
	return t.run
}

func (t *tracing) run(ctx context.Context, args []string, std stdio) error {
	switch {
	case len(args) != 1:
		return usageError("name one board: a photo, or a CGP or CSV file")
	case t.scores == "":
		return usageError("name the score sheet with --scores")
	case t.evidence.TimeLimit <= 0 || t.evidence.MaxOrders <= 0 || t.save < 0:
		return usageError("--time-limit, --max-orders and --save must be above 0")
	}
	given, err := t.gather(args[0], std)
	if err != nil {
		return err
	}
	answers, err := record.Traceback(ctx, t.evidence)
	if err != nil && ctx.Err() == nil && isPhoto(args[0]) {
		return fmt.Errorf("%w\nIf the photo was misread, save what \"scrabbletrond read\" prints, correct it and give that as the board", err)
	} else if err != nil {
		return err
	}
	if err := t.print(std.out, answers, given.Players); err != nil {
		return err
	}
	switch {
	case len(answers.Orders) == 0:
		return fmt.Errorf("the search was cut short before any order was found: %s", answers.CutShort)
	case answers.CutShort != "":
		_, _ = fmt.Fprintf(std.err, "The search was cut short: %s. There may be other orders.\n", answers.CutShort)
	}
	return t.store(answers.Orders, given, std)
}

// gather fills the evidence in, and returns the setup for a stored game.
func (t *tracing) gather(path string, std stdio) (referee.Setup, error) {
	given, err := t.equipment()
	if err != nil {
		return given, err
	}
	sheet, err := textfile.Parse(t.scores, record.ParseScoreSheet)
	if err != nil {
		return given, err
	}
	if given.Players, err = tracedPlayers(t.players, sheet.Names); err != nil {
		return given, err
	}
	position, err := readFinishedBoard(path, given.Tiles, std)
	if err != nil {
		return given, err
	}
	e := &t.evidence
	e.Board, e.Set, e.Layout, e.Scores, e.Players = position.Board, position.Set, given.Layout, sheet.Scores, len(given.Players)
	words, err := lexicon.Open(t.words, e.Set, userCacheDir())
	if told := (notices{to: std.err}); words != nil {
		e.Words = words
		told.tell(words.Notice())
	} else if t.words == "" {
		told.tell("there is no word list for these tiles, so the likeliest orders are not put first: name one with --lexicon")
	}
	return given, err
}

func tracedPlayers(flagged string, onSheet []string) ([]referee.Player, error) {
	names := onSheet
	var n int
	if _, err := fmt.Sscanf(flagged+"\n", "%d\n", &n); err != nil && flagged != "" {
		names = strings.Split(flagged, ",")
	}
	if n = cmp.Or(n, len(names), referee.MinPlayers); n < referee.MinPlayers || n > referee.MaxPlayers || flagged == "0" {
		return nil, usageError(fmt.Sprintf("--players takes a number from %d to %d, or that many names joined by commas", referee.MinPlayers, referee.MaxPlayers))
	}
	if len(onSheet) > 0 && len(onSheet) != n {
		return nil, fmt.Errorf("--players says %d, and the score sheet names %s", n, strings.Join(onSheet, ", "))
	}
	players := make([]referee.Player, n)
	for i := range players {
		if players[i].Name = fmt.Sprint("Player ", i+1); i < len(names) {
			players[i].Name = strings.TrimSpace(names[i])
		}
	}
	return players, nil
}

func readFinishedBoard(path string, set *board.TileSet, std stdio) (*record.Position, error) {
	if isPhoto(path) {
		set = cmp.Or(set, board.English())
		view, err := readPhoto(path, set, std.err)
		if err != nil {
			return nil, err
		}
		return &record.Position{Set: set, Board: *view.Board()}, nil
	}
	name, data, err := loadPositions(path, std.in)
	if err != nil {
		return nil, err
	}
	position, err := record.ParseBoard(data, set)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return position, nil
}

type tracedOrder struct {
	Order    int          `json:"order"`
	Turns    []tracedTurn `json:"turns"`
	CutShort string       `json:"cut_short,omitempty"`
}

type tracedTurn struct {
	Turn   int               `json:"turn"`
	Player int               `json:"player"`
	Kind   referee.Kind      `json:"kind"`
	Place  string            `json:"place,omitempty"`
	Words  []string          `json:"words,omitempty"`
	Tiles  map[string]string `json:"tiles,omitempty"`
	Score  int               `json:"score"`
	Total  int               `json:"total"`
}

func (t *tracing) describe(order record.Order) []tracedTurn {
	turns := make([]tracedTurn, len(order.Lines))
	for i, line := range order.Lines {
		turns[i] = tracedTurn{Turn: line.Turn, Player: line.Player, Kind: line.Kind, Tiles: t.evidence.Set.FormatPlay(line.Tiles), Score: line.Score, Total: line.Total}
		for _, word := range line.Words {
			turns[i].Place, turns[i].Words = line.Words[0].Place(), append(turns[i].Words, t.evidence.Set.Format(word.Tiles))
		}
	}
	return turns
}

// print writes JSON, or the first order whole and of the others only the turns that differ from it.
func (t *tracing) print(out io.Writer, answers *record.Answers, players []referee.Player) error {
	table, inFirst := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0), map[string]bool{}
	for i, order := range answers.Orders {
		turns := t.describe(order)
		if t.json {
			if err := json.NewEncoder(out).Encode(tracedOrder{i + 1, turns, answers.CutShort}); err != nil {
				return err
			}
			continue
		}
		if i == 0 {
			_, _ = fmt.Fprintf(table, "Order 1 of %d\nTurn\tPlayer\tPlay\tScore\tTotal\n", len(answers.Orders))
		} else {
			_, _ = fmt.Fprintf(table, "\nOrder %d differs in these turns\n", i+1)
		}
		for _, turn := range turns {
			key := fmt.Sprint(turn)
			if !inFirst[key] {
				what := cmp.Or(strings.TrimSpace(turn.Place+" "+strings.Join(turn.Words, ", ")), string(turn.Kind))
				_, _ = fmt.Fprintf(table, "%4d\t%s\t%s\t%5d\t%5d\n", turn.Turn, players[turn.Player].Name, what, turn.Score, turn.Total)
			}
			inFirst[key] = inFirst[key] || i == 0
		}
	}
	return table.Flush()
}

func (t *tracing) store(orders []record.Order, given referee.Setup, std stdio) error {
	if t.save == 0 {
		return nil
	}
	if t.save > len(orders) {
		return fmt.Errorf("there is no order %d to store: the last is %d", t.save, len(orders))
	}
	game, err := orders[t.save-1].Game(given)
	if err != nil {
		return fmt.Errorf("order %d cannot be stored: %w", t.save, err)
	}
	games, err := visitGames(&t.dir, true)
	if err != nil {
		return err
	}
	defer games.Close()
	id, err := games.Add(game)
	if err == nil {
		_, _ = fmt.Fprintf(std.err, "Order %d is stored as the game %s.\n", t.save, id)
	}
	return err
}
