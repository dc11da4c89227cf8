package lexicon

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
)

var english = sync.OnceValue(func() *Lexicon { return openEnglish(board.English(), "") })

func tiles(l *Lexicon, word string) []board.Tile { return l.set.Spellings(word)[0] }

func TestGraphHoldsExactlyItsWords(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	letters := []board.Tile{1, 31, 32, board.MaxLetters}
	draw := func() (e entry, n int) {
		n = 2 + random.IntN(5)
		for i := range n {
			e[i] = letters[random.IntN(len(letters))]
		}
		return e, n
	}
	var words []entry
	want := map[entry]bool{}
	for range 1500 {
		e, _ := draw()
		words, want[e] = append(words, e), true
	}
	g := newGraph(words)
	if g.words != len(want) {
		t.Errorf("%d words, want %d", g.words, len(want))
	}
	for range 5000 {
		e, n := draw()
		at := random.IntN(n)
		hooked := g.hooks(e[:at], e[at+1:n], ^uint64(0))>>e[at]&1 != 0
		if g.has(e[:n]) != want[e] || hooked != want[e] {
			t.Fatalf("%v: has %v, hooks %v, want %v", e[:n], g.has(e[:n]), hooked, want[e])
		}
	}
}

func TestBuiltinList(t *testing.T) {
	l := english()
	for word := range strings.FieldsSeq("OK ZEN EW QI EMOJI SELFIE COLOUR COLOR QANAT") {
		if !l.Has(tiles(l, word)) {
			t.Errorf("%s is missing", word)
		}
	}
	for word := range strings.FieldsSeq("QZ A CS LONDON DONT AO SJ UA UK TV IQ EU DJ") {
		if l.Has(tiles(l, word)) {
			t.Errorf("%s is there", word)
		}
	}
	cat := tiles(l, "CAT")
	if cat[1] |= board.Blank; !l.Has(cat) {
		t.Error("a blank does not count as its letter")
	}
	if cat[1] = board.Blank; l.Has(cat) {
		t.Error("an unnamed blank makes a word")
	}
}

func TestLevels(t *testing.T) {
	l := english()
	for want, words := range map[Level]string{
		Everyday: "CAT OK OX OWLS JUMPING QUEEN HELLO ZOO PIZZA",
		Familiar: "LEMUR SITAR VERVE ZEN MU",
		All:      "QANAT QI ZA XU AE CWM ETAERIO",
	} {
		for word := range strings.FieldsSeq(words) {
			if !l.Within(tiles(l, word), want) || want < Everyday && l.Within(tiles(l, word), want+1) {
				t.Errorf("%s is not at the level %v", word, want)
			}
		}
	}
	the, lemur, qanat := l.Commonness(tiles(l, "THE")), l.Commonness(tiles(l, "LEMUR")), l.Commonness(tiles(l, "QANAT"))
	if the < 7 || lemur < 1 || lemur > 3 || qanat != 0 {
		t.Errorf("THE %v, LEMUR %v, QANAT %v", the, lemur, qanat)
	}
}

func TestLevelsApplyToOwnEnglishListsOnly(t *testing.T) {
	own := read(t, "cat\nlemur\nqanat\n", board.English())
	if got := listed(own, Everyday) + "/" + listed(own, Familiar); got != "CAT/CAT LEMUR" || own.Within(tiles(own, "DOG"), Everyday) {
		t.Errorf("got %s", got)
	}
	var invented strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&invented, "zz%c%c%c\n", 'a'+i/676, 'a'+i/26%26, 'a'+i%26)
	}
	if foreign := read(t, invented.String(), board.English()); foreign.Graded() || !foreign.Within(tiles(foreign, "ZZAAB"), Everyday) {
		t.Error("a list in another language is graded")
	}
}

func TestLevelAsText(t *testing.T) {
	var level Level
	if err := level.UnmarshalText([]byte("Everyday")); err != nil || level.String() != "everyday" {
		t.Errorf("got %v, %v", level, err)
	}
	if err := level.UnmarshalText([]byte("easy")); err == nil || level != Everyday {
		t.Errorf("got %v, %v", level, err)
	}
}

