package main

import (
	"log/slog"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/table"
	"github.com/scrabbletron/scrabbletron/vision"
)

// A tableReader is package vision as the table wants it, which keeps OpenCV out of the table.
type tableReader struct{ *vision.Reader }

func tableReaders(log *slog.Logger) func(*board.TileSet) (table.Reader, error) {
	return func(set *board.TileSet) (table.Reader, error) {
		reader, err := vision.NewReader(set)
		if err != nil {
			return nil, err
		}
		if notice := reader.Notice(); notice != "" {
			log.Warn(notice)
		}
		return tableReader{reader}, nil
	}
}

func (r tableReader) Read(frame camera.Frame, known *board.Board) (*table.Look, error) {
	return r.look(r.Reader.Read(frame, known))
}

func (r tableReader) ReadStill(frame camera.Frame) (*table.Look, error) {
	return r.look(r.Reader.ReadStill(frame))
}

func (r tableReader) look(view *vision.View, err error) (*table.Look, error) {
	if err != nil {
		return nil, err
	}
	confirm := func(now *board.Board) { r.Confirm(view, now) }
	return &table.Look{Sight: &view.Sight, Photo: view.Photo, Annotated: view.Annotated, Confirm: confirm}, nil
}
