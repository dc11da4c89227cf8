// One turn of a review: what was played and what was best, or the same turn as a puzzle.
import { h } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { ask, bestLogin } from "./api.js";
import { Board, Rack, marked } from "./board.js";
import { Button, Sheet, note, row, viewButton } from "./controls.js";
import { BoardEditor } from "./editors.js";
import { lineText } from "./news.js";
import { boardBefore, rackTiles } from "./squares.js";
import { locale, t } from "./words.js";

/** The least loss that makes a puzzle: in points, or in the chance of winning. */
const [PUZZLE_POINTS, PUZZLE_CHANCE] = [5, 0.02];

/** @typedef {{equity_loss: number, win_loss: number}} Loss */

/** @param {number} value */
const figure = (value) => value.toLocaleString(locale, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** @param {Loss} loss */
export const lossFigures = (loss) => ({ points: figure(loss.equity_loss), chance: figure(100 * loss.win_loss) });

/** Whether either figure shows as more than nothing. @param {Loss} loss */
export const lostAnything = (loss) => Math.max(loss.equity_loss, 100 * loss.win_loss) >= 0.05;

/** Whether a turn missed a play that is worth looking for. @param {ReviewedTurn} turn */
export const isPuzzle = ({ judgement }) => judgement?.best.tiles !== undefined &&
  (judgement.equity_loss >= PUZZLE_POINTS || judgement.win_loss >= PUZZLE_CHANCE);

/** @param {State} state @param {ReviewedTurn} turn */
const placeOnSheet = (state, turn) => state.sheet.findIndex((line) => line.turn === turn.turn);

/** A blank is written in lower case, where an l reads as I. @param {{word?: string}} move */
const inCapitals = (move) => ({ ...move, word: move.word?.toUpperCase() ?? "" });

/** The best move and its merit. @param {Judgement} judgement */
function bestText({ best, reason }) {
  const other = best.exchange ? t("hint.swap_tiles", { tiles: best.exchange }) : t("hint.pass");
  return h("p", { class: "advice", role: "alert" },
    best.tiles ? t("page.review.best", inCapitals(best)) : other, h("br", null),
    t("hint.why", { reason: t(`advice.${reason.kind}`, { tiles: reason.tiles ?? "" }) }));
}

/**
 * @param {{state: State, turn: ReviewedTurn, scores?: TurnReview, tryAgain: () => void, close: () => void}} props
 *   scores has the turn's highest-scoring plays
 */
export function TurnSheet({ state, turn, scores, tryAgain, close }) {
  const [instead, setInstead] = useState(/** @type {ReviewedMove | ReviewedPlay | undefined} */ (undefined));
  const { judgement } = turn;
  const place = placeOnSheet(state, turn);
  const line = state.sheet[place];
  const tiles = instead ? instead.tiles : line.tiles;
  /** @param {string} text @param {ReviewedMove | ReviewedPlay} move */
  const offer = (text, move) =>
    viewButton(text, () => setInstead(move === instead ? undefined : move), "", { "aria-pressed": move === instead });
  /** These follow the best move, lest they give it away. @param {string} key @param {ReviewedPlay} [play] */
  const another = (key, play) => instead && play && (play.word !== judgement?.best.word) &&
    offer(t(key, inCapitals(play)), play);
  const unfaulted = judgement ? t("page.review.was_best") : t("page.review.unjudged");
  const lost = judgement && lostAnything(judgement);
  return h(Sheet, { title: t("page.review.turn", { turn: turn.turn }), close, offline: true },
    h("div", { class: "editor" }, h(Board, {
      kit: state, tiles: { ...boardBefore(state, place), ...tiles }, marks: marked(tiles, instead ? "hint" : "last"),
    }), h("div", { class: "stack" },
      judgement && h(Rack, { tiles: rackTiles(judgement.rack), letters: state.letters }),
      h("p", null, lineText(line, state.players)),
      note(lost ? t("page.review.lost", lossFigures(judgement)) : unfaulted,
        judgement?.exact && [" ", t("page.review.solved_endgame")]),
      lost && instead === judgement.best && bestText(judgement),
      lost && row(offer(t("page.review.show_best"), judgement.best),
        judgement.best.tiles && viewButton(t("page.review.try_again"), tryAgain, "primary")),
      another("page.review.everyday", scores?.best_everyday), another("page.review.bingo", scores?.missed_bingo))));
}

/** @param {{route: string, state: State, turn: ReviewedTurn, next?: () => void, close: () => void}} props */
export function Puzzle({ route, state, turn, next, close }) {
  const judgement = /** @type {Judgement} */ (turn.judgement);
  const [tiles, setTiles] = useState(/** @type {Squares} */ ({}));
  const [tried, setTried] = useState(/** @type {{of: Squares, attempt: Attempt} | undefined} */ (undefined));
  const place = placeOnSheet(state, turn);
  const attempt = tried?.of === tiles ? tried.attempt : undefined;
  const answered = tiles === judgement.best.tiles;
  const run = () => ask(`${route}/advice/${turn.turn}`, { body: { tiles }, login: bestLogin() })
    .then((verdict) => setTried({ of: tiles, attempt: verdict }));
  const onward = viewButton(next ? t("page.review.next_puzzle") : t("page.review.finished"), next ?? close, "primary");
  return h(Sheet, { title: t("page.review.try_turn", { turn: turn.turn }), close },
    h(BoardEditor, {
      kit: state, fixed: boardBefore(state, place), tiles, change: setTiles, rack: rackTiles(judgement.rack),
    }),
    answered && bestText(judgement),
    attempt && h("p", { class: "advice", role: "alert" },
      t(attempt.solved ? "page.review.solved" : "page.review.unsolved",
        { ...inCapitals(attempt), ...lossFigures(attempt) })),
    !answered && !attempt && note(t("page.review.beat", { played: lineText(state.sheet[place], state.players) })),
    answered || attempt?.solved ? onward : row(
      viewButton(t("page.review.show_best"), () => setTiles(judgement.best.tiles ?? {})),
      h(Button, { run, kind: "primary", disabled: Object.keys(tiles).length === 0 }, t("page.review.try"))));
}
