package main

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/emulator"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
)

// A transcript is what a running command has printed.
type transcript struct {
	t    *testing.T
	file *os.File
	read int
}

func newTranscript(t *testing.T) *transcript {
	file, err := os.Create(filepath.Join(t.TempDir(), "out"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return &transcript{t: t, file: file}
}

// next waits for the pattern to be printed after the last one that was.
func (s *transcript) next(pattern string) (match string) {
	s.t.Helper()
	mqtttest.Eventually(s.t, "the output to have "+pattern, func() bool {
		all, _ := os.ReadFile(s.file.Name())
		at := regexp.MustCompile(pattern).FindIndex(all[s.read:])
		if at != nil {
			match, s.read = string(all[s.read+at[0]:s.read+at[1]]), s.read+at[1]
		}
		return at != nil
	})
	return match
}

// inBackground runs a command line until the test ends, when it must end well.
func inBackground(t *testing.T, in io.Reader, args ...string) *transcript {
	out, status := newTranscript(t), make(chan int)
	go func() { status <- run(t.Context(), args, cli.Streams{In: in, Out: out.file, Err: t.Output()}) }()
	t.Cleanup(func() {
		if status := <-status; status != 0 {
			t.Errorf("%s ended with status %d", args[0], status)
		}
	})
	return out
}

func TestSecondDisplayFollowsTheTable(t *testing.T) {
	d := daemontest.Start(t)
	out := inBackground(t, nil, "display", "--display", "terminal", "--table", daemontest.Table,
		"--broker", "tcp://"+d.Broker, "--broker-password", daemontest.Password)
	out.next("New game")
	d.NewGame("Ann", "Zoë")
	d.Must(api.Command{Cmd: api.CmdPlay, Tiles: api.Tiles{Squares: map[string]string{"H8": "Q", "I8": "I"}}})
	out.next(`Ann +22 │\n│ >Zoë +0`)
	if size := len(d.Latest(api.TopicScreen)); size > 256 {
		t.Errorf("a scoreboard takes %d bytes", size)
	}
	d.Kill()
	out.next("Waiting for")
	d.Start()
	out.next("The game was saved")
	if strings.Contains(d.Log(), "│") {
		t.Errorf("a screen, which may hold a rack, reached the log:\n%s", d.Log())
	}
}

func TestCameraDiesInMidCapture(t *testing.T) {
	pi := emulator.NewCamera(t, "rpicam-vid")
	scene := sim.NewScene(board.English())
	pi.Show(scene.Frame().Data)
	// So slow a stream makes a capture last seconds.
	d := daemontest.New(t, "--camera", "rpicam", "--camera-args", "--framerate 3")
	d.Env = []string{"PATH=" + pi.Path()}
	d.Start().NewGame("Ann", "Bo")
	play, _ := board.English().ParsePlay(map[string]string{"H8": "C", "I8": "A", "J8": "T"})
	pi.Show(scene.With(play).Frame().Data)

	replies := make(chan api.Reply)
	go func() {
		reply, _ := d.Try(api.Command{Cmd: api.CmdEndTurn})
		replies <- reply
	}()
	mqtttest.Eventually(t, "the press", func() bool { return d.State().Reading })
	pi.Set(emulator.Crash)
	if reply := <-replies; reply.Cause != api.CauseCamera || len(d.State().Board) != 0 {
		t.Fatalf("the press was answered %+v, leaving %v", reply, d.State().Board)
	}
	mqtttest.Eventually(t, "the display to name the fault", func() bool {
		var screen display.Screen
		return json.Unmarshal(d.Latest(api.TopicScreen), &screen) == nil &&
			strings.Contains(strings.Join(screen.Lines, " "), "camera stopped")
	})

	pi.Set(emulator.Healthy)
	mqtttest.Eventually(t, "the warning to go", func() bool { return len(d.State().Warnings) == 0 })
	if reply := d.Must(api.Command{Cmd: api.CmdEndTurn}); reply.Move.Score != 10 {
		t.Errorf("CAT scored %d", reply.Move.Score)
	}

	d.Kill()
	d.Args = []string{"--camera", "rpicam"}
	d.Start() // an orphaned child would keep the camera busy
	reply := d.Ask(api.Command{Cmd: api.CmdEndTurn})
	if reply.Question == nil || reply.Question.Kind != api.AskNoTiles {
		t.Errorf("after a kill, a press was answered %+v", reply)
	}
}

func TestVirtualTable(t *testing.T) {
	keyboard, typist := io.Pipe()
	t.Cleanup(func() { typist.Close() })
	out := inBackground(t, keyboard, "play", "--http", "off")
	shell := func(ctx context.Context, line string) *exec.Cmd {
		return exec.CommandContext(ctx, "sh", "-c", "exec "+line)
	}
	watch, newGame, play := out.next("mosquitto_sub .*\n"), out.next("mosquitto_pub .*\n"), out.next("mosquitto_pub .*\n")

	watched, watcher := newTranscript(t), shell(t.Context(), watch)
	watcher.Stdout = watched.file
	if err := watcher.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = watcher.Wait() })
	watched.next("screen .*New game")
	for _, line := range []string{newGame, play} {
		if said, err := shell(t.Context(), line).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", line, err, said)
		}
		watched.next(`reply .*"status":"ok"`)
	}
	out.next(`Ann: QI \+22`)

	// The cursor starts at H8. Whatever Bo holds, the board lets him lay an S.
	if _, err := io.WriteString(typist, "\x1b[C\x1b[Cs "); err != nil {
		t.Fatal(err)
	}
	if strings.HasSuffix(out.next(`Bo: QIS \+12|lank at J8`), "J8") {
		_, _ = io.WriteString(typist, "s")
		out.next(`Bo: QIS \+11`)
	}
}
