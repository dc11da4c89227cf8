package golden

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

var (
	timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:[\d.]+)?(Z|[+-]\d\d:\d\d)?)?`)
	address   = regexp.MustCompile(`127\.0\.0\.1:\d+`)
)

// begin does a step, and returns the way to observe it.
func (s *session) begin(action string) func() (lines []string, accept func()) {
	action, joinsNext := strings.CutSuffix(action, " ...")
	result := s.do(action)
	if joinsNext {
		return func() ([]string, func()) { return result(), func() {} }
	}
	return func() ([]string, func()) { return s.observe(result) }
}

// observe returns the lines of the transcript for a step as things stand: its result, and the news on each topic.
// Calling accept makes that the past, with which the next step is compared.
func (s *session) observe(result func() []string) (lines []string, accept func()) {
	s.learnNames()
	if result != nil {
		lines = result()
	}
	received, onTable := map[string]map[string][]string{}, map[string][]string{}
	for _, name := range s.order {
		c := s.clients[name]
		received[name] = c.snapshot()
		var added []string
		for _, topic := range slices.Sorted(maps.Keys(received[name])) {
			if c.shown[topic] == 0 {
				added = append(added, s.mask(topic))
			}
			news := s.news(topic, received[name][topic], c.shown[topic])
			tables, shared := onTable[topic]
			switch {
			case name == "table" && topic != "reply": // the mirror has replies of its own
				onTable[topic] = news
			case shared && c.shown[topic] == 0 && isRetained(topic):
				// A client that has just come gets the whole of what the table's client got bit by bit.
				if s.mask(last(received[name][topic])) == s.mask(last(received["table"][topic])) {
					continue
				}
			case shared && slices.Equal(news, tables):
				continue
			case shared && len(news) == 0:
				news = []string{"(nothing)"}
			}
			for _, payload := range news {
				lines = append(lines, strings.TrimPrefix(name+" ", "table ")+s.mask(topic)+" "+payload)
			}
		}
		if len(added) > 0 {
			lines = append(lines, name+" begins to get "+strings.Join(added, ", "))
		}
	}
	if s.sawReading(received["table"]["state"][s.clients["table"].shown["state"]:]) {
		lines = append(lines, "state was reading meanwhile")
	}
	return lines, func() {
		for name, topics := range received {
			for topic, payloads := range topics {
				s.clients[name].shown[topic] = len(payloads)
			}
		}
	}
}

// news returns what a topic has brought since its first few payloads.
func (s *session) news(topic string, payloads []string, shown int) (news []string) {
	decode := func(payload string) any { return s.known.decode(path.Base(topic), s.mask(payload)) }
	switch {
	case topic == "screen" || shown == len(payloads):
	case !isRetained(topic):
		for _, payload := range payloads[shown:] {
			news = append(news, encode(decode(payload)))
		}
	default:
		before, after := decode(last(payloads[:shown])), decode(last(payloads))
		if !reflect.DeepEqual(before, after) {
			news = append(news, encode(changes(before, after)))
		}
	}
	return news
}

func (s *session) sawReading(states []string) bool {
	return slices.ContainsFunc(states, func(payload string) bool {
		var state struct{ Reading bool }
		return json.Unmarshal([]byte(payload), &state) == nil && state.Reading
	})
}

// learnNames names the random values that the daemon has published.
func (s *session) learnNames() {
	var state struct {
		Game     string
		Revision uint64
	}
	var info struct {
		JoinCode  string `json:"join_code"`
		OwnerCode string `json:"owner_code"`
	}
	_ = json.Unmarshal([]byte(s.clients["table"].latest("state")), &state) // one that is not JSON fails as a payload
	_ = json.Unmarshal([]byte(s.clients["table"].latest("info")), &info)
	s.revision = state.Revision
	s.names["$join_code"], s.names["$owner_code"] = info.JoinCode, info.OwnerCode
	s.nameGame(state.Game)
}

func (s *session) nameGame(id string) {
	if id != "" && !slices.Contains(slices.Collect(maps.Values(s.names)), id) {
		s.games++
		s.names[fmt.Sprintf("$game%c", 'A'+s.games-1)] = id
	}
}

// mask puts names in the place of random values, times and ports.
func (s *session) mask(text string) string {
	for name, value := range s.names {
		if value != "" {
			// A short code can occur by chance inside a number.
			if strings.Contains(text, value) {
				text = regexp.MustCompile(`\b`+regexp.QuoteMeta(value)+`\b`).ReplaceAllLiteralString(text, name)
			}
		}
	}
	return address.ReplaceAllString(timestamp.ReplaceAllString(text, "(time)"), "(address)")
}

// expand puts the random values in the place of their names.
func (s *session) expand(text string) string {
	for name, value := range s.names {
		text = strings.ReplaceAll(text, name, value)
	}
	return strings.ReplaceAll(text, "$revision", fmt.Sprint(s.revision))
}
