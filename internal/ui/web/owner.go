package web

import (
	"bytes"
	"image/png"
	"net/http"

	"github.com/boombuler/barcode/qr"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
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

// invitation draws the QR code, a pixel to a module and with no margin, for the address by which the owner came.
func (s *Server) invitation(c *call) error {
	host := c.Host
	if c.TLS != nil {
		host = c.hostAt(s.plain) // players are spared the warning about the certificate
	}
	code, err := qr.Encode("http://"+host+"/#join="+s.Seats.JoinCode(), qr.M, qr.Auto)
	if err != nil {
		return unusable(err)
	}
	var picture bytes.Buffer
	if err := png.Encode(&picture, code); err != nil {
		return err
	}
	return c.reply(map[string][]byte{"qr": picture.Bytes()})
}

var aimingAdvice = map[board.Flaw]string{
	board.Clear:   "web.aim.clear",
	board.Covered: "web.aim.covered",
	board.Cropped: "web.aim.clipped",
	board.Glare:   "web.aim.glare",
	board.Dark:    "web.aim.dark",
	board.Blurred: "web.aim.blurred",
}

// aim shows what the camera sees. During a game that is the board alone, since a rack may lie beside it.
func (s *Server) aim(c *call) error {
	frame, err := s.Camera.Capture(c.Context())
	if err != nil {
		return &refusal{http.StatusServiceUnavailable, message.Of(err)}
	}
	var view cameraView
	state := s.Table.State()
	if !inPlay(state) {
		view.Frame = frame
	}
	set, err := s.WordLists.Tiles(state.Language)
	if err != nil {
		set, _ = s.WordLists.Tiles("") // a game taken up may have a set that is not on offer; any will do
	}
	still, err := s.Camera.ReadStill(c.Context(), set, frame)
	advice := message.Of(err)
	if err == nil {
		flaw := still.Sight.Flaw
		if flaw == board.Clear && still.Clipped {
			flaw = board.Cropped
		}
		advice, view.Grid = message.New(aimingAdvice[flaw]), still.Annotated
	}
	view.Advice, view.Wording = advice.String(), api.WordingOf(advice)
	return c.reply(view)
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
