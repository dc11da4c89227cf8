// Package api is the MQTT protocol and nothing else: the names of the topics
// and the shapes of their JSON payloads.
//
// Players are numbered from 0 in their order of play. A square is "H8". A tile
// is its text, in lower case for a blank that stands for it, or "?" for a bare blank.
package api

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

// A Sender is who a command came from, as the broker knows it.
type Sender struct {
	Role   Role
	Player string // a seat's player, by name
}

// A Request is a command on its way to the table.
type Request struct {
	From    Sender
	Payload []byte // a Command, not yet checked
	Photo   []byte // a JPEG or PNG that stands in for the camera's frame, or nil
	// Reply is called exactly once, from any goroutine, and must not block.
	Reply func(Reply)
}

// A Publisher carries what the table has to say. No method may block, and the
// table does not touch a value after passing it. The table publishes a change
// before it replies to the command that made it.
type Publisher interface {
	State(State)
	Event(Event)
	Hands([]Hand) // all of them go to TopicHands, and each to the seat of that name
	Hints(Hints)
}
