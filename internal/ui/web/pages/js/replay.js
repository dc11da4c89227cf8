// One stored game, move by move.
import { h } from "../third_party/preact.js";
import { useLayoutEffect, useState } from "../third_party/hooks.js";
import { download, useRoute } from "./api.js";
import { Board, marked, showBoard } from "./board.js";
import { send } from "./broker.js";
import { Controls, badge, button, card, listName, note, problem, row, viewButton } from "./controls.js";
import { endingText, lineText } from "./news.js";
import { Revise } from "./revise.js";
import { Players, ScoreSheet } from "./scores.js";
import { boardBefore } from "./squares.js";
import { dateText, t } from "./words.js";

/** @param {{id: string, table: Table}} props */
export function ReplayPage({ id, table }) {
  /** @type {{data?: Replay, problem?: string}} */
  const { data, problem: failure } = useRoute(`/api/games/${encodeURIComponent(id)}`);
  if (!data) return h("div", { class: "page" }, problem(failure) ?? note(t("page.replay.loading")));
  return h(Steps, { route: `/api/games/${encodeURIComponent(id)}`, replay: data, table });
}

/** The game as it stood after some of its lines. @param {State} state @param {Line[]} lines @returns {State} */
const stateAfter = (state, lines) => ({
  ...state,
  phase: "over",
  clock: undefined,
  winners: lines.length === state.sheet.length ? state.winners : undefined,
  players: state.players.map(({ name, tiles, options }, i) => {
    const own = state.sheet.filter((line) => line.player === i);
    // It is not 0 in a game taken up from a position.
    const first = own.length ? own[0].total - own[0].score : state.players[i].score;
    return { name, tiles, options, score: own.filter((line) => lines.includes(line)).at(-1)?.total ?? first };
  }),
});

/** @param {{route: string, replay: Replay, table: Table}} props */
function Steps({ route, replay, table }) {
  const { state } = replay;
  const end = state.sheet.length;
  const [chosen, setStep] = useState(Infinity); // the end, even of a game that goes on
  const step = Math.min(chosen, end);
  /** @param {number} to */
  const go = (to) => {
    setStep(to < end ? Math.max(0, to) : Infinity);
    showBoard();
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
  const notes = replay.notes?.filter(({ after }) => after === step);
  const turn = lines.filter((each) => ["play", "pass", "exchange"].includes(each.kind)).at(-1)?.turn;
  const played = line?.kind === "play" ? line.tiles : undefined;

  return h("div", { class: "dashboard replay" },
    h("h1", { class: "spoken" }, t("page.replay.title")),
    h(Players, { state: stateAfter(state, lines) }),
    h("div", { class: "news" }, h("p", { role: "status" },
      state.friendly && badge(t("page.common.friendly")),
      line ? lineText(line, state.players) : t("page.replay.before"))),
    h(Board, { kit: state, tiles: boardBefore(state, step), marks: marked(played, "last") }),
    h("div", { class: "panels stack" },
      notes?.length ? card(t("page.replay.notes"), notes.map(({ text }) => h("p", { class: "lines" }, text))) : null,
      state.phase === "over" &&
        h("a", { class: "button primary", href: `#/reviews/${state.game}` }, t("page.review.start")),
      turn && replay.photos.includes(turn) &&
        h("img", { class: "photo", src: `${route}/photos/${turn}`, alt: t("page.replay.photo") }),
      card(t("page.panel.turns"), h(ScoreSheet, {
        lines: state.sheet, players: state.players, current: step - 1, action: (_, i) => () => go(i + 1),
      })),
      about(route, replay, table),
      table.owner && h(Revise, { replay, turn: lines.filter((each) => each.turn).at(-1)?.turn })),
    stepper(step, end, go));
}

/** @param {number} step @param {number} end @param {(to: number) => void} go */
const stepper = (step, end, go) => h("div", { class: "dock" }, row(
  viewButton(t("page.replay.back"), () => go(step - 1), "narrow", { disabled: step === 0 }),
  h("input", {
    type: "range", min: 0, max: end, value: step, "aria-label": t("page.replay.turn"),
    onInput: (event) => go(Number(/** @type {HTMLInputElement} */ (event.currentTarget).value)),
  }),
  viewButton(t("page.replay.next"), () => go(step + 1), "narrow", { disabled: step === end })));

/** @param {string} route @param {Replay} replay @param {Table} table */
function about(route, { state, started, from_position: fromPosition }, table) {
  /** @param {string} format */
  const offer = (format, text = t("page.replay.download", { format: format.toUpperCase() })) =>
    button(text, () => download(`${route}/${format}`));
  const takeUp = () => send("owner", { cmd: "take_up", game: state.game }).then(() => location.assign("#/"));
  return card(t("page.replay.this_game"),
    h("p", null, state.phase === "over" ? endingText(state) : t("page.games.unfinished")),
    note(t("page.replay.about", { date: dateText(started), list: listName(state.word_list ?? "") })),
    row(offer(fromPosition ? "cgp" : "gcg"), offer("csv")),
    !fromPosition && offer("quackle", t("page.replay.for_quackle")),
    note(fromPosition ? t("page.replay.no_gcg") : t("page.replay.quackle")),
    table.owner && state.phase !== "over" && table.state?.game !== state.game &&
      h(Controls, { kind: "row" }, button(t("page.replay.take_up"), takeUp)));
}
