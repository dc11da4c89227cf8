package lexicon_test

import (
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

func openOwn(t testing.TB, language string) *lexicon.Lexicon {
	t.Helper()
	set, err := board.OpenTileSet(language)
	if err != nil {
		t.Fatal(err)
	}
	words, err := lexicon.Open(lexicon.BuiltinFor(set), set, "")
	if err != nil || words == nil {
		t.Fatalf("there is no %s list: %v", language, err)
	}
	return words
}

func TestEachLanguageHasItsOwnList(t *testing.T) {
	for _, c := range []struct{ language, everyday, rare, unlisted, offensive, harmless string }{
		{"english", "CAT OX", "QI QANAT", "UK PARISX", "ZAMBO ZAMBOS", "CLASS"},
		{"french", "CHAT ETE OU", "WU XI GLIOME", "KM CM QU PX ETC", "MERDES CONNES ENCULAIT", "CONTE QUEUE GROS"},
		{"german", "ÖL OMA STRASSE", "QI MAGD", "KM WC USW BERLIN GOETHE HANS", "FICKTE HUREN", "MARSCH NACKT"},
		{"spanish", "AÑO PERRO LECHE", "OX ÑU", "KM", "PUTAS JODIENDO", "PLAYA LECHE"},
		{"dutch", "KAAS IJS UI", "QI", "KM TV BTW AMSTERDAM", "HOEREN NEUKTE", "NICHT POT"},
		{"italian", "GATTO PIU IO", "BI", "KG ROMA", "CAZZI STRONZE", "REGINA PESCE"},
		{"polish", "KOT JEŻ ŻE", "ÓS ŹDŹBŁAMI", "NP KG ITD WARSZAWA", "KURWAMI DUPIE", "JAJKO"},
		{"romanian", "PISICA TARA OU", "AX", "KM XV HTTP ETC", "PULA CURVELE", "CACI"},
	} {
		t.Run(c.language, func(t *testing.T) {
			words := openOwn(t, c.language)
			expect := func(what, examples string, holds func([]board.Tile) bool) {
				for word := range strings.FieldsSeq(examples) {
					ways := words.Tiles().Spellings(word)
					if len(ways) == 0 && what != "unlisted" || len(ways) > 0 && !holds(ways[0]) {
						t.Errorf("%s is not %s", word, what)
					}
				}
			}
			everyday := func(w []board.Tile) bool { return words.Within(w, lexicon.Everyday) }
			expect("everyday", c.everyday, everyday)
			expect("rare", c.rare, func(w []board.Tile) bool { return words.Has(w) && !everyday(w) })
			expect("unlisted", c.unlisted, func(w []board.Tile) bool { return !words.Has(w) })
			expect("offensive", c.offensive, words.Offensive)
			expect("harmless", c.harmless, func(w []board.Tile) bool { return !words.Offensive(w) })
			origin, _ := lexicon.OriginOf(words.Name())
			if origin.Words != words.Len() || origin.Source == "" || origin.Licence == "" {
				t.Errorf("a list of %d words states %+v", words.Len(), origin)
			}
		})
	}
}

func TestAnEmptyNameIsStillNoListOutsideEnglish(t *testing.T) {
	set, _ := board.OpenTileSet("french")
	if words, err := lexicon.Open("", set, ""); words != nil || err != nil {
		t.Errorf("got %s, %v", words.Name(), err)
	}
}
