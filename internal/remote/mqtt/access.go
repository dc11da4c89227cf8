package mqtt

import (
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// rights are the topics, under the table's prefix, that a client may use. All else is denied.
type rights struct{ read, write []string }

func rightsOf(who seats.Identity) rights {
	r := rights{read: []string{api.TopicStatus, api.TopicState, api.TopicEvent}}
	own := channelOf(who)
	switch who.Role {
	case api.RoleSeat:
		r.read = append(r.read, own+api.TopicHand)
	case api.RoleOwner:
		r.read = append(r.read, api.TopicInfo, api.TopicRoster)
	case api.RoleTable:
		r.read = append(r.read, api.TopicInfo, api.TopicRoster, api.TopicHands, api.TopicHints, api.TopicScreen)
		r.write = append(r.write, api.TopicScreen)
	default:
		return r
	}
	r.read = append(r.read, api.TopicSeats, own+api.TopicReply)
	r.write = append(r.write, own+api.TopicCmd)
	return r
}

// channelOf returns what comes between the table's prefix and a sender's cmd and reply.
func channelOf(who seats.Identity) string {
	switch who.Role {
	case api.RoleSeat:
		return api.SeatPrefix(who.User)
	case api.RoleOwner:
		return api.OwnerPrefix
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
