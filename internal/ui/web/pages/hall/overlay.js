// One table over a video stream: overlay?table=ID, with &board for its board. With no table it lists them all.
import { h, render } from "../third_party/preact.js";
import { watched } from "../js/store.js";
import { t } from "../js/words.js";
import { board, players, progress } from "./card.js";
import { follow } from "./stream.js";

const query = new URLSearchParams(location.search);
const id = query.get("table");
const withBoard = query.has("board") && !["0", "no", "false"].includes(query.get("board") ?? "");

/** The latest update, and when it came unless the hall has since been lost. */
const heard = watched(/** @type {{update?: Update, at?: number}} */ ({}));

/** @param {string} table */
function links(table) {
  const address = `overlay?${new URLSearchParams({ table })}`;
  return h("li", null,
    h("a", { href: address }, table), " · ", h("a", { href: `${address}&board` }, t("hall.board", { table })));
}

/** An audience is shown no faults. Without a game it is empty, and without a connection the clocks stop. */
function Overlay() {
  const { update, at } = heard.use();
  if (id === null) {
    const tables = [...update?.tables ?? []].sort(new Intl.Collator(undefined, { numeric: true }).compare);
    return h("main", { class: "card stack" }, h("h1", null, t("hall.tables")), h("ul", null, tables.map(links)));
  }
  const { state, online, letters, age_ms: age = 0 } = update?.changed[0] ?? {};
  if (!state?.players?.length) return null;
  const word = state.last?.words?.[0];
  return h("main", { class: "overlay" },
    withBoard && board(state, id, letters),
    h("div", { class: "bar" },
      players(state, online && at !== undefined ? at - age : undefined),
      h("p", null,
        h("span", null, word && t("hall.last_word", { word, score: state.last?.score })),
        h("span", null, progress(state)))));
}

follow(id === null ? "updates" : `updates?${new URLSearchParams({ table: id })}`,
  (update) => heard.set({ update, at: performance.now() }),
  () => heard.set({ update: heard.get().update }));
render(h(Overlay, null), /** @type {HTMLElement} */ (document.getElementById("hall")));
