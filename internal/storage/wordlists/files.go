package wordlists

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/storage/safefile"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

const (
	maxLists = 20 // for a language

	maxNameLength = 64
	maxNameBytes  = 255 // as the file system allows
)

// ErrNoSuchList is returned for a list that is not among a language's files.
var ErrNoSuchList = message.New("lists.no_such")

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

// file returns the name that a list's file has, whether its accents are composed or not.
func (l *Library) file(language, name string) (string, bool) {
	for _, file := range l.files(language) {
		if norm.NFC.String(file) == norm.NFC.String(name) {
			return file, true
		}
	}
	return name, false
}

// versionOf returns a text that changes when a file does.
func versionOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime())
}

func checkName(name string) error {
	unfit := func(r rune) bool { return r == '/' || r == '\\' || !unicode.IsGraphic(r) || r == utf8.RuneError }
	switch {
	case name == "" || utf8.RuneCountInString(name) > maxNameLength || len(name) > maxNameBytes:
		return message.New("lists.name_length", "count", maxNameLength)
	case name[0] == '.' || strings.ContainsFunc(name, unfit):
		return message.New("lists.bad_name")
	}
	return nil
}

// Add puts a new word list in the library, if it can be read, and returns it.
func (l *Library) Add(language, name string, data []byte) (*lexicon.Lexicon, error) {
	return l.put(language, name, data, false)
}

// Replace is like Add, but a file of the same name gives way. A game in play keeps the words that it began with
// until the daemon restarts.
func (l *Library) Replace(language, name string, data []byte) (*lexicon.Lexicon, error) {
	return l.put(language, name, data, true)
}

func (l *Library) put(language, name string, data []byte, replace bool) (*lexicon.Lexicon, error) {
	set, err := l.Tiles(language)
	if err != nil {
		return nil, err
	}
	name = norm.NFC.String(strings.TrimSpace(name))
	if err := checkName(name); err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	name, exists := l.file(set.Name(), name)
	switch {
	case exists && replace:
	case lexicon.IsBuiltin(name) || slices.Contains(l.wordLists(set), name):
		return nil, message.New("lists.exists", "name", strconv.Quote(name))
	case len(l.files(set.Name())) >= maxLists:
		return nil, message.New("lists.too_many", "count", maxLists)
	}
	// Tried under a hidden folder, so that a bad list is never on offer and never takes a good one's place.
	dir := filepath.Join(l.lists, set.Name())
	trial := filepath.Join(dir, ".new", name)
	defer func() { _ = os.RemoveAll(filepath.Dir(trial)) }()
	if err := os.MkdirAll(filepath.Dir(trial), 0o700); err != nil {
		return nil, err
	}
	if err := safefile.Write(trial, data); err != nil {
		return nil, err
	}
	debug.FreeOSMemory() // the upload may be as large as what is built from it
	words, err := lexicon.Open(trial, set, "")
	if err != nil {
		return nil, errors.New(strings.ReplaceAll(err.Error(), trial, name))
	}
	l.recent = nil
	return words, os.Rename(trial, filepath.Join(dir, name))
}

// Remove deletes a list's file. Stored games that name it are then judged by another list.
func (l *Library) Remove(language, name string) error {
	set, err := l.Tiles(language)
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	name, exists := l.file(set.Name(), name)
	if !exists {
		return ErrNoSuchList
	}
	return os.Remove(filepath.Join(l.lists, set.Name(), name))
}

// A Listing describes one list on offer.
type Listing struct {
	Language  string          `json:"language"`
	Name      string          `json:"name"`
	Removable bool            `json:"removable"`
	Origin    *lexicon.Origin `json:"origin,omitempty"` // of a built-in list
}

// Listings describes every list, without loading any.
func (l *Library) Listings() []Listing {
	all := []Listing{}
	for _, language := range l.Menu() {
		for _, name := range language.WordLists {
			listing := Listing{Language: language.Name, Name: name}
			_, listing.Removable = l.file(language.Name, name)
			if origin, ok := lexicon.OriginOf(name); ok {
				listing.Origin = &origin
			}
			if name != lexicon.None {
				all = append(all, listing)
			}
		}
	}
	return all
}

// Watch calls changed whenever it finds that a list's file has come or gone, until the context ends.
func (l *Library) Watch(ctx context.Context, every time.Duration, changed func()) {
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	for known := l.filesAtOpen; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		now := l.allFiles()
		if !slices.Equal(now, known) {
			known = now
			changed()
		}
	}
}

func (l *Library) allFiles() (paths []string) {
	for _, language := range l.languages() {
		for _, name := range l.files(language) {
			paths = append(paths, filepath.Join(language, name))
		}
	}
	return paths
}

// Find returns the path of an uploaded word list, for a command that has no library open.
func Find(stateDir, language, name string) (path string, ok bool) {
	l := Library{lists: filepath.Join(stateDir, "word-lists")}
	return filepath.Join(l.lists, language, name), slices.Contains(l.files(language), name)
}
