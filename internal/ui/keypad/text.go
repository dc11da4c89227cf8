package keypad

import (
	"cmp"
	"strings"

	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// locale is the language of the display.
func (d *Dialogue) locale() message.Locale {
	if d.onTrial() {
		return cmp.Or(d.Locale, d.trial.locale)
	}
	language := d.state.Language
	for _, open := range d.stack {
		if open.language != nil {
			language = *open.language
		}
	}
	return cmp.Or(d.Locale, message.LocaleOf(language))
}

// say puts a message into words. It takes what [message.New] does.
func (d *Dialogue) say(key string, pairs ...any) string { return d.locale().Say(key, pairs...) }

// word puts a payload's wording into words. One with none has only its text.
func (d *Dialogue) word(text string, wording api.Wording) string {
	return cmp.Or(d.locale().Text(wording.Message()), text)
}

// fit is say for a message whose first argument is a name, which is shortened if the first line would be too long.
func (d *Dialogue) fit(key string, pairs ...any) string {
	return d.fitIn(display.Columns, key, pairs...)
}

func (d *Dialogue) fitIn(width int, key string, pairs ...any) string {
	name := pairs[1].(string)
	pairs[1] = ""
	bare, _, _ := strings.Cut(d.say(key, pairs...), "\n")
	pairs[1] = clip(name, width-length(bare))
	return d.say(key, pairs...)
}

// nameOf is what players call a setting's value, whose keys begin with prefix. One with no key is shown as it is.
func (d *Dialogue) nameOf(prefix, value string) string {
	if name := d.say(prefix + value); name != prefix+value {
		return name
	}
	return value
}

func capital(text string) string { return message.Capitalise(text) }

func length(text string) int { return len([]rune(text)) }

func clip(text string, width int) string {
	r := []rune(text)
	return strings.TrimSpace(string(r[:min(len(r), max(width, 0))]))
}
