// From a photo of a board to a stored game, or to hints.
import { h } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { ask, bestLogin, jpeg, shrink } from "./api.js";
import { Board, marked } from "./board.js";
import { BoardEditor, RackEditor } from "./editors.js";
import { CodeForm } from "./join.js";
import { ScoreSheet } from "./scores.js";
import { namedSeats, playerFields } from "./setup.js";
import { RACK_SIZE, boardAfter, rackText } from "./squares.js";
import { watched } from "./store.js";
import { Button, Controls, FileButton, Form, Sheet, button, card, choice, counted, note, row } from "./ui.js";

/** The grid outlives the page, so that a look at the table loses no corrections. */
const scanned = watched(/** @type {Grid | undefined} */ (undefined));

/** @param {string} path @param {Blob | object} body */
const post = (path, body) => ask(path, { body, login: bestLogin() });

/** @param {{table: Seated}} props */
export function Scan({ table }) {
  const grid = scanned.use();
  if (grid && bestLogin()) return h(GridPage, { grid });
  return h("div", { class: "page narrow" },
    h("h1", null, "From a photo"),
    card("Read a board",
      note("Photograph a board from above, with all of the grid in view. Then store it as a game, or get hints for a rack."),
      bestLogin() ? h(Upload, { menu: table.state.menu }) : h(CodeForm, null)));
}

/** @param {{menu: Menu}} props */
function Upload({ menu }) {
  const [language, setLanguage] = useState(menu.languages[0].name);
  /** @param {File} photo */
  const run = async (photo) => scanned.set(await post(`/api/grid?${new URLSearchParams({ language })}`, await shrink(photo)));
  return h(Controls, { kind: "stack" },
    choice("Tiles", "language", menu.languages.map(({ name }) => name), language, setLanguage),
    h(FileButton, { accept: "image/*", kind: "primary", run }, "Choose a photo"));
}

/** @param {{grid: Grid}} props */
function GridPage({ grid }) {
  const [fixing, setFixing] = useState("");
  const [task, setTask] = useState("store");
  const [shown, setShown] = useState(/** @type {Squares | undefined} */ (undefined));
  const photo = jpeg(grid.photo);
  const doubts = marked(grid.doubtful, "doubt");
  /** @param {Squares} board @param {string} square */
  const change = (board, square) => {
    scanned.set({ ...grid, board, doubtful: grid.doubtful.filter((each) => each !== square) });
    setShown(undefined);
  };
  /** @param {string} name @param {string} text */
  const tab = (name, text) => h("button", {
    "aria-pressed": task === name,
    onClick() {
      setTask(name);
      setShown(undefined);
    },
  }, text);
  const doubtful = grid.doubtful.length;
  const nextDoubt = [...grid.doubtful.slice(grid.doubtful.indexOf(fixing) + 1), ...grid.doubtful].find((square) => square !== fixing);
  return h("div", { class: "dashboard scan" },
    h("div", { class: "news" },
      h("h1", null, `${counted(Object.keys(grid.board).length, "tile")} read`),
      note(doubtful ? `${counted(doubtful, "square")} in doubt, marked with a question mark. ` : "", "Tap a square to fix it.")),
    h(Board, { kit: grid, tiles: { ...grid.board, ...shown }, marks: { ...doubts, ...marked(shown, "hint") }, tap: setFixing }),
    h("div", { class: "panels stack" },
      h("div", { class: "tabs" }, tab("store", "Store as a game"), tab("hints", "Get hints")),
      h("div", { class: "card", hidden: task !== "store" }, h(Store, { grid })),
      h("div", { class: "card", hidden: task !== "hints" }, h(Hints, { grid, shown, show: setShown })),
      h("img", { class: "photo", src: photo, alt: "The board in the photo" }),
      button("Read another photo", () => scanned.set(undefined))),
    fixing && h(Sheet, { title: "Fix the grid", close: () => setFixing("") },
      h(BoardEditor, { key: fixing, kit: grid, tiles: grid.board, marks: doubts, start: fixing, photo, change }),
      row(nextDoubt && button("Next doubt", () => setFixing(nextDoubt)), button("Done", () => setFixing(""), "primary"))));
}

