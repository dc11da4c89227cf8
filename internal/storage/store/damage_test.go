package store

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
	"github.com/scrabbletron/scrabbletron/referee"
)

var trials = flag.Int("trials", 25, "how many times to damage a folder, and to kill a writer")

// A folder is the content of a state folder's files, by name.
type folder map[string][]byte

// capture takes what kill -9 would leave, if the store is open.
func capture(t testing.TB, dir string) folder {
	t.Helper()
	f := folder{}
	for _, name := range []string{databaseFile, databaseFile + "-wal", copyFiles[0], copyFiles[1]} {
		if data, err := os.ReadFile(filepath.Join(dir, name)); err == nil && len(data) > 0 {
			f[name] = data
		}
	}
	return f
}

func (f folder) with(name string, data []byte) folder {
	f = maps.Clone(f)
	f[name] = data
	return f
}

func (f folder) flipped(name string, at int, bit uint) folder {
	data := bytes.Clone(f[name])
	data[at] ^= 1 << bit
	return f.with(name, data)
}

func (f folder) write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, data := range f {
		check(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
	return dir
}

// released is a folder that the first release wrote: ten games played out, and kill -9 six turns into another.
// It must never be made again from newer code.
func released(t testing.TB) folder { return capture(t, "testdata/format-1") }

// contents is all that a store says.
type contents struct {
	games   map[string]gameText
	list    []Summary
	careers []Career
	top     gameText
	own     []OwnWord
}

func contentsOf(t testing.TB, s *Store) (c contents) {
	t.Helper()
	check(t, s.Check(t.Context()))
	var listErr, careersErr, ownErr error
	c.list, listErr = s.Search(Query{})
	c.careers, careersErr = s.Careers()
	c.own, ownErr = s.OwnWords()
	top, err := s.Tabletop()
	check(t, errors.Join(listErr, careersErr, ownErr, err))
	c.games = map[string]gameText{}
	for _, listed := range c.list {
		g, err := s.Load(listed.ID)
		check(t, err)
		c.games[g.ID], err = textOf(g)
		check(t, err)
	}
	c.top = c.games[top.Game.ID]
	return c
}

// playedOn returns a folder of twelve games in format 2, after kill -9 and after a shutdown, and what it holds.
func playedOn(t testing.TB) (killed, stopped folder, want contents) {
	t.Helper()
	dir := released(t).write(t)
	s := opened(t, dir)
	model := finishedGame(t, s)
	game := saved.NewGame(nil)
	for n := range 25 {
		game.Game = beginning(t, model, n)
		check(t, s.Commit(Change{Tabletop: Tabletop{Game: game, Revision: 9}, Add: []OwnWord{{Word: "QI"}}}))
	}
	want, killed = contentsOf(t, s), capture(t, dir)
	check(t, s.Close())
	return killed, capture(t, dir), want
}

func finishedGame(t testing.TB, s *Store) Game {
	t.Helper()
	list, err := s.Search(Query{})
	check(t, err)
	g, err := s.Load(list[len(list)-1].ID)
	check(t, err)
	return g
}

func beginning(t testing.TB, g Game, events int) *referee.Game {
	t.Helper()
	part, err := referee.Restore(g.Setup(), g.Events()[:events])
	check(t, err)
	return part
}

// recovered opens a damaged folder. No game may be changed, the game in play must be whole, and
// the damage must be counted exactly, unless all is as it was. The store must then take a move.
func recovered(t *testing.T, f folder, want contents) saved.Damage {
	t.Helper()
	s := opened(t, f.write(t))
	got, damage := contentsOf(t, s), s.Damage()
	if damage.File == "" && !reflect.DeepEqual(got, want) {
		t.Error("something changed, with no warning")
	}
	var whole, shortened int
	for id, game := range got.games {
		was := want.games[id]
		switch {
		case reflect.DeepEqual(game, was):
			whole++
		case was.continues(game) && was.checksums()[len(game.Events)] == game.checksum():
			shortened++
		default:
			t.Errorf("game %s came back changed", id)
		}
	}
	lost := len(want.games) - len(got.games)
	if damage.File != "" && (damage.Whole != whole || damage.Shortened != shortened || damage.Lost != lost) {
		t.Errorf("%d are whole, %d shortened and %d lost, but the report is %+v", whole, shortened, lost, damage)
	}
	if !reflect.DeepEqual(got.top, want.top) || !reflect.DeepEqual(got.own, want.own) {
		t.Errorf("the table has %d of its %d events, and %v", len(got.top.Events), len(want.top.Events), got.own)
	}
	check(t, s.Commit(Change{Tabletop: Tabletop{Game: saved.NewGame(eventful(t))}}))
	check(t, s.Close())
	return damage
}

func TestKindsOfDamage(t *testing.T) {
	killed, stopped, want := playedOn(t)
	db, log := stopped[databaseFile], databaseFile+"-wal"
	flip := func(text string, offset int) folder {
		return stopped.flipped(databaseFile, bytes.Index(db, []byte(text))+offset, 0)
	}
	oldEvent := want.games[want.list[3].ID].Events[9]
	headless := append(make([]byte, pageSize), db[pageSize:]...)
	missing := maps.Clone(stopped)
	delete(missing, databaseFile)
	for name, c := range map[string]struct {
		folder
		leastWhole int
	}{
		"the last page is gone":      {stopped.with(databaseFile, db[:len(db)-pageSize]), 10},
		"a bit of the log":           {killed.flipped(log, len(killed[log])/5, 3), 12},
		"the log is gone":            {killed.with(log, nil), 12},
		"emptied":                    {stopped.with(databaseFile, nil), 1},
		"emptied, beside its log":    {killed.with(databaseFile, nil), 1},
		"missing":                    {missing, 1},
		"a bit of an old event":      {flip(oldEvent, len(oldEvent)-4), 11},
		"a column's name":            {flip("body TEXT", 1), 12},
		"a keyword of the schema":    {flip("CREATE TABLE events", 1), 12},
		"a higher format":            {stopped.flipped(databaseFile, 63, 0), 12},
		"a negative format":          {stopped.flipped(databaseFile, 60, 7), 12},
		"format 0":                   {stopped.flipped(databaseFile, 63, 1), 12},
		"the version needed to edit": {stopped.flipped(databaseFile, 18, 2), 12},
		"the first page is zeros":    {stopped.with(databaseFile, headless), 12},
		"a repair was cut off":       {stopped.with(databaseFile+repairSuffix, db[:pageSize]), 12},
		"just before its last step":  {missing.with(databaseFile+repairSuffix, db), 12},
	} {
		t.Run(name, func(t *testing.T) {
			if damage := recovered(t, c.folder, want); damage.Whole < c.leastWhole {
				t.Errorf("got %+v, want at least %d whole", damage, c.leastWhole)
			}
		})
	}
}

func TestRandomCutsAndFlips(t *testing.T) {
	killed, stopped, want := playedOn(t)
	outcomes := map[string]int{}
	for seed := range *trials {
		random := rand.New(rand.NewPCG(uint64(seed), 13))
		f := []folder{killed, stopped}[random.IntN(2)]
		names := slices.Sorted(maps.Keys(f))
		names = append(names, databaseFile, databaseFile, databaseFile)
		name := names[random.IntN(len(names))]
		at, how := random.IntN(len(f[name])), random.IntN(4)
		if how == 0 {
			f = f.with(name, f[name][:at])
		} else {
			// A third of the flips are at the start of a page, where one bit decides most.
			if how == 1 {
				at = min(at/pageSize*pageSize+random.IntN(120), len(f[name])-1)
			}
			f = f.flipped(name, at, random.UintN(8))
		}
		t.Run(fmt.Sprintf("seed %d, %s at %d", seed, name, at), func(t *testing.T) {
			switch damage := recovered(t, f, want); {
			case damage.File == "":
				outcomes["harmless"]++
			case damage.Whole == len(want.games):
				outcomes["announced, all whole"]++
			default:
				outcomes["announced, with a loss"]++
			}
		})
	}
	t.Log(outcomes)
}

func TestAGameIsWholeThoughTheRowAfterItsLastIsDamaged(t *testing.T) {
	_, stopped, want := playedOn(t)
	dir := stopped.write(t)
	db, err := openFile(filepath.Join(dir, databaseFile), writing)
	check(t, err)
	_, err = db.ExecContext(t.Context(), "INSERT INTO events (game, seq, body, checksum) VALUES (1, 999, '', 0)")
	check(t, errors.Join(err, db.Close()))
	if damage := recovered(t, capture(t, dir), want); damage.Whole != len(want.games) {
		t.Errorf("got %+v, want every game whole", damage)
	}
}

func TestDamageIsNoticedWhenItIsRead(t *testing.T) {
	_, stopped, want := playedOn(t)
	id := want.list[3].ID
	for script, read := range map[string]func(*Store) error{
		`UPDATE events SET body = replace(body, '"A"', '"C"') WHERE seq > 5 AND game = 9`: func(s *Store) error {
			_, err := s.Load(id)
			return err
		},
		"UPDATE players SET score = score + 64 WHERE game = 9": func(s *Store) error {
			_, err := s.Search(Query{})
			return err
		},
	} {
		dir := stopped.write(t)
		execute(t, dir, script)
		s := opened(t, dir)
		command, err := OpenShared(dir)
		check(t, err)
		if err := errors.Join(read(command), command.Close()); !isDamage(err) {
			t.Errorf("%s: a command got %v", script, err)
		}
		check(t, read(s))
		if len(s.Changes()) != 1 || s.Damage().Whole+s.Damage().Shortened != 12 {
			t.Errorf("%s: %+v", script, s.Damage())
		}
	}
}

func TestTheNextFormatIsNotTakenForAFlippedBit(t *testing.T) {
	dir := t.TempDir()
	check(t, opened(t, dir).Close())
	execute(t, dir, "PRAGMA user_version = 3; UPDATE ledger SET format = 3")
	if _, err := Open(dir, 0); err == nil || !strings.Contains(err.Error(), "install a newer release") {
		t.Errorf("got %v", err)
	}
}
