// Package transcribe writes down a game from a video, or from a photo of each turn, with nobody to ask.
package transcribe

import (
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/follow"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/watch"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// filmPatience spares a film the reading of most half-laid words, which nobody is waiting to see.
const filmPatience = 3 * time.Second

// MaxPhotos is the most photos of one game.
const MaxPhotos = 500

// Options say what game it is, and what reads it.
type Options struct {
	Set    *board.TileSet
	Layout *board.Layout
	Words  *lexicon.Lexicon // may be nil
	Reader watch.Reader     // with no game in its memory
	// Progress, if set, is told of each picture that was read, and how many plays there are so far.
	Progress func(at Source, plays int)
}

// A Source is the picture that showed a play.
type Source struct {
	At    time.Duration // in a video
	Name  string        // of a photo
	Photo []byte        // a JPEG of the board alone
}

// A Play is a turn, with its blanks named where the word list leaves no choice.
type Play struct {
	follow.Play
	Source    Source
	Word      board.Word
	Withdrawn bool // it was challenged off
}

// A Transcript is what was seen of a game.
type Transcript struct {
	Plays []Play // in order
	Notes []*message.Message

	options Options
}

// A scribe gathers the sightings of one game.
type scribe struct {
	Options
	game    *follow.Game
	known   *board.Board
	sources []Source // by look
	notes   []*message.Message
	upset   bool // the last sighting was ignored
}

func newScribe(o Options) *scribe {
	var isWord func([]board.Tile) bool
	if o.Words != nil {
		isWord = o.Words.Has
	}
	return &scribe{Options: o, known: &board.Board{}, game: follow.New(o.Set, o.Layout, isWord, &board.Board{})}
}

// Film transcribes a stream of pictures. After an error the transcript holds what was read so far.
func Film(shots iter.Seq2[camera.Shot, error], o Options) (*Transcript, error) {
	s := newScribe(o)
	observer := &watch.Observer{Patience: filmPatience, Doubts: 1, Reader: o.Reader}
	var last camera.Shot
	var seen *api.Sighting
	var failed error
	for shot, err := range shots {
		if failed = err; err != nil {
			break
		}
		last = shot
		if glimpse, _ := observer.Step(shot, s.known); glimpse.Sighting != nil && glimpse.Sighting != seen {
			seen = glimpse.Sighting
			s.see(seen, Source{At: seen.At})
		}
	}
	rested := s.game.Looks()
	if last.At > 0 && observer.Unread() && !errors.Is(failed, context.Canceled) {
		if seen, err := observer.Now(last, s.known); err == nil && legible(seen) {
			s.see(seen, Source{At: seen.At})
		}
	}
	t := s.transcript()
	// A film that breaks off may do so in mid-word.
	n := len(t.Plays) - 1
	if n >= 0 && t.Plays[n].Doubt == follow.Sure && (t.Plays[n].Look >= rested || failed != nil) {
		t.Plays[n].Doubt = follow.DoubtUnended
	}
	if failed == nil && s.game.Looks() == 0 {
		failed = message.New("transcribe.no_board_in_film")
	}
	return t, failed
}

// A Photo is a picture of the board after a turn, or the reason why it could not be had.
type Photo struct {
	Name string
	Data []byte
	Err  error
}

// Photos transcribes photos in their order. One that cannot be used is passed over with a note.
func Photos(ctx context.Context, photos iter.Seq[Photo], o Options) (*Transcript, error) {
	s := newScribe(o)
	observer := &watch.Observer{Reader: o.Reader}
	for photo := range photos {
		if err := ctx.Err(); err != nil {
			return s.transcript(), err
		}
		var seen *api.Sighting
		err := photo.Err
		if err == nil {
			seen, err = observer.Photo(camera.Frame{Data: photo.Data}, s.known)
		}
		switch {
		case err != nil:
			s.notes = append(s.notes, message.New("transcribe.photo_unusable", "name", photo.Name, "why", err))
		case !legible(seen):
			s.notes = append(s.notes, message.New("transcribe.photo_spoilt", "name", photo.Name))
		default:
			s.see(seen, Source{Name: photo.Name})
		}
	}
	if s.game.Looks() == 0 {
		return s.transcript(), message.New("transcribe.no_board_in_photos")
	}
	return s.transcript(), nil
}

func legible(seen *api.Sighting) bool {
	return !slices.Contains([]board.Flaw{board.Covered, board.Blurred, board.Dark}, seen.Sight.Flaw)
}

func (s *scribe) see(seen *api.Sighting, source Source) {
	if !s.game.See(seen) {
		if !s.upset {
			s.notes = append(s.notes, message.New("transcribe.upset", "where", source.String()))
		}
		s.upset = true
		return
	}
	s.upset = false
	plays := s.game.Plays()
	// The last play may yet be taken back, and if it is the first it cannot say which way is up.
	now := &board.Board{}
	for _, play := range plays {
		s.known, now = now, now.With(play.Tiles)
	}
	if n := len(plays); n == 0 {
		s.known = now
	} else if plays[n-1].Look == len(s.sources) {
		source.Photo = seen.Photo
	}
	if len(s.game.Strays()) == 0 && (len(plays) == 0 || plays[len(plays)-1].Doubt != follow.DoubtTile) {
		seen.Confirm(now)
	}
	s.sources = append(s.sources, source)
	if s.Progress != nil {
		s.Progress(source, len(plays))
	}
}

func (s *scribe) transcript() *Transcript {
	t := &Transcript{Notes: s.notes, options: s.Options}
	final := &board.Board{}
	for _, play := range s.game.Plays() {
		t.Plays = append(t.Plays, Play{Play: play})
		final = final.With(play.Tiles)
	}
	if s.Words != nil {
		s.Words.NameBlanks(final)
	}
	for _, play := range s.game.Withdrawn() {
		t.Plays = append(t.Plays, Play{Play: play, Withdrawn: true})
	}
	slices.SortStableFunc(t.Plays, func(a, b Play) int { return a.Look - b.Look })
	laid := &board.Board{}
	plays := t.Plays[:0]
	for _, play := range t.Plays {
		if play.Withdrawn && s.Layout.Check(laid, play.Tiles) != nil {
			continue
		}
		play.Tiles, play.Source = slices.Clone(play.Tiles), s.sources[play.Look]
		for i, p := range play.Tiles {
			if !play.Withdrawn {
				play.Tiles[i].Tile = final[p.Square]
			}
		}
		play.Word = laid.Words(play.Tiles)[0]
		if !play.Withdrawn {
			laid = laid.With(play.Tiles)
		}
		plays = append(plays, play)
	}
	t.Plays = plays
	if strays := s.game.Strays(); len(strays) > 0 {
		t.Notes = append(t.Notes, message.New("transcribe.strays", "count", len(strays), "square", strays[0].Square))
	}
	return t
}

// Empty returns the transcript of a game in which nothing has been played.
func Empty(o Options) *Transcript { return &Transcript{options: o} }
