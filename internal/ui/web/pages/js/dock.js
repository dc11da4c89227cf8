// The controls under the thumb: the rack, and whatever the table is waiting for.
import { Fragment, h } from "../third_party/preact.js";
import { useLayoutEffect, useRef, useState } from "../third_party/hooks.js";
import { actor } from "./actions.js";
import { Crop, Rack, showBoard } from "./board.js";
import { computerTurn } from "./computer.js";
import { About, Button, FileButton, button, problem, row, viewButton } from "./controls.js";
import { Join } from "./join.js";
import { judgeButton, meaningButton } from "./judge.js";
import { ChallengeSheet, MoreSheet, ResignSheet } from "./more.js";
import { ComputerRackSheet, ExchangeSheet, LeftoverSheet, LetterSheet, PlaySheet, RackSheet } from "./sheets.js";
import { positionOf } from "./squares.js";
import { watched } from "./store.js";
import { capital, t, worded } from "./words.js";

/** The buttons of a hint's steps, by the kind of move that it advises. @type {Record<string, string[]>} */
const HINT_STEPS = {
  play: [t("page.dock.hint"), t("page.dock.hint_where"), t("page.dock.hint_word")],
  exchange: [t("page.dock.hint"), t("page.dock.hint_how_many"), t("page.dock.hint_which")],
  pass: [],
};

/** The sheet that is open over the dashboard. */
export const opened = watched("");

/** @param {string} text @param {string} sheet @param {string} [kind] */
const opener = (text, sheet, kind) => viewButton(text, () => opened.set(sheet), kind);

/** @typedef {import("./actions.js").Actor} Actor */

/** The refusal that a phone's dock shows, where it can be answered. @param {Seated} table @param {number} me */
export function refusalFor({ state, hand, owner, refusal }, me) {
  if (refusal?.revision === state.revision) return refusal;
  return (me >= 0 ? hand?.refusal : undefined) ?? (owner ? state.refusal : undefined);
}

/** @param {{table: Seated, me: number}} props */
export function Dock({ table, me }) {
  const { state, hand } = table;
  const act = actor(table, me);
  const watching = me < 0 && !table.owner;
  const ref = useRoomForBoard(JSON.stringify([state.question, refusalFor(table, me), hand?.hint, state.computer]));
  return h(Fragment, null,
    h("fieldset", { class: watching ? "dock watching" : "dock", disabled: !table.live, ref },
      hand && act.seatMay("rack") && !state.no_racks && rack(hand, state),
      hand && state.no_board && h(Rack, { tiles: hand.rack ?? [], letters: state.letters }),
      act.may("rack") && drawsDue(state),
      watching ? row(judgeButton(state), opener(t("page.join.title"), "join", "primary")) : waitingFor(act, table)),
    h(OpenSheet, { act, table }));
}

/**
 * Where the dock would cover the board, sets it below the board instead. It returns the dock's ref.
 * @param {string} said what the dock says, which is scrolled into view when it changes
 */
function useRoomForBoard(said) {
  const ref = useRef(/** @type {HTMLFieldSetElement | null} */ (null));
  useLayoutEffect(() => {
    const dock = /** @type {HTMLElement} */ (ref.current);
    const board = /** @type {HTMLElement} */ (document.querySelector(".dashboard > .board"));
    const place = () => dock.toggleAttribute("data-cramped",
      board.getBoundingClientRect().bottom + scrollY + dock.offsetHeight > document.documentElement.clientHeight);
    const observer = new ResizeObserver(() => requestAnimationFrame(place));
    [dock, document.body].forEach((element) => observer.observe(element));
    place();
    if (dock.querySelector(".question, .problem, .advice")) dock.scrollIntoView({ block: "nearest" });
    return () => observer.disconnect();
  }, [said]);
  return ref;
}

