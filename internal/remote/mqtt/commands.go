package mqtt

import (
	"time"

	"github.com/scrabbletron/scrabbletron/internal/present"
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
	command, err := api.ParseCommand(payload)
	submit := l.submit.Load()
	switch {
	case !l.allow(from):
		err = api.Deny(api.CauseBusy, "command.too_fast")
	case err == nil && submit == nil:
		err = api.Deny(api.CauseBusy, "command.offline")
	case err == nil:
		(*submit)(from.Sender, command, reply)
		return
	}
	refusal := present.Refusal(err)
	refusal.ID, refusal.Revision = command.ID, l.revision.Load()
	reply(present.Translator{Locale: l.locale}.Reply(refusal))
}

func (l *Link) allow(from seats.Identity) bool {
	if from.Role == api.RoleTable {
		return l.rates.table.Allow(from.User)
	}
	return l.rates.phones.Allow(from.User)
}
