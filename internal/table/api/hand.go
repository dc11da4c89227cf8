package api

// A Hand is what only one player may know.
type Hand struct {
	Revision uint64    `json:"revision"`
	Player   int       `json:"player"`
	Name     string    `json:"name"`
	Rack     []string  `json:"rack"` // the tiles known to be on it: after a play, those left over
	Size     int       `json:"size"` // how many it holds, known or not
	Hint     *Hint     `json:"hint,omitempty"`
	Question *Question `json:"question,omitempty"` // the open question, whole, if it is this player's
	Refusal  *Refusal  `json:"refusal,omitempty"`  // of this player's latest press or play, until the game moves on
}

// A Refusal repeats a refused Reply, for the screens that did not send the command.
type Refusal struct {
	Revision uint64   `json:"revision"` // when it was refused, to tell one from the next
	Player   int      `json:"player"`
	Reason   string   `json:"reason"`
	Cause    string   `json:"cause"`
	Words    []string `json:"words,omitempty"`
	Wording           // of Reason
}

// HintSteps is the number of steps that a hint has.
const HintSteps = 3

// A Hint is as much of the best play as the player has asked for.
type Hint struct {
	Step      int               `json:"step"`
	Text      string            `json:"text"`
	Score     int               `json:"score"`               // from step 1; 0 if there is no play
	Square    string            `json:"square,omitempty"`    // from step 2: where the word starts
	Direction string            `json:"direction,omitempty"` // from step 2: across or down
	Word      string            `json:"word,omitempty"`      // step 3
	Tiles     map[string]string `json:"tiles,omitempty"`     // step 3
	Wording                     // of Text

	Instead    *Instead `json:"instead,omitempty"` // a screen shows this in place of the play
	Why        string   `json:"why,omitempty"`     // step 3: the chief merit of the move that is advised, as a sentence
	WhyWording Wording  `json:"why_wording,omitzero"`
}

// Instead is the hint of an exchange or a pass that is better than any play.
type Instead struct {
	Kind     string   `json:"kind"` // CmdExchange or CmdPass; a pass has nothing more to tell after step 1
	Text     string   `json:"text"`
	Exchange []string `json:"exchange,omitempty"` // step 3: the tiles to put back
	Wording           // of Text
}

// Hints are the best plays for the rack of the player on turn. There are none
// while the rack is unknown, or if that player's hints are off or limited.
type Hints struct {
	Revision uint64 `json:"revision"`
	Player   int    `json:"player"`
	Plays    []Move `json:"plays"`
	// Exchange is the tiles to put back, if that is better than any of the plays.
	Exchange []string `json:"exchange,omitempty"`
}
