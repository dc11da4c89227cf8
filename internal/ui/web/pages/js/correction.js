// The owner's correction of an earlier turn.
import { h } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { BoardEditor } from "./editors.js";
import { Refused, send } from "./link.js";
import { boardBefore } from "./squares.js";
import { say } from "./store.js";
import { Button, Sheet, button, row } from "./ui.js";

/** @type {[string, Command][]} */
const OTHER_CHANGES = [
  ["It was a pass", { cmd: "amend", action: "pass" }],
  ["It was an exchange", { cmd: "amend", action: "exchange" }],
  ["Add a pass before it", { cmd: "insert", action: "pass" }],
  ["Add an exchange before it", { cmd: "insert", action: "exchange" }],
  ["It was challenged, and stood", { cmd: "insert", action: "challenge", value: "valid" }],
  ["It was challenged off", { cmd: "insert", action: "challenge", value: "invalid" }],
  ["Remove this turn", { cmd: "remove" }],
];

/** @param {{state: State, turn: number, close: () => void}} props */
export function Correction({ state, turn, close }) {
  const index = state.sheet.findIndex((each) => each.turn === turn);
  const line = state.sheet[index];
  const [tiles, setTiles] = useState(line?.tiles ?? {});
  const [others, setOthers] = useState(line?.kind !== "play");
  const [refused, setRefused] = useState(/** @type {string[] | undefined} */ (undefined));
  if (!line) return null;

  /** @param {Command} command */
  const correct = async (command) => {
    await send("owner", { ...command, turn, revision: state.revision }).catch((error) => {
      setRefused(error instanceof Refused ? error.reply.words : undefined);
      throw error;
    });
    say("Corrected. Undo takes it back.");
    close();
  };
  const title = `Correct ${state.players[line.player].name}'s turn: ${line.text}`;
  if (others) {
    const challengeable = line.kind === "play" && state.rules?.challenge !== "void";
    const changes = OTHER_CHANGES.filter(([, { action }]) => action !== "challenge" || challengeable);
    return h(Sheet, { title, close }, h("div", { class: "menu" },
      button("Lay its tiles", () => setOthers(false)), changes.map(([text, command]) => button(text, () => correct(command)))));
  }
  return h(Sheet, { title, close },
    h(BoardEditor, { kit: state, fixed: boardBefore(state, index), tiles, change: setTiles }),
    refused && !state.rules?.tournament && button(`Allow ${refused.join(", ")}`, () => correct({ cmd: "allow" })),
    row(button("Other changes", () => setOthers(true)),
      h(Button, { run: () => correct({ cmd: "amend", tiles }), kind: "primary", disabled: !Object.keys(tiles).length }, "Save")));
}
