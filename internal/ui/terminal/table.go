// Package terminal is the table in a terminal: the keypad's keys, the display,
// and a bag of tiles to lay on a drawn board under a pretend camera. The referee
// learns of those tiles only as it would at a real table, by photo and keypad.
package terminal

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// A Table is used by one goroutine.
type Table struct {
	Press func(key string) // as package input names them
	// Camera is shown the drawn board. Nil means that a real one is watching a real board.
	Camera *sim.Camera
	// Solver finds words for the player who asks to have one laid. It may return nil.
	Solver func(set *board.TileSet, wordList string) *hints.Solver
	Help   []string // what to type in another terminal
	Screen display.Screen

	state  api.State
	set    *board.TileSet
	layout *board.Layout
	board  board.Board
	racks  []board.Rack
	before map[int][]board.Rack // the racks at each length of the sheet, for undo

	laid      board.Play
	cursor    board.Square
	direction board.Direction
	onBoard   bool // letters are tiles to lay, not keys
	helping   bool
	remark    string
}

// Update follows the game. The hands must be those published with the state.
func (t *Table) Update(state api.State, hands []api.Hand) error {
	previous := t.state
	if t.set == nil || state.Game != previous.Game {
		if err := t.unbox(state); err != nil {
			return err
		}
		previous.Sheet = state.Sheet
	}
	scored, err := t.set.ParsePlay(state.Board)
	if err != nil {
		return err
	}
	t.state, t.board = state, *new(board.Board).With(scored)
	if state.Turn != previous.Turn || !maps.Equal(state.Board, previous.Board) {
		t.laid, t.onBoard = nil, false
	}
	if racks := t.before[len(state.Sheet)]; racks != nil && len(state.Sheet) < len(previous.Sheet) {
		t.racks = slices.Clone(racks)
	}
	for _, line := range state.Sheet[min(len(previous.Sheet), len(state.Sheet)):] {
		play, _ := t.set.ParsePlay(line.Tiles)
		switch line.Kind {
		case "play":
			t.racks[line.Player], _ = t.racks[line.Player].Without(play.Rack())
		case "withdrawn":
			t.racks[line.Player] = append(play.Rack(), t.racks[line.Player]...)
		case "exchange":
			t.racks[line.Player] = nil
		}
	}
	t.deal(hands)
	t.before[len(state.Sheet)] = slices.Clone(t.racks)
	t.photograph()
	return nil
}

func (t *Table) unbox(state api.State) (err error) {
	letters := make([]board.Letter, len(state.Letters))
	for i, l := range state.Letters {
		letters[i] = board.Letter(l)
	}
	if t.set, err = board.NewTileSet(state.Language, letters); err != nil {
		return err
	}
	t.layout, err = board.ParseLayout([]byte(strings.Join(state.Layout, "\n")))
	t.racks, t.before = make([]board.Rack, len(state.Players)), map[int][]board.Rack{}
	t.laid, t.cursor = nil, board.Centre
	return err
}

// deal fills the racks from the bag. What a player has typed is taken as true.
func (t *Table) deal(hands []api.Hand) {
	bag := t.set.Unseen(&t.board)
	rand.Shuffle(len(bag), func(i, j int) { bag[i], bag[j] = bag[j], bag[i] })
	racks := make([]board.Rack, len(t.racks))
	take := func(player int, tiles board.Rack) {
		for _, tile := range tiles {
			if i := slices.Index(bag, tile); i >= 0 && len(racks[player]) < t.state.Players[player].Tiles {
				racks[player], bag = append(racks[player], tile), slices.Delete(bag, i, i+1)
			}
		}
	}
	for _, hand := range hands {
		for _, text := range hand.Rack {
			tile, _ := t.set.ParseTile(text)
			take(hand.Player, board.Rack{tile})
		}
	}
	for player, held := range t.racks {
		untyped, _ := held.Without(racks[player])
		take(player, untyped)
	}
	for player := range racks {
		take(player, slices.Clone(bag))
	}
	t.racks = racks
}

