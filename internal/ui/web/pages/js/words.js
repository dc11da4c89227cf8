// Puts messages into words, in this browser's language, from the catalogues that the daemon uses too.
import { recall } from "./store.js";

/** @typedef {Record<string, string | Record<string, string>>} Catalogue */

/** @param {string} path @returns {Promise<any>} */
const load = async (path) => (await fetch(new URL(`../${path}.json`, import.meta.url))).json();

/** @type {[string[], Catalogue]} */
const [available, english] = await Promise.all([load("locales"), load("catalogue/en")]);

/** The codes of the languages that have a catalogue. */
export const locales = available;

/** The language that was chosen on this phone, or else the browser's first that has a catalogue. */
export const locale = [recall("locale"), ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase())]
  .find((code) => locales.includes(code)) ?? "en";

/** @type {Catalogue} */
const own = locale === "en" ? english : await load(`catalogue/${locale}`).catch(() => ({}));
const plurals = { own: new Intl.PluralRules(locale), english: new Intl.PluralRules("en") };
document.documentElement.lang = locale;

/** @param {unknown} value a string, a number, a message or a list of those @returns {string} */
function argument(value) {
  if (Array.isArray(value)) return value.map(argument).join(", ");
  return value && typeof value === "object" ? worded(value) : String(value ?? "");
}

/** The words of a message. A key that no catalogue has comes out as itself. @param {string} key @param {Args} [args] */
export function t(key, args = {}) {
  const entry = own[key] ?? english[key] ?? key;
  const form = (own[key] ? plurals.own : plurals.english).select(Number(args.count));
  const template = typeof entry === "string" ? entry : entry[form] ?? entry.other;
  return template.replace(/\{\{\.(\w+)\}\}/g, (_, name) => argument(args[name]));
}

/**
 * The words of a payload's message. Its own text stands in if the key is unknown, as that of a newer table may be.
 * @param {(Wording & {text?: string, reason?: string, label?: string, error?: string}) | undefined} payload
 * @param {string} [text] where the payload keeps it under another name
 */
export function worded(payload = {}, text = payload.reason ?? payload.text ?? payload.label ?? payload.error ?? "") {
  return payload.key && english[payload.key] ? t(payload.key, payload.args) : text;
}

/** @param {string} text */
export const capital = (text) => text.replace(/^./u, (first) => first.toLocaleUpperCase(locale));

/** What an identifier is called. One that users made up stays as it is. @param {string} prefix @param {string} name */
export const called = (prefix, name) => worded({ key: prefix + name.replaceAll("-", "_") }, name);

/** @param {string} time */
export const dateText = (time) => new Date(time).toLocaleString(
  navigator.languages.find((tag) => tag.startsWith(locale)) ?? locale, { dateStyle: "medium", timeStyle: "short" });
