package store

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/record"
)

// The sheets are those that the first release exported from the same folder, the latest game first.
func TestAFolderOfTheFirstReleaseOpensWhole(t *testing.T) {
	dir := released(t).write(t)
	want, err := os.ReadFile("testdata/format-1/sheets.csv")
	check(t, err)
	for _, when := range []string{"migrated", "opened again"} {
		s := opened(t, dir)
		c := contentsOf(t, s)
		var got []byte
		for _, listed := range c.list {
			g, err := s.Load(listed.ID)
			check(t, err)
			got = append(got, record.ExportCSV(g.Game, record.ExportOptions{})...)
		}
		if !bytes.Equal(got, want) || c.top.ID != c.list[0].ID || s.Damage().File != "" {
			t.Errorf("%s: %d games, with %q on the table; %+v", when, len(c.list), c.top.ID, s.Damage())
		}
		check(t, s.Close())
	}
}

func TestADamagedFolderOfTheFirstReleaseIsSalvaged(t *testing.T) {
	dir := released(t).write(t)
	execute(t, dir, "PRAGMA wal_checkpoint")
	stopped := capture(t, dir)
	db, want := stopped[databaseFile], contentsOf(t, opened(t, dir))
	for name, f := range map[string]folder{
		"the last page is gone": stopped.with(databaseFile, db[:len(db)-pageSize]),
		"format 3":              stopped.flipped(databaseFile, 63, 1),
		"the schema":            stopped.flipped(databaseFile, bytes.Index(db, []byte("body TEXT")), 0),
	} {
		s := opened(t, f.write(t))
		whole := 0
		for id, game := range contentsOf(t, s).games {
			if reflect.DeepEqual(game, want.games[id]) {
				whole++
			}
		}
		if d := s.Damage(); whole < 10 || d.Whole != whole || d.Whole+d.Shortened+d.Lost != 11 {
			t.Errorf("%s: %d are whole, and the report is %+v", name, whole, d)
		}
	}
}

func TestACommandDoesNotMigrateUnderAnOlderDaemon(t *testing.T) {
	dir := released(t).write(t)
	lock, err := takeLock(dir)
	check(t, err)
	defer lock.Close()
	if _, err := OpenShared(dir); err == nil || !strings.Contains(err.Error(), "restart it first") {
		t.Errorf("got %v", err)
	}
	if format, err := inspect(filepath.Join(dir, databaseFile)); format != 1 || err != nil {
		t.Errorf("format %d: %v", format, err)
	}
}

// A change here would have every stored game taken for damaged.
func TestChecksumsStayAsTheyAre(t *testing.T) {
	game := gameText{Number: 3, ID: "id", Started: 7, Setup: "{}", Events: []string{"a", "é"}}
	table := snapshot{1, 2, game, 4, "[]", []OwnWord{{Language: "english", Word: "QI"}}, 0}
	if got := table.checksum(); got != 3866506692 {
		t.Errorf("got %d", got)
	}
}

// A repair puts a sound first page in place of a damaged one, which works only if that holds the whole schema.
func TestTheSchemaFitsTheFirstPage(t *testing.T) {
	dir := t.TempDir()
	check(t, opened(t, dir).Close())
	const pageKindAt, leaf = 100, 13
	if kind := capture(t, dir)[databaseFile][pageKindAt]; kind != leaf {
		t.Errorf("the first page is of kind %d", kind)
	}
}
