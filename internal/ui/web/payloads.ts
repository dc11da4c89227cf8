// The payloads that the pages read, for the type checker. internal/table/api and this package's Go files define them.

type Squares = Record<string, string>;
type Child = import("preact").ComponentChildren;

interface Letter { text: string; count: number; value: number }
interface Kit { letters: Letter[]; layout: string[] }
interface Move { tiles: Squares; score: number; words?: string[]; place?: string }
interface Options { no_hints?: boolean; hint_limit?: number; hint_level?: string; play_level?: string; handicap?: number }
interface Clock { left_ms: number[]; running: boolean; started: boolean }
interface Choice { value: string; label: string }
interface Question { kind: string; text: string; player: number; square?: string; choices?: Choice[] }
interface Refusal { revision?: number; reason?: string; cause?: string; words?: string[] }
interface Hint { step: number; text: string; square?: string; direction?: string; tiles?: Squares }
interface Hand { player: number; rack: string[] | null; size: number; hint?: Hint; question?: Question; refusal?: Refusal }
interface Info { url?: string; join_code?: string }
interface Login { user: string; password: string; player?: string }
interface Reply extends Refusal { id: string; status: string; move?: Move; text?: string }
type Command = { cmd: string } & Record<string, unknown>;

interface Player {
  name: string; score: number; tiles: number; options?: Options;
  can_hint?: boolean; resigned?: boolean; rack?: string[]; draw?: string[];
}

interface Line {
  kind: string; turn?: number; player: number; score: number; total: number; text: string;
  tiles?: Squares; words?: string[]; place?: string; allowed?: string[]; hint?: number;
}

interface NewGame {
  players?: string[]; rules?: string; settings?: { clock?: number; challenge?: string };
  language?: string; word_list?: string; options?: Options[]; no_racks?: boolean; friendly?: boolean;
}

interface Menu { languages: { name: string; word_lists: string[] }[]; rules: string[]; last?: NewGame }

interface State extends Kit {
  revision: number; phase: string; game?: string; language: string; word_list?: string;
  rules?: { name: string; challenge: string; tournament: boolean };
  no_racks?: boolean; friendly?: boolean;
  players: Player[]; turn: number; board: Squares; last?: Move; sheet: Line[];
  bag: number; unseen: Record<string, number>; winners?: number[]; ending?: string;
  clock?: Clock; paused?: boolean; held?: boolean; reading?: boolean; can_challenge?: boolean; can_undo?: boolean;
  question?: Question; photo?: number; warnings?: { kind: string; text: string }[]; menu: Menu;
}

/** All that this phone knows of the table. */
interface Table {
  state?: State; hand?: Hand; info?: Info; taken?: string[]; roster?: string[];
  /** Of this phone's latest press or play. */
  refusal?: Refusal;
  /** When state.clock was right, by performance.now(). */
  clockAt: number;
  /** The table is online, and state is its latest. */
  live: boolean;
  seat?: Login; owner?: Login; code?: string;
}

type Seated = Table & { state: State };

interface GameSummary {
  id: string; started: string; finished: boolean; friendly?: boolean; language: string;
  players: { name: string; score: number; won?: boolean }[];
}

interface Replay { started: string; state: State; photos: number[] }
interface ReviewedPlay { tiles: Squares; place: string; word: string; score: number }

interface TurnReview {
  turn: number; rack: string; whole_rack: boolean; missed: number;
  best?: ReviewedPlay; best_everyday?: ReviewedPlay; missed_bingo?: ReviewedPlay;
}

interface Review {
  word_list: string; turns: TurnReview[]; chart?: string;
  players: { name: string; missed: number; bingos: number; missed_bingos: number }[];
}

interface PlayerRecord {
  name: string; games: number; wins: number; draws: number; losses: number;
  average_game: number; average_play: number; best_game: number;
  best_words: { word: string; score: number; game: string }[];
}

interface Grid extends Kit { language: string; board: Squares; doubtful: string[]; photo: string }
interface Traceback { players: string[]; answers: { sheet: Line[]; record: string }[]; note?: string }
