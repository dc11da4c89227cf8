// Package checkcmd is the check command, which works out the scores of game records again.
package checkcmd

import (
	"context"
	"fmt"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/load"
	"github.com/scrabbletron/scrabbletron/record"
)

// Options are the command's flags.
type Options struct{ Equipment load.Equipment }

// Run prints a verdict on each GCG file, and fails if any is bad.
func (o *Options) Run(ctx context.Context, paths []string, std cli.Streams) error {
	if len(paths) == 0 {
		return cli.UsageError("name one or more GCG files")
	}
	given, err := o.Equipment.Setup()
	if err != nil {
		return err
	}
	var failed error
	for _, path := range paths {
		if err := ctx.Err(); err != nil {
			return err
		}
		r, err := textfile.Parse(path, func(data []byte) (*record.Record, error) {
			return record.ParseGCG(data, given.Tiles, given.Layout)
		})
		var verdict string
		if err != nil {
			verdict, failed = "bad\t"+strings.TrimPrefix(err.Error(), path+": "), cli.ErrReported
		} else {
			verdict = "ok\t" + strings.Trim(fmt.Sprint(r.Scores()), "[]")
		}
		if _, err := fmt.Fprintf(std.Out, "%s\t%s\n", path, verdict); err != nil {
			return err
		}
	}
	return failed
}
