package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// DefaultPhotoCap is room for the photos of about a hundred games, in bytes.
const DefaultPhotoCap = 256 << 20

// SavePhoto keeps the photo that a game's event was read from: see [referee.Line.Event].
func (s *Store) SavePhoto(game string, event int, jpeg []byte) error {
	return s.photos.save(photoName(game, event), jpeg)
}

// Photo returns an event's photo, or [fs.ErrNotExist] if it had none or that has been pruned.
func (s *Store) Photo(game string, event int) ([]byte, error) {
	name := photoName(game, event)
	if filepath.Base(name) != name {
		return nil, fs.ErrNotExist
	}
	return os.ReadFile(filepath.Join(s.photos.dir, name))
}

func photoName(game string, event int) string { return fmt.Sprintf("%s-%d.jpg", game, event) }

// A photoFolder is a folder of photos with a cap on its size. They are plain files,
// not synced: a lost photo costs nothing, and pruning one can never touch a game.
type photoFolder struct {
	dir   string
	limit int64

	mu     sync.Mutex
	listed bool
	files  []fs.FileInfo // oldest first
	size   int64
}

func (p *photoFolder) save(name string, jpeg []byte) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.prune(p.limit - int64(len(jpeg))); int64(len(jpeg)) > p.limit {
		return nil
	}
	path := filepath.Join(p.dir, name)
	if err := os.MkdirAll(p.dir, 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(path, jpeg, 0o600); err != nil {
		_ = os.Remove(path)
		return err
	}
	info, err := os.Stat(path)
	if err == nil {
		p.files, p.size = append(p.files, info), p.size+info.Size()
	}
	return err
}

// makeRoom gives up the oldest photos for the sake of a move, and reports whether there were any.
func (p *photoFolder) makeRoom() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	const enough = 4 << 20
	p.list()
	had := p.size
	p.prune(had - enough)
	return p.size < had
}

func (p *photoFolder) prune(size int64) {
	for p.list(); len(p.files) > 0 && p.size > size; p.files = p.files[1:] {
		// It is gone already if its game was deleted.
		_ = os.Remove(filepath.Join(p.dir, p.files[0].Name()))
		p.size -= p.files[0].Size()
	}
}

// list waits for the first photo, to keep the start quick.
func (p *photoFolder) list() {
	if p.listed {
		return
	}
	p.listed = true
	entries, _ := os.ReadDir(p.dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), ".jpg") {
			p.files, p.size = append(p.files, info), p.size+info.Size()
		}
	}
	slices.SortStableFunc(p.files, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
}

func (p *photoFolder) removeGame(id string) error {
	entries, _ := os.ReadDir(p.dir)
	var err error
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), id+"-") {
			err = errors.Join(err, os.Remove(filepath.Join(p.dir, entry.Name())))
		}
	}
	return err
}
