package web_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/emulator"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

var withWebKit = flag.Bool("webkit", false, "also play a game in WebKit, which needs a display and WebKitWebDriver")

// A webKit is the address of a WebDriver session. Go's WebDriver libraries are no longer kept, and five calls suffice.
type webKit string

type object = map[string]any

func (w webKit) call(ctx context.Context, method, path string, body object) (json.RawMessage, error) {
	sent, _ := json.Marshal(body)
	request, _ := http.NewRequestWithContext(ctx, method, string(w)+path, bytes.NewReader(sent))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil || response.StatusCode == http.StatusOK {
		return reply.Value, err
	}
	return nil, fmt.Errorf("%s: %s", path, reply.Value)
}

// evaluate puts a return before the last statement, since the pages' policy forbids eval.
func (w webKit) evaluate(ctx context.Context, script string) ([]byte, error) {
	depth, last := 0, 0
	for i, r := range script {
		switch {
		case r == '(' || r == '{':
			depth++
		case r == ')' || r == '}':
			depth--
		case r == ';' && depth == 0:
			last = i + 1
		}
	}
	body := object{"script": script[:last] + "return (" + script[last:] + ") ?? null", "args": []string{}}
	return w.call(ctx, http.MethodPost, "/execute/sync", body)
}

func (w webKit) tapAt(ctx context.Context, x, y float64) error {
	steps := []object{
		{"type": "pointerMove", "x": int(x), "y": int(y), "duration": 0},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0},
	}
	finger := object{"type": "pointer", "id": "finger", "actions": steps}
	_, err := w.call(ctx, http.MethodPost, "/actions", object{"actions": []object{finger}})
	return err
}

// webKitPhone is [club.phone] in a WebKit of its own.
func (c *club) webKitPhone(address string) *phone {
	c.t.Helper()
	listen := mqtttest.FreeAddress(c.t)
	host, port, _ := net.SplitHostPort(listen)
	driver := exec.Command("WebKitWebDriver", "--host="+host, "--port="+port)
	check(c.t, driver.Start())
	c.t.Cleanup(func() {
		_ = driver.Process.Kill()
		_ = driver.Wait()
	})
	ctx, w := context.WithoutCancel(c.t.Context()), webKit("http://"+listen)
	emulator.Eventually(c.t, func() error {
		_, err := w.call(ctx, http.MethodGet, "/status", nil)
		return err
	})
	opened, err := w.call(ctx, http.MethodPost, "/session", object{"capabilities": object{}})
	check(c.t, err)
	var session struct{ SessionID string }
	check(c.t, json.Unmarshal(opened, &session))
	w += webKit("/session/" + session.SessionID)
	c.t.Cleanup(func() { _, _ = w.call(ctx, http.MethodDelete, "", nil) })

	p := &phone{c.t, ctx, w, newWifi(c)}
	_, err = w.call(ctx, http.MethodPost, "/window/rect", object{"width": 390, "height": 900})
	check(c.t, err)
	_, err = w.call(ctx, http.MethodPost, "/url", object{"url": "http://" + p.listener.Addr().String() + "/" + address})
	check(c.t, err)
	p.has(`main[data-live=true]`)
	return p
}

func TestAWholeGameInWebKit(t *testing.T) {
	if !*withWebKit {
		t.Skip(`"make webkit" runs it`)
	}
	c := newClub(t)
	c.Show(photoOf(board.Board{}))
	ann := c.webKitPhone("")
	ann.becomeOwner(c)
	ann.fill("Player 1 (starts)", "Ann")
	ann.fill("Player 2", "Ben")
	ann.tap("Start the game", "More", "Take a seat", "Ann")
	ben := c.webKitPhone("#join=" + c.codes.JoinCode)
	ben.tap("Ben")

	game := pretendGame(t, 2, 3)
	phones, totals := []*phone{ann, ben}, []any{0, 0}
	ann.enterRack(english.Format(game.Turns[0].Rack))
	ann.tap("Hint", "Where?", "Which word?")
	ann.has(".square.hint .tile")
	for i, turn := range game.Turns {
		player := phones[turn.Player]
		if turn.Play == nil {
			player.tap("More", "Pass", "Pass: sure?")
			continue
		}
		c.Show(photoOf(turn.Board))
		player.tap("End turn")
		for square, tile := range english.FormatPlay(turn.Play) {
			if tile == strings.ToLower(tile) {
				player.sees(square)
				player.tapOn(".question .row:last-child button:last-child")
				player.keys(strings.ToUpper(tile))
			}
		}
		totals[turn.Player] = totals[turn.Player].(int) + turn.Score
		if i < len(game.Turns)-1 {
			phones[1-turn.Player].scores(fmt.Sprintf("%d %d", totals...))
		}
	}
	ann.sees("★ Winner")
	state := c.State()
	if state.Phase != api.PhaseOver || len(state.Board) != game.Turns[len(game.Turns)-1].Board.Count() {
		t.Errorf("the game is %s with %d tiles", state.Phase, len(state.Board))
	}
	ben.scores(fmt.Sprint(state.Players[0].Score, state.Players[1].Score))
	ben.tap("Replay")
	ben.has(".sheet .line")
}
