package record

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
	"github.com/scrabbletron/scrabbletron/referee"
)

const cellSeparators = textfile.Separators

// A ScoreSheet is each turn's score, as a player wrote it down.
type ScoreSheet struct {
	Scores []int    // in the order of play
	Names  []string // of the players, if the sheet has a column or a line for each
}

// ParseScoreSheet reads the scores of turns, not running totals: in a row, one a
// line, in a column for each player, or after each player's name. A pass is 0,
// "-" or "pass". Titles, turn numbers, a line of totals and the columns that a
// heading calls words or totals are left out.
func ParseScoreSheet(data []byte) (*ScoreSheet, error) {
	rows, err := scoreRows(data)
	if err != nil {
		return nil, err
	}
	var lines []scoreLine
	for _, row := range rows {
		if line := readScoreLine(row); line.words+len(line.scores) > 0 {
			lines = append(lines, line)
		}
	}
	bare := slices.IndexFunc(lines, func(l scoreLine) bool { return l.label == "" && !l.isTitle() })
	if bare < 0 {
		return readByName(lines)
	}
	for i, line := range lines {
		if i < bare && (!line.isTitle() || line.isRowOf(lines[bare])) || i >= bare && (line.label != "" || line.bad != "") {
			return nil, line.mistake()
		}
	}
	sheet, columns := &ScoreSheet{}, readColumns(lines[bare:])
	for _, row := range columns {
		sheet.Scores = append(sheet.Scores, row...)
	}
	if bare > 0 && len(columns) > 1 {
		sheet.Names = columnNames(lines[bare-1].Row, len(columns[0]))
	}
	return sheet, nil
}

// A scoreLine is a row of a score sheet, divided into a label and scores.
type scoreLine struct {
	textfile.Row
	label  string // the words before the first score
	scores []int
	bad    string // the first later word that is not a score
	words  int
}

func parseScore(text string) (int, bool) {
	switch text = strings.ToLower(strings.TrimRight(text, ",;.")); {
	case slices.Contains([]string{"-", "–", "pass", "exchange", "exch", "swap"}, text):
		return 0, true
	case strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")"): // a spreadsheet's minus
		return parsePoints("-" + strings.TrimPrefix(text[1:len(text)-1], "-"))
	}
	return parsePoints(text)
}

func isScore(text string) bool {
	_, ok := parseScore(text)
	return ok
}

// numberedPlayer matches a name whose digit would otherwise be read as a score.
var numberedPlayer = regexp.MustCompile(`(?i)^((?:player|team) [1-4]) ([-+−(\d]|pass\b)`)

func readScoreLine(row textfile.Row) scoreLine {
	line, fields := scoreLine{Row: row}, row.Fields()
	text := numberedPlayer.ReplaceAllString(strings.Join(fields, " "), "$1: $2")
	if name, rest, found := strings.Cut(text, ":"); found && name != "" && !strings.ContainsAny(name[:1], digits) {
		line.label, line.words, fields = name, 1, strings.Fields(rest)
	}
	for _, field := range fields {
		score, ok := parseScore(field)
		switch {
		case ok:
			line.scores = append(line.scores, score)
		case len(line.scores) == 0 && !strings.ContainsAny(field[:1], digits+"+-"):
			line.label, line.words = strings.TrimSpace(line.label+" "+field), line.words+1
		case line.bad == "":
			line.bad = field
			fallthrough
		default:
			line.words++
		}
	}
	return line
}

// isTitle wants a real word, so that a mistyped first score is not passed over.
func (l scoreLine) isTitle() bool {
	worded := l.words > 1 || l.label != "" && !strings.ContainsAny(l.label, digits)
	return worded && l.words >= len(l.scores)
}

// isRowOf reports whether a line has the cells of a table's row, and a score in one of them.
func (l scoreLine) isRowOf(table scoreLine) bool {
	return len(l.scores) > 0 && strings.ContainsAny(l.Text, cellSeparators) && len(l.Cells) == len(table.Cells) && len(l.Fields()) == len(table.Fields())
}

func (l scoreLine) mistake() error {
	if l.bad == "" {
		l.bad = l.label
	}
	return l.Errorf("%q is not a score", l.bad)
}