func (t *Table) photograph() {
	if t.Camera != nil {
		scene := sim.NewScene(t.set)
		scene.Layout, scene.Board = t.layout, *t.board.With(t.laid)
		t.Camera.Show(scene)
	}
}

func (t *Table) canLay() bool { return t.Camera != nil && t.state.Phase == api.PhasePlaying }

// Key takes a key as Keys names it.
func (t *Table) Key(key string) {
	t.remark, t.helping = "", key == "=" && !t.helping
	steps := map[string][2]int{"up": {-1, 0}, "down": {1, 0}, "left": {0, -1}, "right": {0, 1}}
	step, arrow := steps[key]
	switch {
	case key == "=":
	case key == " ":
		t.onBoard = false
		t.Press("button")
	case key == "~":
		t.Press("long")
	case (arrow || key == "tab" || key == "!") && !t.canLay():
		t.remark = "Tiles are laid on the drawn board, once a game has begun."
	case key == "!":
		t.layWord()
	case key == "tab":
		t.onBoard = !t.onBoard
	case arrow:
		within := func(n int) int { return min(max(n, 0), board.Size-1) }
		t.onBoard, t.cursor = true, board.At(within(t.cursor.Row()+step[0]), within(t.cursor.Column()+step[1]))
	case t.onBoard && !strings.Contains("0123456789#*", key):
		t.boardKey(key)
	default:
		t.onBoard = false
		t.Press(strings.NewReplacer("enter", "#", "backspace", "*").Replace(key))
	}
}

func (t *Table) boardKey(key string) {
	switch last := len(t.laid) - 1; {
	case key == "enter":
		t.direction = t.direction.Cross()
	case key == "backspace" && last >= 0:
		t.cursor, t.laid = t.laid[last].Square, t.laid[:last]
	case key != "backspace":
		t.lay(strings.ToUpper(key))
	}
	t.photograph()
}

func (t *Table) inHand() board.Rack {
	left, _ := t.racks[t.state.Turn].Without(t.laid.Rack())
	return left
}

// lay puts down the tile for a letter, or failing that a blank. It lays any other
// tile too, as a real board would let a player do.
func (t *Table) lay(letter string) {
	tile, err := t.set.ParseTile(letter)
	if err != nil {
		t.remark = "There is no tile " + letter + "."
		return
	}
	hand := t.inHand()
	if hand.Count(tile) == 0 {
		if i := slices.IndexFunc(hand, func(held board.Tile) bool { return strings.HasPrefix(t.set.Text(held), letter) }); i >= 0 {
			tile = hand[i] // C for CH
		} else if hand.Count(board.Blank) > 0 {
			tile |= board.Blank
		} else {
			t.remark = letter + " is not on the rack. Will the referee notice?"
		}
	}
	now := t.board.With(t.laid)
	if now[t.cursor] == board.Empty {
		t.laid = append(t.laid, board.Placement{Square: t.cursor, Tile: tile})
	} else {
		t.remark = "" // typing over a tile steps past it
	}
	if next, ok := t.cursor.Step(t.direction, 1); ok {
		t.cursor = next
	}
}

func (t *Table) layWord() {
	solver := t.Solver(t.set, t.state.WordList)
	if solver == nil {
		t.remark = "That needs a word list."
		return
	}
	position := hints.Position{Board: &t.board, Layout: t.layout, Rack: t.racks[t.state.Turn], Players: len(t.racks)}
	best, err := solver.Find(context.Background(), position, hints.Options{Top: 1, Level: lexicon.Everyday, Polite: true})
	if err != nil || len(best) == 0 {
		t.remark = "No everyday word fits. Pass or swap."
		return
	}
	t.laid, t.remark = best[0].Play(), "Laid "+t.set.Word(best[0].Word().Tiles)+". Space presses the button."
	t.photograph()
}
