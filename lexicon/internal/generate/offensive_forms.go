package main

import (
	"maps"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// tileAccents are the accented letters that have tiles of their own.
var tileAccents = map[string]string{"german": "äöü", "spanish": "ñ", "polish": "ąćęłńóśźż"}

func unaccented(word, kept string) string {
	return strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII || strings.ContainsRune(kept, r) {
			return r
		}
		return []rune(norm.NFD.String(string(r)))[0]
	}, strings.ReplaceAll(word, "ß", "ss"))
}

// paradigms give, for the ending of a listed word, the endings that take its place in the word's other forms.
var paradigms = map[string]map[string]string{
	"dutch":  {"": "s en e je jes", "en": "t te ten de den end"},
	"german": {"": "s e es en n er em in innen", "en": "e st t te ten test tet end"},
	"french": {
		"":    "s e es",
		"eur": "euse euses",
		"er":  "e es ent ez ons a as ai ais ait aient ant ee ees era erai erait",
	},
	"italian": {
		"o": "i", "a": "e", "e": "i", "ca": "che", "ga": "ghe",
		"are": "a o i ano iamo ate ato ata ati ava avo avano ando",
	},
	"spanish": {
		"": "s es", "o": "a as", "on": "ona onas",
		"ar": "a as an o e es en amos ais ado ada ados adas ando aba abas aban aron aste ara are aria",
	},
	"polish": {"": "a u em owi y i e ów om ami ach", "a": "y i ę ą o om ami ach", "ć": "ł ła ło li ły sz m my cie"},
}

// completeForms adds the forms of the packages' words, and the words of a language's list that its patterns match.
func completeForms(language string, listed, words wordSet) wordSet {
	kept := tileAccents[language]
	spared, offensive := labelled(language, "harmless"), labelled(language, "missed")
	for word := range listed {
		word = unaccented(word, kept)
		if spared[word] {
			continue
		}
		offensive[word] = true
		for ending, others := range paradigms[language] {
			// A short stem is also the start of harmless words, so the patterns spell out its forms.
			if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) >= 4 {
				for other := range strings.FieldsSeq(others) {
					offensive[stem+other] = true
				}
			}
		}
	}
	coarse := regexp.MustCompile("^(?:" + strings.Join(labelled(language, "coarse").sorted(), "|") + ")$")
	for _, word := range short(words) {
		word = unaccented(word, kept)
		if coarse.MatchString(word) {
			offensive[word] = true
		}
	}
	maps.DeleteFunc(offensive, func(word string, _ bool) bool { return spared[word] })
	return offensive
}
