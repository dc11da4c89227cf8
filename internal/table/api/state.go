package api

// The phases of a table.
const (
	PhaseIdle     = "idle" // no game yet
	PhasePlaying  = "playing"
	PhaseLastPlay = "last_play" // a play went out, and awaits CmdChallenge or CmdAccept
	PhaseCounting = "counting"  // the leftover tiles are being asked for
	PhaseOver     = "over"
)

// State is all that a spectator may know.
type State struct {
	Revision uint64 `json:"revision"`
	Phase    string `json:"phase"`
	Game     string `json:"game,omitempty"` // its id in the archive

	Rules    Rules    `json:"rules,omitzero"`
	Language string   `json:"language"`
	Letters  []Letter `json:"letters"` // the tile set, the blank last
	Layout   []string `json:"layout"`  // 15 rows of: . plain, d t letter premiums, 2 3 word premiums, s the start
	WordList string   `json:"word_list,omitempty"`
	NoRacks  bool     `json:"no_racks,omitempty"`
	Friendly bool     `json:"friendly,omitempty"`
	NoBoard  bool     `json:"no_board,omitempty"`

	Players []Player          `json:"players"`
	Turn    int               `json:"turn"` // the player on turn
	Board   map[string]string `json:"board"`
	Last    *Move             `json:"last,omitempty"` // the newest play on the board
	Sheet   []Line            `json:"sheet"`
	Bag     int               `json:"bag"`
	Unseen  map[string]int    `json:"unseen"` // every tile that is not on the board
	Winners []int             `json:"winners,omitempty"`
	Ending  string            `json:"ending,omitempty"` // why the game is over, as a sentence

	EndingWording Wording `json:"ending_wording,omitzero"`
	UndoesWording Wording `json:"undoes_wording,omitzero"` // set whenever CanUndo is
	Actions       Actions `json:"actions,omitzero"`

	Clock        *Clock    `json:"clock,omitempty"` // nil in a game with no clock
	Paused       bool      `json:"paused,omitempty"`
	Held         bool      `json:"held,omitempty"`
	Reading      bool      `json:"reading,omitempty"` // a press is being read
	CanChallenge bool      `json:"can_challenge,omitempty"`
	CanUndo      bool      `json:"can_undo,omitempty"`
	Undoes       string    `json:"undoes,omitempty"` // what CmdUndo would take back, if that is not the last turn
	Question     *Question `json:"question,omitempty"`
	Refusal      *Refusal  `json:"refusal,omitempty"` // a Hand's, as far as all may know it
	Photo        uint64    `json:"photo,omitempty"`   // changes with each new photo of the board
	Archive      uint64    `json:"archive,omitempty"` // changes when stored games are added, corrected or deleted

	Preview   *Preview      `json:"preview,omitempty"`
	HandsFree bool          `json:"hands_free,omitempty"` // plays are scored with no press
	Computer  *ComputerTurn `json:"computer,omitempty"`   // while a computer opponent is on turn

	Warnings []Warning `json:"warnings,omitempty"`
	Menu     Menu      `json:"menu"`
}

// A Preview is the play that lies on the board and has not been played yet. Its blanks have no letter.
type Preview struct {
	Move
	Unknown []string `json:"unknown,omitempty"` // words that the list lacks; never given where there are challenges
}

// Actions are the commands, by name, that each sender may send now. A listed command can still be refused for what it
// carries, such as a misspelt word, but not for who sends it or when. A screen offers these and no others.
type Actions struct {
	Table []string   `json:"table"`
	Owner []string   `json:"owner"`
	Seats [][]string `json:"seats"` // by player
}

