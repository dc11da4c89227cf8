package golden

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

// A session is a daemon, its mirror, and the clients that a script has connected.
type session struct {
	t         *testing.T
	known     *fields
	daemon    *daemontest.Daemon
	mirror    *mqtttest.Mosquitto
	web, hall string // HOST:PORT
	clients   map[string]*client
	order     []string // of the clients, the table's first
	photo     []byte

	names    map[string]string // the random values, by the names that scripts and transcripts use
	revision uint64
	games    int
	commands int
}

func newSession(t *testing.T, known *fields) *session {
	s := &session{
		t: t, known: known, mirror: mqtttest.NewMosquitto(t).Start(), web: mqtttest.FreeAddress(t),
		clients: map[string]*client{}, names: map[string]string{},
	}
	// A list of the scripts' own keeps the recordings apart from changes to the one that ships.
	words, err := filepath.Abs("testdata/words.txt")
	check(t, err)
	s.daemon = daemontest.Start(t, "--http", s.web, "--broker", s.mirror.URL(), "--lexicon", words,
		"--mdns", "off", "--hotspot", "off")
	s.add("table", &client{url: "tcp://" + s.daemon.Broker, user: "table", password: daemontest.Password})
	s.add("anybody", &client{url: "tcp://" + s.daemon.Broker})
	s.add("mirror", &client{url: s.mirror.URL()})
	mqtttest.Eventually(t, "the mirror", func() bool { return s.clients["mirror"].latest("status") == "online" })
	return s
}

func (s *session) add(name string, c *client) {
	c.connect(s.t)
	s.clients[name] = c
	s.order = append(s.order, name)
}

// do carries a step out. It returns what gives the step's own result, if there is one besides what is published.
func (s *session) do(action string) (result func() []string) {
	verb, rest, _ := strings.Cut(s.expand(action), " ")
	first, others, _ := strings.Cut(rest, " ")
	switch verb {
	case "start":
	case "join":
		return s.join(first, others)
	case "http":
		return s.request(first, others)
	case "show":
		s.show(strings.Fields(rest))
	case "screen":
		return func() []string {
			return []string{"screen " + encode(s.known.decode("screen", s.mask(s.clients["table"].latest("screen"))))}
		}
	case "publish":
		await(s.t, s.clients["mirror"].Publish(first, 1, true, others))
	case "hall":
		s.startHall()
	case "restart":
		s.restart()
	case "stop":
		status := s.daemon.Stop()
		return func() []string { return []string{fmt.Sprint("exit status ", status)} }
	default:
		s.command(verb, first, others)
	}
	return nil
}

func (s *session) command(who, name, fields string) {
	payload := fields
	if name != "raw" {
		s.commands++
		payload = fmt.Sprintf(`{"id":"%d","cmd":%q`, s.commands, name)
		if fields == "" {
			payload += "}"
		} else {
			payload += "," + fields[1:]
		}
	}
	s.clients[who].send(s.t, payload)
}

func (s *session) show(words []string) {
	scene, squares := sim.NewScene(board.English()), map[string]string{}
	for _, word := range words {
		if square, tile, ok := strings.Cut(word, "="); ok {
			squares[square] = tile
		} else {
			scene.Light = 0.02
		}
	}
	if len(squares) > 0 {
		play, err := scene.Set.ParsePlay(squares)
		check(s.t, err)
		scene = scene.With(play)
	}
	s.photo = scene.Frame().Data
	s.daemon.Show(s.photo)
}

func (s *session) restart() {
	s.daemon.Stop()
	s.daemon.Start()
	for name, c := range s.clients {
		if name != "mirror" {
			c.connect(s.t)
		}
	}
}

func (s *session) startHall() {
	s.hall = mqtttest.FreeAddress(s.t)
	hall := exec.CommandContext(s.t.Context(), daemontest.Binary(s.t), "hall", "--broker", s.mirror.URL(),
		"--http", s.hall, "--state-dir", s.t.TempDir(), "--event", "Spring")
	check(s.t, hall.Start())
	s.t.Cleanup(func() { _ = hall.Wait() })
	mqtttest.Eventually(s.t, "the hall", func() bool { return mqtttest.Listening(s.hall) })
}

func (s *session) join(who, player string) func() []string {
	path, body := "/api/seats", fmt.Sprintf(`{"code":"$join_code","player":%q}`, player)
	if who == "owner" {
		path, body = "/api/owner", `{"code":"$owner_code"}`
	}
	answer := s.fetch("anybody", http.MethodPost, path, s.expand(body))
	var login struct{ User, Password string }
	check(s.t, json.Unmarshal([]byte(answer.body), &login))
	c := &client{url: "ws://" + s.web + "/mqtt", user: login.User, password: login.Password, channel: "owner/"}
	if who != "owner" {
		s.names["$"+who], c.channel = login.User, "seat/"+login.User+"/"
	}
	s.add(who, c)
	return func() []string { return s.describe(path, answer) }
}

// request makes a GET again each time that it is looked at, since photos and a hall's news arrive in their own time.
func (s *session) request(who, line string) func() []string {
	method, rest, _ := strings.Cut(line, " ")
	path, body, _ := strings.Cut(rest, " ")
	if method == http.MethodGet {
		return func() []string { return s.describe(path, s.fetch(who, method, path, body)) }
	}
	answer := s.fetch(who, method, path, body)
	var created struct{ ID string }
	if path == "/api/games" && json.Unmarshal([]byte(answer.body), &created) == nil {
		s.nameGame(created.ID)
	}
	return func() []string { return s.describe(path, answer) }
}

type response struct {
	status int
	header http.Header
	body   string
}

func (s *session) fetch(who, method, path, body string) response {
	content, host := []byte(body), s.web
	if text, err := strconv.Unquote(body); err == nil {
		content = []byte(text)
	} else if body == "@photo" {
		content = s.photo
	}
	if who == "hall" {
		host = s.hall
	}
	request, err := http.NewRequestWithContext(s.t.Context(), method, "http://"+host+path, bytes.NewReader(content))
	check(s.t, err)
	if c := s.clients[who]; c != nil && c.user != "" {
		request.SetBasicAuth(c.user, c.password)
	} else if who == "guest" {
		request.SetBasicAuth(who, s.names["$join_code"])
	}
	answer, err := (&http.Client{Timeout: mqtttest.Patience}).Do(request)
	check(s.t, err)
	defer answer.Body.Close()
	if answer.Header.Get("Content-Type") == "text/event-stream" {
		event, err := bufio.NewReader(answer.Body).ReadString('\n')
		check(s.t, err)
		return response{answer.StatusCode, answer.Header, strings.TrimPrefix(event, "data: ")}
	}
	data, err := io.ReadAll(answer.Body)
	check(s.t, err)
	return response{answer.StatusCode, answer.Header, string(data)}
}

var routeVariables = regexp.MustCompile(`\?.*|/\$game\w|/\d+`)

// describe gives a response's status and type, and its body unless that is a picture or a page.
func (s *session) describe(path string, r response) []string {
	kind := r.header.Get("Content-Type")
	head := strings.TrimSpace(fmt.Sprint(r.status, " ", kind, " ", s.mask(r.header.Get("Content-Disposition"))))
	if strings.HasPrefix(kind, "image/") || strings.HasPrefix(kind, "text/html") {
		return []string{head, "looks like " + http.DetectContentType([]byte(r.body))}
	}
	route := routeVariables.ReplaceAllString(s.mask(path), "")
	return []string{head, encode(s.known.decode(route, s.mask(r.body)))}
}
