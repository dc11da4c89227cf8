package keypadtest

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/message"
)

var (
	argument = regexp.MustCompile(`\{\{\.\w+\}\}`)
	// A word in capitals is made of tiles.
	word = regexp.MustCompile(`\pL\p{Ll}{2,}`)
)

func wordsOf(locale message.Locale) map[string]bool {
	data, _ := fs.ReadFile(message.Catalogues(), string(locale)+".json")
	var entries map[string]any
	_ = json.Unmarshal(data, &entries) // package message tests its files
	words := map[string]bool{}
	for _, entry := range entries {
		texts := []any{entry}
		if forms, plural := entry.(map[string]any); plural {
			texts = slices.Collect(maps.Values(forms))
		}
		for _, w := range word.FindAllString(argument.ReplaceAllString(fmt.Sprint(texts), " "), -1) {
			words[strings.ToLower(w)] = true
		}
	}
	return words
}

// EnglishIn returns the words of a text that the English catalogue has, and a locale's has not.
func EnglishIn(text string, locale message.Locale) []string {
	english, own := wordsOf(message.English), wordsOf(locale)
	found := word.FindAllString(text, -1)
	slices.Sort(found)
	return slices.DeleteFunc(slices.Compact(found), func(w string) bool {
		return !english[strings.ToLower(w)] || own[strings.ToLower(w)]
	})
}
