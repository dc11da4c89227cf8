// Package judgecmd is the judge subcommand, which says whether words are valid.
package judgecmd

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/load"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// Options are the command's flags.
type Options struct {
	Tiles, Lexicon string
	Meanings       bool
}

// Run gives one verdict for all the words, as a tournament's judge does. A list that cannot be had is a usage
// error, so that status 1 always means an invalid word.
func (o *Options) Run(_ context.Context, args []string, std cli.Streams) error {
	words := strings.Fields(strings.NewReplacer(",", " ", "[", "", "]", "").Replace(strings.Join(args, " ")))
	if len(words) == 0 {
		return cli.UsageError("name the words to judge")
	}
	list, err := o.open()
	if err != nil {
		return cli.UsageError(err.Error())
	}
	if notice := list.Notice(); notice != "" {
		_, _ = fmt.Fprintln(std.Err, notice)
	}
	var meanings strings.Builder
	for _, word := range words {
		ways := list.Spell(word)
		i := slices.IndexFunc(ways, list.Has)
		if list != nil && i < 0 {
			_, err = fmt.Fprintln(std.Out, "invalid")
			return cmp.Or(err, cli.ErrReported)
		}
		if o.Meanings && i >= 0 {
			explain(&meanings, list, ways[i])
		}
	}
	_, err = fmt.Fprint(std.Out, "valid\n", meanings.String())
	return err
}

func (o *Options) open() (*lexicon.Lexicon, error) {
	set, err := board.OpenTileSet(o.Tiles)
	if err != nil {
		return nil, fmt.Errorf("--tiles: %w", err)
	}
	list, err := lexicon.Open(cmp.Or(o.Lexicon, lexicon.BuiltinFor(set)), set, load.CacheDir())
	if err == nil && list == nil && o.Lexicon == "" {
		err = fmt.Errorf("there is no built-in word list for the %s tiles: name one with --lexicon", set.Name())
	}
	return list, err
}

func explain(out *strings.Builder, list *lexicon.Lexicon, word []board.Tile) {
	text := list.Tiles().Word(word)
	for _, m := range list.Meanings(word) {
		_, _ = fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", text, cmp.Or(m.Base, text), m.Part, m.Text)
	}
}
