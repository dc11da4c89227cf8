// Keeps the hall's page in step with its stream of updates.

import { clockText, drawCard, element } from "./card.js";

/** @typedef {{rank: number, player: string, games: number, wins: number, spread: number}} Standing */
/** @typedef {{standings?: Standing[], aside?: number, gaps?: string[]}} Results */
/** @typedef {{event: string, connected: boolean, tables: string[], changed: import("./card.js").Card[]} & Results} Update */

const SILENCE_MS = 25000; // the hall speaks at least every ten seconds
const RETRY_MS = 2000;
const byNumber = new Intl.Collator(undefined, { numeric: true }).compare;

/** @type {Map<string, HTMLElement>} */
const cards = new Map();
/** @type {EventSource | undefined} */
let stream;
let retry = 0;

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} text
 * @param {boolean} stale Whether what the page shows may be out of date.
 */
function summarise(text, stale) {
  // Setting the same text again would have a screen reader repeat it.
  if (part("summary").textContent !== text) part("summary").textContent = text;
  part("summary").className = stale ? "alert" : "";
  document.body.classList.toggle("stale", stale);
}

/** @param {Update} update */
function showTables(update) {
  const present = new Set(update.tables);
  for (const [id, card] of cards) {
    if (present.has(id)) continue;
    card.remove();
    cards.delete(id);
  }
  for (const card of update.changed) {
    const drawn = drawCard(card);
    cards.get(card.id)?.replaceWith(drawn);
    cards.set(card.id, drawn);
  }
  if (part("tables").childElementCount !== cards.size) {
    part("tables").replaceChildren(...[...cards].sort(([a], [b]) => byNumber(a, b)).map(([, card]) => card));
  }
  part("no-tables").hidden = cards.size > 0;
}

/** @param {Standing} line */
function standingRow(line) {
  const name = element("th", "", line.player);
  name.setAttribute("scope", "row");
  const spread = line.spread < 0 ? `−${-line.spread}` : `${line.spread > 0 ? "+" : ""}${line.spread}`;
  return element("tr", "", element("td", "", String(line.rank)), name,
    ...[line.games, line.wins, spread].map((value) => element("td", "", String(value))));
}

/** @param {Results} results */
function showStandings({ standings, aside = 0, gaps = [] }) {
  if (!standings) return;
  part("standings").replaceChildren(...standings.map(standingRow));
  part("aside").hidden = aside === 0;
  part("aside-games").textContent = `${aside} ${aside === 1 ? "game" : "games"}`;
  part("gaps").hidden = gaps.length === 0;
  part("gaps").textContent = `Games may be missing from ${gaps.join(", ")}: compare the games below with the table's own archive.`;
}

/** @param {Update} update */
function show(update) {
  if (update.event) document.title = part("event").textContent = update.event;
  showTables(update);
  showStandings(update);
  const offline = part("tables").querySelectorAll(".offline").length;
  if (update.connected) summarise(`${cards.size} ${cards.size === 1 ? "table" : "tables"}${offline ? `, ${offline} offline` : ""}`, false);
  else summarise("The broker cannot be reached. Play goes on at the tables.", true);
}

/** @param {number} ms */
function reconnectIn(ms) {
  clearTimeout(retry);
  retry = window.setTimeout(connect, ms);
}

function lost() {
  stream?.close();
  summarise("No connection to the hall. Trying again…", true);
}

function connect() {
  if (stream) lost();
  stream = new EventSource("updates");
  reconnectIn(SILENCE_MS);
  stream.onmessage = (message) => {
    reconnectIn(SILENCE_MS);
    show(JSON.parse(message.data));
  };
  stream.onerror = () => {
    lost();
    reconnectIn(RETRY_MS);
  };
}

function tick() {
  if (document.body.classList.contains("stale")) return;
  for (const clock of document.querySelectorAll("[data-runs-out]")) {
    clock.textContent = clockText(Number(clock.getAttribute("data-runs-out")) - performance.now());
  }
}

// A phone that wakes may hold a connection that died in its sleep.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) connect();
});
setInterval(tick, 500);
connect();
