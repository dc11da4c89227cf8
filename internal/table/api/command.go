package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/message"
)

// Commands that set a game up. A seat may send none of them.
const (
	CmdNewGame   = "new_game"   // NewGame's fields
	CmdRematch   = "rematch"    // the last game's set-up, with the next player starting
	CmdTakeUp    = "take_up"    // record (GCG or CGP text) or game (a stored id); optionally NewGame's fields
	CmdOptions   = "options"    // player, options (one entry): changes that player's hints and levels
	CmdHandsFree = "hands_free" // value: "on" to score the plays of home games with no press, or "off"
	CmdRefresh   = "refresh"    // publishes everything again, with a fresh Menu
)

// Commands of a turn. They act for the player on turn; with player given, or
// from a seat, they are refused for anybody else.
const (
	CmdEndTurn  = "end_turn"
	CmdAnswer   = "answer" // value
	CmdCancel   = "cancel"
	CmdPlay     = "play"  // tiles by square
	CmdCheck    = "check" // tiles by square, or none to use the camera: replies with a move, and scores nothing
	CmdPass     = "pass"
	CmdExchange = "exchange" // tiles (those put back) or count, or neither if nobody wants to say
	CmdAllow    = "allow"    // scores the play just refused for its words, this once
	CmdAddWord  = "add_word" // the same, and the words join the family's own
	CmdHint     = "hint"     // shows the next step in the player's Hand

	CmdComputerMove = "computer_move" // scores the move that a computer opponent has named, without the camera
)

// Commands that may come during another's turn. They act for player: by
// default a seat's own, and otherwise the one on turn.
const (
	CmdRack      = "rack"      // tiles: the whole rack; with short, fewer than expected because the set has lost some
	CmdDraw      = "draw"      // tiles: added to those known to be on the rack; short as for rack
	CmdChallenge = "challenge" // words of the last play, or none for all
	CmdHold      = "hold"      // stops the clocks while a challenge is considered
	CmdAccept    = "accept"    // ends a hold, or lets a play that went out stand
	CmdLeftover  = "leftover"  // tiles: what the player holds at the end; short as for rack
	CmdResign    = "resign"
	CmdFinish    = "finish" // ends the game now
	CmdPause     = "pause"
	CmdResume    = "resume" // also starts the first clock
	CmdUndo      = "undo"   // the last turn or correction; a seat may undo only its own turn
)

// CmdJudge asks whether the words in value, with spaces between them, are valid. The reply has their Verdicts.
// Anybody may send it, except during a game in which words can be challenged.
const CmdJudge = "judge"

// Corrections. A seat may send none of them. Turn is a Line's.
const (
	CmdAmend       = "amend"        // turn, action (play by default) and that action's fields
	CmdInsert      = "insert"       // turn, action: a pass or exchange goes before that turn, a challenge after it
	CmdRemove      = "remove"       // turn
	CmdRenameBlank = "rename_blank" // square, value
	CmdAdjust      = "adjust"       // player, points, reason
	CmdDeleteGame  = "delete_game"  // game: any stored one that is not being played
	CmdForgetWord  = "forget_word"  // value: leaves the family's own words
)

// A Command is one thing that a sender asks of the table. Cmd says which other fields count.
type Command struct {
	ID       string  `json:"id"`
	Cmd      string  `json:"cmd"`
	Revision *uint64 `json:"revision,omitempty"` // of the State that the sender saw

	Player *int     `json:"player,omitempty"`
	Tiles  Tiles    `json:"tiles,omitzero"`
	Count  int      `json:"count,omitempty"`
	Short  bool     `json:"short,omitempty"`
	Value  string   `json:"value,omitempty"`
	Square string   `json:"square,omitempty"`
	Words  []string `json:"words,omitempty"`
	Turn   int      `json:"turn,omitempty"`
	Action string   `json:"action,omitempty"` // CmdPlay, CmdPass, CmdExchange or CmdChallenge (value: "valid" or "invalid", or the word list decides)
	Points int      `json:"points,omitempty"`
	Reason string   `json:"reason,omitempty"`
	Record string   `json:"record,omitempty"`
	Game   string   `json:"game,omitempty"`
	NewGame

	Allowed []string `json:"allowed,omitempty"` // words that an amended play may make although the list lacks them
	Stored  string   `json:"stored,omitempty"`  // the id of the game to correct, if not the one on the table
	Version *int     `json:"version,omitempty"` // of that game, as the sender saw it

	Photo   []byte `json:"-"` // for a press: a JPEG or PNG that stands in for the camera's frame
	Payload []byte `json:"-"` // as it came over a network, where the same bytes again are a repeat
}

