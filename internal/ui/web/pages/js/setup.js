// Setting a game up.
import { Fragment, h } from "../third_party/preact.js";
import { useLayoutEffect, useRef, useState } from "../third_party/hooks.js";
import { send } from "./broker.js";
import { ComputerFields, placesOf, withComputers } from "./computer.js";
import { Form, choice, field, listName, note, row, rulesName, tick, tileSets } from "./controls.js";
import { known } from "./store.js";
import { t } from "./words.js";

const SEATS = [0, 1, 2, 3];
const HINT_LIMITS = [1, 3, 5];

const LEVELS = ["all", "familiar", "everyday"].map((level) => [level, t(`page.level.${level}`)]);
const CHALLENGES = [
  ["", t("page.setup.as_rules")],
  ...["void", "single", "double", "points"].map((rule) => [rule, t(`page.challenge.${rule}`)]),
];

/** Whether a word list has levels. @param {Menu} menu @param {string} list */
export const isGraded = (menu, list) => !menu.languages.some(({ ungraded }) => ungraded?.includes(list));

/** The fields of one player's hints and levels. @param {number} i @param {boolean} graded @param {Options} [options] */
export function optionFields(i, graded, options = {}) {
  const limits = [...new Set([...HINT_LIMITS, options.hint_limit || HINT_LIMITS[0]])];
  const hints = [
    ["0", t("page.setup.hints_unlimited")],
    ...limits.map((count) => [String(count), t("page.setup.hints_limited", { count })]),
    ["off", t("page.setup.hints_off")],
  ];
  return row(
    choice(t("page.setup.hints"), `hints${i}`, hints, options.no_hints ? "off" : String(options.hint_limit ?? 0)),
    graded && choice(t("page.setup.hint_level"), `hint_level${i}`, LEVELS, options.hint_level),
    graded && choice(t("page.setup.play_level"), `play_level${i}`, LEVELS, options.play_level));
}

/** @param {Fields} fields @param {number} i @returns {Options} */
export const optionsFrom = (fields, i) => ({
  no_hints: fields[`hints${i}`] === "off",
  hint_limit: Number(fields[`hints${i}`]) || 0,
  hint_level: fields[`hint_level${i}`],
  play_level: fields[`play_level${i}`],
  handicap: Number(fields[`handicap${i}`]) || 0,
});

/** @param {Options} [options] */
const unusual = (options = {}) => Object.values(options).some((value) => value && value !== "all");

/** The name in each place, or "". @param {Fields} fields */
export const namesFrom = (fields) => SEATS.map((i) => fields[`player${i}`] ?? "");

/** @param {string[]} names filled in @param {string[]} [roster] offered @param {number} [least] */
export const playerFields = (names, roster, least = 2) => h("div", { class: "pairs" },
  SEATS.map((i) => field(i ? t("page.setup.player", { number: i + 1 }) : t("page.setup.first_player"), `player${i}`, {
    defaultValue: names[i] ?? "", required: i < least, placeholder: i < least ? "" : t("page.setup.nobody"),
    autocapitalize: "words", list: "roster",
  })),
  h("datalist", { id: "roster" }, roster?.map((value) => h("option", { value }))));

/** @param {Fields} fields */
async function start(fields) {
  const names = namesFrom(fields);
  const seats = SEATS.filter((i) => names[i]);
  const clock = fields.minutes ? Math.round(60 * Number(fields.minutes)) : undefined;
  const game = withComputers(fields, seats.map((i) => names[i]), seats.map((i) => optionsFrom(fields, i)));
  await send("owner", {
    cmd: "new_game",
    ...game,
    rules: fields.rules,
    language: fields.language,
    word_list: fields.word_list,
    settings: { clock, challenge: fields.challenge || undefined },
    no_racks: "no_racks" in fields,
    friendly: "friendly" in fields,
  });
  // With no board, a phone that has no seat has no tiles to play with.
  location.assign(game.no_board && !game.players?.includes(known.get().seat?.player ?? "") ? "#/?seat" : "#/");
}

/** @param {string} name */
const person = (name) => name.normalize().toLowerCase();

