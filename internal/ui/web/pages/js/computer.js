// Playing against the computer: its set-up, and what a person does for it on a real board.
import { Fragment, h } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { Button, FileButton, button, choice, row, viewButton } from "./controls.js";
import { t, worded } from "./words.js";

const STRENGTHS = ["child", "beginner", "family", "club", "full"];
const NAMES = ["first", "second", "third"].map((place) => t(`computer.name.${place}`));

/** @param {string} strength */
const strengthName = (strength) => t(`page.computer.strength.${strength}`);

/** @param {NewGame} last @param {boolean} wanted @returns {number[]} the places of its computers, or of its people */
export const placesOf = (last, wanted) =>
  (last.players ?? []).flatMap((_, i) => (Boolean(last.options?.[i]?.computer) === wanted ? [i] : []));

/** One more place is offered for as long as each is taken. @param {{last: NewGame}} props */
export function ComputerFields({ last }) {
  const [strengths, setStrengths] = useState(placesOf(last, true).map((i) => last.options?.[i].computer ?? ""));
  const choices = [["", t("page.computer.none")], ...STRENGTHS.map((name) => [name, strengthName(name)])];
  const tiles = ["typed", "dealt", "no_board"].map((way) => [way, t(`page.computer.tiles.${way}`)]);
  const first = ["people", "computer"].map((who) => [who, t(`page.computer.first.${who}`)]);
  const offered = strengths.map(Boolean).lastIndexOf(true) + 2;
  /** @param {number} i @param {string} strength */
  const set = (i, strength) => setStrengths(NAMES.map((_, j) => (j === i ? strength : strengths[j] ?? "")));
  const way = last.no_board ? "no_board" : last.deal_computer && "dealt";
  return h(Fragment, null,
    h("div", { class: "pairs" }, NAMES.slice(0, offered).map((_, i) => choice(
      t(i ? "page.computer.another" : "page.computer.opponent"), `computer${i}`, choices, strengths[i],
      (strength) => set(i, strength)))),
    strengths.some(Boolean) && [
      choice(t("page.computer.tiles"), "computer_tiles", tiles, way || "typed"),
      choice(t("page.computer.first"), "first", first, placesOf(last, true)[0] === 0 ? "computer" : "people"),
    ]);
}

/**
 * Seats the computers of a form beside its people.
 * @param {Fields} fields @param {string[]} people @param {Options[]} options theirs
 * @returns {NewGame}
 */
export function withComputers(fields, people, options) {
  const strengths = NAMES.map((_, i) => fields[`computer${i}`]).filter(Boolean);
  const taken = people.map((name) => name.toLowerCase());
  const names = strengths.map((_, i) => (taken.includes(NAMES[i].toLowerCase()) ? `${NAMES[i]} 2` : NAMES[i]));
  /** @template T @param {T[]} theirs @param {T[]} its */
  const seated = (theirs, its) => (fields.first === "computer" ? [...its, ...theirs] : [...theirs, ...its]);
  return {
    players: seated(people, names),
    options: seated(options, strengths.map((computer) => ({ computer }))),
    no_board: fields.computer_tiles === "no_board",
    deal_computer: fields.computer_tiles === "dealt",
  };
}

/**
 * The dock's controls while a computer is on turn.
 * @param {import("./actions.js").Actor} act
 * @param {{blind: boolean, others: Child, typeRack: () => void}} parts blind is true with no camera
 */
export function computerTurn(act, { blind, others, typeRack }) {
  const { state } = act;
  const turn = /** @type {ComputerTurn} */ (state.computer);
  const { name } = state.players[state.turn];
  const said = h("p", { class: turn.step === "thinking" ? "note" : "advice", role: "status" }, worded(turn));
  if (turn.step === "rack") {
    return [said, row(others, viewButton(t("page.computer.type", { name }), typeRack, "primary"))];
  }
  if (!act.may("computer_move")) return row(others, said);
  const unseen = () => act.press({ cmd: "computer_move" });
  const byCamera = turn.step === "play" && !blind;
  const done = byCamera ? () => act.press({ cmd: "end_turn" }) : unseen;
  return h(Fragment, null, said,
    turn.step === "play" && blind &&
      row(h(FileButton, { accept: "image/*", capture: "environment", run: act.photograph }, t("page.dock.photograph"))),
    row(others, byCamera && state.refusal && button(t("page.computer.unchecked"), unseen),
      h(Button, { key: `${name} ${byCamera}`, kind: "primary", disabled: state.reading, run: done },
        t("page.dock.end_turn_of", { name }))));
}
