package lexicon

import (
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
)

// maxZipDirectory bounds what is read to list a zip's files, each of which takes far more memory than disk.
const maxZipDirectory = 256 << 10

var (
	errUnpacked     = fmt.Errorf("it unpacks to more than the limit of %d MB", MaxFileSize>>20)
	errZipDirectory = errors.New("it holds too many files: pack the word list alone")

	// companion matches the files that come with a list in a zip.
	companion = regexp.MustCompile(`(?i)(^|/)(__MACOSX/|\.|read_?me|licen[cs]e|copying|changelog|thumbs\.db)` +
		`|(/|\.aff|\.pdf|\.html?|\.md|\.klv2?)$`)
)

// unpacked returns the list inside a gzip or zip file, and any other source as it is.
func (s source) unpacked() (source, error) {
	var magic [4]byte
	_, _ = s.ReadAt(magic[:], 0) // a shorter file is no archive
	switch {
	case string(magic[:2]) == "\x1f\x8b":
		contents, err := gzip.NewReader(io.NewSectionReader(s, 0, s.Size()))
		if err != nil {
			return s, fmt.Errorf("the archive is damaged: %w", err)
		}
		return s.holding(strings.TrimSuffix(strings.ToLower(s.name), ".gz"), contents)
	case string(magic[:]) == "PK\x03\x04", string(magic[:]) == "PK\x05\x06":
		return s.unzipped()
	}
	return s, nil
}

// holding unpacks to a file with no name, which takes no memory and is gone once it is closed.
func (s source) holding(name string, contents io.Reader) (source, error) {
	file, err := os.CreateTemp("", "words")
	if err != nil {
		return s, err
	}
	_ = os.Remove(file.Name())
	size, err := io.Copy(file, io.LimitReader(contents, MaxFileSize+1))
	if _, onDisk := errors.AsType[*fs.PathError](err); err != nil && !onDisk {
		err = fmt.Errorf("the archive is damaged: %w", err)
	} else if size > MaxFileSize {
		err = errUnpacked
	}
	if err != nil {
		_ = file.Close()
		return s, err
	}
	closeBoth := func() error { return errors.Join(file.Close(), s.close()) }
	return source{SectionReader: io.NewSectionReader(file, 0, size), name: name, close: closeBoth}, nil
}

func (s source) unzipped() (source, error) {
	limited := &limitedReaderAt{s, maxZipDirectory}
	archive, err := zip.NewReader(limited, s.Size())
	if errors.Is(err, errZipDirectory) {
		return s, err
	} else if err != nil {
		return s, fmt.Errorf("the archive is damaged: %w", err)
	}
	limited.left = 2 * MaxFileSize
	file, err := listIn(archive)
	if err != nil {
		return s, err
	}
	contents, err := file.Open()
	if err != nil {
		return s, fmt.Errorf("%s cannot be unpacked: %w", file.Name, err)
	}
	defer func() { _ = contents.Close() }()
	return s.holding(path.Base(file.Name), contents)
}

func listIn(archive *zip.Reader) (*zip.File, error) {
	const encrypted = 1
	var lists []*zip.File
	for _, file := range archive.File {
		if file.Name == "[Content_Types].xml" || file.Name == "mimetype" { // an office document
			return nil, textfile.ErrNotText
		}
		if !companion.MatchString(file.Name) {
			lists = append(lists, file)
		}
	}
	switch {
	case len(lists) == 0:
		return nil, errors.New("there is no word list in the archive")
	case len(lists) > 1:
		return nil, fmt.Errorf("the archive holds both %q and %q: unpack the one that you want",
			shorten(lists[0].Name), shorten(lists[1].Name))
	case lists[0].Flags&encrypted != 0:
		return nil, errors.New("the archive has a password: unpack it first")
	case lists[0].UncompressedSize64 > MaxFileSize:
		return nil, errUnpacked
	}
	return lists[0], nil
}

// A limitedReaderAt fails once a number of bytes have been read.
type limitedReaderAt struct {
	from io.ReaderAt
	left int
}

func (r *limitedReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	r.left -= len(p)
	if r.left < 0 {
		return 0, errZipDirectory
	}
	return r.from.ReadAt(p, offset)
}
