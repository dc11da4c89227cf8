package main

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// lowerNouns takes the capital from each German entry that is a noun, and leaves it on names. The source does not
// tell them apart. A name is one that another language lists with a capital too, and that German neither inflects
// (but for the genitive) nor puts at the end of a compound.
func lowerNouns(entries []string, src *sources) ([]string, error) {
	abroad, err := foreignCapitals(src)
	if err != nil {
		return nil, err
	}
	listed := wordSet{}
	for _, entry := range entries {
		listed[entry] = true
	}
	heads, nouns, dropped := compoundHeads(listed), labelled("german", "nouns"), labelled("german", "dropped")
	isName := func(word string) bool {
		lower := strings.ToLower(word)
		return dropped[lower] || abroad[word] && heads[lower] < 2 && !nouns[lower] && !isInflected(word, listed)
	}
	lowered := slices.Clone(entries)
	for i, entry := range entries {
		first, size := utf8.DecodeRuneInString(entry)
		stem := strings.TrimSuffix(entry, "s")
		if !isName(entry) && (!listed[stem] || !isName(stem)) {
			lowered[i] = string(unicode.ToLower(first)) + entry[size:]
		}
	}
	return lowered, nil
}

// foreignCapitals returns what other lists have with a capital, less the ordinary words of Dutch and English.
func foreignCapitals(src *sources) (wordSet, error) {
	capitals, ordinary := wordSet{}, wordSet{}
	for _, l := range languages {
		if l.name == "german" {
			continue
		}
		entries, err := l.entries(src)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if first, _ := utf8.DecodeRuneInString(entry); unicode.IsUpper(first) {
				capitals[entry] = true
			} else if l.name == "dutch" {
				ordinary[entry] = true
			}
		}
	}
	for word := range capitals {
		lower := strings.ToLower(word)
		size, english := src.scowl[lower]
		capitals[word] = !ordinary[lower] || !english || size > 50
	}
	return capitals, nil
}

// compoundHeads counts, for each ending, the entries that are another entry with that ending added.
func compoundHeads(listed wordSet) map[string]int {
	heads := map[string]int{}
	for entry := range listed {
		for at := 4; at <= len(entry)-3; at++ {
			if listed[entry[:at]] || listed[strings.TrimSuffix(entry[:at], "s")] {
				heads[entry[at:]]++
			}
		}
	}
	return heads
}

// isInflected reports whether a word has a plural or a dative, or is one.
func isInflected(word string, listed wordSet) bool {
	for _, ending := range []string{"e", "en", "n", "es", "se", "nen"} {
		stem, cut := strings.CutSuffix(word, ending)
		if listed[word+ending] || cut && listed[stem] {
			return true
		}
	}
	return false
}
