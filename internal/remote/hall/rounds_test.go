package hall

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

const (
	directorPassword = "sésame ouvre-toi"
	// Ann and Bo meet in both rounds.
	twoRounds = `Lee, Ann 1620 2 2; ; board 2 1; p12 1 2
Ray, Bo 1544 1 1; ; board 2 1; p12 2 1
Cy 1490 4 0; ; board 1 0; p12 3 0
Di 1301 3 0; ; board 1 0; p12 3 0
`
)

// A night is a hall as its director sees it.
type night struct {
	*Hall
	http.Handler
	t testing.TB
}

func openNight(t testing.TB, config Config) night {
	config.DirectorPassword = directorPassword
	if config.Broker.URL == "" {
		config.Broker.URL = "tcp://" + mqtttest.FreeAddress(t)
	}
	h := openHall(t, config)
	return night{h, h.Handler(), t}
}

func (n night) try(password, route, body string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(route, " ")
	request, response := httptest.NewRequest(method, "/director/"+path, strings.NewReader(body)), httptest.NewRecorder()
	request.SetBasicAuth("director", password)
	n.ServeHTTP(response, request)
	return response
}

func (n night) do(route, body string) string {
	n.t.Helper()
	response := n.try(directorPassword, route, body)
	if response.Code != http.StatusOK {
		n.t.Fatalf("%s: %d %s", route, response.Code, response.Body)
	}
	return response.Body.String()
}

func (n night) desk() (desk Desk) {
	if err := json.Unmarshal([]byte(n.do("GET desk", "")), &desk); err != nil {
		n.t.Fatal(err)
	}
	return desk
}

// hear gives the hall a table's result as its broker would.
func (n night) hear(state api.State) {
	n.handler(n.onResults)(mqtt.Message{
		Topic: "scrabbletron/1/results", Payload: must(json.Marshal(api.Results{Games: []api.Result{state.Result()}})),
	})
}

// has checks rows of the results, and what became of each game.
func (n night) has(statuses string, rows ...string) {
	n.t.Helper()
	var got []string
	for _, report := range n.desk().Reports {
		got = append(got, fmt.Sprint(report.Status, report.Round))
	}
	if strings.Join(got, " ") != statuses {
		n.t.Errorf("the games are %q, want %q", got, statuses)
	}
	results := n.do("GET results/a.csv", "")
	for _, row := range rows {
		if !strings.Contains(results, "\n"+row+"\n") {
			n.t.Errorf("the results lack %s:\n%s", row, results)
		}
	}
}

func TestTablesAreOfferedTheirPairsAndResultsGoBackToTSH(t *testing.T) {
	config := Config{Broker: mqtt.Remote{URL: mqtttest.NewMosquitto(t).Start().URL()}, StateDir: t.TempDir()}
	n := openNight(t, config)
	one, two := openTable(t, "table-01", config.Broker), openTable(t, "2", config.Broker)
	offered := func(table *mqtt.Link, want string) {
		t.Helper()
		offers := make(chan string, 16)
		table.Follow(api.TopicRoster, mqtt.Decoded(func(r api.Roster) { offers <- fmt.Sprint(r.Pairings) }))
		mqtttest.Eventually(t, want, func() bool { return len(offers) > 0 && <-offers == want })
	}
	n.do("PUT pairings/a.t", twoRounds)
	n.do("POST round", `{"round":1}`)
	offered(one, "[{1 1 [Cy Di] true}]")
	offered(two, "[{1 2 [Ann Lee Bo Ray] false}]")
	two.Publish(api.Update{State: over("a", "Ann Lee", 401, "Bo Ray", 377)})
	one.Publish(api.Update{State: over("a", "DI", 300, "Cy", 290)})
	awaitStandings(t, n.Hall, "1|Ann Lee|1|1|24|401", "2|Di|1|1|10|300", "3|Cy|1|0|-10|290", "4|Bo Ray|1|0|-24|377")

	n.do("POST round", `{"round":2}`)
	offered(one, "[{2 1 [Bo Ray Ann Lee] false}]")
	offered(two, "[]")
	n.do("POST result", `{"round":2,"players":["Ann Lee","Bo Ray"],"scores":[350,450]}`)
	n.do("POST result", `{"round":2,"players":["Di"],"scores":[-50]}`)
	const want = `Lee, Ann               1620 2 2; 401 350; board 2 1; p12 1 2
Ray, Bo                1544 1 1; 377 450; board 2 1; p12 2 1
Cy                     1490 4 0; 290 50; board 1 0; p12 2 0
Di                     1301 3 0; 300 -50; board 1 0; p12 1 0
`
	standings := []string{"1|Bo Ray|2|1|76|827", "2|Cy|2|1|40|290", "3|Di|2|1|-40|300", "4|Ann Lee|2|1|-76|751"}
	check := func(when string) {
		t.Helper()
		if got := n.do("GET results/a.t", ""); got != want {
			t.Errorf("%s the file is\n%s", when, got)
		}
		awaitStandings(t, n.Hall, standings...)
	}
	check("at the end")
	n.Close()
	n = openNight(t, config)
	check("after a restart")
	n.do("PUT pairings/a%20(1).t", want)
	check("when it comes back from tsh")

	n.Close()
	config.Event = "Next week"
	awaitStandings(t, openNight(t, config).Hall)
	offered(one, "[]")
}

