package mqtt

import (
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/seats"
	"github.com/scrabbletron/scrabbletron/internal/wire"
)

// rights are the topics, under the table's prefix, that a client may use. All else is denied.
type rights struct{ read, write []string }

func rightsOf(who seats.Identity) rights {
	r := rights{read: []string{wire.TopicStatus, wire.TopicState, wire.TopicEvent}}
	own := channelOf(who)
	switch who.Role {
	case wire.RoleSeat:
		r.read = append(r.read, own+wire.TopicHand)
	case wire.RoleOwner:
		r.read = append(r.read, wire.TopicInfo, wire.TopicRoster)
	case wire.RoleTable:
		r.read = append(r.read, wire.TopicInfo, wire.TopicRoster, wire.TopicHands, wire.TopicHints, wire.TopicScreen)
		r.write = append(r.write, wire.TopicScreen)
	default:
		return r
	}
	r.read = append(r.read, wire.TopicSeats, own+wire.TopicReply)
	r.write = append(r.write, own+wire.TopicCmd)
	return r
}

// channelOf returns what comes between the table's prefix and a sender's cmd and reply.
func channelOf(who seats.Identity) string {
	switch who.Role {
	case wire.RoleSeat:
		return wire.SeatPrefix(who.User)
	case wire.RoleOwner:
		return wire.OwnerPrefix
	}
	return ""
}

// allow decides on a topic, or on a subscription's filter. A wildcard is let
// through because each message that it matches comes here again by its own topic.
func (r rights) allow(prefix, topic string, write bool) bool {
	if !write && strings.ContainsAny(topic, "+#") {
		return !strings.HasPrefix(topic, "$") // a shared subscription could take messages from its group
	}
	topic, ours := strings.CutPrefix(topic, prefix)
	if write {
		return ours && slices.Contains(r.write, topic)
	}
	return ours && slices.Contains(r.read, topic)
}
