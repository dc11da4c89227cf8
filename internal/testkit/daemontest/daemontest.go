// Package daemontest runs the real scrabbletrond for tests, and talks to it over
// MQTT as the table's own button does.
package daemontest

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	paho "github.com/eclipse/paho.mqtt.golang"

	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

// The table's id and password, unless Args say otherwise.
const (
	Table    = "test"
	Password = "the-test-table-password"
)

// Prefix begins the table's topics.
var Prefix = api.Prefix(Table)

// build keeps the binary in the checkout's .cache, where go relinks it only after a change, for all packages' tests.
var build = sync.OnceValues(func() (string, error) {
	mod, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", err
	}
	root := filepath.Dir(strings.TrimSpace(string(mod)))
	binary := filepath.Join(root, ".cache", "test", "scrabbletrond")
	if err := os.MkdirAll(filepath.Dir(binary), 0o750); err != nil {
		return "", err
	}
	findsWordLists := "-ldflags=-X 'github.com/scrabbletron/scrabbletron/lexicon.checkout=" + root + "'"
	cmd := exec.Command("flock", filepath.Dir(binary),
		"go", "build", "-buildvcs=false", findsWordLists, "-o", binary, "./cmd/scrabbletrond")
	cmd.Dir = root
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return binary, dependOnSources(root)
})

// dependOnSources makes go test see the daemon's files being read, so that it does not reuse a result after they change.
func dependOnSources(root string) error {
	return filepath.WalkDir(root, func(path string, entry os.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != root && (strings.HasPrefix(entry.Name(), ".") || slices.Contains([]string{"node_modules", "dist", "bin"}, entry.Name())):
			return filepath.SkipDir
		}
		_, err = os.Lstat(path)
		return err
	})
}

// Binary returns the path of the daemon, built from this checkout or named by SCRABBLETROND.
func Binary(t testing.TB) string {
	t.Helper()
	if given := os.Getenv("SCRABBLETROND"); given != "" {
		return given
	}
	binary, err := build()
	if err != nil {
		t.Fatalf("building the daemon: %v", err)
	}
	return binary
}

// A Daemon is scrabbletrond serve with no hardware, a file for a camera and its broker on loopback.
type Daemon struct {
	Table    string // its id
	StateDir string
	Frame    string   // the camera's file, which does not exist until Show
	Broker   string   // HOST:PORT of the embedded broker
	Args     []string // further flags, which outrank the usual ones
	Env      []string
	Wrapper  []string // a command to run it under, which must exec it

	t       testing.TB
	log     string
	process *exec.Cmd
	exited  chan struct{}
	client  paho.Client
	sent    atomic.Int64

	mu       sync.Mutex
	retained map[string][]byte
	waiting  map[string]chan api.Reply
}

// New prepares a daemon that ends with the test. It does not start it.
func New(t testing.TB, args ...string) *Daemon {
	t.Helper()
	dir := t.TempDir()
	d := &Daemon{
		Table: Table, StateDir: filepath.Join(dir, "state"), Frame: filepath.Join(dir, "frame.jpg"), Broker: mqtttest.FreeAddress(t), Args: args,
		t: t, log: filepath.Join(dir, "log"), waiting: map[string]chan api.Reply{},
	}
	t.Cleanup(func() {
		d.Kill()
		log := d.Log()
		if _, race, found := strings.Cut(log, "WARNING: DATA RACE"); found {
			t.Errorf("a data race in the daemon:%.6000s", race)
		}
		if t.Failed() {
			t.Logf("the daemon's log ends:\n%s", log[max(0, len(log)-4000):])
		}
	})
	return d
}

// Start runs a new daemon, and waits until it is online.
func Start(t testing.TB, args ...string) *Daemon {
	t.Helper()
	return New(t, args...).Start()
}

// Command returns what Start would run.
func (d *Daemon) Command() *exec.Cmd {
	line := slices.Concat(d.Wrapper, []string{
		Binary(d.t), "serve", "--table", d.Table, "--state-dir", d.StateDir, "--camera", "file:" + d.Frame,
		"--hardware", "none", "--http", "off", "--mqtt-listen", d.Broker, "--table-password", Password,
	}, d.Args)
	cmd := exec.Command(line[0], line[1:]...)
	cmd.Dir = filepath.Dir(d.log)
	// With no thinking, a hint is the same on every run.
	usual := []string{"SCRABBLETRON_CONFIG=none", "SCRABBLETRON_THINK=0s", "OMP_THREAD_LIMIT=1"}
	cmd.Env = slices.Concat(os.Environ(), usual, d.Env)
	return cmd
}

