// What each phone or television chooses for itself.
import { h } from "../third_party/preact.js";
import { Sheet, choice, note, tick } from "./controls.js";
import { canSpeak, setSpeech, speaks } from "./speech.js";
import { recall, remember } from "./store.js";
import { capital, locales, t } from "./words.js";

/** A switch for one of the looks that theme.js restores. @param {string} label @param {string[]} look */
function lookSwitch(label, [name, on, off]) {
  const { dataset } = document.documentElement;
  return tick(label, name, dataset[name] === on, (checked) => {
    dataset[name] = checked ? on : off;
    remember(name, dataset[name]);
  });
}

/** @param {string} code */
export function setLocale(code) {
  remember("locale", code);
  location.reload();
}

/** @param {string} code @returns {[string, string]} */
export const inItself = (code) => [code, capital(new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code)];

/** @param {{close: () => void, silent?: boolean}} props silent is for a page that has nothing to speak of */
export const Settings = ({ close, silent }) => h(Sheet, { title: t("page.settings.title"), close, offline: true },
  lookSwitch(t("page.settings.large"), ["type", "large", "normal"]),
  lookSwitch(t("page.settings.dark"), ["theme", "dark", "light"]),
  canSpeak && !silent && tick(t("page.settings.speak"), "speech", speaks(), setSpeech),
  choice(t("page.settings.language"), "locale",
    [["", t("page.settings.browser_language")], ...locales.map(inItself)], recall("locale"), setLocale),
  note(t("page.settings.note")));
