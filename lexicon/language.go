package lexicon

import "github.com/scrabbletron/scrabbletron/board"

// Language returns the language that the list's words show it to be in, as its tile set is named. That is
// English or the language of the list's own tiles; for a list in any other it is "".
func (l *Lexicon) Language() string {
	if !l.Graded() {
		return ""
	}
	return l.levels().language
}

// OtherLanguage returns a language that the list's words belong to far more than to that of its tiles, or "".
// It compares them with the familiar words of each built-in list, so it takes a moment.
func (l *Lexicon) OtherLanguage() string {
	if l == nil {
		return ""
	}
	const tooFewToTell = 5
	own := languageOf(l.set)
	if l.set.Equal(board.English()) {
		own = "english"
	}
	known := map[string]int{}
	best := englishLevels(l.set)
	known[best.language] = l.count(best.familiar)
	for _, language := range sharedLanguages {
		if v := sharedLevels(language, l.set); v != nil {
			known[language] = l.count(v.familiar)
			if known[language] > known[best.language] {
				best = v
			}
		}
	}
	if known[best.language] < tooFewToTell || known[best.language] <= 2*known[own] || !best.fit(l) {
		return ""
	}
	return best.language
}

// count returns how many of a graph's words are in the list.
func (l *Lexicon) count(g *graph) (n int) {
	g.each(g.root, make([]board.Tile, 0, board.Size), func(word []board.Tile) bool {
		if l.Has(word) {
			n++
		}
		return true
	})
	return n
}
