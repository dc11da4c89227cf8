package web_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

var english = board.English()

// A club is the real daemon with its dashboard on.
type club struct {
	*daemontest.Daemon
	t     *testing.T
	codes api.Info
}

func newClub(t *testing.T, args ...string) *club {
	t.Helper()
	t.Parallel()
	c := &club{t: t, Daemon: daemontest.Start(t, append([]string{"--http", "127.0.0.1:0"}, args...)...)}
	mqtttest.Eventually(t, "the table's codes", func() bool {
		return json.Unmarshal(c.Latest(api.TopicInfo), &c.codes) == nil
	})
	return c
}

var listening = regexp.MustCompile(`the dashboard is listening" address=(\S+)`)

// address changes with each start of the daemon.
func (c *club) address() string {
	all := listening.FindAllStringSubmatch(c.Log(), -1)
	return all[len(all)-1][1]
}

type response struct {
	status int
	header http.Header
	body   string
}

var nobody seats.Credential

// call makes a request such as "GET /api/table". A body that is not bytes goes as JSON.
func (c *club) call(login seats.Credential, request string, body any, change ...func(*http.Request)) response {
	c.t.Helper()
	data, raw := body.([]byte)
	if !raw && body != nil {
		data, _ = json.Marshal(body)
	}
	method, path, _ := strings.Cut(request, " ")
	r, err := http.NewRequestWithContext(c.t.Context(), method, "http://"+c.address()+path, bytes.NewReader(data))
	check(c.t, err)
	if login != nobody {
		r.SetBasicAuth(login.User, login.Password)
	}
	for _, f := range change {
		f(r)
	}
	got, err := http.DefaultClient.Do(r)
	check(c.t, err)
	defer got.Body.Close()
	text, err := io.ReadAll(got.Body)
	check(c.t, err)
	return response{got.StatusCode, got.Header, string(text)}
}

// want makes a request, and checks its status and that its body holds a text.
func (c *club) want(status int, text string, login seats.Credential, request string, body any, change ...func(*http.Request)) response {
	c.t.Helper()
	got := c.call(login, request, body, change...)
	if got.status != status || !strings.Contains(got.body, text) {
		c.t.Fatalf("%s as %q: got %d %.300s\nwant %d with %q", request, login.User, got.status, got.body, status, text)
	}
	return got
}

// fetch makes a request that has to succeed, and decodes the answer.
func fetch[T any](c *club, login seats.Credential, request string, body any) (into T) {
	c.t.Helper()
	check(c.t, json.Unmarshal([]byte(c.want(http.StatusOK, "", login, request, body).body), &into))
	return into
}

type fields = map[string]any

func (c *club) guest() seats.Credential {
	return seats.Credential{User: "guest", Password: c.codes.JoinCode}
}

func (c *club) owner() seats.Credential {
	c.t.Helper()
	return fetch[seats.Credential](c, nobody, "POST /api/owner", fields{"code": c.codes.OwnerCode})
}

func (c *club) seat(name string) seats.Credential {
	c.t.Helper()
	return fetch[seats.Credential](c, nobody, "POST /api/seats", fields{"code": c.codes.JoinCode, "player": name})
}

func (c *club) start(game api.NewGame) {
	c.t.Helper()
	c.Must(api.Command{Cmd: api.CmdNewGame, NewGame: game})
}

func (c *club) rack(tiles string) {
	c.t.Helper()
	c.Must(api.Command{Cmd: api.CmdRack, Tiles: api.Tiles{Rack: tiles}})
}

// playOut enters pretend players' turns, racks included.
func (c *club) playOut(turns []sim.Turn) {
	c.t.Helper()
	for _, turn := range turns {
		c.rack(english.Format(turn.Rack))
		if turn.Play == nil {
			c.Must(api.Command{Cmd: api.CmdPass})
		} else {
			c.Must(api.Command{Cmd: api.CmdPlay, Tiles: api.Tiles{Squares: english.FormatPlay(turn.Play)}})
		}
	}
}

// finish ends the game now, with no tiles left over.
func (c *club) finish() {
	c.t.Helper()
	c.Must(api.Command{Cmd: api.CmdFinish})
	for c.State().Phase == api.PhaseCounting {
		c.Must(api.Command{Cmd: api.CmdLeftover, Short: true})
	}
}

var solver = sync.OnceValues(func() (*hints.Solver, error) {
	words, err := lexicon.Open(lexicon.Builtin, english, "")
	if err != nil {
		return nil, err
	}
	return hints.New(words)
})

func pretendGame(t *testing.T, players int, seed uint64) sim.Game {
	t.Helper()
	s, err := solver()
	check(t, err)
	game, err := sim.Play(t.Context(), english, s, players, seed)
	check(t, err)
	return game
}

func photoOf(tiles board.Board) []byte {
	scene := sim.NewScene(english)
	scene.Board = tiles
	return scene.Frame().Data
}

// laid returns the board with tiles such as "H8=Q I8=i".
func laid(t *testing.T, tiles string) board.Board {
	t.Helper()
	play, err := english.ParsePlay(daemontest.Play(tiles).Tiles.Squares)
	check(t, err)
	return *new(board.Board).With(play)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
