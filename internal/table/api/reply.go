package api

import "github.com/scrabbletron/scrabbletron/internal/message"

// The statuses of a Reply.
const (
	StatusOK       = "ok"
	StatusRefused  = "refused"
	StatusQuestion = "question"
)

// A Reply answers one Command.
type Reply struct {
	ID       string    `json:"id"`
	Status   string    `json:"status"`
	Reason   string    `json:"reason,omitempty"` // why it was refused, in a player's words
	Cause    string    `json:"cause,omitempty"`  // the same, for programs
	Words    []string  `json:"words,omitempty"`  // with CauseWord: those refused
	Question *Question `json:"question,omitempty"`
	Move     *Move     `json:"move,omitempty"`    // the play scored or checked; after a split, the later one
	Earlier  *Move     `json:"earlier,omitempty"` // after a split, the first play
	Text     string    `json:"text,omitempty"`    // an outcome worth showing, such as a challenge's
	Revision uint64    `json:"revision,omitempty"`
	Wording            // of Reason or Text

	Verdicts []Verdict `json:"verdicts,omitempty"` // for CmdJudge

	InHand bool `json:"-"` // the refusal has also been published, as a Hand's
}

// A Verdict says whether a word may be played, and what it means if that is known.
type Verdict struct {
	Word     string    `json:"word"`
	Valid    bool      `json:"valid"`
	Meanings []Meaning `json:"meanings,omitempty"`
}

// A Meaning explains a word, or the one that it is a form of.
type Meaning struct {
	Base string `json:"base,omitempty"`
	Part string `json:"part,omitempty"` // noun, verb, adj or adv
	Text string `json:"text"`
}

// A Denial is an error that names the cause of a refusal.
type Denial struct {
	Cause  string
	Reason *message.Message
}

// Deny returns a [*Denial]. It takes a cause, and then what [message.New] does.
func Deny(cause, key string, pairs ...any) error { return &Denial{cause, message.New(key, pairs...)} }

func (d *Denial) Error() string { return d.Reason.Error() }

// Message returns the reason.
func (d *Denial) Message() *message.Message { return d.Reason }

// The causes of a refusal that a program may want to tell apart.
const (
	CauseCommand = "command" // malformed or unknown
	CauseDenied  = "denied"  // not this sender's to do
	CauseStale   = "stale"
	CauseBusy    = "busy" // a press is being read, or commands come too fast
	CauseRules   = "rules"
	CausePlace   = "place" // tiles not in a line, with a gap, or adrift
	CauseRack    = "rack"
	CauseShort   = "short" // a rack smaller than expected near the end: send it again with short if the set has lost tiles
	CauseWord    = "word"  // CmdAllow and CmdAddWord can follow
	CauseLevel   = "level" // a real word, but beyond the player's level
	CauseCamera  = "camera"
	CauseNoBoard = "no_board"
	CauseCovered = "covered"
	CauseGlare   = "glare"
	CauseDark    = "dark"
	CauseBlurred = "blurred"
	CauseStorage = "storage"
)

// A Move is a play and its score.
type Move struct {
	Tiles map[string]string `json:"tiles"`
	Score int               `json:"score"`
	Words []string          `json:"words,omitempty"` // the main word first
	Place string            `json:"place,omitempty"` // "8H" across, "H8" down
}

// The kinds of Question. Any but AskLeftover can be dropped with CmdCancel.
const (
	AskBlank     = "blank"     // the letter that the blank on Square stands for; any letter, or "!" if it is no blank
	AskTile      = "tile"      // what is on Square: any letter, "?" for a blank, "." for nothing
	AskNoTiles   = "no_tiles"  // "pass" or "exchange"
	AskSplit     = "split"     // two plays are on the board: which came first
	AskMissing   = "missing"   // an old tile is not on its square
	AskChanged   = "changed"   // an old tile now reads as another letter
	AskWithdrawn = "withdrawn" // tiles that were challenged off are still on the board
	AskSpare     = "spare"     // one new tile lies off the line of the play
	AskLonger    = "longer"    // hands-free: the same play, "longer", or the "next" one
	AskValid     = "valid"     // a challenge with no word list: "valid" or "invalid"
	AskLeftover  = "leftover"  // the tiles that Player holds at the end, as a rack; perhaps none
)

// A Question is what the referee needs to know to go on. One with an unknown
// Kind can always be answered by choosing among its Choices.
type Question struct {
	Kind    string   `json:"kind"`
	Text    string   `json:"text"`
	Player  int      `json:"player"` // who is asked
	Square  string   `json:"square,omitempty"`
	Choices []Choice `json:"choices,omitempty"` // likeliest first
	Wording          // of Text
}

// A Choice is one answer to a Question.
type Choice struct {
	Value   string `json:"value"`
	Label   string `json:"label"`
	Wording        // of Label
}
