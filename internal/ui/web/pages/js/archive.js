// Past games, and each player's record.
import { h } from "../third_party/preact.js";
import { useRoute } from "./api.js";
import { Form, badge, field, note, problem, row } from "./controls.js";
import { dateText, t } from "./words.js";

const FILTERS = ["player", "name", "word", "from", "to"];

/** @param {Fields} fields */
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
  /** @type {{data?: GameList, problem?: string}} */
  const { data, problem: failure } = useRoute(`/api/games?${search}`);
  const page = Number(query.get("page")) || 1;
  const searching = FILTERS.some((name) => query.has(name));
  /** @param {string} label @param {string} name @param {string} type */
  const filter = (label, name, type) => field(label, name, { type, defaultValue: query.get(name) ?? "" });
  /** @param {string} text @param {number} to */
  const turnPage = (text, to) =>
    h("a", { class: "button", href: searchLink({ ...Object.fromEntries(query), page: String(to) }) }, text);
  return h("div", { class: "page" },
    h("h1", null, t("page.nav.games")),
    h("details", { class: "card", open: searching && !query.has("name"), key: String(query) },
      h("summary", null, t("page.games.search_title")),
      h(Form, { submit: t("page.games.search"), run: (fields) => location.assign(searchLink(fields)) },
        h("div", { class: "pairs" },
          filter(t("page.games.player"), "player", "search"), filter(t("page.games.word"), "word", "search"),
          filter(t("page.games.from"), "from", "date"), filter(t("page.games.to"), "to", "date")))),
    problem(failure),
    query.has("name") && h("h2", null, t("page.games.of", { name: query.get("name") ?? "" })),
    data?.games.length === 0 && note(searching ? t("page.games.none_found") : t("page.games.none")),
    h("ul", { class: "games" }, data?.games.map(summary)),
    data && row(
      page > 1 && turnPage(t("page.games.newer"), page - 1),
      data.more && turnPage(t("page.games.older"), page + 1)));
}

/** @param {GameSummary} game */
const summary = (game) => h("li", { key: game.id },
  h("a", { class: "card", href: `#/games/${game.id}` },
    h("p", { class: "note" }, dateText(game.started), game.friendly && badge(t("page.common.friendly")),
      !game.finished && badge(t("page.games.unfinished"))),
    game.players.map(({ name, score, won, computer }) => h("p", { class: won ? "result won" : "result" },
      h("bdi", null, name), computer && h("small", null, t("page.scores.computer")),
      won && h("span", { role: "img", "aria-label": t("page.games.won") }, "★"),
      h("b", null, score)))));

export function Records() {
  /** @type {{data?: Career[], problem?: string}} */
  const { data, problem: failure } = useRoute("/api/players");
  return h("div", { class: "page" },
    h("h1", null, t("page.nav.players")),
    problem(failure),
    note(data?.length === 0 ? t("page.players.none") : t("page.players.counted")),
    h("div", { class: "cards" }, data?.map(record)));
}

/** @param {Career} player */
function record(player) {
  const figures = [
    [t("page.players.won"), player.wins], [t("page.players.drawn"), player.draws],
    [t("page.players.lost"), player.losses],
    [t("page.players.average_game"), Math.round(player.average_game)],
    [t("page.players.average_play"), player.average_play.toFixed(1)],
    [t("page.players.best_game"), player.best_game],
  ];
  return h("section", { class: "card stack", key: player.name },
    h("div", { class: "entry" },
      h("h2", null, h("bdi", null, player.name)),
      h("a", { href: searchLink({ name: player.name }) }, t("page.players.games", { count: player.games }))),
    h("dl", { class: "figures" },
      figures.map(([name, value]) => h("div", null, h("dt", null, name), h("dd", null, value)))),
    h("ul", { class: "words", "aria-label": t("page.players.best_words") },
      player.best_words.map(({ word, score, game }) =>
        h("li", null, h("a", { href: `#/games/${game}` }, h("b", null, word), ` ${score}`)))));
}
