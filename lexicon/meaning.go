package lexicon

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/scrabbletron/scrabbletron/board"
)

const maxMeaningLength = 400

// A Meaning explains a word.
type Meaning struct {
	Base string `json:"base,omitempty"` // the word that this one is a form of, if the text explains that
	Part string `json:"part,omitempty"` // noun, verb, adj or adv, if known
	Text string `json:"text"`
}

// Spell returns the ways to lay a word as people write it: in any case, and with accents that the tiles lack.
// It returns none for what is not 2 to 15 tiles of the list's set.
func (l *Lexicon) Spell(word string) (ways [][]board.Tile) {
	if l == nil {
		return nil
	}
	s := newSpeller(l.set, 1)
	_ = s.add(norm.NFC.String(word)) // a failure adds no entry
	for _, e := range s.entries {
		ways = append(ways, e[:slices.Index(e[:], board.Empty)])
	}
	return ways
}

// Meanings returns what the list's own file says of a word or, failing that and for English, what WordNet does.
// No meaning is kept in memory, so a call reads the files, which may take a second.
func (l *Lexicon) Meanings(word []board.Tile) []Meaning {
	if l == nil || len(word) > board.Size {
		return nil
	}
	var letters entry
	for i, tile := range word {
		letters[i] = tile.Letter()
	}
	if own, ok := l.ownMeaning(letters); ok {
		return []Meaning{own}
	}
	if l.Language() != "english" {
		return nil
	}
	return wordNetMeanings(strings.ToLower(l.set.Word(letters[:len(word)])))
}

// reference matches the way that Collins and NASPA lists point from a form to its word: "<aah=v> [v]".
var reference = regexp.MustCompile(`^<(\pL+)=\w+>`)

func (l *Lexicon) ownMeaning(word entry) (Meaning, bool) {
	text := l.textAfter(word)
	if match := reference.FindStringSubmatch(text); match != nil {
		for _, way := range l.Spell(match[1]) {
			var base entry
			copy(base[:], way)
			if baseText := l.textAfter(base); baseText != "" {
				return Meaning{Base: l.set.Word(way), Text: baseText}, true
			}
		}
	}
	return Meaning{Text: text}, text != ""
}

// textAfter returns what follows a word on its line of the list's file, or "".
func (l *Lexicon) textAfter(word entry) string {
	if l.path == "" {
		return ""
	}
	list, err := openSource(l.path)
	if err != nil {
		return ""
	}
	defer func() { _ = list.close() }()
	sample, _ := firstLines(list)
	shape, err := shapeOf(sample)
	if err != nil || shape.several ||
		!slices.ContainsFunc(sample[shape.titles:], func(l line) bool { return !l.single() }) {
		return ""
	}
	r, seen := reader{shape: shape, speller: newSpeller(l.set, 1)}, 0
	for line, err := range list.lines() {
		seen++
		if err != nil || seen <= r.titles {
			continue
		}
		r.speller.entries = r.speller.entries[:0]
		r.read(line)
		if slices.Contains(r.speller.entries, word) {
			return shape.meaningOn(line)
		}
	}
	return ""
}

func (s shape) meaningOn(l line) string {
	_, rest := cutWord(l.text)
	cells := []string{rest}
	if s.column > 0 {
		cells = l.cellsAt(s.separator)[s.column+1:]
	} else if rest != "" && strings.ContainsRune(separators+`"`, rune(rest[0])) {
		cells = l.cells()
		cells = cells[slices.IndexFunc(cells, hasLetter)+1:]
	}
	cells = slices.DeleteFunc(cells, func(cell string) bool { return !hasLetter(cell) })
	text := []rune(strings.Trim(strings.Join(cells, ", "), " \t:=-–"))
	if len(text) > maxMeaningLength {
		return string(text[:maxMeaningLength]) + "…"
	}
	return string(text)
}

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// A base is a word of which another may be a form.
type base struct{ word, part string }

// regularEndings has, for each part of speech, an ending and what takes its place in the base word.
var regularEndings = map[string][][2]string{
	"noun": {
		{"s", ""},
		{"ses", "s"},
		{"xes", "x"},
		{"zes", "z"},
		{"hes", "h"},
		{"oes", "o"},
		{"ies", "y"},
		{"men", "man"},
	},
	"verb": {{"s", ""}, {"es", ""}, {"ies", "y"}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""}},
	"adj":  {{"er", "e"}, {"er", ""}, {"est", "e"}, {"est", ""}},
}

// wordNetMeanings returns at most one meaning for each part of speech: the word's own, or else its base word's.
func wordNetMeanings(word string) (meanings []Meaning) {
	if word == "" {
		return nil
	}
	glosses := readGlosses(word[:1])
	for _, part := range []string{"noun", "verb", "adj", "adv"} {
		for _, candidate := range basesOf(word, part, glosses) {
			if candidate[0] != word[0] {
				glosses = readGlosses(word[:1], candidate[:1])
			}
			texts := glosses[base{candidate, part}]
			i := slices.IndexFunc(texts, func(text string) bool { return text[0] != '=' })
			if i < 0 {
				continue
			}
			meaning := Meaning{Part: part, Text: texts[i]}
			if candidate != word {
				meaning.Base = strings.ToUpper(candidate)
			}
			meanings = append(meanings, meaning)
			break
		}
	}
	return meanings
}

// basesOf returns the words to look up, the likeliest first.
func basesOf(word, part string, glosses map[base][]string) (bases []string) {
	for _, text := range glosses[base{word, part}] {
		if irregular, ok := strings.CutPrefix(text, "="); ok {
			bases = append(bases, irregular)
		}
	}
	bases = slices.Insert(bases, 0, word)
	for _, ending := range regularEndings[part] {
		if stem, ok := strings.CutSuffix(word, ending[0]); ok && len(stem+ending[1]) >= 2 &&
			!strings.HasSuffix(word, "ss") {
			bases = append(bases, stem+ending[1])
		}
	}
	return bases
}

// readGlosses returns the table's rows for the words that begin with some letters, and none if it is not installed.
// A row is a word, its part of speech, and a meaning or "=" and the base of an irregular form.
func readGlosses(initials ...string) map[base][]string {
	file, err := os.Open(filepath.Join(sharedDir(), "english-meanings.txt.gz"))
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	table, err := gzip.NewReader(file)
	if err != nil {
		return nil
	}
	glosses, wanted := map[base][]string{}, strings.Join(initials, "")
	for rows := bufio.NewScanner(table); rows.Scan(); {
		if row := rows.Bytes(); len(row) == 0 || !bytes.ContainsAny(row[:1], wanted) {
			continue
		}
		if cells := strings.Split(rows.Text(), "\t"); len(cells) == 3 && len(cells[2]) > 1 {
			key := base{cells[0], cells[1]}
			glosses[key] = append(glosses[key], cells[2])
		}
	}
	return glosses
}
