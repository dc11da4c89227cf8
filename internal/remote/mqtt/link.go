// Package mqtt carries the protocol of package api: the broker embedded in the
// daemon, a client that stays connected, and the table's mirror on a club's or
// a home's broker.
//
// A [Link] joins a table to both brokers. The embedded one denies all that it
// does not list for a client's credential, and keeps no sessions or wills.
// Racks, hints, screens, seats and codes never leave it.
package mqtt

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// Config sets a Link up.
type Config struct {
	Table    string // the id in its topics
	Seats    *seats.Keeper
	Listen   string // HOST:PORT for the embedded broker; empty for no TCP port
	Mirror   Remote // with no URL, there is no mirror
	StateDir string // where the results for the mirror are kept
	// Discovery is Home Assistant's discovery prefix on the mirror; empty for none.
	Discovery string
	Locale    message.Locale // of its own refusals
	Log       *slog.Logger
}

// A Link is a table's side of MQTT: it publishes the table's updates, passes commands on, and is the
// [http.Handler] of the table's WebSocket.
type Link struct {
	keeper   *seats.Keeper
	locale   message.Locale
	log      *slog.Logger
	broker   *broker
	listener net.Listener
	mirror   *mirror
	submit   atomic.Pointer[Submit]
	revision atomic.Uint64 // of the latest state
	closing  sync.Once
	rates    rates

	mu    sync.Mutex
	hands []api.Hand
	info  api.Info
}

// Submit hands a command to the table, which calls reply once. Neither may block.
type Submit func(from api.Sender, command api.Command, reply func(api.Reply))

