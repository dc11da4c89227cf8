package lexicon

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"iter"
	"os"

	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
)

const blockSize = 64 << 10

// A source is a word list's bytes. A file is read more than once and never held
// whole, because a long list would double the daemon's memory.
type source struct {
	*io.SectionReader
	close func() error
}

func sourceOf(data []byte) source {
	return source{io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), func() error { return nil }}
}

func openSource(path string) (source, error) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() <= MaxFileSize {
		if file, err := os.Open(path); err == nil {
			return source{io.NewSectionReader(file, 0, info.Size()), file.Close}, nil
		}
	}
	// A pipe can be read only once. Of anything else, this says what is wrong.
	data, err := textfile.Read(path, MaxFileSize)
	return sourceOf(data), err
}

// blocks yields the bytes in runs of whole lines, reusing one slice.
func (s source) blocks() iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		reader := bufio.NewReader(io.NewSectionReader(s, 0, s.Size()))
		room := make([]byte, blockSize, 2*blockSize)
		for {
			n, err := io.ReadFull(reader, room)
			var rest []byte
			if err == nil && bytes.IndexByte(room, 0) >= 0 {
				rest, err = io.ReadAll(reader) // UTF-16, which has zeros, cannot be cut at a byte
			} else if err == nil {
				rest, err = reader.ReadBytes('\n')
			}
			last := err != nil
			if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
				err = nil
			}
			if !yield(append(room[:n], rest...), err) || last {
				return
			}
		}
	}
}

// survey returns a checksum of the bytes, and the number of lines.
func (s source) survey() (sum []byte, lines int, err error) {
	hash := sha256.New()
	for block, err := range s.blocks() {
		if err != nil {
			return nil, 0, err
		}
		hash.Write(block)
		lines += bytes.Count(block, []byte{'\n'})
	}
	return hash.Sum(nil), lines + 1, nil
}
