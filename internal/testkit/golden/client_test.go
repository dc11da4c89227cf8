package golden

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	paho "github.com/eclipse/paho.mqtt.golang"

	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

const prefix = "scrabbletron/test/"

// A client is one MQTT login, subscribed to everything.
type client struct {
	paho.Client
	url, user, password string
	channel             string // what comes between the prefix and its cmd and reply

	mu       sync.Mutex
	received map[string][]string // by topic, without the prefix
	shown    map[string]int      // how many of those the transcript has dealt with
}

func (c *client) connect(t *testing.T) {
	if c.received == nil {
		c.received, c.shown = map[string][]string{}, map[string]int{}
	}
	connection := paho.NewClient(mqtttest.Login(c.url, c.user, c.password))
	c.Client = connection
	t.Cleanup(func() { connection.Disconnect(0) })
	await(t, c.Connect())
	await(t, c.Subscribe("#", 0, func(_ paho.Client, m paho.Message) {
		c.mu.Lock()
		defer c.mu.Unlock()
		if topic := strings.TrimPrefix(m.Topic(), prefix); path.Base(topic) != "cmd" {
			c.received[topic] = append(c.received[topic], string(m.Payload()))
		}
	}))
}

func await(t *testing.T, token paho.Token) {
	t.Helper()
	if !token.WaitTimeout(mqtttest.Patience) {
		t.Fatal("the broker did not answer")
	}
	check(t, token.Error())
}

// snapshot returns all that has come so far.
func (c *client) snapshot() map[string][]string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.received)
}

func (c *client) latest(topic string) string { return last(c.snapshot()[topic]) }

// send publishes a command, and waits for a reply.
func (c *client) send(t *testing.T, payload string) {
	replies := func() int { return len(c.snapshot()[c.channel+"reply"]) }
	before := replies()
	await(t, c.Publish(prefix+c.channel+"cmd", 0, false, payload))
	mqtttest.Eventually(t, "a reply to "+payload, func() bool { return replies() > before })
}

func last(payloads []string) string {
	if len(payloads) == 0 {
		return ""
	}
	return payloads[len(payloads)-1]
}

func isRetained(topic string) bool {
	return !slices.Contains([]string{"event", "reply"}, path.Base(topic))
}
