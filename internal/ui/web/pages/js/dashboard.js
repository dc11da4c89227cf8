// The table as it is now.
import { Fragment, h } from "../third_party/preact.js";
import { useLayoutEffect, useState } from "../third_party/hooks.js";
import { Board, marked, tileName } from "./board.js";
import { Correction } from "./correction.js";
import { Dock } from "./dock.js";
import { Players, ScoreSheet } from "./scores.js";
import { lineText } from "./squares.js";
import { badge, counted, note, titled } from "./ui.js";

/** @param {{table: Seated}} props */
export function Dashboard({ table }) {
  const { state, hand } = table;
  const [correcting, setCorrecting] = useState(0);
  useLayoutEffect(() => setCorrecting(0), [state.game]);
  if (state.phase === "idle") return welcome(state);

  const me = state.players.findIndex((player) => player.name === table.seat?.player);
  const hint = me === state.turn ? hand?.hint : undefined;
  const marks = {
    ...marked(state.last?.tiles, "last"),
    ...marked(hint?.tiles ?? (hint?.square ? [hint.square] : []), "hint"),
    ...marked(state.question?.square ? [state.question.square] : [], "doubt"),
  };
  const correct = table.owner && table.live ? setCorrecting : undefined;
  /** @param {string} square */
  const tap = (square) => correct?.(state.board[square] ? state.sheet.filter((line) => laid(line, square)).at(-1)?.turn ?? 0 : 0);

  return h("div", { class: "dashboard" },
    h("h1", { class: "spoken" }, "The table"),
    h(Players, { state, me, clockAt: table.clockAt }),
    h("div", { class: "news" },
      h("p", { role: "status" }, state.friendly && badge("Friendly deal"), news(state)),
      state.warnings?.map((warning) => h("p", { class: "warning" }, warning.text))),
    h(Board, { kit: state, tiles: { ...hint?.tiles, ...state.board }, marks, tap: correct && tap }),
    h(Panels, { table, me, correct }),
    h(Dock, { table, me }),
    correcting > 0 && h(Correction, { state, turn: correcting, close: () => setCorrecting(0) }));
}

/** @param {Line} line @param {string} square */
const laid = (line, square) => line.kind === "play" && line.tiles?.[square];

/** @param {State} state */
const welcome = (state) => h("div", { class: "dashboard idle" },
  h(Board, { kit: state, tiles: {} }),
  h("section", { class: "card stack" },
    h("h1", null, "No game yet"),
    note("Start one here or on the keypad. This page follows it by itself."),
    state.warnings?.map((warning) => h("p", { class: "warning" }, warning.text)),
    h("a", { class: "button primary", href: "#/owner" }, "Start a game")));

/** @param {State} state */
function news(state) {
  const name = (/** @type {number} */ player) => state.players[player]?.name;
  const line = state.sheet.at(-1);
  const latest = line ? lineText(line, name(line.player)) : `${name(state.turn)} starts.`;
  if (state.phase === "over") return `${state.ending ?? "The game is over"}.`;
  if (state.reading) return "Reading the board…";
  if (state.question) return `${name(state.question.player)}: ${state.question.text}`;
  if (state.paused) return `Paused. ${latest}`;
  if (state.held) return `Hold: a challenge is being considered. ${latest}`;
  return state.phase === "last_play" ? `${latest} Challenge or accept?` : latest;
}

/** Tabs on a phone, and all at once on a wide screen. @param {{table: Seated, me: number, correct?: (turn: number) => void}} props */
function Panels({ table, me, correct }) {
  const { state } = table;
  const [shown, setShown] = useState("turns");
  /** @param {Line} line */
  const action = ({ turn }) => (correct && turn ? () => correct(turn) : undefined);
  const panels = {
    turns: h(Fragment, null,
      correct && state.sheet.length > 0 && note("Tap a turn, or one of its tiles, to correct it."),
      h(ScoreSheet, { lines: state.sheet, players: state.players, newestFirst: true, action })),
    unseen: unseen(state, me < 0 ? [] : table.hand?.rack ?? []),
    photo: state.photo
      ? h("img", { class: "photo", src: `/api/photo?v=${state.photo}`, alt: "The last photo of the board", loading: "lazy" })
      : note("No photo yet."),
  };
  return h("div", { class: "panels" },
    h("div", { class: "tabs" }, Object.keys(panels).map((name) =>
      h("button", { "aria-pressed": name === shown, onClick: () => setShown(name) }, titled(name)))),
    Object.entries(panels).map(([name, panel]) =>
      h("section", { class: `panel ${name}-panel${name === shown ? " shown" : ""}` }, h("h2", null, titled(name)), panel)));
}

/** @param {State} state @param {string[]} own the viewer's own rack, which is the only one ever subtracted */
function unseen(state, own) {
  const left = state.letters.map(({ text }) => ({
    text, count: Math.max(0, (state.unseen[text] ?? 0) - own.filter((tile) => tile === text).length),
  }));
  const total = left.reduce((sum, { count }) => sum + count, 0);
  return h(Fragment, null,
    note(`${counted(total, "tile")} unseen, ${state.bag} in the bag.`),
    h("ul", { class: "unseen" }, left.map(({ text, count }) =>
      h("li", { class: count ? "" : "gone", "aria-label": `${tileName(text, state.letters)}: ${count}` },
        h("b", null, text), h("span", null, count)))));
}
