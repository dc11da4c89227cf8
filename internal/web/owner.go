package web

import (
	"bytes"
	"image/png"
	"net/http"

	"github.com/boombuler/barcode/qr"

	"github.com/scrabbletron/scrabbletron/internal/textfile"
)

func (s *Server) own(c *call) error {
	var sent struct{ Code string }
	if err := c.decode(&sent, maxJSONSize); err != nil {
		return err
	}
	credential, err := s.Seats.Own(c.RemoteAddr, sent.Code)
	if err != nil {
		return err
	}
	return c.reply(credential)
}

// joinCode draws the QR code, a pixel to a module and with no margin, for the address by which the owner came.
func (s *Server) joinCode(c *call) error {
	code, err := qr.Encode("http://"+c.Host+"/#join="+s.Seats.JoinCode(), qr.M, qr.Auto)
	if err != nil {
		return unusable(err)
	}
	var picture bytes.Buffer
	if err := png.Encode(&picture, code); err != nil {
		return err
	}
	return c.send("image/png", picture.Bytes())
}

func (s *Server) aim(c *call) error {
	picture, err := s.Table.Aim(c.Context())
	if err != nil {
		return refuse(http.StatusServiceUnavailable, "%v", err)
	}
	return c.send("image/jpeg", picture)
}

func (s *Server) addWordList(c *call) error {
	data, err := c.body("word list", maxWordListSize)
	if err != nil {
		return err
	}
	list, err := s.Shelf.Add(c.query("language"), c.query("name"), data)
	if err != nil {
		return unusable(err)
	}
	return c.reply(map[string]string{"name": list.Name()})
}

// text decodes a record for a take_up command, so that a phone reads the same encodings as the command line.
func (s *Server) text(c *call) error {
	data, err := c.body("record", maxRecordSize)
	if err != nil {
		return err
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return unusable(err)
	}
	return c.reply(map[string]string{"record": text})
}
