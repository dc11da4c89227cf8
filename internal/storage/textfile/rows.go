package textfile

import (
	"fmt"
	"regexp"
	"strings"
)

const separators = ",;\t|"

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

// Rows decodes a table. Cells are separated by commas, semicolons, tabs or bars,
// or by spaces on a line with none of those. Empty rows, lines that begin with #,
// Markdown's fences and a spreadsheet's "sep=" line are left out.
func Rows(data []byte) ([]Row, error) {
	text, err := Decode(data)
	if err != nil {
		return nil, err
	}
	var rows []Row
	number := 0
	for line := range strings.Lines(text) {
		number++
		bare := strings.Trim(line, separators+" \"\n")
		if bare == "" || bare[0] == '#' && !brokenCell.MatchString(bare) || strings.HasPrefix(bare, "```") || strings.EqualFold(bare, "sep=") {
			continue
		}
		rows = append(rows, Row{Line: number, Text: strings.TrimSpace(line), Cells: cells(strings.Trim(line, " \n"))})
	}
	return rows, nil
}

func cells(line string) []string {
	parts := strings.Fields(line)
	for _, separator := range separators {
		// A tab that only trails a line of spaced cells is not its separator.
		if strings.ContainsRune(strings.TrimRight(line, "\t "), separator) {
			parts = strings.Split(line, string(separator))
			break
		}
	}
	for i, part := range parts {
		parts[i] = strings.Trim(part, " \t\"'“”‘’")
	}
	return parts
}

// AsText keeps a spreadsheet from taking a cell for a formula.
func AsText(cell string) string {
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
		return "'" + cell
	}
	return cell
}
