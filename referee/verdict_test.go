package referee

import (
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
)

func TestAHalfSlippedTileIsNoPlay(t *testing.T) {
	m := start(t, Home()).do(playing(cat))
	sight := looksLike(m.clearly("K8=T"), "J8", map[board.Tile]float32{board.Empty: 0.6, rack("T")[0]: 0.39})
	m.converse(Seen(sight), "missing: The T at J8 has slipped to K8", "ignore", "no_tiles")
}

func TestASwapIsNotOfferedForRescoring(t *testing.T) {
	m := start(t, Home()).do(playing(cat))
	sight := looksLike(m.clearly("H8=A"), "I8", either("C", 0.7, "G", 0.29))
	m.converse(Seen(sight), "changed: The C at H8 and the A at I8 are swapped", "keep", "no_tiles")
}

func TestSquaresOutsideThePictureMatterOnlyWhereAPlayCouldReach(t *testing.T) {
	m := start(t, Home()).do(playing(cat))
	cropped := func(more string, outside board.Square) *Inquiry {
		sight := m.clearly(more)
		sight.Squares[outside], sight.Flaw = board.Reading{Hidden: 1}, board.Cropped
		return Seen(sight)
	}
	m.converse(cropped("", board.At(7, 10)), "refused: K8 is outside the picture")
	m.converse(cropped("K8=S", board.At(7, 11)), "tile: L8 is outside the picture")
	m.converse(cropped("K8=S", board.At(0, 0)), "ok").wantScores(10, 6)
}

func TestAShadowThatOnlyMightBeABlankIsNoTile(t *testing.T) {
	shadow := func(m *match) *Inquiry {
		return Seen(looksLike(m.clearly(""), "K8", map[board.Tile]float32{board.Blank: 0.7, board.Empty: 0.299}))
	}
	m := start(t, Home()).do(playing(cat)).do(holding(1, "AEINRST"))
	m.converse(shadow(m), "no_tiles")
	m = start(t, Home()).do(playing(cat)).do(holding(1, "?EINRST"))
	m.converse(shadow(m), "tile: What is on K8?")
}

func TestASplitInOneLineNeedsTheRackOfWhoeverPlaysNext(t *testing.T) {
	m := start(t, Home(), withCy).do(Event{Kind: Resign, Player: 1}, holding(0, "ACTEEEE"))
	m.converse(Seen(m.clearly(cat+" K8=S")), "refused: S at K8 is not on your rack")
	m.do(holding(2, "SIIIIII")).converse(Seen(m.clearly(cat+" K8=S")), "split")
}

func TestNeitherWordsNorRackSayThatAHiddenSquareIsEmpty(t *testing.T) {
	for _, hidden := range []float32{1, 0.3} {
		for _, m := range []*match{
			start(t, Home()).knowing("CAT", "CATS").do(playing(cat)),
			start(t, Home()).do(playing(cat), holding(1, "AEINRST")),
		} {
			sight := m.clearly("K8=S")
			sight.Squares[board.At(7, 11)] = board.Reading{Hidden: hidden, Empty: 1 - hidden}
			m.converse(Seen(sight), "tile: What is on L8?", ".", "ok").wantScores(10, 6)
		}
	}
}

func TestAFaintOldTileBesideItsNewTwinNeedNotHaveSlipped(t *testing.T) {
	m := start(t, Home()).do(playing(cat))
	sight := faintly(m.clearly("K8=T L8=Y"), "J8", "T", 0.39)
	m.converse(Seen(sight), "missing: The T at J8 has slipped to K8", "both", "ok").wantScores(10, 14)
}

func TestTheRackDoesNotPassAWithdrawnTileAsNew(t *testing.T) {
	m := start(t, challenging(Double)).do(playing(cat), playing("K8=E"), Event{Kind: Challenge, Player: 0, Invalid: true}, holding(0, "EIIIIII"))
	m.converse(Seen(looksLike(m.clearly(""), "K8", either("F", 0.55, "E", 0.449))),
		"tile: What is on K8? [F|E", "E", "withdrawn: The E at K8")
}

func TestATileThatLeavesATraceOnItsSquareHasStillSlipped(t *testing.T) {
	m := start(t, Home()).do(playing(cat))
	trace := map[board.Tile]float32{rack("T")[0]: 0.35, board.Blank: 0.3}
	m.converse(Seen(looksLike(m.clearly("K8=T"), "J8", trace)), "missing: The T at J8 has slipped to K8")
}

func TestATileThatTheLastPhotoMissedJoinsTheLastPlay(t *testing.T) {
	const cow = " H9=O H10=W"
	m := start(t, Home()).knowing("CAT", "CATS", "COW").do(playing(cat))
	m.converse(Seen(m.clearly("K8=S"+cow)), "split", "missed", "ok").wantScores(12, 8)

	m = start(t, Home()).do(holding(0, "ACTSEEE"), playing(cat), holding(0, "EEEIIUU"), holding(1, "OWNNRRL"))
	m.converse(Seen(m.clearly("K8=S"+cow)), "split", "missed", "ok").wantScores(12, 8)

	m = start(t, Home()).do(playing(cat))
	m.converse(Seen(m.clearly("K8=?"+cow)), "split", "missed", "blank", "S", "ok").wantScores(10, 8)

	m = start(t, Home()).do(playing(cat))
	q := Seen(m.clearly("J9=O" + cow))
	if m.converse(q, "split"); q.Answer("missed") == nil {
		t.Error("a tile out of the last play's line was added to it")
	}
}

func TestNeitherRackNorWordsPickThePicturesSecondChoice(t *testing.T) {
	for _, m := range []*match{start(t, Home()).do(holding(0, "ACTEEEE")), start(t, Home()).knowing("CAT")} {
		m.converse(Seen(looksLike(m.clearly(cat), "J8", either("I", 0.52, "T", 0.479))), "tile: What is on J8? [I|T")
	}
}

func TestALookAlikeOnTheRackIsAskedAboutBeforeThePlayerIsBlamed(t *testing.T) {
	const jot = "H8=J I8=O J8=T"
	m := start(t, Home()).do(holding(0, "IOTEEEE"))
	m.converse(Seen(m.clearly(jot)), "tile: What is on H8? [J|I]", "J", "refused: J at H8 is not on your rack")
	m.converse(Seen(m.clearly(jot)), "tile", "I", "ok").wantScores(6, 0)
	m = start(t, Home()).do(holding(0, "WOTEEEE"))
	m.converse(Seen(m.clearly(jot)), "refused: J at H8 is not on your rack")
	if !lookAlike("Ä", "A") || !lookAlike("Ż", "Ź") || !lookAlike("Ш", "Щ") || lookAlike("Ä", "Ö") {
		t.Error("look-alikes are the letters of one shape, whatever their accents")
	}
}

func TestASpareTileCanBeLeftOut(t *testing.T) {
	m := start(t, Home()).do(playing(cat))
	m.converse(Seen(m.clearly("H9=O H10=W C3=E")),
		"spare: The E at C3 is not in line with the play. Move it and press again. [Score without it]", "without", "ok")
	m.wantScores(10, 8)

	m = start(t, Home()).do(playing(cat))
	m.converse(Seen(m.clearly("H9=O H10=W J7=A")), "split", "without", "ok").wantScores(10, 8)
}
