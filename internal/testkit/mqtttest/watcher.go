package mqtttest

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	paho "github.com/eclipse/paho.mqtt.golang"
)

// A Watcher is a plain paho client that keeps all that it is sent, and does not reconnect.
type Watcher struct {
	paho.Client
	t        testing.TB
	mu       sync.Mutex
	messages []paho.Message
}

// Login returns the options for connecting to url. An empty user is anonymous.
func Login(url, user, password string) *paho.ClientOptions {
	return paho.NewClientOptions().AddBroker(url).SetUsername(user).SetPassword(password).
		SetProtocolVersion(4).SetAutoReconnect(false).SetConnectTimeout(Patience)
}

// Connect connects a Watcher until the test ends, or returns the broker's refusal.
func Connect(t testing.TB, options *paho.ClientOptions) (*Watcher, error) {
	w := &Watcher{t: t}
	w.Client = paho.NewClient(options.SetDefaultPublishHandler(func(_ paho.Client, m paho.Message) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.messages = append(w.messages, m)
	}))
	token := w.Connect()
	token.Wait()
	t.Cleanup(func() { w.Disconnect(0) })
	return w, token.Error()
}

// Watch connects a Watcher that must be admitted, and subscribes it.
func Watch(t testing.TB, options *paho.ClientOptions, filters ...string) *Watcher {
	t.Helper()
	w, err := Connect(t, options)
	if err != nil {
		t.Fatalf("connecting as %q: %v", options.Username, err)
	}
	for _, filter := range filters {
		if !w.Granted(filter) {
			t.Fatalf("%q may not subscribe to %s", options.Username, filter)
		}
	}
	return w
}

// Granted subscribes, and reports whether the broker agreed.
func (w *Watcher) Granted(filter string) bool {
	w.t.Helper()
	token := w.Subscribe(filter, 1, nil)
	w.await(token)
	return slices.Max(slices.Collect(maps.Values(token.(*paho.SubscribeToken).Result()))) <= 2
}

// Send publishes at QoS 0.
func (w *Watcher) Send(topic, payload string, retain bool) {
	w.t.Helper()
	w.await(w.Publish(topic, 0, retain, payload))
}

// Settle returns once the broker has dealt with all that this client has sent.
func (w *Watcher) Settle() {
	w.t.Helper()
	w.await(w.Unsubscribe("nothing"))
}

func (w *Watcher) await(token paho.Token) {
	w.t.Helper()
	if !token.WaitTimeout(Patience) || token.Error() != nil {
		w.t.Fatalf("the broker did not answer: %v", token.Error())
	}
}

// Payloads returns all that has come on a topic.
func (w *Watcher) Payloads(topic string) []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	var payloads []string
	for _, m := range w.messages {
		if m.Topic() == topic {
			payloads = append(payloads, string(m.Payload()))
		}
	}
	return payloads
}

// Topics returns the topics that anything has come on, sorted, without prefix.
func (w *Watcher) Topics(prefix string) []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	var topics []string
	for _, m := range w.messages {
		topics = append(topics, strings.TrimPrefix(m.Topic(), prefix))
	}
	slices.Sort(topics)
	return slices.Compact(topics)
}

// Await returns the first payload on a topic that contains text, waiting for one if need be.
func (w *Watcher) Await(topic, text string) (payload string) {
	w.t.Helper()
	Eventually(w.t, text+" on "+topic, func() bool {
		for _, payload = range w.Payloads(topic) {
			if strings.Contains(payload, text) {
				return true
			}
		}
		return false
	})
	return payload
}
