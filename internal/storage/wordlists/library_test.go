package wordlists

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestUploadedListsAreOffered(t *testing.T) {
	s, err := Open(t.TempDir(), "german", "", "")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := s.Add("german", "haus.txt", []byte("Haus\nKäse\n")); err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string]string{"haus.txt": "MAUS\n", "../up.txt": "MAUS\n", "none": "MAUS\n", "empty.txt": ""} {
		if _, err := s.Add("german", name, []byte(data)); err == nil || strings.Contains(err.Error(), s.lists) {
			t.Errorf("adding %q: %v", name, err)
		}
	}
	menu := s.Menu()
	if menu[0].Name != "german" || !slices.Equal(menu[0].WordLists, []string{"haus.txt", "builtin-german", "none"}) ||
		!slices.Equal(menu[1].WordLists, []string{"builtin", "none"}) {
		t.Errorf("the menu is %v", menu)
	}
	set, _ := s.Tiles("")
	if words, err := s.Words(set, ""); err != nil || !words.Has(set.Spellings("KÄSE")[0]) ||
		words.Has(set.Spellings("MAUS")[0]) {
		t.Errorf("the default list is %q: %v", words.Name(), err)
	}
}

func TestNamesAreNeverOpenedAsPaths(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "mine.txt")
	if err := os.WriteFile(file, []byte("AA 1 1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := Open(dir, "english", "", "none")
	if err != nil {
		t.Fatal(err)
	}
	set, _ := s.Tiles("")
	if _, err := s.Tiles(file); err == nil {
		t.Error("a path was taken for a language")
	}
	if _, err := s.Words(set, file); err == nil {
		t.Error("a path was taken for a word list")
	}
	if words, err := s.Words(set, ""); words != nil || err != nil {
		t.Errorf("--lexicon none gave %q, %v", words.Name(), err)
	}
}
