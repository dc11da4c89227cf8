package record

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/referee"
)

// A Position is a moment of a game. Only Set is needed to write one.
type Position struct {
	Set       *board.TileSet
	Layout    *board.Layout // nil unless the file draws its own premiums
	Board     board.Board
	Racks     []board.Rack // the player to move first; a rack may be partial or empty
	Scores    []int        // in the same order
	Scoreless int          // the current run of scoreless turns
	// Operations are CGP's settings by name: "lex" is the word list, "ld" the tile set.
	Operations map[string]string
}

// Rack returns what is known of the rack of the player to move.
func (p *Position) Rack() board.Rack {
	if len(p.Racks) == 0 {
		return nil
	}
	return p.Racks[0]
}

// ParseCGP reads one line of CGP. All after the board may be left out, and "?"
// on the board is a blank that has not been named. With a nil set, the tiles
// are those that the line's "ld" names or its "lex" implies, or English. No tile counts are enforced.
func ParseCGP(line string, set *board.TileSet) (*Position, error) {
	fields := strings.Fields(strings.Trim(line, "\" \t\n"))
	if len(fields) == 0 {
		return nil, errors.New("the position is empty")
	}
	// Operations may follow any of the four fields.
	n := 1
	for n < min(len(fields), 4) && !startsOperations(fields[n:]) {
		n++
	}
	p := &Position{Set: set, Operations: parseOperations(fields[n:])}
	if set == nil {
		var err error
		if p.Set, err = namedSet(cmp.Or(p.Operations["ld"], board.TileSetNameFor(p.Operations["lex"]))); err != nil {
			return nil, err
		}
	}
	for i, read := range []func(string) error{p.readRows, p.readRacks, p.readScores, p.readScoreless}[:n] {
		if err := read(fields[i]); err != nil {
			return nil, err
		}
	}
	players := max(2, len(p.Racks), len(p.Scores))
	if players > referee.MaxPlayers {
		return nil, fmt.Errorf("the position has %d players, and a game has at most %d", players, referee.MaxPlayers)
	}
	p.Racks = append(p.Racks, make([]board.Rack, players-len(p.Racks))...)
	p.Scores = append(p.Scores, make([]int, players-len(p.Scores))...)
	return p, nil
}

func startsOperations(fields []string) bool {
	return len(fields) > 1 && strings.HasSuffix(fields[1], ";") && slices.Contains([]string{"lex", "ld"}, strings.ToLower(fields[0]))
}

func parseOperations(fields []string) map[string]string {
	operations := map[string]string{}
	for operation := range strings.SplitSeq(strings.Join(fields, " "), ";") {
		if name, value, _ := strings.Cut(strings.TrimSpace(operation), " "); name != "" {
			operations[strings.ToLower(name)] = value
		}
	}
	return operations
}

var sharedLayout = sync.OnceValue(board.Standard)

// standardLayout returns a copy, as a game's layout is its caller's to change.
func standardLayout() *board.Layout { return new(*sharedLayout()) }

var builtinSets = sync.OnceValue(func() map[string]*board.TileSet {
	sets := map[string]*board.TileSet{"": board.English()}
	for _, name := range board.TileSetNames() {
		if set, err := board.OpenTileSet(name); err == nil {
			sets[name] = set
		}
	}
	return sets
})

// namedSet never opens a file, because the name comes from a record that anybody may have written.
func namedSet(name string) (*board.TileSet, error) {
	if set, ok := builtinSets()[strings.ToLower(name)]; ok {
		return set, nil
	}
	return nil, fmt.Errorf("the tile set %q is not built in: name its file", name)
}

func (p *Position) readRows(text string) error {
	rows := strings.Split(text, "/")
	if len(rows) != board.Size {
		return fmt.Errorf("a CGP board has %d rows joined by /, and this has %d", board.Size, len(rows))
	}
	for r, row := range rows {
		tiles, err := cgpRow(row, p.Set)
		if err != nil {
			return fmt.Errorf("row %d: %w", r+1, err)
		}
		copy(p.Board[board.At(r, 0):], tiles)
	}
	return nil
}

const digits = "0123456789"

