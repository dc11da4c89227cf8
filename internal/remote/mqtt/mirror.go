package mqtt

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// A mirror is the table on an external broker: its public topics, cmd and reply.
type mirror struct {
	*Client
	link    *Link
	table   string
	prefix  string
	journal *journal

	awaited atomic.Bool // it has said online, and may yet hear that back
	echo    *time.Timer
}

func newMirror(l *Link, config Config) (*mirror, error) {
	e, err := config.Mirror.endpoint()
	if err != nil {
		return nil, err
	}
	m := &mirror{link: l, table: config.Table, prefix: api.Prefix(config.Table)}
	m.journal = openJournal(config.StateDir, config.Log)
	// The id is the same at each start, so that a dead connection is replaced
	// at once, but nobody else can guess it and throw the table off.
	id := sha256.Sum256([]byte(config.Seats.Installation() + config.Table))
	m.Client = newClient(e, ClientOptions{
		Log:         config.Log,
		Connected:   m.connected,
		id:          "scrabbletron" + hex.EncodeToString(id[:])[:11],
		status:      m.prefix + api.TopicStatus,
		onStatus:    m.watchStatus,
		bridge:      true,
		repeated:    m.prefix + api.TopicResults,
		repeatEvery: resultsEvery,
		Subscribe: map[string]func(Message){
			m.prefix + api.TopicCmd: m.command,
			api.HallRoster:          m.roster,
		},
	})
	if config.Discovery != "" {
		if err := m.discover(config.Discovery, config.Table); err != nil {
			return nil, fmt.Errorf("--home-assistant: %w", err)
		}
	}
	return m, nil
}

func (m *mirror) publish(topic string, payload []byte, retain bool) {
	m.Publish(m.prefix+topic, payload, retain)
}

func (m *mirror) command(message Message) {
	// An empty message is how a retained command is cleared.
	if message.Retained || len(message.Payload) == 0 {
		return
	}
	// It has an allowance of its own, so that a flood here cannot starve the table's own scripts.
	from := seats.Identity{Sender: api.Sender{Role: api.RoleTable}, User: "mirror"}
	m.link.command(from, message.Payload, func(reply api.Reply) { m.publish(api.TopicReply, encode(reply), false) })
}

// watchStatus hears the table's own status back, first as the broker has stored it. That shows three faults that nothing else would.
func (m *mirror) watchStatus(message Message) {
	switch {
	case string(message.Payload) == api.Offline: // the late will of an earlier connection
		m.awaited.Store(true)
		m.enqueue(outgoing{m.status, []byte(api.Online), true})
	case string(message.Payload) != api.Online:
	case m.awaited.Swap(false):
		m.echo.Stop()
	default:
		m.Log.Warn("another table on the broker has this table's id: give each its own --table", "topic", m.status)
	}
}

func (m *mirror) connected(up bool) {
	if !up {
		m.echo.Stop()
		return
	}
	m.awaited.Store(true)
	// A broker drops what its ACL forbids without a word.
	m.echo = time.AfterFunc(brokerTimeout, func() {
		m.Log.Warn("the broker has not passed the table's status on: check that its ACL lets this user write and read there",
			"user", m.endpoint.user, "topic", m.status)
	})
}

func (m *mirror) roster(message Message) {
	roster := api.Roster{Players: []string{}}
	if len(message.Payload) > 0 && json.Unmarshal(message.Payload, &roster) != nil {
		m.Log.Warn("the hall's roster is malformed, and is ignored")
		return
	}
	m.link.broker.publish(api.TopicRoster, encode(roster.At(m.table)), true)
}

func (m *mirror) state(result api.Result, payload []byte) {
	m.publish(api.TopicState, payload, true)
	if results := m.journal.note(result); results != nil {
		m.publish(api.TopicResults, results, true)
	}
}

func (m *mirror) revise(revised []api.Result) {
	for _, result := range revised {
		// A game that the journal does not hold would be taken for a new one, and count for the present event.
		if !m.journal.holds(result.Game) {
			continue
		}
		if results := m.journal.note(result); results != nil {
			m.publish(api.TopicResults, results, true)
		}
	}
}
