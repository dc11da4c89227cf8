package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/testkit/emulator"
	"github.com/scrabbletron/scrabbletron/internal/testkit/keypadtest"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/keypad"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// The usual wiring, and the display's address.
const (
	buttonPin, buzzerPin = 17, 12
	oledAddress          = 0x3C
)

// A family is at a table of emulated hardware. It has only its fingers, eyes and ears.
type family struct {
	t        *testing.T
	pad      emulator.Keypad
	camera   *emulator.Camera
	bus      *emulator.Bus
	glass    *emulator.OLED
	set      *board.TileSet
	stateDir string
	poweroff chan struct{}
	unplug   func()
	presses  chan string // reach the dialogue without the pins, and so without a wait for each bounce
}

func newFamily(t *testing.T) *family {
	f := &family{
		t:        t,
		pad:      emulator.Keypad{Header: emulator.NewHeader(t)},
		camera:   emulator.NewCamera(t, "rpicam-vid"),
		bus:      new(emulator.Bus),
		glass:    emulator.NewSH1106(t),
		set:      board.English(),
		stateDir: t.TempDir(),
		poweroff: make(chan struct{}, 1),
	}
	f.presses = make(chan string)
	t.Setenv("PATH", f.camera.Path())
	f.bus.Plug(oledAddress, f.glass)
	f.lay(&board.Board{})
	f.powerOn()
	t.Cleanup(func() { f.unplug() })
	return f
}

// powerOn runs serve in this process, which is the only way to hand it emulated pins.
func (f *family) powerOn() {
	var s server
	flags := flag.NewFlagSet("serve", flag.ContinueOnError)
	s.declare(flags)
	err := flags.Parse(
		[]string{
			"--state-dir", f.stateDir, "--hardware", "on", "--keyboard", "none", "--http", "off", "--camera-args",
			"--framerate 20",
		},
	)
	if err != nil {
		f.t.Fatal(err)
	}
	s.hardware.pins, s.hardware.display.bus = f.pad.Open, f.bus
	s.hardware.presses = f.presses
	s.hardware.powerOff = func(context.Context) error { f.poweroff <- struct{}{}; return nil }
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- s.run(ctx, cli.Streams{Out: io.Discard, Err: f.t.Output()}) }()
	f.unplug = func() {
		if cancel(); <-ended != nil {
			f.t.Error("the daemon failed")
		}
	}
}

// sees waits until one of the texts is on the glass, and says which.
func (f *family) sees(texts ...string) (found string) {
	f.t.Helper()
	emulator.Eventually(f.t, func() error {
		glass := f.glass.Image()
		if i := slices.IndexFunc(texts, func(text string) bool { return keypadtest.Shows(glass, text) }); i >= 0 {
			found = texts[i]
			return nil
		}
		return fmt.Errorf("want one of %q on\n%s", texts, keypadtest.Sketch(glass))
	})
	return found
}

func (f *family) seesScores(want [2]int) {
	f.t.Helper()
	emulator.Eventually(f.t, func() error {
		glass := f.glass.Image()
		if got := keypadtest.ReadScores(glass); got != [2]string{fmt.Sprint(want[0]), fmt.Sprint(want[1])} {
			return fmt.Errorf("the scores are %q, want %d, on\n%s", got, want, keypadtest.Sketch(glass))
		}
		return nil
	})
}

// keys types, and waits for what should come of it.
func (f *family) keys(keys, then string) {
	f.t.Helper()
	f.pad.Type(keys)
	f.sees(then)
}

func (f *family) spell(tiles board.Rack) (keys string) {
	code := keypad.NewCode(keypadtest.Letters(f.set))
	for _, tile := range tiles {
		keys += code.Keys(f.set.Text(tile))
	}
	return keys
}

func (f *family) lay(b *board.Board) {
	scene := sim.NewScene(f.set)
	scene.Board = *b
	f.camera.Show(scene.Frame().Data)
}

func (f *family) pressButton() {
	time.Sleep(300 * time.Millisecond) // any sooner after the last press would be its rebound
	f.pad.Tap(emulator.Ground, buttonPin)
}

var familyNames = [2]string{"Al", "Blue"}

