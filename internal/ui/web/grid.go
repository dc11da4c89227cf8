package web

import (
	"bytes"
	"cmp"
	"image/jpeg"
	"net/http"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/referee"
)

const (
	sureEnough = 0.9 // a square whose best reading is less likely is marked for a look
	hintsShown = 10
)

func (s *Server) parseGrid(g grid) (*board.TileSet, *board.Board, error) {
	set, err := s.WordLists.Tiles(g.Language)
	if err != nil {
		return nil, nil, unusable(err)
	}
	tiles, err := set.ParsePlay(g.Board)
	if err != nil {
		return nil, nil, unusable(err)
	}
	return set, new(board.Board).With(tiles), nil
}

func (s *Server) readGrid(c *call) error {
	set, err := s.WordLists.Tiles(c.query("language"))
	if err != nil {
		return unusable(err)
	}
	photo, err := c.body("photo", maxPhotoSize)
	if err != nil {
		return err
	}
	still, err := s.Camera.ReadStill(c.Context(), set, photo)
	if err != nil {
		return unusable(err)
	}
	empty, err := referee.New(s.setup(set, []string{"1", "2"}))
	if err != nil {
		return unusable(err)
	}
	kit := present.Game("", empty)
	tiles, doubtful := likeliest(still.Sight, set)
	return c.reply(photoGrid{grid{set.Name(), set.FormatPlay(tiles)}, doubtful, kit.Letters, kit.Layout, still.Photo})
}

// likeliest also doubts what no game could have left: a tile that stands alone, and more of a tile than the set has.
func likeliest(sight *board.Sight, set *board.TileSet) (tiles board.Play, doubtful []string) {
	var read board.Board
	for square := range read {
		read[square], _ = sight.Squares[square].Best()
	}
	tiles, doubtful = read.Tiles(), []string{}
	all := tiles.Rack()
	for i, tile := range read {
		square := board.Square(i)
		impossible := tile != board.Empty && (!read.Touches(square) || all.Count(tile) > set.Count(tile))
		if impossible || sight.Squares[i].Of(tile) < sureEnough {
			doubtful = append(doubtful, square.String())
		}
	}
	return tiles, doubtful
}

func (s *Server) setup(set *board.TileSet, names []string) referee.Setup {
	setup := referee.Setup{Rules: referee.Home(), Tiles: set, Layout: s.WordLists.Layout()}
	for _, name := range names {
		setup.Players = append(setup.Players, referee.Player{Name: name})
	}
	return setup
}

// saveGame stores a record, with the photo of its finished board as that of its last play.
func (s *Server) saveGame(c *call) error {
	var sent struct {
		Language, Record string
		Photo            []byte
		Started          time.Time // now by default
		Once             bool      // a game that is stored already is not stored again
	}
	if err := c.decode(&sent, maxGameSize); err != nil {
		return err
	}
	if len(sent.Record) > maxRecordSize {
		return refuse(http.StatusRequestEntityTooLarge, "web.too_large.record",
			"size", message.New("web.kib", "size", maxRecordSize>>10))
	}
	if _, err := jpeg.DecodeConfig(bytes.NewReader(sent.Photo)); err != nil && sent.Photo != nil {
		return refuse(http.StatusUnprocessableEntity, "web.not_jpeg")
	}
	set, err := s.WordLists.Tiles(sent.Language)
	if err != nil {
		return unusable(err)
	}
	game, err := record.Import([]byte(sent.Record), referee.Setup{Tiles: set, Layout: s.WordLists.Layout()})
	if err != nil {
		return unusable(err)
	}
	if sent.Once {
		if id := s.storedAs(game); id != "" {
			return c.reply(map[string]string{"id": id})
		}
	}
	id, err := s.Store.AddAt(game, cmp.Or(sent.Started, time.Now()))
	if err != nil {
		return err
	}
	if plays := game.Plays(); sent.Photo != nil && len(plays) > 0 {
		if err := s.Store.SavePhoto(id, plays[len(plays)-1].Event, sent.Photo); err != nil {
			s.Log.Warn("a game was stored without its photo", "game", id, "err", err)
		}
	}
	return c.reply(map[string]string{"id": id})
}

// storedAs returns the id of a stored game with the same players and moves, or "". It looks in the archive itself,
// so that a save whose reply was lost is known even after a restart.
func (s *Server) storedAs(game *referee.Game) string {
	plays := game.Plays()
	if len(plays) == 0 {
		return ""
	}
	setup, moves := game.Setup(), record.ExportCSV(game, record.ExportOptions{})
	query := store.Query{Player: setup.Players[0].Name, Word: setup.Tiles.Word(plays[0].Words[0].Tiles)}
	found, _ := s.Store.Search(query) // a store that cannot be read will refuse the game too
	for _, summary := range found {
		stored, err := s.Store.Load(summary.ID)
		if err == nil && bytes.Equal(record.ExportCSV(stored.Game, record.ExportOptions{}), moves) {
			return stored.ID
		}
	}
	return ""
}

// solver uses the word list of that name, or the tile set's default for "".
func (s *Server) solver(set *board.TileSet, wordList string) (*hints.Solver, error) {
	words, err := s.WordLists.Words(set, cmp.Or(wordList, s.WordLists.Preferred(set)))
	if err != nil {
		return nil, unusable(err)
	}
	if words == nil {
		return nil, refuse(http.StatusUnprocessableEntity, "web.needs_list", "set", message.TileSet(set.Name()))
	}
	solver, err := s.WordLists.Solver(words)
	return solver, unusable(err)
}

func (s *Server) hints(c *call) error {
	var sent struct {
		grid
		Rack string
	}
	if err := c.decode(&sent, maxJSONSize); err != nil {
		return err
	}
	set, tiles, err := s.parseGrid(sent.grid)
	if err != nil {
		return err
	}
	rack, err := set.ParseRack(sent.Rack)
	if err != nil {
		return unusable(err)
	}
	solver, err := s.solver(set, "")
	if err != nil {
		return err
	}
	solver.Lexicon().NameBlanks(tiles)
	position := hints.Position{Board: tiles, Layout: s.WordLists.Layout(), Rack: rack}
	found, err := solver.Find(c.Context(), position, hints.Options{Top: hintsShown, Polite: true})
	if err != nil {
		return unusable(err)
	}
	plays := make([]api.Move, len(found))
	for i, hint := range found {
		plays[i] = moveOf(set, tiles, hint.Play(), hint.Score)
	}
	return c.reply(map[string]any{"plays": plays})
}

func moveOf(set *board.TileSet, before *board.Board, play board.Play, score int) api.Move {
	words := before.Words(play)
	move := api.Move{Tiles: set.FormatPlay(play), Score: score, Place: words[0].Place()}
	for _, word := range words {
		move.Words = append(move.Words, set.Word(word.Tiles))
	}
	return move
}
