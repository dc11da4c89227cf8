package lexicon

import (
	"errors"
	"fmt"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
)

var (
	errPhrase  = errors.New("is more than one word")
	errNoWords = errors.New("there are no words of 2 to 15 letters in it")
	errTooMany = fmt.Errorf("a list may hold at most %d words", MaxWords)
)

// A reader takes the words from a file's lines, and keeps count of what it leaves out.
type reader struct {
	shape
	speller    *speller
	taken      int
	leftOut    int
	firstFault error
}

func parse(list source, lines int, set *board.TileSet) (words *graph, notice string, err error) {
	if list.isKWG() {
		words, err = parseKWG(list, set)
		return words, "", err
	}
	sample, err := firstLines(list)
	if err != nil {
		return nil, "", err
	}
	r := reader{speller: newSpeller(set, min(lines, int(list.Size()/3), MaxWords+1))}
	if r.shape, err = shapeOf(sample); err != nil {
		return nil, "", err
	}
	if err := r.readLines(list); err != nil {
		return nil, "", err
	}
	switch {
	case r.leftOut > r.taken:
		return nil, "", fmt.Errorf("%w, and most entries fail too: is this a word list, and for these tiles?", r.firstFault)
	case r.taken == 0:
		return nil, "", errNoWords
	}
	words, err = newGraphWithin(r.speller.entries, maxCells)
	return words, r.notice(sample), err
}

func firstLines(list source) ([]line, error) {
	var sample []line
	size := 0
	for l, err := range list.lines() {
		if err != nil {
			return nil, err
		}
		sample, size = append(sample, l), size+len(l.text)
		if len(sample) == sampleLines || size > maxLineSize/4 && len(sample) > 1 {
			break
		}
	}
	return sample, nil
}

// readLines works a line behind, because the last line may be a footer.
func (r *reader) readLines(list source) error {
	var last line
	seen := 0
	for l, err := range list.lines() {
		if err != nil {
			return err
		}
		if seen++; seen <= r.titles {
			continue
		}
		r.read(last)
		if last = l; len(r.speller.entries) > MaxWords {
			return l.errorf("%w", errTooMany)
		}
	}
	if last.single() || r.cases[caseOf(last.first())] {
		r.read(last)
	} else if last.text != "" {
		r.leaveOut(last, last.text, errPhrase)
	}
	if len(r.speller.entries) > MaxWords {
		return last.errorf("%w", errTooMany)
	}
	return nil
}

func (r *reader) read(l line) {
	switch {
	case r.several:
		for word := range l.words() {
			r.add(l, word)
		}
	case r.column > 0:
		if cells := l.cellsAt(r.separator); r.column < len(cells) {
			r.add(l, line{text: cells[r.column]}.first())
		}
	default:
		word, rest := cutWord(l.text)
		if rest != "" && !l.single() && r.isPhrase(l, rest) {
			r.leaveOut(l, l.text, errPhrase)
		} else {
			r.add(l, word)
		}
	}
}

// isPhrase tells DE FACTO, which must not give the word DE, from a word and its meaning.
func (r *reader) isPhrase(l line, rest string) bool {
	if !r.defined {
		return isPlainRun(l)
	}
	entry, _, tabled := strings.Cut(l.text, "\t")
	return tabled && rest[0] == ' ' && !(line{text: entry}).single() && isPlainRun(line{text: entry})
}

func (r *reader) add(l line, word string) {
	if word == "" || len(r.speller.entries) > MaxWords {
		return
	}
	// No board has room for a word of the wrong length, so nobody will miss it.
	if err := r.speller.add(word); err == nil {
		r.taken++
	} else if !errors.Is(err, errLength) {
		r.leaveOut(l, word, err)
	}
}

func (r *reader) leaveOut(l line, text string, why error) {
	if r.leftOut++; r.firstFault == nil {
		r.firstFault = l.errorf("%q %w", shorten(text), why)
	}
}

func (r *reader) notice(sample []line) string {
	var notes []string
	if r.titles > 0 {
		title := sample[r.titles-1]
		notes = append(notes, fmt.Sprintf("line %d (%q) was taken for a title", title.number, shorten(title.text)))
	}
	switch {
	case r.leftOut == 1:
		notes = append(notes, fmt.Sprintf("one entry was left out (%v)", r.firstFault))
	case r.leftOut > 1:
		notes = append(notes, fmt.Sprintf("%d entries were left out (the first at %v)", r.leftOut, r.firstFault))
	}
	return strings.Join(notes, "; ")
}
