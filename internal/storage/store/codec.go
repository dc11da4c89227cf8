package store

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

// The types here are the stored format. They mirror the referee's, so that renaming a field there does not change
// what is on disk. A new field of the referee's needs one here too, marked omitempty or omitzero so that older games
// read as before; TestEveryFieldIsStored fails until it has one. A set-up holds its whole tile set and layout, so a
// game outlives the files they came from.

type storedSetup struct {
	Players  []storedPlayer  `json:"players"`
	Rules    storedRules     `json:"rules"`
	Language string          `json:"language"`
	Tiles    string          `json:"tiles"`
	Layout   string          `json:"layout"`
	WordList string          `json:"word_list,omitempty"`
	NoRacks  bool            `json:"no_racks,omitempty"`
	Friendly bool            `json:"friendly,omitempty"`
	From     *storedPosition `json:"from,omitempty"`

	NoBoard      bool   `json:"no_board,omitempty"`
	DealComputer bool   `json:"deal_computer,omitempty"`
	Seed         uint64 `json:"seed,omitempty"`
}

type storedPlayer struct {
	Name     string        `json:"name"`
	Options  storedOptions `json:"options,omitzero"`
	Computer int           `json:"computer,omitempty"`
}

type storedOptions struct {
	NoHints   bool          `json:"no_hints,omitempty"`
	HintLimit int           `json:"hint_limit,omitempty"`
	HintLevel lexicon.Level `json:"hint_level,omitempty"`
	PlayLevel lexicon.Level `json:"play_level,omitempty"`
	Handicap  int           `json:"handicap,omitempty"`
}

type storedRules struct {
	Name            string                `json:"name"`
	Challenge       referee.ChallengeRule `json:"challenge"`
	ChallengePoints int                   `json:"challenge_points,omitempty"`
	PerWord         bool                  `json:"per_word,omitempty"`
	FromChallenger  bool                  `json:"from_challenger,omitempty"`
	ExchangeMinimum int                   `json:"exchange_minimum,omitempty"`
	PassRounds      int                   `json:"pass_rounds,omitempty"`
	ScorelessRounds int                   `json:"scoreless_rounds,omitempty"`
	DoubleLeftover  bool                  `json:"double_leftover,omitempty"`
	BreakTies       bool                  `json:"break_ties,omitempty"`
	Clock           time.Duration         `json:"clock_ns,omitempty"`
	OvertimePoints  int                   `json:"overtime_points,omitempty"`
	OvertimeLimit   time.Duration         `json:"overtime_limit_ns,omitempty"`
	Tournament      bool                  `json:"tournament,omitempty"`
}

type storedPosition struct {
	Board     map[string]string `json:"board"`
	Scores    []int             `json:"scores"`
	Racks     []string          `json:"racks"`
	Turn      int               `json:"turn"`
	Scoreless int               `json:"scoreless"`
}

type storedEvent struct {
	Kind     referee.Kind      `json:"kind"`
	Player   int               `json:"player,omitempty"`
	Tiles    map[string]string `json:"tiles,omitempty"`
	Rack     string            `json:"rack,omitempty"`
	Returned string            `json:"returned,omitempty"`
	Count    int               `json:"count,omitempty"`
	Short    bool              `json:"short,omitempty"`
	Allowed  []string          `json:"allowed,omitempty"`
	Added    bool              `json:"added,omitempty"`
	Invalid  bool              `json:"invalid,omitempty"`
	Points   int               `json:"points,omitempty"`
	Reason   string            `json:"reason,omitempty"`
	Options  storedOptions     `json:"options,omitzero"`
	Turn     int               `json:"turn,omitempty"`
	With     *storedEvent      `json:"with,omitempty"`
	Used     []time.Duration   `json:"used_ns,omitempty"`
}

func encodeSetup(setup referee.Setup) ([]byte, error) {
	tiles, tilesErr := setup.Tiles.MarshalText()
	layout, layoutErr := setup.Layout.MarshalText()
	if err := cmp.Or(tilesErr, layoutErr); err != nil {
		return nil, err
	}
	stored := storedSetup{
		Rules: storedRules(setup.Rules), Language: setup.Tiles.Name(), Tiles: string(tiles), Layout: string(layout),
		WordList: setup.WordList, NoRacks: setup.NoRacks, Friendly: setup.Friendly,
		NoBoard: setup.NoBoard, DealComputer: setup.DealComputer, Seed: setup.Seed,
	}
	for _, player := range setup.Players {
		stored.Players = append(stored.Players,
			storedPlayer{player.Name, storedOptions(player.Options), player.Computer})
	}
	if from := setup.From; from != nil {
		stored.From = &storedPosition{
			Board:     setup.Tiles.FormatPlay(from.Board.Tiles()),
			Scores:    from.Scores,
			Turn:      from.Turn,
			Scoreless: from.Scoreless,
		}
		for _, rack := range from.Racks {
			stored.From.Racks = append(stored.From.Racks, setup.Tiles.Format(rack))
		}
	}
	return json.Marshal(stored)
}

