package keypad

import (
	"cmp"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

const groupKeys = "ABCD"

// A Code spells tiles on sixteen keys. The ten commonest take one digit each. The
// rest are shared among A to D in the set's order, and take a second key.
type Code struct {
	Digits []string   // on keys 1 to 9 and 0
	Groups [][]string // behind A to D, and then on keys from 1
}

// NewCode works out the code for a tile set.
func NewCode(letters []api.Letter) Code {
	common := slices.Clone(letters)
	slices.SortStableFunc(common, func(a, b api.Letter) int { return cmp.Compare(b.Count, a.Count) })
	common = common[:min(len(common), 10)]
	var c Code
	var rest []string
	for _, letter := range letters {
		if slices.Contains(common, letter) {
			c.Digits = append(c.Digits, letter.Text)
		} else {
			rest = append(rest, letter.Text)
		}
	}
	for groups := len(groupKeys); len(rest) > 0; groups-- {
		size := (len(rest) + groups - 1) / groups
		c.Groups, rest = append(c.Groups, rest[:size]), rest[size:]
	}
	return c
}

// Keys returns the presses that spell a tile, or none if it is not in the set.
func (c Code) Keys(tile string) string {
	if i := slices.Index(c.Digits, tile); i >= 0 {
		return padKeys[i:][:1]
	}
	for g, group := range c.Groups {
		if i := slices.Index(group, tile); i >= 0 {
			return groupKeys[g:][:1] + padKeys[i:][:1]
		}
	}
	return ""
}

// typed passes on those of a keyboard's letters that are tiles.
func (c Code) typed(take func(string)) func(string) {
	return func(letter string) {
		if c.Keys(letter) != "" {
			take(letter)
		}
	}
}

func (d *Dialogue) code() Code { return NewCode(d.state.Letters) }

// A picker reads tiles in a Code, and shows the code as it goes.
type picker struct {
	code  Code
	group []string // chosen by the first of two keys
}

// pickerView hands each tile to take. The footer's labels must be short: on the
// smallest display they have nine characters between them.
func (d *Dialogue) pickerView(k *picker, title, big string, take func(tile string), footer ...option) view {
	pick := func(tile string) {
		k.group = nil
		take(tile)
	}
	v := view{title: title, big: big, letter: k.code.typed(pick)}
	tiles := k.code.Digits
	if k.group != nil {
		tiles = k.group
	}
	for i, tile := range tiles {
		label := tile
		if tile == "?" {
			label = d.say("keypad.blank")
		}
		v.options = append(v.options, option{padKeys[i:][:1], label, func() { pick(tile) }})
	}
	if k.group != nil {
		v.options = append(v.options, option{"*", d.say("keypad.back"), func() { k.group = nil }})
		return v
	}
	for g, group := range k.code.Groups {
		span := clip(group[0], 1) + "-" + clip(group[len(group)-1], 1)
		v.options = append(v.options, option{groupKeys[g:][:1], span, func() { k.group = group }})
	}
	v.options = append(v.options, footer...)
	return v
}

// tilesText writes tiles as commands and people do, with CH in brackets.
func tilesText(tiles []string) string {
	var text strings.Builder
	for _, tile := range tiles {
		if length(tile) > 1 {
			tile = "[" + tile + "]"
		}
		text.WriteString(tile)
	}
	return text.String()
}
