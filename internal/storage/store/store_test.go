package store

import (
	"bytes"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func opened(t testing.TB, dir string) *Store {
	t.Helper()
	s, err := Open(dir, DefaultPhotoCap)
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// eventful is a Spanish game, taken up from a position, that uses every field of an event.
func eventful(t testing.TB) *referee.Game {
	t.Helper()
	set, err := board.OpenTileSet("spanish")
	check(t, err)
	rack := func(text string) board.Rack {
		r, err := set.ParseRack(text)
		check(t, err)
		return r
	}
	play := func(tiles map[string]string) board.Play {
		p, err := set.ParsePlay(tiles)
		check(t, err)
		return p
	}
	rules, _ := referee.Preset("international")
	rules.ExchangeMinimum = 1
	g, err := referee.New(referee.Setup{
		Players: []referee.Player{
			{Name: "Inés", Options: referee.Options{Handicap: 20, HintLevel: lexicon.Everyday}},
			{Name: "Bo"},
		},
		Rules:    rules,
		Tiles:    set,
		Layout:   board.Standard(),
		WordList: "club.txt",
		NoRacks:  true,
		From: &referee.Position{
			Board:  *new(board.Board).With(play(map[string]string{"H8": "Y", "I8": "o"})),
			Scores: []int{8, 0},
			Racks:  []board.Rack{nil, rack("Ñ")},
			Turn:   1,
		},
	})
	check(t, err)
	for _, e := range []referee.Event{
		{Kind: referee.SetRack, Player: 1, Rack: rack("[CH]AÑ?EEO")},
		{Kind: referee.Play, Tiles: play(map[string]string{"I9": "CH", "I10": "O"}), Allowed: []string{"OCHO"}, Added: true},
		{Kind: referee.Challenge, Points: 10},
		{Kind: referee.Exchange, Returned: rack("[LL]C"), Count: 2},
		{Kind: referee.Play, Tiles: play(map[string]string{"J8": "rr"})},
		{Kind: referee.Challenge, Invalid: true},
		{Kind: referee.Keep, Tiles: board.Play{{Square: board.Centre}}},
		{Kind: referee.SetOptions, Options: referee.Options{NoHints: true, HintLimit: 2}},
		{Kind: referee.Insert, Turn: 1, With: &referee.Event{Kind: referee.Adjustment, Points: -3, Reason: "a slip"}},
		{Kind: referee.Pass}, {Kind: referee.Undo}, {Kind: referee.Resign, Player: 1},
	} {
		g, err = g.WithClocks([]time.Duration{26 * time.Minute, time.Second}).Apply(e)
		check(t, err)
	}
	return g
}

func wantSameGame(t *testing.T, got, want *referee.Game) {
	t.Helper()
	a, b := got.Setup(), want.Setup()
	if !a.Tiles.Equal(b.Tiles) ||
		!reflect.DeepEqual([]any{a.Players, a.Rules, a.Layout, a.WordList, a.NoRacks, a.From},
			[]any{b.Players, b.Rules, b.Layout, b.WordList, b.NoRacks, b.From}) {
		t.Errorf("the set-up is %+v, want %+v", a, b)
	}
	if !reflect.DeepEqual(got.Events(), want.Events()) || !reflect.DeepEqual(got.Sheet(), want.Sheet()) {
		t.Errorf("the events are\n%+v, want\n%+v", got.Events(), want.Events())
	}
}

func TestTheTableComesBackAsItWas(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "odd ?#% name")
	s, g := opened(t, dir), saved.NewGame(eventful(t))
	top := Tabletop{Game: g, Revision: 7, Receipts: []Receipt{{Key: "k", Reply: []byte(`{}`)}}}
	check(
		t,
		s.Commit(
			Change{
				Tabletop: top,
				Add:      []OwnWord{{Language: "spanish", Word: "OCHO"}, {Language: "spanish", Word: "YO"}},
			},
		),
	)
	check(t,
		s.Commit(Change{Tabletop: top, Saved: len(g.Events()), Forget: []OwnWord{{Language: "spanish", Word: "YO"}}}))
	check(t, s.Close())

	s = opened(t, dir)
	got, err := s.Tabletop()
	check(t, err)
	wantSameGame(t, got.Game.Game, g.Game)
	words, err := s.OwnWords()
	if err != nil || got.Game.ID != g.ID || got.Revision != 7 || len(got.Receipts) != 1 ||
		!reflect.DeepEqual(words, []OwnWord{{Language: "spanish", Word: "OCHO"}}) {
		t.Errorf("got %+v with %v, %v", got, words, err)
	}
}

// The dump is what the first release wrote. It must never be made again from newer code.
func TestFormat1Opens(t *testing.T) {
	dir := t.TempDir()
	dump, err := os.ReadFile("testdata/format-1.sql")
	check(t, err)
	execute(t, dir, string(dump))
	top, err := opened(t, dir).Tabletop()
	check(t, err)
	wantSameGame(t, top.Game.Game, eventful(t))
}

func execute(t *testing.T, dir, script string) {
	t.Helper()
	db, err := openFile(filepath.Join(dir, databaseFile), "")
	check(t, err)
	_, err = db.Exec(script)
	check(t, errors.Join(err, db.Close()))
}

func TestMigrationsAreAllOrNothing(t *testing.T) {
	s := opened(t, t.TempDir())
	id, err := s.Add(eventful(t))
	check(t, err)
	format := func() (n int) {
		check(t, s.db.QueryRow("PRAGMA user_version").Scan(&n))
		return n
	}
	next := append(slices.Clip(migrations), migration{script: "ALTER TABLE games ADD COLUMN venue TEXT"})
	if err := migrate(s.db, append(next, migration{script: "NOT SQL"})); err == nil || format() != len(migrations) {
		t.Errorf("a failed migration left format %d: %v", format(), err)
	}
	check(t, migrate(s.db, next))
	var venue sql.NullString
	check(t, s.db.QueryRow("SELECT venue FROM games").Scan(&venue))
	if _, err := s.Load(id); err != nil || format() != len(next) {
		t.Errorf("format %d: %v", format(), err)
	}
}

func TestANewerFormatIsRefusedUntouched(t *testing.T) {
	dir := t.TempDir()
	check(t, opened(t, dir).Close())
	execute(t, dir, "PRAGMA user_version = 99")
	before, _ := os.ReadFile(filepath.Join(dir, databaseFile))
	if _, err := Open(dir, 0); err == nil || !strings.Contains(err.Error(), "has format 99") {
		t.Errorf("got %v", err)
	}
	if after, _ := os.ReadFile(filepath.Join(dir, databaseFile)); !bytes.Equal(before, after) {
		t.Error("the file was changed")
	}
}

func TestADamagedDatabaseIsSetAside(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, databaseFile)
	for _, aside := range []string{".damaged", ".damaged-2"} {
		garbage := bytes.Repeat([]byte(aside), 999)
		check(t, os.WriteFile(path, garbage, 0o600))
		if _, err := OpenShared(dir); err == nil {
			t.Error("a visitor opened it")
		}
		s := opened(t, dir)
		if kept, _ := os.ReadFile(path + aside); !bytes.Equal(kept, garbage) || s.Damage().File != path+aside {
			t.Errorf("not kept as %s: %+v", aside, s.Damage())
		}
		_, err := s.Add(eventful(t))
		check(t, errors.Join(err, s.Close()))
	}
}

