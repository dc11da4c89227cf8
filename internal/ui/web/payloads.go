package web

import (
	"time"

	"github.com/scrabbletron/scrabbletron/internal/analysis"
	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/review"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/internal/storage/wordlists"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// Payloads has a field for each JSON payload that the table's pages read or write.
// scripts/web-types.sh makes the pages' types from it.
type Payloads struct {
	State      api.State
	Hand       api.Hand
	Info       api.Info
	Roster     api.Roster
	Seats      api.Seats
	Command    api.Command
	Reply      api.Reply
	Credential seats.Credential
	Career     store.Career
	Failure    failure
	GameList   gameList
	Replay     replay
	GameReview gameReview
	Status     review.Status
	Attempt    review.Attempt
	PhotoGrid  photoGrid
	Traceback  traceback
	CameraView cameraView
	AddedList  addedList
	Transcript transcript
	FrameTaken frameTaken
	CheckUp    checkUp
	KeyTrial   keyTrial
	Listing    wordlists.Listing
	Restored   store.Restored
}

// A failure is the body of every response with an error's status.
type failure struct {
	Error       string `json:"error"`
	api.Wording        // of Error
}

type gameList struct {
	Games []gameSummary `json:"games"`
	More  bool          `json:"more"` // another page follows
}

type gameSummary struct {
	ID       string        `json:"id"`
	Started  time.Time     `json:"started"`
	Language string        `json:"language"`
	Finished bool          `json:"finished"`
	Friendly bool          `json:"friendly,omitempty"`
	Players  []playerScore `json:"players"`
}

type playerScore struct {
	Name     string `json:"name"`
	Score    int    `json:"score"`
	Won      bool   `json:"won,omitempty"`
	Computer int    `json:"computer,omitempty"`
}

type replay struct {
	Started time.Time `json:"started"`
	State   api.State `json:"state"`
	Photos  []int     `json:"photos"` // the turns that have one

	Version      int        `json:"version"` // for a correction to name
	FromPosition bool       `json:"from_position,omitempty"`
	Notes        []gameNote `json:"notes,omitempty"`
}

type gameNote struct {
	After int    `json:"after"` // how many lines of the sheet stand above it
	Text  string `json:"text"`
}

type gameReview struct {
	*analysis.Review
	Chart []byte `json:"chart,omitempty"` // an SVG
}

// A grid is a board that was read from a photo, and perhaps fixed since.
type grid struct {
	Language string            `json:"language"`
	Board    map[string]string `json:"board"`
}

// A photoGrid is a grid as it was read, with all that a page needs to show and fix it.
type photoGrid struct {
	grid
	Doubtful []string     `json:"doubtful"`
	Letters  []api.Letter `json:"letters"`
	Layout   []string     `json:"layout"`
	Photo    []byte       `json:"photo"`
}

// A traceback is the orders of play that fit a board and its scores, the likeliest first.
type traceback struct {
	Players     []string `json:"players"`
	Answers     []answer `json:"answers"`
	Note        string   `json:"note"`
	api.Wording          // of Note
}

// An answer is one order of play. Its record is what the page sends back to store it.
type answer struct {
	Sheet  []api.Line `json:"sheet"`
	Record string     `json:"record"`
}

// A cameraView is what the owner sees while aiming. Its pictures are JPEGs.
type cameraView struct {
	Advice      string `json:"advice"`
	Grid        []byte `json:"grid,omitempty"`
	Frame       []byte `json:"frame,omitempty"`
	api.Wording        // of Advice
}

// An addedList describes a word list that was uploaded.
type addedList struct {
	Name   string `json:"name"`
	Words  int    `json:"words"`
	Notice string `json:"notice"` // what was left out

	OtherLanguage string `json:"other_language,omitempty"` // the tile set that its words seem to be for, if another
}

// A frameTaken tells the phone that is the camera what the table makes of its frames.
type frameTaken struct {
	Phase   string       `json:"phase"`
	Preview *api.Preview `json:"preview,omitempty"`
}

// A transcript is a game that was read from a photo of each turn. Its record is what the page sends back to store it.
type transcript struct {
	Plays  []transcribedPlay `json:"plays"`
	Notes  []sentence        `json:"notes"`
	Record string            `json:"record"`
}

type transcribedPlay struct {
	Word      string    `json:"word"`
	Place     string    `json:"place"`
	Score     int       `json:"score"`
	Name      string    `json:"name"` // of its photo
	Withdrawn bool      `json:"withdrawn,omitempty"`
	Check     *sentence `json:"check,omitempty"`
	Photo     []byte    `json:"photo,omitempty"` // of the board alone, for a play to check
}

// A sentence is a message as the pages take it.
type sentence struct {
	Text        string `json:"text"`
	api.Wording        // of Text
}
