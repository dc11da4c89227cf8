package hall

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

func TestBrowserClubNight(t *testing.T) {
	v := newVenue(t, "table-2")
	v.Start()
	web := mqtttest.FreeAddress(t)
	table := v.daemon("table-2", "--http", web)
	address := mqtttest.FreeAddress(t)
	runHall(t, v, address, "SCRABBLETRON_DIRECTOR_PASSWORD="+directorPassword)
	desk := openTab(t, "http://"+address+"/director")
	desk.fill("password", "wrong")
	desk.tap("Unlock")
	desk.sees(`not the director's password`)
	desk.fill("password", directorPassword)
	desk.tap("Unlock")
	desk.upload("a.t", strings.Replace(twoRounds, "1490 4", "1490 x", 1))
	desk.sees(`a.t was refused, and nothing has changed. Line 3: “x”`)
	desk.inspect("director-refused")
	desk.upload("a.t", twoRounds)
	desk.tap("Start round 1")
	desk.sees(`2 games have no result yet. Table 1 is not online\. .* 1 Cy – Di Draw for the start`)

	owner := desk // the same browser, since a second is slow to start
	owner.open("http://" + web + "/#/owner")
	var info api.Info
	owner.check(json.Unmarshal(table.Latest(api.TopicInfo), &info))
	owner.fill("code", info.OwnerCode)
	owner.tap("Unlock")
	owner.sees(`Round 1: Ann Lee starts.`)
	owner.inspect("owner-pair")
	owner.tap("Start the game")
	mqtttest.Eventually(t, "the pair's game", func() bool { return len(table.State().Players) == 2 })
	table.Must(daemontest.Play("H8=Q I8=I"))
	table.Must(api.Command{Cmd: api.CmdResign})

	desk.open("http://" + address + "/director")
	desk.sees(`1 game has no result yet.* 2 Ann Lee – Bo Ray 22–0 .* table-2 · Round 1 · Counts`)
	desk.tap("Strike")
	desk.sees(`2 games have no result yet.* table-2 · Struck`)
	desk.tap("Count")
	desk.tap("Edit: Cy, Di")
	desk.fill("score0", "350")
	desk.fill("score1", "410")
	desk.inspect("director-paper")
	desk.tap("Save")
	desk.sees(`Cy – Di From paper 350–410 .* 22–0`)
	desk.tap("Start round 2")
	desk.sees(`1 Bo Ray – Ann Lee Edit – Cy Bye \+50`)
	desk.inspect("director")

	folder := desk.downloads()
	desk.tap("Save a.t")
	mqtttest.Eventually(t, "the file with its results", func() bool {
		saved, _ := os.ReadFile(filepath.Join(folder, "a.t"))
		return strings.Contains(string(saved), "1301 3 0; 410 50; ")
	})
	public := desk
	public.open("http://" + address)
	public.sees(`Round 2 .* 1 Bo Ray – Ann Lee .* Standings .* 1 Di 2 2 \+110`)
	public.inspect("hall-round")
}

func TestBrowserOverlay(t *testing.T) {
	v := newVenue(t, "table-2")
	v.Start()
	table := v.daemon("table-2")
	address := mqtttest.FreeAddress(t)
	runHall(t, v, address)
	overlay := openTab(t, "http://"+address+"/overlay")
	overlay.resize(1280, 720)
	overlay.tap("The board of table-2")
	table.Must(api.Command{Cmd: api.CmdNewGame, NewGame: api.NewGame{
		Players: []string{"Ann <b>Lee", "Bo"}, Settings: []byte(`{"clock":600}`),
	}})
	table.Must(api.Command{Cmd: api.CmdResume})
	table.Must(daemontest.Play("H8=Q I8=I"))
	overlay.sees(`Ann <b>Lee \d+:\d\d 22 Bo to play 9:\d\d 0 Last word: QI for 22 84 in the bag$`)
	overlay.holds(`!!document.querySelector('[aria-label="H8, Q, last play"]')`)
	overlay.holds(`[document.documentElement, document.body, document.querySelector("main")]
		.every((e) => getComputedStyle(e).backgroundColor === "rgba(0, 0, 0, 0)")`)
	overlay.inspect("overlay")

	table.Must(api.Command{Cmd: api.CmdNewGame, NewGame: api.NewGame{Players: []string{"Cy", "Di"}, Friendly: true}})
	overlay.open("http://" + address + "/overlay?table=table-2")
	overlay.sees(`^Cy to play 0 Di 0 86 in the bag$`)
}
