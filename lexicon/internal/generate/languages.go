package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/lexicon/internal/kwg"
)

// A language is one whose list is kept beside the program.
type language struct {
	name, source, licence string
	file                  string // in the source package
	counts                string // onboard-data's name for the language
}

const spanishSource = "an-array-of-spanish-words"

var languages = []language{
	{"dutch", "wdutch", "BSD-3-Clause", "usr/share/dict/dutch", "nl_nl"},
	{"french", "wfrench", "GPL-2.0-or-later", "usr/share/dict/french", "fr_fr"},
	{"german", "wngerman", "GPL-2.0-or-later", "usr/share/dict/ngerman", "de_de"},
	{"italian", "witalian", "GPL-3.0-or-later", "usr/share/dict/italian", "it_it"},
	{"polish", "wpolish", "CC-BY-4.0", "usr/share/dict/polish", "pl_pl"},
	{"romanian", "aspell-ro", "GPL-2.0-or-later", "usr/share/aspell/ro.cwl.gz", "ro_ro"},
	{"spanish", spanishSource, "MIT", "index.json", "es_es"},
}

// entries returns all that the source lists, as it writes them.
func (l language) entries(src *sources) (entries []string, err error) {
	if l.source == spanishSource {
		err = json.Unmarshal(src.spanish[l.file], &entries)
		return entries, err
	}
	text := src.debian[l.source].files[l.file]
	if strings.HasSuffix(l.file, ".cwl.gz") {
		if text, err = run(text, "sh", "-c", "gunzip | precat"); err != nil {
			return nil, err
		}
		text, err = charmap.ISO8859_16.NewDecoder().Bytes(text) // as the package's ro.dat declares
	}
	return strings.Split(string(text), "\n"), err
}

func (l language) origin(src *sources) string {
	if l.source == spanishSource {
		return "npm " + spanishSource + " " + spanishVersion
	}
	return "Debian " + l.source + " " + src.debian[l.source].version
}

const vowels = "aeiouyàâäăáąéèêëęíìîïóòôöúùûü"

// playableWords leaves out names, abbreviations and whatever is not all letters.
func (l language) playableWords(src *sources) (wordSet, error) {
	entries, err := l.entries(src)
	if err != nil {
		return nil, err
	}
	if l.name == "german" {
		if entries, err = lowerNouns(entries, src); err != nil {
			return nil, err
		}
	}
	words, dropped := labelled(l.name, "pairs"), labelled(l.name, "dropped")
	for _, word := range entries {
		plain := !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) })
		long := utf8.RuneCountInString(word) > 2 || strings.ContainsAny(word, "ßœ")
		if plain && long && strings.ContainsAny(word, vowels+"œ") && !dropped[word] {
			words[word] = true
		}
	}
	return words, nil
}

// write makes the language's folder, and returns its words.
func (l language) write(dir string, src *sources) (wordSet, error) {
	words, err := l.playableWords(src)
	if err != nil {
		return nil, err
	}
	set, err := board.OpenTileSet(l.name)
	if err != nil {
		return nil, err
	}
	dir = filepath.Join(dir, l.name)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	familiar, everyday := l.levels(src, words)
	size := map[string]int{}
	for name, part := range map[string]wordSet{"all": words, "familiar": familiar, "everyday": everyday} {
		if size[name], err = writeGraph(filepath.Join(dir, name+".kwg"), part, set); err != nil {
			return nil, err
		}
	}
	fmt.Println(l.name, size)
	about, err := json.MarshalIndent(lexicon.Origin{Source: l.origin(src), Licence: l.licence, Words: size["all"]}, "",
		"\t")
	return words, errors.Join(err, os.WriteFile(filepath.Join(dir, "origin.json"), append(about, '\n'), 0o644))
}

// writeGraph has the product's own reader spell the words, and returns how many it took.
func writeGraph(path string, words wordSet, set *board.TileSet) (int, error) {
	if err := os.WriteFile(path+".txt", []byte(strings.Join(short(words), "\n")), 0o600); err != nil {
		return 0, err
	}
	list, err := lexicon.Open(path+".txt", set, "")
	if err := errors.Join(err, os.Remove(path+".txt")); err != nil {
		return 0, err
	}
	var spelt []string
	for word := range list.Words(lexicon.All) {
		spelt = append(spelt, string(word))
	}
	return len(spelt), os.WriteFile(path, kwg.Encode(spelt), 0o644)
}

// short returns, sorted, the words that may fit on a board. Spanish tiles can hold two letters.
func short(words wordSet) []string {
	words = maps.Clone(words)
	maps.DeleteFunc(words, func(word string, _ bool) bool {
		pairs := strings.Count(word, "ch") + strings.Count(word, "ll") + strings.Count(word, "rr")
		return utf8.RuneCountInString(word)-pairs > board.Size
	})
	return slices.Sorted(maps.Keys(words))
}
