package main

import (
	"context"
	"flag"
	"fmt"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/referee"
)

func checkCommand(flags *flag.FlagSet) action {
	equipment := equipmentFlags(flags)
	return func(ctx context.Context, paths []string, std stdio) error {
		if len(paths) == 0 {
			return usageError("name one or more GCG files")
		}
		given, err := equipment()
		if err != nil {
			return err
		}
		return checkRecords(ctx, paths, given, std)
	}
}

// equipmentFlags declares --tiles and --layout. What is not named stays nil, and so is left to the file.
func equipmentFlags(flags *flag.FlagSet) func() (referee.Setup, error) {
	tiles := flags.String("tiles", "", "the tile `set`: a built-in name or a file; by default the one that the file names, or english")
	layout := flags.String("layout", "", "a `file` of premium squares, if the board is not the standard one")
	return func() (given referee.Setup, err error) {
		if *tiles != "" {
			if given.Tiles, err = board.OpenTileSet(*tiles); err != nil {
				return given, err
			}
		}
		if *layout != "" {
			given.Layout, err = board.OpenLayout(*layout)
		}
		return given, err
	}
}

func checkRecords(ctx context.Context, paths []string, given referee.Setup, std stdio) error {
	var failed error
	for _, path := range paths {
		if err := ctx.Err(); err != nil {
			return err
		}
		r, err := textfile.Parse(path, func(data []byte) (*record.Record, error) { return record.ParseGCG(data, given.Tiles, given.Layout) })
		var verdict string
		if err != nil {
			verdict, failed = "bad\t"+strings.TrimPrefix(err.Error(), path+": "), errReported
		} else {
			verdict = "ok\t" + strings.Trim(fmt.Sprint(r.Scores()), "[]")
		}
		if _, err := fmt.Fprintf(std.out, "%s\t%s\n", path, verdict); err != nil {
			return err
		}
	}
	return failed
}
