package mqtt

import (
	"slices"
	"strings"
	"time"

	mochi "github.com/mochi-mqtt/server/v2"
	"github.com/mochi-mqtt/server/v2/packets"

	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// A gate is the hook through which mochi asks the broker what a client may do.
type gate struct {
	mochi.HookBase
	*broker
}

func peerOf(client *mochi.Client) *peer { return client.Net.Conn.(*peer) }

func (*gate) ID() string { return "gate" }

func (*gate) Provides(hook byte) bool {
	return slices.Contains([]byte{
		mochi.OnConnect, mochi.OnConnectAuthenticate, mochi.OnACLCheck, mochi.OnPacketRead, mochi.OnSubscribe,
		mochi.OnPacketSent, mochi.OnPacketProcessed, mochi.OnPublish, mochi.OnPublishDropped,
	}, hook)
}

// OnConnect logs a client in, and takes from it all that could outlive its
// connection or touch another's: its own id, its session and its will, which
// mochi would publish unchecked.
func (g *gate) OnConnect(client *mochi.Client, pk packets.Packet) error {
	p := peerOf(client)
	client.ID = p.id
	client.Properties.Clean = true
	client.Properties.Props.SessionExpiryInterval = 0
	client.Properties.Will = mochi.Will{}

	code := g.logIn(p, seats.Credential{User: string(pk.Connect.Username), Password: string(pk.Connect.Password)})
	if code == packets.CodeSuccess {
		return nil
	}
	_ = g.server.SendConnack(client, code, false, nil) // it is being sent away in any case
	return code
}

func (g *gate) logIn(p *peer, credential seats.Credential) packets.Code {
	g.mu.Lock() // held throughout, so that a seat freed meanwhile is dropped afterwards
	defer g.mu.Unlock()
	who, err := g.keeper.Identify(p.host, credential)
	if err != nil {
		return packets.ErrBadUsernameOrPassword
	}
	if who.Role == 0 && g.count(func(p *peer) bool { return p.loggedIn && p.who.Role == 0 }) >= maxSpectators {
		return packets.ErrServerUnavailable
	}
	if who.Role == api.RoleTable {
		p.limit.Store(maxUnreadByTable)
	}
	p.loggedIn, p.who, p.rights = true, who, rightsOf(who)
	return packets.CodeSuccess
}

func (*gate) OnConnectAuthenticate(client *mochi.Client, _ packets.Packet) bool {
	return peerOf(client).loggedIn
}

func (g *gate) OnACLCheck(client *mochi.Client, topic string, write bool) bool {
	return peerOf(client).rights.allow(g.prefix, topic, write)
}

// OnPacketRead slows a client that floods the broker.
func (*gate) OnPacketRead(client *mochi.Client, pk packets.Packet) (packets.Packet, error) {
	if p := peerOf(client); p.who.Role != api.RoleTable {
		time.Sleep(p.packets.Reserve().Delay())
	}
	return pk, nil
}

func (*gate) OnSubscribe(client *mochi.Client, pk packets.Packet) packets.Packet {
	held := client.State.Subscriptions.GetAll()
	for i := range pk.Filters {
		filter := &pk.Filters[i]
		filter.Qos = 0 // with no sessions nothing is ever sent again
		if i >= maxSubscriptions || len(filter.Filter) > maxFilterSize {
			filter.Filter = "" // which mochi refuses
		} else if held[filter.Filter] = *filter; len(held) > maxSubscriptions {
			delete(held, filter.Filter)
			filter.Filter = ""
		}
	}
	return pk
}

// OnPacketSent and OnPacketProcessed enclose the sending of retained messages to a
// new subscriber. Without the lock, an old state could be queued behind a newer one.
func (g *gate) OnPacketSent(client *mochi.Client, pk packets.Packet, _ []byte) {
	if pk.FixedHeader.Type == packets.Suback {
		g.order.Lock()
		peerOf(client).ordered = true
	}
}

func (g *gate) OnPacketProcessed(client *mochi.Client, pk packets.Packet, _ error) {
	if pk.FixedHeader.Type == packets.Subscribe {
		g.endOrdered(peerOf(client))
	}
}

// OnPublish takes over what clients publish, once access has been checked:
// a command goes to the table alone, and a screen is published anew.
func (g *gate) OnPublish(client *mochi.Client, pk packets.Packet) (packets.Packet, error) {
	if client.Net.Inline {
		return pk, nil
	}
	if topic := strings.TrimPrefix(pk.TopicName, g.prefix); topic == api.TopicScreen {
		g.publish(topic, pk.Payload, pk.FixedHeader.Retain)
	} else if !pk.FixedHeader.Retain {
		g.command(peerOf(client).who, pk.Payload)
	}
	return pk, packets.CodeSuccessIgnore
}

// OnPublishDropped ends a client that has fallen too far behind. If it is
// alive it will connect again, and the retained messages will put it right.
func (*gate) OnPublishDropped(client *mochi.Client, _ packets.Packet) { peerOf(client).abort() }
