package board

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Upper returns a text in the set's capitals. Use it, and not [strings.ToUpper], on what a player types:
// with Turkish tiles i is İ and ı is I, and Greek capitals have no accents.
func (s *TileSet) Upper(text string) string {
	text = s.asOnTiles(text)
	if s.turkish {
		return strings.ToUpperSpecial(unicode.TurkishCase, text)
	}
	return strings.ToUpper(text)
}

// Lower returns a text in the set's small letters, which is how blanks are written.
func (s *TileSet) Lower(text string) string {
	if s.turkish {
		return strings.ToLowerSpecial(unicode.TurkishCase, text)
	}
	return strings.ToLower(text)
}

// asOnTiles composes a text, and replaces the forms of a letter that no tile shows. The case is kept.
func (s *TileSet) asOnTiles(text string) string {
	text = norm.NFC.String(text)
	if s.turkish {
		// Lowering İ by the rules of another language, as JavaScript does, leaves its dot behind.
		return strings.ReplaceAll(text, "i\u0307", "i")
	}
	return strings.Map(s.plainGreek, text)
}

func (s *TileSet) plainGreek(r rune) rune {
	if r <= unicode.MaxLatin1 || !unicode.Is(unicode.Greek, r) {
		return r
	}
	if r == 'ς' {
		return 'σ'
	}
	plain := []rune(norm.NFD.String(string(r)))[0]
	_, hasPlain := s.byText[string(unicode.ToUpper(plain))]
	_, hasAccented := s.byText[string(unicode.ToUpper(r))]
	if hasPlain && !hasAccented {
		return plain
	}
	return r
}