var tableID = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$`)

// CheckTableID refuses an id that could not be one level of a topic, or a user's name on a hall's broker.
func CheckTableID(id string) error {
	if !tableID.MatchString(id) {
		return fmt.Errorf("a table's id is 1 to 64 letters, digits, dots, dashes and underscores, "+
			"the first a letter or digit, not %q", id)
	}
	return nil
}

// Open starts the embedded broker. The table is offline until Serve.
func Open(config Config) (*Link, error) {
	if err := CheckTableID(config.Table); err != nil {
		return nil, err
	}
	l := &Link{keeper: config.Seats, locale: config.Locale, log: config.Log, rates: newRates()}
	var err error
	if l.broker, err = newBroker(api.Prefix(config.Table), l.keeper, l.log, l.localCommand); err != nil {
		return nil, err
	}
	if config.Mirror.URL != "" {
		if l.mirror, err = newMirror(l, config); err != nil {
			return nil, err
		}
	}
	l.broker.publish(api.TopicStatus, []byte(api.Offline), true)
	l.SetAddress("", nil)
	l.keeper.Watch(l.seatChanged)
	l.keeper.WatchOwner(func() { l.changeInfo(func(*api.Info) {}) })
	l.publishSeats()
	if config.Listen != "" {
		if l.listener, err = net.Listen("tcp", config.Listen); err != nil {
			return nil, fmt.Errorf("--mqtt-listen: the embedded broker cannot listen: %w", err)
		}
		go l.broker.accept(l.listener)
	}
	return l, nil
}

// Serve hands commands to submit, and says that the table is online.
func (l *Link) Serve(submit Submit) {
	l.submit.Store(&submit)
	l.broker.publish(api.TopicStatus, []byte(api.Online), true)
	if l.mirror != nil {
		l.mirror.start()
	}
}

// Close says that the table is offline, and ends every connection.
func (l *Link) Close() {
	l.closing.Do(func() {
		l.submit.Store(nil)
		l.broker.publish(api.TopicStatus, []byte(api.Offline), true)
		if l.listener != nil {
			l.listener.Close()
		}
		if l.mirror != nil {
			l.mirror.Close()
			l.mirror.journal.close()
		}
		l.broker.close()
	})
}

// Addr returns where the embedded broker listens, or nil if it has no TCP port.
func (l *Link) Addr() net.Addr {
	if l.listener == nil {
		return nil
	}
	return l.listener.Addr()
}

// Follow calls a listener with a topic's retained payload, and then with each new one, until the Link is closed.
// The listener must neither block nor publish.
func (l *Link) Follow(topic string, listener func(payload []byte)) { l.broker.follow(topic, listener) }

// Publish sends an update out on the topics that carry its parts. It never waits for a subscriber.
func (l *Link) Publish(update api.Update) {
	if !update.AdviceOnly {
		l.publishState(update.State, slices.ContainsFunc(update.Events, isNewGame))
	}
	if l.mirror != nil {
		l.mirror.revise(update.Revised)
	}
	l.publishHands(update.Hands)
	l.broker.publish(api.TopicHints, encode(update.Hints), true)
	for _, event := range update.Events {
		l.publishEvent(event)
	}
}

// PublishScreen publishes what every display is to show.
func (l *Link) PublishScreen(screen display.Screen) {
	var payload bytes.Buffer
	encoder := json.NewEncoder(&payload)
	encoder.SetEscapeHTML(false) // a microcontroller's parser may not know \u
	_ = encoder.Encode(screen)   // it holds only text and numbers
	l.broker.publish(api.TopicScreen, bytes.TrimSpace(payload.Bytes()), true)
}

func isNewGame(event api.Event) bool { return event.Kind == api.EventNewGame }

// publishState also frees the seats of those who are not in its game.
func (l *Link) publishState(state api.State, newGame bool) {
	var names []string
	for _, p := range state.Players {
		if p.Options.Computer == "" {
			names = append(names, p.Name)
		}
	}
	l.keeper.SetPlayers(names)
	l.revision.Store(state.Revision)
	payload := encode(state)
	l.broker.publish(api.TopicState, payload, true)
	if l.mirror != nil {
		result := state.Result()
		result.Copy = newGame && result.Over
		l.mirror.state(result, payload)
	}
}

func (l *Link) publishEvent(event api.Event) {
	payload := encode(event)
	l.broker.publish(api.TopicEvent, payload, false)
	if l.mirror != nil {
		l.mirror.publish(api.TopicEvent, payload, false)
	}
}

// publishHands publishes all hands for the table's own clients, and to each seat its own.
func (l *Link) publishHands(hands []api.Hand) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.hands = hands
	l.broker.publish(api.TopicHands, encode(append([]api.Hand{}, hands...)), true)
	for _, seat := range l.keeper.Taken() {
		l.publishHand(seat)
	}
}

// SetAddress publishes how phones reach the table: the dashboard's URL, or ""
// when there is none, and the table's hotspot, if it is up.
func (l *Link) SetAddress(url string, hotspot *api.Hotspot) {
	l.changeInfo(func(info *api.Info) { info.URL, info.Hotspot = url, hotspot })
}

// OwnerURL returns the address that makes a phone the owner, or "" while there is no network.
func (l *Link) OwnerURL() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.info.OwnerURL
}

// changeInfo publishes the info after a change, with the codes and their addresses filled in.
func (l *Link) changeInfo(change func(*api.Info)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	info := &l.info
	change(info)
	info.JoinCode, info.OwnerCode, info.Unowned = l.keeper.JoinCode(), l.keeper.OwnerCode(), l.keeper.Unowned()
	info.JoinURL, info.OwnerURL = "", ""
	if info.URL != "" {
		// In the fragment, a code stays out of requests and their logs.
		fragment := strings.TrimSuffix(info.URL, "/") + "/#"
		info.JoinURL, info.OwnerURL = fragment+"join="+info.JoinCode, fragment+"owner="+info.OwnerCode
		if info.Unowned {
			info.OwnerURL = fragment + "guide=" + info.OwnerCode
		}
	}
	l.broker.publish(api.TopicInfo, encode(info), true)
}

func (l *Link) seatChanged(seat seats.Identity) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if slices.Contains(l.keeper.Taken(), seat) {
		l.publishHand(seat)
	} else {
		l.broker.drop(func(p *peer) bool { return p.who == seat })
		l.broker.publish(channelOf(seat)+api.TopicHand, nil, true)
	}
	l.publishSeats()
}

// publishHand sends a seat its hand, or clears it. The caller holds l.mu.
func (l *Link) publishHand(seat seats.Identity) {
	var payload []byte
	if i := slices.IndexFunc(l.hands, func(h api.Hand) bool { return h.Name == seat.Player }); i >= 0 {
		payload = encode(l.hands[i])
	}
	l.broker.publish(channelOf(seat)+api.TopicHand, payload, true)
}

func (l *Link) publishSeats() {
	taken := []string{}
	for _, seat := range l.keeper.Taken() {
		taken = append(taken, seat.Player)
	}
	l.broker.publish(api.TopicSeats, encode(api.Seats{Taken: taken}), true)
}

func encode(message any) []byte {
	payload, err := json.Marshal(message)
	if err != nil {
		panic(fmt.Sprintf("mqtt: a %T does not marshal: %v", message, err)) // a mistake in the message's type
	}
	return payload
}