func TestReadableGamesAreSavedFromADamagedDatabase(t *testing.T) {
	dir := t.TempDir()
	s := opened(t, dir)
	old, err := s.Add(eventful(t))
	check(t, err)
	check(
		t,
		s.Commit(
			Change{
				Tabletop: Tabletop{Game: saved.NewGame(eventful(t))},
				Add:      []OwnWord{{Language: "spanish", Word: "OCHO"}},
			},
		),
	)
	check(t, s.Close())
	execute(t, dir, "UPDATE events SET body = 'torn' WHERE game = 2 AND seq = 3")

	s = opened(t, dir)
	g, err := s.Load(old)
	check(t, err)
	wantSameGame(t, g.Game, eventful(t))
	if words, _ := s.OwnWords(); len(words) != 1 || s.Damage().Whole != 2 {
		t.Errorf("%v; %+v", words, s.Damage())
	}
}

func TestOneDaemonToAFolder(t *testing.T) {
	dir := t.TempDir()
	daemon, g := opened(t, dir), saved.NewGame(eventful(t))
	if _, err := Open(dir, 0); err == nil || !strings.Contains(err.Error(), "in use by another scrabbletrond") {
		t.Errorf("a second daemon got %v", err)
	}
	check(t, daemon.Commit(Change{Tabletop: Tabletop{Game: g}}))
	check(t, daemon.SavePhoto(g.ID, 1, []byte("photo")))

	visitor, err := OpenShared(dir)
	check(t, err)
	defer func() { _ = visitor.Close() }()
	check(t, visitor.Delete(g.ID))
	if _, err := daemon.Photo(g.ID, 1); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the photo outlived its game: %v", err)
	}

	// The daemon still has the finished game, and its players take the ending back.
	saved := len(g.Events())
	g.Game, err = g.Apply(referee.Event{Kind: referee.Undo})
	check(t, err)
	check(t, daemon.Commit(Change{Tabletop: Tabletop{Game: g}, Saved: saved}))
	again, err := visitor.Load(g.ID)
	check(t, err)
	wantSameGame(t, again.Game, g.Game)
	if err := visitor.Delete(g.ID); err == nil || !strings.Contains(err.Error(), "being played") {
		t.Errorf("deleting the running game: %v", err)
	}
}

