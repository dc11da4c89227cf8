package lexicon

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/scrabbletron/scrabbletron/board"
)

func tileSet(t testing.TB, name string) *board.TileSet {
	t.Helper()
	set, err := board.OpenTileSet(name)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func listed(l *Lexicon, level Level) string {
	var words []string
	for word := range l.Words(level) {
		words = append(words, l.set.Format(word))
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

func read(t *testing.T, text string, set *board.TileSet) *Lexicon {
	t.Helper()
	words, notice, err := parse(sourceOf([]byte(text)), 0, set)
	if err != nil {
		t.Fatal(err)
	}
	return newLexicon("test", set, words, notice)
}

func savedForms() map[string]string {
	const plain = "ant\nbee\ncafé\ndog\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	latin, _ := charmap.ISO8859_1.NewEncoder().String(plain)
	return map[string]string{
		"plain":                 plain,
		"UTF-16":                wide,
		"Latin-1":               latin,
		"decomposed":            "ant\nbee\ncafe\u0301\ndog",
		"BOM and CRLF":          "\ufeffANT\r\nBEE\r\n\r\nCAFE\r\nDOG\r\n",
		"CR":                    "ant\rbee\rcafe\rdog\r",
		"unsorted, repeated":    "Dog\nbee\nANT\ncafe\ndog\n",
		"comments":              "# our words\nant\nbee\n// more\ncafe\ndog\n",
		"title":                 "Club Words (2024). 4 words.\n\nANT\nBEE\nCAFE\nDOG\n",
		"title in one case":     "our club list\nant\nbee\ncafe\ndog\n",
		"two titles":            "Animals and places\nExported 1 May\n\nant\nbee\ncafe\ndog\n",
		"footer":                "ant\nbee\ncafe\ndog\nTotal words: 4\n",
		"heading":               "word\nant\nbee\ncafe\ndog\n",
		"table":                 "word,meaning\nant,insect\nbee,buzzer\ncafe,bar\ndog,pet\n",
		"fenced":                "```csv\nword,meaning\nant,insect\nbee,buzzer\ncafe,bar\ndog,pet\n```\n",
		"two headings":          "values,values\nword,meaning\nant,insect\nbee,buzzer\ncafe,bar\ndog,pet\n",
		"a break in a cell":     "word,meaning\nant,\"an\nodd\ninsect\"\nbee,a 1\" buzzer\ncafe,bar\ndog,pet\n",
		"one word over a table": "Values\t\nANT\tan insect\nBEE\ta buzzer\nCAFE\ta bar\nDOG\ta pet\n",
		"second column":         "Kind;Word\ninsect;ant\ninsect;bee\nplace;cafe\npet;dog\n",
		"meanings after tabs":   "Club Words 2024\n\nANT\ta small insect [n -S]\nBEE\tan insect\nCAFE\ta bar\nDOG\tto follow\n",
		"meanings in a row":     "ant a small insect\nbee a flying insect\ncafe a bar\ndog a pet\n",
		"some meanings":         "ANT\nBEE flying insect\nCAFE: bar\nDOG\n",
		"colons":                "ant: insect\nbee: buzzer\ncafe: bar\ndog: pet\n",
		"dashes":                "ant - insect\nbee - buzzer\ncafe - bar\ndog - pet\n",
		"counts":                "ant 12\nbee 7\ncafe 3\ndog 90\n",
		"numbered":              "1. ant\n2. bee\n3. cafe\n4. dog\n",
		"spreadsheet":           "sep=;\n\"ant\";;\n\"bee\";;\n;;\n\"cafe\";;\n\"dog\";;\n",
		"marks":                 "ANT#\nBEE+\nCAFE$\nDOG\n",
		"one line":              "dog, ant, bee, cafe",
		"JSON":                  `["ant","bee","cafe","dog"]`,
		"two to a line":         "ANT BEE\nCAFE DOG\n",
		"two columns":           "ant\tcafe\nbee\tdog\n",
		"what no board holds":   "a\nant\nbee\nbee's\ncafe\nde facto\ndog\ndog-eared\nincomprehensibilities\n",
	}
}

func TestListsReadTheSameHoweverSaved(t *testing.T) {
	for name, text := range savedForms() {
		t.Run(name, func(t *testing.T) {
			if got := listed(read(t, text, board.English()), All); got != "ANT BEE CAFE DOG" {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestFirstWordIsNotTakenForATitle(t *testing.T) {
	for text, want := range map[string]string{
		"zen\nant\nbee\ncat\n":                          "ANT BEE CAT ZEN",
		"word\nwork\nworm\n":                            "WORD WORK WORM",
		"ZEN\ta school\nANT\tan insect\nBEE\tone too\n": "ANT BEE ZEN",
		"ant\tan insect\nBEE\tone too\nCAT\ta pet\n":    "ANT BEE CAT",
		"cat\n":                          "CAT",
		"cat\nword\n":                    "CAT WORD",
		"cat, word, zoo\n":               "CAT WORD ZOO",
		"Cat Word Zoo\n":                 "CAT WORD ZOO",
		"cat: a word for a pet\n":        "CAT",
		"ANT an insect\nWORD\n":          "ANT WORD",
		"ant\tan insect\nword\ta unit\n": "ANT WORD",
	} {
		if got := listed(read(t, text, board.English()), All); got != want {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

func TestSpellingFollowsTheTiles(t *testing.T) {
	ing, err := board.ParseTileSet("ing", []byte("S 4 1\nI 4 1\nN 4 1\nG 4 2\nING 1 5\n"))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		set        *board.TileSet
		text, want string
	}{
		{tileSet(t, "german"), "Bär\nStraße\nCafé\n", "BÄR CAFE STRASSE"},
		{tileSet(t, "french"), "cœur\nété\ngarçon\n", "COEUR ETE GARCON"},
		{tileSet(t, "romanian"), "țară\nşi\nmână\n", "MANA SI TARA"},
		{tileSet(t, "spanish"), "niño\nchurro\npingüino\nallá\n", "A[LL]A NIÑO PINGUINO [CH]U[RR]O"},
		{tileSet(t, "dutch"), "ĳs\nreünie\n", "IJS REUNIE"},
		{ing, "sing\ngin\n", "GIN SING S[ING]"},
	} {
		if got := listed(read(t, c.text, c.set), All); got != c.want {
			t.Errorf("%s: got %s, want %s", c.set.Name(), got, c.want)
		}
	}
}

func TestBadListsNameLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"": "no words",
		"ant,an insect\nbee,\"a buzzer\ncat,a pet\n":                       "line 2: a quotation mark is never closed",
		"ant,\"one\n" + strings.Repeat("bee,a buzzer\n", 30) + "cat,1\"\n": "line 1: a quotation mark is never closed",
		"word\n":                             `line 1: "word" looks like a heading`,
		"\nWord,Definition\n,\n":             `line 2: "Word,Definition" looks like a heading`,
		"Kind;Word\n":                        "looks like a heading",
		"Club list 2024\n":                   "looks like a heading",
		"My word list\n":                     "looks like a heading",
		"Club list 2024\nword\tmeaning\n":    `line 2: "word\tmeaning" looks like a heading`,
		"1\n2\n":                             "no words",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHD": "not a text file",
		"\ncat,feline\ndog,canine\nox,bull":  `line 2: "cat,feline" could be several words, or a word and its meaning`,
		"3\nant/S\nbee/SM\ncat/S\n":          `line 2: "ant/S" is a stem`,
		"cat\nкот\nпёс\n":                    `line 2: "кот" cannot be spelt with the english tiles`,
	} {
		if _, _, err := parse(sourceOf([]byte(text)), 0, board.English()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestNoticeCountsLinesAcrossBlocks(t *testing.T) {
	got := read(t, strings.Repeat("cat\r\n", 30000)+"it's\r\nx-ray\r\ndog\r\n", board.English()).Notice()
	if want := `2 entries were left out (the first at line 30001: "it's" cannot`; !strings.Contains(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLongUTF16List(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(strings.Repeat("cat\n", 30000) + "dog")
	if l := read(t, wide, board.English()); listed(l, All) != "CAT DOG" || l.Notice() != "" {
		t.Errorf("got %s, notice %q", listed(l, All), l.Notice())
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range savedForms() {
		f.Add([]byte(text))
	}
	set := tileSet(f, "spanish")
	f.Fuzz(func(t *testing.T, data []byte) {
		words, _, err := parse(sourceOf(data), 0, set)
		if err != nil {
			return
		}
		l, n := newLexicon("fuzz", set, words, ""), 0
		for word := range l.Words(All) {
			if n++; len(word) < 2 || len(word) > board.Size || !l.Has(word) {
				t.Fatalf("%v is listed", word)
			}
		}
		if n == 0 || n != l.Len() {
			t.Fatalf("%d words of %d", n, l.Len())
		}
	})
}

func TestTheWordsMayFollowAnyText(t *testing.T) {
	for _, list := range []string{
		"meaning,word\n\"small, furry\",CAT\ndeed,ACT\nnear,AT\n",
		"meaning;word\nsmall, furry;CAT\ndeed;ACT\nnear;AT\n",
		"meaning,word\nSmall Pet,CAT\ndeed,ACT\nnear,AT\n",
	} {
		path := filepath.Join(t.TempDir(), "list.csv")
		if err := os.WriteFile(path, []byte(list), 0o600); err != nil {
			t.Fatal(err)
		}
		set := board.English()
		words, err := Open(path, set, "")
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for word := range words.Words(All) {
			got = append(got, set.Word(word))
		}
		if strings.Join(got, " ") != "ACT AT CAT" {
			t.Errorf("%q gave %q", list, got)
		}
	}
}
