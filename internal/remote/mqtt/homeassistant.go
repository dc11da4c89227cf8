package mqtt

import (
	"fmt"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// discoveredPlayers is how many scores Home Assistant is told of: the most that a game can have.
const discoveredPlayers = 4

// A discovery describes the table to Home Assistant as one device.
type discovery struct {
	Device struct {
		Identifiers []string `json:"identifiers"`
		Name        string   `json:"name"`
		Model       string   `json:"model"`
	} `json:"device"`
	Origin struct {
		Name string `json:"name"`
	} `json:"origin"`
	StateTopic        string            `json:"state_topic"`
	AvailabilityTopic string            `json:"availability_topic"` // its default payloads are the table's
	Components        map[string]sensor `json:"components"`
}

type sensor struct {
	Platform string `json:"platform"`
	UniqueID string `json:"unique_id"`
	Name     string `json:"name"`
	Icon     string `json:"icon"`
	Template string `json:"value_template"`
	Unit     string `json:"unit_of_measurement,omitempty"`
}

// discover makes the table known to Home Assistant, now and whenever that starts.
func (m *mirror) discover(prefix, table string) error {
	if strings.ContainsAny(prefix, "+#\x00") {
		return fmt.Errorf("%q cannot begin a topic", prefix)
	}
	// The table has a level to itself, which an ACL can tie to its user. That level may hold no dot.
	topic := prefix + "/device/scrabbletron/" + strings.ReplaceAll(table, ".", "_") + "/config"
	payload := encode(describe(table))
	announce := func() { m.Publish(topic, payload, true) }
	announce()
	m.Subscribe[prefix+"/status"] = func(message Message) {
		if string(message.Payload) == api.Online {
			announce()
		}
	}
	return nil
}

func describe(table string) discovery {
	id := "scrabbletron_" + table
	d := discovery{
		StateTopic:        api.Prefix(table) + api.TopicState,
		AvailabilityTopic: api.Prefix(table) + api.TopicStatus,
		Components:        map[string]sensor{},
	}
	d.Device.Identifiers, d.Device.Name, d.Device.Model = []string{id}, "Scrabbletron "+table, "Scrabbletron"
	d.Origin.Name = "Scrabbletron"
	// Home Assistant shows None as unknown.
	add := func(key, name, icon, unit, value, when string) {
		d.Components[key] = sensor{
			Platform: "sensor", UniqueID: id + "_" + key, Name: name, Icon: "mdi:" + icon, Unit: unit,
			Template: "{{ value_json." + value + " if " + when + " else None }}",
		}
	}
	add("phase", "Game", "checkerboard", "", "phase", "value_json.phase")
	add("turn", "On turn", "account-clock", "", "players[value_json.turn].name",
		"value_json.phase == '"+api.PhasePlaying+"'")
	add("last_word", "Last word", "alphabetical-variant", "", "last.words[0] | upper",
		"value_json.get('last', {}).get('words')")
	add("last_score", "Last word's score", "star-outline", "points", "last.score", "value_json.get('last')")
	for i := range discoveredPlayers {
		n, player := fmt.Sprint(i+1), fmt.Sprintf("players[%d]", i)
		present := fmt.Sprintf("(value_json.players or []) | length > %d", i)
		add("player_"+n, "Player "+n, "account", "", player+".name", present)
		add("score_"+n, "Score "+n, "counter", "points", player+".score", present)
	}
	return d
}
