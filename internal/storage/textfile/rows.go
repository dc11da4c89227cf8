package textfile

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Separators are the characters that may divide cells, in order of preference.
const Separators = ",;\t|"

// brokenCell is what a spreadsheet shows for a formula that failed. It is no comment.
var brokenCell = regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?])`)

// A Row is a line of a table that holds something.
type Row struct {
	Line  int      // counted from 1, as an editor shows it
	Text  string   // the line, trimmed
	Cells []string // trimmed and unquoted; a cell between two separators is empty
}

// Errorf returns an error that names the row's line.
func (r Row) Errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", r.Line, fmt.Errorf(format, args...))
}

// Fields returns the row's words, whichever separators and spaces lie between them.
func (r Row) Fields() []string {
	return strings.Fields(strings.Join(r.Cells, " "))
}

// Record returns the row's cells as CSV has them. Unlike Cells, it divides nothing at spaces, and keeps
// apostrophes and other quotation marks that are part of a cell.
func (r Row) Record() []string { return Split(r.Text, separatorOf(Unquoted(r.Text))) }

// Rows decodes a table, a row to a line. Cells are separated by commas, semicolons, tabs or bars, or by spaces on a
// line with none of those. A cell in double quotes may hold separators, and line breaks, which become spaces.
// Empty rows, lines that begin with #, Markdown's fences and a spreadsheet's "sep=" line are left out.
func Rows(data []byte) ([]Row, error) {
	rows, err := RowsWithComments(data)
	return slices.DeleteFunc(rows, func(row Row) bool {
		bare := withoutMargins(row.Text)
		return strings.HasPrefix(bare, "#") && !brokenCell.MatchString(bare)
	}), err
}

// RowsWithComments is [Rows] for a table whose first cell may begin with #.
func RowsWithComments(data []byte) ([]Row, error) {
	lines, err := Lines(data)
	if err != nil {
		return nil, err
	}
	var rows []Row
	cellCount := 0
	for i := 0; i < len(lines); i++ {
		number, last := i+1, lastLineOfRow(lines, i)
		line := strings.Join(lines[i:last+1], " ")
		i = last
		bare := withoutMargins(line)
		if bare == "" || strings.HasPrefix(bare, "```") || strings.EqualFold(bare, "sep=") {
			continue
		}
		rows = append(rows, Row{Line: number, Text: strings.TrimSpace(line), Cells: cells(strings.Trim(line, " \n"))})
		cellCount += len(rows[len(rows)-1].Cells)
		if cellCount > maxCells {
			return nil, fmt.Errorf("the file has more than the limit of %d cells", maxCells)
		}
	}
	return rows, nil
}

var (
	opensCell  = regexp.MustCompile(`(^|[,;\t])"\pL([^"]|"")*$`)
	closesCell = regexp.MustCompile(`^([^"]|"")*"($|[,;\t])`)
)

// lastLineOfRow follows a quoted cell with line breaks in it. A quotation mark that is not soon closed is a slip,
// and must not hide the rows below it.
func lastLineOfRow(lines []string, first int) int {
	const maxCellLines = 5
	if strings.Count(lines[first], `"`)%2 == 0 || lines[first][0] == '#' || !opensCell.MatchString(lines[first]) {
		return first
	}
	for i := first + 1; i < min(len(lines), first+maxCellLines); i++ {
		if !strings.Contains(lines[i], `"`) {
			continue
		}
		if closesCell.MatchString(lines[i]) {
			return i
		}
		break
	}
	return first
}

func withoutMargins(line string) string { return strings.Trim(line, Separators+" \"\n") }

func cells(line string) []string {
	var parts []string
	if separator := separatorOf(Unquoted(line)); separator != 0 {
		parts = Split(line, separator)
	} else if separator = separatorOf(line); separator != 0 {
		// A spreadsheet quotes a whole line that was pasted into one cell.
		parts = strings.Split(line, string(separator))
	} else {
		parts = strings.Fields(line)
	}
	for i, part := range parts {
		parts[i] = strings.Trim(part, " \t\"'“”‘’")
	}
	return parts
}

var (
	quotedCell = regexp.MustCompile(`(^|[,;\t|]) *"([^"]|"")*"`)
	loneQuote  = regexp.MustCompile(`(^|[,;\t|]) *" *[,;\t|]`) // how boards mark a triple-letter square
	proseComma = regexp.MustCompile(`\pL{2}, \pL{2}`)
)

// Unquoted returns a line without its quoted cells, so that every separator left in it divides cells.
func Unquoted(line string) string {
	if !strings.Contains(line, `"`) {
		return line
	}
	return quotedCell.ReplaceAllString(line, `$1""`)
}

// separatorOf returns 0 for a line with no separator. A comma between words gives way to any other separator, since
// a spreadsheet that writes semicolons or tabs does not quote a cell for its commas.
func separatorOf(line string) rune {
	// A tab that only trails a line of spaced cells is not its separator.
	line = strings.TrimRight(line, "\t ")
	if strings.Contains(line, ", ") && strings.ContainsAny(line, Separators[1:]) {
		line = proseComma.ReplaceAllString(line, "")
	}
	for _, separator := range Separators {
		if strings.ContainsRune(line, separator) {
			return separator
		}
	}
	return 0
}

// Split reads one line as CSV with the given separator, or as a single cell if that is 0. Where the quotation
// marks break CSV's rules, as typed ones may, they are ordinary characters.
func Split(line string, separator rune) []string {
	separator = cmp.Or(separator, '\x1f') // ASCII's unit separator, which nobody types
	// A word list has millions of lines with no quotation mark.
	if strings.Contains(line, `"`) && !loneQuote.MatchString(line) {
		reader := csv.NewReader(strings.NewReader(line))
		reader.Comma = separator
		reader.TrimLeadingSpace = separator != '\t' // or it would take an empty cell's tab for a space
		if record, err := reader.Read(); err == nil {
			return record
		}
	}
	return strings.Split(line, string(separator))
}

// AsText returns a cell for export, with an apostrophe before it if a spreadsheet would take it for a formula.
func AsText(cell string) string {
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
		return "'" + cell
	}
	return cell
}
