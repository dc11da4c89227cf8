package main

import (
	"bytes"
	"encoding/json"
	"image/jpeg"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/readcmd"
)

// spanishPhoto shows CH, I, a blank and O from G8, with the board upside down.
var spanishPhoto = sync.OnceValue(func() []byte {
	set, _ := board.OpenTileSet("spanish")
	play, _ := set.ParsePlay(map[string]string{"G8": "CH", "H8": "I", "I8": "c", "J8": "O"})
	scene := sim.NewScene(set).With(play)
	scene.Pose.Turn += 180
	return scene.Frame().Data
})

func photoFile(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "photo.jpg")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func runRead(t *testing.T, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	status = run(t.Context(), append([]string{"read"}, args...), cli.Streams{Out: &out, Err: &errs})
	return status, out.String(), errs.String()
}

func TestReadPrintsRowsAndCGP(t *testing.T) {
	photo := photoFile(t, spanishPhoto())
	empty := strings.Repeat("...............\n", 7)
	if status, out, errs := runRead(t, "--tiles", "spanish", photo); status != 0 || errs != "" || out != empty+"......[CH]I?O.....\n"+empty {
		t.Errorf("status %d, printed\n%s%s", status, out, errs)
	}
	if _, out, _ := runRead(t, "--tiles", "spanish", "--cgp", photo); !strings.HasPrefix(out, "15/15/15/15/15/15/15/6[CH]I?O5/15/") {
		t.Errorf("printed %s", out)
	}
}

func TestReadPrintsJSONAndAnnotates(t *testing.T) {
	marked := filepath.Join(t.TempDir(), "marked.jpg")
	_, out, errs := runRead(t, "--tiles", "spanish", "--json", "--annotate", marked, photoFile(t, spanishPhoto()))
	var got readcmd.Reading
	if err := json.Unmarshal([]byte(out), &got); err != nil {
		t.Fatal(err, errs)
	}
	for square, tile := range map[string]string{"G8": "CH", "I8": "?", "A1": "."} {
		if s := got.Squares[square]; s.Tile != tile || s.Confidence < .9 || s.Confidence > 1 {
			t.Errorf("%s is %+v, want a sure %s", square, s, tile)
		}
	}
	data, err := os.ReadFile(marked)
	if err == nil {
		_, err = jpeg.Decode(bytes.NewReader(data))
	}
	if err != nil {
		t.Error(err)
	}
}

func TestReadRefusesWithTheCause(t *testing.T) {
	photo := photoFile(t, spanishPhoto())
	away := sim.NewScene(board.English())
	away.Pose.Right = 40
	for want, args := range map[string][]string{
		"name one photo":      {},
		"--cgp or --json":     {"--cgp", "--json", photo},
		"would overwrite":     {"--annotate", photo, photo},
		"no such file":        {photo + ".gone"},
		"is a directory":      {t.TempDir()},
		"klingon":             {"--tiles", "klingon", photo},
		"cut short":           {photoFile(t, spanishPhoto()[:20000])},
		"not a JPEG or PNG":   {photoFile(t, []byte("GIF89a and so on"))},
		"no board is in the ": {photoFile(t, away.Frame().Data)},
	} {
		if status, out, errs := runRead(t, args...); status == 0 || out != "" || !strings.Contains(errs, want) {
			t.Errorf("%v: status %d, printed %q and %q; want %q", args, status, out, errs, want)
		}
	}
}
