// From a photo of each turn to a stored game.
import { h } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { ask, bestLogin, jpeg, shrink } from "./api.js";
import { Controls, FileButton, Sheet, badge, button, choice, field, note, tileSets } from "./controls.js";
import { capital, t, worded } from "./words.js";

const PATIENCE_MS = 600_000;

/** @param {{menu: Menu}} props */
export function TurnPhotos({ menu }) {
  const [language, setLanguage] = useState(menu.languages[0].name);
  const [names, setNames] = useState(menu.last?.players?.join(", ") ?? "");
  const [transcript, setTranscript] = useState(/** @type {Transcript | undefined} */ (undefined));
  /** @param {File} _first @param {File[]} photos */
  const run = async (_first, photos) => {
    const query = new URLSearchParams({ language });
    const players = names.split(",").map((name) => name.trim()).filter(Boolean);
    const unnamed = [1, 2].map((number) => t("page.turns.player", { number }));
    (players.length ? players : unnamed).forEach((name) => query.append("player", name));
    const body = new FormData();
    for (const photo of photos.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))) {
      body.append("photo", await shrink(photo), photo.name);
    }
    setTranscript(await ask(`/api/transcript?${query}`, { body, login: bestLogin(), patience: PATIENCE_MS }));
  };
  /** @param {Event} event */
  const onInput = (event) => setNames(/** @type {HTMLInputElement} */ (event.target).value);
  return h(Controls, { kind: "stack" },
    field(t("page.turns.players"), "turn_players", { value: names, onInput }),
    choice(t("page.setup.tiles"), "turn_language", tileSets(menu), language, setLanguage),
    h(FileButton, { accept: "image/*", multiple: true, run }, t("page.turns.choose")),
    transcript && h(Plays, { transcript, language, close: () => setTranscript(undefined) }));
}

/** @param {{transcript: Transcript, language: string, close: () => void}} props */
function Plays({ transcript: { plays, notes, record }, language, close }) {
  const save = async () => {
    const { id } = await ask("/api/games", { body: { language, record, once: true }, login: bestLogin() });
    location.assign(`#/games/${id}`);
  };
  return h(Sheet, { title: t("page.turns.read", { count: plays.length }), close },
    notes.map((remark) => note(capital(worded(remark)))),
    plays.length > 0 && button(t("page.photo.save"), save, "primary"),
    h("ol", { class: "sheet", "aria-label": t("page.scores.sheet") }, plays.map((play) => h("li", null,
      h("div", { class: "line" },
        h("span", { class: "who" }, play.place),
        h("span", { class: "what" }, h("b", null, play.word), play.withdrawn && badge(t("page.turns.withdrawn"))),
        h("span", { class: "total" }, play.score)),
      play.check && h("p", { class: "warning" }, t("page.turns.check", { name: play.name, why: worded(play.check) })),
      play.photo && h("img", { class: "photo", src: jpeg(play.photo), alt: t("page.photo.picture") })))));
}
