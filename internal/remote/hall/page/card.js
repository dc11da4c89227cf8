// Draws one table. All that a table sends is set as text, never as markup.

/**
 * @typedef {object} State The part of a table's state that the hall shows.
 * @property {string} phase
 * @property {{name: string, score: number}[] | null} players
 * @property {number} turn
 * @property {number} bag
 * @property {Record<string, string> | null} board
 * @property {string[] | null} layout
 * @property {{tiles: Record<string, string> | null, score: number, words?: string[]}} [last]
 * @property {number[]} [winners]
 * @property {{left_ms: number[] | null, running: boolean}} [clock]
 * @property {boolean} [paused]
 * @property {{text: string}[]} [warnings]
 */

/** @typedef {{id: string, online: boolean, state?: State, age_ms?: number}} Card */

const SQUARE = 10; // a square's side, in the board's own units

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {string[]} layout
 * @param {string} kinds The layout's characters that are drawn.
 * @param {string} className
 */
function premiums(layout, kinds, className) {
  const squares = layout.flatMap((row, y) =>
    [...row].map((kind, x) => (kinds.includes(kind) ? `M${x * SQUARE + 1} ${y * SQUARE + 1}h8v8h-8z` : "")));
  return shape("path", { class: className, d: squares.join("") });
}

/** @param {State} state */
function board(state) {
  const tiles = Object.entries(state.board ?? {}).map(([square, text]) => {
    const x = (square.charCodeAt(0) - "A".charCodeAt(0)) * SQUARE;
    const y = (Number(square.slice(1)) - 1) * SQUARE;
    return shape("g", { class: state.last?.tiles?.[square] ? "tile new" : "tile", transform: `translate(${x} ${y})` },
      shape("rect", { x: 0.4, y: 0.4, width: 9.2, height: 9.2, rx: 1.2 }),
      shape("text", { x: 5, y: 7.6, "font-size": text.length > 1 ? 10 / text.length : 7.5 }, text));
  });
  const layout = state.layout ?? [];
  return shape("svg", { viewBox: `0 0 ${15 * SQUARE} ${15 * SQUARE}`, role: "img", "aria-label": `The board, with ${tiles.length} tiles` },
    premiums(layout, "dt", "letter-premium"), premiums(layout, "23s", "word-premium"), ...tiles);
}

/** @param {number} ms Negative in overtime. */
export function clockText(ms) {
  const seconds = Math.abs(Math.ceil(ms / 1000));
  return `${ms <= -1000 ? "−" : ""}${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {Card} card
 * @param {State} state
 */
function players(card, state) {
  return element("ul", "", ...(state.players ?? []).map((player, i) => {
    const onTurn = state.phase === "playing" && state.turn === i;
    const won = state.winners?.includes(i);
    const line = element("li", onTurn || won ? "player ahead" : "player", element("span", "name", player.name));
    if (onTurn) line.append(element("span", "mark", "to play"));
    if (won) line.append(element("span", "mark", state.winners?.length === 1 ? "won" : "drew"));
    let left = state.clock?.left_ms?.[i];
    if (left !== undefined) {
      const clock = element("span", "quiet");
      if (onTurn && card.online && state.clock?.running) {
        left -= card.age_ms ?? 0;
        clock.dataset.runsOut = String(performance.now() + left);
      }
      clock.textContent = clockText(left);
      line.append(clock);
    }
    line.append(element("span", "score", String(player.score)));
    return line;
  }));
}

/** @param {State | undefined} state */
function progress(state) {
  if (!state || state.phase === "idle") return "No game";
  if (state.phase === "over") return "Game over";
  if (state.phase !== "playing") return "Finishing";
  return state.paused ? "Paused" : `${state.bag} in the bag`;
}

/** @param {Card} card */
export function drawCard(card) {
  const { state } = card;
  const status = card.online ? element("span", "quiet", progress(state)) : element("span", "alert", "Offline");
  const drawn = element("li", card.online ? "table" : "table offline", element("div", "title", element("h3", "", card.id), status));
  if (!state) return drawn;
  drawn.append(players(card, state), ...(state.warnings ?? []).map((warning) => element("p", "quiet", `⚠ ${warning.text}`)));
  if (state.last?.words?.length) drawn.append(element("p", "quiet", `Last word: ${state.last.words[0]} for ${state.last.score}`));
  drawn.append(board(state));
  return drawn;
}
