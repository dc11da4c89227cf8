package table

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

const (
	repeatWindow   = time.Minute // as docs/protocol.md promises
	maxReceipts    = 8192        // a minute of commands from a script in a hurry
	storedReceipts = 8           // more than can be unanswered when the power goes
)

// receipts remember replies, so that a command which is delivered or sent twice is carried out once.
type receipts struct {
	byKey  map[string]*receipt
	order  []*receipt
	stored []saved.Receipt // of the last commands that changed the game: these outlast a restart
}

type receipt struct {
	key     string
	at      time.Time
	reply   *api.Reply // without its id, which may be long
	waiting []func(api.Reply)
}

// open returns a new command's receipt. For a repeat it sees to the reply, and returns nil.
func (r *receipts) open(c *call) *receipt {
	fresh := &receipt{at: time.Now(), waiting: []func(api.Reply){c.respond}}
	if c.ID == "" || c.Payload == nil {
		return fresh
	}
	for len(r.order) > 0 && (len(r.order) >= maxReceipts || time.Since(r.order[0].at) > repeatWindow) {
		delete(r.byKey, r.order[0].key)
		r.order[0], r.order = nil, r.order[1:] // or the array would keep it alive
	}
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "%d %q %q", c.from.Role, c.from.Player, c.Payload)
	fresh.key = hex.EncodeToString(hash.Sum(nil)[:16])
	switch first := r.byKey[fresh.key]; {
	case first == nil:
		r.add(fresh)
		return fresh
	case first.reply == nil:
		first.waiting = append(first.waiting, c.respond)
	default:
		c.respond(*first.reply)
	}
	return nil
}

func (r *receipts) add(fresh *receipt) {
	if r.byKey == nil {
		r.byKey = map[string]*receipt{}
	}
	r.byKey[fresh.key], r.order = fresh, append(r.order, fresh)
}

func (r *receipt) close(reply api.Reply) {
	for _, send := range r.waiting {
		send(reply)
	}
	r.reply, r.waiting = &reply, nil
}

// with returns the receipts to store along with a command's change.
func (r *receipts) with(c *call, reply api.Reply) []saved.Receipt {
	body, err := json.Marshal(reply)
	if c.receipt == nil || c.receipt.key == "" || err != nil {
		return r.stored
	}
	kept := append([]saved.Receipt(nil), r.stored[max(0, len(r.stored)+1-storedReceipts):]...)
	return append(kept, saved.Receipt{Key: c.receipt.key, At: time.Now(), Reply: body})
}

// restore counts a receipt from the future as recent: after a power cut, a Pi's clock is behind.
func (r *receipts) restore(stored []saved.Receipt) {
	for _, s := range stored {
		var reply api.Reply
		if time.Since(s.At) < repeatWindow && json.Unmarshal(s.Reply, &reply) == nil {
			r.add(&receipt{key: s.Key, at: time.Now(), reply: &reply})
			r.stored = append(r.stored, s)
		}
	}
}
