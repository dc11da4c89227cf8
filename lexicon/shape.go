package lexicon

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	sampleLines = 300
	titleLines  = 5
)

var headings = []string{
	"word", "words", "wordlist", "term", "entry", "wort", "wörter", "woord", "woorden", "mot", "mots",
	"palabra", "palabras", "cuvânt", "cuvinte",
}

// A shape is how a file lays out its words, judged from its first lines.
type shape struct {
	titles    int  // lines before the words
	column    int  // where a heading puts the words
	separator rune // between the cells of that heading
	several   bool // a line holds several words of the list
	defined   bool // what follows a word on its line is about that word
	cases     [mixedCase + 1]bool
}

func shapeOf(sample []line) (shape, error) {
	var s shape
	if isAllHeading(sample) {
		l := sample[len(sample)-1]
		return s, l.errorf("%q looks like a heading, and no words follow it: put one word on each line", shorten(l.text))
	}
	s.skipTitles(sample)
	body := sample[s.titles:]
	var long []line
	affixed := 0
	for i, l := range body {
		if i < len(body)-1 || i == 0 { // the last may be a total
			s.cases[caseOf(l.first())] = true
		}
		if !l.single() {
			long = append(long, l)
		}
		if strings.Contains(l.first(), "/") {
			if affixed++; 4*affixed > len(body) {
				return s, l.errorf("%q is a stem of a spell checker's dictionary: expand it first (with unmunch or aspell expand)", l.first())
			}
		}
	}
	switch {
	case 4*len(long) <= len(body):
	case s.column > 0 || slices.ContainsFunc(sample[:s.titles], isTableHeading) || readsAsDefinitions(long):
		s.defined = true
	case len(body) == 1 || readsAsOneList(body):
		s.several = true
	case 2*len(long) > len(body):
		return s, long[0].errorf("%q could be several words, or a word and its meaning: "+
			"put one word on each line, with a colon before any meaning", shorten(long[0].text))
	}
	return s, nil
}

// skipTitles counts the first lines that are unlike those below them.
func (s *shape) skipTitles(sample []line) {
	defer func() {
		if s.column > 0 {
			s.separator = sample[s.titles-1].separator()
		}
	}()
	// Below a heading that puts the words in a later column, no row is a title, whatever its first cell holds.
	for i, l := range sample[:max(0, min(titleLines, len(sample)-1))] {
		column, below := headingColumn(l), sample[i+1:]
		tooShort := func(b line) bool { return len(b.cellsAt(l.separator())) <= column }
		if column > 0 && isTitle(l, below) && !slices.ContainsFunc(below, tooShort) && headingColumn(below[0]) < 0 {
			s.titles, s.column = i+1, column
			return
		}
	}
	for n := min(titleLines, len(sample)-1); n > 0; n-- {
		// Whatever stands above a table's heading is a title too.
		headed := isTableHeading(sample[n-1]) && isTitle(sample[n-1], sample[n:]) && breaksOrder(sample[n-1], sample[n:])
		if headed || !slices.ContainsFunc(sample[:n], func(l line) bool { return !isTitle(l, sample[n:]) }) {
			s.titles, s.column = n, headingColumn(sample[n-1])
			return
		}
	}
}

// isAllHeading knows an empty list, whose titles have no lines below to be unlike.
func isAllHeading(sample []line) bool {
	if len(sample) == 0 || len(sample) > titleLines {
		return false
	}
	above, last := sample[:len(sample)-1], sample[len(sample)-1]
	first, rest := cutWord(last.text)
	switch {
	case last.single():
		return len(above) == 0 && isHeading(first)
	case isTableHeading(last):
		return !slices.ContainsFunc(above, func(l line) bool { return l.single() || isTabled(l) }) &&
			(caseOf(first) == mixedCase || !inOrder(first, line{text: rest}.first()))
	}
	return len(above) == 0 && !isTabled(last) && caseOf(first) == mixedCase && caseOf(rest) == lowerCase
}

func isHeading(word string) bool { return slices.Contains(headings, strings.ToLower(word)) }

