package web

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/remote/limit"
	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// An access is how far a caller is trusted. Each may do what those before it may.
type access uint8

const (
	anybody access = iota
	guest          // knows the joining code
	player         // has a seat
	owner
)

// guestUser is the user name that goes with the joining code.
const guestUser = "guest"

// A call is one request to the API.
type call struct {
	*http.Request
	w    http.ResponseWriter
	from api.Sender // set by admit
}

// A refusal is an error that the caller is told of, in a sentence.
type refusal struct {
	status int
	reason *message.Message
}

func (r *refusal) Error() string { return r.reason.Error() }

// Message returns the reason.
func (r *refusal) Message() *message.Message { return r.reason }

// refuse takes a status, and then what [message.New] does.
func refuse(status int, key string, pairs ...any) error {
	return &refusal{status, message.New(key, pairs...)}
}

// unusable blames an error, if there is one, on what was sent.
func unusable(err error) error {
	if err == nil {
		return nil
	}
	return &refusal{http.StatusUnprocessableEntity, message.Of(err)}
}

func (s *Server) handler(r route, requests *limit.Rate) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		c := &call{Request: request, w: w}
		w.Header().Set("Cache-Control", "no-store")
		var err error
		if !requests.Allow(limit.Host(c.RemoteAddr)) {
			err = refuse(http.StatusTooManyRequests, "web.too_fast")
		} else if err = s.admit(c, r.needs); err == nil {
			err = r.answer(c)
		}
		if err == nil || c.Context().Err() != nil {
			return
		}
		status, reason := statusOf(err), message.Of(err)
		if status == http.StatusInternalServerError {
			s.Log.Error("a request failed", "route", r.pattern, "err", err)
			reason = message.New("web.storage_fault")
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(failure{reason.String(), api.WordingOf(reason)})
	}
}

func statusOf(err error) int {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r.status
	}
	switch {
	case errors.Is(err, seats.ErrTooManyGuesses):
		return http.StatusTooManyRequests
	case errors.Is(err, seats.ErrWrongCode), errors.Is(err, seats.ErrWrongCredential):
		return http.StatusUnauthorized
	case errors.Is(err, seats.ErrSeatTaken):
		return http.StatusConflict
	case errors.Is(err, seats.ErrNoSuchPlayer), errors.Is(err, store.ErrNoSuchGame):
		return http.StatusNotFound
	}
	return http.StatusInternalServerError
}

// admit refuses a call of less than the needed access. It sends no
// WWW-Authenticate, which would have the browser ask for a password itself.
func (s *Server) admit(c *call, needs access) error {
	if needs == anybody {
		return nil
	}
	user, password, _ := c.BasicAuth()
	switch {
	case user == "":
		return refuse(http.StatusUnauthorized, "web.needs_code")
	case user == guestUser && needs == guest:
		return s.Seats.CheckJoinCode(c.RemoteAddr, password)
	case user == guestUser:
		return refuse(http.StatusForbidden, "web.needs_seat")
	}
	who, err := s.Seats.Identify(c.RemoteAddr, seats.Credential{User: user, Password: password})
	if err != nil {
		return err
	}
	if needs == owner && who.Role == api.RoleSeat {
		return refuse(http.StatusForbidden, "web.needs_owner")
	}
	c.from = who.Sender
	return nil
}

// body reads what was sent. One that says it is too long is refused unread.
// What it is, such as "photo", is the end of its refusals' keys.
func (c *call) body(what string, limit int64) ([]byte, error) {
	size := message.New("web.kib", "size", limit>>10)
	if limit >= 1<<20 {
		size = message.New("web.mib", "size", limit>>20)
	}
	tooLarge := refuse(http.StatusRequestEntityTooLarge, "web.too_large."+what, "size", size)
	if c.ContentLength > limit {
		return nil, tooLarge
	}
	data, err := io.ReadAll(http.MaxBytesReader(c.w, c.Body, limit))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge
	} else if err != nil {
		return nil, refuse(http.StatusBadRequest, "web.cut_off."+what)
	} else if len(data) == 0 {
		return nil, refuse(http.StatusBadRequest, "web.empty."+what)
	}
	return data, nil
}

func (c *call) decode(into any, limit int64) error {
	data, err := c.body("request", limit)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return refuse(http.StatusBadRequest, "web.bad_json", "why", err)
	}
	return nil
}

func (c *call) query(name string) string { return c.URL.Query().Get(name) }

func (c *call) reply(payload any) error {
	data, err := json.Marshal(payload)
	if err != nil {
		return err
	}
	return c.send("application/json", data)
}

func (c *call) send(contentType string, data []byte) error {
	c.w.Header().Set("Content-Type", contentType)
	_, _ = c.w.Write(data) // a phone that has gone cannot be told so
	return nil
}

// attach sends a file to be saved. Its name must need no escapes.
func (c *call) attach(name, contentType string, data []byte) error {
	c.w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	return c.send(contentType, data)
}
