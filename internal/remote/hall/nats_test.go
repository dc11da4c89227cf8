package hall

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

// A cluster is three nats-servers on loopback with the configuration that ships, set up as the manual says.
type cluster struct {
	t     testing.TB
	dir   string
	nodes [3]node
}

type node struct {
	mqtt, route, monitor string // HOST:PORT
	process              *exec.Cmd
}

func startCluster(t testing.TB, users []string) *cluster {
	c := &cluster{t: t, dir: t.TempDir()}
	if output, err := certificate(c.dir).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	var passwords strings.Builder
	for _, user := range users {
		fmt.Fprintf(&passwords, "%s:%s\n", user, passwordOf(user))
	}
	script := exec.Command("sh", "../../../deploy/nats/users.sh")
	script.Stdin = strings.NewReader(passwords.String())
	logins := string(must(script.Output()))
	for i := range c.nodes {
		n := &c.nodes[i]
		n.mqtt, n.route, n.monitor = mqtttest.FreeAddress(t), mqtttest.FreeAddress(t), mqtttest.FreeAddress(t)
	}
	for i := range c.nodes {
		c.start(i, logins)
	}
	for _, n := range c.nodes {
		remote := c.remote("viewer")
		remote.URL = "tls://" + n.mqtt
		mqtttest.Eventually(t, "a node to take a login", func() bool {
			time.Sleep(200 * time.Millisecond)
			return remote.Probe(t.Context()) == nil
		})
	}
	return c
}

func (c *cluster) start(i int, logins string) {
	n, dir := &c.nodes[i], filepath.Join(c.dir, fmt.Sprint(i))
	if err := os.MkdirAll(filepath.Join(dir, "nats"), 0o700); err != nil {
		c.t.Fatal(err)
	}
	write(c.t, filepath.Join(dir, "nats/users.conf"), logins)
	write(c.t, filepath.Join(dir, "nats/node.conf"), fmt.Sprintf("server_name: hall-%d\nhttp: %q\n", i+1, n.monitor))
	here := strings.NewReplacer(
		"/etc/nats/", c.dir+"/", "/var/lib/nats", dir, "127.0.0.1:4222", mqtttest.FreeAddress(c.t),
		"0.0.0.0:8883", n.mqtt, "0.0.0.0:6222", n.route,
		"hall-1.local:6222", c.nodes[0].route, "hall-2.local:6222", c.nodes[1].route,
		"hall-3.local:6222", c.nodes[2].route)
	config := here.Replace(string(must(os.ReadFile("../../../deploy/nats/scrabbletron.conf"))))
	program, err := exec.LookPath("nats-server")
	if err != nil {
		program = "/usr/sbin/nats-server"
	}
	log := filepath.Join(dir, "log")
	n.process = exec.Command(program, "-c", write(c.t, filepath.Join(dir, "server.conf"), config), "-l", log)
	n.process.Stderr = c.t.Output()
	if err := n.process.Start(); err != nil {
		c.t.Fatalf("this needs nats-server, which make cluster installs: %v", err)
	}
	c.t.Cleanup(func() {
		n.kill()
		if text, _ := os.ReadFile(log); c.t.Failed() {
			fmt.Fprintf(os.Stderr, "The log of node %d ends:\n%s\n", i+1, text[max(0, len(text)-1500):])
		}
	})
}

func (n *node) kill() {
	_ = n.process.Process.Kill() // it may have ended already
	_ = n.process.Wait()
}

func (c *cluster) remote(user string) mqtt.Remote {
	var urls []string
	for _, n := range c.nodes {
		urls = append(urls, "tls://"+n.mqtt)
	}
	return mqtt.Remote{
		URL: strings.Join(urls, ","), User: user, Password: passwordOf(user), CAFile: filepath.Join(c.dir, "hall.crt"),
	}
}

// checkRights tries what users.sh allows and denies, with table-1 and table-2 online.
func (c *cluster) checkRights() {
	watch := func(user string, filters ...string) *mqtttest.Watcher {
		login := mqtttest.Login("tls://"+c.nodes[0].mqtt, user, passwordOf(user))
		return mqtttest.Watch(c.t, login.SetTLSConfig(trusting(filepath.Join(c.dir, "hall.crt"))), filters...)
	}
	const table = "scrabbletron/table-1/"
	director := watch("director", table+"reply", table+"event")
	defer director.Disconnect(0)
	for _, user := range []string{"table-2", "viewer", "hall"} {
		w := watch(user)
		w.Send(table+"event", "forged", false)
		if w.Granted(table+"cmd") || w.Granted("$MQTT/sub/#") {
			c.t.Errorf("%s may read another's commands", user)
		}
		w.Disconnect(0)
	}
	director.Send(table+"cmd", "{}", false)
	director.Await(table+"reply", "ok")
	if events := director.Payloads(table + "event"); events != nil {
		c.t.Errorf("others spoke for a table: %q", events)
	}
}

// connections counts a node's clients: one user's, or all if that is "".
func (n *node) connections(t testing.TB, user string) int {
	response, err := http.Get("http://" + n.monitor + "/connz?auth=1&limit=9999&user=" + user)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var list struct{ Connections []struct{} }
	if err := json.NewDecoder(response.Body).Decode(&list); err != nil {
		t.Fatal(err)
	}
	return len(list.Connections)
}
