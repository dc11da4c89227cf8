package textfile

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestEveryEncodingReadsTheSame(t *testing.T) {
	for name, data := range map[string]string{
		"UTF-8":           "KÄSE\nÖL\n",
		"BOM and CRLF":    "\ufeffKÄSE\r\nÖL\r\n",
		"CR":              "KÄSE\rÖL\r",
		"decomposed":      "KA\u0308SE\nO\u0308L\n",
		"Latin-1":         "K\xc4SE\n\xd6L\n",
		"mixed":           "K\xc4SE\nÖL\n",
		"UTF-16LE":        "\xff\xfeK\x00\xc4\x00S\x00E\x00\n\x00\xd6\x00L\x00\n\x00",
		"UTF-16BE":        "\xfe\xff\x00K\x00\xc4\x00S\x00E\x00\n\x00\xd6\x00L\x00\n",
		"UTF-16, no mark": "K\x00\xc4\x00S\x00E\x00\n\x00\xd6\x00L\x00\n\x00",
	} {
		if got, err := Decode([]byte(data)); got != "KÄSE\nÖL\n" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestAPictureIsNotText(t *testing.T) {
	if _, err := Decode([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR")); !errors.Is(err, ErrNotText) {
		t.Errorf("got %v", err)
	}
}

func TestRowsKeepTheirLineNumbers(t *testing.T) {
	rows, err := Rows([]byte("sep=;\n# note\n\n;;\n\"A\"; 9;;1\nB  2 3\t\n\tC\t2\n"))
	want := []Row{
		{5, `"A"; 9;;1`, []string{"A", "9", "", "1"}},
		{6, "B  2 3", []string{"B", "2", "3"}},
		{7, "C\t2", []string{"", "C", "2"}},
	}
	if err != nil || !reflect.DeepEqual(rows, want) {
		t.Errorf("got %v, %v", rows, err)
	}
}

func TestQuotedCellsHoldSeparators(t *testing.T) {
	for line, want := range map[string][]string{
		`"Smith, Ann",12`:       {"Smith, Ann", "12"},
		`12, "Smith, Ann"`:      {"12", "Smith, Ann"},
		`"Smith, Ann";12`:       {"Smith, Ann", "12"},
		`Smith, Ann;12`:         {"Smith, Ann", "12"},
		"\"a;b\"\t\t12":         {"a;b", "", "12"},
		`"Bo ""B"", Jr",3`:      {`Bo "B", Jr`, "3"},
		`"70,41,32"`:            {"70", "41", "32"},
		`"A" ,9,1`:              {"A", "9", "1"},
		`.,",C,A,",.`:           {".", "", "C", "A", "", "."},
		"70,\"late\nagain\",41": {"70", "late again", "41"},
		`"A,9,1`:                {"A", "9", "1"},
		`“Ann”,'Bo',6" ruler`:   {"Ann", "Bo", `6" ruler`},
	} {
		rows, err := Rows([]byte(line))
		if err != nil || len(rows) != 1 || !reflect.DeepEqual(rows[0].Cells, want) {
			t.Errorf("%s gave %#v, %v; want %q", line, rows, err, want)
		}
	}
}

func TestTheEncodingIsJudgedByTheWholeFile(t *testing.T) {
	start := strings.Repeat("WORD\n", 2000)
	for _, end := range []string{"KÄSE\n", "K\xc4SE\n"} {
		if got, err := Decode([]byte(start + end)); got != start+"KÄSE\n" || err != nil {
			t.Errorf("%q after 10 kB of ASCII gave %q, %v", end, strings.TrimPrefix(got, start), err)
		}
	}
}

func TestReadNamesTheFileAndTheLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big.txt")
	if _, err := Read(path, 1024); !errors.Is(err, os.ErrNotExist) || !strings.HasPrefix(err.Error(), path) {
		t.Errorf("missing file: %v", err)
	}
	if err := os.WriteFile(path, make([]byte, 1025), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(path, 1024); err == nil || !strings.Contains(err.Error(), "limit of 1 kB") {
		t.Errorf("large file: %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("\xff\xfeK\x00\r\x00"))
	f.Add([]byte("K\xc4SE\r\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, err := Decode(data); err == nil && (!utf8.ValidString(text) || strings.Contains(text, "\r")) {
			t.Errorf("decoded to %q", text)
		}
	})
}

func TestATextThatWouldTakeTooMuchMemoryIsRefused(t *testing.T) {
	for want, text := range map[string]string{
		"500000 lines":  strings.Repeat("\r", 500_001),
		"line 2: it is": "a\n" + strings.Repeat("b", 256<<10+1),
		"2000000 cells": strings.Repeat(strings.Repeat("a,", 100_000)+"a\n", 20),
	} {
		if _, err := Rows([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
