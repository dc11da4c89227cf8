// Past games, and each player's record.
import { h } from "../third_party/preact.js";
import { useRoute } from "./api.js";
import { Form, badge, counted, field, note, problem, row } from "./ui.js";

const FILTERS = ["player", "word", "from", "to"];

/** @param {string} time */
export const dateText = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Record<string, string>} fields */
const searchLink = (fields) => `#/games?${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;

/** The search as the table takes it: days begin and end by this phone's time zone. @param {URLSearchParams} query */
function inLocalTime(query) {
  const search = new URLSearchParams(query);
  for (const [name, time] of [["from", "T00:00:00"], ["to", "T23:59:59"]]) {
    const date = new Date(query.get(name) + time);
    if (!Number.isNaN(date.getTime())) search.set(name, date.toISOString());
  }
  return search;
}

/** @param {{query: URLSearchParams}} props */
export function Games({ query }) {
  const search = inLocalTime(query);
  /** @type {{data?: {games: GameSummary[], more: boolean}, problem?: string}} */
  const { data, problem: failure } = useRoute(`/api/games?${search}`);
  const page = Number(query.get("page")) || 1;
  const searching = FILTERS.some((name) => query.has(name));
  /** @param {string} label @param {string} name @param {string} type */
  const filter = (label, name, type) => field(label, name, { type, defaultValue: query.get(name) ?? "" });
  /** @param {string} text @param {number} to */
  const turnPage = (text, to) => h("a", { class: "button", href: searchLink({ ...Object.fromEntries(query), page: String(to) }) }, text);
  return h("div", { class: "page" },
    h("h1", null, "Games"),
    h("details", { class: "card", open: searching, key: String(query) }, h("summary", null, "Search by player, word or date"),
      h(Form, { submit: "Search", run: (fields) => location.assign(searchLink(fields)) },
        h("div", { class: "pairs" },
          filter("Player", "player", "search"), filter("Word", "word", "search"),
          filter("From", "from", "date"), filter("To", "to", "date")))),
    problem(failure),
    data?.games.length === 0 && note(searching ? "No game fits that search." : "No games yet. Each is kept here from its first move."),
    h("ul", { class: "games" }, data?.games.map(summary)),
    data && row(page > 1 && turnPage("Newer", page - 1), data.more && turnPage("Older", page + 1)));
}

/** @param {GameSummary} game */
const summary = (game) => h("li", { key: game.id },
  h("a", { class: "card", href: `#/games/${game.id}` },
    h("p", { class: "note" }, dateText(game.started), game.friendly && badge("Friendly deal"), !game.finished && badge("Unfinished")),
    game.players.map(({ name, score, won }) => h("p", { class: won ? "result won" : "result" },
      h("bdi", null, name), won && h("span", { role: "img", "aria-label": "won" }, "★"), h("b", null, score)))));

export function Records() {
  /** @type {{data?: PlayerRecord[], problem?: string}} */
  const { data, problem: failure } = useRoute("/api/players");
  return h("div", { class: "page" },
    h("h1", null, "Players"),
    problem(failure),
    note(data?.length === 0 ? "Nobody has finished a game yet." : "Finished games count. Friendly deals do not."),
    h("div", { class: "cards" }, data?.map(record)));
}

/** @param {PlayerRecord} player */
function record(player) {
  const figures = [
    ["Won", player.wins], ["Drawn", player.draws], ["Lost", player.losses],
    ["Average game", Math.round(player.average_game)], ["Average play", player.average_play.toFixed(1)], ["Best game", player.best_game],
  ];
  return h("section", { class: "card stack", key: player.name },
    h("div", { class: "entry" },
      h("h2", null, h("bdi", null, player.name)), h("a", { href: searchLink({ player: player.name }) }, counted(player.games, "game"))),
    h("dl", { class: "figures" }, figures.map(([name, value]) => h("div", null, h("dt", null, name), h("dd", null, value)))),
    h("ul", { class: "words", "aria-label": "Best words" }, player.best_words.map(({ word, score, game }) =>
      h("li", null, h("a", { href: `#/games/${game}` }, h("b", null, word), ` ${score}`)))));
}