func cgpRow(row string, set *board.TileSet) ([]board.Tile, error) {
	var tiles []board.Tile
	for row != "" {
		end := strings.IndexAny(row+"0", digits)
		run, err := set.ParseTiles(row[:end])
		if err != nil {
			return nil, err
		}
		rest := strings.TrimLeft(row[end:], digits)
		number := row[end : len(row)-len(rest)]
		gap, err := strconv.Atoi("0" + number)
		if err != nil || gap > board.Size {
			return nil, fmt.Errorf("%s empty squares do not fit a row of %d", number, board.Size)
		}
		tiles, row = append(append(tiles, run...), make([]board.Tile, gap)...), rest
	}
	if len(tiles) != board.Size {
		return nil, errRowWidth(len(tiles))
	}
	return tiles, nil
}

func errRowWidth(n int) error {
	return fmt.Errorf("a row has %d squares, and this has %d", board.Size, n)
}

func (p *Position) readRacks(text string) error {
	for tiles := range strings.SplitSeq(text, "/") {
		rack, err := parseRack(tiles, p.Set)
		if err != nil {
			return err
		}
		p.Racks = append(p.Racks, rack)
	}
	return nil
}

func parseRack(text string, set *board.TileSet) (board.Rack, error) {
	rack, err := set.ParseRack(text)
	if err != nil {
		return nil, fmt.Errorf("the rack %q: %w", text, err)
	}
	if len(rack) > board.RackSize {
		return nil, fmt.Errorf("the rack %q has %d tiles, and a rack holds %d", text, len(rack), board.RackSize)
	}
	return rack, nil
}

func (p *Position) readScores(text string) error {
	for figure := range strings.SplitSeq(text, "/") {
		score, ok := parsePoints(figure)
		if !ok {
			return fmt.Errorf("%q is not a score: write the scores like 120/98", figure)
		}
		p.Scores = append(p.Scores, score)
	}
	return nil
}

func (p *Position) readScoreless(text string) error {
	n, ok := parsePoints(strings.TrimRight(text, ",;"))
	if !ok || n < 0 {
		return fmt.Errorf("%q is not a count of scoreless turns", text)
	}
	p.Scoreless = n
	return nil
}

// maxPoints is far beyond any game, and keeps sums from overflowing.
const maxPoints = 99999

var minusSigns = strings.NewReplacer("+-", "-", "−", "-", "–", "-")

// parsePoints reads a whole number as records and spreadsheets write one: 12, +12, +-12, −12 or 12.0.
func parsePoints(text string) (int, bool) {
	whole, fraction, _ := strings.Cut(minusSigns.Replace(norm.NFKC.String(text)), ".")
	n, err := strconv.Atoi(whole)
	return n, err == nil && -maxPoints <= n && n <= maxPoints && len(fraction) < 3 && strings.Trim(fraction, "0") == ""
}

// CGP writes the position as one line, with no line end. A built-in tile set
// other than English is named in it. CGP cannot hold a layout.
func (p *Position) CGP() string {
	players := max(2, len(p.Racks), len(p.Scores))
	racks, scores := make([]string, players), slices.Repeat([]string{"0"}, players)
	for i, rack := range p.Racks {
		racks[i] = formatRack(rack, p.Set)
	}
	for i, score := range p.Scores {
		scores[i] = strconv.Itoa(score)
	}
	line := fmt.Sprintf("%s %s %s %d", p.formatRows(), strings.Join(racks, "/"), strings.Join(scores, "/"), p.Scoreless)
	operations := map[string]string{}
	if name := foreignSetName(p.Set); name != "" {
		operations["ld"] = name
	}
	maps.Copy(operations, p.Operations)
	for _, name := range slices.Sorted(maps.Keys(operations)) {
		line += " " + oneLine(strings.ReplaceAll(name+" "+operations[name], ";", " ")) + ";"
	}
	return line
}

// foreignSetName is empty for the English set, which every program assumes.
func foreignSetName(set *board.TileSet) string {
	if set.Equal(builtinSets()[""]) {
		return ""
	}
	return set.Name()
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// formatRack puts blanks first, as other programs do.
func formatRack(rack board.Rack, set *board.TileSet) string {
	sorted := rack.Sorted()
	letters := len(sorted) - rack.Count(board.Blank)
	return strings.Repeat("?", len(sorted)-letters) + set.Format(sorted[:letters])
}

func (p *Position) formatRows() string {
	rows := make([]string, board.Size)
	for s, gap := 0, 0; s < board.Squares; s++ {
		tile := p.Board[s : s+1]
		if tile[0] == board.Empty {
			gap++
		}
		if gap > 0 && (tile[0] != board.Empty || s%board.Size == board.Size-1) {
			rows[s/board.Size] += strconv.Itoa(gap)
			gap = 0
		}
		rows[s/board.Size] += p.Set.Format(tile)
	}
	return strings.Join(rows, "/")
}
