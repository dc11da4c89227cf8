package main

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/filmtest"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
)

// turnPhotos show the empty board, CAT, TOP, and a hand over those.
var turnPhotos = sync.OnceValue(func() (photos [][]byte) {
	scene := sim.NewScene(board.English())
	for _, tiles := range []string{"", "H8=C I8=A J8=T", "J9=O J10=P"} {
		play, _ := scene.Set.ParsePlay(daemontest.Play(tiles).Tiles.Squares)
		scene = scene.With(play)
		photos = append(photos, scene.Frame().Data)
	}
	scene.Hand = &sim.Hand{Over: board.Squares / 2}
	return append(photos, scene.Frame().Data)
})

func runTranscribe(t *testing.T, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	status = run(t.Context(), append([]string{"transcribe"}, args...), cli.Streams{Out: &out, Err: &errs})
	return status, out.String(), errs.String()
}

func filmOfTurns(t *testing.T, name string) string {
	var frames [][]byte
	for _, photo := range turnPhotos()[:3] {
		frames = append(frames, turnPhotos()[3], filmtest.Hold(photo, 6))
	}
	return filmtest.Write(t, name, frames...)
}

func TestTranscribeWritesDownAFilm(t *testing.T) {
	status, out, errs := runTranscribe(t, "--players", "Ann, Bo", filmOfTurns(t, "game.mp4"))
	for _, want := range []string{"8H CAT +10 10", "J8 .OP +11 11", ">Bo:"} {
		if status != 0 || !strings.Contains(out, want) {
			t.Errorf("status %d, and no %q in\n%s%s", status, want, out, errs)
		}
	}
}

func TestTranscribeKeepsWhatItReadOfAFilmThatIsCutShort(t *testing.T) {
	film, _ := os.ReadFile(filmOfTurns(t, "game.mkv"))
	status, out, errs := runTranscribe(t, "--json", photoFile(t, film[:len(film)*7/10]))
	want := `{"tiles":{"H8":"C","I8":"A","J8":"T"},"score":10,"sure":false,"at":"0:07","doubt":"unended"}` + "\n"
	if status != 1 || out != want || !strings.Contains(errs, "cut short") {
		t.Errorf("status %d, printed\n%s%s", status, out, errs)
	}
}

func TestTranscribeTakesPhotosInTheOrderOfTheirNumbers(t *testing.T) {
	folder, state := t.TempDir(), t.TempDir()
	photos := map[string][]byte{"8.jpg": []byte("torn"), "9.JPG": turnPhotos()[1], "10.jpg": turnPhotos()[2]}
	for name, data := range photos {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	status, out, errs := runTranscribe(t, "--json", folder)
	want := `{"tiles":{"H8":"C","I8":"A","J8":"T"},"score":10,"sure":true,"at":"9.JPG"}` + "\n" +
		`{"tiles":{"J10":"P","J9":"O"},"score":11,"sure":true,"at":"10.jpg"}` + "\n"
	if status != 0 || out != want || !strings.Contains(errs, "8.jpg") {
		t.Errorf("status %d, printed\n%s%s", status, out, errs)
	}
	_, id, errs := runTranscribe(t, "--archive", "--state-dir", state, folder)
	var list strings.Builder
	run(t.Context(), []string{"games", "list", "--state-dir", state}, cli.Streams{Out: &list, Err: &list})
	if id = strings.TrimSpace(id); id == "" || !strings.Contains(list.String(), id) {
		t.Errorf("the archive lacks game %q:\n%s%s", id, list.String(), errs)
	}
}

func TestTranscribeNamesWhatIsWrongWithItsSource(t *testing.T) {
	wall := sim.NewScene(board.English())
	wall.Pose.Right = 60
	for source, want := range map[string]string{
		photoFile(t, []byte("no film")): "not a video",
		t.TempDir():                     "no JPEG or PNG",
		"missing.mp4":                   "no such video",
		filmtest.Write(t, "wall.mp4", filmtest.Hold(wall.Frame().Data, 5)): "board",
	} {
		if status, out, errs := runTranscribe(t, source); status != 1 || out != "" || !strings.Contains(errs, want) {
			t.Errorf("status %d, and no %q in\n%s%s", status, want, out, errs)
		}
	}
}