func TestEachGameFindsItsRound(t *testing.T) {
	n := openNight(t, Config{})
	n.do("PUT pairings/a.t", twoRounds)
	n.hear(over("practice", "Ann Lee", 9, "Bo Ray", 8))
	n.do("POST round", `{"round":1}`)
	n.has("unpaired0", "1,2,Ann Lee,Bo Ray,Ann Lee,,")

	// The table is out of reach until round 2, by when its first result has come on paper.
	n.do("POST result", `{"round":1,"players":["Ann Lee","Bo Ray"],"scores":[401,377]}`)
	n.do("POST round", `{"round":2}`)
	n.hear(over("first", "Ann Lee", 401, "Bo Ray", 377))
	n.has("unpaired0 counted1", "2,1,Bo Ray,Ann Lee,Bo Ray,,")
	resigned := over("second", "Lee, Ann", 200, "Bo Ray", 300)
	resigned.Players[1].Resigned = true
	n.hear(resigned)
	n.has("unpaired0 counted1 counted2", "2,1,Ann Lee,Bo Ray,Ann Lee,200,199")

	n.do("POST result", `{"round":2,"players":["Bo Ray","Ann Lee"],"scores":[1,2]}`)
	n.has("unpaired0 counted1 replaced2", "2,1,Ann Lee,Bo Ray,Ann Lee,2,1")
	n.do("POST result", `{"round":2,"players":["Bo Ray","Ann Lee"]}`)
	n.do("POST ruling", `{"game":"1/second","ruling":"strike"}`)
	n.has("unpaired0 counted1 struck0", "2,1,Bo Ray,Ann Lee,Bo Ray,,")
	n.do("POST ruling", `{"game":"1/practice","ruling":"count"}`)
	n.has("counted2 counted1 struck0", "2,1,Ann Lee,Bo Ray,Ann Lee,9,8")
}

func TestDivisionsDoNotShareTables(t *testing.T) {
	n := openNight(t, Config{})
	n.do("PUT pairings/a.t", twoRounds)
	n.do("PUT pairings/b.csv", "round,table,player,opponent\n1,1,Ed,Flo")
	n.do("POST round", `{"round":1}`)
	if desk := n.desk(); !slices.Equal(desk.Absent, []string{"1", "2", "3"}) || desk.Next != 2 {
		t.Errorf("the desk is %+v", desk)
	}
	n.do("POST remove", `{"name":"a"}`)
	if desk := n.desk(); !slices.Equal(desk.Absent, []string{"1"}) || desk.Next != 0 {
		t.Errorf("the desk is %+v", desk)
	}
}

