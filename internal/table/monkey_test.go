package table

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// someTiles returns up to n tiles that are not on the board.
func someTiles(random *rand.Rand, state api.State, n int) []string {
	var tiles []string
	for _, text := range slices.Sorted(maps.Keys(state.Unseen)) {
		tiles = append(tiles, slices.Repeat([]string{text}, state.Unseen[text])...)
	}
	random.Shuffle(len(tiles), func(i, j int) { tiles[i], tiles[j] = tiles[j], tiles[i] })
	return tiles[:min(n, len(tiles))]
}

// somePlay lays tiles from a square near the centre, whether or not they fit.
func somePlay(random *rand.Rand, state api.State) map[string]string {
	play, tiles := map[string]string{}, someTiles(random, state, 1+random.IntN(7))
	square, direction := board.At(7+random.IntN(3), 7+random.IntN(3)), board.Direction(random.IntN(2))
	if len(state.Board) == 0 {
		square = board.Centre
	}
	for on := true; on && len(play) < len(tiles); square, on = square.Step(direction, 1) {
		if state.Board[square.String()] == "" {
			play[square.String()] = tiles[len(play)]
		}
	}
	return play
}

func someCommand(random *rand.Rand, state api.State) api.Command {
	names := strings.Fields(
		"play play play rack draw pass exchange undo undo challenge hold accept allow resign finish leftover " +
			"amend insert remove rename_blank adjust hint answer cancel check pause resume",
	)
	pick := func(values ...string) string { return values[random.IntN(len(values))] }
	c := api.Command{
		Cmd: pick(
			names...),
		Turn:   random.IntN(len(state.Sheet) + 2),
		Action: pick("play", "pass", "exchange", "challenge"),
		Value:  pick("", "E", "valid", "invalid", "pass"),
		Square: "H8",
		Points: 3,
		Reason: "why not",
		Short:  random.IntN(4) == 0,
	}
	if random.IntN(2) == 0 {
		c.Player = new(random.IntN(len(state.Players)))
	}
	if c.Cmd == api.CmdPlay || c.Cmd == api.CmdCheck ||
		c.Action == api.CmdPlay && (c.Cmd == api.CmdAmend || c.Cmd == api.CmdInsert) {
		c.Tiles.Squares = somePlay(random, state)
	} else {
		c.Tiles.Rack = strings.Join(someTiles(random, state, random.IntN(10)), "")
	}
	return c
}

// meddle presses a key or the button, or sends a command, at random.
func (k *typist) meddle(random *rand.Rand) {
	state := k.State()
	switch n := random.IntN(10); {
	case n < 5:
		for range 1 + random.IntN(5) {
			k.keys(string("111223456789ABCD0**##"[random.IntN(21)]))
		}
	case n < 7:
		var frame strings.Builder
		for _, tiles := range []map[string]string{state.Board, somePlay(random, state)} {
			for square, tile := range tiles {
				fmt.Fprintf(&frame, "%s=%s ", square, strings.ToUpper(tile))
			}
		}
		k.show(frame.String())
		k.press([]string{"button", "button1", "button2"}[random.IntN(3)])
	default:
		<-k.raw(byTable, asJSON(someCommand(random, state)))
	}
	k.now = k.now.Add(time.Second)
}

// kept is the part of the state that a restart must keep.
func kept(s api.State) []any {
	return []any{s.Game, s.Phase, s.Turn, s.Players, s.Board, s.Sheet, s.Bag, s.CanChallenge, s.Undoes}
}

func TestWhateverIsPressedTheGameIsKeptAndCanBeEnded(t *testing.T) {
	k := newKeypadWith(t, "CATSEDATIONAEEOQXZCATSEDATIONAEE")
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		players := asJSON([]string{"Ann", "Bo", "Cy", "Di"}[:2+seed%3])
		k.do("new_game 'players':" + players + []string{
			",'word_list':'none'", ",'rules':'north-american'", ",'friendly':true", ",'rules':'international','word_list':'none'",
		}[seed%4])
		for range 120 {
			k.meddle(random)
		}
		before := kept(k.State())
		if k.powerCut(); !reflect.DeepEqual(kept(k.State()), before) {
			t.Fatalf("seed %d: a restart changed\n%v to\n%v", seed, before, kept(k.State()))
		}
		<-k.send(byTable, "finish")
		for range k.State().Players {
			if k.State().Phase == api.PhaseCounting {
				k.do("leftover 'short':true")
			}
		}
		if state := k.State(); state.Phase != api.PhaseOver || len(state.Winners) == 0 {
			t.Fatalf("seed %d: the game cannot be ended: %s", seed, asJSON(state))
		}
	}
}