/** @param {{grid: Grid}} props */
function Store({ grid }) {
  const [found, setFound] = useState(/** @type {Traceback | undefined} */ (undefined));
  /** @param {Record<string, string>} fields */
  const run = async (fields) => {
    const players = namedSeats(fields).map((i) => fields[`player${i}`]);
    setFound(await post("/api/traceback", { language: grid.language, board: grid.board, players, scores: fields.scores }));
  };
  return h("div", null,
    h(Form, { submit: "Find the order of play", run },
      playerFields([]),
      h("label", null, "Each turn's score, in order, with 0 for a pass",
        h("textarea", { name: "scores", rows: 4, required: true, placeholder: "24 18 0 31 …" })),
      note("After the last play, add the points lost and won for leftover tiles, such as -4 +4.")),
    found && h(Answers, { grid, found, close: () => setFound(undefined) }));
}

/** @param {Line | undefined} line */
const signature = (line) => JSON.stringify(line?.tiles ?? {});

/**
 * Narrows the orders of play down to one, by asking about the first turn in which they differ.
 * @param {{grid: Grid, found: Traceback, close: () => void}} props
 */
function Answers({ grid, found, close }) {
  const [left, setLeft] = useState(found.answers);
  const [{ sheet, record }] = left;
  const fork = sheet.findIndex((line, i) => left.some((other) => signature(other.sheet[i]) !== signature(line)));
  const save = async () => {
    const { id } = await post("/api/games", { language: grid.language, record, photo: grid.photo });
    scanned.set(undefined);
    location.assign(`#/games/${id}`);
  };
  if (fork < 0) {
    return h(Sheet, { title: "The order of play", close },
      found.note && note(found.note),
      row(left !== found.answers && button("Choose again", () => setLeft(found.answers)), button("Save this game", save, "primary")),
      h(ScoreSheet, { lines: sheet, players: found.players.map((name) => ({ name })) }));
  }
  const plays = new Map(left.map((answer) => [signature(answer.sheet[fork]), answer.sheet[fork]]));
  const offered = Object.assign({}, ...[...plays.values()].map((line) => line.tiles));
  return h(Sheet, { title: `${left.length} orders of play fit`, close },
    found.note && note(found.note),
    h(Board, { kit: grid, tiles: { ...boardAfter(sheet.slice(0, fork)), ...offered }, marks: marked(offered, "hint") }),
    h("p", null, `Which did ${found.players[sheet[fork].player]} play here, for ${sheet[fork].score}?`),
    h("div", { class: "menu" }, [...plays].map(([key, line]) => h(Button, {
      key, kind: "answer", run: () => setLeft(left.filter((answer) => signature(answer.sheet[fork]) === key)),
    }, line.place ? `${line.text} at ${line.place}` : line.text))),
    button("Not sure: take the likeliest", () => setLeft(left.slice(0, 1))));
}

/** @param {{grid: Grid, shown: Squares | undefined, show: (tiles: Squares | undefined) => void}} props */
function Hints({ grid, shown, show }) {
  const [rack, setRack] = useState(/** @type {string[]} */ ([]));
  const [typing, setTyping] = useState(false);
  const [found, setFound] = useState(/** @type {{board: Squares, plays: Move[]} | undefined} */ (undefined));
  const search = async () => {
    const { plays } = await post("/api/hints", { language: grid.language, board: grid.board, rack: rackText(rack) });
    setFound({ board: grid.board, plays });
    show(plays[0]?.tiles);
    setTyping(false);
  };
  const plays = found?.board === grid.board ? found.plays : undefined;
  return h("div", { class: "stack" },
    h(Button, { run: () => setTyping(true), kind: plays ? "" : "primary" }, rack.length ? `Rack: ${rackText(rack)}` : "Enter a rack"),
    Object.values(grid.board).includes("?") && note("No hint touches a blank that could be several letters. Tap it to name it."),
    plays?.length === 0 && note("This rack has no play."),
    h("ol", { class: "sheet", "aria-label": "Best plays" }, plays?.map((play) =>
      h("li", { "aria-current": play.tiles === shown }, h("button", { class: "line", onClick: () => show(play.tiles) },
        h("span", { class: "who" }, play.place), h("b", { class: "what" }, play.words?.join(", ")),
        h("span", { class: "total" }, play.score))))),
    typing && h(Sheet, { title: "The rack", close: () => setTyping(false) },
      h(RackEditor, { letters: grid.letters, tiles: rack, size: RACK_SIZE, change: setRack }),
      h(Button, { run: search, kind: "primary", disabled: rack.length === 0 }, "Find plays")));
}
