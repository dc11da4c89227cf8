// The sheets on which a player enters tiles during a game.
import { h } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { Crop, Rack } from "./board.js";
import { Refused } from "./broker.js";
import { Button, Sheet, button, row, useWork } from "./controls.js";
import { BoardEditor, Keys, RackEditor } from "./editors.js";
import { moveText } from "./news.js";
import { RACK_SIZE, rackText } from "./squares.js";
import { t, worded } from "./words.js";

/** @typedef {{act: import("./actions.js").Actor, close: () => void}} TurnProps */

/**
 * @typedef {object} TilesProps
 * @property {string} title
 * @property {string} cmd
 * @property {number} player
 * @property {string[]} known the tiles to begin with
 * @property {number} size
 * @property {(count: number) => string} submit
 */

/**
 * Too few tiles are refused once, and can then be confirmed.
 * @param {TilesProps & {act: Pick<TurnProps["act"], "state" | "sendFor">, close: () => void}} props
 */
function TilesSheet({ act, title, cmd, player, known, size, submit, close }) {
  const [tiles, setTiles] = useState(known);
  const [short, setShort] = useState(false);
  const run = async () => {
    try {
      await act.sendFor(player, { cmd, tiles: rackText(tiles), short });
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
  return h(Sheet, { title, close },
    h(RackEditor, { letters: act.state.letters, tiles, size, change }),
    h(Button, { key: String(short), run, kind: "primary" }, short ? t("page.rack.short") : submit(tiles.length)));
}

/** @param {TurnProps & {hand: Hand}} props */
export const RackSheet = ({ act, hand, close }) => h(TilesSheet, {
  act, close, cmd: "rack", player: act.me, known: hand.rack ?? [], size: hand.size,
  title: t("page.rack.title"), submit: () => t("page.rack.save"),
});

/** The tiles that a person has drawn for a computer. @param {TurnProps & {player: number}} props */
export function ComputerRackSheet({ act, player, close }) {
  const { name, rack = [], tiles } = act.state.players[player];
  return h(TilesSheet, {
    act, close, cmd: "rack", player, known: rack, size: tiles,
    title: t("page.computer.rack", { name }), submit: () => t("page.rack.save"),
  });
}

/**
 * @param {{act: Pick<TurnProps["act"], "me" | "state" | "sendFor">, hand?: Hand, player: number, close: () => void}}
 *   props
 */
export const LeftoverSheet = ({ act, hand, player, close }) => h(TilesSheet, {
  act, close, cmd: "leftover", player, size: RACK_SIZE,
  known: (player === act.me ? hand : act.state.players[player])?.rack ?? [],
  title: t("page.leftover.title", { name: act.state.players[player]?.name }),
  submit: (count) => (count ? t("page.leftover.count", { count }) : t("page.leftover.none")),
});

/** @param {TurnProps & {draft: Squares, setDraft: (tiles: Squares) => void}} props */
export function PlaySheet({ act, draft, setDraft, close }) {
  const { state } = act;
  const [verdict, setVerdict] = useState(/** @type {{of: Squares, move: Move} | undefined} */ (undefined));
  const typed = Object.keys(draft).length > 0;
  const check = async () => {
    setVerdict(undefined);
    const { move } = await act.send({ cmd: "check", tiles: typed ? draft : undefined });
    if (move) setVerdict({ of: draft, move });
    else close(); // the referee has a question
  };
  const play = () => act.press({ cmd: "play", tiles: draft }).then(close);
  return h(Sheet, { title: t("page.play.title"), close },
    h(BoardEditor, {
      kit: state, fixed: state.board, tiles: draft, change: setDraft, rack: state.no_board ? act.hand?.rack : undefined,
    }),
    verdict?.of === draft && h("p", { class: "advice", role: "alert" }, moveText(verdict.move)),
    row(act.may("check") && (typed || !state.no_board) &&
      h(Button, { run: check }, typed ? t("page.play.check") : t("page.play.check_by_camera")),
      h(Button, { run: play, kind: "primary", disabled: !typed }, t("page.play.play"))));
}

/** @param {TurnProps} props */
export function ExchangeSheet({ act, close }) {
  const [chosen, setChosen] = useState(/** @type {number[]} */ ([]));
  const tiles = act.hand?.rack ?? [];
  const exchange = (/** @type {Partial<Order>} */ what) => act.send({ cmd: "exchange", ...what }).then(close);
  if (tiles.length !== act.hand?.size) {
    return h(Sheet, { title: t("page.exchange.how_many"), close },
      h("div", { class: "keys counts" },
        Array.from({ length: RACK_SIZE }, (_, i) => button(`${i + 1}`, () => exchange({ count: i + 1 })))));
  }
  /** @param {number} i */
  const tap = (i) => setChosen(chosen.includes(i) ? chosen.filter((j) => j !== i) : [...chosen, i]);
  const run = () => exchange({ tiles: rackText(chosen.map((i) => tiles[i])) });
  return h(Sheet, { title: t("page.exchange.which"), close },
    h(Rack, { tiles, letters: act.state.letters, chosen, tap }),
    h(Button, { run, kind: "primary", disabled: !chosen.length }, t("page.exchange.count", { count: chosen.length })));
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
  /** @param {string} value */
  const type = (value) => busy || work(() => answer(value));
  return h(Sheet, { title: worded(question), close },
    square && act.state.photo && h(Crop, { photo: `/api/photo?v=${act.state.photo}`, square }),
    h(Keys, { letters: act.state.letters, blank: kind === "tile", type }),
    kind === "tile"
      ? button(t("page.letter.nothing"), () => answer("."))
      : button(t("page.letter.no_blank"), () => answer("!")));
}
