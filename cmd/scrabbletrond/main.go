// Scrabbletrond referees a game of Scrabble on an ordinary board, through a
// camera. Run "scrabbletrond help" for its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/gamescmd"
)

func program() cli.Program {
	return cli.Program{
		Name: "scrabbletrond", Summary: "referee a game of Scrabble through a camera", Commands: commands(),
	}
}

// commands lists the subcommands in the order that help shows them.
func commands() []cli.Command {
	return []cli.Command{
		// At the table.
		{Name: "play", Setup: playCommand,
			Summary: "Try the table in this terminal, with a drawn board or a webcam."},
		{Name: "display", Setup: displayCommand,
			Summary: "Show a table's screen on this machine, over MQTT."},
		{Name: "serve", Setup: serveCommand,
			Summary: "Referee games at the table, until stopped."},
		{Name: "demo", Setup: demoCommand,
			Summary: "Play a whole game on a drawn board, with no hardware."},

		// Photos and positions.
		{Name: "read", Args: "PHOTO", Setup: readCommand,
			Summary: "Read a whole board from one JPEG or PNG photo."},
		{Name: "hints", Args: "FILE|PHOTO|CGP", Setup: hintsCommand,
			Summary: "List the best plays in a position."},
		{Name: "judge", Args: "WORD...", Setup: judgeCommand,
			Summary: "Say whether all of some words are valid."},

		// Games and records.
		{Name: "transcribe", Args: "VIDEO|FOLDER", Setup: transcribeCommand,
			Summary: "Write down the game in a video, or in a folder with a photo of each turn."},
		{Name: "check", Args: "FILE.gcg...", Setup: checkCommand,
			Summary: "Work out every score of game records again."},
		{Name: "traceback", Args: "BOARD", Setup: tracebackCommand,
			Summary: "Find every order of play that fits a finished board and its score sheet."},
		{Name: "games", Args: "list | show ID | export ID | delete ID... | import FILE... | backup FILE | restore FILE",
			Setup:   gamesCommand,
			Summary: "List, show, export, delete, import and back up stored games.", Words: gamescmd.Verbs()},
		{Name: "review", Args: "GAME...", Setup: reviewCommand,
			Summary: "Set each turn beside the best play, or compare the words of many games."},

		// Clubs.
		{Name: "hall", Setup: hallCommand,
			Summary: "Serve one page of all the tables on a broker, with their standings."},

		// The installation.
		{Name: "doctor", Setup: doctorCommand,
			Summary: "Check the table that serve would run, and say what to do about each fault."},
		{Name: "generate", Args: "man|bash|zsh|fish|config", Setup: generateCommand, Words: generated,
			Summary: "Print the manual page, a completion script or a commented configuration file."},
		{Name: "version", Setup: versionCommand,
			Summary: "Print the version and the commit it was built from."},
	}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends a command that is slow to notice the first.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}

func run(ctx context.Context, args []string, std cli.Streams) int {
	return program().Run(ctx, args, std)
}
