package mqtt

import (
	"encoding/json"
	"fmt"

	"golang.org/x/time/rate"

	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// rates holds each user's allowance of commands, however many connections it has.
type rates map[string]*rate.Limiter

func (l *Link) localCommand(from seats.Identity, payload []byte) {
	topic := channelOf(from) + api.TopicReply
	l.command(from, payload, func(reply api.Reply) { l.broker.publish(topic, encode(reply), false) })
}

// command passes a command to the table, or refuses it at once.
func (l *Link) command(from seats.Identity, payload []byte, reply func(api.Reply)) {
	refuse := func(cause, reason string) {
		var command struct {
			ID string `json:"id"`
		}
		_ = json.Unmarshal(payload, &command) // with no id to be read, the reply has none
		reply(api.Reply{ID: command.ID, Status: api.StatusRefused, Cause: cause, Reason: reason})
	}
	switch submit := l.submit.Load(); {
	case !l.allow(from):
		refuse(api.CauseBusy, "Commands are coming too fast. Wait a moment.")
	case len(payload) > api.MaxCommandSize:
		refuse(api.CauseCommand, fmt.Sprintf("A command may be at most %d KiB long.", api.MaxCommandSize>>10))
	case submit == nil:
		refuse(api.CauseBusy, "The table is starting or stopping. Try again in a moment.")
	default:
		(*submit)(api.Request{From: from.Sender, Payload: payload, Reply: reply})
	}
}

func (l *Link) allow(from seats.Identity) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.rates[from.User] == nil {
		perSecond := phoneCommandRate
		if from.Role == api.RoleTable {
			perSecond = tableCommandRate
		}
		l.rates[from.User] = rate.NewLimiter(rate.Limit(perSecond), 2*perSecond)
	}
	return l.rates[from.User].Allow()
}
