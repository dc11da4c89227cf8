package keypad_test

import (
	"encoding/json"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/message"
)

// samples are the shortest that an argument is ever cut to, or its usual length.
var samples = message.Args{
	"name": "Annie", "count": 25, "square": "H10", "score": 100, "points": 100, "column": "H", "key": "C",
	"tiles": "", "words": "", "line": "", "list": "builtin", "rule": "double", "password": "",
}

func widest(text string) (width int) {
	for line := range strings.SplitSeq(text, "\n") {
		width = max(width, utf8.RuneCountInString(line))
	}
	return width
}

func keysOf(t *testing.T, locale message.Locale) []string {
	data, _ := fs.ReadFile(message.Catalogues(), string(locale)+".json")
	var entries map[string]any
	if err := json.Unmarshal(data, &entries); err != nil {
		t.Fatal(err)
	}
	return slices.Sorted(maps.Keys(entries))
}

// What fits a line in English may be a title, and what fits beside a key may be that key's label.
func TestWhatFitsALineInEnglishFitsItInEveryLanguage(t *testing.T) {
	for _, locale := range message.Locales() {
		for _, key := range keysOf(t, locale) {
			m := &message.Message{Key: key, Args: samples}
			english, text := widest(m.String()), locale.Text(m)
			room := display.Columns
			if english <= room-2 && m.String() == (&message.Message{Key: key}).String() {
				room -= 2
			}
			if strings.HasPrefix(key, "keypad.") && english <= room && widest(text) > room {
				t.Errorf("%s: %s is %q, and has room for %d characters", locale, key, text, room)
			}
		}
	}
}

func TestTheFontHasEveryLetterThatTheDisplayIsGiven(t *testing.T) {
	drawn := func(r rune) string { return string(display.Screen{Title: string(r)}.Image().Pix) }
	for _, locale := range message.Locales() {
		letters := map[rune]string{}
		for _, key := range keysOf(t, locale) {
			if section, _, _ := strings.Cut(key, "."); !slices.Contains([]string{"page", "web", "hall"}, section) {
				for _, r := range locale.Text(&message.Message{Key: key, Args: samples}) {
					letters[r] = key
				}
			}
		}
		for r, key := range letters {
			bare := []rune(norm.NFD.String(string(r)))[0]
			if drawn(r) == drawn(utf8.RuneError) || bare != r && drawn(r) == drawn(bare) {
				t.Errorf("%s: %s has %q, which the font lacks", locale, key, r)
			}
		}
	}
}

func TestTheTightestLabelsFitInEveryLanguage(t *testing.T) {
	for keys, room := range map[string]int{
		// These share the last row of the letter code.
		"del ok": 6, "esc ok": 6, "esc no": 6,
		// These stand beside a QR code.
		"join_wi_fi": 10, "seat_code": 10, "back": 8, "next": 8,
	} {
		for _, locale := range message.Locales() {
			var text string
			for key := range strings.FieldsSeq(keys) {
				text += locale.Say("keypad." + key)
			}
			if widest(text) > room {
				t.Errorf("%s: %s is %q, and has room for %d characters", locale, keys, text, room)
			}
		}
	}
}
