// The director's page: rounds, results on paper, rulings on games, and the files that come from tsh and go back.
import { h, render } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import {
  FileButton, Form, Sheet, Twice, button, card, choice, field, note, problem, row, viewButton,
} from "../js/controls.js";
import { learn, toast } from "../js/store.js";
import { capital, t } from "../js/words.js";
import { keepRefreshing, order, password, save, shown, unlock, upload } from "./desk.js";
import { gameTable } from "./games.js";

/** @typedef {Pick<Pairing, "round" | "players" | "scores" | "paper">} Entry */

const SCORE = { type: "number", required: true, min: -9999, max: 9999 };

/** A game outside the pairings, whose players are yet to be named. @type {Entry} */
const UNPAIRED = { round: 0, players: [] };

/** @param {{entry: Entry, names: string[], close: () => void}} props */
function Paper({ entry: { round, players, scores, paper }, names, close }) {
  /** @param {object} result */
  const send = (result) => order("result", { round, ...result }).then(close);
  /** @param {Fields} fields */
  const run = (fields) => {
    const named = round ? players : [fields.player0, fields.player1];
    return send({ players: named, scores: named.map((_, i) => Number(fields[`score${i}`])) });
  };
  const fields = round
    ? row(...players.map((name, i) =>
      field(players.length > 1 ? name : t("hall.spread"), `score${i}`, { ...SCORE, defaultValue: scores?.[i] })))
    : [0, 1].map((i) => row(
      field(t("page.setup.player", { number: i + 1 }), `player${i}`, { required: true, list: "names" }),
      field(t("director.score"), `score${i}`, SCORE)));
  return h(Sheet, { title: players.length === 1 ? players[0] : t("director.enter"), close },
    h(Form, { submit: t("page.common.save"), run }, fields),
    h("datalist", { id: "names" }, names.map((value) => h("option", { value }))),
    paper && button(t("director.withdraw"), () => send({ players })));
}

/** Shows the round in play, until another is chosen. @param {{desk: Desk, enter: (entry: Entry) => void}} props */
function Rounds({ desk, enter }) {
  const [chosen, choose] = useState(0);
  const round = desk.rounds.includes(chosen) ? chosen : desk.round || desk.next || desk.rounds[0];
  const games = desk.games.filter((game) => game.round === round);
  const open = desk.games.filter((game) => game.round === desk.round && !game.scores).length;
  const toStart = round === desk.round ? desk.next : round;
  const start = t("director.start", { round: toStart });
  const run = () => order("round", { round: toStart });
  return card(desk.round ? t("hall.round", { round: desk.round }) : t("director.not_started"),
    open > 0 && note(t("director.open", { count: open })),
    desk.absent.length > 0 &&
      h("p", { class: "warning" }, t("director.absent", { count: desk.absent.length, tables: desk.absent })),
    row(
      choice(t("director.show"), "round", desk.rounds.map((n) => [String(n), t("hall.round", { round: n })]),
        String(round), (value) => choose(Number(value))),
      toStart > 0 && (open > 0 || toStart !== desk.next
        ? h(Twice, { key: start, text: start, run }) : button(start, run, "primary"))),
    gameTable(games, (game) => viewButton(t("director.edit"), () => enter(game), "", {
      "aria-label": `${t("director.edit")}: ${game.players.join(", ")}`,
    })));
}

/** @param {GameReport} report */
const reportRow = ({ game, players, scores, status, round }) => h("li", { key: game, class: "report" },
  h("div", null,
    h("p", null, players.map((name, i) => [i > 0 && " – ", h("bdi", null, name), " ", h("b", null, scores[i])])),
    h("p", { class: ["counted", "struck"].includes(status) ? "note" : "note alert" },
      [game.split("/")[0], round && t("hall.round", { round }), t(`director.status.${status}`)]
        .filter(Boolean).join(" · "))),
  ["counted", "replaced"].includes(status)
    ? button(t("director.strike"), () => order("ruling", { game, ruling: "strike" }))
    : button(t("director.count"), () => order("ruling", { game, ruling: "count" })));

/** A refusal stays on the page, since its line has to be looked up. @param {{divisions: string[]}} props */
function Files({ divisions }) {
  const [refusal, refuse] = useState("");
  /** @param {File} file */
  const run = (file) => upload(file).then(() => refuse(""),
    (error) => refuse(t("director.refused", { file: file.name, why: error.message })));
  return card(t("director.files"),
    note(t("director.files_how")),
    h(FileButton, { run, kind: divisions.length ? "" : "primary" }, t("page.owner.choose_file")),
    problem(refusal),
    divisions.map((name) => h("div", { key: name, class: "row" },
      [`${name}.t`, `${name}.csv`].map((file) => button(t("director.download", { file }), () => save(file))),
      h(Twice, { text: t("keypad.remove"), run: () => order("remove", { name }) }))));
}

/** @param {{desk: Desk}} props */
function Open({ desk }) {
  const [entry, enter] = useState(/** @type {Entry | undefined} */ (undefined));
  return [
    desk.rounds.length > 0 && h(Rounds, { key: desk.round, desk, enter }),
    h(Files, { key: "files", divisions: desk.divisions }),
    card(t("hall.games"),
      viewButton(t("director.enter"), () => enter(UNPAIRED)),
      h("ul", null, desk.reports.map(reportRow).reverse())),
    entry && h(Paper, { key: "paper", entry, names: desk.players, close: () => enter(undefined) }),
  ];
}

function Director() {
  const unlocked = Boolean(password.use());
  const { desk, trouble } = shown.use();
  const message = capital(toast.use());
  return h("main", { class: "desk" },
    h("header", null,
      h("h1", null, t("director.title")),
      h("a", { href: "." }, desk?.event || t("hall.title")),
      unlocked && viewButton(t("director.lock"), () => password.set(undefined))),
    unlocked && problem(trouble),
    unlocked && desk && h(Open, { desk }),
    !unlocked && h(Form, { submit: t("page.owner.unlock"), run: (fields) => unlock(fields.password) },
      field(t("director.password"), "password",
        { type: "password", required: true, autocomplete: "current-password" })),
    h("div", { role: "status" }, message && h("p", { class: "toast" }, message)));
}

learn({ live: true }); // the shared controls are otherwise disabled until a table is online
document.title = t("director.title");
keepRefreshing();
render(h(Director, null), /** @type {HTMLElement} */ (document.getElementById("hall")));
