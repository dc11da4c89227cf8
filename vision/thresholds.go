package vision

// This file holds the numbers that decide what is read and how surely, stage by stage.
// Sizes of pictures stand beside the code that makes them, and the grid's own numbers in its package.

// A reading below sure is doubtful.
const sure = .98

// Locating.
const (
	// Squares wider than this many pixels lose nothing if the picture is decoded at half its width.
	halvingPitch = 1.65 * squarePixels
	// Below dimLight, darkness is the likely reason for whatever else goes wrong.
	dimLight = .12
)

// Verifying.
const (
	// So many tiles refute a grid if half of them miss their squares by this much. Careless play stays under 0.15.
	spacingTiles, spacingMiss = 6, .27
	// Below tooDark, a View's Brightness leaves too few grey levels to read by.
	tooDark = .035
	// Below soft, a View's Sharpness makes letters doubtful; below tooSoft their strokes run together.
	soft, tooSoft = .4, .11
	// The fewest covered squares in one patch that are taken for a hand: reaching in over the edge, or anywhere.
	fingertip, handful = 2, 5
	// A patch is a pencil or a rack if its squares spread this far along it, and no further across: these are
	// standard deviations. No finger is so long, and no arm so thin.
	stickLength, stickWidth = 1.35, .55
	// A board whose lines are lost is still there if its colours correlate so well with those before.
	sameBoard = .6
)

// Classifying: which squares are read again. A change in light or hue is a logarithm, and one in a pixel is a
// share of the square's brightness. On real games, every new letter changed a pixel by over 0.3.
var (
	plainChange = change{light: .6, hue: 1, pixel: .25}
	faintChange = change{light: .1, hue: .1, pixel: .12}
)

const (
	noiseFloor = .35 // as a share of the board's brightness
	// A square at the rim of what was read is read in its own right, if it is less surely empty than this.
	suspectEmpty = .9
	// A square is read again, and from close by, unless it is this surely empty or this surely the game's tile.
	settledEmpty, confirmsKnown = .98, .9
	// A close-up that is less sure of its letter than this is repeated at other sizes.
	plainCloseup = .995
	// A shadow crosses a tile if one part has less than this share of the light on another.
	shadowDepth = .78
)

// Classifying: how the board and its tiles lie.
const (
	// tileHeight, in squares, lies between a tile on a flat board and one sunk between ridges.
	tileHeight = .15
	// usualGrowth is a tile's height over the camera's.
	usualGrowth = .007
	// tolerableParallax is how far, in squares, faces may be from where the network looks for them.
	tolerableParallax = .2
	voteFloor         = .05 // so that no one square outvotes several on which way is up
	newTileVote       = .1  // so that a rackful of new tiles does not outvote two known ones
	boardFacingError  = .01 // how often the board network is sure of the wrong way up
	askew             = .1  // a tile less likely than this to be upright is not
)

// Combining: letters.
const (
	// Drawings are easier than photos, so the board network is surer than it should be. This flattens its odds.
	temperature = 1.15
	// The least likelihood that each network gives any letter.
	boardLetterError, tileLetterError = .0003, .0001
	// The least that the board network gives a letter that it lacks: one with an accent, or any other.
	untaughtAccent, untaughtLetter = .03, .3
	speck                          = .003 // how often what it takes for an accent or a strange letter is dirt
	missedAccent                   = .1   // how often the tile network overlooks an accent that it lacks
	// dissent is the share of a reading that comes from leaving out one network. The referee wants 0.97.
	dissent = .08
	// softestPower is the power to which the odds of a barely legible picture are raised.
	softestPower = .55
)

// Combining: printed values.
const (
	legibleValue   = .8
	mostValueTrust = .95
	valueMismatch  = 4 // how many tiles with the set's value make up for one without
	valueChoices   = 6 // about how many values a tile might print
	// Where values are trusted so far, and a letter's own is this unlikely, a rival gets this share.
	vetoTrust, vetoValue, vetoShare = .6, .01, .15
)

// Combining: tile or no tile. These are log odds, and weights of log odds.
const (
	strongestKind                   = 8
	boardKindWeight, tileKindWeight = .7, .6
	// Most close-ups in training show a letter.
	drawnLetterOdds = 1.7
	// Against the board network, a letter counts for this much beyond the odds of its name.
	namedLetterOdds = 1
	// Blanks are rarer on tables than in the drawings, lie beside other tiles, and stay where they were played.
	blankRarity, blankAlone, blankSettled = -1.5, -4, 2.5
	blankSmeared                          = -3 // in a picture that is barely legible
	// The most that a square's colour counts: for or against a blank, for and against a letter, and for a finger.
	colourForBlank, colourForLetter, colourAgainstLetter, colourForCover = 7, 3, -1.5, 5
)

// Combining: tile or no tile. These are probabilities.
const (
	trace          = .01 // not worth weighing
	perhapsBlank   = .2  // a neighbour this likely to be a blank counts as a tile
	perhapsEmpty   = .3  // above this, the board network doubts that there is a tile
	perhapsCovered = .1  // and above this, that the square is in plain view
	plainLetter    = .8  // a letter this likely is no chance likeness
	plainThing     = .75 // a coin or a pencil is believed when it is this likely
	strangeMark    = .05 // what is left of the chance of a blank whose mark is plainly one of the set's letters
	wordedBlank    = .1  // the chance that a letter which is small print from close by is on a blank
	strayCover     = .1  // what is left of the chance of skin, in a picture with no hand
)

// Combining: tiles that lie too near.
const (
	// Two faces nearer than so many squares are one tile, or cannot both lie flat.
	overlapping, crowded = .55, .7
)

// Combining: recessed squares.
const (
	plainRecess    = .7  // emptiness spreads from a square that is this likely empty
	faintestLetter = .07 // a contrast
	deepRelief     = .08 // the least contrast of a recess
	reliefReach    = 2.5 // squares
	sameRelief     = .9  // a correlation
)

// Combining: colours and glare.
const (
	anyColour = 30  // the likeness of a thing about which nothing is known
	samePrint = .12 // a difference in hue
	// Usual differences in colour: between neighbours, for each square further, and between two frames.
	colourBeside, colourPerSquare, colourSteady = .015, .003, .015
	// Shares of the way from a thing's usual colour to white: where a letter would be gone, and where nothing shines.
	burntOut, matt = .8, .25
	bleachedGround = 240 // a level, of 255
	// Shares of a tile that are burnt out: by white ink on most tiles, and by a glint that can hide a stroke.
	inkShare, strokeShare = .02, .06
	glintHides            = .3 // the chance that it does
)

// Combining: second opinions.
const (
	// The most squares that get one.
	opinionsInGame, opinionsInStill = 8, 40
	// They make sure only a letter with this share of the networks' first choice, and raise others no further.
	nearFirst, unsupported = .9, .4
	// Correlations with a template: even odds of the same letter, hardly any doubt, and hardly any chance.
	matchAlike, matchTwin, matchUnlike = .915, .94, .7
	matchSteepness                     = 50
	matchWorst, matchBest              = -2, 2.5 // in log odds: a tilted tile can look unlike its twin
	// What a misreading that the players corrected cedes to the true letter.
	correctedOnce = .3
	// The odds that Tesseract gives: to a letter that the networks know, to another, and to another that it half reads.
	ocrKnown, ocrUnknown, ocrNearMiss = 3, 60, 10
)