func readColumns(lines []scoreLine) [][]int {
	fullest := slices.MaxFunc(lines, func(a, b scoreLine) int { return len(a.scores) - len(b.scores) })
	rows, numbered := make([][]int, len(lines)), len(lines) > 2 && lines[0].scores[0] <= 1
	for i, line := range lines {
		rows[i] = line.inColumnsOf(fullest, i == len(lines)-1)
		numbered = numbered && len(rows[i]) > 1 && rows[i][0] == rows[0][0]+i
	}
	for i := 0; numbered && i < len(rows); i++ {
		rows[i] = rows[i][1:]
	}
	if endsInTotals(rows) {
		rows = rows[:len(rows)-1]
	}
	return fillLastRound(rows)
}

// fillLastRound pads a round that the end of the game cut short, if a full row of leftover points follows it.
// Each of those then stays with the player in whose column it is written.
func fillLastRound(rows [][]int) [][]int {
	cut := len(rows) - 2
	if cut < 1 {
		return rows
	}
	leftovers := rows[cut+1]
	players := len(leftovers)
	ragged := slices.ContainsFunc(rows[:cut], func(row []int) bool { return len(row) != players })
	if !ragged && players <= referee.MaxPlayers && len(rows[cut]) < players && slices.Min(leftovers) < 0 {
		rows[cut] = slices.Concat(rows[cut], make([]int, players-len(rows[cut])))
	}
	return rows
}

// endsInTotals wants enough rows that a last round cannot equal all the others by chance.
func endsInTotals(rows [][]int) bool {
	const enough = 6
	last := rows[len(rows)-1]
	sums := make([]int, len(last))
	for _, row := range rows[:len(rows)-1] {
		for column, score := range row[:min(len(row), len(sums))] {
			sums[column] += score
		}
	}
	return len(rows) >= enough && len(last) >= referee.MinPlayers && slices.Equal(sums, last)
}

// inColumnsOf reads an empty cell of a table as a turn with no score, but for those that end the last row.
func (l scoreLine) inColumnsOf(full scoreLine, last bool) []int {
	if len(l.scores) == len(full.scores) || len(l.Cells) != len(full.Cells) || len(l.Fields()) > len(l.Cells) {
		return l.scores
	}
	var scores []int
	for column, cell := range l.Cells {
		if score, ok := parseScore(cell); ok || full.Cells[column] != "" {
			scores = append(scores, score)
		}
	}
	for last && len(scores) > len(l.scores) && scores[len(scores)-1] == 0 {
		scores = scores[:len(scores)-1]
	}
	return scores
}

// columnNames takes no names from words that only spaces divide, as those may be a title.
func columnNames(heading textfile.Row, columns int) []string {
	names := slices.DeleteFunc(slices.Clone(heading.Cells), func(cell string) bool { return cell == "" })
	if !strings.ContainsAny(heading.Text, cellSeparators) || columns < referee.MinPlayers || columns > referee.MaxPlayers || len(names) < columns || len(names) > columns+1 {
		return nil
	}
	names = names[len(names)-columns:]
	for i, name := range names {
		if names[i] = scoreColumn.ReplaceAllString(name, ""); names[i] == "" {
			return nil
		}
	}
	return names
}

// readByName deals out, a round at a time, scores that follow their players' names.
func readByName(lines []scoreLine) (*ScoreSheet, error) {
	sheet, byName := &ScoreSheet{}, map[string][]int{}
	for i, line := range lines {
		repeats := slices.ContainsFunc(lines[i+1:], func(l scoreLine) bool { return strings.EqualFold(l.label, line.label) })
		if len(sheet.Names) == 0 && !repeats && line.isTitle() {
			continue
		}
		if line.bad != "" || len(line.scores) == 0 {
			return nil, line.mistake()
		}
		key := strings.ToLower(line.label)
		if byName[key] == nil {
			sheet.Names = append(sheet.Names, line.label)
		}
		if len(sheet.Names) > referee.MaxPlayers {
			return nil, line.Errorf("%s would be player %d, and a game has at most %d", line.label, len(sheet.Names), referee.MaxPlayers)
		}
		byName[key] = append(byName[key], line.scores...)
	}
	if len(sheet.Names) == 0 {
		return nil, errors.New("there are no scores here: write each turn's score in the order of play")
	}
	for seat, name := range sheet.Names {
		for round, score := range byName[strings.ToLower(name)] {
			at := round*len(sheet.Names) + seat
			sheet.Scores = append(sheet.Scores, make([]int, max(0, at+1-len(sheet.Scores)))...)
			sheet.Scores[at] = score
		}
	}
	if len(sheet.Names) < referee.MinPlayers {
		sheet.Names = nil
	}
	return sheet, nil
}
