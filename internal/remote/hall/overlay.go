package hall

import (
	"time"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// onAir returns the source of an overlay's stream: one table, and only when it has changed.
func (h *Hall) onAir(id string) source {
	return func(seen uint64) (Update, uint64, <-chan struct{}) {
		h.mu.Lock()
		defer h.mu.Unlock()
		news := Update{Event: h.config.Event, Connected: h.connected, Tables: []string{}, Changed: []card{}}
		t := h.tables[id]
		if t == nil {
			return news, max(seen, 1), h.changed
		}
		news.Tables = []string{id}
		if t.state != nil {
			age := time.Since(t.heard).Milliseconds()
			news.Changed = []card{{ID: id, Online: t.online, State: broadcast(t.state), AgeMs: age, Letters: t.letters}}
		}
		return news, t.version, h.changed
	}
}

// broadcast returns what an overlay shows of a state. It lists what may pass, so that no rack does, not even the
// open ones of a friendly deal.
func broadcast(s *api.State) *api.State {
	shown := &api.State{
		Revision: s.Revision, Phase: s.Phase, Layout: s.Layout, Board: s.Board, Last: s.Last,
		Turn: s.Turn, Bag: s.Bag, Winners: s.Winners, Clock: s.Clock, Paused: s.Paused,
	}
	for _, p := range s.Players {
		shown.Players = append(shown.Players, api.Player{Name: p.Name, Score: p.Score})
	}
	return shown
}
