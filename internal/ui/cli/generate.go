package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	docs "github.com/urfave/cli-docs/v3"
	urfave "github.com/urfave/cli/v3"
)

// userCommands is the section of the manual that the page belongs in.
const userCommands = 1

// Manual returns the manual page in roff. The description is Markdown, and may have sections of its own.
func (p Program) Manual(description string) (string, error) {
	root := p.tree(Streams{}, nil)
	root.Description = description
	return docs.ToManWithSection(root, userCommands)
}

// Completion returns the script that completes the program's command lines in bash, zsh or fish.
func (p Program) Completion(shell string) (string, error) {
	var script strings.Builder
	root := p.tree(Streams{Out: &script, Err: io.Discard}, nil)
	// In the context of a running command, the library would make this root its child.
	err := root.Run(context.Background(), []string{p.Name, "completion", shell})
	// The script for bash evaluates the unfinished line, so a tab after "games delete ID >" would carry it out.
	return strings.Replace(script.String(), `eval "${request_comp}"`, `${request_comp}`, 1), err
}

// complete prints what may come next: flags after a dash, and the command's words before any other argument.
func (c Command) complete(ctx context.Context, node *urfave.Command) {
	urfave.DefaultCompleteWithFlags(ctx, node)
	if !node.Args().Present() {
		for _, word := range c.Words {
			_, _ = fmt.Fprintln(node.Root().Writer, word)
		}
	}
}

// completeHelp makes completion offer the commands after "help", which the library adds only as it starts to run.
func completeHelp(ctx context.Context, root *urfave.Command) (context.Context, error) {
	root.Command("help").ShellComplete = func(ctx context.Context, _ *urfave.Command) {
		urfave.DefaultCompleteWithFlags(ctx, root)
	}
	return ctx, nil
}
