// Package saved has the values that pass between the table and its store. Unlike the store, it needs no cgo.
package saved

import (
	"crypto/rand"
	"encoding/json"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/referee"
)

// A Game is a referee's game with the id and the time under which it is stored.
type Game struct {
	ID      string
	Started time.Time
	*referee.Game
}

// NewGame gives a game an id and the present time. It stores nothing.
func NewGame(g *referee.Game) Game {
	return Game{ID: strings.ToLower(rand.Text()[:10]), Started: time.Now(), Game: g}
}

// A Change is all that one command alters. It is stored whole or not at all.
type Change struct {
	Tabletop
	Saved       int // how many of the game's events came before the command
	Add, Forget []OwnWord
}

// A Tabletop is what a table needs to carry on after a restart.
type Tabletop struct {
	Game     Game // the zero Game if there is none
	Revision uint64
	Receipts []Receipt
}

// A Receipt is a stored command's reply, so that a sender who never heard it can repeat the command safely.
type Receipt struct {
	Key   string          `json:"key"`
	At    time.Time       `json:"at"`
	Reply json.RawMessage `json:"reply"`
}

// An OwnWord is one that the players have added to their word list.
type OwnWord struct {
	Language string `json:"language"`
	Word     string `json:"word"`
}

// A Damage is what became of the games of a damaged database.
type Damage struct {
	Cause                  string
	File                   string // where the damaged database is kept
	Whole, Shortened, Lost int
	Uncounted              bool // nothing sound says how many games there were, so more may be lost
}
