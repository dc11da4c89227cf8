package record

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
)

// What people write on a score sheet beside the scores.
var (
	ruleOrDate = regexp.MustCompile(`^([-=_:+ ]*[-=_]{3}[-=_:+ ]*|\d{4}([-/.]\d\d?){2}|(\d\d?[-/.]){2}\d{4})$`)
	totalsRow  = regexp.MustCompile(`(?i)^(totals?|sum|final)( scores?)?:?( [-+−(\d]|$)`)
	turnsRow   = regexp.MustCompile(`(?i)^(turn|round|move|player|name)s?:? 1 2 3( \d+)*$`)
	turnMark   = regexp.MustCompile(`(?i)^(?:(?:turn|round|move) (\d+)[.):]?(?: |$)|(\d+)[.):] |(\d+) \pL{2})`)

	otherColumn = regexp.MustCompile(`(?i)^((\S+ )?(total|word)|totals|words|cumulative|turn|round|move|play|no\.?|` +
		`action|place|rack|notes?|remarks?|comments?)$`)
	wordFirst    = regexp.MustCompile(`^\pL+($|[^\pL\d])`)
	playerColumn = regexp.MustCompile(`(?i)^(player|name)$`)
	scoreColumn  = regexp.MustCompile(`(?i)(^| )(scores?|points)$`)
)

// scoreRows returns a sheet's rows without its ruled lines, remarks, totals, words and turn numbers.
func scoreRows(data []byte) ([]textfile.Row, error) {
	rows, err := textfile.Rows(data)
	for i, row := range rows {
		rows[i].Cells = withoutRemark(row.Cells)
	}
	rows = slices.DeleteFunc(rows, func(row textfile.Row) bool {
		text := strings.Join(row.Fields(), " ")
		return ruleOrDate.MatchString(text) || totalsRow.MatchString(text) || turnsRow.MatchString(text)
	})
	dropTextColumns(rows)
	for i := 0; i+1 < len(rows); i++ {
		if isHeading(rows[i], rows[i+1]) {
			keepScoreColumns(rows[i:])
			break
		}
	}
	dropTurnMarks(rows)
	return rows, err
}

// withoutRemark drops what follows a lone #, and the brackets round a list.
func withoutRemark(cells []string) []string {
	for i, cell := range cells {
		text, _, remarked := strings.Cut(" "+cell+" ", " # ")
		if cells[i] = strings.Trim(text, " []"); remarked {
			return cells[:i+1]
		}
	}
	return cells
}

// dropTextColumns drops the last columns of a table while they hold remarks and no points, whatever their heading.
func dropTextColumns(rows []textfile.Row) {
	first := slices.IndexFunc(rows, func(row textfile.Row) bool { return slices.ContainsFunc(row.Cells, isScore) })
	if first < 1 || !strings.ContainsAny(rows[first-1].Text, cellSeparators) {
		return
	}
	table := rows[first-1:]
	for last := len(table[0].Cells) - 1; last > 0 && isTextColumn(table, last); last-- {
		for i, row := range table {
			table[i].Cells = row.Cells[:min(len(row.Cells), last)]
		}
	}
}

// isTextColumn wants two remarks unless the heading names it, so that one mistyped score is still reported.
func isTextColumn(table []textfile.Row, column int) bool {
	heading, remarks := table[0].Cells[column], 0
	for _, row := range table[1:] {
		cells := row.Cells[min(len(row.Cells), column):]
		if slices.ContainsFunc(cells, isPoints) {
			return false
		}
		if len(cells) > 0 && !isScore(cells[0]) && wordFirst.MatchString(cells[0]) {
			remarks++
		}
	}
	return !playerColumn.MatchString(heading) && (remarks > 1 || otherColumn.MatchString(heading))
}

// isHeading reports whether a row names the columns below it, and one of them holds something other than scores.
func isHeading(row, next textfile.Row) bool {
	others := count(row.Cells, otherColumn.MatchString) + count(row.Cells, playerColumn.MatchString)
	// Words that only spaces divide may be a title, unless every one is a heading.
	divided := strings.ContainsAny(row.Text, cellSeparators) || others+count(row.Cells, scoreColumn.MatchString) == len(row.Cells)
	return others > 0 && divided && len(row.Cells) > 1 && len(row.Cells) == len(next.Cells) && !slices.ContainsFunc(row.Cells, isPoints)
}

// keepScoreColumns leaves a table its scores, after the player's name if a column holds that.
func keepScoreColumns(table []textfile.Row) {
	heading := table[0].Cells
	// With a row for each turn, every column but its player and its score is something else.
	byTurn := count(heading, playerColumn.MatchString) == 1 && count(heading, scoreColumn.MatchString) == 1
	for i, row := range table {
		var kept []string
		for column, cell := range row.Cells {
			switch named := column < len(heading); {
			case named && otherColumn.MatchString(heading[column]):
			case named && playerColumn.MatchString(heading[column]) && i > 0 && cell != "":
				if isPoints(cell) {
					cell = "Player " + cell
				}
				kept = slices.Insert(kept, 0, cell+":")
			case !byTurn || named && scoreColumn.MatchString(heading[column]):
				kept = append(kept, cell)
			}
		}
		table[i].Cells = kept
	}
}

// dropTurnMarks takes "Turn 3:", "3)" or the 3 before a name from rows that count up from 1.
func dropTurnMarks(rows []textfile.Row) {
	last := 0
	for i, row := range rows {
		match := turnMark.FindStringSubmatch(strings.Join(row.Fields(), " "))
		if match == nil || match[3] != "" && isScore(row.Fields()[1]) { // a score, and then a pass
			continue
		}
		// A title may be "Round 1" too, and the turns of a round may share its number.
		turn, _ := strconv.Atoi(match[1] + match[2] + match[3])
		if turn < 1 || turn > last+1 {
			continue
		}
		words := 1
		if match[1] != "" {
			words = 2
		}
		rows[i].Cells, last = withoutWords(row.Cells, words), turn
	}
}

// withoutWords drops the first n words, and the cells that they leave empty.
func withoutWords(cells []string, n int) []string {
	for n > 0 {
		words := strings.Fields(cells[0])
		if len(words) > n {
			return append([]string{strings.Join(words[n:], " ")}, cells[1:]...)
		}
		cells, n = cells[1:], n-len(words)
	}
	return cells
}