func headingColumn(l line) int {
	return slices.IndexFunc(l.cells(), func(cell string) bool { return isHeading(strings.TrimFunc(cell, isGap)) })
}

func isTableHeading(l line) bool { return !l.single() && headingColumn(l) >= 0 }

func breaksCase(l line, below []line) bool {
	if len(below) > 1 {
		below = below[:len(below)-1] // the last may be a total
	}
	return !slices.ContainsFunc(below, func(b line) bool { return caseOf(b.first()) == caseOf(l.first()) })
}

func breaksOrder(l line, below []line) bool {
	var firsts []string
	for _, b := range below {
		firsts = append(firsts, b.first())
	}
	return len(below) > 1 && mostlyInOrder(firsts) && !inOrder(l.first(), firsts[0])
}

func isTitle(l line, below []line) bool {
	switch {
	case headingColumn(l) >= 0:
		return !inOrder(l.first(), below[0].first()) || breaksCase(l, below) || isTableHeading(l) && !slices.ContainsFunc(below, line.single)
	case l.single():
		const enoughToTell = 8
		return (len(below) >= enoughToTell || isTabled(below[0])) && breaksCase(l, below) && breaksOrder(l, below)
	}
	// A row like the others, added at the top by hand, may break their case or their order.
	if isTabled(l) && isTabled(below[0]) {
		return breaksCase(l, below) && breaksOrder(l, below)
	}
	return breaksCase(l, below) || breaksOrder(l, below)
}

func isTabled(l line) bool {
	_, rest := cutWord(l.text)
	return rest != "" && rest[0] != ' '
}

func inOrder(a, b string) bool {
	return strings.ToLower(a) <= strings.ToLower(b)
}

// mostlyInOrder allows for lists that are sorted by length first.
func mostlyInOrder(words []string) bool {
	wrong := 0
	for i := 1; i < len(words); i++ {
		if !inOrder(words[i-1], words[i]) && len(words[i-1]) >= len(words[i]) {
			wrong++
		}
	}
	return 10*wrong < len(words)
}

// readsAsDefinitions looks for what prose has and a list has not: punctuation,
// a change of case, or words that repeat.
func readsAsDefinitions(long []line) bool {
	prose, words, seen := 0, 0, map[string]bool{}
	for _, l := range long {
		if !isPlainRun(l) {
			prose++
		}
		for word := range l.words() {
			if words++; words > 100*sampleLines {
				return false
			}
			seen[word] = true
		}
	}
	return len(long) > 1 && (2*prose >= len(long) || 10*len(seen) < 9*words) || len(long) == 1 && prose == 1 && words < 20
}

// isPlainRun reports whether a line is only words, in one case, with one kind of gap between them.
func isPlainRun(l line) bool {
	first, rest := cutWord(l.text)
	for word := range l.words() {
		if caseOf(word) != caseOf(first) || utf8.RuneCountInString(word) == 1 {
			return false
		}
	}
	spaced := func(cell string) bool { return strings.Contains(strings.TrimFunc(cell, isGap), " ") }
	if cells := (line{text: strings.TrimRightFunc(rest, isGap)}).cells(); len(cells) > 1 && slices.ContainsFunc(cells, spaced) {
		return false
	}
	return !strings.Contains(rest, " - ") && !strings.ContainsFunc(rest, func(r rune) bool {
		return !unicode.IsLetter(r) && !isGap(r) && !strings.ContainsRune("'-#$+*", r)
	})
}

// readsAsOneList reports whether the words are in order along the lines or down each column.
func readsAsOneList(body []line) bool {
	var along []string
	var columns [][]string
	for _, l := range body {
		column := 0
		for word := range l.words() {
			if column == len(columns) {
				columns = append(columns, nil)
			}
			along, columns[column] = append(along, word), append(columns[column], word)
			column++
		}
	}
	return mostlyInOrder(along) || mostlyInOrder(slices.Concat(columns...))
}

func shorten(text string) string {
	if runes := []rune(text[:min(len(text), 200)]); len(runes) > 40 {
		return string(runes[:40]) + "…"
	}
	return text
}
