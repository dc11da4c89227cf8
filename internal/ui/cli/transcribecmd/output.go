package transcribecmd

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/transcribe"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/load"
	"github.com/scrabbletron/scrabbletron/record"
)

type output struct {
	*Options
	cli.Streams
	*transcribe.Transcript
	set *board.TileSet
}

// A line is what --json prints of a play.
type line struct {
	Tiles   map[string]string `json:"tiles"`
	Score   int               `json:"score"`
	Sure    bool              `json:"sure"`
	At      string            `json:"at"`
	Doubt   string            `json:"doubt,omitempty"`
	Picture string            `json:"picture,omitempty"`
}

func (o output) write() error {
	o.notes(o.Notes)
	pictures, picturesErr := o.flag()
	if o.JSON {
		return errors.Join(picturesErr, o.writeJSON(pictures))
	}
	game, refused := o.Record(o.names())
	o.notes(game.Notes)
	if o.Archive {
		return errors.Join(picturesErr, refused, o.archive(game))
	}
	gcg, err := record.ExportGCG(game.Game, record.ExportOptions{})
	if err == nil {
		_, err = o.Out.Write(gcg)
	}
	return errors.Join(picturesErr, refused, err)
}

func (o output) notes(notes []*message.Message) {
	for _, note := range notes {
		_, _ = fmt.Fprintln(o.Err, "Note:", note)
	}
}

// flag lists the plays that a person should check, and returns the files of their pictures, by play.
func (o output) flag() (pictures map[int]string, err error) {
	pictures = map[int]string{}
	folder := o.Pictures
	for i, play := range o.Plays {
		why := play.Check()
		if why == nil || play.Withdrawn {
			continue
		}
		text := fmt.Sprintf("Check %s %s for %d, at %s: %s",
			play.Word.Place(), o.set.Format(play.Word.Tiles), play.Score, play.Source, why)
		// A program that reads the JSON leaves nothing behind unless it names a folder.
		if folder == "" && !o.JSON && err == nil {
			folder, err = os.MkdirTemp("", "scrabbletron-plays-")
		}
		if folder != "" && play.Source.Photo != nil && err == nil {
			path := filepath.Join(folder, fmt.Sprintf("play-%02d.jpg", i+1))
			if err = errors.Join(os.MkdirAll(folder, 0o755), os.WriteFile(path, play.Source.Photo, 0o644)); err == nil {
				pictures[i] = path
				text += " (" + path + ")"
			}
		}
		_, _ = fmt.Fprintln(o.Err, text)
	}
	return pictures, err
}

func (o output) writeJSON(pictures map[int]string) error {
	lines := json.NewEncoder(o.Out)
	for i, play := range o.Plays {
		if play.Withdrawn {
			continue
		}
		err := lines.Encode(line{
			Tiles: o.set.FormatPlay(play.Tiles), Score: play.Score, Sure: play.Check() == nil,
			At: play.Source.String(), Doubt: string(play.Doubt), Picture: pictures[i],
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (o output) archive(game transcribe.Record) error {
	games, err := load.Store(o.StateDir, true)
	if err != nil {
		return err
	}
	defer games.Close()
	id, err := games.Add(game.Game)
	if err != nil {
		return err
	}
	for i, event := range game.Events {
		if photo := o.Plays[i].Source.Photo; photo != nil && err == nil {
			err = games.SavePhoto(id, event, photo)
		}
	}
	_, printErr := fmt.Fprintln(o.Out, id)
	return errors.Join(err, printErr)
}
