// Package cli is the command line: it joins the program's subcommands to urfave/cli, which parses them and makes the
// help, the completion and the manual page. The packages below it hold what each subcommand does.
//
// A subcommand declares its flags on a standard FlagSet, because package config fills the same set from the
// environment and the settings file.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	urfave "github.com/urfave/cli/v3"
)

// The exit statuses.
const (
	statusOK = iota
	statusFailed
	statusMisused
)

// A Program is an executable and its subcommands.
type Program struct {
	Name     string
	Summary  string    // a phrase, as in the NAME section of a manual page
	Commands []Command // in the order that help shows them; one must be called "version"
}

// A Command is a subcommand.
type Command struct {
	Name    string
	Args    string   // what follows the flags, as usage shows it
	Words   []string // what completion offers as the first argument; if empty, it offers files
	Summary string   // one sentence
	// Setup declares the command's flags and returns what runs once they are parsed. It is called for every command
	// on every run, so it must do nothing else.
	Setup func(*flag.FlagSet) Action
}

// An Action runs a command with the arguments that are not flags.
type Action func(ctx context.Context, args []string, std Streams) error

// Streams are a command's input and outputs. Results go to Out, and all else to Err.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// A UsageError is a mistake on the command line or in the settings. It ends a command with status 2.
type UsageError string

func (e UsageError) Error() string { return string(e) }

// Usagef returns a UsageError, formatted as by fmt.Sprintf.
func Usagef(format string, args ...any) error { return UsageError(fmt.Sprintf(format, args...)) }

// ErrReported ends a command with status 1 and no message, for when its output has already said why.
var ErrReported = errors.New("failure already reported")

// Run runs the command line that follows the program's name, and returns the exit status: 1 for a failure, and 2 for
// a mistake on the command line. Flags take one dash or two, and may stand before, between and after the arguments.
func (p Program) Run(ctx context.Context, args []string, std Streams) int {
	status := statusOK
	root := p.tree(std, func(c *urfave.Command, err error) { status = report(std.Err, c, err) })
	if err := root.Run(ctx, append([]string{p.Name}, args...)); err != nil {
		return report(std.Err, root, err)
	}
	return status
}

// report prints why a command ended, and returns its exit status.
func report(w io.Writer, c *urfave.Command, err error) int {
	_, misused := errors.AsType[UsageError](err)
	switch {
	case err == nil:
		return statusOK
	case misused:
		help := strings.Join(append([]string{c.Root().Name, "help"}, c.Path()[1:]...), " ")
		_, _ = fmt.Fprintf(w, "%s: %v\nSee %q.\n", c.FullName(), err, help)
		return statusMisused
	case !errors.Is(err, ErrReported):
		_, _ = fmt.Fprintf(w, "%s: %v\n", c.FullName(), err)
	}
	return statusFailed
}

// flagWording spells a flag in the parser's errors with two dashes, as the help does.
var flagWording = strings.NewReplacer(
	"flag provided but not defined: -", "there is no flag --",
	"flag needs an argument: ", "a value must follow ",
	" for flag -", " for --")

// tree builds the library's commands. The one that runs hands its outcome to ended.
func (p Program) tree(std Streams, ended func(*urfave.Command, error)) *urfave.Command {
	unknown := func(_ context.Context, root *urfave.Command, name string) {
		ended(root, Usagef("there is no command %q", name))
	}
	root := &urfave.Command{
		Name: p.Name, Usage: p.Summary, UsageText: p.Name + " COMMAND [flags] [arguments]",
		Writer: std.Out, ErrWriter: std.Err,
		Flags: []urfave.Flag{
			&urfave.BoolFlag{Name: "version", Usage: "print the version", Local: true, HideDefault: true},
		},
		Before:                completeHelp,
		EnableShellCompletion: true,
		CommandNotFound:       unknown,
		ExitErrHandler:        func(context.Context, *urfave.Command, error) {}, // the default ends the process
		OnUsageError: func(_ context.Context, c *urfave.Command, err error, _ bool) error {
			ended(c, UsageError(flagWording.Replace(err.Error())))
			return nil
		},
		Action: func(ctx context.Context, root *urfave.Command) error {
			switch {
			case root.Bool("version"):
				return root.Command("version").Action(ctx, root)
			case root.Args().Present():
				unknown(ctx, root, root.Args().First())
				return nil
			}
			root.Writer = std.Err
			defer ended(root, UsageError("name a command"))
			return urfave.ShowRootCommandHelp(root)
		},
	}
	for _, c := range p.Commands {
		root.Commands = append(root.Commands, c.node(p.Name, std, ended))
	}
	return root
}

func (c Command) node(program string, std Streams, ended func(*urfave.Command, error)) *urfave.Command {
	flags := flag.NewFlagSet(c.Name, flag.ContinueOnError)
	action := c.Setup(flags)
	return &urfave.Command{
		Name: c.Name, Usage: c.Summary, UsageText: strings.TrimSpace(program + " " + c.Name + " [flags] " + c.Args),
		Flags:           libraryFlags(flags),
		HideHelpCommand: true, // "help" may be a file's name, or a word to judge
		ShellComplete:   c.complete,
		Action: func(ctx context.Context, node *urfave.Command) error {
			ended(node, action(ctx, node.Args().Slice(), std))
			return nil
		},
	}
}
