package lexicon

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
)

// cacheVersion must change with the graph's layout, and whenever a file would be read differently.
const cacheVersion = "5"

// A cache is the one file kept for a list's path and a tile set. The file ends
// with a checksum over its contents and the list's, so an edited list and a
// damaged cache are noticed the same way.
type cache struct {
	path   string // empty when there is no cache
	source [sha256.Size]byte
}

type cacheHeader struct{ Root, Words, Cells uint32 }

func newCache(dir, spec string, set *board.TileSet, listSum []byte) cache {
	if dir == "" {
		return cache{}
	}
	if absolute, err := filepath.Abs(spec); err == nil && spec != Builtin {
		spec = absolute
	}
	tiles, _ := set.MarshalText()
	name := sha256.Sum256(fmt.Appendf(tiles, "%s\n%s", set.Name(), spec))
	return cache{
		path:   filepath.Join(dir, fmt.Sprintf("words-%x.graph", name[:8])),
		source: sha256.Sum256(fmt.Appendf(nil, "%s %x %x", cacheVersion, name, listSum)),
	}
}

func (c cache) checksum(body []byte) []byte {
	hash := sha256.New()
	hash.Write(c.source[:])
	hash.Write(body)
	return hash.Sum(nil)
}

func (c cache) load() (words *graph, notice string, ok bool) {
	if c.path == "" {
		return nil, "", false
	}
	data, err := textfile.Read(c.path, 2*MaxFileSize)
	end := len(data) - sha256.Size
	if err != nil || end < 0 || !bytes.Equal(data[end:], c.checksum(data[:end])) {
		return nil, "", false
	}
	var header cacheHeader
	start, err := binary.Decode(data[:end], binary.LittleEndian, &header)
	if err != nil || int(header.Cells) > end/4 {
		return nil, "", false
	}
	words = &graph{cells: make([]uint32, header.Cells), root: header.Root, words: int(header.Words)}
	size, err := binary.Decode(data[start:end], binary.LittleEndian, words.cells)
	return words, string(data[start+size : end]), err == nil
}

// store gives up in silence: the cache only saves time.
func (c cache) store(words *graph, notice string) {
	dir := filepath.Dir(c.path)
	if c.path == "" || os.MkdirAll(dir, 0o750) != nil {
		return
	}
	file, err := os.CreateTemp(dir, "words-*.new")
	if err != nil {
		return
	}
	defer func() { _ = os.Remove(file.Name()) }()
	data, _ := binary.Append(nil, binary.LittleEndian, cacheHeader{words.root, uint32(words.words), uint32(len(words.cells))})
	data, _ = binary.Append(data, binary.LittleEndian, words.cells)
	data = append(data, notice...)
	_, err = file.Write(append(data, c.checksum(data)...))
	if file.Close() == nil && err == nil {
		_ = os.Rename(file.Name(), c.path)
	}
}
