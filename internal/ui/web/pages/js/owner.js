// The owner's page.
import { h } from "../third_party/preact.js";
import { useEffect, useState } from "../third_party/hooks.js";
import { ask, bestLogin, jpeg, request, useRoute } from "./api.js";
import { CODE_FIELD } from "./join.js";
import { become, send } from "./link.js";
import { NewGame, optionFields, optionsFrom } from "./setup.js";
import { capital, say } from "./store.js";
import { Button, Controls, FileButton, Form, Sheet, badge, button, card, choice, counted, field, note, row } from "./ui.js";

const AIM_PAUSE_MS = 400;

/** @param {{table: Seated}} props */
export function Owner({ table }) {
  const { state, owner } = table;
  if (!owner) return h("div", { class: "page narrow" }, h("h1", null, "Run the table"), unlock());
  return h("div", { class: "page" },
    h("h1", null, "Run the table"),
    h("div", { class: "cards" },
      card("New game", h(NewGame, { state, roster: table.roster })),
      card("Seats", h(Seats, { table, owner })),
      card("Camera", h(Camera, { owner })),
      card("Word lists", h(WordLists, { state, owner })),
      state.phase !== "idle" && adjustment(state),
      card("Take up a game",
        note("Go on from a GCG record or a CGP position. An unfinished game in the archive has its own button."),
        h(Controls, { kind: "row" }, h(FileButton, { run: takeUp }, "Choose a file"))),
      card("This phone", button("Stop being the owner", () => become("owner", undefined)))));
}

const unlock = () => card("The owner's code",
  h(Form, { submit: "Unlock", run: async ({ code }) => become("owner", await ask("/api/owner", { body: { code } })) },
    note("The keypad's menu shows it on the table's display. With it you start games, correct turns and free seats."),
    field("Owner's code", "code", CODE_FIELD)));

/** @param {File} file */
async function takeUp(file) {
  const { record } = await ask("/api/text", { body: file, login: bestLogin() });
  await send("owner", { cmd: "take_up", record });
  location.assign("#/");
}

/** @param {{table: Seated, owner: Login}} props */
function Seats({ table, owner }) {
  const qr = useRoute("/api/invitation").data?.qr;
  const [editing, setEditing] = useState(-1);
  const { players } = table.state;
  /** @param {string} name */
  const free = (name) => request(`/api/seats?player=${encodeURIComponent(name)}`, { method: "DELETE", login: owner });
  /** @param {Record<string, string>} fields */
  const save = async (fields) => {
    const options = { ...optionsFrom(fields, editing), handicap: players[editing].options?.handicap };
    await send("owner", { cmd: "options", player: editing, options: [options] });
    setEditing(-1);
  };
  return h("div", { class: "stack" },
    h("div", { class: "invite" },
      h("div", null, qr && h("img", { src: `data:image/png;base64,${qr}`, alt: "The QR code that players scan" })),
      h("p", null, "Players scan this, or type", h("b", { class: "code" }, table.info?.join_code))),
    players.map(({ name }, i) => h(Controls, { kind: "entry", key: name },
      h("bdi", null, name), badge(table.taken?.includes(name) ? "seated" : "free"),
      h(Button, { run: () => setEditing(i), label: `Hints for ${name}` }, "Hints"),
      table.taken?.includes(name) && h(Button, { run: () => free(name), label: `Free the seat of ${name}` }, "Free"))),
    players[editing] && h(Sheet, { title: `Hints for ${players[editing].name}`, close: () => setEditing(-1) },
      h(Form, { submit: "Save", run: save }, optionFields(editing, players[editing].options))));
}

/** @param {{owner: Login}} props */
function Camera({ owner }) {
  const [aiming, setAiming] = useState(false);
  return h("div", { class: "stack" },
    note("Move the camera until the whole grid is found. During a game the view shows the board alone, never a rack."),
    h(Controls, { kind: "row" }, button("Aim the camera", () => setAiming(true))),
    aiming && h(Sheet, { title: "Live view", close: () => setAiming(false) }, h(LiveView, { owner })));
}

/** @param {{owner: Login}} props */
function LiveView({ owner }) {
  const [view, setView] = useState(/** @type {{grid?: string, frame?: string, advice: string}} */ ({ advice: "Looking…" }));
  useEffect(() => {
    let wanted = true;
    const look = async () => {
      if (!wanted) return;
      if (!document.hidden) setView(await ask("/api/aim", { login: owner }).catch((error) => ({ advice: error.message })));
      setTimeout(look, AIM_PAUSE_MS);
    };
    look();
    return () => {
      wanted = false;
    };
  }, []);
  return h("div", { class: "aim stack" },
    h("p", { class: "advice", role: "status" }, capital(view.advice)),
    view.frame && h("img", { class: "photo", src: jpeg(view.frame), alt: "What the camera sees" }),
    view.grid && h("img", { class: "photo", src: jpeg(view.grid), alt: "The grid that was found, with what is read on each square" }));
}

/** @param {{state: State, owner: Login}} props */
function WordLists({ state, owner }) {
  const { languages } = state.menu;
  const [language, setLanguage] = useState(languages[0].name);
  const [added, setAdded] = useState(/** @type {{name: string, words: number, notice: string} | undefined} */ (undefined));
  /** @param {File} file */
  const upload = async (file) => {
    setAdded(undefined);
    const list = await ask(`/api/word-lists?${new URLSearchParams({ language, name: file.name })}`, { body: file, login: owner });
    await send("owner", { cmd: "refresh" }); // puts it on the menu
    setAdded(list);
  };
  /** @param {Record<string, string>} fields */
  const forget = ({ value }) => send("owner", { cmd: "forget_word", value }).then(() => say(`${value} is no longer one of your words.`));
  return h(Controls, { kind: "stack" },
    note("A text file with a word on each line. Choose among your lists when you start a game."),
    row(choice("For tiles", "list_language", languages.map(({ name }) => name), language, setLanguage),
      h(FileButton, { run: upload }, "Upload a list")),
    // It stays, unlike a toast: a wrong count is the only sign of a list that was misread.
    h("div", { role: "status", class: "stack" },
      added && h("p", { class: "advice" }, `Added ${added.name}, with ${counted(added.words, "word")}. Choose it when you start a game.`),
      added?.notice && h("p", { class: "warning" }, added.notice)),
    h("details", null, h("summary", null, "Forget a word that you added in play"),
      h(Form, { submit: "Forget it", run: forget }, field("Word", "value", { required: true, autocapitalize: "characters" }))));
}

/** @param {State} state */
function adjustment(state) {
  /** @param {Record<string, string>} fields */
  const run = ({ player, points, reason }) =>
    send("owner", { cmd: "adjust", player: Number(player), points: Number(points), reason }).then(() => location.assign("#/"));
  return card("Adjust a score",
    note("To correct a turn, tap it on the table's page."),
    h(Form, { submit: "Adjust", run },
      row(choice("Player", "player", state.players.map(({ name }, i) => [String(i), name])),
        field("Points, + or −", "points", { type: "number", required: true })),
      field("Reason", "reason", { required: true })));
}
