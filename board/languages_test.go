package board

import (
	"slices"
	"testing"
)

func TestEveryTileAndBlankReadsBack(t *testing.T) {
	for _, name := range TileSetNames() {
		set := builtinSet(name)
		var tiles []Tile
		for letter := range Tile(set.Letters()) {
			tiles = append(tiles, letter+1, (letter+1)|Blank)
		}
		if got, err := set.ParseTiles(set.Format(tiles)); err != nil || !slices.Equal(got, tiles) {
			t.Errorf("%s: %s reads as %s, %v", name, set.Format(tiles), set.Format(got), err)
		}
	}
}

func TestRacksAsTypedInTheirLanguage(t *testing.T) {
	for _, c := range []struct{ set, typed, want string }{
		{"turkish", "iıİIşğ", "İIİIŞĞ"},
		{"turkish", "i\u0307I\u0307", "İİ"},
		{"english", "iI", "II"},
		{"greek", "άΈΐςϋ", "ΑΕΙΣΥ"},
		{"russian", "её", "ЕЁ"},
		{"catalan", "[l·l][qu]ç", "[L·L][QU]Ç"},
	} {
		set := builtinSet(c.set)
		if rack, err := set.ParseRack(c.typed); err != nil || set.Format(rack) != c.want {
			t.Errorf("%s %s: got %s, %v", c.set, c.typed, set.Format(rack), err)
		}
	}
}

func TestBlanksKeepTheirLetterInAWord(t *testing.T) {
	for _, c := range []struct{ set, tiles, want string }{
		{"turkish", "KiŞı?", "KİŞI?"},
		{"greek", "ΦώΣς", "ΦΩΣΣ"},
	} {
		set := builtinSet(c.set)
		if tiles, err := set.ParseTiles(c.tiles); err != nil || set.Word(tiles) != c.want || !tiles[1].IsBlank() {
			t.Errorf("%s: got %s, %v", c.tiles, set.Word(tiles), err)
		}
	}
}

func TestWordListsImplyTheirTiles(t *testing.T) {
	for list, want := range map[string]string{
		"OSPS49": "polish", "nsf23.kwg": "norwegian", "DISC2": "catalan", "RD28": "german", "FRA24": "french",
		"DSW25": "dutch", "FISE2016": "spanish", "FILE2017": "spanish", "CSW21X": "english", "Greek": "greek",
		"RDA": "", "club.txt": "", "": "",
	} {
		if got := TileSetNameFor(list); got != want {
			t.Errorf("%q implies %q, want %q", list, got, want)
		}
	}
}

func TestOtherProgramsTileFiles(t *testing.T) {
	want, _ := NewTileSet("x", []Letter{{"A", 12, 1}, {"CH", 1, 5}, {"Z", 1, 8}, {"?", 2, 0}})
	for name, text := range map[string]string{
		"Quackle": "# letter blank value count\nA\ta\t1\t12\t1\n" +
			"|CH|\t|ch|\t5\t1\t0\nZ\tz\t8\t1\t0\nblank\t0\t2\n",
		"Quackle, as a CSV": "blank,0,2,,\nA,a,1,12,1\nCH,ch,5,1,0\nZ,z,8,1,0\n",
		"Macondo":           "?,?,2,0,0\nA,a,12,1,1\n[CH],[ch],1,5,0\nZ,z,1,8,0\n",
		"wolges": "?\t?\t2\t0\t0\t0\t0\nA\ta\t12\t1\t1\t0\t0\n" +
			"[CH]\t[ch]\t1\t5\t0\t1 1\t0\nZ\tz\t1\t8\t0\t0\t0\n",
		"early Macondo": "?,2,0,0\nA,12,1,1\nCH,1,5,0\nZ,1,8,0\n",
	} {
		if got, err := ParseTileSet("x", []byte(text)); err != nil || !got.Equal(want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}
