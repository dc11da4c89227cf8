package hall

import (
	"encoding/csv"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

var quiet = slog.New(slog.DiscardHandler)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t testing.TB, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func openHall(t testing.TB, config Config) *Hall {
	t.Helper()
	if config.StateDir == "" {
		config.StateDir = t.TempDir()
	}
	config.Log = quiet
	h := must(Open(config))
	t.Cleanup(func() { h.Close() })
	return h
}

// openTable is a table's side of MQTT, with no referee: it says ok to every command.
func openTable(t testing.TB, id string, broker mqtt.Remote) *mqtt.Link {
	t.Helper()
	keeper := must(seats.Open(t.TempDir(), "", quiet))
	link := must(mqtt.Open(mqtt.Config{Table: id, Seats: keeper, Mirror: broker, StateDir: t.TempDir(), Discovery: "homeassistant", Log: quiet}))
	t.Cleanup(link.Close)
	link.Publish(api.Update{State: api.State{Phase: api.PhaseIdle}})
	link.Serve(func(_ api.Sender, _ api.Command, reply func(api.Reply)) { reply(api.Reply{Status: api.StatusOK}) })
	return link
}

// over is the state of a game that the first player has won.
func over(game, first string, score int, second string, against int) api.State {
	return api.State{
		Game: game, Phase: api.PhaseOver, Winners: []int{0}, Board: map[string]string{"H8": "Q", "I8": "I"},
		Players: []api.Player{{Name: first, Score: score}, {Name: second, Score: against}},
	}
}

func awaitOnline(t testing.TB, h *Hall, want map[string]bool) {
	t.Helper()
	mqtttest.Eventually(t, "the tables' status", func() bool {
		news, _, _ := h.since(0)
		got := map[string]bool{}
		for _, c := range news.Changed {
			got[c.ID] = c.Online
		}
		return reflect.DeepEqual(got, want)
	})
}

// download returns a CSV file's rows but the first, with bars between cells.
func download(h *Hall, path string) []string {
	response := httptest.NewRecorder()
	h.Handler().ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
	var rows []string
	for _, row := range must(csv.NewReader(response.Body).ReadAll())[1:] {
		rows = append(rows, strings.Join(row, "|"))
	}
	return rows
}

func awaitStandings(t testing.TB, h *Hall, want ...string) {
	t.Helper()
	var got []string
	defer func() {
		if t.Failed() {
			t.Logf("the standings are %q", got)
		}
	}()
	mqtttest.Eventually(t, strings.Join(want, ", "), func() bool {
		got = download(h, "/standings.csv")
		return slices.Equal(got, want)
	})
}

func TestTablesAreMarkedOfflineAndReturn(t *testing.T) {
	m := mqtttest.NewMosquitto(t)
	broker := mqtt.Remote{URL: m.URL()}
	h := openHall(t, Config{Broker: broker})
	openTable(t, "1", broker)
	second, third := openTable(t, "2", broker), openTable(t, "3", broker)
	m.Start()
	awaitOnline(t, h, map[string]bool{"1": true, "2": true, "3": true})
	second.Close()
	awaitOnline(t, h, map[string]bool{"1": true, "2": false, "3": true})
	m.Kill()
	awaitOnline(t, h, map[string]bool{"1": false, "2": false, "3": false})
	third.Close()
	m.Start()
	awaitOnline(t, h, map[string]bool{"1": true, "2": false, "3": false})
	mqtttest.Watch(t, mqtttest.Login(m.URL(), "", "")).Send("scrabbletron/2/status", "", true)
	awaitOnline(t, h, map[string]bool{"1": true, "3": false})
}

func TestLeavingWhileAheadGainsNoSpreadAndACopyCountsForNothing(t *testing.T) {
	broker := mqtt.Remote{URL: mqtttest.NewMosquitto(t).Start().URL()}
	table, h := openTable(t, "1", broker), openHall(t, Config{Broker: broker})
	takenUp := []api.Event{{Kind: api.EventNewGame}}
	table.Publish(api.Update{State: over("copy", "Ann", 500, "Bob", 100), Events: takenUp})
	table.Publish(api.Update{State: over("copy", "Ann", 510, "Bob", 100)})
	ahead, behind := over("a", "Ann", 100, "Bob", 300), over("b", "Ann", 50, "Bob", 20)
	ahead.Players[1].Resigned, behind.Players[1].Resigned = true, true
	table.Publish(api.Update{State: ahead})
	table.Publish(api.Update{State: behind})
	awaitStandings(t, h, "1|Ann|2|2|30|150", "2|Bob|2|0|-30|320")
}

func TestStandingsFollowTheTables(t *testing.T) {
	broker := mqtt.Remote{URL: mqtttest.NewMosquitto(t).Start().URL()}
	one, two := openTable(t, "1", broker), openTable(t, "2", broker)
	one.Publish(api.Update{State: over("a", "Ann", 400, "Bob", 300)})
	one.Publish(api.Update{State: api.State{Game: "b", Phase: api.PhasePlaying}})

	config := Config{Broker: broker, StateDir: t.TempDir(), Event: "Spring"}
	h := openHall(t, config) // too late to see that game
	awaitStandings(t, h, "1|Ann|1|1|100|400", "2|Bob|1|0|-100|300")

	friendly := over("z", "Ann", 900, "Bob", 0)
	friendly.Friendly = true
	two.Publish(api.Update{State: friendly})
	two.Publish(api.Update{State: over("a", "=1+1", 350, "ANN", 340)})
	awaitStandings(t, h, "1|Ann|2|1|90|740", "2|'=1+1|1|1|10|350", "3|Bob|1|0|-100|300")
	two.Publish(api.Update{State: api.State{Game: "a", Phase: api.PhasePlaying}}) // undone
	awaitStandings(t, h, "1|Ann|1|1|100|400", "2|Bob|1|0|-100|300")
	two.Publish(api.Update{State: over("a", "=1+1", 500, "ANN", 340)})
	want := []string{"1|'=1+1|1|1|160|500", "2|Ann|2|1|-60|740", "3|Bob|1|0|-100|300"}
	awaitStandings(t, h, want...)
	if got := download(h, "/games.csv"); !slices.Equal(got, []string{"1/a|Ann|400|1|100", "1/a|Bob|300|0|-100", "2/a|'=1+1|500|1|160", "2/a|ANN|340|0|-160"}) {
		t.Errorf("the games are %q", got)
	}
	h.Close()

	config.Event = "Summer"
	h = openHall(t, config)
	one.Publish(api.Update{State: over("b", "Bob", 310, "Ann", 300)})
	awaitOnline(t, h, map[string]bool{"1": true, "2": true})
	awaitStandings(t, h, "1|Bob|1|1|10|310", "2|Ann|1|0|-10|300")
	h.Close()

	config.Event, config.Broker.URL = "Spring", "tcp://"+mqtttest.FreeAddress(t)
	awaitStandings(t, openHall(t, config), want...)
	config.Strike = []string{"1/a"}
	awaitStandings(t, openHall(t, config), "1|'=1+1|1|1|160|500", "2|ANN|1|0|-160|340")
}

func TestNoGameIsLostWhileTheHallIsAway(t *testing.T) {
	m := mqtttest.NewMosquitto(t)
	table := daemontest.Start(t, "--broker", m.URL())
	play := func(winner string) (game string) {
		table.NewGame(winner, "Bob")
		table.Must(daemontest.Play("H8=Q I8=I"))
		table.Must(api.Command{Cmd: api.CmdResign})
		return table.Table + "/" + table.State().Game
	}
	restart := func() {
		table.Stop()
		table.Start()
	}
	lastWeek := play("Old")
	restart()
	m.Start()
	config := Config{Broker: mqtt.Remote{URL: m.URL()}, StateDir: t.TempDir()}
	h := openHall(t, config)
	mqtttest.Eventually(t, "last week's game to be set aside", func() bool { return len(download(h, "/aside.csv")) == 2 })
	awaitStandings(t, h)
	h.Close()

	m.Kill()
	play("Ann")
	play("Ann")
	table.NewGame("Cy", "Di")
	restart()
	m.Start()
	h = openHall(t, config)
	awaitStandings(t, h, "1|Ann|2|2|44|44", "2|Bob|2|0|-44|0")
	if news, _, _ := h.since(0); news.Aside != 1 || news.Gaps != nil {
		t.Errorf("%d games are aside, and %q have gaps", news.Aside, news.Gaps)
	}
	h.Close()

	config.Count = []string{lastWeek}
	awaitStandings(t, openHall(t, config), "1|Ann|2|2|44|44", "2|Old|1|1|22|22", "3|Bob|3|0|-66|0")
}

func TestResultsThatATableHasForgottenAreNoticed(t *testing.T) {
	l := must(openLedger(t.TempDir()))
	for _, step := range []struct {
		games string
		gap   bool
	}{{"a b", false}, {"b c", false}, {"e f", true}, {"f g", true}} {
		results := api.Results{Dropped: true}
		for game := range strings.FieldsSeq(step.games) {
			results.Games = append(results.Games, new(over(game, "Ann", 2, "Bob", 1)).Result())
		}
		if l.record("", 0, "1", results); l.Tables[0].Gap != step.gap {
			t.Errorf("after %s the table is %+v", step.games, l.Tables[0])
		}
	}
}

func TestRankGoesByWinsThenSpread(t *testing.T) {
	game := func(players string, winners []int, scores ...int) entry {
		return entry{Result: api.Result{Over: true, Players: strings.Fields(players), Scores: scores, Winners: winners}}
	}
	got := rank([]string{"Zoë", "Idle"}, []entry{
		game("Ann Bob", []int{0}, 301, 300),
		game("Ann ZOË", []int{0}, 200, 450), // Zoë resigned
		game("Cy Di", []int{0, 1}, 333, 333),
		game("Ed Bob Flo", []int{0}, 500, 100, 200),
	})
	want := []standing{
		{1, "Ann", 2, 2, -249, 501}, {2, "Ed", 1, 1, 300, 500}, {3, "Cy", 1, 0.5, 0, 333}, {3, "Di", 1, 0.5, 0, 333},
		{5, "Zoë", 1, 0, 250, 450}, {6, "Idle", 0, 0, 0, 0}, {7, "Flo", 1, 0, -300, 200}, {8, "Bob", 2, 0, -401, 400},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestAFaultyTableSpoilsNothing(t *testing.T) {
	m := mqtttest.NewMosquitto(t).Start()
	h := openHall(t, Config{Broker: mqtt.Remote{URL: m.URL()}})
	faulty := mqtttest.Watch(t, mqtttest.Login(m.URL(), "", ""))
	faulty.Send("scrabbletron/<b>/status", api.Online, true)
	faulty.Send("scrabbletron/x/state", "[", true)
	faulty.Send("scrabbletron/x/results", `{"games":[
		{"game":"1","over":true},
		{"game":"2","over":true,"players":["A","B"],"scores":[1]},
		{"game":"3","over":true,"players":["A","B"],"scores":[1,2],"winners":[2]},
		{"game":"4","over":true,"players":["A","B"],"scores":[1,2],"winners":[1]}]}`, true)
	awaitStandings(t, h, "1|B|1|1|1|2", "2|A|1|0|-1|1")
	awaitOnline(t, h, map[string]bool{"x": false})
}

func TestDamagedResultsAreNotOverwritten(t *testing.T) {
	for _, content := range []string{`{"games":[{`, `{"games":[{"table":"1","game":"a","over":true,"players":["A","B"]}]}`} {
		dir := t.TempDir()
		path := write(t, filepath.Join(dir, ledgerFile), content)
		if _, err := Open(Config{StateDir: dir}); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s gave %v", content, err)
		}
	}
}

func TestTablesShareTheRosterAsItIsEdited(t *testing.T) {
	broker := mqtt.Remote{URL: mqtttest.NewMosquitto(t).Start().URL()}
	path := write(t, filepath.Join(t.TempDir(), "roster.txt"), "Ann\nBob\n")
	openHall(t, Config{Broker: broker, Roster: path})
	rosters := make(chan []string, 8)
	openTable(t, "1", broker).Follow(api.TopicRoster, mqtt.Decoded(func(r api.Roster) { rosters <- r.Players }))
	if got := <-rosters; !slices.Equal(got, []string{"Ann", "Bob"}) {
		t.Fatalf("the table has %q", got)
	}
	write(t, path, "Ann\nBob\nLate Comer\n")
	for got := range rosters {
		if slices.Equal(got, []string{"Ann", "Bob", "Late Comer"}) {
			break
		}
	}
}

func TestReadRoster(t *testing.T) {
	for content, want := range map[string]string{
		"# Tuesday\n\n Ann  Lee \nSmith, Bob\na/#":                 "Ann Lee|Smith, Bob|a/#",
		"\ufeffsep=;\r\nAnn;;\r\n\"Bob \"\"B\"\", Jr\",\r\n,,\r\n": `Ann|Bob "B", Jr`,
		"Spring Open 2026\n\nName\nAnn Lee\nBo Ray\n":              "Ann Lee|Bo Ray",
		"Club night, round one\nPlayers\nAnn\nBo":                  "Ann|Bo",
		"Spring Open 2026\n\nAnn\nBo":                              "Ann|Bo",
		"Ann\n\nBo\nCy":                                            "Ann|Bo|Cy",
		"Ann\nPlayer\nBo":                                          "Ann|Player|Bo",
		"\"Smith, Ann\"\n\"#1 Fan\"\n't Hart\nA|B":                 "Smith, Ann|#1 Fan|'t Hart|A|B",

		"\"Smith, Ann\",12":               "line 1: a roster has only names; save that column alone",
		"Zo\xeb\rAnn":                     "Zoë|Ann",
		"\xff\xfeA\x00n\x00n\x00\n\x00":   "Ann",
		"Player name\r\nAnn\r\nPlayer":    "Ann|Player",
		"Ann\nBob\nANN":                   "line 3: ANN is also on line 1; give two players two names",
		"Ann\n" + strings.Repeat("x", 41): "line 2: a name is at most 40 printable characters",
		"Ann,\nBob,paid":                  "line 2: a roster has only names; save that column alone",

		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01\x00\x00": "this is not a text file: save it as plain text or CSV",
	} {
		path := write(t, filepath.Join(t.TempDir(), "roster"), content)
		names, err := readRoster(path)
		got := strings.Join(names, "|")
		if err != nil {
			got = strings.TrimPrefix(err.Error(), path+": ")
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", content, got, want)
		}
	}
}

func TestPagesBeyondTheLimitAreRefused(t *testing.T) {
	h := openHall(t, Config{Broker: mqtt.Remote{URL: "tcp://" + mqtttest.FreeAddress(t)}})
	for range maxViewers {
		h.viewers <- struct{}{}
	}
	response := httptest.NewRecorder()
	h.Handler().ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/updates", nil))
	if response.Code != http.StatusServiceUnavailable {
		t.Errorf("got %d %s", response.Code, response.Body)
	}
}

func FuzzRoster(f *testing.F) {
	f.Add([]byte("Open 2026\n\nName\n\"Smith, Ann\",\nBo;;\n# note"))
	f.Fuzz(func(t *testing.T, data []byte) {
		names, _ := parseRoster(data)
		for _, name := range names {
			if name == "" || name != strings.TrimSpace(name) {
				t.Errorf("%q is no name", name)
			}
		}
	})
}
