package hall

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/remote/hall/pairings"
	"github.com/scrabbletron/scrabbletron/internal/remote/limit"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

const (
	minPassword = 8 // characters
	// An address may give this many wrong passwords at once, and one more each guessEvery.
	maxGuesses  = 5
	guessEvery  = 30 * time.Second
	maxOrder    = 4 << 10 // bytes of JSON
	readTimeout = time.Minute
)

// A Desk is what the director's page shows.
type Desk struct {
	Event     string             `json:"event"`
	Round     int                `json:"round"` // in play; 0 before the first
	Next      int                `json:"next"`  // 0 if no later round has a game to play
	Rounds    []int              `json:"rounds"`
	Divisions []string           `json:"divisions"`
	Players   []string           `json:"players"`
	Games     []pairings.Pairing `json:"games"` // of every round, with their results
	Reports   []GameReport       `json:"reports"`
	Absent    []string           `json:"absent"` // the tables of the round in play that are not online
}

// A director serves the routes that need the director's password.
type director struct {
	*Hall
	guessing sync.Mutex // makes checking and counting a guess one step
	guesses  *limit.Rate
}

func (h *Hall) addDirector(routes *http.ServeMux) {
	d := &director{Hall: h, guesses: limit.NewRate(guessEvery, maxGuesses)}
	type round struct{ Round int }
	type ruling struct{ Game, Ruling string }
	type division struct{ Name string }
	for pattern, serve := range map[string]http.HandlerFunc{
		"GET /director/desk":            d.serveDesk,
		"GET /director/results/{file}":  d.serveResults,
		"PUT /director/pairings/{file}": d.loadPairings,
		"POST /director/remove":         order(d, func(o division) error { return h.removeDivision(o.Name) }),
		"POST /director/round":          order(d, func(o round) error { return h.startRound(o.Round) }),
		"POST /director/result":         order(d, h.enter),
		"POST /director/ruling":         order(d, func(o ruling) error { return h.rule(o.Game, o.Ruling) }),
	} {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", "no-store")
			if status, err := d.admit(r); err != nil {
				refuse(w, status, err)
				return
			}
			serve(w, r)
		})
	}
}

// admit checks the password. A refusal asks the browser for none, so it never has one to send for another site.
func (d *director) admit(r *http.Request) (status int, err error) {
	if d.config.DirectorPassword == "" {
		return http.StatusForbidden, message.New("director.no_password")
	}
	_, password, given := r.BasicAuth()
	got, want := sha256.Sum256([]byte(password)), sha256.Sum256([]byte(d.config.DirectorPassword))
	host := limit.Host(r.RemoteAddr)
	d.guessing.Lock()
	defer d.guessing.Unlock()
	switch {
	case d.guesses.Exhausted(host): // for the right one too, or the refusal would tell them apart
		return http.StatusTooManyRequests, message.New("seats.too_many_guesses")
	case subtle.ConstantTimeCompare(got[:], want[:]) == 1:
		return http.StatusOK, nil
	case given:
		d.guesses.Allow(host)
	}
	return http.StatusUnauthorized, message.New("director.wrong_password")
}

func refuse(w http.ResponseWriter, status int, err error) {
	reply(w, status, struct {
		Error string `json:"error"`
		*message.Message
	}{err.Error(), message.Of(err)})
}

func reply(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // an error means only that the reader has gone
}

// body reads a request's, or refuses it.
func body(w http.ResponseWriter, r *http.Request, most int) (data []byte, ok bool) {
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(readTimeout)) // not every writer has one
	data, err := io.ReadAll(io.LimitReader(r.Body, int64(most)+1))
	switch {
	case err != nil:
		refuse(w, http.StatusBadRequest, message.New("web.cut_off.request"))
	case len(data) > most:
		size := message.New("web.kib", "size", most>>10)
		refuse(w, http.StatusRequestEntityTooLarge, message.New("web.too_large.request", "size", size))
	default:
		return data, true
	}
	return nil, false
}

// order serves a change whose details come as JSON.
func order[T any](d *director, apply func(T) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		data, ok := body(w, r, maxOrder)
		if !ok {
			return
		}
		var details T
		if err := json.Unmarshal(data, &details); err != nil {
			refuse(w, http.StatusBadRequest, message.New("web.bad_json", "why", err))
			return
		}
		d.change(w, r, func() error { return apply(details) })
	}
}

func (d *director) loadPairings(w http.ResponseWriter, r *http.Request) {
	data, ok := body(w, r, pairings.MaxFile)
	if !ok {
		return
	}
	file, err := pairings.Read(r.PathValue("file"), data)
	if err != nil {
		refuse(w, http.StatusUnprocessableEntity, err)
		return
	}
	d.change(w, r, func() error { return d.load(file) })
}

// change applies one under the lock, and answers with the desk once it is on disk.
func (d *director) change(w http.ResponseWriter, r *http.Request, apply func() error) {
	d.mu.Lock()
	err := apply()
	if err == nil {
		d.ledger.unsaved, d.standingsVersion = true, d.touch()
	}
	d.mu.Unlock()
	if err != nil {
		refuse(w, http.StatusUnprocessableEntity, err)
		return
	}
	if err := d.save(); err != nil {
		refuse(w, http.StatusInsufficientStorage, message.New("director.not_stored", "why", err))
		return
	}
	d.serveDesk(w, r)
}

func (d *director) serveDesk(w http.ResponseWriter, _ *http.Request) {
	d.mu.Lock()
	t, roster, online := d.tally(), d.roster, map[string]bool{}
	for id, table := range d.tables {
		online[strings.ToLower(id)] = table.online
		online[api.TableNumber(id)] = online[api.TableNumber(id)] || table.online
	}
	d.mu.Unlock()
	s := t.schedule
	desk := Desk{
		Event: s.Event, Round: s.Round, Next: t.next(), Rounds: s.rounds(), Players: s.players(roster),
		Reports: t.reports, Divisions: []string{}, Games: []pairings.Pairing{}, Absent: []string{},
	}
	for _, division := range s.Divisions {
		desk.Divisions = append(desk.Divisions, division.Name)
	}
	for _, round := range desk.Rounds {
		desk.Games = append(desk.Games, s.placed(round)...)
	}
	for _, p := range desk.Games {
		if p.Round == s.Round && p.Scores == nil && !online[strings.ToLower(p.Table)] {
			desk.Absent = append(desk.Absent, p.Table)
		}
	}
	reply(w, http.StatusOK, desk)
}

// serveResults gives a division as NAME.t or NAME.csv. It is not public, because tsh keeps passwords in its file.
func (d *director) serveResults(w http.ResponseWriter, r *http.Request) {
	d.mu.Lock()
	s := d.tally().schedule
	d.mu.Unlock()
	file := r.PathValue("file")
	form := path.Ext(file)
	i := s.division(strings.TrimSuffix(file, form))
	if i < 0 || form != ".t" && form != ".csv" {
		refuse(w, http.StatusNotFound, errStale())
		return
	}
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file}))
	if form == ".csv" {
		writeSheet(w, s.Divisions[i].Rows())
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	_, _ = w.Write(s.Divisions[i].TSH()) // an error means only that the reader has gone
}
