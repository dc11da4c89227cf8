// The chance of winning, drawn over a game.
import { h } from "../third_party/preact.js";
import { t } from "./words.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [340, 160, 36, 16];
const TURNS_APART = 5;

/** @param {{turns: ReviewedTurn[], state: State}} props */
export function Chances({ turns, state }) {
  const names = state.players.map(({ name }) => name);
  /** @param {number} played how many turns */
  const x = (played) => LEFT + ((WIDTH - LEFT - MARGIN / 2) * played) / turns.length;
  /** @param {number} chance */
  const y = (chance) => MARGIN / 2 + (HEIGHT - 1.7 * MARGIN) * (1 - chance);
  /** @param {number} player */
  const points = (player) => [1 / names.length, ...turns.map(({ chances }) => chances[player])]
    .map((chance, i) => `${x(i).toFixed(1)},${y(chance).toFixed(1)}`).join(" ");
  // With two players, each line would mirror the other.
  const drawn = names.length === 2 ? names.slice(0, 1) : names;
  return h("figure", { class: "chances" },
    h("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("page.review.chances") },
      [0, 0.5, 1].map((chance) => [
        h("line", { x1: x(0), x2: x(turns.length), y1: y(chance), y2: y(chance) }),
        h("text", { x: LEFT - 4, y: y(chance) + 4, "text-anchor": "end" }, `${100 * chance}%`),
      ]),
      turns.map(({ turn }, i) => turn % TURNS_APART === 0 &&
        h("text", { x: x(i + 1), y: HEIGHT - 3, "text-anchor": "middle" }, turn)),
      drawn.map((_, player) => h("polyline", { class: `series${player}`, points: points(player) }))),
    h("figcaption", null, drawn.map((name, player) => h("span", null,
      h("svg", { viewBox: "0 0 24 8", "aria-hidden": true },
        h("polyline", { class: `series${player}`, points: "0,4 24,4" })),
      h("bdi", null, name)))));
}