// ParseCommand reads a payload. With an error it still returns any id, so that the refusal can carry it.
func ParseCommand(payload []byte) (Command, error) {
	var command Command
	err := json.Unmarshal(payload, &command)
	if err != nil {
		var head struct{ ID string }
		_ = json.Unmarshal(payload, &head) // with no id to be read, the reply has none
		command.ID = head.ID
	}
	command.Payload = payload
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	_, isGarbled := errors.AsType[*json.SyntaxError](err)
	switch {
	case len(payload) > MaxCommandSize:
		err = message.New("command.too_long", "size", MaxCommandSize>>10)
	case isMistyped && mistyped.Field != "":
		field := strings.TrimPrefix(mistyped.Field, "NewGame.")
		err = message.New("command.mistyped", "field", field, "type", mistyped.Value)
	case isMistyped || isGarbled:
		err = message.New("command.garbled")
	}
	return command, err
}

// NewGame is how a game is set up. All but Players may be left out.
type NewGame struct {
	Players  []string        `json:"players,omitempty"`   // the first moves first
	Rules    string          `json:"rules,omitempty"`     // one of Menu.Rules; home by default
	Settings json.RawMessage `json:"settings,omitempty"`  // fields of Rules that differ from that preset
	Language string          `json:"language,omitempty"`  // one of Menu.Languages
	WordList string          `json:"word_list,omitempty"` // one of that language's word lists
	Options  []Options       `json:"options,omitempty"`   // one for all players, or one each
	NoRacks  bool            `json:"no_racks,omitempty"`  // nobody is to be asked for a rack
	Friendly bool            `json:"friendly,omitempty"`  // the table names each draw, and racks are open

	NoBoard      bool `json:"no_board,omitempty"`      // it is played on the screen alone, and the table draws
	DealComputer bool `json:"deal_computer,omitempty"` // the table names a computer opponent's draws
}

// Options are one player's helps and handicaps. A level is "all" (or empty), "familiar" or "everyday".
type Options struct {
	NoHints   bool   `json:"no_hints,omitempty"`
	HintLimit int    `json:"hint_limit,omitempty"` // turns with a hint, a game; 0 is no limit
	HintLevel string `json:"hint_level,omitempty"` // the words that hints use
	PlayLevel string `json:"play_level,omitempty"` // the words that the player may play
	Handicap  int    `json:"handicap,omitempty"`   // points to start with
	Computer  string `json:"computer,omitempty"`   // one of Strengths makes the player a computer; only at the set-up
}

// Tiles is either a rack, written "?AEI[CH]S", or a play, written {"H8":"Q","I8":"i"}.
type Tiles struct {
	Rack    string
	Squares map[string]string
}

// MarshalJSON writes whichever form is set.
func (t Tiles) MarshalJSON() ([]byte, error) {
	if t.Squares != nil {
		return json.Marshal(t.Squares)
	}
	return json.Marshal(t.Rack)
}

// UnmarshalJSON reads either form.
func (t *Tiles) UnmarshalJSON(data []byte) error {
	var into any = &t.Rack
	if bytes.HasPrefix(data, []byte("{")) {
		into = &t.Squares
	}
	if json.Unmarshal(data, into) != nil {
		return message.New("command.tiles")
	}
	return nil
}
