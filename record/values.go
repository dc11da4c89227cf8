package record

import (
	"errors"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
)

// ParseValues reads a letter and its value from each line, and returns a copy of
// a tile set with those values. Its tiles keep their numbers; a letter that the
// file leaves out keeps its value, and one that the set lacks is added.
func ParseValues(data []byte, set *board.TileSet) (*board.TileSet, error) {
	rows, err := textfile.Rows(data)
	if err != nil {
		return nil, err
	}
	letters := []board.Letter{{Text: "?", Count: set.Count(board.Blank)}}
	for t := board.Tile(1); int(t) <= set.Letters(); t++ {
		letters = append(letters, board.Letter{Text: set.Text(t), Count: set.Count(t), Value: set.Value(t)})
	}
	var valued *board.TileSet
	given := map[string]int{}
	for _, row := range rows {
		text, value, err := readValue(row)
		if err != nil && len(given) == 0 && len([]rune(text)) > 2 {
			continue // a title or a heading
		}
		if err != nil {
			return nil, err
		}
		if earlier, twice := given[text]; twice && earlier != value {
			return nil, row.Errorf("%s is worth %d here, and %d above", text, value, earlier)
		}
		given[text] = value
		i := slices.IndexFunc(letters, func(l board.Letter) bool { return l.Text == text })
		if i < 0 {
			i, letters = len(letters), append(letters, board.Letter{Text: text, Count: 1})
		}
		letters[i].Value = value
		if valued, err = board.NewTileSet(set.Name(), letters); err != nil {
			return nil, row.Errorf("%w", err)
		}
	}
	if valued == nil {
		return nil, errors.New("there are no letter values here: write a letter and its value on each line")
	}
	return valued, nil
}

var valueSeparators = strings.NewReplacer("=", " ", ":", " ")

func readValue(row textfile.Row) (text string, value int, err error) {
	fields := strings.Fields(valueSeparators.Replace(strings.Join(row.Fields(), " ")))
	// The value may come first, and a remark may follow.
	if len(fields) > 1 && isPoints(fields[0]) {
		fields[0], fields[1] = fields[1], fields[0]
	}
	if len(fields) > 2 && isPoints(fields[1]) && !slices.ContainsFunc(fields[2:], isPoints) {
		fields = fields[:2]
	}
	if len(fields) > 0 {
		text = strings.ToUpper(strings.Trim(fields[0], "[]"))
	}
	if slices.Contains([]string{"*", "_", "BLANK"}, text) {
		text = "?"
	}
	if len(fields) != 2 || len([]rune(text)) > 3 {
		return text, 0, row.Errorf("%q is not a letter and its value, like Q 10", row.Text)
	}
	value, ok := parsePoints(fields[1])
	switch {
	case !ok:
		return text, 0, row.Errorf("the value of %s, %q, is not a whole number of points that a tile can have", text, fields[1])
	case text == "?" && value != 0:
		return text, 0, row.Errorf("a blank is worth 0, not %d", value)
	}
	return text, value, nil
}

func isPoints(text string) bool {
	_, ok := parsePoints(text)
	return ok
}
