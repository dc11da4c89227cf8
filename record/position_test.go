package record

import (
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/scrabbletron/scrabbletron/board"
)

const catCGP = "15/15/15/15/15/15/15/6CAt6/15/15/15/15/15/15/15 ?DEIOQU/ 0/8 0 lex NWL23;"

var english = board.English()

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

// asSaved returns a text as several editors would save it.
func asSaved(text string) map[string][]byte {
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	return map[string][]byte{
		"plain":      []byte(text),
		"BOM":        []byte("\ufeff" + text),
		"UTF-16":     wide,
		"CRLF":       []byte(strings.ReplaceAll(text, "\n", "\r\n")),
		"CR":         []byte(strings.ReplaceAll(text, "\n", "\r")),
		"empty rows": []byte("\n" + strings.ReplaceAll(text, "\n", "\n\n")),
		"title":      []byte("Sunday at the club, 12/3/2021\n" + text),
	}
}

// drawn returns 15 rows of one mark, with row 8 as given.
func drawn(empty, separator string, middle ...string) string {
	var text string
	for r := range board.Size {
		row := strings.Split(strings.Repeat(empty, board.Size), "")
		if r == 7 {
			copy(row[6:], middle)
		}
		text += strings.Join(row, separator) + "\n"
	}
	return text
}

func TestCGPReadsBackAsWritten(t *testing.T) {
	for _, line := range []string{
		catCGP,
		"A13Z/15/15/15/15/15/15/7[CH]I[ll]O4/15/15/15/15/15/15/14? [RR]/A/ -3/10/7 2 cr 5pt; ld spanish;",
	} {
		if got := must(ParseCGP(line, nil)).CGP(); got != line {
			t.Errorf("got  %s\nwant %s", got, line)
		}
	}
}

func TestCGPErrorsNameTheCause(t *testing.T) {
	for _, c := range [][3]string{
		{"6CAt6", "6CAt7", "line 2: row 8: a row has 15 squares, and this has 16"},
		{"6CAt6", "6CÄt6", `no "Ä" tile`},
		{"6CAt6", "99999999999999999999", "do not fit"},
		{"6CAt6/", "", "this has 14"},
		{"6CAt6", "3cataract4", "all in lower case"},
		{"QU/", "QUU/", "8 tiles"},
		{"0/8", "0/x", `"x" is not a score`},
		{"0/8", "0/8/1/2/3", "at most 4"},
		{"lex NWL23", "ld /etc/passwd", "not built in"},
	} {
		_, err := ParsePositions([]byte(catCGP+"\n"+strings.Replace(catCGP, c[0], c[1], 1)), nil)
		wantError(t, err, c[2])
	}
}

func TestPlainFormat(t *testing.T) {
	want := must(ParseCGP(catCGP, nil))
	for _, separator := range []string{"", " ", ",", "\t"} {
		for name, data := range asSaved("deioqu*\n" + drawn("-", separator, "C", "A", "t", "2", "3", "4", "9")) {
			positions, err := ParsePositions(data, nil)
			if err != nil {
				t.Fatalf("%s, %q: %v", name, separator, err)
			}
			p := positions[0]
			premiums := []board.Premium{board.DoubleLetter, board.TripleLetter, board.DoubleWord, board.TripleWord, board.Plain}
			if p.Board != want.Board || formatRack(p.Rack(), english) != "?DEIOQU" || !reflect.DeepEqual(p.Layout.Premiums[board.Centre+2:][:5], premiums) {
				t.Errorf("%s, %q: got %s", name, separator, p.CGP())
			}
		}
	}
	if p := must(ParsePositions([]byte("AT\n"+drawn("-", "")), nil))[0]; p.Layout.Premiums[board.Centre] != board.DoubleWord {
		t.Error("a plain centre does not double the word")
	}
	for rack, want := range map[string]string{"at": "6CAT6", "AT": "6cat6"} {
		if got := must(ParsePositions([]byte(rack+"\n"+drawn("-", "", "c", "a", "t")), nil))[0].CGP(); !strings.Contains(got, want) {
			t.Errorf("with the rack %s got %s, want %s", rack, got, want)
		}
	}
}

