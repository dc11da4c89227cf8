package mqtt

import (
	"encoding/json"
	"maps"
	"os/exec"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

// render fills a discovery message's templates in with Jinja, as Home Assistant does, but stricter.
const render = `
import json, sys, jinja2
config, state = map(json.loads, sys.argv[1:])
assert config["device"]["identifiers"] and config["origin"]["name"]
sensors = config["components"]
assert len({s["unique_id"] for s in sensors.values() if s["platform"] == "sensor"}) == len(sensors)
jinja = jinja2.Environment(undefined=jinja2.StrictUndefined)
values = {key: jinja.from_string(s["value_template"]).render(value_json=state) for key, s in sensors.items()}
print(json.dumps({key: value for key, value in values.items() if value != "None"}))
`

func TestHomeAssistantFindsTheTable(t *testing.T) {
	f, _, home := mirrored(t, "homeassistant")
	const topic = "homeassistant/device/scrabbletron/t/config"
	config := home.Await(topic, `"state_topic":"`+prefix+`state","availability_topic":"`+prefix+`status"`)
	home.Send("homeassistant/status", "online", false)
	mqtttest.Eventually(t, "the table to announce itself again", func() bool { return len(home.Payloads(topic)) == 2 })

	players := []api.Player{{Name: "Ann", Score: 22}, {Name: "{{ 1 + 1 }}"}}
	for i, c := range []struct {
		state api.State
		want  map[string]string
	}{
		{api.State{Phase: api.PhaseIdle}, map[string]string{"phase": "idle"}},
		{
			api.State{Phase: api.PhasePlaying, Players: players, Turn: 1,
				Last: &api.Move{Words: []string{"Qi", "IT"}, Score: 22}},
			map[string]string{
				"phase": "playing", "turn": "{{ 1 + 1 }}", "last_word": "QI", "last_score": "22",
				"player_1": "Ann", "score_1": "22", "player_2": "{{ 1 + 1 }}", "score_2": "0",
			},
		},
		{api.State{Phase: api.PhaseOver, Players: players[:1]},
			map[string]string{"phase": "over", "player_1": "Ann", "score_1": "22"}},
	} {
		c.state.Revision = uint64(10 + i)
		f.Publish(api.Update{State: c.state})
		output, err := exec.Command("/usr/bin/python3", "-c", render, config,
			home.Await(prefix+"state", revision(10+i))).CombinedOutput()
		var got map[string]string
		if err != nil || json.Unmarshal(output, &got) != nil || !maps.Equal(got, c.want) {
			t.Errorf("the sensors read %s (%v), want %v", output, err, c.want)
		}
	}
}
