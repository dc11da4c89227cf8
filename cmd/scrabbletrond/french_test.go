package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/emulator"
	"github.com/scrabbletron/scrabbletron/internal/testkit/keypadtest"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

const french message.Locale = "fr"

// A frenchFamily has a freshly installed table with a camera, a keypad, a display and a loudspeaker.
type frenchFamily struct {
	*testing.T
	set     *board.TileSet
	camera  *sim.Camera
	presses chan string
	daemon  *daemon

	mu      sync.Mutex
	screens []display.Screen
}

func newFrenchFamily(t *testing.T) *frenchFamily {
	set, _ := board.OpenTileSet("french")
	f := &frenchFamily{T: t, set: set, camera: sim.NewCamera(sim.NewScene(set)), presses: make(chan string)}
	ready, ended := make(chan *daemon, 1), make(chan error, 1)
	s := server{camera: f.camera, ready: func(d *daemon) { ready <- d }}
	flags := flag.NewFlagSet("serve", flag.ContinueOnError)
	s.declare(flags)
	_ = flags.Parse([]string{"--state-dir", t.TempDir(), "--hardware", "none", "--http", "off", "--speech", "on"})
	s.think = 0 // so that a hint is the same on every run
	s.hardware.presses = f.presses
	go func() { ended <- s.run(t.Context(), cli.Streams{Out: io.Discard, Err: t.Output()}) }()
	select {
	case f.daemon = <-ready:
		t.Cleanup(func() { <-ended })
	case err := <-ended:
		t.Fatal(err)
	}
	f.daemon.link.Follow(api.TopicScreen, mqtt.Decoded(func(screen display.Screen) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.screens = append(f.screens, screen)
	}))
	return f
}

func textOf(s display.Screen) string {
	return strings.Join(slices.Concat([]string{s.Title, s.Big}, s.Lines, s.Keys), " ")
}

// sees waits for a screen that matches a pattern, whatever its capitals, and returns the match.
func (f *frenchFamily) sees(pattern string) (match []string) {
	f.Helper()
	emulator.Eventually(f, func() error {
		f.mu.Lock()
		defer f.mu.Unlock()
		var last display.Screen
		if len(f.screens) > 0 {
			last = f.screens[len(f.screens)-1]
		}
		match = regexp.MustCompile("(?i)" + pattern).FindStringSubmatch(textOf(last))
		if match == nil {
			return fmt.Errorf("want %s on\n%s", pattern, last)
		}
		return nil
	})
	return match
}

func inFrench(key string, pairs ...any) string {
	return strings.Join(strings.Fields(regexp.QuoteMeta(french.Say(key, pairs...))), `\p{Zs}`)
}

// keys presses each key, and waits for what should come of them.
func (f *frenchFamily) keys(keys, then string) []string {
	f.Helper()
	for _, key := range keys {
		f.presses <- string(key)
	}
	return f.sees(then)
}

func (f *frenchFamily) layAndPress(tiles *board.Board) {
	scene := sim.NewScene(f.set)
	scene.Board = *tiles
	f.camera.Show(scene)
	f.presses <- "button"
}

func (f *frenchFamily) chooseFrench() {
	f.sees("1 New game")
	f.keys("13", "^Language")
	for !strings.Contains(f.sees(".*")[0], "French") {
		first := f.sees(` 1 (\w+)`)[1]
		f.presses <- "#"
		emulator.Eventually(f, func() error {
			if f.sees(` 1 (\w+)`)[1] == first {
				return errors.New("the page has not turned")
			}
			return nil
		})
	}
	f.keys(f.sees(`(\d) French`)[1], "^"+inFrench("keypad.new_game"))
	f.mu.Lock()
	defer f.mu.Unlock()
	f.screens = f.screens[len(f.screens)-1:]
}

// hintedWord types a rack, and takes a hint to its last step.
func (f *frenchFamily) hintedWord(rack board.Rack) string {
	f.keys("2", "_______")
	f.keys(strings.ToLower(f.set.Format(rack))+"#", "2 "+inFrench("keypad.where"))
	f.keys("2", "2 "+inFrench("keypad.the_word"))
	return f.keys("2", `(?-i)\b([A-Z]{2,})\b.*\b[A-O]\d`)[1]
}

// play ends a turn, and names any blank.
func (f *frenchFamily) play(turn sim.Turn) {
	f.layAndPress(&turn.Board)
	laid, scored := f.set.FormatPlay(turn.Play), len(f.daemon.table.State().Sheet)
	answered := map[string]bool{}
	emulator.Eventually(f, func() error {
		state := f.daemon.table.State()
		if len(state.Board) == turn.Board.Count() {
			return nil
		}
		if q := state.Question; q != nil && !answered[q.Square] {
			answered[q.Square] = true
			f.sees(q.Square)
			f.presses <- strings.ToLower(laid[q.Square])
		}
		return fmt.Errorf("after %d lines, %v is not scored: %s", scored, laid, f.sees(".*")[0])
	})
}

func (f *frenchFamily) gameWithNoPass(words *lexicon.Lexicon) sim.Game {
	solver, _ := hints.New(words)
	for seed := uint64(1); ; seed++ {
		game, err := sim.Play(f.Context(), f.set, solver, 2, seed)
		if err != nil {
			f.Fatal(err)
		}
		if !slices.ContainsFunc(game.Turns, func(turn sim.Turn) bool { return turn.Play == nil }) {
			return game
		}
	}
}

func TestAWholeFrenchGameOnTheKeypad(t *testing.T) {
	loudspeaker, f := emulator.NewLoudspeaker(t), newFrenchFamily(t)
	words, err := lexicon.Open(lexicon.BuiltinFor(f.set), f.set, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	game := f.gameWithNoPass(words)
	f.chooseFrench()
	f.keys("#", "# "+inFrench("keypad.menu"))

	first := game.Turns[0]
	hinted, _ := f.set.ParseTiles(f.hintedWord(first.Rack))
	if !words.Within(hinted, lexicon.Everyday) {
		t.Errorf("the hint, %s, is not an everyday word", f.set.Word(hinted))
	}
	f.keys("*", "# "+inFrench("keypad.menu"))

	backwards := slices.Clone(first.Play)
	for i := range backwards {
		backwards[i].Tile = first.Play[len(backwards)-1-i].Tile
	}
	misspelt := new(board.Board).Words(backwards)[0].Tiles
	f.layAndPress(new(board.Board).With(backwards))
	f.sees(inFrench("referee.not_a_word", "count", 1, "words", f.set.Word(misspelt)))
	loudspeaker.Await(f.set.Word(misspelt))

	for _, turn := range game.Turns {
		f.play(turn)
	}
	state := f.daemon.table.State()
	if state.Phase != api.PhaseOver {
		t.Fatalf("after the last turn the game is %s", state.Phase)
	}
	winner := state.Players[state.Winners[0]]
	f.sees(inFrench("keypad.wins", "name", winner.Name))
	if said := loudspeaker.Await(fmt.Sprint(winner.Name, " ", winner.Score)); !strings.Contains(said.Args, "-v fr") {
		t.Errorf("the result was spoken with %q", said.Args)
	}

	f.mu.Lock()
	defer f.mu.Unlock()
	var all strings.Builder
	for _, screen := range f.screens {
		all.WriteString(screen.String())
	}
	if english := keypadtest.EnglishIn(all.String(), french); len(english) > 0 {
		t.Errorf("the display showed %q", english)
	}
}
