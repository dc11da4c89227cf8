// The frame of every page, and which page an address shows.
import { Fragment, h, render } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { Games, Records } from "./archive.js";
import { Dashboard } from "./dashboard.js";
import { opened } from "./dock.js";
import { Guide } from "./guide.js";
import { Judge, judged } from "./judge.js";
import { ask } from "./api.js";
import { become, follow } from "./broker.js";
import { CameraPage } from "./camera.js";
import { Owner } from "./owner.js";
import { ReplayPage } from "./replay.js";
import { ReviewPage } from "./review.js";
import { PhotoPage } from "./photo.js";
import { Settings } from "./settings.js";
import { announce } from "./speech.js";
import { known, learn, say, toast, watched } from "./store.js";
import { note } from "./controls.js";
import { capital, t } from "./words.js";

const PAGES = [
  ["", t("page.nav.table")], ["games", t("page.nav.games")], ["players", t("page.nav.players")],
  ["photo", t("page.nav.photo")], ["owner", t("page.nav.owner")],
];

const address = watched("");

/** Takes up the owner's code or login from an address, and takes it out of the address bar. */
function takeOwner() {
  const [, page, given] = /^#(owner|guide|camera)=(.+)$/.exec(location.hash) ?? [];
  if (!page) return;
  history.replaceState(null, "", `#/${page}`);
  if (page === "camera") {
    const login = new URLSearchParams(given);
    become("owner", { user: login.get("user") ?? "", password: login.get("password") ?? "" });
  } else {
    ask("/api/owner", { body: { code: given } }).then((login) => become("owner", login), (error) => say(error.message));
  }
}

function navigate() {
  takeOwner();
  // The QR code's address. The code leaves the address bar, so that a shared link does not carry it.
  const code = /^#join=(\d+)$/.exec(location.hash)?.[1];
  if (code) {
    learn({ code });
    history.replaceState(null, "", "#/");
  }
  opened.set((code && !known.get().seat) || location.hash === "#/?seat" ? "join" : "");
  judged.set(undefined);
  address.set(location.hash.slice(2));
  scrollTo(0, 0);
}

/** @param {string} page @param {string | undefined} id @param {URLSearchParams} query @param {Table} table */
function content(page, id, query, table) {
  if (page === "reviews" && id) return h(ReviewPage, { key: id, id, table });
  if (page === "games") return id ? h(ReplayPage, { key: id, id, table }) : h(Games, { query });
  if (page === "players") return h(Records, null);
  if (page === "camera" && table.owner) return h(CameraPage, { owner: table.owner });
  if (!table.state) return h("div", { class: "page" }, note(t("page.link.connecting")));
  const props = { table: /** @type {Seated} */ (table) };
  if (page === "photo") return h(PhotoPage, props);
  if (page === "guide" && table.owner) return h(Guide, { ...props, owner: table.owner, step: Number(id) || 1 });
  return ["owner", "guide", "camera"].includes(page) ? h(Owner, props) : h(Dashboard, props);
}

function App() {
  const table = known.use();
  const [path, query] = address.use().split("?");
  const [page, id] = path.split("/");
  const message = capital(toast.use());
  const [settings, showSettings] = useState(false);
  return h(Fragment, null,
    h("header", { class: "top" },
      h("a", { class: "brand", href: "#/", "aria-label": "Scrabbletron" },
        h("img", { src: "/icon.svg", alt: "" }), h("span", null, "Scrabbletron")),
      h("nav", null, PAGES.map(([name, text]) =>
        h("a", { href: `#/${name}`, "aria-current": name === page && "page" }, text))),
      h("button", { class: "settings", "aria-label": t("page.settings.title"), onClick: () => showSettings(true) })),
    settings && h(Settings, { close: () => showSettings(false) }),
    h(Judge, { state: table.state }),
    h("div", { role: "status" },
      !table.live && page !== "camera" && h("p", { class: "offline" }, t("page.link.offline"))),
    h("main", { "data-live": String(table.live) }, content(page, id, new URLSearchParams(query), table)),
    h("div", { role: "status" }, message && h("p", { class: "toast" }, message)));
}

addEventListener("hashchange", navigate);
navigate();
announce();
follow();
render(h(App, null), /** @type {HTMLElement} */ (document.getElementById("app")));