/** @param {{act: Actor, table: Seated}} props */
function OpenSheet({ act, table }) {
  const { state, me } = act;
  const { hand } = table;
  const name = opened.use();
  const close = () => opened.get() === name && opened.set("");
  const asked = state.question;
  const position = positionOf(state);
  // A typed play outlasts its sheet, so that a refused one can be mended.
  const [draft, setDraft] = useState(/** @type {Squares} */ ({}));
  useLayoutEffect(() => setDraft({}), [JSON.stringify(position)]);

  // Others' turns do not change a player's rack, so they leave its sheet open.
  const ownRack = [state.game, state.sheet.filter((line) => line.player === me), hand?.rack, hand?.size];
  /** Each sheet's subject, and the sheet. @type {Record<string, [unknown, () => Child]>} */
  const sheets = {
    join: [null, () => h(Join, { table, close })],
    rack: [[ownRack, act.seatMay("rack")], () => hand && h(RackSheet, { act, hand, close })],
    play: [position, () => h(PlaySheet, { act, draft, setDraft, close })],
    exchange: [[position, act.hand?.rack], () => h(ExchangeSheet, { act, close })],
    letter: [asked, () => asked && h(LetterSheet, { act, question: asked, close })],
    leftover: [[position, asked], () => h(LeftoverSheet, { act, hand, player: asked?.player ?? me, close })],
    ownLeftover: [[ownRack, state.phase], () => h(LeftoverSheet, { act, hand, player: me, close })],
    more: [[position, state.undoes_wording], () => h(MoreSheet, { act, table, open: opened.set, close })],
    challenge: [[position, act.may("challenge")], () => h(ChallengeSheet, { act, close })],
    resign: [position, () => h(ResignSheet, { act, close })],
  };
  state.players.forEach(({ rack: held, tiles }, player) => {
    sheets[`computer${player}`] = [[state.game, held, tiles], () => h(ComputerRackSheet, { act, player, close })];
  });
  const [subject, sheet] = sheets[name] ?? [];
  return sheet ? h(About, { key: name, subject, close }, sheet()) : null;
}

/** @param {Hand} hand @param {State} state */
function rack(hand, state) {
  const tiles = hand.rack ?? [];
  const count = hand.size - tiles.length;
  const call = tiles.length ? t("page.dock.add_drawn", { count }) : t("page.dock.enter_rack");
  return h("button", { class: "hand", onClick: () => opened.set("rack") },
    h(Rack, { tiles, letters: state.letters, size: hand.size }),
    count > 0 ? h("span", { class: "call" }, call) : h("span", { class: "spoken" }, t("page.dock.change_rack")));
}

/** A computer draws as soon as it has played, or the bag would run out at the wrong turn. @param {State} state */
const drawsDue = (state) => state.players.map(({ name, options, rack: held = [], tiles }, player) =>
  options?.computer && player !== state.turn && held.length < tiles &&
    opener(t("page.computer.draw", { name, count: tiles - held.length }), `computer${player}`));

/** A button that sends a command, if this phone may. @param {Actor} act @param {string} cmd @param {string} text */
const offer = (act, cmd, text, kind = "") => act.may(cmd) && button(text, () => act.send({ cmd }), kind);

/** @param {Actor} act @param {Seated} table @returns {Child} */
function waitingFor(act, table) {
  const { state } = act;
  const more = opener(t("page.more.title"), "more", "narrow");
  const challenge = act.may("challenge") && new Set(state.last?.words).size > 1
    ? opener(t("page.dock.challenge"), "challenge")
    : offer(act, "challenge", t("page.dock.challenge"));
  const refusal = refusalFor(table, act.me);
  const why = problem(worded(refusal));

  if (state.phase === "over") {
    return row(more, h("a", { class: "button", href: `#/games/${state.game}` }, t("page.replay.title")),
      offer(act, "rematch", t("page.dock.rematch"), "primary"));
  }
  if (state.question && act.acts && act.may("answer")) {
    return [why, question(act, act.hand?.question ?? state.question, more)];
  }
  if ((state.held || state.phase === "last_play") && act.may("accept")) {
    return row(more, challenge, offer(act, "accept", t("page.dock.accept"), "primary"));
  }
  if (act.may("resume") && (state.paused || !state.clock?.started)) {
    const text = state.paused ? t("page.dock.resume") : t("page.dock.start_clock");
    return row(more, offer(act, "resume", text, "primary"));
  }
  if (state.no_board && act.me < 0) return row(more, opener(t("page.join.title"), "join", "primary"));
  if (state.computer) {
    const typeRack = () => opened.set(`computer${state.turn}`);
    return [why, computerTurn(act, { blind: isBlind(state, refusal), others: [more, challenge], typeRack })];
  }
  if (act.may("play")) return [why, turn(act, refusal, more, challenge)];
  return [why, row(more, challenge, h("p", { class: "note" }, t("page.dock.waiting")))];
}

