package mqtt

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/remote/limit"
	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// rates holds each user's allowance of commands, however many connections it has.
type rates struct{ phones, table *limit.Rate }

func newRates() rates {
	return rates{
		phones: limit.NewRate(time.Second/phoneCommandRate, 2*phoneCommandRate),
		table:  limit.NewRate(time.Second/tableCommandRate, 2*tableCommandRate),
	}
}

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
	if from.Role == api.RoleTable {
		return l.rates.table.Allow(from.User)
	}
	return l.rates.phones.Allow(from.User)
}
