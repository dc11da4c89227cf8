// Package wordlists is the tile sets and word lists that a table can offer.
//
// The daemon's own set and list come from its flags. Any other list is a file in
// STATE/word-lists/LANGUAGE, put there by hand or uploaded from a phone.
package wordlists

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/storage/safefile"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// maxLists is the most word lists that can be uploaded for a language.
const maxLists = 20

// A Library opens the tile sets and word lists on offer, and keeps the last used. It is safe for concurrent use.
type Library struct {
	lists, cache string // folders
	tiles        *board.TileSet
	layout       *board.Layout
	own          *lexicon.Lexicon

	// The last other list stays in memory, since the next game will probably want it.
	mu     sync.Mutex
	recent *lexicon.Lexicon
	solver *hints.Solver
}

// Open reads the daemon's own tile set, layout and word list, named as their flags name them.
func Open(stateDir, tiles, layout, words string) (*Library, error) {
	l := &Library{lists: filepath.Join(stateDir, "word-lists"), cache: filepath.Join(stateDir, "cache")}
	var err error
	if l.tiles, err = board.OpenTileSet(tiles); err != nil {
		return nil, fmt.Errorf("--tiles: %w", err)
	}
	if l.layout, err = board.OpenLayout(layout); err != nil {
		return nil, fmt.Errorf("--layout: %w", err)
	}
	if l.own, err = lexicon.Open(words, l.tiles, l.cache); err != nil {
		return nil, fmt.Errorf("--lexicon: %w", err)
	}
	return l, nil
}

// Notice is what there is to say about the daemon's own word list, or is empty.
func (l *Library) Notice() string { return l.own.Notice() }

// Layout returns the table's board.
func (l *Library) Layout() *board.Layout { return l.layout }

// Tiles returns the tile set of a language, and the daemon's own for "".
func (l *Library) Tiles(language string) (*board.TileSet, error) {
	if language == "" || strings.EqualFold(language, l.tiles.Name()) {
		return l.tiles, nil
	}
	// Checked first, because a name that came over the network must never be opened as a path.
	if !slices.Contains(board.TileSetNames(), strings.ToLower(language)) {
		return nil, fmt.Errorf("there is no %q tile set: choose from %s", language, strings.Join(l.languages(), ", "))
	}
	return board.OpenTileSet(language)
}

func (l *Library) languages() []string {
	others := slices.DeleteFunc(board.TileSetNames(), func(name string) bool {
		return strings.EqualFold(name, l.tiles.Name())
	})
	return append([]string{l.tiles.Name()}, others...)
}

// Menu lists the languages and their word lists, each with its default first.
func (l *Library) Menu() []api.Language {
	var menu []api.Language
	for _, language := range l.languages() {
		menu = append(menu, api.Language{Name: language, WordLists: l.wordLists(language)})
	}
	return menu
}

func (l *Library) wordLists(language string) []string {
	var names []string
	add := func(more ...string) {
		for _, name := range more {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	if language == l.tiles.Name() && l.own != nil {
		add(l.own.Name())
	} else if language == l.tiles.Name() && l.tiles.Equal(board.English()) {
		add(lexicon.None) // asked for, as English would otherwise have the built-in list
	}
	if language == "english" {
		add(lexicon.Builtin)
	}
	add(l.files(language)...)
	add(lexicon.None)
	return names
}

func (l *Library) files(language string) []string {
	entries, _ := os.ReadDir(filepath.Join(l.lists, language))
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	return names
}

// Words returns a set's word list of that name, or its default for "". It is nil
// for "none". A list that is used for the first time may take a second or two.
func (l *Library) Words(set *board.TileSet, name string) (*lexicon.Lexicon, error) {
	names := l.wordLists(set.Name())
	if name == "" {
		name = names[0]
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, held := range []*lexicon.Lexicon{l.own, l.recent} {
		if held != nil && held.Name() == name && held.Tiles().Equal(set) {
			return held, nil
		}
	}
	spec := name
	if slices.Contains(l.files(set.Name()), name) {
		spec = filepath.Join(l.lists, set.Name(), name)
	} else if name != lexicon.None && name != lexicon.Builtin {
		return nil, fmt.Errorf("there is no %s word list called %q: choose from %s", set.Name(), name, strings.Join(names, ", "))
	}
	words, err := lexicon.Open(spec, set, l.cache)
	if words != nil {
		l.recent = words
	}
	return words, err
}

// Solver returns the solver for a word list. The last one is kept for all to share, as each takes megabytes.
func (l *Library) Solver(words *lexicon.Lexicon) (*hints.Solver, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var err error
	if l.solver == nil || l.solver.Lexicon() != words {
		l.solver, err = hints.New(words)
	}
	return l.solver, err
}

var listName = regexp.MustCompile(`^[\pL\pN][\pL\pN ._+()-]{0,63}$`)

// Add puts a word list in the library, if it can be read, and returns it. A name is
// never used twice, because stored games refer to their lists by name.
func (l *Library) Add(language, name string, data []byte) (*lexicon.Lexicon, error) {
	set, err := l.Tiles(language)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	switch taken := l.wordLists(set.Name()); {
	case !listName.MatchString(name):
		return nil, errors.New("a word list's name is up to 64 letters, digits, spaces, dots and dashes")
	case name == lexicon.Builtin || slices.Contains(taken, name):
		return nil, fmt.Errorf("there is already a word list called %q", name)
	case len(l.files(set.Name())) >= maxLists:
		return nil, fmt.Errorf("a language has at most %d word lists", maxLists)
	}
	// Tried under a hidden folder, so that a bad list is never on offer.
	dir := filepath.Join(l.lists, set.Name())
	trial := filepath.Join(dir, ".new", name)
	defer func() { _ = os.RemoveAll(filepath.Dir(trial)) }()
	if err := os.MkdirAll(filepath.Dir(trial), 0o700); err != nil {
		return nil, err
	}
	if err := safefile.Write(trial, data); err != nil {
		return nil, err
	}
	words, err := lexicon.Open(trial, set, l.cache)
	if err != nil {
		return nil, errors.New(strings.ReplaceAll(err.Error(), trial, name))
	}
	return words, os.Rename(trial, filepath.Join(dir, name))
}

// Find returns the path of an uploaded word list, for a command that has no Library open.
func Find(stateDir, language, name string) (path string, ok bool) {
	l := Library{lists: filepath.Join(stateDir, "word-lists")}
	return filepath.Join(l.lists, language, name), slices.Contains(l.files(language), name)
}
