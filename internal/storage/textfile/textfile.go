// Package textfile reads text as people save it, so that every file format in
// the project copes with the same encodings, line ends and separators.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// ErrNotText is returned for a picture, an archive, a spreadsheet workbook and the like.
var ErrNotText = errors.New("this is not a text file: save it as plain text or CSV")

// Read returns the bytes of a file, refusing one of more than limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, named(path, err)
	}
	defer func() { _ = f.Close() }()
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	if err != nil {
		return nil, named(path, err)
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s: the file is larger than the limit of %s", path, size(limit))
	}
	return data, nil
}

// MaxParsed is the size of the largest record, position or score sheet that is read.
const MaxParsed = 16 << 20

// Parse hands a file's bytes to a reader, and puts the path before any error.
func Parse[T any](path string, parse func([]byte) (T, error)) (T, error) {
	var none T
	data, err := Read(path, MaxParsed)
	if err != nil {
		return none, err
	}
	parsed, err := parse(data)
	if err != nil {
		return none, fmt.Errorf("%s: %w", path, err)
	}
	return parsed, nil
}

// named drops the system call's name, which means nothing to a player.
func named(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

func size(n int64) string {
	if n >= 1<<20 {
		return fmt.Sprintf("%d MB", n>>20)
	}
	return fmt.Sprintf("%d kB", n>>10)
}

var tidy = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "", "\u00a0", " ", "\x1a", "")

// Decode turns UTF-8, UTF-16 or Latin-1 (as Windows extends it) into composed
// UTF-8 with LF line ends and no byte-order marks.
func Decode(data []byte) (string, error) {
	text, err := transcode(data)
	if err != nil || bytes.IndexByte(text, 0) >= 0 || bytes.HasPrefix(text, []byte("PK\x03\x04")) {
		return "", ErrNotText
	}
	s := string(text)
	if bytes.ContainsFunc(text, func(r rune) bool { return r == '\r' || r == '\x1a' || r > unicode.MaxASCII }) {
		s = norm.NFC.String(tidy.Replace(s))
	}
	return s, nil
}

// The limits of a text that is taken apart, which takes many times the memory of the text itself.
const (
	maxLines    = 500_000
	maxLineSize = 256 << 10
	maxCells    = 2_000_000
)

// Lines is [Decode] for a text that is read line by line.
func Lines(data []byte) ([]string, error) {
	text, err := Decode(data)
	if err != nil {
		return nil, err
	}
	if strings.Count(text, "\n") > maxLines {
		return nil, fmt.Errorf("the file has more than the limit of %d lines", maxLines)
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if len(line) > maxLineSize {
			return nil, fmt.Errorf("line %d: it is longer than the limit of %s", i+1, size(maxLineSize))
		}
	}
	return lines, nil
}

// transcode chooses among x/text's decoders, because no library's detector reads all the files that users have.
// x/net/html/charset looks only at the first kilobyte and needs UTF-16 to have its mark, and any detector picks one
// encoding for a whole file.
func transcode(data []byte) ([]byte, error) {
	if order, ok := utf16Order(data); ok {
		return utf16.UTF16(order, utf16.UseBOM).NewDecoder().Bytes(data)
	}
	if utf8.Valid(data) {
		return data, nil
	}
	// Line by line, because a file that two programs have edited may hold both encodings.
	text := make([]byte, 0, len(data)+len(data)/8)
	latin := charmap.Windows1252.NewDecoder()
	for line := range bytes.Lines(bytes.TrimPrefix(data, []byte("\ufeff"))) {
		if !utf8.Valid(line) {
			var err error
			if line, err = latin.Bytes(line); err != nil {
				return nil, err
			}
		}
		text = append(text, line...)
	}
	return text, nil
}

// utf16Order knows UTF-16 by its mark or, failing that, by a zero in most even or most odd bytes.
func utf16Order(data []byte) (utf16.Endianness, bool) {
	head := data[:min(len(data), 256)]
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return utf16.LittleEndian, true
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return utf16.BigEndian, true
	case zeros[0] == 0 && zeros[1] > len(head)/4:
		return utf16.LittleEndian, true
	case zeros[1] == 0 && zeros[0] > len(head)/4:
		return utf16.BigEndian, true
	}
	return utf16.LittleEndian, false
}
