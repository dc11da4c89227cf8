package hall

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

const maxRosterFile = 128 << 10

// moreColumns finds a second cell, such as a rating. "Smith, Bob" is one name.
var moreColumns = regexp.MustCompile(`[;\t]\s*[^\s;]|,[^\s,]|,\s*\d`)

// heading is what a spreadsheet has above its column of names.
var heading = regexp.MustCompile(`(?i)^(((full|player'?s?) )?names?|players?|roster):?$`)

// readRoster reads one name a line, as an editor or a spreadsheet's one column gives them.
func readRoster(path string) ([]string, error) {
	data, err := textfile.Read(path, maxRosterFile)
	if err != nil {
		return nil, err
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	names, lines := []string{}, map[string]int{}
	for i, line := range strings.Split(text, "\n") {
		name := nameOn(line)
		switch {
		case name == "" || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "sep="):
			continue
		case len(names) == 0 && heading.MatchString(name):
			continue
		case utf8.RuneCountInString(name) > referee.MaxNameLength || strings.ContainsFunc(name, unicode.IsControl):
			return nil, fmt.Errorf("%s: line %d: a name is at most %d printable characters", path, i+1, referee.MaxNameLength)
		case moreColumns.MatchString(strings.TrimSpace(line)):
			return nil, fmt.Errorf("%s: line %d: a roster has only names; save that column alone", path, i+1)
		case lines[identity(name)] != 0:
			return nil, fmt.Errorf("%s: line %d: %s is also on line %d; give two players two names", path, i+1, name, lines[identity(name)])
		}
		names, lines[identity(name)] = append(names, name), i+1
	}
	return names, nil
}

// nameOn drops a spreadsheet's empty cells and quotes.
func nameOn(line string) string {
	name := strings.Trim(strings.Join(strings.Fields(line), " "), ",; ")
	if len(name) > 1 && name[0] == '"' && name[len(name)-1] == '"' {
		name = strings.ReplaceAll(name[1:len(name)-1], `""`, `"`)
	}
	return strings.TrimSpace(name)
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

// setRoster shares a roster that has changed. A hall with none publishes none, so a second one can just watch.
func (h *Hall) setRoster(roster []string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if roster == nil || h.roster != nil && slices.Equal(h.roster, roster) {
		return
	}
	h.roster, h.standingsVersion = roster, h.touch()
	payload, _ := json.Marshal(api.Roster{Players: roster}) // strings always marshal
	h.client.Publish(api.HallRoster, payload, true)
}