// Start runs the daemon, also again after Stop or Kill, and waits until it is online.
func (d *Daemon) Start() *Daemon {
	d.t.Helper()
	log, err := os.OpenFile(d.log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	d.check(err)
	defer func() { _ = log.Close() }()
	process, exited := d.Command(), make(chan struct{})
	process.Stdout, process.Stderr = log, log
	d.check(process.Start())
	d.process, d.exited = process, exited
	go func() {
		_ = process.Wait()
		close(exited)
	}()
	d.connect()
	return d
}

func (d *Daemon) connect() {
	d.t.Helper()
	d.mu.Lock()
	d.retained = map[string][]byte{}
	d.mu.Unlock()
	d.client = paho.NewClient(d.Login().SetAutoReconnect(false))
	mqtttest.Eventually(d.t, "the daemon's broker", func() bool {
		select {
		case <-d.exited:
			d.t.Fatalf("the daemon ended: %v", d.process.ProcessState)
		default:
		}
		token := d.client.Connect()
		return token.WaitTimeout(mqtttest.Patience) && token.Error() == nil
	})
	d.client.Subscribe(api.Prefix(d.Table)+"#", 0, d.receive).WaitTimeout(mqtttest.Patience)
	mqtttest.Eventually(d.t, "the daemon to be online", func() bool {
		return string(d.Latest(api.TopicStatus)) == api.Online && d.Latest(api.TopicState) != nil
	})
}

// Login returns the options for another client with the table's credential.
func (d *Daemon) Login() *paho.ClientOptions {
	return mqtttest.Login("tcp://"+d.Broker, seats.TableUser, Password)
}

func (d *Daemon) receive(_ paho.Client, m paho.Message) {
	d.mu.Lock()
	defer d.mu.Unlock()
	topic := strings.TrimPrefix(m.Topic(), api.Prefix(d.Table))
	d.retained[topic] = m.Payload()
	var reply api.Reply
	if topic == api.TopicReply && json.Unmarshal(m.Payload(), &reply) == nil && d.waiting[reply.ID] != nil {
		d.waiting[reply.ID] <- reply
		delete(d.waiting, reply.ID)
	}
}

func (d *Daemon) check(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

// PID returns the running daemon's process id.
func (d *Daemon) PID() int { return d.process.Process.Pid }

// Log returns all that the daemon has printed.
func (d *Daemon) Log() string {
	log, _ := os.ReadFile(d.log)
	return string(log)
}

// Stop sends SIGTERM, and returns the exit status.
func (d *Daemon) Stop() int { return d.end(syscall.SIGTERM) }

// Kill ends the daemon with no warning.
func (d *Daemon) Kill() { d.end(syscall.SIGKILL) }

func (d *Daemon) end(signal os.Signal) int {
	if d.process == nil {
		return -1
	}
	_ = d.process.Process.Signal(signal)
	select {
	case <-d.exited:
	case <-time.After(mqtttest.Patience):
		_ = d.process.Process.Kill()
		<-d.exited
		d.t.Errorf("the daemon did not end on %v", signal)
	}
	d.client.Disconnect(0)
	return d.process.ProcessState.ExitCode()
}

// Show puts a picture in front of the camera.
func (d *Daemon) Show(picture []byte) {
	d.t.Helper()
	d.check(os.WriteFile(d.Frame+".next", picture, 0o600))
	d.check(os.Rename(d.Frame+".next", d.Frame))
}

// Latest returns the last payload on one of the table's topics, or nil.
func (d *Daemon) Latest(topic string) []byte {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.retained[topic]
}

// State returns the last state published. It is never older than a reply that has come.
func (d *Daemon) State() api.State {
	d.t.Helper()
	var state api.State
	d.check(json.Unmarshal(d.Latest(api.TopicState), &state))
	return state
}

// ErrEnded is Try's error when the daemon ends without replying.
var ErrEnded = errors.New("the daemon ended without replying")

// Try sends a command, with a new id unless it has one, and waits for the reply.
func (d *Daemon) Try(command api.Command) (api.Reply, error) {
	if command.ID == "" {
		command.ID = fmt.Sprintf("test-%d", d.sent.Add(1))
	}
	payload, err := json.Marshal(command)
	if err != nil {
		return api.Reply{}, err
	}
	reply := make(chan api.Reply, 1)
	d.mu.Lock()
	d.waiting[command.ID] = reply
	d.mu.Unlock()
	d.client.Publish(api.Prefix(d.Table)+api.TopicCmd, 0, false, payload)
	select {
	case r := <-reply:
		return r, nil
	case <-time.After(mqtttest.Patience):
		return api.Reply{}, fmt.Errorf("no reply to %s", payload)
	case <-d.exited:
	}
	// A last reply may still be in the socket.
	for d.client.IsConnectionOpen() && len(reply) == 0 {
		time.Sleep(time.Millisecond)
	}
	select {
	case r := <-reply:
		return r, nil
	case <-time.After(20 * time.Millisecond):
		return api.Reply{}, ErrEnded
	}
}

// Ask sends a command, and returns the reply.
func (d *Daemon) Ask(command api.Command) api.Reply {
	d.t.Helper()
	reply, err := d.Try(command)
	d.check(err)
	return reply
}

// Must sends a command that has to be answered with ok.
func (d *Daemon) Must(command api.Command) api.Reply {
	d.t.Helper()
	reply := d.Ask(command)
	if reply.Status != api.StatusOK {
		d.t.Fatalf("%s was answered with %+v, asking %+v", command.Cmd, reply, reply.Question)
	}
	return reply
}

// NewGame starts a game under home rules.
func (d *Daemon) NewGame(players ...string) {
	d.t.Helper()
	d.Must(api.Command{Cmd: api.CmdNewGame, NewGame: api.NewGame{Players: players}})
}

// Play returns the command that enters "H8=Q I8=i" by hand.
func Play(tiles string) api.Command {
	squares := map[string]string{}
	for field := range strings.FieldsSeq(tiles) {
		square, tile, _ := strings.Cut(field, "=")
		squares[square] = tile
	}
	return api.Command{Cmd: api.CmdPlay, Tiles: api.Tiles{Squares: squares}}
}
