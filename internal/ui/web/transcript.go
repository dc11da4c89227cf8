package web

import (
	"errors"
	"io"
	"iter"
	"mime/multipart"
	"net/http"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/transcribe"
	"github.com/scrabbletron/scrabbletron/record"
)

// The limits of a game that is sent as photos.
const (
	maxTurnPhotos     = 100
	maxTurnPhotosSize = 200 << 20
)

func sentenceOf(m *message.Message) *sentence { return &sentence{m.String(), api.WordingOf(m)} }

// transcript writes down a game from a photo of each turn. It stores nothing.
func (s *Server) transcript(c *call) error {
	set, err := s.WordLists.Tiles(c.query("language"))
	if err != nil {
		return unusable(err)
	}
	options := transcribe.Options{Set: set, Layout: s.WordLists.Layout()}
	if options.Words, err = s.WordLists.Words(set, s.WordLists.Preferred(set)); err != nil {
		return unusable(err)
	}
	players := c.URL.Query()["player"]
	if _, err := transcribe.Empty(options).Record(players); err != nil {
		return unusable(err)
	}
	c.Body = http.MaxBytesReader(c.w, c.Body, maxTurnPhotosSize)
	parts, err := c.MultipartReader()
	if err != nil {
		return refuse(http.StatusBadRequest, "web.empty.photo")
	}
	if options.Reader, err = s.NewReader(set); err != nil {
		return err
	}
	defer options.Reader.Close()
	var broken error
	read, err := transcribe.Photos(c.Context(), c.photos(parts, &broken), options)
	if broken != nil {
		return broken
	} else if err != nil {
		return unusable(err)
	}
	game, refused := read.Record(players)
	gcg, err := record.ExportGCG(game.Game, record.ExportOptions{})
	if err != nil {
		return unusable(err)
	}
	notes, plays := []sentence{}, []transcribedPlay{}
	for _, note := range append(append(read.Notes, game.Notes...), message.Of(refused)) {
		if note != nil {
			notes = append(notes, *sentenceOf(note))
		}
	}
	for _, play := range read.Plays {
		shown := transcribedPlay{
			Word: set.Format(play.Word.Tiles), Place: play.Word.Place(), Score: play.Score,
			Name: play.Source.Name, Withdrawn: play.Withdrawn,
		}
		if why := play.Check(); why != nil {
			shown.Check, shown.Photo = sentenceOf(why), play.Source.Photo
		}
		plays = append(plays, shown)
	}
	return c.reply(transcript{Plays: plays, Notes: notes, Record: string(gcg)})
}

// photos yields the parts of an upload one at a time, and leaves in broken why it stopped early.
func (c *call) photos(parts *multipart.Reader, broken *error) iter.Seq[transcribe.Photo] {
	return func(yield func(transcribe.Photo) bool) {
		connection := http.NewResponseController(c.w)
		for n := 0; ; n++ {
			// Each photo has the time of a whole request. Without that the usual limit holds.
			_ = connection.SetReadDeadline(time.Now().Add(bodyTimeout))
			_ = connection.SetWriteDeadline(time.Now().Add(2 * bodyTimeout))
			part, err := parts.NextPart()
			if errors.Is(err, io.EOF) && n > 0 {
				return
			}
			var data []byte
			if err == nil {
				data, err = io.ReadAll(io.LimitReader(part, maxPhotoSize+1))
			}
			_, tooLarge := errors.AsType[*http.MaxBytesError](err)
			switch {
			case tooLarge || n == maxTurnPhotos || len(data) > maxPhotoSize:
				*broken = refuse(http.StatusRequestEntityTooLarge, "web.too_many_photos",
					"count", maxTurnPhotos, "each", maxPhotoSize>>20, "size", maxTurnPhotosSize>>20)
				return
			case err != nil:
				*broken = refuse(http.StatusBadRequest, "web.cut_off.photo")
				return
			case !yield(transcribe.Photo{Name: part.FileName(), Data: data}):
				return
			}
		}
	}
}
