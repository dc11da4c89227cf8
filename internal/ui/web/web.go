// Package web serves the pages for phones and televisions, and the HTTP routes behind them.
//
// The live game does not pass through here: pages follow it, and send their
// commands, on the embedded broker's WebSocket. HTTP carries what MQTT suits
// badly: logins, photos, uploads and the archive. docs/web.md lists the routes.
//
// The pages are plain ES modules, embedded as they are written. A credential
// travels in the Authorization header and never in a cookie, so no other site
// can make a browser spend it.
package web

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/review"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/internal/storage/wordlists"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/ui/web/pages"
	"github.com/scrabbletron/scrabbletron/internal/watch"
	"github.com/scrabbletron/scrabbletron/record"
)

// A Table is the game in play. Package table has the contract of each method.
type Table interface {
	Do(context.Context, api.Sender, api.Command) api.Reply
	State() api.State
	Photo() []byte
}

// A Camera takes and reads photos that are not part of the game. Package watch has the contract of each method.
type Camera interface {
	Capture(ctx context.Context) ([]byte, error)
	ReadStill(ctx context.Context, set *board.TileSet, photo []byte) (api.Still, error)
}

// Config is what the pages are served from.
type Config struct {
	TableID   string
	Table     Table
	Camera    Camera
	SelfCheck SelfCheck
	Broker    http.Handler // MQTT on a WebSocket
	Seats     *seats.Keeper
	Store     *store.Store
	WordLists *wordlists.Library
	Hosts     []string // names that the table answers to, besides addresses and local names
	Log       *slog.Logger

	NewReader   func(*board.TileSet) (watch.Reader, error) // for a game that is sent as photos
	Relay       Relay                                      // nil if no phone can be the camera
	Secure      net.Listener                               // for HTTPS, or nil; the Server then owns it
	Certificate tls.Certificate
}

// A Server serves one table's pages.
type Server struct {
	Config
	http, https *http.Server
	plain       net.Addr
	reviewer    *review.Reviewer

	// What takes much memory or time goes through one of these, to leave a Pi enough for the game.
	turnPhotos, uploads, searches, aims, frames semaphore
}

// Serve starts serving on a listener, which the Server then owns.
func Serve(listener net.Listener, config Config) *Server {
	s := &Server{
		Config: config, plain: listener.Addr(), reviewer: newReviewer(config),
		turnPhotos: newSemaphore(2), uploads: newSemaphore(1), searches: newSemaphore(1), aims: newSemaphore(1),
		frames: newSemaphore(2),
	}
	s.http = &http.Server{
		Handler:           s.guard(s.routes()),
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       bodyTimeout,
		WriteTimeout:      2 * bodyTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderSize,
		ErrorLog:          slog.NewLogLogger(config.Log.Handler(), slog.LevelWarn),
	}
	go func() {
		if err := s.http.Serve(limitConnections(listener)); !errors.Is(err, http.ErrServerClosed) {
			s.Log.Error("the dashboard has stopped", "err", err)
		}
	}()
	if s.Secure != nil {
		s.serveSecurely()
	}
	return s
}

// Close gives requests a moment to finish. The WebSockets are the broker's to close.
func (s *Server) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	for _, server := range []*http.Server{s.http, s.https} {
		if server != nil && server.Shutdown(ctx) != nil {
			_ = server.Close()
		}
	}
	s.reviewer.Close()
}

// A route is a pattern, the least that a caller must be, and what answers.
type route struct {
	pattern string
	needs   access
	answer  func(*call) error
}

func (s *Server) api() []route {
	return []route{
		{"GET /api/table", anybody, s.table},
		{"GET /api/photo", anybody, s.photo},
		{"GET /api/judge", anybody, s.judge},
		{"POST /api/end-turn", player, s.turnPhotos.around(s.endTurn)},

		{"GET /api/seats", guest, s.takenSeats},
		{"POST /api/seats", anybody, s.takeSeat},
		{"DELETE /api/seats", player, s.freeSeat},
		{"POST /api/owner", anybody, s.own},

		{"GET /api/invitation", owner, s.invitation},
		{"GET /api/aim", owner, s.aims.around(s.aim)},
		{"GET /api/secure", owner, s.secureAddress},
		{"POST /api/frames", owner, s.frames.around(s.takeFrame)},
		{"DELETE /api/frames", owner, s.endFrames},
		{"GET /api/word-lists", owner, s.wordLists},
		{"POST /api/word-lists", owner, s.uploads.around(s.addWordList)},
		{"GET /api/doctor", owner, s.searches.around(s.doctor)},
		{"POST /api/trial", owner, s.trial},
		{"PUT /api/word-lists", owner, s.uploads.around(s.addWordList)},
		{"DELETE /api/word-lists", owner, s.removeWordList},
		{"GET /api/backup", owner, s.uploads.around(s.backup)},
		{"POST /api/backup", owner, s.uploads.around(s.restore)},
		{"POST /api/text", owner, s.text},

		{"GET /api/games", anybody, s.games},
		{"GET /api/games/{id}", anybody, s.replay},
		{"GET /api/games/{id}/photos/{turn}", anybody, s.turnPhoto},
		{"GET /api/games/{id}/gcg", anybody, s.export("gcg", "text/plain", record.ExportGCG)},
		{"GET /api/games/{id}/quackle", anybody, s.export("gcg", "text/plain", record.ExportQuackle)},
		{"GET /api/games/{id}/cgp", anybody, s.export("cgp", "text/plain", infallible(record.ExportCGP))},
		{"GET /api/games/{id}/csv", anybody, s.export("csv", "text/csv", infallible(record.ExportCSV))},
		{"GET /api/games/{id}/review", anybody, s.unlessRationed(s.searches.around(s.review))},
		{"GET /api/games/{id}/advice", anybody, s.unlessRationed(s.advice)},
		{"POST /api/games/{id}/advice", anybody, s.unlessRationed(s.startAdvice)},
		{"DELETE /api/games/{id}/advice", anybody, s.unlessRationed(s.cancelAdvice)},
		{"POST /api/games/{id}/advice/{turn}", anybody, s.unlessRationed(s.searches.around(s.tryAgain))},
		{"GET /api/players", anybody, s.searches.around(s.players)},

		{"POST /api/grid", guest, s.uploads.around(s.readGrid)},
		{"POST /api/transcript", guest, s.unlessRationed(s.uploads.around(s.transcript))},
		{"POST /api/traceback", guest, s.searches.around(s.traceback)},
		{"POST /api/games", guest, s.uploads.around(s.saveGame)},
		{"POST /api/hints", guest, s.unlessRationed(s.searches.around(s.hints))},
	}
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	requests := newRequestRate()
	for _, r := range s.api() {
		mux.Handle(r.pattern, s.handler(r, requests))
	}
	mux.Handle("GET /mqtt", s.Broker)
	mux.HandleFunc("GET /", pages.Table)
	return mux
}
