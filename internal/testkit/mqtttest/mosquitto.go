// Package mqtttest runs a real Mosquitto for tests, and watches brokers as an outside program would.
package mqtttest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// Patience is how long a test waits for what should come at once, on a machine that may be very busy.
const Patience = time.Minute

// Eventually waits until a condition holds.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting for %s", what)
		}
	}
}

// A Mosquitto is a broker on loopback that ends with the test.
type Mosquitto struct {
	Address string // HOST:PORT
	Dir     string // holds its configuration and its log
	t       testing.TB
	process *exec.Cmd
}

// NewMosquitto prepares a broker that admits anybody and stores nothing. It does not start it.
func NewMosquitto(t testing.TB) *Mosquitto {
	t.Helper()
	m := &Mosquitto{Address: FreeAddress(t), Dir: t.TempDir(), t: t}
	m.Configure(m.Listener() + "\nallow_anonymous true\nset_tcp_nodelay true\n")
	t.Cleanup(m.Kill)
	return m
}

// URL returns the broker's address without TLS.
func (m *Mosquitto) URL() string { return "tcp://" + m.Address }

// Listener returns the line of configuration that makes it listen at its Address.
func (m *Mosquitto) Listener() string {
	host, port, _ := net.SplitHostPort(m.Address)
	return fmt.Sprintf("listener %s %s", port, host)
}

// Configure replaces the configuration for the next Start.
func (m *Mosquitto) Configure(config string) {
	m.t.Helper()
	// Run by root, Mosquitto would become a user who cannot read the test's files.
	if err := os.WriteFile(filepath.Join(m.Dir, "test.conf"), []byte("user root\n"+config), 0o600); err != nil {
		m.t.Fatal(err)
	}
}

// Start runs the broker, and waits until it listens.
func (m *Mosquitto) Start() *Mosquitto {
	m.t.Helper()
	program, err := exec.LookPath("mosquitto")
	if err != nil {
		program = "/usr/sbin/mosquitto"
	}
	log, err := os.Create(filepath.Join(m.Dir, "log"))
	if err != nil {
		m.t.Fatal(err)
	}
	defer log.Close()
	process := exec.Command(program, "-c", filepath.Join(m.Dir, "test.conf"))
	process.Stdout, process.Stderr = log, log
	if err := process.Start(); err != nil {
		m.t.Fatalf("this test needs Mosquitto, which make test installs: %v", err)
	}
	m.process = process
	Eventually(m.t, "Mosquitto to listen", func() bool { return Listening(m.Address) })
	return m
}

// Kill ends the broker with no warning to its clients.
func (m *Mosquitto) Kill() {
	if m.process == nil {
		return
	}
	_ = m.process.Process.Kill() // it may have ended by itself
	_ = m.process.Wait()
	m.process = nil
	if log, _ := os.ReadFile(filepath.Join(m.Dir, "log")); m.t.Failed() {
		m.t.Logf("Mosquitto's log:\n%s", log[max(0, len(log)-4000):])
	}
}

// CPU returns the processor time that the running broker has used.
func (m *Mosquitto) CPU() (used time.Duration) {
	m.t.Helper()
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/schedstat", m.process.Process.Pid))
	if err == nil {
		_, err = fmt.Sscan(string(stat), &used)
	}
	if err != nil {
		m.t.Fatal(err)
	}
	return used
}

// Stall freezes the broker with its connections open, and returns what thaws it.
func (m *Mosquitto) Stall() (resume func()) {
	signal := func(s syscall.Signal) {
		if err := m.process.Process.Signal(s); err != nil {
			m.t.Fatal(err)
		}
	}
	signal(syscall.SIGSTOP)
	return func() { signal(syscall.SIGCONT) }
}
