// Scrabbletrond referees a game of Scrabble on an ordinary board, through a
// camera. Run "scrabbletrond help" for its commands.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
)

// commands lists the subcommands in the order that help shows them.
func commands() []command {
	return []command{
		// At the table.
		{"play", "", "Try the table in this terminal, with a drawn board or a webcam.", playCommand},
		{"display", "", "Show a table's screen on this machine, over MQTT.", displayCommand},
		{"serve", "", "Referee games at the table, until stopped.", serveCommand},
		{"demo", "", "Play a whole game on a drawn board, with no hardware.", demoCommand},

		// Photos and positions.
		{"read", "PHOTO", "Read a whole board from one JPEG or PNG photo.", readCommand},
		{"hints", "FILE|PHOTO|CGP", "List the best plays in a position.", hintsCommand},

		// Games and records.
		{"check", "FILE.gcg...", "Work out every score of game records again.", checkCommand},
		{"traceback", "BOARD", "Find every order of play that fits a finished board and its score sheet.", tracebackCommand},
		{"games", "list | show ID | export ID | delete ID... | import FILE...", "List, show, export, delete and import stored games.", gamesCommand},
		{"review", "GAME...", "Set each turn beside the best play, or compare the words of many games.", reviewCommand},

		// Clubs.
		{"hall", "", "Serve one page of all the tables on a broker, with their standings.", hallCommand},

		// The installation.
		{"doctor", "", "Check the table that serve would run, and say what to do about each fault.", doctorCommand},
		{"generate", "man|bash|config", "Print the manual page, the completion script or a commented configuration file.", generateCommand},
		{"version", "", "Print the version and the commit it was built from.", versionCommand},
	}
}

// A command is a subcommand. Help, the manual page and completion are made from these.
type command struct {
	name    string
	args    string // what follows the flags, as usage shows it
	summary string
	// setup declares the command's flags and returns what runs once they are parsed.
	setup func(flags *flag.FlagSet) action
}

type action func(ctx context.Context, args []string, std stdio) error

// stdio is a command's streams: results go to out, all else to err.
type stdio struct {
	in       io.Reader
	out, err io.Writer
}

// A usageError is a mistake on the command line.
type usageError string

func (e usageError) Error() string { return string(e) }

// errReported ends a command with status 1 when its output has already said why.
var errReported = errors.New("failure already reported")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends a command that is slow to notice the first.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], stdio{os.Stdin, os.Stdout, os.Stderr}))
}

// run returns the exit status: 1 for a failure, 2 for a mistake on the command line.
func run(ctx context.Context, args []string, std stdio) int {
	if len(args) == 0 {
		printCommands(std.err)
		return 2
	}
	name, args := args[0], args[1:]
	switch name {
	case "help", "-h", "-help", "--help":
		if len(args) == 0 {
			printCommands(std.out)
			return 0
		}
		name, args = args[0], []string{"--help"}
	case "-version", "--version":
		name = "version"
	}
	all := commands()
	i := slices.IndexFunc(all, func(c command) bool { return c.name == name })
	if i < 0 {
		_, _ = fmt.Fprintf(std.err, "scrabbletrond: there is no command %q\n\n", name)
		printCommands(std.err)
		return 2
	}
	return all[i].run(ctx, args, std)
}

func (c command) run(ctx context.Context, args []string, std stdio) int {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	act := c.setup(flags)
	args, err := parseFlags(flags, args)
	if err == nil {
		err = act(ctx, args, std)
	}
	_, misused := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, flag.ErrHelp):
		c.printHelp(std.out, flags)
		return 0
	case misused:
		_, _ = fmt.Fprintf(std.err, "scrabbletrond %s: %v\nSee \"scrabbletrond help %[1]s\".\n", c.name, err)
		return 2
	case !errors.Is(err, errReported):
		_, _ = fmt.Fprintf(std.err, "scrabbletrond %s: %v\n", c.name, err)
	}
	return 1
}

var flagWording = strings.NewReplacer(
	"flag provided but not defined: -", "there is no flag --",
	"flag needs an argument: -", "a value must follow --",
	" for flag -", " for --", " for -", " for --")

// parseFlags accepts flags before, between and after the arguments, and returns the arguments.
func parseFlags(flags *flag.FlagSet, args []string) ([]string, error) {
	var plain []string
	for {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return nil, err
		} else if err != nil {
			return nil, usageError(flagWording.Replace(err.Error()))
		}
		rest := flags.Args()
		if used := len(args) - len(rest); len(rest) == 0 || used > 0 && args[used-1] == "--" {
			return append(plain, rest...), nil
		}
		plain, args = append(plain, rest[0]), rest[1:]
	}
}

func printCommands(w io.Writer) {
	var text strings.Builder
	text.WriteString("Scrabbletron referees a game of Scrabble through a camera.\n\nUsage: scrabbletrond COMMAND [flags]\n\n")
	for _, c := range commands() {
		fmt.Fprintf(&text, "  %-11s %s\n", c.name, c.summary)
	}
	text.WriteString("\n\"scrabbletrond help COMMAND\" lists a command's flags.\n")
	_, _ = io.WriteString(w, text.String())
}

func (c command) printHelp(w io.Writer, flags *flag.FlagSet) {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n\n%s\n\n", strings.TrimSpace("Usage: scrabbletrond "+c.name+" [flags] "+c.args), c.summary)
	flags.VisitAll(func(f *flag.Flag) {
		value, usage := flag.UnquoteUsage(f)
		if !slices.Contains([]string{"", "false", "0", "0s"}, f.DefValue) {
			usage += " (default " + f.DefValue + ")"
		}
		fmt.Fprintf(&text, "  %s\n        %s\n", strings.TrimSpace("--"+f.Name+" "+value), usage)
	})
	_, _ = io.WriteString(w, text.String())
}
