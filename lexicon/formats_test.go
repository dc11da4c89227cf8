package lexicon_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

func openData(t *testing.T, language, name string, data []byte) (*lexicon.Lexicon, error) {
	t.Helper()
	set, err := board.OpenTileSet(language)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return lexicon.Open(path, set, "")
}

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}

func zipped(namesAndTexts ...string) []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for file := range slices.Chunk(namesAndTexts, 2) {
		entry, _ := w.Create(file[0])
		_, _ = entry.Write([]byte(file[1]))
	}
	_ = w.Close()
	return packed.Bytes()
}

// arcs lays out a .kwg file from the format's description: a letter, then flags for a word's end and a node's.
func arcs(values ...uint32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return data
}

const (
	a, b, t20  = 1 << 24, 2 << 24, 20 << 24
	word, last = 1 << 23, 1 << 22
)

var atBat = arcs(last|2, last, a|4, b|last|5, t20|word|last, a|last|4)

func TestTheFilesThatClubsHave(t *testing.T) {
	for _, c := range []struct {
		language, name string
		data           []byte
		want           string
	}{
		{"english", "list.txt.gz", gzipped([]byte("at\r\nbat\r\n")), "AT BAT"},
		{"english", "a.zip", zipped("README.txt", "Hi", "l/", "", "l/x.txt", "at\nbat", "__MACOSX/._x", "?"), "AT BAT"},
		{"english", "club.kwg", atBat, "AT BAT"},
		{"english", "club.KWG.gz", gzipped(atBat), "AT BAT"},
		{"english", "club.zip", zipped("club.kwg", string(atBat), "club.klv2", "?"), "AT BAT"},
		{"german", "CSW21.kwg", atBat, "AT BAT"},
		{"german", "club.kwg", atBat, "AR ÄAR"},
		{"spanish", "fise.txt", []byte("1O1O\nCA3O\n2AVE\nBAÑO\n"), "BAÑO CARRO CHOCHO LLAVE"},
		{"turkish", "tr.txt", []byte("ılık\nilik\n"), "ILIK İLİK"},
		{"greek", "el.txt", []byte("λόγος\nπροϊόν\n"), "ΛΟΓΟΣ ΠΡΟΙΟΝ"},
	} {
		words, err := openData(t, c.language, c.name, c.data)
		var got []string
		for w := range words.Words(lexicon.All) {
			got = append(got, words.Tiles().Word(w))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s gave %v, %v; want %s", c.name, got, err, c.want)
		}
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	doubling := []uint32{last | 2, last}
	for i := range uint32(40) {
		doubling = append(doubling, a|(4+2*i), b|last|(4+2*i))
	}
	var random []byte
	for source := rand.New(rand.NewPCG(1, 2)); len(random) < 4<<20; random = append(random, '\n') {
		for range 15 {
			random = append(random, byte('a'+source.IntN(26)))
		}
	}
	var many []string
	for i := range 6000 {
		many = append(many, fmt.Sprint(i, ".txt"), "")
	}
	for _, c := range []struct {
		name string
		data []byte
		want string
	}{
		{"circle.kwg", arcs(last|2, last, a|word|last|2), "circle"},
		{"cut.kwg", atBat[:16], "cut short"},
		{"text.kwg", []byte("cat\ndog\n"), "not a whole .kwg"},
		{"polish.kwg", arcs(last|2, last, 32<<24|word|last), "another language"},
		{"endless.kwg", arcs(append(doubling, a|word|last)...), "at most 4000000 words"},
		{"bomb.gz", gzipped(make([]byte, lexicon.MaxFileSize+1)), "unpacks to more than the limit of 64 MB"},
		{"cut.gz", gzipped([]byte("cat\ndog\n"))[:20], "damaged"},
		{"two.zip", zipped("a.txt", "at", "b.txt", "be"), `both "a.txt" and "b.txt"`},
		{"many.zip", zipped(many...), "too many files"},
		{"book.xlsx", zipped("[Content_Types].xml", "<Types/>"), "not a text file"},
		{"speller.zip", zipped("en.aff", "SET UTF-8", "en.dic", "2\ncat/S\ndog/S\n"), "spell checker"},
		{"random.txt", random, "too little in common"},
		{"line.txt", bytes.Repeat([]byte("ab,"), 2<<20), "a line is longer"},
	} {
		if _, err := openData(t, "english", c.name, c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v; want %q", c.name, err, c.want)
		}
	}
}

func TestAListsOwnMeanings(t *testing.T) {
	for text, want := range map[string]lexicon.Meaning{
		"AAH to exclaim [v -ED]\nCAT a pet [n -S]\n":       {Text: "a pet [n -S]"},
		"CAT <puss=n> [n]\nPUSS a pet [n -ES]\n":           {Base: "PUSS", Text: "a pet [n -ES]"},
		"ant: an insect\ncat: a pet\n":                     {Text: "a pet"},
		"ant - an insect\ncat - a pet\n":                   {Text: "a pet"},
		"Word,Meaning\nant,insect\ncat,\"small, furry\"\n": {Text: "small, furry"},
		"No;Word;Meaning\n1;ant;insect\n2;cat;a pet\n":     {Text: "a pet"},
	} {
		words, err := openData(t, "english", "list.txt", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if got := words.Meanings(words.Spell("cat")[0]); !reflect.DeepEqual(got, []lexicon.Meaning{want}) {
			t.Errorf("%q gave %+v", text, got)
		}
	}
}

func TestEnglishMeaningsCoverInflectedForms(t *testing.T) {
	words := openOwn(t, "english")
	for form, want := range map[string]string{
		"cat": "{ noun feline", "geese": "{GOOSE noun web-footed", "jumped": "{JUMP verb move", "went": "{GO verb",
		"boxes": "{BOX noun", "happiest": "{HAPPY adj", "stopped": "{STOP verb", "hoping": "{HOPE verb",
	} {
		if got := fmt.Sprint(words.Meanings(words.Spell(form)[0])); !strings.Contains(got, want) {
			t.Errorf("%s means %s; want %s", form, got, want)
		}
	}
	french := openOwn(t, "french")
	if got := french.Meanings(french.Spell("chat")[0]); got != nil {
		t.Errorf("a French word has the English meaning %v", got)
	}
}

func TestAListInAnotherLanguageIsNoticed(t *testing.T) {
	const french = "avec\nchat\ncheval\nchien\nfromage\nmaison\noiseau\nvoiture\n"
	for language, want := range map[string]string{"english": "french", "german": "french", "french": ""} {
		words, err := openData(t, language, "list.txt", []byte(french))
		if got := words.OtherLanguage(); got != want || err != nil {
			t.Errorf("with the %s tiles: %q, %v", language, got, err)
		}
	}
}
