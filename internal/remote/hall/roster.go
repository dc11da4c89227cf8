package hall

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
	"github.com/scrabbletron/scrabbletron/referee"
)

const maxRosterFile = 128 << 10

// moreColumns finds a second cell, such as a rating. "Smith, Bob" is one name.
var moreColumns = regexp.MustCompile(`[;\t]\s*[^\s;]|,[^\s,]|,\s*\d`)

// heading is what a spreadsheet has above its column of names.
var heading = regexp.MustCompile(`(?i)^(((full|player'?s?) )?names?|players?|roster):?$`)

// year marks a line as a title.
var year = regexp.MustCompile(`\b(19|20)\d\d\b`)

// readRoster reads one name a line, as an editor or a spreadsheet's one column gives them.
func readRoster(path string) ([]string, error) {
	data, err := textfile.Read(path, maxRosterFile)
	if err != nil {
		return nil, err
	}
	names, err := parseRoster(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return names, nil
}

func parseRoster(data []byte) ([]string, error) {
	rows, err := textfile.RowsWithComments(data)
	if err != nil {
		return nil, err
	}
	rows = slices.DeleteFunc(rows, func(row textfile.Row) bool {
		name, _ := nameIn(row)
		return name == "" || strings.HasPrefix(row.Text, "#")
	})
	names, lines := []string{}, map[string]int{}
	for _, row := range rows[titleRows(rows):] {
		name, alone := nameIn(row)
		switch earlier := lines[identity(name)]; {
		case !alone:
			return nil, row.Errorf("a roster has only names; save that column alone")
		case utf8.RuneCountInString(name) > referee.MaxNameLength || strings.ContainsFunc(name, unicode.IsControl):
			return nil, row.Errorf("a name is at most %d printable characters", referee.MaxNameLength)
		case earlier != 0:
			return nil, row.Errorf("%s is also on line %d; give two players two names", name, earlier)
		}
		names = append(names, name)
		lines[identity(name)] = row.Line
	}
	return names, nil
}

// titleRows counts the rows above the first name: a heading with the titles above it, or a dated title that an empty
// line sets apart. Any other title cannot be told from a name.
func titleRows(rows []textfile.Row) int {
	const maxTitles = 3
	setApart := func(i int) bool { return rows[i].Line > rows[i-1].Line+1 }
	for i, row := range rows[:min(len(rows), maxTitles+1)] {
		name, _ := nameIn(row)
		if !heading.MatchString(name) {
			continue
		}
		// Below other names, "Player" may be one more.
		mayBeName := strings.EqualFold(name, "player") && i > 0 && !setApart(i) && !year.MatchString(rows[0].Text)
		if i == 0 || !mayBeName && i < len(rows)-1 {
			return i + 1
		}
	}
	if len(rows) > 2 && year.MatchString(rows[0].Text) && setApart(1) && !setApart(2) {
		return 1
	}
	return 0
}

// nameIn returns a row's name, and whether the row holds nothing else.
func nameIn(row textfile.Row) (name string, alone bool) {
	cells := slices.DeleteFunc(row.Record(), func(cell string) bool { return strings.Trim(cell, ",; \t") == "" })
	name = strings.Trim(row.Text, ",; ")
	if len(cells) == 1 {
		name = cells[0]
	}
	return strings.Join(strings.Fields(name), " "), len(cells) == 1 || !moreColumns.MatchString(row.Text)
}

// identity is the same for names that differ only in case or spacing, as one typed on a keypad may.
func identity(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), " ")) }

func (h *Hall) rereadRoster() error {
	if h.config.Roster == "" {
		return nil
	}
	roster, err := readRoster(h.config.Roster)
	if err == nil {
		h.setRoster(roster)
	}
	return err
}

// setRoster shares a roster, which is nil if the hall has none.
func (h *Hall) setRoster(roster []string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.shared != "" && slices.Equal(h.roster, roster) {
		return
	}
	h.roster, h.standingsVersion = roster, h.touch()
	h.share()
}