/** Settings that are folded away until one is not the default. @param {{changed: string, children?: Child}} props */
function Folded({ changed, children }) {
  const ref = useRef(/** @type {HTMLDetailsElement | null} */ (null));
  useLayoutEffect(() => {
    if (changed && ref.current) ref.current.open = true;
  }, [changed]);
  return h("details", { ref },
    h("summary", null, t("page.setup.folded")), h("div", { class: "stack" }, children));
}

/** The last game's choices, for a hall's pair. @param {Menu["last"] & {}} last @param {Offer} pairing */
function paired(last, { players }) {
  const { no_hints, hint_level } = last.options?.[0] ?? {};
  return { ...last, players, options: [{ no_hints, hint_level }], friendly: false };
}

/**
 * Begins with the last game's choices. Hints and handicaps go with a name, not with its place in the form.
 * @param {{state: State, roster?: string[], pairing?: Offer, tiles?: string}} props tiles is a set to begin with
 */
export function NewGame({ state, roster, pairing, tiles }) {
  const { languages, rules, last: before = {} } = state.menu;
  const last = pairing ? paired(before, pairing) : before;
  const [language, setLanguage] = useState(tiles ?? last.language ?? languages[0].name);
  const [preset, setPreset] = useState(last.rules ?? rules[0]);
  const [list, setList] = useState(last.word_list ?? "");
  const places = placesOf(last, false);
  const people = places.map((i) => last.players?.[i] ?? "");
  const [names, setNames] = useState(people);
  const [options] = useState(() =>
    new Map(names.map((name, i) => [person(name), last.options?.[last.options.length === 1 ? 0 : places[i]]])));
  /** @param {Fields} fields */
  const edited = (fields) => {
    names.forEach((name, i) => name && options.set(person(name), optionsFrom(fields, i)));
    setNames(namesFrom(fields));
  };

  const lists = languages.find(({ name }) => name === language)?.word_lists ?? [];
  const graded = isGraded(state.menu, lists.includes(list) ? list : lists[0]);
  // The last game's changes belong to its rules.
  const settings = /** @type {Partial<Rules>} */ (preset === last.rules && last.settings || {});
  const minutes = settings.clock === undefined ? "" : settings.clock / 60;
  const changed = [settings.challenge, last.no_racks, last.friendly,
    ...names.filter((name) => unusual(options.get(person(name))))].filter(Boolean).join();
  return h(Form, { submit: t("page.setup.start"), run: start, edited },
    pairing && note(pairing.draw ? t("page.setup.round_draw", { round: pairing.round })
      : t("page.setup.round", { round: pairing.round, name: pairing.players[0] })),
    playerFields(people, roster, 1),
    h(ComputerFields, { last }),
    h("div", { class: "pairs" },
      choice(t("page.setup.tiles"), "language", tileSets(state.menu), language, setLanguage),
      h(Fragment, { key: language },
        choice(t("page.setup.word_list"), "word_list", lists.map((name) => [name, listName(name)]), list, setList)),
      choice(t("page.setup.rules"), "rules", rules.map((name) => [name, rulesName(name)]), preset, setPreset),
      field(t("page.setup.minutes"), "minutes", {
        key: preset, type: "number", min: 0, step: "any", placeholder: t("page.setup.as_rules"), defaultValue: minutes,
      })),
    h(Folded, { changed },
      h(Fragment, { key: preset }, choice(t("page.setup.challenges"), "challenge", CHALLENGES, settings.challenge)),
      tick(t("page.setup.no_racks"), "no_racks", last.no_racks),
      tick(t("page.setup.friendly"), "friendly", last.friendly),
      names.map((name, i) => name && playerOptions(name, i, graded, options.get(person(name))))),
    !["idle", "over"].includes(state.phase) && note(t("page.setup.stays")));
}

/** @param {string} name @param {number} i @param {boolean} graded @param {Options} [options] */
const playerOptions = (name, i, graded, options) => h("fieldset", { key: `${i} ${person(name)}`, class: "stack" },
  h("legend", null, h("bdi", null, name)), optionFields(i, graded, options),
  field(t("page.setup.handicap"), `handicap${i}`, { type: "number", defaultValue: options?.handicap ?? 0 }));
