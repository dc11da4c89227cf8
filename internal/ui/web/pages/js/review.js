// A stored game's review: its costliest turns, the chance of winning, and every turn.
import { Fragment, h } from "../third_party/preact.js";
import { useEffect, useState } from "../third_party/hooks.js";
import { ask, bestLogin, useRoute } from "./api.js";
import { Chances } from "./chances.js";
import { badge, button, card, listName, note, problem, row, viewButton } from "./controls.js";
import { Puzzle, TurnSheet, isPuzzle, lossFigures, lostAnything } from "./puzzle.js";
import { positionOf } from "./squares.js";
import { t, worded } from "./words.js";

const POLL_MS = 700;

/**
 * Has the table make a review, and follows it until it is made or cancelled.
 * @param {string} route @param {Table} table
 */
function useReport(route, { live, state }) {
  const [got, setGot] = useState(/** @type {{report?: Status, problem?: string}} */ ({}));
  /** @param {string} method */
  const call = (method) => ask(route, { method, login: bestLogin() })
    .then((report) => setGot({ report }), (error) => setGot({ problem: error.message }));
  // What stood in its way may have gone with a change of the game on the table.
  useEffect(() => {
    if (!got.report) call("POST");
  }, [live, JSON.stringify(state && positionOf(state))]);
  useEffect(() => {
    if (!["working", "waiting"].includes(got.report?.stage ?? "")) return undefined;
    const timer = setTimeout(() => call("GET"), POLL_MS);
    return () => clearTimeout(timer);
  }, [got]);
  return { ...got, start: () => call("POST"), cancel: () => call("DELETE") };
}

/** @param {{id: string, table: Table}} props */
export function ReviewPage({ id, table }) {
  const route = `/api/games/${encodeURIComponent(id)}`;
  const { report, problem: failure, start, cancel } = useReport(`${route}/advice`, table);
  /** @type {{data?: Replay}} */
  const { data: replay } = useRoute(route);
  return h("div", { class: "page review" },
    h("h1", null, t("page.review.title")),
    report?.advice && replay
      ? h(Made, { route, state: replay.state, advice: report.advice })
      : h("section", { class: "card stack" }, problem(failure), failure || report?.stage === "not_made"
        ? button(t("page.review.start"), start, "primary")
        : progress(report, cancel)),
    h("a", { class: "button", href: `#/games/${id}` }, t("page.replay.title")));
}

/** @param {Status | undefined} report @param {() => unknown} cancel */
function progress(report, cancel) {
  const { stage, done = 0, total = 0 } = report ?? {};
  const working = total ? t("page.review.progress", { done, total }) : t("page.review.looking");
  return h(Fragment, null,
    h("p", { role: "status" }, stage === "waiting" ? t("page.review.waiting") : working),
    h("progress", { value: done, max: total || 1, "aria-label": t("page.review.title") }),
    button(t("page.dock.cancel"), cancel));
}

/** @param {{route: string, state: State, advice: Review}} props */
function Made({ route, state, advice }) {
  /** @type {{data?: GameReview}} */
  const { data: words } = useRoute(`${route}/review`);
  const [shown, show] = useState(/** @type {ReviewedTurn | undefined} */ (undefined));
  const [puzzles, setPuzzles] = useState(/** @type {ReviewedTurn[]} */ ([]));
  /** @param {ReviewedTurn[]} turns @param {string} label */
  const list = (turns, label) => h("ol", { class: "sheet", "aria-label": label },
    turns.map((turn) => h("li", { key: turn.turn }, turnLine(state, turn, () => show(turn)))));
  const costliest = advice.costliest.map((i) => advice.turns[i]);
  const judged = advice.turns.filter((turn) => turn.judgement).length;
  const tryAgain = () => {
    setPuzzles(shown ? [shown] : []);
    show(undefined);
  };
  return h(Fragment, null,
    judged > 0 && card(t("page.review.costliest"),
      costliest.length
        ? [list(costliest, t("page.review.costliest")), note(t("page.review.losses"))]
        : note(t("page.review.flawless")),
      row(state.players.map(({ name, options }, player) => {
        const own = advice.turns.filter((turn) => turn.player === player && isPuzzle(turn));
        return own.length > 0 && !options?.computer &&
          viewButton(t("page.review.puzzles", { name, count: own.length }), () => setPuzzles(own));
      }))),
    advice.turns.length > 0 && card(t("page.review.chances"), h(Chances, { turns: advice.turns, state })),
    card(t("page.panel.turns"), list(advice.turns, t("page.panel.turns")),
      judged < advice.turns.length && note(t("page.review.unjudged"))),
    summary(state, advice, words),
    shown && h(TurnSheet, {
      state, turn: shown, scores: words?.turns.find(({ turn }) => turn === shown.turn), tryAgain,
      close: () => show(undefined),
    }),
    puzzles.length > 0 && h(Puzzle, {
      key: puzzles[0].turn, route, state, turn: puzzles[0], close: () => setPuzzles([]),
      next: puzzles.length > 1 ? () => setPuzzles(puzzles.slice(1)) : undefined,
    }));
}

/** @param {State} state @param {ReviewedTurn} turn @param {() => void} onClick */
function turnLine(state, turn, onClick) {
  const line = state.sheet.find((each) => each.turn === turn.turn);
  const { judgement } = turn;
  const verdict = judgement ? t("page.review.no_loss") : t("page.review.not_judged");
  return h("button", { type: "button", class: "line", onClick },
    h("span", { class: "number" }, turn.turn),
    h("bdi", { class: "who" }, state.players[turn.player].name),
    h("span", { class: "what" },
      h(line?.kind === "play" ? "b" : "i", null, worded(line)), " ",
      turn.kind === "play" && h("small", null, line?.score),
      turn.kind === "withdrawn" && badge(t("page.review.withdrawn"))),
    judgement && lostAnything(judgement)
      ? h("span", { class: "loss" }, t("page.review.loss", lossFigures(judgement)))
      : h("span", { class: "points" }, verdict));
}

/** @param {State} state @param {Review} advice @param {GameReview | undefined} words */
const summary = (state, advice, words) => card(t("page.review.whole"),
  state.players.map(({ name }, player) => {
    const own = advice.turns.flatMap((turn) => (turn.player === player && turn.judgement) || []);
    const points = Math.round(own.reduce((sum, judgement) => sum + judgement.equity_loss, 0));
    const bingos = words?.players[player].bingos ?? 0;
    const missed = words?.turns.filter((turn) => turn.player === player && turn.whole_rack && turn.missed_bingo) ?? [];
    return own.length > 0 && h("div", null,
      h("p", null, t("page.review.total", { name, points, count: own.length })),
      words && note(t("page.review.bingos", { played: bingos, count: bingos + missed.length })));
  }),
  words?.chart &&
    h("img", { class: "photo", src: `data:image/svg+xml;base64,${words.chart}`, alt: t("page.review.chart") }),
  note(t("page.review.word_list", { list: listName(advice.word_list) })));
