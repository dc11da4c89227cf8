package hall

import (
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

func TestStandingsFollowTheArchiveAndCountNoGameWithoutMoves(t *testing.T) {
	m := mqtttest.NewMosquitto(t).Start()
	h := openHall(t, Config{Broker: mqtt.Remote{URL: m.URL()}, StateDir: t.TempDir()})
	table := daemontest.Start(t, "--broker", m.URL())
	play := func(first, second string, moves ...api.Command) (game string) {
		table.NewGame(first, second)
		none := api.Command{Cmd: api.CmdLeftover, Short: true}
		for _, command := range append(moves, api.Command{Cmd: api.CmdFinish}, none, none) {
			table.Must(command)
		}
		return table.State().Game
	}
	play("Eve", "Fay")
	first := play("Ann", "Bob", daemontest.Play("H8=Q I8=I"))
	play("Cy", "Di", daemontest.Play("H8=A I8=T"))
	awaitStandings(t, h, "1|Ann|1|1|22|22", "2|Cy|1|1|4|4", "3|Di|1|0|-4|0", "4|Bob|1|0|-22|0")

	table.Must(api.Command{Cmd: api.CmdAdjust, Stored: first, Player: new(1), Points: 30, Reason: "miscounted"})
	awaitStandings(t, h, "1|Bob|1|1|8|30", "2|Cy|1|1|4|4", "3|Di|1|0|-4|0", "4|Ann|1|0|-8|22")
	table.Must(api.Command{Cmd: api.CmdDeleteGame, Game: first})
	awaitStandings(t, h, "1|Cy|1|1|4|4", "2|Di|1|0|-4|0")
}
