// The table as it is now.
import { Fragment, h } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { ownerMay } from "./actions.js";
import { Board, marked, tileName } from "./board.js";
import { About, badge, note, problem } from "./controls.js";
import { Correction } from "./correction.js";
import { Dock, refusalFor } from "./dock.js";
import { judgeButton, judgeIsOpen, judged } from "./judge.js";
import { addressed, headline, standingText } from "./news.js";
import { Players, ScoreSheet } from "./scores.js";
import { positionOf } from "./squares.js";
import { t, worded } from "./words.js";

/** @param {{table: Seated}} props */
export function Dashboard({ table }) {
  const { state, hand } = table;
  const [correcting, setCorrecting] = useState(0);
  if (state.phase === "idle") return welcome(state);

  const me = state.players.findIndex((player) => player.name === table.seat?.player);
  const hint = me === state.turn && !hand?.hint?.instead ? hand?.hint : undefined;
  const suggested = state.computer?.move?.tiles ?? hint?.tiles;
  const tiles = { ...suggested, ...state.board, ...state.preview?.tiles };
  const marks = {
    ...marked(state.last?.tiles, "last"),
    ...marked(state.preview?.tiles, "laid"),
    ...marked(suggested ?? (hint?.square ? [hint.square] : []), "hint"),
    ...marked(state.question?.square ? [state.question.square] : [], "doubt"),
  };
  const correct = table.owner && table.live && ownerMay(state, "amend") ? setCorrecting : undefined;
  /** @param {string} square */
  const tap = (square) =>
    state.board[square] && correct?.(state.sheet.filter((line) => laid(line, square)).at(-1)?.turn ?? 0);
  const close = () => setCorrecting(0);

  return h("div", { class: "dashboard" },
    h("h1", { class: "spoken" }, t("page.table.title")),
    h(Players, { state, me, clockAt: table.clockAt }),
    h("div", { class: "news" },
      h("p", { role: "status" }, state.friendly && badge(t("page.common.friendly")),
        state.preview && !state.question ? previewText(state.preview) : headline(state),
        h("span", { class: "spoken" }, " ", standingText(state))),
      me < 0 && !table.owner && state.computer && note(worded(state.computer)),
      state.refusal && !refusalFor(table, me) && problem(addressed(state, state.refusal)),
      warnings(state)),
    h(Board, { kit: state, tiles, marks, tap: correct && tap }),
    h(Dock, { table, me }),
    h(Panels, { table, me, correct }),
    correcting > 0 && h(About, { subject: positionOf(state), close },
      h(Correction, { state, turn: correcting, target: { revision: state.revision }, close })));
}

/** @param {Preview} preview */
const previewText = ({ words, score, unknown }) => (unknown
  ? t("page.table.preview_unknown", { word: words?.[0], score, words: unknown })
  : t("page.table.preview", { word: words?.[0], score }));

/** @param {Line} line @param {string} square */
const laid = (line, square) => line.kind === "play" && line.tiles?.[square];

/** @param {State} state */
const warnings = (state) => state.warnings
  ?.filter(({ kind }) => kind !== "camera" || !state.no_board)
  .map((warning) => h("p", { class: "warning" }, worded(warning)));

/** @param {State} state */
const welcome = (state) => h("div", { class: "dashboard idle" },
  h(Board, { kit: state, tiles: {} }),
  h("section", { class: "card stack" },
    h("h1", null, t("page.table.no_game")),
    note(t("page.table.how")),
    warnings(state),
    h("a", { class: "button primary", href: "#/owner" }, t("page.table.start")),
    judgeButton(state)));

/**
 * Tabs on a phone, and all at once on a wide screen.
 * @param {{table: Seated, me: number, correct?: (turn: number) => void}} props
 */
function Panels({ table, me, correct }) {
  const { state } = table;
  const [shown, setShown] = useState("turns");
  /** @param {Line} line */
  const action = ({ turn, words }) => {
    if (correct && turn) return () => correct(turn);
    return words?.length && judgeIsOpen(state) ? () => judged.set(words) : undefined;
  };
  const panels = {
    turns: h(Fragment, null,
      correct && state.sheet.length > 0 && note(t("page.table.correct")),
      h(ScoreSheet, { lines: state.sheet, players: state.players, newestFirst: true, action })),
    unseen: unseen(state, me < 0 ? [] : table.hand?.rack ?? []),
    photo: state.photo
      ? h("img", { class: "photo", src: `/api/photo?v=${state.photo}`, alt: t("page.table.photo"), loading: "lazy" })
      : note(t("page.table.no_photo")),
  };
  return h("div", { class: "panels" },
    h("div", { class: "tabs" }, Object.keys(panels).map((name) =>
      h("button", { "aria-pressed": name === shown, onClick: () => setShown(name) }, t(`page.panel.${name}`)))),
    Object.entries(panels).map(([name, panel]) =>
      h("section", { class: `panel ${name}-panel${name === shown ? " shown" : ""}`, tabIndex: 0 },
        h("h2", null, t(`page.panel.${name}`)), panel)));
}

/** @param {State} state @param {string[]} own the viewer's own rack, which is the only one ever subtracted */
function unseen(state, own) {
  const left = state.letters.map(({ text }) => ({
    text, count: Math.max(0, (state.unseen[text] ?? 0) - own.filter((tile) => tile === text).length),
  }));
  const total = left.reduce((sum, { count }) => sum + count, 0);
  return h(Fragment, null,
    note(t("page.table.unseen", { count: total, bag: state.bag })),
    h("ul", { class: "unseen" }, left.map(({ text, count }) =>
      h("li", { class: count ? "" : "gone", "aria-label": `${tileName(text, state.letters)}: ${count}` },
        h("b", null, text), h("span", null, count)))));
}
