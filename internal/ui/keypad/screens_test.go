package keypad_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/emulator"
	"github.com/scrabbletron/scrabbletron/internal/testkit/keypadtest"
	"github.com/scrabbletron/scrabbletron/internal/ui/keypad"
)

func builtInSets(t *testing.T) (sets []*board.TileSet) {
	for _, name := range board.TileSetNames() {
		set, err := board.OpenTileSet(name)
		if err != nil {
			t.Fatal(err)
		}
		sets = append(sets, set)
	}
	return sets
}

func TestEveryTileTakesAtMostTwoKeys(t *testing.T) {
	letters := []board.Letter{{Text: "?", Count: 2}}
	for i := range board.MaxLetters {
		letters = append(letters, board.Letter{Text: string([]rune{'A' + rune(i/26), 'A' + rune(i%26)}), Count: 1})
	}
	largest, err := board.NewTileSet("largest", letters)
	if err != nil {
		t.Fatal(err)
	}
	for _, set := range append(builtInSets(t), largest) {
		for _, letter := range keypadtest.Letters(set) {
			b := keypadtest.New(set, "Ann", "Bo")
			keys := keypad.NewCode(b.State.Letters).Keys(letter.Text)
			b.Keys("11" + keys + "#")
			rack, err := set.ParseRack(b.Sent[0].Tiles.Rack)
			if err != nil || len(keys) > 2 || len(rack) != 1 || set.Text(rack[0]) != letter.Text {
				t.Errorf("%s: keys %q for %s gave %q, %v", set.Name(), keys, letter.Text, b.Sent[0].Tiles.Rack, err)
			}
		}
	}
}

// TestTheWholeCodeIsOnEachDisplay holds the fullest screen of each language against the glass.
func TestTheWholeCodeIsOnEachDisplay(t *testing.T) {
	for _, set := range builtInSets(t) {
		b := keypadtest.New(set, "Ann", "Bo")
		b.Keys("111")
		screen := b.Screen()
		for i := range screen.Keys {
			changed := screen
			changed.Keys = slices.Clone(screen.Keys)
			changed.Keys[i] = "%" + changed.Keys[i][1:]
			if bytes.Equal(changed.Image().Pix, screen.Image().Pix) {
				t.Errorf("%s: the OLED does not show %q", set.Name(), screen.Keys[i])
			}
		}
		bus, glass := new(emulator.Bus), emulator.NewLCD(t)
		bus.Plug(0x27, glass)
		d, _ := display.Open(bus, display.Options{})
		d.Show(screen)
		d.Close()
		rows := glass.Rows(func([]byte) rune { return '□' })
		locale := message.LocaleOf(set.Name())
		footer := "*" + locale.Say("keypad.del") + " #" + locale.Say("keypad.ok")
		footer = regexp.MustCompile(`[^ -~]`).ReplaceAllString(footer, "□") // letters that are drawn for the LCD
		if !strings.HasSuffix(rows[0], "*______") || !strings.HasPrefix(rows[1], "1") ||
			!strings.Contains(rows[3], footer) {
			t.Errorf("%s: the LCD shows %q", set.Name(), rows)
		}
	}
}

// TestAToddler presses keys at random while the game does what it likes.
func TestAToddler(t *testing.T) {
	presses := append(strings.Split("1112234567890ABCD**##qß?/-", ""), "button", "button2", "long", "enter",
		"backspace")
	sets := builtInSets(t)
	phases := []string{api.PhaseLastPlay, api.PhaseCounting, api.PhaseOver}
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		b := keypadtest.New(
			sets[int(seed)%len(sets)],
			[]string{"Maximiliane Åberg-Li", "Bo", "100% Cy", "Di"}[:[]int{0, 2, 3, 4}[seed%4]]...)
		for range 1500 {
			switch n := random.IntN(200); {
			case len(b.Hands) == 0:
			case n < 3:
				b.State.Phase, b.State.Question, b.State.CanChallenge = api.PhasePlaying, nil, n == 0
				b.Score("OXYPHENBUTAZONE", 1000, "AEI"[:n])
			case n == 3:
				b.State.Phase = phases[random.IntN(len(phases))]
				b.Publish()
			case n == 4:
				b.State.Question = &api.Question{
					Kind:   []string{api.AskBlank, api.AskTile, api.AskLeftover}[random.IntN(3)],
					Square: "H8",
				}
				b.Publish()
			case n < 40:
				b.Next = &api.Reply{
					Status: api.StatusRefused,
					Reason: "no",
					Cause:  []string{api.CauseWord, api.CauseRack, api.CauseShort, api.CauseCamera}[n%4],
				}
			}
			b.Presses(presses[random.IntN(len(presses))])
			if b.PowerOffs > 0 {
				b.PowerOffs = 0
				b.Restart()
			}
			if err := usable(b.Screen()); err != nil {
				t.Fatalf("seed %d: %v:\n%s", seed, err, b.Screen())
			}
		}
	}
}

func usable(s display.Screen) error {
	var names []string
	for _, key := range s.Keys {
		name, does, _ := strings.Cut(key, " ")
		if slices.Contains(names, name) || does == "" || len([]rune(key)) > display.Columns {
			return fmt.Errorf("key %q is repeated, unexplained or too long", key)
		}
		names = append(names, name)
	}
	if len(names) == 0 || len([]rune(s.Title)) > display.Columns || strings.Contains(fmt.Sprint(s), "%!") {
		return fmt.Errorf("there are no keys, or the text is garbled")
	}
	return nil
}
