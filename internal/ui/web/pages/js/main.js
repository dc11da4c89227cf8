// The frame of every page, and which page an address shows.
import { Fragment, h, render } from "../third_party/preact.js";
import { Games, Records } from "./archive.js";
import { Dashboard } from "./dashboard.js";
import { opened } from "./dock.js";
import { follow } from "./link.js";
import { Owner } from "./owner.js";
import { ReplayPage } from "./replay.js";
import { Scan } from "./scan.js";
import { known, learn, remember, toast, watched } from "./store.js";
import { note } from "./ui.js";

const PAGES = [["", "Table"], ["games", "Games"], ["players", "Players"], ["photo", "Photo"], ["owner", "Owner"]];

const address = watched("");

function navigate() {
  // The QR code's address. The code leaves the address bar, so that a shared link does not carry it.
  const code = /^#join=(\d+)$/.exec(location.hash)?.[1];
  if (code) {
    learn({ code });
    history.replaceState(null, "", "#/");
  }
  opened.set(code && !known.get().seat ? "join" : "");
  address.set(location.hash.slice(2));
  scrollTo(0, 0);
}

function switchTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
  remember("theme", dataset.theme);
}

/** @param {string} page @param {string | undefined} id @param {URLSearchParams} query @param {Table} table */
function content(page, id, query, table) {
  if (page === "games") return id ? h(ReplayPage, { key: id, id, table }) : h(Games, { query });
  if (page === "players") return h(Records, null);
  if (!table.state) return h("div", { class: "page" }, note("Connecting to the table…"));
  const props = { table: /** @type {Seated} */ (table) };
  if (page === "photo") return h(Scan, props);
  return page === "owner" ? h(Owner, props) : h(Dashboard, props);
}

function App() {
  const table = known.use();
  const [path, query] = address.use().split("?");
  const [page, id] = path.split("/");
  const message = toast.use();
  return h(Fragment, null,
    h("header", { class: "top" },
      h("a", { class: "brand", href: "#/", "aria-label": "Scrabbletron" },
        h("img", { src: "/icon.svg", alt: "" }), h("span", null, "Scrabbletron")),
      h("nav", null, PAGES.map(([name, text]) => h("a", { href: `#/${name}`, "aria-current": name === page && "page" }, text))),
      h("button", { class: "theme", "aria-label": "Switch between light and dark", onClick: switchTheme })),
    h("div", { role: "status" }, !table.live && h("p", { class: "offline" }, "Offline. Trying to reach the table…")),
    h("main", { "data-live": String(table.live) }, content(page, id, new URLSearchParams(query), table)),
    h("div", { role: "status" }, message && h("p", { class: "toast" }, message)));
}

addEventListener("hashchange", navigate);
navigate();
follow();
render(h(App, null), /** @type {HTMLElement} */ (document.getElementById("app")));
