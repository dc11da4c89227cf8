package vision

import (
	"image"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
)

func TestTheNetworkAloneReadsEachAlphabet(t *testing.T) {
	const latin = "A B C D E F G H I J K L M N O P R S T U V Z "
	for name, letters := range map[string]string{
		"Polish":     latin + "Ą Ć Ę Ł Ń Ó Ś Ź Ż",
		"Czech":      latin + "Á Č Ď É Ě Í Ň Ó Ř Š Ť Ú Ů Ý Ž",
		"Slovak":     latin + "Á Ä Č Ď É Í Ĺ Ľ Ň Ó Ô Ŕ Š Ť Ú Ý Ž",
		"Hungarian":  latin + "Á É Í Ó Ö Ő Ú Ü Ű CS GY LY NY SZ TY ZS",
		"Turkish":    latin + "Ç Ğ İ Ö Ş Ü",
		"Nordic":     latin + "Å Ä Æ Ö Ø Ð Þ",
		"Latvian":    latin + "Ā Č Ē Ģ Ī Ķ Ļ Ņ Š Ū Ž",
		"Lithuanian": latin + "Ą Č Ę Ė Į Š Ų Ū Ž",
		"Catalan":    latin + "Ç L·L NY",
		"Welsh":      latin + "CH DD FF NG LL RH TH",
		"Croatian":   latin + "Č Ć DŽ Đ LJ NJ Š Ž",
		"Russian":    "А Б В Г Д Е Ё Ж З И Й К Л М Н О П Р С Т У Ф Х Ц Ч Ш Щ Ъ Ы Ь Э Ю Я",
		"Ukrainian":  "А Б В Г Ґ Д Е Є Ж З И І Ї Й К Л М Н О П Р С Т У Ф Х Ц Ч Ш Щ Ь Ю Я",
		"Greek":      "Α Β Γ Δ Ε Ζ Η Θ Ι Κ Λ Μ Ν Ξ Ο Π Ρ Σ Τ Υ Φ Χ Ψ Ω",
	} {
		t.Run(name, func(t *testing.T) {
			scene := sim.NewScene(setOf(t, strings.Fields(letters)...))
			scene.Size = image.Pt(1000, 900)
			for n := range scene.Set.Letters() {
				scene.Board[board.At(3+n/11*3, 2+n%11)] = board.Tile(n + 1)
			}
			r := openReader(t, scene.Set)
			r.ocr.close()
			wantTiles(t, mustRead(t, r, scene, &board.Board{}), &scene.Board)
		})
	}
}