func TestPlainFormatErrors(t *testing.T) {
	empty := drawn("-", "")
	for text, want := range map[string]string{
		empty:                                "line 1: the rack must come before",
		"ABCDEFGHI\n" + empty:                "line 1: the rack \"ABCDEFGHI\" has 9 tiles",
		"AB1\n" + empty:                      `line 1: the rack "AB1"`,
		"AB\n" + empty[16:]:                  "line 15: the board ends here, after 14",
		"AB\n" + empty + empty[:16]:          "line 17: a board has 15 rows",
		"AB\n" + empty[1:]:                   "line 2: a row has 15 squares, and this has 14",
		"AB\n" + drawn("-", "", "A", "7"):    `line 9: H8: the english set has no "7" tile`,
		"AB\n" + drawn("-", "", "A", "?"):    "line 9: H8: write a blank",
		"AB\n" + drawn("-", "", "A", "BCDE"): "line 9: a row has 15 squares, and this has 18",
		"":                                   "there is no board",
	} {
		_, err := ParsePositions([]byte(text), nil)
		wantError(t, err, want)
	}
}

func TestBoardAlone(t *testing.T) {
	for _, text := range []string{drawn("x", ",", "_", "A", "X"), drawn("x", ";", "_", "A", "X"), drawn(".", "", "?", "A", "X")} {
		for name, data := range asSaved(text) {
			if p, err := ParseBoard(data, nil); err != nil || !strings.Contains(p.CGP(), "15/6?AX6/15") || p.Board.Count() != 3 {
				t.Errorf("%s: got %v, %v", name, p, err)
			}
		}
	}
	for _, recase := range []func(string) string{strings.ToUpper, strings.ToLower} {
		_, err := ParseBoard([]byte(recase(drawn("x", ",", "T", "A", "X"))), nil)
		wantError(t, err, "cannot be told from the X tile")
	}
}

func TestOneRowInCapitalsIsRefused(t *testing.T) {
	text := drawn("x", ",", "T", "A", "X")
	_, err := ParseBoard([]byte(strings.ToUpper(text[:30])+text[30:]), nil)
	wantError(t, err, "line 1: 16 squares hold a capital X")
}

func TestLetterValues(t *testing.T) {
	for name, data := range asSaved("letter,value\na 2\nB\t7\nQ,1,too easy\n* 0\n8 Ñ\n") {
		set, err := ParseValues(data, english)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := set.Sum(must(set.ParseTiles("ABQÑZ"))); got != 2+7+1+8+10 {
			t.Errorf("%s: the tiles add up to %d", name, got)
		}
	}
	for text, want := range map[string]string{
		"A one": "line 1: the value of A", "A 1\nB": "line 2", "A 1\nA 2": "line 2: A is worth 2 here",
		"A 9 1": "line 1", "A -1": "line 1", "? 3": "a blank is worth 0", "Values": "no letter values",
	} {
		_, err := ParseValues([]byte(text), english)
		wantError(t, err, want)
	}
}

func FuzzPositions(f *testing.F) {
	f.Add([]byte(catCGP))
	f.Add([]byte("AB*\n" + drawn("-", "", "C", "a", "4")))
	f.Add([]byte(drawn("x", ",", "_", "A", "X")))
	f.Fuzz(func(t *testing.T, data []byte) {
		positions, _ := ParsePositions(data, english)
		if p, err := ParseBoard(data, english); err == nil {
			positions = append(positions, p)
		}
		for _, p := range positions {
			if again, err := ParseCGP(p.CGP(), english); err != nil || again.Board != p.Board {
				t.Errorf("%s does not read back: %v", p.CGP(), err)
			}
		}
	})
}

func FuzzValues(f *testing.F) {
	f.Add([]byte("Letter,Value\nA 1\n[CH],5\n* 0"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if set, err := ParseValues(data, english); err == nil && set.Text(26) != "Z" {
			t.Error("the tiles were renumbered")
		}
	})
}
