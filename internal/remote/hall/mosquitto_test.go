package hall

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

// A venue is a Mosquitto with the configuration and ACL that ship, set up as the manual says.
type venue struct {
	*mqtttest.Mosquitto
	t testing.TB
}

func newVenue(t testing.TB, tables ...string) venue {
	t.Helper()
	v := venue{mqtttest.NewMosquitto(t), t}
	shipped := func(name string) string { return string(must(os.ReadFile("../../../deploy/mosquitto/" + name))) }
	write(t, v.file("scrabbletron.acl"), shipped("scrabbletron.acl"))
	here := strings.NewReplacer("/etc/mosquitto/certs", v.Dir, "/etc/mosquitto", v.Dir, "listener 8883", v.Listener())
	v.Configure("persistence true\n" + here.Replace(shipped("scrabbletron.conf"))) // after Debian's own setting

	var passwords strings.Builder
	for _, user := range append(tables, "hall", "viewer", "homeassistant", "director") {
		passwords.WriteString(user + ":" + passwordOf(user) + "\n")
	}
	v.run("mosquitto_passwd", "-U", write(t, v.file("scrabbletron.passwords"), passwords.String()))
	v.run("openssl", certificate(v.Dir).Args[1:]...)
	return v
}

// certificate returns the command that makes hall.crt and hall.key.
func certificate(dir string) *exec.Cmd {
	return exec.Command("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
		"-days", "3650", "-subj", "/CN=Scrabbletron hall", "-addext", "subjectAltName=IP:127.0.0.1",
		"-keyout", filepath.Join(dir, "hall.key"), "-out", filepath.Join(dir, "hall.crt"))
}

func passwordOf(user string) string { return "secret-of-" + user }

func (v venue) file(name string) string { return filepath.Join(v.Dir, name) }

func (v venue) run(program string, args ...string) {
	v.t.Helper()
	if output, err := exec.Command(program, args...).CombinedOutput(); err != nil {
		v.t.Fatalf("%s: %v\n%s", program, err, output)
	}
}

func (v venue) remote(user string) mqtt.Remote {
	return mqtt.Remote{URL: "tls://" + v.Address, User: user, Password: passwordOf(user), CAFile: v.file("hall.crt")}
}

func (v venue) daemon(id string, args ...string) *daemontest.Daemon {
	v.t.Helper()
	broker := v.remote(id)
	d := daemontest.New(v.t, "--broker", broker.URL, "--broker-user", id, "--broker-password", broker.Password, "--broker-ca", broker.CAFile)
	d.Table, d.Args = id, append(d.Args, args...)
	return d.Start()
}

func (v venue) watch(user string, filters ...string) *mqtttest.Watcher {
	v.t.Helper()
	return mqtttest.Watch(v.t, mqtttest.Login("tls://"+v.Address, user, passwordOf(user)).SetTLSConfig(v.trust()), filters...)
}

func (v venue) trust() *tls.Config { return trusting(v.file("hall.crt")) }

func trusting(certificate string) *tls.Config {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(must(os.ReadFile(certificate)))
	return &tls.Config{RootCAs: roots}
}

func TestShippedMosquittoNeedsAPasswordAndTLS(t *testing.T) {
	v := newVenue(t, "1")
	v.Start()
	good := v.remote("1")
	if err := good.Probe(t.Context()); err != nil {
		t.Fatal(err)
	}
	for fault, remote := range map[string]mqtt.Remote{
		"no password":         {URL: good.URL, CAFile: good.CAFile},
		"a wrong password":    {URL: good.URL, CAFile: good.CAFile, User: "1", Password: passwordOf("hall")},
		"no TLS":              {URL: v.URL(), User: "1", Password: good.Password},
		"no certificate":      {URL: good.URL, User: "1", Password: good.Password},
		"another certificate": {URL: good.URL, CAFile: newVenue(t).file("hall.crt"), User: "1", Password: good.Password},
	} {
		if remote.Probe(t.Context()) == nil {
			t.Errorf("connected with %s", fault)
		}
	}
}

func TestATableWhoseClockIsBehindStillConnects(t *testing.T) {
	v := newVenue(t, "1")
	public, private, _ := ed25519.GenerateKey(nil)
	made := time.Now().AddDate(0, 3, 0)
	template := &x509.Certificate{NotBefore: made, NotAfter: made.AddDate(10, 0, 0), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	for name, block := range map[string]*pem.Block{
		"hall.crt": {Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, template, template, public, private))},
		"hall.key": {Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))},
	} {
		write(t, v.file(name), string(pem.EncodeToMemory(block)))
	}
	v.Start()
	if err := v.remote("1").Probe(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestShippedACLKeepsEachUserToItsPart(t *testing.T) {
	v := newVenue(t, "1", "2")
	v.Start()
	const discovery = "homeassistant/device/scrabbletron/1/config"
	reads := map[string][]string{
		"2":             {api.HallRoster},
		"hall":          {api.HallRoster, "1/results", "1/state", "1/status"},
		"viewer":        {api.HallRoster, "1/event", "1/results", "1/state", "1/status"},
		"homeassistant": {api.HallRoster, discovery, "1/state", "1/status"},
		"director":      {api.HallRoster, "1/cmd", "1/event", "1/reply", "1/results", "1/state", "1/status"},
	}
	watchers := map[string]*mqtttest.Watcher{}
	for user := range reads {
		watchers[user] = v.watch(user, "#")
	}
	table := openTable(t, "1", v.remote("1"))
	h := openHall(t, Config{Broker: v.remote("hall"), Roster: write(t, v.file("roster"), "Ann\n")})
	awaitOnline(t, h, map[string]bool{"1": true})

	director := watchers["director"]
	for _, user := range []string{"2", "hall", "viewer", "homeassistant"} {
		topics := []string{"1/cmd", "1/reply", "1/state", "1/status", "1/results", "1/event"}
		if user != "2" {
			topics = append(topics, user+"/status")
		}
		for _, topic := range topics {
			watchers[user].Send("scrabbletron/"+topic, "forged", true)
		}
		if user != "hall" {
			watchers[user].Send(api.HallRoster, "forged", true)
		}
		watchers[user].Settle()
	}
	table.Publish(api.Update{Events: []api.Event{{}}, AdviceOnly: true})
	table.Publish(api.Update{State: over("a", "Ann", 2, "Bob", 1)})
	director.Send("scrabbletron/1/cmd", "{}", false)
	director.Await("scrabbletron/1/reply", "ok")
	awaitStandings(t, h, "1|Ann|1|1|1|2", "2|Bob|1|0|-1|1")
	for user, w := range watchers {
		w.Await(api.HallRoster, "Ann")
		w.Settle()
		if got, want := w.Topics("scrabbletron/"), slices.Sorted(slices.Values(reads[user])); !slices.Equal(got, want) {
			t.Errorf("%s reads %q, want %q", user, got, want)
		}
		for _, topic := range w.Topics("") {
			if slices.Contains(w.Payloads(topic), "forged") {
				t.Errorf("%s was sent a forged %s", user, topic)
			}
		}
	}
}