// Rules are the settings of a game. Times are in seconds.
type Rules struct {
	Name            string `json:"name"`
	Challenge       string `json:"challenge"`        // void, single, double or points
	ChallengePoints int    `json:"challenge_points"` // under points
	PerWord         bool   `json:"per_word"`         // the points count for each word of the play
	FromChallenger  bool   `json:"from_challenger"`  // the challenger loses them, and the player gains none
	ExchangeMinimum int    `json:"exchange_minimum"` // tiles in the bag
	PassRounds      int    `json:"pass_rounds"`      // rounds of passes that end the game; 0 for never
	ScorelessRounds int    `json:"scoreless_rounds"` // rounds with no play standing that end it; 0 for never
	DoubleLeftover  bool   `json:"double_leftover"`  // going out earns twice the others' tiles, and they lose nothing
	BreakTies       bool   `json:"break_ties"`       // by the scores before leftover tiles
	Clock           int    `json:"clock"`            // each player's time; 0 for no clock
	OvertimePoints  int    `json:"overtime_points"`  // for each started minute
	OvertimeLimit   int    `json:"overtime_limit"`   // beyond it the game is lost; 0 for none
	Tournament      bool   `json:"tournament"`       // no hints, no checking of plays, no friendly deal
}

// A Letter is one kind of tile.
type Letter struct {
	Text  string `json:"text"`
	Count int    `json:"count"`
	Value int    `json:"value"`
}

// A Player is what everybody knows of a player.
type Player struct {
	Name      string   `json:"name"`
	Score     int      `json:"score"`
	Tiles     int      `json:"tiles"` // how many are on the rack
	Options   Options  `json:"options,omitzero"`
	CanHint   bool     `json:"can_hint,omitempty"`
	HintsUsed int      `json:"hints_used,omitempty"`
	Resigned  bool     `json:"resigned,omitempty"`
	Rack      []string `json:"rack,omitempty"` // only in a friendly deal, or a computer's on a real board
	Draw      []string `json:"draw,omitempty"` // if the table names them: the tiles last named for this player to take
}

// Clock is the players' time when the State was published. While Running, the
// time of the player on turn counts down from there; State is not sent for ticks.
type Clock struct {
	LeftMs  []int64 `json:"left_ms"` // negative in overtime
	Running bool    `json:"running"`
	Started bool    `json:"started"`
}

// A Line is one line of the score sheet.
type Line struct {
	// Kind is play, pass, exchange, withdrawn, lost_turn, challenge, out, leftover, recount,
	// overtime, adjustment, handicap, resign or forfeit.
	Kind    string            `json:"kind"`
	Turn    int               `json:"turn,omitempty"` // what corrections call it, from 1; 0 if it cannot be corrected
	Player  int               `json:"player"`
	Score   int               `json:"score"`
	Total   int               `json:"total"`
	Text    string            `json:"text"` // short, with no name or score: "QI", "exchanged 3"
	Tiles   map[string]string `json:"tiles,omitempty"`
	Words   []string          `json:"words,omitempty"`
	Place   string            `json:"place,omitempty"`
	Allowed []string          `json:"allowed,omitempty"` // words let through by CmdAllow or CmdAddWord
	Hint    int               `json:"hint,omitempty"`    // the steps of hint that the player saw
	Wording                   // of Text
}

// The kinds of Warning.
const (
	WarnCamera   = "camera"
	WarnDamage   = "damage"
	WarnPress    = "press" // the next player is laying tiles, and the last play was not ended
	WarnStorage  = "storage"
	WarnWordList = "word_list"
)

// A Warning is something amiss that does not stop the game.
type Warning struct {
	Kind    string `json:"kind"`
	Text    string `json:"text"`
	Wording        // of Text
}

// Menu is what a new game can be.
type Menu struct {
	Languages []Language `json:"languages"` // the default first
	Rules     []string   `json:"rules"`
	Last      NewGame    `json:"last,omitzero"` // the latest game's choices, to offer again
}

// A Language is a tile set and the word lists that there are for it, the default first. "none" accepts every word.
type Language struct {
	Name      string   `json:"name"`
	WordLists []string `json:"word_lists"`
	Ungraded  []string `json:"ungraded,omitempty"` // those of the lists that have no vocabulary levels
}

// The kinds of Event.
const (
	EventNewGame    = "new_game"
	EventLine       = "line" // a line was added to the sheet
	EventUndo       = "undo"
	EventCorrection = "correction"
	EventPause      = "pause"
	EventResume     = "resume"
	EventGameOver   = "game_over"
)

// An Event announces something that has happened and is stored.
type Event struct {
	Revision uint64 `json:"revision"`
	Game     string `json:"game"`
	Kind     string `json:"kind"`
	Text     string `json:"text"` // a sentence
	Line     *Line  `json:"line,omitempty"`
	Wording         // of Text
}