func TestSearch(t *testing.T) {
	s := opened(t, t.TempDir())
	first, _ := s.Add(eventful(t))
	second, _ := s.Add(eventful(t))
	hour := time.Now().Add(time.Hour)
	for _, c := range []struct {
		query Query
		want  []string
	}{
		{Query{}, []string{second, first}},
		{Query{Player: "INÉ", Word: "ocho", Until: hour, Skip: 1}, []string{first}},
		{Query{Limit: 1}, []string{second}},
		{Query{Player: "%"}, nil},
		{Query{Player: "ines"}, []string{second, first}},
		{Query{Player: "Ine\u0301s"}, []string{second, first}},
		{Query{Name: "INÉS"}, []string{second, first}},
		{Query{Name: "Iné"}, nil},
		{Query{Word: "YORR"}, nil}, // challenged off
		{Query{Word: "OCH"}, nil},
		{Query{From: hour}, nil},
	} {
		games, err := s.Search(c.query)
		check(t, err)
		var got []string
		for _, game := range games {
			got = append(got, game.ID)
			if want := []Standing{
				{"Inés", 15, true, 0},
				{"Bo", 21, false, 0},
			}; !reflect.DeepEqual(game.Players, want) ||
				!game.Finished {
				t.Errorf("listed as %+v", game)
			}
		}
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%+v: got %v, want %v", c.query, got, c.want)
		}
	}
}

func TestPruningTakesTheOldestPhotosAndNoGame(t *testing.T) {
	s, err := Open(t.TempDir(), 250)
	check(t, err)
	defer func() { _ = s.Close() }()
	id, _ := s.Add(eventful(t))
	for event := range 4 {
		check(t, s.SavePhoto(id, event, make([]byte, 100)))
	}
	for event, want := range []bool{false, false, true, true} {
		if _, err := s.Photo(id, event); (err == nil) != want {
			t.Errorf("photo %d: %v", event, err)
		}
	}
	_, err = s.Load(id)
	check(t, err)
}

func TestEventsThatTheDatabaseHasLostAreWrittenAgain(t *testing.T) {
	s, game := opened(t, t.TempDir()), saved.NewGame(eventful(t))
	check(t, s.Commit(Change{Tabletop: Tabletop{Game: game}}))
	_, err := s.db.Exec("DELETE FROM events WHERE seq > 3")
	check(t, err)
	check(t, s.Commit(Change{Tabletop: Tabletop{Game: game}, Saved: len(game.Events()) - 1}))
	got, err := s.Load(game.ID)
	check(t, err)
	wantSameGame(t, got.Game, game.Game)
}