func TestWhatIsRefusedChangesNothing(t *testing.T) {
	n := openNight(t, Config{})
	before := n.do("PUT pairings/a.t", twoRounds)
	for _, c := range [][3]string{
		{"PUT pairings/a.t", strings.Replace(twoRounds, "1490 4", "1490 x", 1), "Line 3: “x” is not"},
		{"PUT pairings/a.t", strings.Repeat("#", 4<<20+1), "too large"},
		{"POST round", `{"round":3}`, "no such round"},
		{"POST round", `[`, "not the JSON"},
		{"POST remove", `{"name":"b"}`, "no such round"},
		{"POST ruling", `{"game":"1/a","ruling":"strike"}`, "no such round"},
		{"POST result", `{"round":1,"players":["Cy","Bo Ray"],"scores":[1,2]}`, "no such round"},
		{"POST result", `{"round":1,"players":["Cy","Di"],"scores":[1]}`, "no such round"},
		{"POST result", `{"round":1,"players":["Cy","Di"],"scores":[1,40100]}`, "“40100” is not"},
		{"POST result", `{"players":["Cy"," cy"],"scores":[1,2]}`, "two players are called Cy"},
		{"GET results/a.pdf", "", "no such round"},
	} {
		response := n.try(directorPassword, c[0], c[1])
		if response.Code < 400 || !strings.Contains(response.Body.String(), c[2]) || n.do("GET desk", "") != before {
			t.Errorf("%s gave %d %s, want %q", c[0], response.Code, response.Body, c[2])
		}
	}
}

func TestOnlyTheDirectorGetsIn(t *testing.T) {
	n := openNight(t, Config{})
	for _, route := range []string{
		"GET desk", "GET results/a.t", "PUT pairings/a.t", "POST remove", "POST round", "POST result", "POST ruling",
	} {
		n.Handler = n.Hall.Handler() // with no guesses counted
		if got := n.try("", route, twoRounds).Code; got != http.StatusUnauthorized {
			t.Errorf("%s gave %d", route, got)
		}
	}
	for range maxGuesses {
		n.try("guess", "GET desk", "")
	}
	if got := n.try(directorPassword, "GET desk", "").Code; got != http.StatusTooManyRequests {
		t.Errorf("guessing on gave %d", got)
	}
	n.Handler = openHall(t, Config{Broker: n.config.Broker}).Handler()
	if got := n.try("", "GET desk", "").Code; got != http.StatusForbidden {
		t.Errorf("a hall with no password gave %d", got)
	}
	if _, err := Open(Config{DirectorPassword: "short"}); err == nil || !strings.Contains(err.Error(), "at least 8") {
		t.Errorf("a short password gave %v", err)
	}
}

func TestTheReleasedHallsResultsOpenAndTakeRulings(t *testing.T) {
	config := Config{StateDir: t.TempDir(), Event: "Spring", Strike: []string{"table-1/b"}}
	write(t, filepath.Join(config.StateDir, ledgerFile), string(must(os.ReadFile("testdata/released-results.json"))))
	n := openNight(t, config)
	awaitStandings(t, n.Hall, "1|Ann|1|1|24|401", "2|Bob|1|0|-24|377")
	n.do("POST ruling", `{"game":"table-1/a","ruling":"strike"}`)
	n.do("POST ruling", `{"game":"table-1/old","ruling":"count"}`)
	n.do("POST result", `{"players":["Ed","Cy"],"scores":[300,300]}`)
	// A second hall on the folder sees what a restart after a power cut would.
	awaitStandings(t, openNight(t, config).Hall, "1|Cy|2|1.5|10|620", "2|Ed|1|0.5|0|300", "3|Di|1|0|-10|310")
}

func TestAnOverlayIsSentNoRack(t *testing.T) {
	n := openNight(t, Config{})
	state := over("a", "Ann", 401, "Bob", 377)
	state.Friendly, state.Players[0].Rack, state.Players[1].Draw = true, []string{"Ж"}, []string{"Ж"}
	payload := must(json.Marshal(state))
	for _, table := range []string{"1", "2"} {
		n.handler(n.onState)(mqtt.Message{Topic: api.Prefix(table) + api.TopicState, Payload: payload})
	}
	news, _, _ := n.onAir("1")(0)
	if sent := string(must(json.Marshal(news))); strings.Count(sent, "401") != 1 || strings.Contains(sent, "Ж") {
		t.Errorf("it is sent %s", sent)
	}
}
