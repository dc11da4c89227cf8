package hall

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/remote/hall/pairings"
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
	// With Standings: the games left out for being in no pairing, and the round in play with its pairs and results.
	Unpaired int                `json:"unpaired,omitempty"`
	Round    int                `json:"round,omitempty"`
	Games    []pairings.Pairing `json:"games,omitempty"`
}

// A card is one table on the page.
type card struct {
	ID     string     `json:"id"`
	Online bool       `json:"online"`
	State  *api.State `json:"state,omitempty"`
	AgeMs  int64      `json:"age_ms,omitempty"` // of the state, for its clock

	Letters []api.Letter `json:"letters,omitempty"` // of the game's tile set, for the board
}

// Handler serves the pages, their streams of updates and the CSV files. Only the director's routes change anything.
func (h *Hall) Handler() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /", pages.Hall)
	routes.HandleFunc("GET /updates", h.serveUpdates)
	routes.Handle("GET /standings.csv", h.sheet(func(t *tally) [][]string { return standingsRows(t.standings) }))
	routes.Handle("GET /games.csv", h.sheet(func(t *tally) [][]string { return gamesRows(t.counted) }))
	routes.Handle("GET /aside.csv", h.sheet(func(t *tally) [][]string { return gamesRows(t.aside) }))
	h.addDirector(routes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		routes.ServeHTTP(w, r)
	})
}

func (h *Hall) sheet(makeRows func(*tally) [][]string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		h.mu.Lock()
		t := h.tally()
		h.mu.Unlock()
		w.Header().Set("Content-Disposition", "attachment")
		writeSheet(w, makeRows(t))
	}
}

func writeSheet(w http.ResponseWriter, rows [][]string) {
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	// Without a byte-order mark, Excel garbles accents. An error means only that the reader has gone.
	_, _ = fmt.Fprint(w, "\ufeff")
	_ = csv.NewWriter(w).WriteAll(rows)
}

// A source returns the changes after version seen, the version now, and a channel that closes at the next change.
type source func(seen uint64) (Update, uint64, <-chan struct{})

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
	since := h.since
	if r.URL.Query().Has("table") {
		since = h.onAir(r.URL.Query().Get("table"))
	}
	var sent time.Time
	for seen := uint64(0); ; {
		news, version, changed := since(seen)
		if version != seen || time.Since(sent) >= heartbeat {
			if send(w, news) != nil {
				return
			}
			seen, sent = version, time.Now()
		}
		time.Sleep(updateGap)
		select {
		case <-changed:
		case <-time.After(heartbeat - time.Since(sent)):
		case <-r.Context().Done():
			return
		}
	}
}

func send(w http.ResponseWriter, news Update) error {
	payload, err := json.Marshal(news)
	if err != nil {
		return err
	}
	stream := http.NewResponseController(w)
	if err := stream.SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, "data: %s\n\n", payload); err != nil {
		return err
	}
	return stream.Flush()
}

// since is the source for the hall's page.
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
		c := card{ID: id, Online: t.online, State: t.state, Letters: t.letters}
		if t.state != nil {
			c.AgeMs = time.Since(t.heard).Milliseconds()
		}
		news.Changed = append(news.Changed, c)
	}
	if h.standingsVersion > seen {
		t := h.tally()
		news.Standings, news.Aside, news.Gaps = t.standings, len(t.aside)-t.unpaired, h.gaps()
		news.Unpaired, news.Round, news.Games = t.unpaired, t.schedule.Round, t.schedule.placed(t.schedule.Round)
	}
	return news, h.version, h.changed
}