func encodeEvent(set *board.TileSet, e referee.Event) *storedEvent {
	stored := &storedEvent{
		Kind:     e.Kind,
		Player:   e.Player,
		Tiles:    set.FormatPlay(e.Tiles),
		Rack:     set.Format(e.Rack),
		Returned: set.Format(e.Returned),
		Count:    e.Count,
		Short:    e.Short,
		Allowed:  e.Allowed,
		Added:    e.Added,
		Invalid:  e.Invalid,
		Points:   e.Points,
		Reason:   e.Reason,
		Options:  storedOptions(e.Options),
		Turn:     e.Turn,
		Used:     e.Used,
	}
	if e.With != nil {
		stored.With = encodeEvent(set, *e.With)
	}
	return stored
}

// A decoder keeps its first error, so that the fields of a game can be read without a check after each.
type decoder struct {
	set *board.TileSet
	err error
}

func decodeGame(setupJSON string, eventsJSON []string) (*referee.Game, error) {
	setup, err := decodeSetup([]byte(setupJSON))
	if err != nil {
		return nil, err
	}
	events := make([]referee.Event, len(eventsJSON))
	for i, body := range eventsJSON {
		if events[i], err = decodeEvent(setup.Tiles, []byte(body)); err != nil {
			return nil, err
		}
	}
	return referee.Restore(setup, events)
}

func decodeSetup(body []byte) (referee.Setup, error) {
	var stored storedSetup
	if err := json.Unmarshal(body, &stored); err != nil {
		return referee.Setup{}, err
	}
	set, setErr := board.ParseTileSet(stored.Language, []byte(stored.Tiles))
	layout, layoutErr := board.ParseLayout([]byte(stored.Layout))
	if err := cmp.Or(setErr, layoutErr); err != nil {
		return referee.Setup{}, err
	}
	d := decoder{set: set}
	setup := referee.Setup{
		Rules: referee.Rules(stored.Rules), Tiles: set, Layout: layout,
		WordList: stored.WordList, NoRacks: stored.NoRacks, Friendly: stored.Friendly, From: d.position(stored.From),
		NoBoard: stored.NoBoard, DealComputer: stored.DealComputer, Seed: stored.Seed,
	}
	for _, player := range stored.Players {
		setup.Players = append(setup.Players, referee.Player{
			Name: player.Name, Options: referee.Options(player.Options), Computer: player.Computer,
		})
	}
	return setup, d.err
}

func decodeEvent(set *board.TileSet, body []byte) (referee.Event, error) {
	var stored storedEvent
	d := decoder{set: set, err: json.Unmarshal(body, &stored)}
	e := d.event(&stored)
	return *e, d.err
}

func (d *decoder) note(err error) { d.err = cmp.Or(d.err, err) }

func (d *decoder) position(stored *storedPosition) *referee.Position {
	if stored == nil {
		return nil
	}
	from := &referee.Position{
		Board:     *new(board.Board).With(d.play(stored.Board)),
		Scores:    stored.Scores,
		Turn:      stored.Turn,
		Scoreless: stored.Scoreless,
	}
	for _, rack := range stored.Racks {
		from.Racks = append(from.Racks, d.rack(rack))
	}
	return from
}

func (d *decoder) event(e *storedEvent) *referee.Event {
	if e == nil {
		return nil
	}
	return &referee.Event{
		Kind:     e.Kind,
		Player:   e.Player,
		Tiles:    d.play(e.Tiles),
		Rack:     d.rack(e.Rack),
		Returned: d.rack(e.Returned),
		Count:    e.Count,
		Short:    e.Short,
		Allowed:  e.Allowed,
		Added:    e.Added,
		Invalid:  e.Invalid,
		Points:   e.Points,
		Reason:   e.Reason,
		Options:  referee.Options(e.Options),
		Turn:     e.Turn,
		With:     d.event(e.With),
		Used:     e.Used,
	}
}

func (d *decoder) rack(text string) board.Rack {
	rack, err := d.set.ParseTiles(text)
	d.note(err)
	return rack
}

// play also reads an empty square, which a Keep event can hold.
func (d *decoder) play(tiles map[string]string) board.Play {
	var play board.Play
	for name, text := range tiles {
		square, err := board.ParseSquare(name)
		d.note(err)
		tile := board.Empty
		if text != "" {
			tile, err = d.set.ParseTile(text)
			d.note(err)
		}
		play = append(play, board.Placement{Square: square, Tile: tile})
	}
	return play.Sorted()
}
