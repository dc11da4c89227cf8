// Players' scores and clocks, and the score sheet.
import { h } from "../third_party/preact.js";
import { useEffect, useState } from "../third_party/hooks.js";
import { rackText, signed } from "./squares.js";
import { badge, note } from "./ui.js";

/** @param {{left: number, since?: number}} props since is when left was right, if the clock is running */
function Time({ left, since }) {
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
  return h("span", { class: over ? "time over" : "time", role: "timer", "aria-label": `${digits} ${over ? "over time" : "left"}` },
    over ? `−${digits}` : digits);
}

/** Tiles that a friendly deal shows to all. @param {string} label @param {string[] | undefined} tiles */
const openTiles = (label, tiles) => tiles && h("span", { class: "open" }, label, " ", h("b", null, rackText(tiles)));

/** @param {{state: State, me?: number, clockAt?: number}} props */
export function Players({ state, me, clockAt }) {
  const { clock, players } = state;
  return h("ul", { class: `players of${players.length}`, "aria-label": "Scores" }, players.map((player, i) => {
    const onTurn = state.phase === "playing" && i === state.turn;
    const won = state.winners?.includes(i);
    const standing = (won && (state.winners?.length === 1 ? "★ Winner" : "★ Tied")) ||
      (player.resigned && "Resigned") || (onTurn && "▸ To play");
    return h("li", { class: onTurn || won ? "player lit" : "player", "aria-current": onTurn },
      h("span", { class: "name" }, h("bdi", null, player.name), i === me && h("small", null, " (you)")),
      h("b", { class: "score" }, player.score),
      h("span", { class: "standing" }, standing),
      clock && h(Time, { left: clock.left_ms[i], since: clock.running && i === state.turn ? clockAt : undefined }),
      openTiles("Rack", player.rack), openTiles("Take", player.draw));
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
  if (lines.length === 0) return note("No turns yet.");
  const items = lines.map((line, i) => {
    const onClick = action?.(line, i);
    const cells = [
      h("bdi", { class: "who" }, players[line.player]?.name),
      h("span", { class: "what" },
        h(line.kind === "play" ? "b" : "i", null, line.text), " ", line.place && h("small", null, line.place),
        line.hint ? badge("hint") : null, line.allowed?.length ? badge("allowed") : null),
      h("span", { class: "points" }, signed(line.score)),
      h("span", { class: "total" }, h("span", { class: "spoken" }, "total "), line.total),
    ];
    return h("li", { key: i, "aria-current": i === current },
      onClick ? h("button", { type: "button", class: "line", onClick }, cells) : h("div", { class: "line" }, cells));
  });
  return h("ol", { class: "sheet", "aria-label": "Score sheet" }, newestFirst ? items.reverse() : items);
}