// endTurn presses for a play that is on the board, names its blanks if asked,
// and reports whether it was.
func (f *family) endTurn(turn sim.Turn, scores [2]int) (named bool) {
	f.t.Helper()
	f.pressButton()
	for _, p := range turn.Play.Sorted() {
		if !p.Tile.IsBlank() {
			continue
		}
		offer, spell := "blank at "+p.Square.String(), "Blank at "+p.Square.String()
		switch f.sees(offer, spell, fmt.Sprintf("%s %+d", f.mainWord(turn), turn.Score), "wins!") {
		case offer:
			f.keys("0", spell)
			fallthrough
		case spell:
			f.pad.Type(f.spell(board.Rack{p.Tile.Letter()}))
			named = true
		}
	}
	f.seesScores(scores)
	f.sees("Menu")
	return named
}

func (f *family) mainWord(turn sim.Turn) string {
	before := turn.Board
	for _, p := range turn.Play {
		before[p.Square] = board.Empty
	}
	return f.set.Word(before.Words(turn.Play)[0].Tiles)
}

func TestKeypadOnlyGame(t *testing.T) {
	f := newFamily(t)
	words, err := lexicon.Open(lexicon.Builtin, f.set, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	solver, err := hints.New(words)
	if err != nil {
		t.Fatal(err)
	}
	game := gameWithBlank(t, f.set, solver)

	f.sees("New game")
	f.keys("1"+"111"+"15#", "Players, in order") // the first player is renamed A, L
	f.keys("*#", "Al to play")
	f.openWithAnExchange(game)

	var scores [2]int
	var named bool
	for i, turn := range game.Turns {
		before := scores
		scores[turn.Player] += turn.Score
		if i == len(game.Turns)-1 {
			left := f.set.Sum(game.Leftover[1-turn.Player])
			scores[turn.Player], scores[1-turn.Player] = scores[turn.Player]+left, scores[1-turn.Player]-left
		}
		if i == 0 {
			f.misspell(turn, words)
		}
		f.lay(&turn.Board)
		if i == 4 {
			f.playInTheDark(scores)
		} else {
			named = f.endTurn(turn, scores) || named
		}
		if i == 2 {
			f.keys("7", "Undo?")
			f.pad.Type("1")
			f.seesScores(before)
			f.endTurn(turn, scores)
		}
		if turn.Board.Count()+2*board.RackSize < f.set.Total() {
			kept, _ := turn.Rack.Without(turn.Play.Rack())
			drawn, _ := game.Turns[i+2].Rack.Without(kept)
			f.keys("1", familyNames[turn.Player])
			f.enterRack(drawn, i < 4)
		}
	}
	if !named {
		t.Error("no blank was named")
	}
	winner := familyNames[0]
	if scores[1] > scores[0] {
		winner = familyNames[1]
	}
	f.sees(winner + " wins!")
	f.seesScores(scores)
	f.keys("1", "Blue to play") // the rematch
}

// enterRack spells tiles on the keypad's pins, or quickly.
func (f *family) enterRack(tiles board.Rack, onPins bool) {
	f.t.Helper()
	if onPins {
		f.pad.Type(f.spell(tiles))
	} else {
		for _, key := range f.spell(tiles) {
			f.presses <- string(key)
		}
	}
	f.keys("#", "Menu")
}

// gameWithBlank finds a game that has no pass, ends by going out, and has its
// first blank after the turns that the test meddles with.
func gameWithBlank(t *testing.T, set *board.TileSet, solver *hints.Solver) sim.Game {
	for seed := range uint64(50) {
		game, err := sim.Play(t.Context(), set, solver, 2, seed)
		if err != nil {
			t.Fatal(err)
		}
		blank := slices.IndexFunc(game.Turns,
			func(turn sim.Turn) bool { return turn.Play.Rack().Count(board.Blank) > 0 })
		if blank > 4 && blank < 16 && len(game.Turns[0].Play) > 3 &&
			!slices.ContainsFunc(game.Turns, func(turn sim.Turn) bool { return turn.Play == nil }) {
			return game
		}
	}
	t.Fatal("no suitable game")
	return sim.Game{}
}

// openWithAnExchange has Al swap a Q and a Z for the last two of his tiles, and Blue pass.
func (f *family) openWithAnExchange(game sim.Game) {
	unwanted, _ := f.set.ParseRack("QZ")
	al, blue := game.Turns[0].Rack, game.Turns[1].Rack
	f.keys("11"+f.spell(al[:5])+"1*"+f.spell(unwanted)+"#", "Menu") // with a slip, deleted
	f.pressButton()
	f.sees("No new tiles")
	f.keys("2", "Put back")
	f.keys(f.spell(unwanted)+"#", "Al: exchanged 2")
	f.keys("11", "Al drew 2")
	f.keys(f.spell(al[5:])+"#", "Menu")
	f.keys("1"+f.spell(blue)+"#", "Menu")
	f.keys("41", "Blue: passed")
}

// misspell lays the first play backwards, or otherwise jumbled, and has it refused.
func (f *family) misspell(turn sim.Turn, words *lexicon.Lexicon) {
	play := turn.Play.Sorted()
	for words.Has(play.Rack()) {
		for i := range len(play) - 1 {
			play[i].Tile, play[i+1].Tile = play[i+1].Tile, play[i].Tile
		}
	}
	f.lay(new(board.Board).With(play))
	f.pressButton()
	f.sees(f.set.Word(play.Rack()) + " is not")
	f.keys("*", "Menu")
	f.seesScores([2]int{})
}

// playInTheDark ends a turn by ear with the display pulled out, then plugs it in again.
func (f *family) playInTheDark(scores [2]int) {
	f.bus.Unplug(oledAddress)
	_, beeps := f.pad.Pin(buzzerPin).Driven()
	f.pressButton()
	emulator.Eventually(f.t, func() error {
		if _, now := f.pad.Pin(buzzerPin).Driven(); now != beeps+1 || f.bus.Refused() == 0 {
			return errors.New("no single beep says that the play was scored")
		}
		return nil
	})
	f.bus.Plug(oledAddress, f.glass)
	f.seesScores(scores)
}

// TestKeypadOutlastsFaults plays on by hand with no camera, through a restart, to an early finish and a safe shutdown.
func TestKeypadOutlastsFaults(t *testing.T) {
	f := newFamily(t)
	tiles := func(text string) string {
		rack, _ := f.set.ParseRack(text)
		return f.spell(rack)
	}
	f.sees("New game")
	f.keys("16#", "Red to play") // with no racks
	f.pressButton()              // the camera is streaming once it has answered
	f.sees("No new tiles")
	f.keys("*", "Menu")
	f.camera.Set(emulator.Absent)
	f.sees("The camera has")
	f.sees("No camera found")
	f.pressButton()
	f.sees("By hand")
	f.keys("6881"+tiles("Q?I")+"#", "Red: QI +20")

	f.unplug()
	f.sees("stopped")
	f.camera.Set(emulator.Healthy)
	f.powerOn()
	f.sees("The game was saved")
	f.seesScores([2]int{20, 0})
	f.keys("1", "Menu")
	qis, _ := f.set.ParsePlay(map[string]string{"H8": "Q", "I8": "i", "J8": "S"})
	f.lay(new(board.Board).With(qis))
	f.pressButton()
	f.seesScores([2]int{20, 11})

	f.pad.Switch(emulator.Ground, buttonPin, true)
	f.sees("Paused")
	f.pad.Switch(emulator.Ground, buttonPin, false)
	f.keys("01", "Red still has")
	f.keys(tiles("ZX")+"#", "That is 2 tiles")
	f.keys("1", "Blue still has")
	f.keys(tiles("A")+"#", "That is 1 tile")
	f.keys("1", "Blue wins!")
	f.seesScores([2]int{2, 10})

	f.keys("C21", "Switching off")
	<-f.poweroff
}

func TestHardwareFlagsAreChecked(t *testing.T) {
	for args, want := range map[string]string{
		"--hardware yes": "auto, on or none", "--button-pin 40": "0 to 27", "--led-pin 17": "two jobs", "--display vga": "ssd1306",
		"--keyboard dvorak": "qwerty", "--display-address 0x78": "0x3C", "--camera-distance 60": "metres", "--keypad-keys 123": "16 keys",
	} {
		var stderr strings.Builder
		line := append(strings.Fields("serve --config none --http off --camera none "+args), "--state-dir", t.TempDir())
		if status := run(t.Context(), line, cli.Streams{Err: &stderr}); status != 2 ||
			!strings.Contains(stderr.String(), want) {
			t.Errorf("%s: status %d and %q, want 2 and %q", args, status, &stderr, want)
		}
	}
}
