// Generate makes the files in lexicon/data and share/scrabbletron/words from published packages. Run it with
// "make words", on Debian.
package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	if err := generate("data", "../share/scrabbletron/words"); err != nil {
		log.Fatal(err)
	}
}

// A wordSet holds words in lower case.
type wordSet map[string]bool

func (s wordSet) sorted() []string { return slices.Sorted(maps.Keys(s)) }

func generate(dir, shared string) error {
	src, err := fetch()
	if err != nil {
		return err
	}
	var listed []string
	var spoken []spokenWord
	listErr := json.Unmarshal(src.words["index.json"], &listed)
	if err := errors.Join(listErr, json.Unmarshal(src.subtlex["index.json"], &spoken)); err != nil {
		return err
	}
	usage := newUsage(src.scowl, spoken)
	english := englishWords(listed, usage)
	lists := map[string][]string{"english": english.sorted(), "commonness": usage.table(english)}
	all := map[string]wordSet{"english": english}
	for _, l := range languages {
		if all[l.name], err = l.write(shared, src); err != nil {
			return err
		}
	}
	for language, words := range all {
		offensive, err := offensiveWords(src, language, words)
		if err != nil {
			return err
		}
		lists["offensive-"+language] = offensive.sorted()
	}
	for name, lines := range lists {
		fmt.Printf("%s: %d lines\n", name, len(lines))
		if err := writePacked(filepath.Join(dir, name+".txt.gz"), lines); err != nil {
			return err
		}
	}
	meanings := wordNetMeanings(src.debian["wordnet-base"].files)
	err = writePacked(filepath.Join(shared, "english-meanings.txt.gz"), meanings)
	return errors.Join(err, writeLicences(dir, shared, src))
}

func writePacked(path string, lines []string) error {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, err := w.Write([]byte(strings.Join(lines, "\n") + "\n"))
	return errors.Join(err, w.Close(), os.WriteFile(path, packed.Bytes(), 0o644))
}

// writeLicences puts each licence beside the data that it covers.
func writeLicences(embedded, shared string, src *sources) error {
	var err error
	for name, text := range src.licences {
		dir := embedded
		isList := slices.ContainsFunc(languages, func(l language) bool { return l.source == name })
		if isList || name == "onboard-data" || name == "wordnet-base" {
			dir = shared
		}
		dir = filepath.Join(dir, "licences")
		err = errors.Join(err, os.MkdirAll(dir, 0o755), os.WriteFile(filepath.Join(dir, name+".txt"), text, 0o644))
	}
	return err
}
