package main

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/testkit/keypadtest"
	"github.com/scrabbletron/scrabbletron/internal/ui/input"
	"github.com/scrabbletron/scrabbletron/internal/ui/keypad"
)

// writeLegends draws a card for each built-in tile set, each in a file of its own so that it prints on one page.
func writeLegends(dir string) error {
	const head = `<svg xmlns="http://www.w3.org/2000/svg" width="94mm" height="84mm" viewBox="-3 0 94 84" ` +
		`font-family="sans-serif">` + "\n" + `<rect x="-3" width="94" height="84" fill="white"/>` + "\n"
	dir = filepath.Join(dir, "legends")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, name := range board.TileSetNames() {
		set, err := board.OpenTileSet(name)
		if err != nil {
			return err
		}
		var svg strings.Builder
		svg.WriteString(head)
		drawLegend(&svg, set)
		svg.WriteString("</svg>\n")
		if err := os.WriteFile(filepath.Join(dir, name+".svg"), []byte(svg.String()), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// narrowed returns the attributes that fit an action's name beside its key's digit.
func narrowed(action string) string {
	const fits = 9 // characters
	if utf8.RuneCountInString(action) <= fits {
		return ""
	}
	return `textLength="15.4" lengthAdjust="spacingAndGlyphs"`
}

func drawLegend(svg *strings.Builder, set *board.TileSet) {
	const keyWidth, keyHeight = 22, 18
	locale := message.LocaleOf(set.Name())
	text := func(x, y, size float64, style, words string) {
		fmt.Fprintf(svg, `<text x="%g" y="%g" font-size="%g" %s>%s</text>`+"\n", x, y, size, style,
			html.EscapeString(words))
	}
	const middle, bold = `text-anchor="middle"`, `text-anchor="middle" font-weight="bold"`
	text(0, 6, 3.5, `font-weight="bold"`, strings.ToUpper(locale.Say("keypad.value.language."+set.Name())))
	text(4*keyWidth, 6, 2.6, `text-anchor="end"`, locale.Say("legend.two_keys"))
	code, actions := keypad.NewCode(keypadtest.Letters(set)), menuActions(locale)
	labels := map[string]string{"*": locale.Say("legend.delete"), "#": locale.Say("keypad.ok")}
	for i, key := range strings.Split(input.Legend, "") {
		x, y := float64(i%4*keyWidth), float64(8+i/4*keyHeight)
		fmt.Fprintf(svg,
			`<rect x="%g" y="%g" width="%d" height="%d" fill="none" stroke="black" stroke-width="0.3"/>`+"\n", x, y,
			keyWidth, keyHeight)
		fmt.Fprintf(svg, `<rect x="%g" y="%g" width="5" height="5"/>`+"\n", x, y)
		text(x+2.5, y+3.9, 3.8, bold+` fill="white"`, key)
		text(x+6, y+3.6, 2.7, narrowed(actions[key]), actions[key])
		if label := labels[key]; label != "" {
			text(x+keyWidth/2, y+13.5, 4.5, bold, label)
		}
		for _, tile := range code.Digits {
			if code.Keys(tile) == key {
				text(x+keyWidth/2, y+15, 9, bold, tile)
			}
		}
		for _, group := range code.Groups {
			for n, tile := range group {
				if keys := code.Keys(tile); keys[:1] == key {
					at, size := x+1+(float64(n)+0.5)*(keyWidth-2)/float64(len(group)), 4.0
					if len([]rune(tile)) > 1 {
						size = 2.8
					}
					text(at, y+11.5, size, bold, tile)
					text(at, y+15.5, 2.7, middle, keys[1:])
				}
			}
		}
	}
}

// menuActions reads what each key does from the dialogue's own menu.
func menuActions(locale message.Locale) map[string]string {
	b := midGame()
	b.Locale, b.State.CanChallenge = locale, true
	b.Publish()
	actions := map[string]string{}
	for range 4 {
		b.Keys("#")
		for _, label := range b.Screen().Keys {
			key, does, _ := strings.Cut(label, " ")
			actions[key] = does
		}
	}
	actions["#"] = locale.Say("keypad.menu")
	return actions
}
