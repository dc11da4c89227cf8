// One table on the hall's page. A faulty table may leave out any part of its state.
import { h } from "../third_party/preact.js";
import { Board, marked } from "../js/board.js";
import { note } from "../js/controls.js";
import { Time } from "../js/scores.js";
import { SIZE } from "../js/squares.js";
import { t, worded } from "../js/words.js";

/** @param {State | undefined} state */
export function progress(state) {
  if (!state || state.phase === "idle") return t("hall.no_game");
  if (state.phase === "over") return t("hall.over");
  if (state.phase !== "playing") return t("hall.finishing");
  return state.paused ? t("hall.paused") : t("hall.bag", { count: state.bag });
}

/** @param {State} state @param {number | undefined} since when its clock was right, if that still runs */
export const players = (state, since) => h("ul", null, state.players?.map(({ name, score }, i) => {
  const onTurn = state.phase === "playing" && state.turn === i;
  const won = state.winners?.includes(i);
  const left = state.clock?.left_ms?.[i];
  return h("li", { class: onTurn || won ? "player ahead" : "player" },
    h("bdi", { class: "name" }, name),
    onTurn && h("span", { class: "mark" }, t("hall.to_play")),
    won && h("span", { class: "mark" }, state.winners?.length === 1 ? t("hall.won") : t("hall.drew")),
    left !== undefined && h(Time, { left, since: onTurn && state.clock?.running ? since : undefined }),
    h("span", { class: "score" }, score));
}));

/** @param {State} state @param {string} id @param {Letter[]} [letters] */
export const board = ({ layout, board: tiles, last }, id, letters = []) => h(Board, {
  kit: { letters, layout: layout?.slice(0, SIZE).map((premiums) => premiums.slice(0, SIZE)) ?? [] },
  tiles: tiles ?? {}, marks: marked(last?.tiles, "last"), label: t("hall.board", { table: id }),
});

/** @param {{card: Card, heardAt?: number}} props heardAt is when the card came, unless the hall has since been lost */
export function TableCard({ card: { id, online, state, letters, age_ms: age = 0 }, heardAt }) {
  const word = state?.last?.words?.[0];
  return h("li", { class: online ? "table" : "table away" },
    h("div", { class: "title" },
      h("h3", null, id),
      h("span", { class: online ? "note" : "alert" }, online ? progress(state) : t("hall.offline"))),
    state && [
      players(state, online && heardAt !== undefined ? heardAt - age : undefined),
      state.warnings?.map((warning) => h("p", { class: "warning" }, worded(warning))),
      word && note(t("hall.last_word", { word, score: state.last?.score })),
      board(state, id, letters),
    ]);
}
