// Generate makes the files in lexicon/data from published packages. Run it with
// "go generate ./lexicon". It needs npm and Debian's scowl package.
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
	if err := generate("data"); err != nil {
		log.Fatal(err)
	}
}

// A wordSet holds words in lower case.
type wordSet map[string]bool

func (s wordSet) sorted() []string { return slices.Sorted(maps.Keys(s)) }

func generate(dir string) error {
	src, err := fetch()
	if err != nil {
		return err
	}
	var listed []string
	var spoken []spokenWord
	if err := errors.Join(json.Unmarshal(src.words["index.json"], &listed), json.Unmarshal(src.subtlex["index.json"], &spoken)); err != nil {
		return err
	}
	usage := newUsage(src.scowl, spoken)
	english := englishWords(listed, usage)
	lists := map[string][]string{"english": english.sorted(), "commonness": usage.table(english)}
	for language := range naughtyFiles {
		offensive, err := offensiveWords(src, language, english)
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
	return writeLicences(filepath.Join(dir, "licences"), src)
}

func writePacked(path string, lines []string) error {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, err := w.Write([]byte(strings.Join(lines, "\n") + "\n"))
	return errors.Join(err, w.Close(), os.WriteFile(path, packed.Bytes(), 0o644))
}

func writeLicences(dir string, src *sources) error {
	err := os.MkdirAll(dir, 0o755)
	for name, text := range src.licences {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name+".txt"), text, 0o644))
	}
	return err
}
