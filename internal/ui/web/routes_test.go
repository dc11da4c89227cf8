package web_test

import (
	"bufio"
	"bytes"
	"fmt"
	"image/jpeg"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

func header(name, value string) func(*http.Request) {
	return func(r *http.Request) { r.Header.Set(name, value) }
}

func TestHostAndOrigin(t *testing.T) {
	c := newClub(t, "--http-names", "Table.Example.org, other.example.org")
	for host, status := range map[string]int{
		"192.168.1.23:8080": 200, "10.42.0.1": 200, "[::1]:8080": 200, "[::1]": 200, "localhost:8080": 200, "raspberrypi": 200,
		"scrabbletron-2.local.:8080": 200, "pi.home.arpa": 200, "table.example.org:8080": 200,
		"example.org": 421, "local.example.org": 421, "127.0.0.1.example.org": 421, "a;b": 421,
	} {
		for _, request := range []string{"GET /", "GET /api/table"} {
			c.want(status, "", nobody, request, nil, func(r *http.Request) { r.Host = host })
		}
	}
	own := "http://" + c.address()
	for origin, status := range map[string]int{own: 200, "http://example.org": 403, "null": 403, own + "0": 403} {
		c.want(status, "", nobody, "POST /api/owner", fields{"code": c.codes.OwnerCode}, header("Origin", origin))
	}
	for status, headers := range map[int]http.Header{
		101: {"Origin": {own}},
		403: {"Origin": {"http://example.org"}},
		421: {"Origin": {"http://example.org"}, "Host": {"example.org"}},
	} {
		socket, got, _ := websocket.DefaultDialer.Dial("ws://"+c.address()+"/mqtt", headers)
		if got == nil || got.StatusCode != status {
			t.Fatalf("the WebSocket with %v: got %+v, want %d", headers, got, status)
		}
		if got.Body.Close(); socket != nil {
			socket.Close()
		}
	}
}

func TestPagesAreServed(t *testing.T) {
	c := newClub(t)
	page := c.want(200, "<title>Scrabbletron", nobody, "GET /", nil)
	if policy := page.header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
	c.want(304, "", nobody, "GET /", nil, header("If-None-Match", page.header.Get("ETag")))
	c.want(200, "<title>Scrabbletron", nobody, "GET /", nil, header("Accept-Encoding", "identity"))
	c.want(404, "", nobody, "GET /js/", nil)
}

func TestAnAddressThatCannotBeServedIsNamed(t *testing.T) {
	c := newClub(t)
	for address, cause := range map[string]string{"8080": "is not HOST:PORT", c.address(): "already in use"} {
		out, err := daemontest.New(t, "--http", address).Command().CombinedOutput()
		if err == nil || !bytes.Contains(out, []byte("--http: ")) || !bytes.Contains(out, []byte(cause)) {
			t.Errorf("--http %s: %v\n%s", address, err, out)
		}
	}
}

func TestWhoMayCall(t *testing.T) {
	c := newClub(t)
	c.NewGame("Ann", "Ben")
	callers := []seats.Credential{{User: "owner", Password: "wrong"}, nobody, c.guest(), c.seat("Ann"), c.owner()}
	const guest, seat, owner = 2, 3, 4
	for request, least := range map[string]int{
		"GET /api/seats": guest, "POST /api/grid": guest, "POST /api/traceback": guest, "POST /api/games": guest, "POST /api/hints": guest,
		"POST /api/end-turn": seat, "DELETE /api/seats?player=Ben": owner,
		"GET /api/backup": owner, "POST /api/backup": owner,
		"GET /api/word-lists": owner, "PUT /api/word-lists": owner, "DELETE /api/word-lists": owner,
		"GET /api/invitation": owner, "GET /api/aim": owner, "POST /api/word-lists": owner, "POST /api/text": owner,
	} {
		for i, login := range callers {
			got := c.call(login, request, nil)
			if denied := got.status == 401 || got.status == 403; denied != (i < least) {
				t.Errorf("%s by caller %d: got %d %s", request, i, got.status, got.body)
			}
		}
	}
	c.want(200, "it is Ann's turn", c.seat("Ben"), "POST /api/end-turn", []byte("a photo"))
	c.want(409, "taken", nobody, "POST /api/seats", fields{"code": c.codes.JoinCode, "player": "Ann"})
	c.want(404, "Nobody of that name", nobody, "POST /api/seats", fields{"code": c.codes.JoinCode, "player": "Cy"})
	c.want(200, `["Ben"]`, callers[seat], "DELETE /api/seats?player=Ann", nil)
	c.want(401, "", callers[seat], "GET /api/seats", nil)
	c.want(401, "not the code", nobody, "POST /api/owner", fields{"code": c.codes.JoinCode})
}

func TestGuessesAreLimitedOnEveryRoute(t *testing.T) {
	c := newClub(t)
	for range 10 {
		c.call(seats.Credential{User: "guest", Password: "1"}, "GET /api/seats", nil)
	}
	c.want(429, "Too many", c.guest(), "GET /api/seats", nil)
	c.want(429, "Too many", nobody, "POST /api/seats", fields{"code": c.codes.JoinCode})
	c.want(429, "Too many", nobody, "POST /api/owner", fields{"code": c.codes.OwnerCode})
}

func TestNoRouteGivesARackAway(t *testing.T) {
	c := newClub(t)
	c.NewGame("=1+1", "<script>")
	c.rack("ATJKQXZ")
	c.Must(daemontest.Play("H8=A I8=T"))
	c.rack("BFVVWWY")
	c.Must(api.Command{Cmd: api.CmdExchange, Tiles: api.Tiles{Rack: "VVWW"}})
	id := c.State().Game
	game, owner := "GET /api/games/"+id, c.owner()
	hidden := func() {
		t.Helper()
		for _, request := range []string{game, game + "/gcg", game + "/csv", "GET /api/games", "GET /api/players", "GET /api/table"} {
			body := c.want(200, "", owner, request, nil).body + c.Log()
			for _, tiles := range []string{"JKQ", `"J","K"`, "VV", `"V","V"`, "BF"} {
				if strings.Contains(body, tiles) {
					t.Errorf("%s or the log shows %s: %s", request, tiles, body)
				}
			}
		}
		c.want(409, "is over", owner, game+"/review", nil)
	}
	hidden()
	c.Must(api.Command{Cmd: api.CmdResign})
	hidden()
	c.Must(api.Command{Cmd: api.CmdUndo})
	c.NewGame("Cy", "Di")
	hidden() // it could still be taken up

	c.Must(api.Command{Cmd: api.CmdTakeUp, Game: id})
	c.finish()
	c.want(200, "AJKQTXZ", nobody, game+"/gcg", nil)
	csv := c.want(200, "'=1+1", nobody, game+"/csv", nil)
	if disposition := csv.header.Get("Content-Disposition"); !strings.HasSuffix(disposition, id+`.csv"`) {
		t.Errorf("the download is %q", disposition)
	}
}

func TestAimShowsOnlyTheBoardDuringAGame(t *testing.T) {
	type view struct {
		Advice      string
		Grid, Frame []byte
	}
	c := newClub(t)
	owner := c.owner()
	c.want(503, "", owner, "GET /api/aim", nil)
	scene := sim.NewScene(english)
	scene.Rack = board.Rack{1, 2, 3}
	frame := scene.Frame().Data
	c.Show(frame)
	if got := fetch[view](c, owner, "GET /api/aim", nil); !bytes.Equal(got.Frame, frame) || got.Grid == nil {
		t.Errorf("with no game the view is %q, with a frame of %d bytes and a grid of %d", got.Advice, len(got.Frame), len(got.Grid))
	}

	c.NewGame("Ann", "Ben")
	got := fetch[view](c, owner, "GET /api/aim", nil)
	if size, err := jpeg.DecodeConfig(bytes.NewReader(got.Grid)); err != nil || size.Width != size.Height || got.Frame != nil {
		t.Errorf("in a game the grid is %dx%d (%v), and the frame has %d bytes", size.Width, size.Height, err, len(got.Frame))
	}
	scene.Pose.Right = 20
	c.Show(scene.Frame().Data)
	if got := fetch[view](c, owner, "GET /api/aim", nil); got.Frame != nil || got.Grid != nil || !strings.Contains(got.Advice, "board") {
		t.Errorf("with no board in view: %q, with %d bytes of picture", got.Advice, len(got.Frame)+len(got.Grid))
	}
}

func TestAimSaysWhenTheEdgeOfTheGridIsOutOfFrame(t *testing.T) {
	c := newClub(t)
	owner, scene := c.owner(), sim.NewScene(english)
	var said []string
	for ; scene.Pose.Down < 3; scene.Pose.Down += 0.25 {
		c.Show(scene.Frame().Data)
		said = append(said, fetch[struct{ Key string }](c, owner, "GET /api/aim", nil).Key)
	}
	said = slices.DeleteFunc(slices.Compact(said), func(key string) bool { return strings.HasPrefix(key, "watch.") })
	if !slices.Equal(said, []string{"web.aim.clear", "web.aim.clipped"}) {
		t.Errorf("as the board slides out of view, the advice is %q", said)
	}
}

func TestHintsWaitForAGameThatRationsThem(t *testing.T) {
	c := newClub(t)
	players := []string{"Ann", "Ben"}
	c.NewGame(players...)
	c.rack("ACTJKQX")
	c.Must(daemontest.Play("H8=A I8=T"))
	c.finish()
	review := "GET /api/games/" + c.State().Game + "/review"
	position := fields{"board": fields{"H8": "A", "I8": "T"}, "rack": "C"}
	c.NewGame(players...)
	c.want(200, `"CAT"`, c.guest(), "POST /api/hints", position)
	c.want(200, `"best"`, nobody, review, nil)

	seat := c.seat("Ann")
	for _, game := range []api.NewGame{
		{Settings: []byte(`{"tournament":true}`)},
		{Settings: []byte(`{"challenge":"double"}`)},
		{Options: []api.Options{{}, {NoHints: true}}},
		{Options: []api.Options{{HintLimit: 3}}},
	} {
		game.Players = players
		c.start(game)
		c.want(403, "until it is over", c.guest(), "POST /api/hints", position)
		c.want(403, "until it is over", seat, "POST /api/hints", position)
		c.want(403, "until it is over", nobody, review, nil)
		c.want(200, `"CAT"`, c.owner(), "POST /api/hints", position)
	}
}

func TestAGridsBlanksAreNamedAndItsLeftoversCounted(t *testing.T) {
	type traced struct {
		Answers []struct{ Record string }
		Note    string
	}
	c := newClub(t)
	grid := fields{"H8": "Q", "I8": "?", "J8": "I", "K8": "Z", "K9": "A"}
	c.want(200, `"QUIZZED"`, c.guest(), "POST /api/hints", fields{"board": grid, "rack": "ZED"})
	for scores, want := range map[string]string{
		"42 11":        `{"name":"Ann","score":42,"won":true},{"name":"Ben","score":11}`,
		"42 11 -35 -2": `{"name":"Ann","score":7},{"name":"Ben","score":9,"won":true}`,
	} {
		got := fetch[traced](c, c.guest(), "POST /api/traceback", fields{"board": grid, "players": []string{"Ann", "Ben"}, "scores": scores})
		if warned := strings.Contains(got.Note, "left over"); warned == strings.Contains(scores, "-") {
			t.Errorf("for %s the note is %q", scores, got.Note)
		}
		c.want(200, "", c.guest(), "POST /api/games", fields{"record": got.Answers[0].Record})
		c.want(200, want, nobody, "GET /api/games?word=quiz", nil)
	}
}

func TestBadInputIsNamed(t *testing.T) {
	c := newClub(t)
	owner := c.owner()
	at := fields{"H8": "A", "I8": "T"}
	for _, bad := range []struct {
		request string
		body    any
		status  int
		text    string
	}{
		{"GET /api/photo", nil, 404, "no photo"},
		{"GET /api/games/nothing", nil, 404, "no such game"},
		{"GET /api/games/..%2Fgames.db/photos/1", nil, 404, "no such game"},
		{"GET /api/games?page=0", nil, 400, "number from 1"},
		{"GET /api/games?from=yesterday", nil, 400, "not a date"},
		{"POST /api/seats", []byte("[1"), 400, "not the JSON"},
		{"POST /api/end-turn?revision=-1", []byte("x"), 400, "revision is a number"},
		{"POST /api/word-lists?name=empty.csv", []byte("Word,Meaning\r\n"), 422, "looks like a heading"},
		{"POST /api/grid", nil, 400, "photo is empty"},
		{"POST /api/grid", []byte("GIF89a"), 422, "JPEG"},
		{"POST /api/grid?language=klingon", []byte("x"), 422, "klingon"},
		{"POST /api/hints", fields{"board": fields{"Z9": "A"}, "rack": "A"}, 422, "Z9"},
		{"POST /api/hints", fields{"board": at, "rack": "A1"}, 422, "1"},
		{"POST /api/hints", fields{"board": at, "rack": "AAAAAAAAA"}, 422, "rack"},
		{"POST /api/hints", fields{"language": "danish", "rack": "AB"}, 422, "needs a word list"},
		{"POST /api/traceback", fields{"board": at, "players": []string{"Ann"}, "scores": "4"}, 422, "players"},
		{"POST /api/traceback", fields{"board": at, "players": []string{"Ann", "Ben"}, "scores": "4 x7"}, 422, "x7"},
		{"POST /api/games", fields{"record": "hello"}, 422, ""},
		{"POST /api/games", fields{"record": "x", "photo": []byte("<html>")}, 422, "not a JPEG"},
		{"POST /api/word-lists?name=../up", []byte("at\n"), 422, "name"},
		{"POST /api/text", []byte("\x89PNG\r\n\x1a\n\x00\x00\x00\x0dIHDR"), 422, "not a text file"},
		{"POST /api/text", bytes.Repeat([]byte("x"), 48<<10+1), 413, "48 KiB"},
	} {
		c.want(bad.status, bad.text, owner, bad.request, bad.body)
	}
	c.want(413, "64 KiB", nobody, "POST /api/seats", bytes.Repeat([]byte(" "), 65<<10), func(r *http.Request) { r.ContentLength = -1 })
	c.want(200, `"games":[]`, nobody, "GET /api/games", nil)
}

func (c *club) dial() net.Conn {
	c.t.Helper()
	conn, err := net.Dial("tcp", c.address())
	check(c.t, err)
	c.t.Cleanup(func() { conn.Close() })
	check(c.t, conn.SetDeadline(time.Now().Add(patience)))
	return conn
}

func statusOn(t *testing.T, conn net.Conn) int {
	t.Helper()
	got, err := http.ReadResponse(bufio.NewReader(conn), nil)
	check(t, err)
	defer got.Body.Close()
	return got.StatusCode
}

func TestAnUploadThatIsTooLargeIsRefusedUnread(t *testing.T) {
	c := newClub(t)
	login := &http.Request{Header: http.Header{}}
	login.SetBasicAuth(seats.TableUser, daemontest.Password)
	for path, limit := range map[string]int{"grid": 32 << 20, "end-turn": 32 << 20, "word-lists": 64 << 20, "games": 2 << 20} {
		conn := c.dial()
		_, err := fmt.Fprintf(conn, "POST /api/%s HTTP/1.1\r\nHost: localhost\r\nAuthorization: %s\r\nContent-Length: %d\r\n\r\n",
			path, login.Header.Get("Authorization"), limit+1)
		check(t, err)
		if status := statusOn(t, conn); status != http.StatusRequestEntityTooLarge {
			t.Errorf("%s: got %d", path, status)
		}
	}
}

func TestClientsAreLimited(t *testing.T) {
	c := newClub(t)
	var held []net.Conn
	for range 96 {
		held = append(held, c.dial())
	}
	if status := statusOn(t, c.dial()); status != http.StatusServiceUnavailable {
		t.Errorf("one connection too many: got %d", status)
	}
	for _, conn := range held {
		conn.Close()
	}
	mqtttest.Eventually(t, "room for a connection", func() bool {
		got, err := http.Get("http://" + c.address())
		return err == nil && got.Body.Close() == nil && got.StatusCode == http.StatusOK
	})

	// All are sent at once, so that however slow the machine they come too fast.
	const requests = 1000
	conn := c.dial()
	go fmt.Fprint(conn, strings.Repeat("GET /api/table HTTP/1.1\r\nHost: localhost\r\n\r\n", requests))
	replies, statuses := bufio.NewReader(conn), map[int]int{}
	for range requests {
		got, err := http.ReadResponse(replies, nil)
		check(t, err)
		got.Body.Close()
		statuses[got.StatusCode]++
	}
	if statuses[200] < 120 || statuses[429] == 0 {
		t.Errorf("the statuses were %v", statuses)
	}
}

func TestGamesComeInPages(t *testing.T) {
	type page struct {
		Games []struct{ Players []struct{ Name string } }
		More  bool
	}
	c := newClub(t)
	for i := range 25 {
		c.NewGame(fmt.Sprint("Player ", i), "Ben")
	}
	first, second := fetch[page](c, nobody, "GET /api/games", nil), fetch[page](c, nobody, "GET /api/games?page=2", nil)
	if len(first.Games) != 24 || !first.More || len(second.Games) != 1 || second.More || second.Games[0].Players[0].Name != "Player 0" {
		t.Errorf("the pages are %+v and %+v", first, second)
	}
	today := fetch[struct{ Started time.Time }](c, nobody, "GET /api/games/"+c.State().Game, nil).Started.Format(time.DateOnly)
	c.want(200, "Player 24", nobody, "GET /api/games?player=yer+24&from="+today+"&to="+today, nil)
}
