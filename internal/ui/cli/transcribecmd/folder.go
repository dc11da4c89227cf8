package transcribecmd

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/scrabbletron/scrabbletron/internal/transcribe"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/load"
)

// photosIn returns a folder's photos in the order of their names, with 9.jpg before 10.jpg.
func photosIn(folder string) (iter.Seq[transcribe.Photo], error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		name := entry.Name()
		// A file with a photo's name counts even if it is damaged, so that it is reported.
		named := slices.Contains([]string{".jpg", ".jpeg", ".png", ".heic", ".webp"},
			strings.ToLower(filepath.Ext(name)))
		if named && !strings.HasPrefix(name, ".") &&
			(entry.Type().IsRegular() || load.IsPhoto(filepath.Join(folder, name))) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return nil, errors.New("the folder holds no JPEG or PNG photo")
	} else if len(names) > transcribe.MaxPhotos {
		return nil, fmt.Errorf("the folder holds %d photos, and a game may have %d", len(names), transcribe.MaxPhotos)
	}
	collate.New(language.Und, collate.Numeric).SortStrings(names)
	return func(yield func(transcribe.Photo) bool) {
		for _, name := range names {
			data, err := load.PhotoBytes(filepath.Join(folder, name))
			if !yield(transcribe.Photo{Name: name, Data: data, Err: err}) {
				return
			}
		}
	}, nil
}
