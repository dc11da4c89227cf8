// The hall's page, kept in step with its stream of updates.
import { Fragment, h, render } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { note, row, tick, viewButton } from "../js/controls.js";
import { signed } from "../js/news.js";
import { Settings } from "../js/settings.js";
import { watched } from "../js/store.js";
import { t } from "../js/words.js";
import { TableCard } from "./card.js";
import { gameTable } from "./games.js";
import { follow } from "./stream.js";

const byNumber = new Intl.Collator(undefined, { numeric: true }).compare;

const COLUMNS = [t("hall.rank"), t("hall.player"), t("hall.games"), t("hall.wins"), t("hall.spread")];

/** The latest update, the latest that had standings, and whether the stream has been lost since. */
const heard = watched(/** @type {{update?: Update, results?: Update, lost?: boolean}} */ ({}));

/** By table. Preact passes over an element that it has drawn already, so only changed tables cost anything. */
const cards = /** @type {Map<string, import("preact").VNode<any>>} */ (new Map());

/** @param {Update} update */
function receive(update) {
  for (const card of update.changed) {
    cards.set(card.id, h(TableCard, { key: card.id, card, heardAt: performance.now() }));
  }
  const present = new Set(update.tables);
  for (const id of cards.keys()) {
    if (!present.has(id)) cards.delete(id);
  }
  document.title = update.event || t("hall.title");
  heard.set({ update, results: update.standings ? update : heard.get().results });
}

function lost() {
  for (const [key, { props }] of cards) cards.set(key, h(TableCard, { key, card: props.card }));
  heard.set({ ...heard.get(), lost: true });
}

function summary() {
  const { update, lost: cutOff } = heard.get();
  if (cutOff) return t("hall.lost");
  if (!update) return t("hall.connecting");
  if (update.login_refused) return t("hall.wrong_password");
  if (!update.connected) return t("hall.no_broker");
  const args = { count: cards.size, offline: [...cards.values()].filter(({ props }) => !props.card.online).length };
  return args.offline ? t("hall.some_offline", args) : t("hall.table_count", args);
}

/** @param {Standing} line */
const standingRow = ({ rank, player, games, wins, spread }) => h("tr", null,
  h("td", null, rank), h("th", { scope: "row" }, h("bdi", null, player)),
  [games, wins, spread && signed(spread)].map((value) => h("td", null, value)));

/** @param {Partial<Update>} results */
const standings = ({ standings: lines, aside, gaps, unpaired, round, games }) => h("section", { class: "stack" },
  games && [h("h2", null, t("hall.round", { round })), gameTable(games)],
  h("h2", { id: "standings" }, t("hall.standings")),
  h("table", { "aria-labelledby": "standings" },
    h("thead", null, h("tr", null, COLUMNS.map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", null, lines?.map(standingRow))),
  gaps && h("p", { class: "alert" }, t("hall.gaps", { tables: gaps })),
  aside && note(h("a", { href: "aside.csv" }, t("hall.aside", { count: aside }))),
  unpaired && note(h("a", { href: "aside.csv" }, t("hall.unpaired", { count: unpaired }))),
  note(t("hall.order")),
  row(h("a", { class: "button", href: "standings.csv" }, t("hall.standings_csv")),
    h("a", { class: "button", href: "games.csv" }, t("hall.games_csv"))),
  note(h("a", { href: "director" }, t("director.title"))));

function Hall() {
  const { update, results = {}, lost: cutOff } = heard.use();
  const [boards, showBoards] = useState(true);
  const [settings, showSettings] = useState(false);
  const stale = cutOff || update?.connected === false;
  return h(Fragment, null,
    h("header", null,
      h("h1", null, update?.event || t("hall.title")),
      h("p", { role: "status", class: stale ? "alert" : "" }, summary()),
      tick(t("hall.show_boards"), "boards", true, showBoards),
      h("a", { class: "skip", href: "#standings" }, t("hall.standings")),
      viewButton(t("page.settings.title"), () => showSettings(true))),
    settings && h(Settings, { close: () => showSettings(false), silent: true }),
    h("main", { class: [stale && "stale", !boards && "boardless"].filter(Boolean).join(" ") },
      h("section", null,
        h("h2", null, t("hall.tables")),
        update && cards.size === 0 && note(t("hall.no_tables")),
        h("ul", { class: "tables" }, [...cards.keys()].sort(byNumber).map((id) => cards.get(id)))),
      standings(results)));
}

follow("updates", receive, lost);
render(h(Hall, null), /** @type {HTMLElement} */ (document.getElementById("hall")));
