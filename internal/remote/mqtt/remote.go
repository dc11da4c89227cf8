package mqtt

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net"
	"net/url"
	"os"
	"regexp"
	"strings"
	"time"

	paho "github.com/eclipse/paho.mqtt.golang"
)

// A Remote is a broker on the network, and how to log in to it. Its errors name the flag at fault.
type Remote struct {
	// URL begins tcp://, tls://, ws:// or wss://; mqtt://, mqtts:// and ssl:// are understood too. The nodes of
	// a cluster each have theirs, with commas between.
	URL      string
	User     string
	Password string
	CAFile   string // the certificates to trust in place of the system's
}

// Flags declares --broker and its companions. What the broker is for differs by command, so usage says that.
func (r *Remote) Flags(flags *flag.FlagSet, usage string) {
	flags.StringVar(&r.URL, "broker", r.URL, usage)
	flags.StringVar(&r.User, "broker-user", r.User, "the user `name` on that broker")
	flags.StringVar(&r.Password, "broker-password", r.Password, "the `password` on that broker")
	flags.StringVar(&r.CAFile, "broker-ca", r.CAFile, "a PEM `file` of the certificate that signed that broker's, if the system does not trust it")
}

var schemes = map[string]struct {
	port   string
	secure bool
}{
	"tcp": {"1883", false}, "mqtt": {"1883", false}, "ws": {"80", false},
	"tls": {"8883", true}, "mqtts": {"8883", true}, "ssl": {"8883", true}, "wss": {"443", true},
}

// An endpoint is a way to a broker.
type endpoint struct {
	name           string // for the log: it holds no password
	user, password string
	dial           func(context.Context) (net.Conn, error)
}

// nextNode finds where a further URL begins. Any other comma may be part of a password.
var nextNode = regexp.MustCompile(`\s*,\s*(\w+://)`)

// endpoint returns a way that tries the nodes in random order, so that clients spread over those that are left.
func (r Remote) endpoint() (endpoint, error) {
	var nodes []endpoint
	var names []string
	for r.URL = range strings.SplitSeq(nextNode.ReplaceAllString(r.URL, "\n$1"), "\n") {
		node, err := r.node()
		if err != nil {
			return endpoint{}, err
		}
		nodes, names = append(nodes, node), append(names, node.name)
	}
	e := nodes[0] // and so its login
	e.name = strings.Join(names, ",")
	e.dial = func(ctx context.Context) (conn net.Conn, err error) {
		for _, i := range rand.Perm(len(nodes)) {
			if conn, err = nodes[i].dial(ctx); err == nil || ctx.Err() != nil {
				break
			}
		}
		return conn, err
	}
	return e, nil
}

func (r Remote) node() (endpoint, error) {
	address, err := url.Parse(r.URL)
	// No error quotes the address, which may hold a password.
	if err != nil || address.Hostname() == "" || schemes[address.Scheme].port == "" {
		return endpoint{}, errors.New("--broker: an address looks like tcp://HOST:1883, tls://HOST:8883 or ws://HOST:PORT/mqtt")
	}
	scheme := schemes[address.Scheme]
	e := endpoint{user: r.User, password: r.Password}
	if address.User != nil {
		e.user = address.User.Username()
		if password, given := address.User.Password(); given {
			e.password = password
		}
		address.User = nil
	}
	if e.password != "" && e.user == "" {
		return endpoint{}, errors.New("--broker-password: a password needs a user name too")
	}
	if address.Port() == "" {
		address.Host = net.JoinHostPort(address.Hostname(), scheme.port)
	}
	trust, err := r.trust(scheme.secure)
	if err != nil {
		return endpoint{}, fmt.Errorf("--broker-ca: %w", err)
	}
	e.name = address.String()
	e.dial = func(ctx context.Context) (net.Conn, error) {
		switch {
		case address.Scheme == "ws" || address.Scheme == "wss":
			return dialSocket(ctx, address.String(), trust)
		case scheme.secure:
			return (&tls.Dialer{Config: trust}).DialContext(ctx, "tcp", address.Host)
		}
		return new(net.Dialer).DialContext(ctx, "tcp", address.Host)
	}
	return e, nil
}

func (r Remote) trust(secure bool) (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if r.CAFile == "" {
		return config, nil
	}
	if !secure {
		return nil, errors.New("a certificate is named, but the broker's address is not encrypted: begin it with tls://")
	}
	text, err := os.ReadFile(r.CAFile)
	if err != nil {
		return nil, err
	}
	if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("%s holds no PEM certificate", r.CAFile)
	}
	// A Pi with no internet runs days or months behind, and would find a new
	// certificate not yet valid. It cannot be earlier than when this one was made.
	block, _ := pem.Decode(text)
	if first, err := x509.ParseCertificate(block.Bytes); err == nil {
		config.Time = func() time.Time { return time.Unix(max(time.Now().Unix(), first.NotBefore.Unix()), 0) }
	}
	return config, nil
}

// Probe connects and logs in once, disturbing no other client, and says what went wrong.
func (r Remote) Probe(ctx context.Context) error {
	e, err := r.endpoint()
	if err != nil {
		return err
	}
	s, err := e.connect(ctx, paho.NewClientOptions().SetClientID(randomID()), plainLevel)
	if err != nil {
		return fmt.Errorf("%s: %w", e.name, err)
	}
	s.leave()
	return nil
}
