// Entering tiles: on a rack, and on the board.
import { Fragment, h } from "../third_party/preact.js";
import { useLayoutEffect, useRef, useState } from "../third_party/hooks.js";
import { Board, Crop, Rack, marked } from "./board.js";
import { moved } from "./squares.js";

/**
 * A key for each tile of the set. A real keyboard works too.
 * @param {{letters: Letter[], type: (tile: string) => void, erase?: () => void, blank?: boolean, blankOn?: boolean}} props
 */
export function Keys({ letters, type, erase, blank, blankOn }) {
  const texts = letters.map((letter) => letter.text).filter((text) => text !== "?");
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    const pressed = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || ref.current?.closest(":disabled")) return;
      const text = event.key.toUpperCase();
      if (texts.includes(text) || (blank && text === "?")) type(text);
      else if (erase && event.key === "Backspace") erase();
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", pressed);
    return () => removeEventListener("keydown", pressed);
  });
  return h("div", { class: "keys", role: "group", "aria-label": "Letters", ref },
    texts.map((text) => h("button", { type: "button", onClick: () => type(text) }, text)),
    blank && h("button", { type: "button", class: "long", "aria-pressed": blankOn, onClick: () => type("?") }, "Blank"),
    erase && h("button", { type: "button", class: "long", onClick: erase }, "Erase"));
}

/** @param {{letters: Letter[], tiles: string[], size: number, change: (tiles: string[]) => void}} props */
export function RackEditor({ letters, tiles, size, change }) {
  return h(Fragment, null,
    h(Rack, { tiles, letters, size, tap: (i) => change(tiles.filter((_, j) => j !== i)) }),
    h(Keys, {
      letters, blank: true,
      type: (tile) => tiles.length < size && change([...tiles, tile]),
      erase: () => change(tiles.slice(0, -1)),
    }));
}

/**
 * @typedef {object} EditorProps
 * @property {Kit} kit
 * @property {Squares} tiles the ones that can be changed
 * @property {(tiles: Squares, square: string) => void} change
 * @property {Squares} [fixed] earlier plays, which typing steps over
 * @property {Squares} [marks] by default, tiles are marked as new
 * @property {string} [start] where the cursor begins
 * @property {string} [photo] shows the cursor's square; and a blank may then stay unnamed
 */

/** Tap a square and type. A second tap turns the cursor. @param {EditorProps} props */
export function BoardEditor({ kit, tiles, change, fixed = {}, marks = marked(tiles, "fresh"), start = "", photo }) {
  const [cursor, setCursor] = useState({ square: start, down: false });
  const [blankOn, setBlankOn] = useState(false);
  const { square, down } = cursor;

  /** The next square that is not fixed, forwards or back. @param {string} from @param {number} by @returns {string} */
  const step = (from, by) => {
    const next = moved(from, down ? by : 0, down ? 0 : by);
    return fixed[next] ? step(next, by) : next;
  };
  /** @param {string} tile */
  const type = (tile) => {
    if (tile === "?" && !(blankOn && photo)) return setBlankOn(!blankOn);
    const at = fixed[square] ? step(square, 1) : square;
    if (!at) return;
    change({ ...tiles, [at]: blankOn ? tile.toLowerCase() : tile }, at);
    setBlankOn(false);
    setCursor({ square: step(at, 1) || at, down });
  };
  const erase = () => {
    const at = square && (tiles[square] || marks[square] ? square : step(square, -1));
    if (!at) return;
    change(Object.fromEntries(Object.entries(tiles).filter(([each]) => each !== at)), at);
    setCursor({ square: at, down });
  };
  /** @param {string} tapped */
  const tap = (tapped) => setCursor({ square: tapped, down: tapped === square ? !down : down });

  let help = square ? `Typing ${down ? "down" : "across"} from ${square}. Tap it again to turn.` : "Tap a square, then type.";
  if (blankOn) help = `Which letter is the blank?${photo ? " Tap Blank again if you do not know." : ""}`;
  return h("div", { class: "editor" },
    h(Board, { kit, tiles: { ...fixed, ...tiles }, marks, cursor, tap }),
    h("div", { class: "help" }, photo && square && h(Crop, { photo, square }), h("p", { class: "note", role: "status" }, help)),
    h(Keys, { letters: kit.letters, type, erase, blank: true, blankOn }));
}
