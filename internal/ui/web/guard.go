package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/remote/limit"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// localSuffixes are never in the public DNS, so no outside site can point one at the table.
var localSuffixes = []string{".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal", ".localdomain"}

// guard refuses what a page from elsewhere could make a phone send: a request
// with its Origin, or one under its own name, pointed at the table's address.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("X-Content-Type-Options", "nosniff")
		switch {
		case !s.answersTo(r.Host):
			http.Error(w, "The table does not answer to this name. Use its address, or add the name to --http-names.", http.StatusMisdirectedRequest)
			return
		case !sameOrigin(r):
			http.Error(w, "The table answers only its own pages.", http.StatusForbidden)
			return
		}
		// Older Safari does not count a WebSocket as 'self'.
		header.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "+
			"connect-src 'self' ws://"+r.Host+" wss://"+r.Host+"; "+
			"base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin")
		next.ServeHTTP(w, r)
	})
}

func (s *Server) answersTo(host string) bool {
	name := strings.TrimSuffix(strings.ToLower(limit.Host(host)), ".")
	if _, err := netip.ParseAddr(strings.Trim(name, "[]")); err == nil {
		return true
	}
	if name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789.-_") != "" {
		return false
	}
	return !strings.Contains(name, ".") ||
		slices.ContainsFunc(localSuffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) }) ||
		slices.ContainsFunc(s.Hosts, func(known string) bool { return strings.EqualFold(known, name) })
}

func sameOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" {
		return true
	}
	from, err := url.Parse(origin)
	return err == nil && strings.EqualFold(from.Host, r.Host)
}

// unlessRationed keeps the word list's help from all but the owner while the game in play rations it.
func (s *Server) unlessRationed(answer func(*call) error) func(*call) error {
	return func(c *call) error {
		if rationsHelp(s.Table.State()) && s.admit(c, owner) != nil {
			return refuse(http.StatusForbidden, "web.rationed")
		}
		return answer(c)
	}
}

func inPlay(state api.State) bool {
	return state.Phase != api.PhaseIdle && state.Phase != api.PhaseOver
}

func rationsHelp(state api.State) bool {
	if !inPlay(state) {
		return false
	}
	return state.Rules.Tournament || state.Rules.Challenge != "void" ||
		slices.ContainsFunc(state.Players, func(p api.Player) bool {
			return p.Options.NoHints || p.Options.HintLimit > 0
		})
}
