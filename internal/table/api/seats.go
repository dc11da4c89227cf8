package api

// Topics of the owner and the seats, under the table's prefix. They exist only on the embedded broker.
const (
	// OwnerPrefix comes before the owner's TopicCmd and TopicReply.
	OwnerPrefix = "owner/"
	// TopicHand follows a SeatPrefix. It is retained: that seat's Hand.
	TopicHand = "hand"
	// TopicSeats is retained: Seats. Any credential reads it.
	TopicSeats = "seats"
)

// SeatPrefix comes before a seat's TopicCmd, TopicReply and TopicHand. The id is
// the seat's user name, which is random: a player's name is never part of a topic.
func SeatPrefix(id string) string { return "seat/" + id + "/" }

// Seats says whose seats have been taken by a phone.
type Seats struct {
	Taken []string `json:"taken"`
}
