package board

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
)

// TileSetNames lists the built-in sets.
func TileSetNames() []string {
	return []string{
		"english", "dutch", "french", "german", "romanian", "spanish", "italian", "polish",
		"catalan", "czech", "danish", "finnish", "greek", "hungarian", "norwegian", "portuguese", "russian",
		"swedish", "turkish",
	}
}

// English returns the English set of 100 tiles.
func English() *TileSet { return builtinSet("english") }

func builtinSet(name string) *TileSet {
	return mustParse(name+".tiles", func(data []byte) (*TileSet, error) { return ParseTileSet(name, data) })
}

// OpenTileSet returns the built-in set of that name, and otherwise reads the file of that name.
func OpenTileSet(name string) (*TileSet, error) {
	if lower := strings.ToLower(name); slices.Contains(TileSetNames(), lower) {
		return builtinSet(lower), nil
	}
	set, err := parseFile(name, func(data []byte) (*TileSet, error) {
		return ParseTileSet(strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)), data)
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%q is neither a file nor a built-in tile set (%s)", name, strings.Join(TileSetNames(), ", "))
	}
	return set, err
}

// ParseTileSet reads a row for each letter: its text ("?" or "blank" for the
// blank), its count and its value. A heading may put the columns in another
// order. A line "strict" forbids spelling a tile of several letters with single ones.
// Quackle's alphabet files, and the letter distributions of Macondo and MAGPIE, are read too.
func ParseTileSet(name string, data []byte) (*TileSet, error) {
	rows, err := textfile.Rows(data)
	if err != nil {
		return nil, err
	}
	set, columns := emptySet(name), tileColumns{0, 1, 2}
	engine := engineOf(rows)
	for _, row := range rows {
		fields := engine.plain(row.Fields())
		if len(fields) == 1 && strings.EqualFold(fields[0], "strict") {
			set.strict = true
			continue
		}
		letter, err := columns.read(fields)
		if err != nil && len(set.byText) == 0 && !columns.startsWithTile(fields) {
			columns.learn(row.Cells) // a title or a heading
			continue
		}
		if err == nil {
			err = set.add(letter)
		}
		if err != nil {
			return nil, row.Errorf("%w", err)
		}
	}
	if set.Letters() == 0 {
		return nil, fmt.Errorf("%w: write a letter, its count and its value on each line", errNoLetters)
	}
	return set, nil
}

// tileColumns are the indexes of a tile file's three columns.
type tileColumns struct{ text, count, value int }

func (c *tileColumns) learn(heading []string) {
	find := func(words ...string) int {
		return slices.IndexFunc(heading, func(cell string) bool {
			return slices.ContainsFunc(words, func(w string) bool { return strings.HasPrefix(strings.ToLower(cell), w) })
		})
	}
	named := tileColumns{find("letter", "tile"), find("count", "number", "quantity", "freq"), find("value", "point", "score")}
	if min(named.text, named.count, named.value) >= 0 {
		*c = named
	}
}

// startsWithTile tells a first row that is mistyped from a title, so that no letter is silently lost.
func (c *tileColumns) startsWithTile(fields []string) bool {
	return c.text < len(fields) && len(fields) <= 4 && len([]rune(fields[c.text])) <= 2
}

func (c *tileColumns) read(fields []string) (Letter, error) {
	if len(fields) <= max(c.text, c.count, c.value) {
		return Letter{}, errors.New("a row needs a letter, its count and its value")
	}
	text := strings.Trim(fields[c.text], "[]")
	if slices.Contains([]string{"blank", "blanks", "joker", "*", "_"}, strings.ToLower(text)) {
		text = "?"
	}
	var numbers [2]int
	for i, column := range [...]int{c.count, c.value} {
		whole, fraction, _ := strings.Cut(fields[column], ".")
		n, err := strconv.Atoi(whole)
		if err != nil || strings.Trim(fraction, "0") != "" {
			return Letter{}, fmt.Errorf("%q is not a whole number", fields[column])
		}
		numbers[i] = n
	}
	return Letter{text, numbers[0], numbers[1]}, nil
}

// MarshalText writes the set, but for its name, as [ParseTileSet] reads it.
func (s *TileSet) MarshalText() ([]byte, error) {
	var text []byte
	for _, letter := range slices.Concat(s.letters[1:], s.letters[:1]) {
		text = fmt.Appendf(text, "%s %d %d\n", letter.Text, letter.Count, letter.Value)
	}
	if s.strict {
		text = append(text, "strict\n"...)
	}
	return text, nil
}