/** @param {State} state @param {Reply | Refusal | undefined} refusal */
const isBlind = (state, refusal) => !state.no_board &&
  (state.warnings?.some((warning) => warning.kind === "camera") || refusal?.cause === "camera");

/** @param {Actor} act @param {Reply | Refusal | undefined} refusal @param {Child} more @param {Child} challenge */
function turn(act, refusal, more, challenge) {
  const { state, hand } = act;
  const hintStep = act.may("hint") && HINT_STEPS[hand?.hint?.instead?.kind ?? "play"][hand?.hint?.step ?? 0];
  const end = hand ? t("page.dock.end_turn") : t("page.dock.end_turn_of", { name: state.players[state.turn].name });
  const endTurn = () => act.press({ cmd: "end_turn" });
  return h(Fragment, null,
    hand?.hint && h("p", { class: "advice", role: "alert" }, worded(hand.hint.instead ?? hand.hint),
      hand.hint.why && [h("br", null), worded(hand.hint.why_wording, hand.hint.why)]),
    hand?.hint?.word && !hand.hint.instead && meaningButton(state, [hand.hint.word]),
    refusal?.words && act.may("allow") && row(
      button(t("page.dock.allow"), () => act.press({ cmd: "allow" })),
      act.may("add_word") && button(t("page.dock.add_word"), () => act.press({ cmd: "add_word" }))),
    isBlind(state, refusal) && row(
      h(FileButton, { accept: "image/*", capture: "environment", run: act.photograph }, t("page.dock.photograph")),
      opener(t("page.more.enter_play"), "play")),
    row(more, challenge, hintStep && button(hintStep, () => act.send({ cmd: "hint" }).then(showHint)),
      state.no_board
        ? opener(t("page.computer.lay"), "play", "primary")
        : h(Button, { key: end, kind: "primary", disabled: !act.may("end_turn"), run: endTurn }, end)));
}

/** A dock below the board has scrolled to its hint already. */
const showHint = () => document.querySelector(".dock[data-cramped]") || showBoard();

/** @param {Actor} act @param {Question} asked @param {Child} more */
function question(act, asked, more) {
  const { square, kind, player } = asked;
  const answers = (asked.choices ?? []).map((choice) =>
    button(capital(worded(choice)), () => act.press({ cmd: "answer", value: choice.value }), "answer"));
  const lettered = kind === "blank" || kind === "tile";
  const letter = answers.length
    ? opener(t("page.dock.another_letter"), "letter")
    : opener(t("page.dock.choose_letter"), "letter", "primary");
  // The next question may have the same choices, and they are new buttons all the same.
  const key = `${kind} ${square} ${player}`;
  return h("div", { key, class: "question stack", role: "group", "aria-label": t("page.dock.asks") },
    h("div", { class: "help" },
      square && act.state.photo && h(Crop, { photo: `/api/photo?v=${act.state.photo}`, square }),
      h("p", null, worded(asked))),
    answers.length > 0 && row(answers),
    kind === "leftover"
      ? row(more, opener(t("page.dock.enter_leftover"), "leftover", "primary"))
      : row(offer(act, "cancel", t("page.dock.cancel")), lettered && letter));
}
