package web

import (
	"crypto/rand"
	"net/http"
	"strconv"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// table says where the table's topics are, and what its clocks show: a retained state has them as they were.
func (s *Server) table(c *call) error {
	state := s.Table.State()
	return c.reply(struct {
		Prefix   string     `json:"prefix"`
		Revision uint64     `json:"revision"`
		Clock    *api.Clock `json:"clock,omitempty"`
	}{api.Prefix(s.TableID), state.Revision, state.Clock})
}

func (s *Server) photo(c *call) error {
	photo := s.Table.Photo()
	if photo == nil {
		return refuse(http.StatusNotFound, "web.no_photo")
	}
	return c.send("image/jpeg", photo)
}

// endTurn presses the button, with a phone's photo in place of the camera's.
func (s *Server) endTurn(c *call) error {
	command := api.Command{ID: rand.Text(), Cmd: api.CmdEndTurn}
	if text := c.query("revision"); text != "" {
		revision, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			return refuse(http.StatusBadRequest, "web.bad_revision", "text", strconv.Quote(text))
		}
		command.Revision = &revision
	}
	photo, err := c.body("photo", maxPhotoSize)
	if err != nil {
		return err
	}
	command.Photo = photo
	return c.reply(s.Table.Do(c.Context(), c.from, command))
}

// judge looks words up for anybody, since a spectator's phone can send no command.
func (s *Server) judge(c *call) error {
	command := api.Command{Cmd: api.CmdJudge, Value: c.query("words")}
	return c.reply(s.Table.Do(c.Context(), api.Sender{Role: api.RoleTable}, command))
}

func (s *Server) takenSeats(c *call) error {
	taken := []string{}
	for _, seat := range s.Seats.Taken() {
		taken = append(taken, seat.Player)
	}
	return c.reply(api.Seats{Taken: taken})
}

func (s *Server) takeSeat(c *call) error {
	var sent struct{ Code, Player string }
	if err := c.decode(&sent, maxJSONSize); err != nil {
		return err
	}
	credential, err := s.Seats.Join(c.RemoteAddr, sent.Code, sent.Player)
	if err != nil {
		return err
	}
	return c.reply(credential)
}

func (s *Server) freeSeat(c *call) error {
	name := c.query("player")
	if c.from.Role == api.RoleSeat && name != c.from.Player {
		return refuse(http.StatusForbidden, "web.owner_frees")
	}
	s.Seats.Free(name)
	return s.takenSeats(c)
}
