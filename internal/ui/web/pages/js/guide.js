// The guide to a new table, and doctor's findings.
import { h } from "../third_party/preact.js";
import { useEffect, useState } from "../third_party/hooks.js";
import { LiveView } from "./aim.js";
import { ask } from "./api.js";
import { Controls, badge, button, card, note, problem, row, viewButton } from "./controls.js";
import { inItself, setLocale } from "./settings.js";
import { NewGame } from "./setup.js";
import { locale, locales, t } from "./words.js";

const KEYS = [..."123A456B789C*0#D", "button"];
const KEYS_PAUSE_MS = 300;

/** The tile set of this phone's language, such as "german". @param {Menu} menu */
function ownTiles(menu) {
  const name = new Intl.DisplayNames("en", { type: "language" }).of(locale)?.toLowerCase();
  return menu.languages.find((language) => language.name === name)?.name;
}

/** @param {{table: Seated, owner: Login, step: number}} props step counts from 1 */
export function Guide({ table, owner, step }) {
  const { state } = table;
  /** @type {[string, () => Child][]} */
  const steps = [
    [t("page.guide.language"), languages],
    [t("page.guide.camera"), () => [note(t("page.owner.aim_how")), h(LiveView, { owner })]],
    [t("page.guide.keys"), () => h(Keys, { owner })],
    [t("page.guide.sound"), () => sound(owner)],
    [t("page.doctor.title"), () => h(Doctor, { owner })],
    [t("page.owner.new_game"), () => h(NewGame, { state, roster: table.roster, tiles: ownTiles(state.menu) })],
  ];
  const [title, content] = steps[step - 1] ?? steps[0];
  /** @param {number} to @param {string} text @param {string} kind */
  const link = (to, text, kind) => steps[to - 1] && h("a", { class: kind, href: `#/guide/${to}` }, text);
  return h("div", { class: "page narrow" },
    h("h1", null, t("page.guide.title")),
    note(t("page.guide.step", { step, steps: steps.length })),
    card(title, content()),
    row(link(step - 1, t("page.guide.back"), "button"), link(step + 1, t("page.guide.next"), "button primary")));
}

const languages = () => h("div", { class: "menu" }, locales.map(inItself).map(([code, name]) =>
  viewButton(name, () => {
    location.assign("#/guide/2");
    if (code !== locale) setLocale(code);
  }, code === locale ? "primary" : "", { lang: code })));

/** The table takes presses as a test for as long as this is shown. @param {{owner: Login}} props */
function Keys({ owner }) {
  const [trial, setTrial] = useState(/** @type {KeyTrial & {problem?: string}} */ ({}));
  useEffect(() => {
    const renew = () => document.hidden || ask("/api/trial", { body: { locale }, login: owner })
      .then(setTrial, (error) => setTrial({ problem: error.message }));
    const timer = setInterval(renew, KEYS_PAUSE_MS);
    return () => clearInterval(timer);
  }, []);
  return h("div", { class: "stack" },
    note(t("page.guide.keys_how", { text: t("keypad.trial") })),
    problem(trial.problem),
    h("ul", { class: "trial" }, KEYS.map((name) => {
      const key = name === "button" ? t("keypad.button") : name;
      const works = trial.pressed?.includes(name);
      const label = t(works ? "page.guide.pressed" : "page.guide.unpressed", { key });
      return h("li", { class: works ? "works" : "", "aria-label": label }, key, works && " ✓");
    })));
}

/** @param {Login} owner */
const sound = (owner) => h(Controls, { kind: "stack" },
  note(t("page.guide.sound_how")),
  button(t("page.guide.play_sound"), () => ask("/api/trial", { body: { locale, sound: true }, login: owner })));

/** @type {Record<string, string>} */
const STATUSES = { ok: t("page.doctor.ok"), FAIL: t("page.doctor.fail"), skip: t("page.doctor.skip") };

/** @param {{owner: Login}} props */
export function Doctor({ owner }) {
  const [checkUp, setCheckUp] = useState(/** @type {CheckUp | undefined} */ (undefined));
  return h(Controls, { kind: "stack" },
    button(t("page.doctor.run"), () => ask("/api/doctor", { login: owner }).then(setCheckUp)),
    h("div", { role: "status", class: "stack" }, checkUp?.findings.map(({ check, status, detail, remedy }) =>
      h("p", { class: status === "FAIL" ? "warning" : "" },
        badge(STATUSES[status]), " ", h("span", { lang: "en" }, h("b", null, check), `: ${detail} ${remedy ?? ""}`)))));
}
