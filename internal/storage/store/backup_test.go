package store

import (
	"bytes"
	"compress/gzip"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
	"github.com/scrabbletron/scrabbletron/referee"
)

func backedUp(t *testing.T, s *Store) []byte {
	t.Helper()
	var file bytes.Buffer
	_, _, err := s.Backup(t.Context(), &file)
	check(t, err)
	return file.Bytes()
}

func wantRestored(t *testing.T, s *Store, file []byte, want Restored) {
	t.Helper()
	backup, err := ReadBackup(t.Context(), file)
	check(t, err)
	if got, err := s.Restore(backup); got != want || err != nil {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestABackupMovesATableToANewCard(t *testing.T) {
	killed, _, want := playedOn(t)
	file, dir := backedUp(t, opened(t, killed.write(t))), t.TempDir()
	command, err := OpenShared(dir)
	check(t, err)
	wantRestored(t, command, file, Restored{Added: 12})
	wantRestored(t, command, file, Restored{Kept: 12})
	check(t, command.Close())
	if s := opened(t, dir); !reflect.DeepEqual(contentsOf(t, s), want) || s.Damage().File != "" {
		t.Errorf("the new card differs from the old; %+v", s.Damage())
	}
}

func TestRestoringPutsGamesBackAndLeavesTheTableAlone(t *testing.T) {
	killed, _, want := playedOn(t)
	s := opened(t, killed.write(t))
	file := backedUp(t, s)
	check(t, s.Delete(want.list[5].ID))
	_, err := s.Update(want.list[6].ID, func(g *referee.Game) (*referee.Game, error) {
		return beginning(t, Game{Game: g}, 4), nil
	})
	check(t, err)
	top, err := s.Tabletop()
	check(t, err)
	top.Game.Game = beginning(t, top.Game, 2)
	check(t, s.Commit(Change{Tabletop: top}))

	wantRestored(t, s, file, Restored{Added: 2, Kept: 10})
	got := contentsOf(t, s)
	if !reflect.DeepEqual(got.list[1:], want.list[1:]) || len(got.top.Events) != 2 {
		t.Errorf("the table has %d events, and the list is %+v", len(got.top.Events), got.list)
	}
}

func TestAWholeBackupReturnsTheRacksThatAnEarlierOneHid(t *testing.T) {
	killed, _, _ := playedOn(t)
	old, fresh := opened(t, killed.write(t)), opened(t, t.TempDir())
	game := finishedGame(t, old)
	var hiding bytes.Buffer
	_, _, err := old.BackupHidingRacks(t.Context(), &hiding, game.ID)
	check(t, err)
	wantRestored(t, fresh, hiding.Bytes(), Restored{Added: 12})
	wantRestored(t, fresh, backedUp(t, old), Restored{Added: 1, Kept: 11})
	wantRestored(t, fresh, hiding.Bytes(), Restored{Kept: 12})
	restored, err := fresh.Load(game.ID)
	if err != nil || !reflect.DeepEqual(restored.Events(), game.Events()) {
		t.Errorf("the game differs from the original; %v", err)
	}
}

func TestABadBackupIsRefused(t *testing.T) {
	file := backedUp(t, opened(t, released(t).write(t)))
	packed := func(text string) []byte {
		var out bytes.Buffer
		w := gzip.NewWriter(&out)
		_, err := w.Write([]byte(text))
		check(t, errors.Join(err, w.Close()))
		return out.Bytes()
	}
	const head = `{"kind":"scrabbletron backup","format":2}` + "\n"
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"empty":           {nil, "not a Scrabbletron backup"},
		"another gzip":    {packed("AA\nAB\n"), "not a Scrabbletron backup"},
		"cut":             {file[:len(file)/2], "damaged or cut short"},
		"cut at its end":  {file[:len(file)-1], "damaged or cut short"},
		"a flipped bit":   {folder{"": file}.flipped("", len(file)/2, 1)[""], "damaged or cut short"},
		"an id as a path": {packed(head + `{"id":"../a"}`), "damaged or cut short"},
		"a long line":     {packed(head + strings.Repeat(" ", maxBackupLine+1)), "damaged or cut short"},
		"no game":         {packed(head + `{"id":"a","setup":"{}"}`), "game a of the backup cannot be replayed"},
		"newer":           {packed(strings.Replace(head, "2", "3", 1)), "newer release"},
		"too large":       {make([]byte, MaxBackupSize+1), "64 MiB at most"},
	} {
		if _, err := ReadBackup(t.Context(), c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAnAttachmentLastsUntilItsGameChanges(t *testing.T) {
	s, before := opened(t, t.TempDir()), saved.NewGame(eventful(t))
	check(t, s.Commit(Change{Tabletop: Tabletop{Game: before}}))
	check(t, s.Attach(before, "review", []byte("good")))
	check(t, s.Commit(Change{Tabletop: Tabletop{Game: before}}))
	if value, _ := s.Attachment(before, "review"); string(value) != "good" {
		t.Errorf("got %q", value)
	}
	after := before
	after.Game, _ = before.Apply(referee.Event{Kind: referee.Undo})
	check(t, s.Commit(Change{Tabletop: Tabletop{Game: after}}))
	check(t, s.Attach(before, "late", []byte("stale")))
	for _, key := range []string{"review", "late"} {
		for _, g := range []Game{before, after} {
			if value, found := s.Attachment(g, key); found {
				t.Errorf("%s: got %q", key, value)
			}
		}
	}
}
