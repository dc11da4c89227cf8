// Package wordlists is the tile sets and word lists that a table can offer.
//
// The daemon's own set and list come from its flags. Any other list is built in, or a file in
// STATE/word-lists/LANGUAGE, put there by hand or uploaded from a phone.
package wordlists

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// A Library opens the tile sets and word lists on offer, and keeps the last used. It is safe for concurrent use.
type Library struct {
	lists, cache string // folders
	tiles        *board.TileSet
	layout       *board.Layout
	own          *lexicon.Lexicon
	filesAtOpen  []string
	ownNamed     bool // by the flag, which may say "none"

	// The last other list stays in memory, since the next game will probably want it.
	mu            sync.Mutex
	recent        *lexicon.Lexicon
	recentVersion string
	solver        *hints.Solver
}

// Open reads the daemon's own tile set, layout and word list, named as their flags name them.
func Open(stateDir, tiles, layout, words string) (*Library, error) {
	l := &Library{lists: filepath.Join(stateDir, "word-lists"), cache: filepath.Join(stateDir, "cache")}
	l.ownNamed = words != ""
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
	l.filesAtOpen = l.allFiles()
	return l, nil
}

// Notice is what there is to say about the daemon's own word list, or is empty.
func (l *Library) Notice() string {
	if name := l.Preferred(l.tiles); l.own == nil && name != lexicon.None {
		return fmt.Sprintf("the keypad and the phones choose the word list %s; "+
			"for a script that sends new_game with no word_list, the list is %q", name, l.unnamed(l.tiles))
	}
	return l.own.Notice()
}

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

// Menu lists the languages and their word lists. The first of each is the one for a set-up to choose.
func (l *Library) Menu() []api.Language {
	var menu []api.Language
	for _, language := range l.languages() {
		set, _ := l.Tiles(language)
		entry := api.Language{Name: language, WordLists: l.wordLists(set)}
		entry.Ungraded = slices.DeleteFunc(slices.Clone(entry.WordLists), func(name string) bool {
			return l.graded(set, name)
		})
		menu = append(menu, entry)
	}
	return menu
}

// graded loads no list, so it takes a file to be in its folder's language.
func (l *Library) graded(set *board.TileSet, name string) bool {
	switch {
	case lexicon.IsBuiltin(name):
		return true
	case set == l.tiles && name == l.own.Name():
		return l.own.Graded()
	}
	return name != lexicon.None && lexicon.BuiltinFor(set) != lexicon.None
}

func (l *Library) wordLists(set *board.TileSet) []string {
	var names []string
	add := func(more ...string) {
		for _, name := range more {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	if set.Name() == l.tiles.Name() && (l.own != nil || l.ownNamed) {
		add(l.own.Name())
	}
	if set.Name() == "english" {
		add(lexicon.Builtin)
	}
	add(l.files(set.Name())...)
	add(lexicon.BuiltinFor(set), lexicon.None)
	return names
}

// Preferred returns the name of the list that a set-up chooses for a tile set.
func (l *Library) Preferred(set *board.TileSet) string { return l.wordLists(set)[0] }

// unnamed returns the list of a game that names none. Scripts count on that not being the built-in list of a
// language other than English.
func (l *Library) unnamed(set *board.TileSet) string {
	name := l.Preferred(set)
	isOwn := set.Name() == l.tiles.Name() && name == l.own.Name()
	if lexicon.IsBuiltin(name) && name != lexicon.Builtin && !isOwn {
		return lexicon.None
	}
	return name
}

// Words returns a set's word list of that name, or for "" that of a game that names none. It is nil
// for "none". A list that is used for the first time may take some seconds.
func (l *Library) Words(set *board.TileSet, name string) (*lexicon.Lexicon, error) {
	if name == "" {
		name = l.unnamed(set)
	}
	if l.own != nil && l.own.Name() == name && l.own.Tiles().Equal(set) {
		return l.own, nil
	}
	spec, version := name, ""
	if slices.Contains(l.files(set.Name()), name) {
		spec = filepath.Join(l.lists, set.Name(), name)
		version = versionOf(spec)
	} else if name != lexicon.None && !lexicon.IsBuiltin(name) {
		return nil, fmt.Errorf("there is no %s word list called %q: choose from %s",
			set.Name(), name, strings.Join(l.wordLists(set), ", "))
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.recent != nil && l.recent.Name() == name && l.recent.Tiles().Equal(set) && l.recentVersion == version {
		return l.recent, nil
	}
	words, err := lexicon.Open(spec, set, l.cache)
	if words != nil {
		l.recent, l.recentVersion = words, version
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
