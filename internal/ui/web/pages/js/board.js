// The board, tiles and photos.
import { h } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { COLUMNS, SIZE, moved, placeOf, squareAt } from "./squares.js";
import { t } from "./words.js";

/** By a layout's mark: the class, what is printed, and what a screen reader says. @type {Record<string, string[]>} */
const PREMIUMS = {
  d: ["dl", t("page.board.dl"), t("page.board.double_letter")],
  t: ["tl", t("page.board.tl"), t("page.board.triple_letter")],
  2: ["dw", t("page.board.dw"), t("page.board.double_word")],
  3: ["tw", t("page.board.tw"), t("page.board.triple_word")],
  s: ["dw start", "★", t("page.board.start")],
};

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {Record<string, string>} */
const MARKS = {
  last: t("page.board.last"), fresh: t("page.board.fresh"), hint: t("page.board.hint"), doubt: t("page.board.doubt"),
  laid: t("page.board.laid"),
};

/** @param {string} tile @param {Letter[]} letters */
const letterOf = (tile, letters) => (tile === "?" ? undefined : letters.find((letter) => letter.text === tile));

/** Only Turkish has the capital İ, and its small letters differ. @param {Letter[]} letters */
const casing = (letters) => (letterOf("İ", letters) ? "tr" : "en");

/** The letter that a blank, or a key of a keyboard, stands for. @param {string} tile @param {Letter[]} letters */
export const standsFor = (tile, letters) => tile.toLocaleUpperCase(casing(letters));

/** A blank that stands for a letter. @param {string} letter @param {Letter[]} letters */
export const blankAs = (letter, letters) => letter.toLocaleLowerCase(casing(letters));

/** Brings the page's board into view, after a tap elsewhere has changed it. */
export const showBoard = () => document.querySelector(".dashboard > .board")?.scrollIntoView({ block: "nearest" });

/** @param {string} tile @param {Letter[]} letters */
export function tileName(tile, letters) {
  if (tile === "?") return t("page.board.blank");
  return letterOf(tile, letters) ? tile : t("page.board.blank_as", { letter: standsFor(tile, letters) });
}

/** @param {string} tile @param {Letter[]} letters */
export function tileFace(tile, letters) {
  const letter = letterOf(tile, letters);
  const kind = `tile${letter ? "" : " blank"} wide${Math.min(3, [...tile].length)}`;
  return h("span", { class: kind, "aria-hidden": true },
    h("b", tile === "?" ? null : { "data-print": letter?.text ?? standsFor(tile, letters) }),
    letter && h("sub", { "data-print": letter.value }));
}

/**
 * Gives some squares one mark.
 * @param {Squares | string[] | undefined} squares @param {string} mark @returns {Squares}
 */
export const marked = (squares, mark) =>
  Object.fromEntries((Array.isArray(squares) ? squares : Object.keys(squares ?? {})).map((square) => [square, mark]));

/**
 * @typedef {object} BoardProps
 * @property {Kit} kit
 * @property {Squares} tiles
 * @property {Squares} [marks] keys of MARKS, by square
 * @property {{square: string, down: boolean}} [cursor]
 * @property {(square: string) => void} [tap] makes the squares controls
 * @property {string} [label]
 */

/** @param {BoardProps} props */
export function Board({ kit, tiles, marks = {}, cursor, tap, label = t("page.board.title") }) {
  const [focus, setFocus] = useState("H8");

  /** @param {KeyboardEvent} event @param {string} square */
  const pressed = (event, square) => {
    const next = ARROWS[event.key] && moved(square, ...ARROWS[event.key]);
    if (next) {
      setFocus(next);
      const grid = /** @type {HTMLElement} */ (event.currentTarget).closest(".board");
      /** @type {HTMLElement | null | undefined} */ (grid?.querySelector(`[data-square=${next}]`))?.focus();
    } else if (event.key === "Enter" || event.key === " ") tap?.(square);
    else return;
    event.preventDefault();
  };

  /** @param {string} square @param {string} premium */
  const cell = (square, premium) => {
    const [kind, printed, spoken] = PREMIUMS[premium] ?? ["", "", t("page.board.empty")];
    const [tile, mark, here] = [tiles[square], marks[square], cursor?.square === square];
    return h("div", {
      class: ["square", kind, mark, here && (cursor?.down ? "cursor down" : "cursor")].filter(Boolean).join(" "),
      "data-square": square,
      role: tap ? "gridcell" : "cell",
      "aria-label": [square, tile ? tileName(tile, kit.letters) : spoken, MARKS[mark]].filter(Boolean).join(", "),
      "aria-selected": cursor && here,
      tabIndex: tap && (square === focus ? 0 : -1),
      onClick: tap && (() => tap(square)),
      onKeyDown: tap && ((event) => pressed(event, square)),
    }, tile ? tileFace(tile, kit.letters) : printed && h("span", { "data-print": printed }));
  };

  const edge = (/** @type {string | number} */ text) => h("span", { class: "edge", "aria-hidden": true }, text);
  return h("div", { class: "board" },
    h("div", { role: tap ? "grid" : "table", "aria-label": label },
      h("div", { class: "rank", "aria-hidden": true }, edge(""), COLUMNS.map(edge)),
      kit.layout.map((premiums, row) => h("div", { class: "rank", role: "row" },
        edge(row + 1), [...premiums].map((premium, column) => cell(squareAt(row, column), premium))))));
}

/** @param {{tiles: string[], letters: Letter[], size?: number, chosen?: number[], tap?: (i: number) => void}} props */
export function Rack({ tiles, letters, size = 0, chosen, tap }) {
  const names = tiles.map((tile) => tileName(tile, letters));
  const faces = tiles.map((tile, i) => (tap
    ? h("button", {
      type: "button", "aria-label": names[i], "aria-pressed": chosen?.includes(i), onClick: () => tap(i),
    }, tileFace(tile, letters))
    : h("span", null, tileFace(tile, letters))));
  const gaps = Array.from({ length: size - tiles.length }, () => h("span", { class: "gap" }));
  const label = names.length ? t("page.board.rack", { tiles: names }) : t("page.board.empty_rack");
  return h("div", { class: "rack", role: tap ? "group" : "img", "aria-label": label }, faces, gaps);
}

/**
 * One square of a photo of the board, with a little of its neighbours.
 * Such a photo shows the grid and half a square all round.
 * @param {{photo: string, square: string}} props
 */
export function Crop({ photo, square }) {
  const shown = 1.8; // squares across
  const { row, column } = placeOf(square);
  const offset = (/** @type {number} */ n) => `${50 - (100 * (n + 1)) / shown}%`;
  const style = { width: `${(100 * (SIZE + 1)) / shown}%`, left: offset(column), top: offset(row) };
  return h("div", { class: "crop" }, h("img", { src: photo, alt: t("page.board.crop", { square }), style }));
}
