// A round's pairs and their results.
import { h } from "../third_party/preact.js";
import { note } from "../js/controls.js";
import { signed } from "../js/news.js";
import { t } from "../js/words.js";

/** @param {Pairing} game */
const result = ({ players, scores }) => (scores && players.length === 1 ? signed(scores[0]) : scores?.join("–"));

/** @param {Pairing} game */
function remark({ players, draw, scores, paper }) {
  if (paper) return t("director.on_paper");
  if (players.length === 1) return t("hall.bye");
  return draw && !scores ? t("hall.draw") : "";
}

/** @param {Pairing[]} games @param {(game: Pairing) => Child} [action] the last cell of each row */
export const gameTable = (games, action) => h("table", { class: "pairings" },
  h("thead", null, h("tr", null,
    [t("page.nav.table"), t("hall.pair"), t("hall.result")].map((text) => h("th", { scope: "col" }, text)),
    action && h("td", null))),
  h("tbody", null, games.map((game) => h("tr", { key: `${game.round} ${[...game.players].sort()}` },
    h("th", { scope: "row" }, game.table ?? "–"),
    h("td", null, game.players.map((name, i) => [i > 0 && " – ", h("bdi", null, name)]),
      remark(game) && note(remark(game))),
    h("td", null, result(game)),
    action && h("td", null, action(game))))));
