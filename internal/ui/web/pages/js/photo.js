// From a photo of a board to a stored game, or to hints.
import { h } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { ask, bestLogin, jpeg, shrink } from "./api.js";
import { Board, marked, showBoard } from "./board.js";
import {
  Button, Controls, FileButton, Form, Sheet, Twice, button, card, choice, field, note, row, tileSets, viewButton,
} from "./controls.js";
import { BoardEditor, RackEditor } from "./editors.js";
import { CodeForm } from "./join.js";
import { ScoreSheet } from "./scores.js";
import { namesFrom, playerFields } from "./setup.js";
import { RACK_SIZE, boardAfter, rackText } from "./squares.js";
import { kept } from "./store.js";
import { TurnPhotos } from "./turns.js";
import { t, worded } from "./words.js";

// The work outlasts the page, so that Back, a reload or a look at the table loses none of it.
const keptGrid = kept("photo_grid");
const keptFields = kept("photo_fields");
const keptRack = kept("photo_rack");

const startAgain = () => [keptGrid, keptFields, keptRack].forEach((part) => part.set(undefined));

/** @param {string} path @param {Blob | object} body */
const post = (path, body) => ask(path, { body, login: bestLogin() });

/** @param {{table: Seated}} props */
export function PhotoPage({ table }) {
  const grid = keptGrid.use();
  if (grid && bestLogin()) return h(GridPage, { grid });
  return h("div", { class: "page narrow" },
    h("h1", null, t("page.photo.title")),
    card(t("page.photo.read"),
      note(t("page.photo.how")),
      bestLogin() ? h(Upload, { menu: table.state.menu }) : h(CodeForm, null)),
    bestLogin() && card(t("page.turns.title"), note(t("page.turns.how")), h(TurnPhotos, { menu: table.state.menu })));
}

/** @param {{menu: Menu}} props */
function Upload({ menu }) {
  const [language, setLanguage] = useState(menu.languages[0].name);
  /** @param {File} photo */
  const run = async (photo) =>
    keptGrid.set(await post(`/api/grid?${new URLSearchParams({ language })}`, await shrink(photo)));
  return h(Controls, { kind: "stack" },
    choice(t("page.setup.tiles"), "language", tileSets(menu), language, setLanguage),
    h(FileButton, { accept: "image/*", kind: "primary", run }, t("page.photo.choose")));
}

/** @param {{grid: PhotoGrid}} props */
function GridPage({ grid }) {
  const [fixing, setFixing] = useState("");
  const [task, setTask] = useState("store");
  const [shown, setShown] = useState(/** @type {Squares | undefined} */ (undefined));
  const photo = jpeg(grid.photo);
  const doubts = marked(grid.doubtful, "doubt");
  /** @param {Squares} board @param {string} square */
  const change = (board, square) => {
    keptGrid.set({ ...grid, board, doubtful: grid.doubtful.filter((each) => each !== square) });
    setShown(undefined);
  };
  /** @param {string} name @param {string} text */
  const tab = (name, text) => viewButton(text, () => {
    setTask(name);
    setShown(undefined);
  }, "", { "aria-pressed": task === name });
  const count = grid.doubtful.length;
  const nextDoubt = [...grid.doubtful.slice(grid.doubtful.indexOf(fixing) + 1), ...grid.doubtful]
    .find((square) => square !== fixing);
  const marks = { ...doubts, ...marked(shown, "hint") };
  return h("div", { class: "dashboard scan" },
    h("div", { class: "news" },
      h("h1", null, t("page.photo.tiles_read", { count: Object.keys(grid.board).length })),
      note(count ? t("page.photo.doubts", { count }) : t("page.photo.no_doubts"))),
    h(Board, { kit: grid, tiles: { ...grid.board, ...shown }, marks, tap: setFixing }),
    h("div", { class: "panels stack" },
      h("div", { class: "tabs" }, tab("store", t("page.photo.store")), tab("hints", t("page.photo.hints"))),
      h("div", { class: "card", hidden: task !== "store" }, h(Store, { grid })),
      h("div", { class: "card", hidden: task !== "hints" }, h(Hints, { grid, shown, show: setShown })),
      h("img", { class: "photo", src: photo, alt: t("page.photo.picture") }),
      h(Twice, { text: t("page.photo.another"), run: () => keptGrid.set(undefined) })),
    fixing && h(Sheet, { title: t("page.photo.fix"), close: () => setFixing("") },
      h(BoardEditor, { key: fixing, kit: grid, tiles: grid.board, marks: doubts, start: fixing, photo, change }),
      row(nextDoubt && viewButton(t("page.photo.next_doubt"), () => setFixing(nextDoubt)),
        viewButton(t("page.photo.done"), () => setFixing(""), "primary"))));
}