func TestOffensive(t *testing.T) {
	l := english()
	for want, words := range map[bool]string{true: "SHITTIEST WANKERS DAGOES CUNTS", false: "BEANBAG SPICES PUDDING SNIGGER MISHIT BITE"} {
		for word := range strings.FieldsSeq(words) {
			if l.Offensive(tiles(l, word)) != want {
				t.Errorf("%s: want %v", word, want)
			}
		}
	}
	if german := read(t, "Scheiße\nHaus\n", tileSet(t, "german")); !german.Offensive(tiles(german, "SCHEISSE")) || german.Offensive(tiles(german, "HAUS")) {
		t.Error("the German list does not apply")
	}
}

func TestNoList(t *testing.T) {
	l, err := Open("", tileSet(t, "german"), "")
	if l != nil || err != nil || !l.Within([]board.Tile{17, 26}, Everyday) || l.Name() != None || l.Notice() == "" {
		t.Errorf("got %v, %v", l, err)
	}
}

func TestFromWordsRefusesWhatCannotBeLaid(t *testing.T) {
	if _, err := FromWords("own", []string{"cat", "it's"}, board.English()); err == nil || !strings.Contains(err.Error(), `"it's"`) {
		t.Errorf("got %v", err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestCache(t *testing.T) {
	dir, path, set := t.TempDir(), filepath.Join(t.TempDir(), "club.txt"), board.English()
	expect := func(when, cacheDir, want string) {
		t.Helper()
		l, err := Open(path, set, cacheDir)
		if err != nil {
			t.Fatalf("%s: %v", when, err)
		}
		if got := listed(l, All); got != want || !strings.Contains(l.Notice(), "it's") {
			t.Errorf("%s: got %s, notice %q", when, got, l.Notice())
		}
	}
	const text = "cat\ndog\nit's\n"
	write(t, path, text)
	expect("at first", dir, "CAT DOG")

	sum, _, _ := sourceOf([]byte(text)).survey()
	c := newCache(dir, path, set, sum)
	c.store(spellAll(set, "cached"), "it's")
	expect("from the cache", dir, "CACHED")

	whole, err := os.ReadFile(c.path)
	if err != nil {
		t.Fatal(err)
	}
	for i := range whole {
		write(t, c.path, string(whole[:i]))
		expect("cut short", dir, "CAT DOG")
		write(t, c.path, string(whole[:i])+string([]byte{^whole[i]})+string(whole[i+1:]))
		expect("damaged", dir, "CAT DOG")
	}
	write(t, path, "cat\nfox\nit's\n")
	expect("after an edit", dir, "CAT FOX")
	expect("with no folder to write in", filepath.Join(path, "cache"), "CAT FOX")
	if files, _ := os.ReadDir(dir); len(files) != 1 {
		t.Errorf("%d files in the cache", len(files))
	}
}

func TestOpenNamesTheFileItCannotUse(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big.txt")
	if _, err := Open(path, board.English(), ""); err == nil || !strings.Contains(err.Error(), "big.txt: no such file") {
		t.Errorf("got %v", err)
	}
	write(t, path, "cat\n")
	if err := os.Truncate(path, MaxFileSize+1); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(path, board.English(), ""); err == nil || !strings.Contains(err.Error(), "64 MB") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkOpen(b *testing.B) {
	path := filepath.Join(b.TempDir(), "english.txt")
	if err := os.WriteFile(path, []byte(unpack(englishWords)), 0o600); err != nil {
		b.Fatal(err)
	}
	for _, c := range []struct{ name, spec, cache string }{
		{"file", path, ""}, {"file-cached", path, b.TempDir()}, {"builtin", Builtin, ""}, {"builtin-cached", Builtin, b.TempDir()},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Open(c.spec, board.English(), c.cache); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
