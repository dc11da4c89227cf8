// One stored game, move by move.
import { h } from "../third_party/preact.js";
import { useLayoutEffect, useState } from "../third_party/hooks.js";
import { useRoute } from "./api.js";
import { dateText } from "./archive.js";
import { Board, marked } from "./board.js";
import { send } from "./link.js";
import { Players, ScoreSheet } from "./scores.js";
import { boardBefore, lineText } from "./squares.js";
import { Button, Controls, badge, button, card, counted, listName, note, problem, row } from "./ui.js";

/** @param {{id: string, table: Table}} props */
export function ReplayPage({ id, table }) {
  /** @type {{data?: Replay, problem?: string}} */
  const { data, problem: failure } = useRoute(`/api/games/${encodeURIComponent(id)}`);
  if (!data) return h("div", { class: "page" }, problem(failure) ?? note("Loading the game…"));
  return h(Steps, { route: `/api/games/${encodeURIComponent(id)}`, replay: data, table });
}

/** The game as it stood after some of its lines. @param {State} state @param {Line[]} lines @returns {State} */
const stateAfter = (state, lines) => ({
  ...state,
  phase: "over",
  clock: undefined,
  winners: lines.length === state.sheet.length ? state.winners : undefined,
  players: state.players.map(({ name, tiles }, i) => {
    const own = state.sheet.filter((line) => line.player === i);
    const first = own.length ? own[0].total - own[0].score : state.players[i].score; // not 0 in a game taken up from a position
    return { name, tiles, score: own.filter((line) => lines.includes(line)).at(-1)?.total ?? first };
  }),
});

/** @param {{route: string, replay: Replay, table: Table}} props */
function Steps({ route, replay, table }) {
  const { state } = replay;
  const end = state.sheet.length;
  const [step, setStep] = useState(end);
  const [instead, setInstead] = useState(/** @type {ReviewedPlay | undefined} */ (undefined));
  const [reviewing, setReviewing] = useState(false);
  /** @type {{data?: Review, problem?: string}} */
  const review = useRoute(reviewing ? `${route}/review` : "");
  /** @param {number} to */
  const go = (to) => {
    setStep(Math.max(0, Math.min(end, to)));
    setInstead(undefined);
  };
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    const pressed = ({ key, target }) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (by && !(target instanceof HTMLInputElement)) go(step + by);
    };
    addEventListener("keydown", pressed);
    return () => removeEventListener("keydown", pressed);
  });

  const lines = state.sheet.slice(0, step);
  const line = lines.at(-1);
  const turn = lines.filter((each) => ["play", "pass", "exchange"].includes(each.kind)).at(-1)?.turn;
  const tiles = instead
    ? { ...boardBefore(state, lines.findIndex((each) => each.turn === turn)), ...instead.tiles }
    : boardBefore(state, step);
  const marks = instead ? marked(instead.tiles, "hint") : marked(line?.kind === "play" ? line.tiles : undefined, "last");
  const advice = review.data && turnReview(review.data.turns.find((each) => each.turn === turn), instead, setInstead);

  return h("div", { class: "dashboard replay" },
    h("h1", { class: "spoken" }, "Replay"),
    h(Players, { state: stateAfter(state, lines) }),
    h("div", { class: "news" }, h("p", { role: "status" },
      state.friendly && badge("Friendly deal"), line ? lineText(line, state.players[line.player].name) : "Before the first turn.")),
    h(Board, { kit: state, tiles, marks }),
    h("div", { class: "panels stack" },
      state.phase === "over" && card("Review", problem(review.problem) ?? advice ??
        (reviewing ? note("Looking for better plays…") : button("Review this game", () => setReviewing(true)))),
      turn && replay.photos.includes(turn) &&
        h("img", { class: "photo", src: `${route}/photos/${turn}`, alt: "The photo of this turn" }),
      card("Turns", h(ScoreSheet, { lines: state.sheet, players: state.players, current: step - 1, action: (_, i) => () => go(i + 1) })),
      review.data && summary(review.data),
      about(route, replay, table)),
    stepper(step, end, go));
}

/** @param {number} step @param {number} end @param {(to: number) => void} go */
const stepper = (step, end, go) => h("div", { class: "dock" }, row(
  h(Button, { run: () => go(step - 1), disabled: step === 0, kind: "narrow" }, "Back"),
  h("input", {
    type: "range", min: 0, max: end, value: step, "aria-label": "Turn",
    onInput: (event) => go(Number(/** @type {HTMLInputElement} */ (event.currentTarget).value)),
  }),
  h(Button, { run: () => go(step + 1), disabled: step === end, kind: "narrow" }, "Next")));

/** @param {TurnReview | undefined} turn @param {ReviewedPlay | undefined} shown @param {(play?: ReviewedPlay) => void} show */
function turnReview(turn, shown, show) {
  if (!turn) return note("Step to a turn to see what else its rack could have made.");
  /** @param {string} label @param {ReviewedPlay | undefined} play */
  const offer = (label, play) => play &&
    h("button", { "aria-pressed": play === shown, onClick: () => show(play === shown ? undefined : play) },
      `${label}: ${play.word} at ${play.place} for ${play.score}`);
  if (!turn.best) return note(turn.whole_rack ? `${turn.rack} had no play.` : "The rack of this turn was not entered.");
  return h("div", { class: "stack" },
    h("p", null, `With ${turn.rack}${turn.whole_rack ? "" : " (the rest of the rack is not known)"}, `,
      turn.missed ? `the best play scored ${turn.missed} more.` : "no play scored more."),
    offer("Best", turn.best), offer("Everyday", turn.best_everyday), offer("Bingo missed", turn.missed_bingo));
}

/** @param {Review} review */
const summary = (review) => card("The whole game",
  review.players.map(({ name, missed, bingos, missed_bingos: lost }) =>
    h("p", null, h("b", null, h("bdi", null, name)),
      ` missed ${counted(missed, "point")}, and played ${bingos} of ${counted(bingos + lost, "bingo")}.`)),
  review.chart &&
    h("img", { class: "photo", src: `data:image/svg+xml;base64,${review.chart}`, alt: "How common each player's words were" }),
  note(`Word list for this review: ${listName(review.word_list)}.`));

/** @param {string} route @param {Replay} replay @param {Table} table */
function about(route, { state, started }, table) {
  const takeUp = () => send("owner", { cmd: "take_up", game: state.game }).then(() => location.assign("#/"));
  return card("This game",
    note(`${dateText(started)}. ${state.ending ?? "Unfinished"}. Word list: ${listName(state.word_list ?? "")}.`),
    row(["gcg", "csv"].map((format) =>
      h("a", { class: "button", href: `${route}/${format}`, download: "" }, `Download ${format.toUpperCase()}`))),
    table.owner && state.phase !== "over" && table.state?.game !== state.game &&
      h(Controls, { kind: "row" }, button("Take up this game", takeUp)));
}
