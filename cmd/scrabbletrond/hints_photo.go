package main

import (
	"errors"
	"io"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/record"
)

func photographedPosition([]byte, *board.TileSet, io.Writer) (*record.Position, error) {
	return nil, errors.New("this build cannot read photos")
}
