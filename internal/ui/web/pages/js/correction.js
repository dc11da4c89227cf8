// The owner's correction of an earlier turn.
import { h } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { Refused, send } from "./broker.js";
import { Button, Sheet, button, row, viewButton } from "./controls.js";
import { BoardEditor } from "./editors.js";
import { meaningButton } from "./judge.js";
import { boardBefore } from "./squares.js";
import { say } from "./store.js";
import { t, worded } from "./words.js";

/** @type {[string, Order][]} */
const OTHER_CHANGES = [
  [t("page.correct.pass"), { cmd: "amend", action: "pass" }],
  [t("page.correct.exchange"), { cmd: "amend", action: "exchange" }],
  [t("page.correct.add_pass"), { cmd: "insert", action: "pass" }],
  [t("page.correct.add_exchange"), { cmd: "insert", action: "exchange" }],
  [t("page.correct.stood"), { cmd: "insert", action: "challenge", value: "valid" }],
  [t("page.correct.withdrawn"), { cmd: "insert", action: "challenge", value: "invalid" }],
  [t("page.correct.remove"), { cmd: "remove" }],
];

/**
 * @param {{state: State, turn: number, target: Partial<Order>, close: () => void}} props
 *   target names the game as it is shown: by its revision on the table, or by its id and version in the archive
 */
export function Correction({ state, turn, target, close }) {
  const index = state.sheet.findIndex((each) => each.turn === turn);
  const line = state.sheet[index];
  const [tiles, setTiles] = useState(line.tiles ?? {});
  const [others, setOthers] = useState(line.kind !== "play");
  const [refused, setRefused] = useState(/** @type {{of: Squares, words?: string[]} | undefined} */ (undefined));

  /** @param {Order} order */
  const correct = async (order) => {
    await send("owner", { ...order, ...target, turn }).catch((error) => {
      setRefused(error instanceof Refused ? { of: tiles, words: error.reply.words } : undefined);
      throw error;
    });
    say(t("page.correct.done"));
    close();
  };
  const title = t("page.correct.title", { name: state.players[line.player].name, what: worded(line) });
  if (others) {
    const challengeable = line.kind === "play" && state.rules?.challenge !== "void";
    const changes = OTHER_CHANGES.filter(([, { action }]) => action !== "challenge" || challengeable);
    return h(Sheet, { title, close }, h("div", { class: "menu" },
      viewButton(t("page.correct.lay"), () => setOthers(false)),
      changes.map(([text, order]) => button(text, () => correct(order)))));
  }
  // The offer is for the words that were refused, so it lapses when the tiles change.
  const words = refused?.of === tiles && !state.rules?.tournament && refused.words;
  const run = () => correct({ cmd: "amend", tiles });
  return h(Sheet, { title, close },
    h(BoardEditor, { kit: state, fixed: boardBefore(state, index), tiles, was: line.tiles, change: setTiles }),
    meaningButton(state, line.words),
    words && button(t("page.correct.allow", { words }), () => correct({ cmd: "amend", tiles, allowed: words })),
    row(viewButton(t("page.correct.others"), () => setOthers(true)),
      h(Button, { run, kind: "primary", disabled: !Object.keys(tiles).length }, t("page.common.save"))));
}
