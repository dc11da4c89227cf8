// The sheets that a player opens during a game.
import { h } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { request } from "./api.js";
import { Crop, Rack } from "./board.js";
import { BoardEditor, Keys, RackEditor } from "./editors.js";
import { Refused, become, send } from "./link.js";
import { RACK_SIZE, moveText, rackText } from "./squares.js";
import { Button, FileButton, Sheet, Twice, button, counted, listName, note, row, titled, useWork } from "./ui.js";

/** @typedef {{act: import("./actor.js").Actor, close: () => void}} TurnProps */

/** @param {TurnProps & {hand: Hand}} props */
export function RackSheet({ act, hand, close }) {
  const [tiles, setTiles] = useState(hand.rack ?? []);
  const [short, setShort] = useState(false);
  const save = async () => {
    try {
      await act.own({ cmd: "rack", tiles: rackText(tiles), short });
      close();
    } catch (error) {
      setShort(error instanceof Refused && error.reply.cause === "short");
      throw error;
    }
  };
  /** @param {string[]} next */
  const change = (next) => {
    setTiles(next);
    setShort(false);
  };
  return h(Sheet, { title: "Your rack", close },
    h(RackEditor, { letters: act.state.letters, tiles, size: hand.size, change }),
    h(Button, { run: save, kind: "primary" }, short ? "That is all: the set has lost tiles" : "Save rack"));
}

/** @param {TurnProps & {table: Seated}} props */
export function LeftoverSheet({ act, table, close }) {
  const [player] = useState(act.state.question && act.acts ? act.state.question.player : act.me);
  const [tiles, setTiles] = useState(player === act.me ? table.hand?.rack ?? [] : []);
  const save = () => send(player === act.me ? "seat" : "owner", { cmd: "leftover", player, tiles: rackText(tiles) }).then(close);
  return h(Sheet, { title: `${act.state.players[player]?.name}'s leftover tiles`, close },
    h(RackEditor, { letters: act.state.letters, tiles, size: RACK_SIZE, change: setTiles }),
    h(Button, { run: save, kind: "primary" }, tiles.length ? `Count ${counted(tiles.length, "tile")}` : "No tiles are left"));
}

/** @param {TurnProps & {draft: Squares, setDraft: (tiles: Squares) => void}} props */
export function PlaySheet({ act, draft, setDraft, close }) {
  const { state } = act;
  const [verdict, setVerdict] = useState("");
  const typed = Object.keys(draft).length > 0;
  const check = async () => {
    setVerdict("");
    const { move } = await act.turn({ cmd: "check", tiles: typed ? draft : undefined });
    if (move) setVerdict(moveText(move));
    else close(); // the referee has a question
  };
  /** @param {Squares} tiles */
  const change = (tiles) => {
    setDraft(tiles);
    setVerdict("");
  };
  return h(Sheet, { title: "Your play", close },
    h(BoardEditor, { kit: state, fixed: state.board, tiles: draft, change }),
    verdict && h("p", { class: "advice", role: "status" }, verdict),
    row(!state.rules?.tournament && h(Button, { run: check }, typed ? "Check" : "Check by camera"),
      h(Button, { run: () => act.press({ cmd: "play", tiles: draft }).then(close), kind: "primary", disabled: !typed }, "Play")));
}

/** @param {TurnProps} props */
export function ExchangeSheet({ act, close }) {
  const [chosen, setChosen] = useState(/** @type {number[]} */ ([]));
  const tiles = act.hand?.rack ?? [];
  const exchange = (/** @type {object} */ what) => act.turn({ cmd: "exchange", ...what }).then(close);
  if (tiles.length !== act.hand?.size) {
    return h(Sheet, { title: "Exchange how many?", close },
      h("div", { class: "keys counts" },
        Array.from({ length: RACK_SIZE }, (_, i) => button(`${i + 1}`, () => exchange({ count: i + 1 })))));
  }
  const tap = (/** @type {number} */ i) => setChosen(chosen.includes(i) ? chosen.filter((j) => j !== i) : [...chosen, i]);
  return h(Sheet, { title: "Tap the tiles to put back", close },
    h(Rack, { tiles, letters: act.state.letters, chosen, tap }),
    h(Button, { run: () => exchange({ tiles: rackText(chosen.map((i) => tiles[i])) }), kind: "primary", disabled: !chosen.length },
      `Exchange ${counted(chosen.length, "tile")}`));
}

/** @param {TurnProps & {question: Question}} props */
export function LetterSheet({ act, question, close }) {
  const [work, busy] = useWork();
  const { square, kind } = question;
  /** @param {string} value */
  const answer = async (value) => {
    close();
    await act.press({ cmd: "answer", value });
  };
  return h(Sheet, { title: question.text, close },
    square && act.state.photo && h(Crop, { photo: `/api/photo?v=${act.state.photo}`, square }),
    h(Keys, { letters: act.state.letters, blank: kind === "tile", type: (value) => busy || work(() => answer(value)) }),
    kind === "tile" ? button("Nothing is there", () => answer(".")) : button("It is not a blank", () => answer("!")));
}

/** @param {TurnProps & {table: Seated, open: (sheet: string) => void}} props */
export function MoreSheet({ act, table, open, close }) {
  const { state, me } = act;
  const playing = state.phase === "playing";
  const ended = state.phase === "counting" || state.phase === "over";
  /** A first tap lapses when the game moves on. @param {string} text @param {() => Promise<unknown>} run */
  const twice = (text, run) => h(Twice, { key: `${text} ${state.game} ${state.sheet.length}`, text, run: () => run().then(close) });
  const leave = async () => {
    const { seat } = table;
    await request(`/api/seats?player=${encodeURIComponent(seat?.player ?? "")}`, { method: "DELETE", login: seat });
    become("seat", undefined);
  };
  return h(Sheet, { title: "More", close },
    h("div", { class: "menu" },
      playing && act.acts && [
        button(state.rules?.tournament ? "Enter a play" : "Enter or check a play", () => open("play")),
        h(FileButton, { accept: "image/*", capture: "environment", run: (photo) => act.photograph(photo).then(close) },
          "End turn with a photo"),
        button("Exchange", () => open("exchange")),
        twice("Pass", () => act.turn({ cmd: "pass" })),
      ],
      act.opposes && !state.held && button("Hold", () => act.oppose("hold").then(close)),
      state.can_undo && twice("Undo", () => act.any({ cmd: "undo" })),
      playing && !state.paused && button("Pause", () => act.any({ cmd: "pause" }).then(close)),
      ended && me >= 0 && button("My leftover tiles", () => open("leftover")),
      !ended && twice("Finish the game", () => act.any({ cmd: "finish" })),
      !ended && me >= 0 && twice("Resign", () => act.own({ cmd: "resign", revision: state.revision })),
      me >= 0 ? twice("Leave my seat", leave) : button("Take a seat", () => open("join"))),
    note(`Rules: ${titled(state.rules?.name ?? "")}. Word list: ${listName(state.word_list ?? "")}.`));
}
