// Players' scores and clocks, and the score sheet.
import { h } from "../third_party/preact.js";
import { useEffect, useState } from "../third_party/hooks.js";
import { badge, note } from "./controls.js";
import { signed } from "./news.js";
import { rackText } from "./squares.js";
import { t, worded } from "./words.js";

/** @param {{left: number, since?: number}} props since is when left was right, if the clock is running */
export function Time({ left, since }) {
  const [, tick] = useState(0);
  const now = since === undefined ? left : left - (performance.now() - since);
  useEffect(() => {
    if (since === undefined) return undefined;
    const timer = setTimeout(() => tick(performance.now()), ((now % 1000) + 1000) % 1000 + 10);
    return () => clearTimeout(timer);
  });
  const seconds = Math.ceil(now / 1000);
  const digits = `${Math.floor(Math.abs(seconds) / 60)}:${String(Math.abs(seconds) % 60).padStart(2, "0")}`;
  const over = seconds < 0;
  const label = over ? t("page.scores.overtime", { time: digits }) : t("page.scores.time_left", { time: digits });
  return h("span", { class: over ? "time over" : "time", role: "timer", "aria-label": label },
    over ? `−${digits}` : digits);
}

/** Tiles that a friendly deal shows to all. @param {string} label @param {string[] | undefined} tiles */
const openTiles = (label, tiles) =>
  tiles && h("span", { class: "open" }, label, " ", h("b", null, rackText(tiles)));

/** @param {State} state @param {number} player */
function standing({ winners, players, sheet, phase, turn }, player) {
  if (winners?.includes(player)) return winners.length === 1 ? t("page.scores.winner") : t("page.scores.tied");
  if (players[player].resigned) {
    const onTime = sheet.some((line) => line.kind === "forfeit" && line.player === player);
    return onTime ? t("page.scores.out_of_time") : t("page.scores.resigned");
  }
  return phase === "playing" && player === turn ? t("page.scores.to_play") : "";
}

/** @param {{state: State, me?: number, clockAt?: number}} props */
export function Players({ state, me, clockAt }) {
  const { clock, players } = state;
  const label = t("page.scores.title");
  return h("ul", { class: `players of${players.length}`, "aria-label": label }, players.map((player, i) => {
    const onTurn = state.phase === "playing" && i === state.turn;
    const won = state.winners?.includes(i);
    return h("li", { class: onTurn || won ? "player lit" : "player", "aria-current": onTurn },
      h("span", { class: "name" }, h("bdi", null, player.name),
        i === me && h("small", null, " ", t("page.scores.you")),
        player.options?.computer && h("small", null, " ", t("page.scores.computer"))),
      h("b", { class: "score" }, player.score),
      h("span", { class: "standing" }, standing(state, i)),
      clock && h(Time, { left: clock.left_ms[i], since: clock.running && i === state.turn ? clockAt : undefined }),
      openTiles(t("page.scores.rack"), player.rack), openTiles(t("page.scores.take"), player.draw));
  }));
}

/**
 * @typedef {object} SheetProps
 * @property {Line[]} lines
 * @property {{name: string}[]} players
 * @property {boolean} [newestFirst]
 * @property {number} [current] the index of the line to mark
 * @property {(line: Line, index: number) => (() => void) | undefined} [action] what a tap on a line does, if anything
 */

/** @param {SheetProps} props */
export function ScoreSheet({ lines, players, newestFirst, current, action }) {
  if (lines.length === 0) return note(t("page.scores.no_turns"));
  const items = lines.map((line, i) => {
    const onClick = action?.(line, i);
    const cells = [
      h("bdi", { class: "who" }, players[line.player]?.name),
      h("span", { class: "what" },
        h(line.kind === "play" ? "b" : "i", null, worded(line)), " ", line.place && h("small", null, line.place),
        line.hint ? badge(t("page.scores.hint")) : null, line.allowed?.length ? badge(t("page.scores.allowed")) : null),
      h("span", { class: "points" }, signed(line.score)),
      h("span", { class: "total" }, h("span", { class: "spoken" }, t("page.scores.total"), " "), line.total),
    ];
    return h("li", { key: i, "aria-current": i === current },
      onClick ? h("button", { type: "button", class: "line", onClick }, cells) : h("div", { class: "line" }, cells));
  });
  return h("ol", { class: "sheet", "aria-label": t("page.scores.sheet") }, newestFirst ? items.reverse() : items);
}
