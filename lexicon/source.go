package lexicon

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
)

const (
	blockSize   = 64 << 10
	maxLineSize = 4 << 20
)

var errLongLine = fmt.Errorf("a line is longer than the limit of %d MB: put one word on each line", maxLineSize>>20)

// A source is a word list's bytes. A file is read more than once and never held
// whole, because a long list would double the daemon's memory.
type source struct {
	*io.SectionReader
	name  string // of the file, or of the one inside an archive
	close func() error
}

func sourceOf(data []byte) source {
	contents := io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
	return source{SectionReader: contents, close: func() error { return nil }}
}

// openSource unpacks an archive. Its errors begin with the path.
func openSource(path string) (source, error) {
	s, err := openFile(path)
	if err != nil {
		return s, err
	}
	s.name = filepath.Base(path)
	if s, err = s.unpacked(); err != nil {
		_ = s.close()
		return s, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

func openFile(path string) (source, error) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() <= MaxFileSize {
		if file, err := os.Open(path); err == nil {
			return source{SectionReader: io.NewSectionReader(file, 0, info.Size()), close: file.Close}, nil
		}
	}
	// A pipe can be read only once. Of anything else, this says what is wrong.
	data, err := textfile.Read(path, MaxFileSize)
	return sourceOf(data), err
}

// blocks yields the bytes in runs of whole lines, reusing one slice. Each run of UTF-16 begins with the file's mark.
func (s source) blocks() iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		reader := bufio.NewReader(io.NewSectionReader(s, 0, s.Size()))
		head, _ := reader.Peek(256) // a shorter file is one block
		mark, lineEnd := encodingOf(head)
		block := make([]byte, 0, 2*blockSize)
		for first := true; ; first = false {
			block = block[:0]
			if !first {
				block = append(block, mark...)
			}
			n, err := io.ReadFull(reader, block[len(block):][:blockSize])
			block = block[:len(block)+n]
			if err == nil {
				block, err = finishLine(reader, block, lineEnd)
			}
			last := err != nil
			if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
				err = nil
			}
			if !yield(block, err) || last {
				return
			}
		}
	}
}

// encodingOf returns the byte-order mark, if the text is UTF-16, and its line feed.
func encodingOf(head []byte) (mark, lineFeed string) {
	zero := bytes.IndexByte(head, 0)
	switch {
	case bytes.HasPrefix(head, []byte("\xff\xfe")), zero%2 == 1 && head[0] != 0xfe:
		return "\xff\xfe", "\n\x00"
	case zero >= 0 || bytes.HasPrefix(head, []byte("\xfe\xff")):
		return "\xfe\xff", "\x00\n"
	}
	return "", "\n"
}

// finishLine reads on to a line feed, or to a carriage return that is not followed by one.
func finishLine(reader *bufio.Reader, block []byte, lineFeed string) ([]byte, error) {
	carriageReturn := strings.Replace(lineFeed, "\n", "\r", 1)
	for len(block) <= maxLineSize {
		next, err := reader.Peek(len(lineFeed))
		last := string(block[len(block)-len(lineFeed):])
		if last == lineFeed || last == carriageReturn && string(next) != lineFeed && string(next) != carriageReturn {
			return block, nil
		}
		block = append(block, next...)
		if err != nil {
			return block, err
		}
		_, _ = reader.Discard(len(next)) // they were just seen
	}
	return nil, errLongLine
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
