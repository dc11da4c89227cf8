package mqtt

import (
	"strings"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

func TestAClientFindsTheNodeThatIsLeft(t *testing.T) {
	gone, left := "tcp://"+mqtttest.FreeAddress(t), mqtttest.NewMosquitto(t).Start().URL()
	for range 10 { // it tries them in random order
		if err := (Remote{URL: gone + ", " + left + "," + gone}).Probe(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	e, err := Remote{URL: "tcp://ann:a,b@one,tcp://two"}.endpoint()
	if err != nil || e.password != "a,b" || e.name != "tcp://one:1883,tcp://two:1883" {
		t.Errorf("got %+v and %v", e, err)
	}
	_, err = Remote{URL: left + ",ftp://two"}.endpoint()
	if err == nil || !strings.Contains(err.Error(), "--broker") {
		t.Errorf("a bad second node gave %v", err)
	}
}

func TestAMessageThatTheBrokerLostIsSentAgain(t *testing.T) {
	m := mqtttest.NewMosquitto(t).Start()
	c, err := Dial(Remote{URL: m.URL()}, ClientOptions{repeated: "results", repeatEvery: 10 * time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	c.Publish("results", []byte("won"), true)
	w := mqtttest.Watch(t, mqtttest.Login(m.URL(), "", ""), "results")
	w.Await("results", "won")
	w.Send("results", "", true)
	mqtttest.Eventually(t, "it to come again", func() bool {
		return strings.Contains(strings.Join(w.Payloads("results"), ","), "won,,won")
	})
}
