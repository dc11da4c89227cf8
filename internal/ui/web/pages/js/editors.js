// Entering tiles: on a rack, and on the board.
import { Fragment, h } from "../third_party/preact.js";
import { useLayoutEffect, useRef, useState } from "../third_party/hooks.js";
import { Board, Crop, Rack, blankAs, marked, standsFor, tileName } from "./board.js";
import { viewButton } from "./controls.js";
import { moved } from "./squares.js";
import { t } from "./words.js";

/**
 * A key for each tile of the set. A real keyboard works too.
 * @param {{letters: Letter[], type: (tile: string) => void, erase?: () => void, blank?: boolean, blankOn?: boolean}}
 *   props
 */
export function Keys({ letters, type, erase, blank, blankOn }) {
  const texts = letters.map((letter) => letter.text).filter((text) => text !== "?");
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    const pressed = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || ref.current?.closest(":disabled")) return;
      const text = standsFor(event.key, letters);
      if (texts.includes(text) || (blank && text === "?")) type(text);
      else if (erase && event.key === "Backspace") erase();
      else return;
      event.preventDefault();
      // Enter is to take what has been typed, and not to press whichever button was touched last.
      if (document.activeElement?.matches("button")) ref.current?.closest("dialog")?.querySelector("h2")?.focus();
    };
    addEventListener("keydown", pressed);
    return () => removeEventListener("keydown", pressed);
  });
  return h("div", { class: "keys", role: "group", "aria-label": t("page.keys.title"), ref },
    texts.map((text) => h("button", { type: "button", onClick: () => type(text) }, text)),
    blank && viewButton(t("page.keys.blank"), () => type("?"), "long", { "aria-pressed": blankOn }),
    erase && viewButton(t("page.keys.erase"), erase, "long"));
}

/** @param {{letters: Letter[], tiles: string[], size: number, change: (tiles: string[]) => void}} props */
export function RackEditor({ letters, tiles, size, change }) {
  return h(Fragment, null,
    h(Rack, { tiles, letters, size, tap: (i) => change(tiles.filter((_, j) => j !== i)) }),
    h("p", { class: "spoken", role: "status" }, tiles.map((tile) => tileName(tile, letters)).join(", ")),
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
 * @property {Squares} [was] the tiles being corrected: a letter typed where one was a blank is a blank again
 * @property {string} [start] where the cursor begins
 * @property {string} [photo] shows the cursor's square; and a blank may then stay unnamed
 * @property {string[]} [rack] its tiles take the place of the keys, which then only name a blank
 */

/** Tap a square and type. A second tap turns the cursor. @param {EditorProps} props */
export function BoardEditor(props) {
  const { kit, tiles, change, fixed = {}, was = {}, marks = marked(tiles, "fresh"), start = "", photo, rack } = props;
  // atEdge is set once the last square of the line has been typed on.
  const [cursor, setCursor] = useState({ square: start, down: false, atEdge: false });
  const [blankTapped, setBlankTapped] = useState(false);
  const { square, down, atEdge } = cursor;

  /** The next square that is not fixed. @param {string} from @param {number} by 1 or -1 @returns {string} */
  const step = (from, by) => {
    const next = moved(from, down ? by : 0, down ? 0 : by);
    return fixed[next] ? step(next, by) : next;
  };
  const target = fixed[square] ? step(square, 1) : square;
  const wasBlank = target in was && was[target] !== standsFor(was[target], kit.letters);
  const blankOn = !atEdge && blankTapped !== wasBlank;
  /** @param {string} tile */
  const type = (tile) => {
    if (atEdge) return;
    if (tile === "?" && !(blankOn && photo)) return setBlankTapped(!blankTapped);
    if (!target) return;
    change({ ...tiles, [target]: blankOn ? blankAs(tile, kit.letters) : tile }, target);
    setBlankTapped(false);
    const next = step(target, 1);
    setCursor({ square: next || target, down, atEdge: !next });
  };
  const erase = () => {
    const at = square && (tiles[square] || marks[square] ? square : step(square, -1));
    if (!at) return;
    change(Object.fromEntries(Object.entries(tiles).filter(([each]) => each !== at)), at);
    setCursor({ square: at, down, atEdge: false });
  };
  /** @param {string} tapped */
  const tap = (tapped) =>
    setCursor({ square: tapped, down: tapped === square && !atEdge ? !down : down, atEdge: false });

  const help = () => {
    if (atEdge) return t("page.editor.edge");
    if (blankOn && wasBlank) return t("page.editor.was_blank");
    if (blankOn) return photo ? t("page.editor.blank_or_unknown") : t("page.editor.blank");
    if (!square) return t("page.editor.begin");
    return down ? t("page.editor.down", { square }) : t("page.editor.across", { square });
  };
  const left = rack && unlaid(rack, tiles, kit.letters);
  return h("div", { class: rack && !blankOn ? "editor from-rack" : "editor" },
    h(Board, { kit, tiles: { ...fixed, ...tiles }, marks, cursor, tap }),
    h("div", { class: "help" },
      photo && square && h(Crop, { photo, square }), h("p", { class: "note", role: "status" }, help())),
    h("div", null,
      left && !blankOn && [
        h(Rack, { tiles: left, letters: kit.letters, size: rack.length, tap: (i) => type(left[i]) }),
        viewButton(t("page.keys.erase"), erase, "erase"),
      ],
      h(Keys, { letters: kit.letters, type, erase, blank: true, blankOn })));
}

/** The rest of a rack. @param {string[]} rack @param {Squares} laid @param {Letter[]} letters */
function unlaid(rack, laid, letters) {
  const left = [...rack];
  for (const tile of Object.values(laid)) {
    const i = left.indexOf(letters.some(({ text }) => text === tile) ? tile : "?");
    if (i >= 0) left.splice(i, 1);
  }
  return left;
}
