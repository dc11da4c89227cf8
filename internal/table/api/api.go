// Package api is the table's vocabulary: the commands that it takes, and the replies and updates that it gives.
// Their JSON is what MQTT and HTTP carry.
//
// Players are numbered from 0 in their order of play. A square is "H8". A tile
// is its text, in lower case for a blank that stands for it, or "?" for a bare blank.
package api

import (
	"time"

	"github.com/scrabbletron/scrabbletron/board"
)

// Prefix returns what all of a table's topics begin with.
func Prefix(table string) string { return "scrabbletron/" + table + "/" }

// Public topics, under the table's prefix.
const (
	TopicStatus = "status" // retained: Online or Offline
	TopicState  = "state"  // retained: State
	TopicEvent  = "event"  // Event
)

// Private topics, under the table's prefix, for the table's own credential.
const (
	TopicCmd    = "cmd"    // Command
	TopicReply  = "reply"  // Reply
	TopicHands  = "hands"  // retained: a Hand for each player
	TopicHints  = "hints"  // retained: Hints
	TopicScreen = "screen" // retained: what the display shows
	TopicInfo   = "info"   // retained: Info
)

// The payloads of TopicStatus.
const (
	Online  = "online"
	Offline = "offline"
)

// MaxCommandSize is the largest payload on a command topic, in bytes. It leaves room for a game record.
const MaxCommandSize = 64 << 10

// A Role is what a sender's credential entitles it to.
type Role uint8

// The roles. The zero Role may do nothing.
const (
	RoleSeat  Role = iota + 1 // acts for one player
	RoleOwner                 // runs the table, but has no rack or hints
	RoleTable                 // the button, the keypad and TopicCmd: may do anything
)

// A Sender is who a command came from, as its adapter has established.
type Sender struct {
	Role   Role
	Player string // a seat's player, by name
}

// An Update is all that the table knows after a change, secrets included. Nobody may alter it.
// It reaches every subscriber before the command that caused it is answered.
type Update struct {
	State   State
	Hands   []Hand // by player
	Hints   Hints
	Events  []Event  // what has just happened, and is stored
	Revised []Result // of stored games that have just been corrected or deleted

	AdviceOnly bool // State is as it was: only a search for hints has ended
}

// A Sighting is what was made of one photo of the game.
type Sighting struct {
	Sight *board.Sight
	Photo []byte // a JPEG of the board alone
	// Confirm tells the reader what the photo turned out to show. It does not block.
	Confirm func(*board.Board)

	// These are set only if the board was being watched.
	At    time.Duration // when it came to rest, by the stream's time
	Pause time.Duration // the longest that it lay still since the sighting before
	Side  Side          // of the last arm
}

// A Still is a photo that was read for its own sake.
type Still struct {
	Sight            *board.Sight
	Photo, Annotated []byte // JPEGs of the board alone
	Clipped          bool   // the edge of the grid is out of frame
}
