package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

func TestBadFramesAreNamedAndChangeNothing(t *testing.T) {
	d := daemontest.Start(t)
	d.NewGame("Ann", "Bo")
	var grey bytes.Buffer
	if err := jpeg.Encode(&grey,
		&image.Gray{Pix: bytes.Repeat([]byte{128}, 640*480), Stride: 640, Rect: image.Rect(0, 0, 640, 480)},
		nil); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		frame []byte
		want  string
	}{{nil, "frame.jpg"}, {grey.Bytes(), "board"}, {[]byte("not a picture"), "JPEG"}} {
		if c.frame != nil {
			d.Show(c.frame)
		}
		reply := d.Ask(api.Command{Cmd: api.CmdEndTurn})
		if reply.Status != api.StatusRefused || !strings.Contains(reply.Reason, c.want) {
			t.Errorf("got %+v, want a refusal that speaks of %q", reply, c.want)
		}
	}

	set := board.English()
	play, _ := set.ParsePlay(daemontest.Play("H8=C I8=A J8=T").Tiles.Squares)
	d.Show(sim.NewScene(set).With(play).Frame().Data)
	if move := d.Must(api.Command{Cmd: api.CmdEndTurn}).Move; move.Score != 10 || len(d.State().Sheet) != 1 {
		t.Errorf("scored %+v", move)
	}

	second := daemontest.New(t)
	second.StateDir = d.StateDir
	if out, err := second.Command().CombinedOutput(); err == nil ||
		!bytes.Contains(out, []byte("in use by another scrabbletrond")) {
		t.Errorf("a second daemon on the folder: %v, %s", err, out)
	}
}

func TestMistakesOnTheCommandLine(t *testing.T) {
	t.Setenv("SCRABBLETRON_CONFIG", "none")
	serve := "serve --hardware none --http off --camera none --state-dir " + t.TempDir()
	for line, want := range map[string]string{
		"sevre":                      `there is no command "sevre"`,
		serve + " --camra x":         "there is no flag --camra",
		serve + " --tiles":           "a value must follow --tiles",
		serve + " --photo-cap lots":  `invalid value "lots" for --photo-cap`,
		serve + " --tiles klingon":   `--tiles: "klingon" is neither a file nor a built-in tile set`,
		serve + " --lexicon nothing": "--lexicon: word list nothing: no such file",
		serve + " --camera polaroid": "--camera: ",
		serve + " stray":             `"stray" is none`,
	} {
		var out, errs bytes.Buffer
		if status := run(t.Context(), strings.Fields(line),
			cli.Streams{Out: &out, Err: &errs}); status != 2 || out.Len() > 0 ||
			!strings.Contains(errs.String(), want) {
			t.Errorf("%s: status %d, %q; want %q", line, status, errs.String(), want)
		}
	}
}

func TestTheDemoReadsItsTurns(t *testing.T) {
	var out, errs bytes.Buffer
	status := run(t.Context(), []string{"demo", "--seed", "2", "--turns", "3"}, cli.Streams{Out: &out, Err: &errs})
	if status != 0 || !strings.Contains(out.String(), "All 3 turns were read right") ||
		!strings.Contains(out.String(), ">South") || strings.Count(out.String(), "the live score was") != 3 {
		t.Errorf("status %d\n%s%s", status, &out, &errs)
	}
}

// A step is a command, and the scores on the sheet once it has been carried out.
type step struct {
	command api.Command
	sheet   []int
}

// pretendSteps plays one game after another by hand. Every turn is followed by a pass that is undone,
// because a doubled play would be refused, where a doubled pass or undo would show.
func pretendSteps(t *testing.T) func() step {
	set := board.English()
	words, err := lexicon.Open(lexicon.Builtin, set, "")
	if err != nil {
		t.Fatal(err)
	}
	solver, err := hints.New(words)
	if err != nil {
		t.Fatal(err)
	}
	game, err := sim.Play(t.Context(), set, solver, 2, 1)
	if err != nil {
		t.Fatal(err)
	}
	sheet := []int{}
	steps := []step{{api.Command{Cmd: api.CmdNewGame, NewGame: api.NewGame{Players: []string{"Ann", "Bo"}}}, sheet}}
	for _, turn := range game.Turns[:16] {
		sheet = append(sheet[:len(sheet):len(sheet)], turn.Score)
		steps = append(steps,
			step{api.Command{Cmd: api.CmdPlay, Tiles: api.Tiles{Squares: set.FormatPlay(turn.Play)}}, sheet},
			step{api.Command{Cmd: api.CmdPass}, append(sheet[:len(sheet):len(sheet)], 0)},
			step{api.Command{Cmd: api.CmdUndo}, sheet})
	}
	n := 0
	return func() step {
		next := steps[n%len(steps)]
		next.command.ID = fmt.Sprint("step-", n)
		n++
		return next
	}
}

func TestNoAcknowledgedMoveIsLostOrDoubledByAKill(t *testing.T) {
	const kills = 100
	random, next := rand.New(rand.NewPCG(1, 2)), pretendSteps(t)
	d := daemontest.Start(t)
	sheet := func() []int {
		scores := []int{}
		for _, line := range d.State().Sheet {
			scores = append(scores, line.Score)
		}
		return scores
	}
	done, doing := step{sheet: []int{}}, next()
	storedUnheard := 0
	for range kills {
		killed := make(chan struct{})
		time.AfterFunc(time.Duration(random.IntN(30_000))*time.Microsecond, func() { d.Kill(); close(killed) })
		for {
			// The first is a repeat of the command that the last kill cut off.
			reply, err := d.Try(doing.command)
			if errors.Is(err, daemontest.ErrEnded) {
				break
			}
			if err != nil || reply.Status != api.StatusOK || !reflect.DeepEqual(sheet(), doing.sheet) {
				<-killed
				t.Fatalf("%+v: %+v, %v; the sheet is %v, want %v", doing.command, reply, err, sheet(), doing.sheet)
			}
			done, doing = doing, next()
		}
		<-killed
		d.Start()
		if got := sheet(); reflect.DeepEqual(got, doing.sheet) {
			storedUnheard++
		} else if !reflect.DeepEqual(got, done.sheet) {
			t.Fatalf("after a kill the sheet is %v, want %v or %v", got, done.sheet, doing.sheet)
		}
	}
	t.Logf("%d kills up to %s; %d fell between storing a move and acknowledging it", kills, doing.command.ID,
		storedUnheard)
	if done.command.ID == "" {
		t.Error("no command was ever acknowledged")
	}
}
