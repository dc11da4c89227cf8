package board

import (
	"slices"
	"strings"
	"testing"
)

func TestBuiltInSetsAreComplete(t *testing.T) {
	want := map[string][2]int{
		"english": {100, 187}, "dutch": {102, 230}, "french": {102, 197},
		"german": {102, 202}, "romanian": {100, 211}, "spanish": {100, 192},
		"italian": {120, 293}, "polish": {100, 190}, "portuguese": {120, 204}, "catalan": {100, 189},
		"swedish": {100, 194}, "norwegian": {100, 202}, "danish": {100, 247}, "finnish": {101, 218},
		"czech": {100, 205}, "hungarian": {100, 235}, "turkish": {100, 201}, "russian": {104, 224},
		"greek": {104, 206},
	}
	for _, name := range TileSetNames() {
		set, err := OpenTileSet(name)
		if err != nil {
			t.Fatal(err)
		}
		if got := [2]int{set.Total(), set.Sum(set.Unseen(&Board{}))}; got != want[name] {
			t.Errorf("%s has tiles and points %v, want %v", name, got, want[name])
		}
	}
}

func TestTileSetsAsPeopleSaveThem(t *testing.T) {
	want, _ := NewTileSet("mine", []Letter{{"A", 9, 1}, {"Ä", 1, 6}, {"ING", 2, 8}, {"?", 2, 0}})
	for _, text := range []string{
		"A 9 1\nÄ 1 6\nING 2 8\n? 2 0",
		"Our set of 2026\r\n\r\nletter;count;value\r\na;9;1\r\n\xe4;1;6\r\n[ing];2;8\r\n;;\r\nBlank;2;0\r\n",
		"\ufeffPoints,Letter,Number\n1,\"A\",9.0\n6,A\u0308,1\n8,ING,2\n0,*,2\n",
	} {
		if got, err := ParseTileSet("mine", []byte(text)); err != nil || !got.Equal(want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestBadTileSetsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"A 9 1\n\nA 1 1":  "line 3: A is listed twice",
		"A nine 1\nB 2 3": `line 1: "nine" is not a whole number`,
		"A 9 1\nB 2":      "line 2: a row needs a letter, its count and its value",
		"A 9 1\n? 0 2":    "line 2: a blank is worth 0",
		"A 9 1\n7 1 1":    `line 2: "7" cannot be a tile`,
		"A -1 1":          "line 1: -1 cannot be the count of A",
		"only a title":    "the tile set has no letters",
	} {
		if _, err := ParseTileSet("x", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestSpellings(t *testing.T) {
	ing, _ := ParseTileSet("ing", []byte("S 1 1\nI 1 1\nN 1 1\nG 1 1\nING 1 5"))
	spanish, _ := OpenTileSet("spanish")
	for _, c := range []struct {
		set  *TileSet
		word string
		want []string
	}{
		{ing, "SING", []string{"S[ING]", "SING"}},
		{ing, "SONG", nil},
		{spanish, "CHURRO", []string{"[CH]U[RR]O"}},
	} {
		var got []string
		for _, tiles := range c.set.Spellings(c.word) {
			got = append(got, c.set.Format(tiles))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.word, got, c.want)
		}
	}
}

func TestLayoutsAsPeopleSaveThem(t *testing.T) {
	plain, _ := Standard().MarshalText()
	var csv strings.Builder
	for line := range strings.Lines(strings.ToUpper(strings.ReplaceAll(string(plain), ".", "x"))) {
		csv.WriteString(strings.Join(strings.Split(strings.TrimSpace(line), ""), ";") + ";\r\n")
	}
	for _, text := range []string{string(plain), "Our board\n\n" + csv.String() + "saved on Monday\n"} {
		if got, err := ParseLayout([]byte(text)); err != nil || *got != *Standard() {
			t.Errorf("%q: %v", text, err)
		}
	}
	for text, want := range map[string]string{
		strings.Replace(string(plain), "t", "q", 1): `line 2: "q" at F2 is none of`,
		strings.Replace(string(plain), "t", "s", 1): "line 8: H8 is a second start square",
		string(plain[16:]):                          "a layout has 15 rows, and this has 14",
	} {
		if _, err := ParseLayout([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzParseTileSet(f *testing.F) {
	f.Add([]byte("letter,count,value\nA,9,1\nCH,1,5\n?,2,0\nstrict\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		set, err := ParseTileSet("x", data)
		if err != nil {
			return
		}
		text, _ := set.MarshalText()
		if again, err := ParseTileSet("x", text); err != nil || !again.Equal(set) {
			t.Fatalf("%q does not read back: %v", text, err)
		}
		all := set.Unseen(&Board{})
		if again, err := set.ParseTiles(set.Format(all)); err != nil || !slices.Equal(again, all) {
			t.Errorf("%q does not read back: %v", set.Format(all), err)
		}
	})
}

func FuzzParseLayout(f *testing.F) {
	standard, _ := Standard().MarshalText()
	f.Add(standard)
	f.Fuzz(func(t *testing.T, data []byte) {
		if layout, err := ParseLayout(data); err == nil {
			text, _ := layout.MarshalText()
			if again, err := ParseLayout(text); err != nil || *again != *layout {
				t.Errorf("%q does not read back: %v", text, err)
			}
		}
	})
}
