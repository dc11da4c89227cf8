package vision

// A step is a part of reading that can be left out, to measure what it earns. docs/figures.md has the results.
type step string

const (
	stepTileNetwork  step = "the tile network"
	stepBoardLetters step = "the board network's letters"
	stepValues       step = "printed values"
	stepTwoWitnesses step = "the rule of two witnesses"
	stepScales       step = "close-ups at other sizes"
	stepTileFacing   step = "the tile network's vote on which way is up"
	stepTurnedTiles  step = "turning single tiles upright"
	stepColours      step = "colours"
	stepGlare        step = "glare and glints"
	stepStraddlers   step = "tiles across two squares"
	stepSoftness     step = "doubt of soft pictures"
	stepShadows      step = "evening out shadows"
	stepThings       step = "coins, pencils and other things"
	stepRelief       step = "the repeating relief of recesses"
	stepTemplates    step = "this game's tiles as examples"
	stepTesseract    step = "Tesseract"
)

func (r *Reader) uses(s step) bool { return r.without != s }
