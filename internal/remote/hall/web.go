package hall

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/ui/web/pages"
)

const (
	updateGap    = 100 * time.Millisecond // changes closer than this go to a page together
	heartbeat    = 10 * time.Second       // lets a page notice a dead connection
	writeTimeout = 3 * heartbeat
)

// An Update is what has changed since a page's last one.
type Update struct {
	Event        string     `json:"event"`
	Connected    bool       `json:"connected"`
	LoginRefused bool       `json:"login_refused,omitempty"` // why it is not Connected
	Tables       []string   `json:"tables"`                  // all that there are
	Changed      []card     `json:"changed"`
	Standings    []standing `json:"standings,omitzero"`
	Aside        int        `json:"aside,omitempty"` // with Standings: the games that they leave out
	Gaps         []string   `json:"gaps,omitempty"`  // with Standings: the tables of which games may be missing
}

// A card is one table on the page.
type card struct {
	ID     string     `json:"id"`
	Online bool       `json:"online"`
	State  *api.State `json:"state,omitempty"`
	AgeMs  int64      `json:"age_ms,omitempty"` // of the state, for its clock
}

// Handler serves the page, its stream of updates and the CSV files. All of it is public, and none of it changes anything.
func (h *Hall) Handler() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /", pages.Hall)
	routes.HandleFunc("GET /updates", h.serveUpdates)
	routes.Handle("GET /standings.csv", h.sheet(func(counted, _ []entry) [][]string { return standingsRows(rank(h.roster, counted)) }))
	routes.Handle("GET /games.csv", h.sheet(func(counted, _ []entry) [][]string { return gamesRows(counted) }))
	routes.Handle("GET /aside.csv", h.sheet(func(_, aside []entry) [][]string { return gamesRows(aside) }))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		routes.ServeHTTP(w, r)
	})
}

func (h *Hall) sheet(makeRows func(counted, aside []entry) [][]string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		h.mu.Lock()
		rows := makeRows(h.games())
		h.mu.Unlock()
		w.Header().Set("Content-Type", "text/csv; charset=utf-8")
		w.Header().Set("Content-Disposition", "attachment")
		// Without a byte-order mark, Excel garbles accents. An error means only that the reader has gone.
		_, _ = fmt.Fprint(w, "\ufeff")
		_ = csv.NewWriter(w).WriteAll(rows)
	}
}

// serveUpdates streams server-sent events. A slow page gets fewer, larger updates, and nothing queues for it.
func (h *Hall) serveUpdates(w http.ResponseWriter, r *http.Request) {
	select {
	case h.viewers <- struct{}{}:
		defer func() { <-h.viewers }()
	default:
		http.Error(w, fmt.Sprintf("The hall's page is already open %d times.", maxViewers), http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	stream := http.NewResponseController(w)
	for seen := uint64(0); ; {
		news, version, changed := h.since(seen)
		payload, err := json.Marshal(news)
		if err != nil || stream.SetWriteDeadline(time.Now().Add(writeTimeout)) != nil {
			return
		}
		if _, err := fmt.Fprintf(w, "data: %s\n\n", payload); err != nil || stream.Flush() != nil {
			return
		}
		seen = version
		time.Sleep(updateGap)
		select {
		case <-changed:
		case <-time.After(heartbeat):
		case <-r.Context().Done():
			return
		}
	}
}

// since returns the changes after version seen, the version now, and a channel that closes at the next.
func (h *Hall) since(seen uint64) (Update, uint64, <-chan struct{}) {
	h.mu.Lock()
	defer h.mu.Unlock()
	news := Update{Event: h.config.Event, Connected: h.connected, Changed: []card{}}
	news.LoginRefused = !h.connected && h.loginRefused
	news.Tables = slices.AppendSeq([]string{}, maps.Keys(h.tables))
	for id, t := range h.tables {
		if t.version <= seen {
			continue
		}
		c := card{ID: id, Online: t.online, State: t.state}
		if t.state != nil {
			c.AgeMs = time.Since(t.heard).Milliseconds()
		}
		news.Changed = append(news.Changed, c)
	}
	if h.standingsVersion > seen {
		counted, aside := h.games()
		news.Standings, news.Aside, news.Gaps = rank(h.roster, counted), len(aside), h.gaps()
	}
	return news, h.version, h.changed
}
