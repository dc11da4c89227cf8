package lexicon

import (
	"fmt"
	"iter"
	"regexp"
	"strings"
	"unicode"

	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
)

const (
	// A cell of more lines than this is a stray quotation mark, which would hide words.
	maxCellLines = 20

	separators = textfile.Separators
	quotes     = "\"“”[]"
	// Club lists mark new or regional words with a sign after them.
	trailingMarks = "#$+*^°!:"
)

// A line is one that holds something.
type line struct {
	number int
	text   string
}

func (l line) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", l.number, fmt.Errorf(format, args...))
}

// lines yields the lines but for comments and those with no letter in them.
func (s source) lines() iter.Seq2[line, error] {
	return func(yield func(line, error) bool) {
		var l, quoting line
		for block, err := range s.blocks() {
			var text string
			if err == nil {
				text, err = textfile.Decode(block)
			}
			if err != nil {
				yield(line{}, err)
				return
			}
			for row := range strings.Lines(text) {
				l = line{l.number + 1, strings.Trim(row, " \n")}
				unpaired := strings.Count(row, `"`)%2 == 1
				if quoting.number > 0 { // the rest of a spreadsheet's cell
					if unpaired && l.number-quoting.number <= maxCellLines {
						quoting = line{}
					}
					continue
				}
				if !strings.ContainsFunc(l.text, unicode.IsLetter) || isComment(l.text) {
					continue
				}
				if unpaired && openCell.MatchString(row) {
					quoting = l
				}
				if !yield(l, nil) {
					return
				}
			}
		}
		if quoting.number > 0 {
			yield(line{}, quoting.errorf("a quotation mark is never closed"))
		}
	}
}

var openCell = regexp.MustCompile(`[,;\t]"([^"]|"")*$`)

func isComment(row string) bool {
	row = strings.TrimLeftFunc(row, isGap)
	return row[0] == '#' || strings.HasPrefix(row, "//") || strings.HasPrefix(row, "```") || strings.HasPrefix(row, "sep=")
}

func isGap(r rune) bool {
	return r == ' ' || !unicode.IsLetter(r) && strings.ContainsRune(separators+quotes, r)
}

// cutWord returns a text's first word, passing over bullets and numbers, and what follows it.
func cutWord(text string) (word, rest string) {
	if isBareWord(text) {
		return text, ""
	}
	for rest = text; rest != ""; {
		word, rest = strings.TrimLeftFunc(rest, isGap), ""
		if end := strings.IndexFunc(word, endsWordAt); end > 0 {
			word, rest = word[:end], word[end:]
		}
		if strings.ContainsFunc(word, unicode.IsLetter) {
			return bare(word), rest
		}
	}
	return "", ""
}

// isBareWord is the quick way past nearly every line of a long list.
func isBareWord(text string) bool {
	for _, r := range text {
		if (r|0x20 < 'a' || r|0x20 > 'z') && !unicode.IsLetter(r) {
			return false
		}
	}
	return true
}

func endsWordAt(r rune) bool { return isGap(r) || r == ':' || r == '=' || r == '(' }

func bare(word string) string {
	if len(word) > 2 && word[0] == '\'' && word[len(word)-1] == '\'' {
		word = word[1 : len(word)-1]
	}
	return strings.TrimRight(word, trailingMarks)
}

// words yields all of a line's words.
func (l line) words() iter.Seq[string] {
	return func(yield func(string) bool) {
		for word, rest := cutWord(l.text); word != "" && yield(word); {
			word, rest = cutWord(rest)
		}
	}
}

func (l line) first() string {
	word, _ := cutWord(l.text)
	return word
}

// single reports whether the line holds just one word.
func (l line) single() bool {
	_, rest := cutWord(l.text)
	return !strings.ContainsFunc(rest, unicode.IsLetter)
}

// separator returns the first separator that is not in a quoted cell, or failing that the first of all, or 0.
func (l line) separator() rune {
	for _, text := range []string{textfile.Unquoted(l.text), l.text} {
		if i := strings.IndexAny(text, separators); i >= 0 {
			return rune(text[i])
		}
	}
	return 0
}

// cells splits the line at its first kind of separator.
func (l line) cells() []string { return l.cellsAt(l.separator()) }

// cellsAt splits the line at a separator or, if it has none of that kind, at its own.
func (l line) cellsAt(separator rune) []string {
	if !strings.ContainsRune(l.text, separator) {
		separator = l.separator()
	}
	cells := textfile.Split(l.text, separator)
	if len(cells) == 1 && separator != 0 { // a spreadsheet quotes a whole line that was pasted into one cell
		return textfile.Split(cells[0], separator)
	}
	return cells
}

// A letterCase is how a word is written.
type letterCase uint8

const (
	lowerCase letterCase = iota
	upperCase
	mixedCase
)

func caseOf(word string) letterCase {
	switch {
	case !strings.ContainsFunc(word, unicode.IsUpper):
		return lowerCase
	case !strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLower(r) && r != 'ß' }):
		return upperCase
	}
	return mixedCase
}
