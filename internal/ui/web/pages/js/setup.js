// Setting a game up.
import { Fragment, h } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { send } from "./link.js";
import { Form, choice, field, listName, note, row, tick } from "./ui.js";

const SEATS = [0, 1, 2, 3];

/** @type {[string, string][]} */
const LEVELS = [["all", "All words"], ["familiar", "Familiar"], ["everyday", "Everyday"]];

/** @type {[string, string][]} */
const HINTS = [["0", "Unlimited"], ["1", "1 a game"], ["3", "3 a game"], ["5", "5 a game"], ["off", "Off"]];

/** @type {[string, string][]} */
const CHALLENGES = [
  ["", "As the rules say"], ["void", "None: a bad word is refused"], ["single", "Single: a wrong one is free"],
  ["double", "Double: a wrong one loses a turn"], ["points", "A wrong one costs points"],
];

/** The fields of one player's hints and levels. @param {number} i @param {Options} [options] */
export function optionFields(i, options = {}) {
  const hints = options.no_hints ? "off" : String(options.hint_limit ?? 0);
  const offered = HINTS.some(([value]) => value === hints) ? HINTS : [...HINTS, hints];
  return row(
    choice("Hints", `hints${i}`, offered, hints),
    choice("Hints use", `hint_level${i}`, LEVELS, options.hint_level),
    choice("May play", `play_level${i}`, LEVELS, options.play_level));
}

/** @param {Record<string, string>} fields @param {number} i @returns {Options} */
export const optionsFrom = (fields, i) => ({
  no_hints: fields[`hints${i}`] === "off",
  hint_limit: Number(fields[`hints${i}`]) || 0,
  hint_level: fields[`hint_level${i}`],
  play_level: fields[`play_level${i}`],
  handicap: Number(fields[`handicap${i}`]) || 0,
});

/** @param {string[]} names filled in @param {string[]} [roster] offered */
export const playerFields = (names, roster) => h("div", { class: "pairs" },
  SEATS.map((i) => field(i ? `Player ${i + 1}` : "Player 1 (starts)", `player${i}`, {
    defaultValue: names[i] ?? "", required: i < 2, placeholder: i < 2 ? "" : "Nobody", autocapitalize: "words", list: "roster",
  })),
  h("datalist", { id: "roster" }, roster?.map((value) => h("option", { value }))));

/** The places of the players who were named. @param {Record<string, string>} fields */
export const namedSeats = (fields) => SEATS.filter((i) => fields[`player${i}`]);

/** @param {Record<string, string>} fields */
function start(fields) {
  const seats = namedSeats(fields);
  return send("owner", {
    cmd: "new_game",
    players: seats.map((i) => fields[`player${i}`]),
    options: seats.map((i) => optionsFrom(fields, i)),
    rules: fields.rules,
    language: fields.language,
    word_list: fields.word_list,
    settings: { clock: fields.minutes ? Math.round(60 * Number(fields.minutes)) : undefined, challenge: fields.challenge || undefined },
    no_racks: "no_racks" in fields,
    friendly: "friendly" in fields,
  }).then(() => location.assign("#/"));
}

/** @param {{state: State, roster?: string[]}} props */
export function NewGame({ state, roster }) {
  const { languages, rules, last = {} } = state.menu;
  const [language, setLanguage] = useState(last.language ?? languages[0].name);
  const lists = languages.find(({ name }) => name === language)?.word_lists ?? [];
  const [preset, setPreset] = useState(last.rules ?? rules[0]);
  const settings = preset === last.rules ? last.settings : undefined; // the last game's changes belong to its rules
  const minutes = settings?.clock === undefined ? "" : settings.clock / 60;
  const helps = SEATS.map((i) => {
    const options = last.options?.[last.options.length === 1 ? 0 : i];
    return h("fieldset", { class: "stack" }, h("legend", null, `Player ${i + 1}`), optionFields(i, options),
      field("Points to start with", `handicap${i}`, { type: "number", defaultValue: options?.handicap ?? 0 }));
  });
  return h(Form, { submit: "Start the game", run: start },
    playerFields(last.players ?? [], roster),
    h("div", { class: "pairs" },
      choice("Tiles", "language", languages.map(({ name }) => name), language, setLanguage),
      h(Fragment, { key: language }, choice("Word list", "word_list", lists.map((name) => [name, listName(name)]), last.word_list)),
      choice("Rules", "rules", rules, preset, setPreset),
      field("Minutes each", "minutes",
        { key: preset, type: "number", min: 0, step: "any", placeholder: "As the rules say", defaultValue: minutes })),
    h("details", null, h("summary", null, "Challenges, racks, hints and handicaps"),
      h("div", { class: "stack" },
        h(Fragment, { key: preset }, choice("Challenges", "challenge", CHALLENGES, settings?.challenge)),
        tick("Never ask for racks", "no_racks", last.no_racks),
        tick("Friendly deal: open racks, and the table names each draw", "friendly", last.friendly),
        helps)),
    !["idle", "over"].includes(state.phase) && note("The game in play stays in the archive, and can be taken up again."));
}