/** @param {{grid: PhotoGrid}} props */
function Store({ grid }) {
  const [found, setFound] = useState(/** @type {Traceback | undefined} */ (undefined));
  const [typed] = useState(/** @type {Fields} */ (keptFields.get() ?? {}));
  /** @param {Fields} fields */
  const run = async (fields) => {
    keptFields.set(fields);
    const players = namesFrom(fields).filter(Boolean);
    const { language, board } = grid;
    setFound(await post("/api/traceback", { language, board, players, scores: fields.scores }));
  };
  const today = new Date().toLocaleDateString("sv"); // which is written as a date field wants it
  return h("div", null,
    h(Form, { submit: t("page.photo.find"), run, edited: keptFields.set },
      playerFields(namesFrom(typed)),
      h("label", null, t("page.photo.scores"),
        h("textarea", {
          name: "scores", rows: 4, required: true, placeholder: "24 18 0 31 …", defaultValue: typed.scores ?? "",
        })),
      note(t("page.photo.leftovers")),
      field(t("page.photo.date"), "date", { type: "date", max: today, defaultValue: typed.date ?? "" })),
    found && h(Answers, { grid, found, close: () => setFound(undefined) }));
}

/** @param {PhotoGrid} grid @param {string} record */
async function save({ language, photo }, record) {
  const { date } = keptFields.get();
  // Noon is on the same day in any time zone near this phone's.
  const started = date ? new Date(`${date}T12:00`).toISOString() : undefined;
  const { id } = await post("/api/games", { language, record, photo, started, once: true });
  startAgain();
  location.assign(`#/games/${id}`);
}

/** @param {Line | undefined} line */
const signature = (line) => JSON.stringify(line?.tiles ?? {});

/**
 * Narrows the orders of play down to one, by asking about the first turn in which they differ.
 * @param {{grid: PhotoGrid, found: Traceback, close: () => void}} props
 */
function Answers({ grid, found, close }) {
  const [left, setLeft] = useState(found.answers);
  const [{ sheet, record }] = left;
  const fork = sheet.findIndex((line, i) => left.some((other) => signature(other.sheet[i]) !== signature(line)));
  const remark = found.note && note(worded(found, found.note));
  if (fork < 0) {
    return h(Sheet, { title: t("page.photo.order"), close }, remark,
      row(left !== found.answers && button(t("page.photo.choose_again"), () => setLeft(found.answers)),
        button(t("page.photo.save"), () => save(grid, record), "primary")),
      h(ScoreSheet, { lines: sheet, players: found.players.map((name) => ({ name })) }));
  }
  const plays = new Map(left.map((answer) => [signature(answer.sheet[fork]), answer.sheet[fork]]));
  const offered = Object.assign({}, ...[...plays.values()].map((line) => line.tiles));
  const tiles = { ...boardAfter(sheet.slice(0, fork)), ...offered };
  const { player, score } = sheet[fork];
  return h(Sheet, { title: t("page.photo.orders", { count: left.length }), close }, remark,
    h(Board, { kit: grid, tiles, marks: marked(offered, "hint") }),
    h("p", null, t("page.photo.which", { name: found.players[player], score })),
    h("div", { class: "menu" }, [...plays].map(([key, line]) => h(Button, {
      key: fork + key, kind: "answer",
      run: () => setLeft(left.filter((answer) => signature(answer.sheet[fork]) === key)),
    }, line.place ? t("page.photo.play", { word: line.text, place: line.place }) : worded(line)))),
    button(t("page.photo.likeliest"), () => setLeft(left.slice(0, 1))));
}

/** @param {{grid: PhotoGrid, shown: Squares | undefined, show: (tiles: Squares | undefined) => void}} props */
function Hints({ grid, shown, show }) {
  /** @type {string[]} */
  const rack = keptRack.use() ?? [];
  const [typing, setTyping] = useState(false);
  const [found, setFound] = useState(/** @type {{asked: string, plays: Move[]} | undefined} */ (undefined));
  const question = { language: grid.language, board: grid.board, rack: rackText(rack) };
  const asked = JSON.stringify(question);
  /** @param {Move | undefined} play */
  const point = (play) => {
    show(play?.tiles);
    showBoard();
  };
  const search = async () => {
    const { plays } = await post("/api/hints", question);
    setFound({ asked, plays });
    setTyping(false);
    point(plays[0]);
  };
  /** @param {string[]} tiles */
  const change = (tiles) => {
    keptRack.set(tiles);
    show(undefined);
  };
  const plays = found?.asked === asked ? found.plays : undefined;
  return h("div", { class: "stack" },
    h("button", { onClick: () => setTyping(true), class: plays ? "" : "primary" },
      rack.length ? t("page.board.rack", { tiles: question.rack }) : t("page.photo.enter_rack")),
    Object.values(grid.board).includes("?") && note(t("page.photo.unnamed_blank")),
    plays?.length === 0 && note(t("page.photo.no_play")),
    h("ol", { class: "sheet", "aria-label": t("page.photo.best") }, plays?.map((play) =>
      h("li", { "aria-current": play.tiles === shown }, h("button", { class: "line", onClick: () => point(play) },
        h("span", { class: "who" }, play.place), h("b", { class: "what" }, play.words?.join(", ")),
        h("span", { class: "total" }, play.score))))),
    typing && h(Sheet, { title: t("page.photo.rack"), close: () => setTyping(false) },
      h(RackEditor, { letters: grid.letters, tiles: rack, size: RACK_SIZE, change }),
      h(Button, { run: search, kind: "primary", disabled: rack.length === 0 }, t("page.photo.find_plays"))));
}
