package main

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The lowest rank that a word may have in each level, by its length up to five. More is asked of short words,
// whose counts are swollen by initials and foreign words, and which a search for plays turns up far more often.
var (
	everydayRanks = [...]int{2: 500, 3: 4000, 4: 7000, 5: 8000}
	familiarRanks = [...]int{2: 6000, 3: 20_000, 4: 100_000, 5: 100_000}
)

// levels grades a language's words by their counts in onboard-data. Those are of written text, so the labels add
// what children say and encyclopaedias do not.
func (l language) levels(src *sources, words wordSet) (familiar, everyday wordSet) {
	counts := l.wordCounts(src, words)
	ranked := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
	familiar, everyday = wordSet{}, wordSet{}
	for rank, word := range ranked {
		length := min(utf8.RuneCountInString(word), len(everydayRanks)-1)
		if rank < familiarRanks[length] {
			familiar[word] = true
		}
		if rank < everydayRanks[length] {
			everyday[word] = true
		}
	}
	for word := range labelled(l.name, "everyday") {
		familiar[word], everyday[word] = true, true
	}
	return familiar, everyday
}

// wordCounts passes over words with a capital, which are names in every language but German.
func (l language) wordCounts(src *sources, words wordSet) map[string]int {
	counts := map[string]int{}
	model := src.debian["onboard-data"].files["usr/share/onboard/models/"+l.counts+".lm"]
	for line := range strings.Lines(string(model)) {
		fields := strings.Fields(line)
		if len(fields) != 2 {
			continue
		}
		word := fields[1]
		if l.name == "german" && word != strings.ToUpper(word) {
			word = strings.ToLower(word)
		}
		if l.name == "spanish" {
			word = unaccented(word, "ñ") // its list has no other accents
		}
		if count, err := strconv.Atoi(fields[0]); err == nil && words[word] {
			counts[word] += count
		}
	}
	return counts
}
