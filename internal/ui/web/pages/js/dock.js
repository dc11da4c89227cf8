// The controls under the thumb: the rack, and whatever the table is waiting for.
import { Fragment, h } from "../third_party/preact.js";
import { useLayoutEffect, useState } from "../third_party/hooks.js";
import { actor } from "./actor.js";
import { Crop, Rack } from "./board.js";
import { Join } from "./join.js";
import { ExchangeSheet, LeftoverSheet, LetterSheet, MoreSheet, PlaySheet, RackSheet } from "./turn.js";
import { Controls, FileButton, button, problem, row } from "./ui.js";
import { watched } from "./store.js";

const HINT_STEPS = ["Hint", "Where?", "Which word?"];

/** The sheet that is open over the dashboard. */
export const opened = watched("");
const opens = (/** @type {string} */ sheet) => () => opened.set(sheet);
const close = opens("");

/** @typedef {import("./actor.js").Actor} Actor */

/** @param {{table: Seated, me: number}} props */
export function Dock({ table, me }) {
  const { state, hand } = table;
  const act = actor(table, me);
  const sheet = opened.use();
  const [draft, setDraft] = useState(/** @type {Squares} */ ({}));
  // The button, the keypad or another phone may settle what a sheet was opened for.
  useLayoutEffect(() => {
    setDraft({});
    if (sheet === "play" || sheet === "exchange") close();
  }, [state.game, state.sheet.length]);
  useLayoutEffect(() => {
    if (sheet === "letter") close();
  }, [state.question?.kind, state.question?.square]);

  /** @type {Record<string, () => Child>} */
  const sheets = {
    join: () => h(Join, { table, close }),
    rack: () => hand && h(RackSheet, { act, hand, close }),
    play: () => h(PlaySheet, { act, draft, setDraft, close }),
    exchange: () => h(ExchangeSheet, { act, close }),
    letter: () => state.question && h(LetterSheet, { act, question: state.question, close }),
    leftover: () => h(LeftoverSheet, { act, table, close }),
    more: () => h(MoreSheet, { act, table, open: opened.set, close }),
  };
  const watching = me < 0 && !table.owner;
  return h(Fragment, null,
    h(Controls, { kind: watching ? "dock watching" : "dock" },
      me >= 0 && hand && state.phase !== "over" && !state.no_racks && rack(hand, state),
      watching ? row(button("Take a seat", opens("join"), "primary")) : waitingFor(act, table)),
    sheets[sheet]?.());
}

/** @param {Hand} hand @param {State} state */
function rack(hand, state) {
  const tiles = hand.rack ?? [];
  const unknown = hand.size - tiles.length;
  const label = tiles.length ? `Add ${unknown} drawn` : "Enter your rack";
  return h("button", { class: "hand", onClick: opens("rack"), disabled: state.friendly },
    h(Rack, { tiles, letters: state.letters, size: hand.size }),
    unknown > 0 ? h("span", { class: "call" }, label) : h("span", { class: "spoken" }, "Change your rack"));
}

/** @param {Actor} act @param {Seated} table @returns {Child} */
function waitingFor(act, table) {
  const { state } = act;
  const more = button("More", opens("more"), "narrow");
  const challenge = act.opposes && button("Challenge", () => act.oppose("challenge"));

  if (state.phase === "over") {
    return row(more, h("a", { class: "button", href: `#/games/${state.game}` }, "Replay"),
      table.owner && button("Rematch", () => act.any({ cmd: "rematch" }), "primary"));
  }
  const refusal = table.refusal?.revision === state.revision ? table.refusal : act.hand?.refusal;
  if (state.question && act.acts) return [problem(refusal?.reason), question(act, act.hand?.question ?? state.question, more)];
  if (state.paused || (state.clock && !state.clock.started && state.phase === "playing")) {
    return row(more, button(state.paused ? "Resume" : "Start the clock", () => act.any({ cmd: "resume" }), "primary"));
  }
  if ((state.held || state.phase === "last_play") && act.opposes) {
    return row(more, challenge, button("Accept", () => act.oppose("accept"), "primary"));
  }
  if (!act.acts || state.phase !== "playing") return row(more, challenge, h("p", { class: "note" }, "Waiting for the others"));
  return turn(act, refusal, more, challenge);
}

/** @param {Actor} act @param {Refusal | undefined} refusal @param {Child} more @param {Child} challenge */
function turn(act, refusal, more, challenge) {
  const { state, hand } = act;
  const hintStep = hand && state.players[act.me].can_hint && HINT_STEPS[hand.hint?.step ?? 0];
  const blind = state.warnings?.some((warning) => warning.kind === "camera");
  return h(Fragment, null,
    hand?.hint && h("p", { class: "advice", role: "status" }, hand.hint.text),
    problem(refusal?.reason),
    refusal?.words && !state.rules?.tournament &&
      row(button("Allow once", () => act.press({ cmd: "allow" })), button("Add to our words", () => act.press({ cmd: "add_word" }))),
    (blind || refusal?.cause === "camera") && row(
      h(FileButton, { accept: "image/*", capture: "environment", run: act.photograph }, "Photograph the board"),
      button("Enter a play", opens("play"))),
    row(more, challenge, hintStep && button(hintStep, () => act.turn({ cmd: "hint" })),
      button(hand ? "End turn" : `End ${state.players[state.turn].name}'s turn`, () => act.press({ cmd: "end_turn" }), "primary")));
}

/** @param {Actor} act @param {Question} asked @param {Child} more */
function question(act, asked, more) {
  const { square, kind } = asked;
  const answers = (asked.choices ?? []).map(({ value, label }) => button(label, () => act.press({ cmd: "answer", value }), "answer"));
  const lettered = kind === "blank" || kind === "tile";
  return h("div", { class: "question stack", role: "group", "aria-label": "The referee asks" },
    h("div", { class: "help" },
      square && act.state.photo && h(Crop, { photo: `/api/photo?v=${act.state.photo}`, square }),
      h("p", null, asked.text)),
    answers.length > 0 && row(answers),
    kind === "leftover"
      ? row(more, button("Enter leftover tiles", opens("leftover"), "primary"))
      : row(button("Cancel", () => act.turn({ cmd: "cancel" })),
        lettered && button(answers.length ? "Another letter" : "Choose the letter", opens("letter"), answers.length ? "" : "primary")));
}
