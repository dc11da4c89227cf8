package api

// Strengths are those of a computer opponent, the weakest first.
func Strengths() []string { return []string{"child", "beginner", "family", "club", "full"} }

// The steps of a ComputerTurn.
const (
	StepRack     = "rack" // somebody is to draw its tiles, and send CmdRack or CmdDraw
	StepThinking = "thinking"
	// On a real board, each of these awaits CmdEndTurn or CmdComputerMove.
	StepPlay     = "play"
	StepExchange = "exchange"
	StepPass     = "pass"
)

// A ComputerTurn is how far the computer opponent on turn has come. With no board it is always thinking.
type ComputerTurn struct {
	Step     string   `json:"step"`
	Text     string   `json:"text"`               // what the players are to do, as a sentence
	Move     *Move    `json:"move,omitempty"`     // at StepPlay: the tiles to lay
	Exchange []string `json:"exchange,omitempty"` // at StepExchange: the tiles to put back
	Wording           // of Text
}
