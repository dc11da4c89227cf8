package gamescmd

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/host/statedir"
	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/load"
)

const dayAndTime = "2006-01-02 15:04"

type listedGame struct {
	ID       string         `json:"id"`
	Started  time.Time      `json:"started"`
	Language string         `json:"language"`
	Rules    string         `json:"rules"`
	Friendly bool           `json:"friendly"`
	Finished bool           `json:"finished"`
	Players  []listedPlayer `json:"players"`
}

type listedPlayer struct {
	Name     string `json:"name"`
	Score    int    `json:"score"`
	Won      bool   `json:"won"`
	Computer string `json:"computer,omitempty"` // its strength
}

func (a *invocation) list([]string) error {
	if a.Query.Limit < 0 {
		return cli.UsageError("--limit cannot be negative")
	}
	// A search checks the games that it finds, but would not notice one that damage has hidden.
	if a.Query.Limit == 0 {
		if err := a.games.Check(a.ctx); err != nil {
			_, _ = fmt.Fprintln(a.Err, "scrabbletrond games:", err)
		}
	}
	found, err := a.games.Search(a.Query)
	if err != nil {
		return err
	}
	if len(found) == 0 {
		path, _ := statedir.Resolve(a.StateDir)
		_, _ = fmt.Fprintf(a.Err, "No games were found in %s.\n", path)
		return nil
	}
	if a.JSON {
		return a.listAsJSON(found)
	}
	out := tabwriter.NewWriter(a.Out, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(out, "Game\tStarted\tRules\tScores")
	for _, game := range found {
		var scores []string
		for _, player := range game.Players {
			if player.Computer > 0 {
				player.Name += " (computer)"
			}
			scores = append(scores, fmt.Sprint(player.Name, " ", player.Score))
		}
		result := strings.Join(scores, ", ")
		if game.Friendly {
			result += " (friendly deal)"
		}
		if !game.Finished {
			result += " (unfinished)"
		}
		_, _ = fmt.Fprintf(out, "%s\t%s\t%s\t%s\n",
			game.ID, game.Started.Local().Format(dayAndTime), game.Rules, result)
	}
	return out.Flush()
}

func (a *invocation) listAsJSON(found []store.Summary) error {
	for _, game := range found {
		listed := listedGame{game.ID, game.Started, game.Language, game.Rules, game.Friendly, game.Finished, nil}
		for _, player := range game.Players {
			strength := present.Strength(player.Computer)
			listed.Players = append(listed.Players, listedPlayer{player.Name, player.Score, player.Won, strength})
		}
		if err := json.NewEncoder(a.Out).Encode(listed); err != nil {
			return err
		}
	}
	return nil
}

// show prints what a spectator may know, and so no rack.
func (a *invocation) show(args []string) error {
	game, err := load.StoredGame(a.games, args[0])
	if err != nil {
		return err
	}
	state := present.Game(game.ID, game.Game)
	if a.JSON {
		return json.NewEncoder(a.Out).Encode(state)
	}
	out := tabwriter.NewWriter(a.Out, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintf(out, "Game %s, started %s\nRules: %s. Tiles: %s. Word list: %s.\n",
		game.ID, game.Started.Local().Format(dayAndTime),
		state.Rules.Name, state.Language, cmp.Or(state.WordList, "not recorded"))
	for _, player := range state.Players {
		if strength := player.Options.Computer; strength != "" {
			_, _ = fmt.Fprintf(out, "%s is the computer, at strength %s.\n", player.Name, strength)
		}
	}
	if state.Friendly {
		_, _ = fmt.Fprintln(out, "The tiles were dealt by the friendly deal.")
	}
	_, _ = fmt.Fprintf(out, "\n%s\nTurn\tPlayer\tPlace\tMove\tScore\tTotal\n",
		boardText(game.Board(), game.Setup().Tiles))
	for _, line := range state.Sheet {
		turn, move := "", line.Text
		if line.Turn > 0 {
			turn = fmt.Sprint(line.Turn)
		}
		if line.Kind == api.CmdPlay {
			move = strings.Join(line.Words, ", ")
		}
		_, _ = fmt.Fprintf(out, "%4s\t%s\t%s\t%s\t%5d\t%5d\n",
			turn, state.Players[line.Player].Name, line.Place, move, line.Score, line.Total)
	}
	_, _ = fmt.Fprintf(out, "\n%s\n", outcome(state))
	return out.Flush()
}

func boardText(b *board.Board, set *board.TileSet) string {
	var text strings.Builder
	text.WriteString("    A  B  C  D  E  F  G  H  I  J  K  L  M  N  O\n")
	for row := range board.Size {
		line := fmt.Sprintf("%2d  ", row+1)
		for column := range board.Size {
			line += fmt.Sprintf("%-3s", cmp.Or(set.Text(b[board.At(row, column)]), "."))
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

func outcome(state api.State) string {
	var scores, winners []string
	for _, player := range state.Players {
		scores = append(scores, fmt.Sprint(player.Name, " ", player.Score))
	}
	for _, winner := range state.Winners {
		winners = append(winners, state.Players[winner].Name)
	}
	text := strings.Join(scores, ", ") + ". "
	switch {
	case len(winners) == 1:
		return text + winners[0] + " won: " + state.Ending + "."
	case len(winners) > 1:
		return text + strings.Join(winners, " and ") + " tied: " + state.Ending + "."
	case state.Phase == api.PhasePlaying:
		return text + state.Players[state.Turn].Name + " is on turn."
	}
	return text + "The game is not settled yet: " + state.Ending + "."
}
