// The controls that every page is made of.
import { createContext, h } from "../third_party/preact.js";
import { useContext, useLayoutEffect, useRef, useState } from "../third_party/hooks.js";
import { pickFile } from "./api.js";
import { known, say, watched } from "./store.js";
import { called, capital, t } from "./words.js";

const SETTLE_MS = 500;

/** Where a failure is shown: in the sheet that it happened in, or else as a toast. */
const Complain = createContext(say);

/** Counts the sheets that have closed, each of which uncovered some controls. */
const sheetsClosed = watched(0);

/** @returns {[(work: () => unknown) => Promise<void>, boolean]} what runs some work, and whether any is running */
export function useWork() {
  const complain = useContext(Complain);
  const [busy, setBusy] = useState(false);
  return [async (work) => {
    setBusy(true);
    complain("");
    try {
      await work();
    } catch (error) {
      complain(error instanceof Error ? error.message : String(error));
    } finally {
      setBusy(false);
    }
  }, busy];
}

/**
 * Marks a control as aria-disabled for a moment after it appears, moves or is uncovered, because a tap that lands on
 * it then was meant for what it replaced. It returns the control's ref.
 * @param {unknown} [meaning] a change of it counts as a new control
 */
function useSettling(meaning) {
  const ref = useRef(/** @type {HTMLButtonElement | null} */ (null));
  const last = useRef({ place: "", timer: 0 }).current;
  const closed = sheetsClosed.use();
  // In a microtask, so that a sheet around the control has opened.
  useLayoutEffect(() => queueMicrotask(() => {
    const control = ref.current;
    if (!control) return;
    const fromBottom = (control.offsetParent?.scrollHeight ?? 0) - control.offsetTop; // docks and sheets grow upwards
    const place = String([meaning, closed, control.offsetLeft, control.offsetWidth, fromBottom]);
    if (place === last.place) return;
    last.place = place;
    control.setAttribute("aria-disabled", "true");
    clearTimeout(last.timer);
    last.timer = window.setTimeout(() => control.removeAttribute("aria-disabled"), SETTLE_MS);
  }));
  return ref;
}

/** @param {Event} event */
const tooSoon = (event) => /** @type {Element} */ (event.currentTarget).hasAttribute("aria-disabled");

/**
 * A button that commits something. It takes no tap while it settles, or while its work runs. One whose meaning changes
 * needs a new key.
 * @param {{run: () => unknown, kind?: string, label?: string, disabled?: boolean, children?: Child}} props
 */
export function Button({ run, kind, label, disabled, children }) {
  const [work, busy] = useWork();
  return h("button", {
    type: "button", class: kind, disabled, "aria-label": label, "aria-busy": busy, ref: useSettling(),
    onClick: (event) => busy || tooSoon(event) || work(run),
  }, children);
}

/** @param {string} text @param {() => unknown} run @param {string} [kind] */
export const button = (text, run, kind) => h(Button, { key: text, run, kind }, text);

/**
 * A button that only changes what is shown, and so never waits.
 * @param {string} text @param {() => void} onClick @param {string} [kind] @param {Record<string, unknown>} [more]
 */
export const viewButton = (text, onClick, kind, more) =>
  h("button", { key: text, type: "button", class: kind, onClick, ...more }, text);

/** A button for what should not happen by a slip of the thumb. @param {{run: () => unknown, text: string}} props */
export function Twice({ run, text }) {
  const [armed, setArmed] = useState(false);
  const [work, busy] = useWork();
  const settling = useSettling(armed);
  /** @param {Event} event */
  const onClick = (event) => {
    if (busy || tooSoon(event)) return;
    setArmed(!armed);
    if (armed) work(run);
  };
  return h("button", { type: "button", class: armed ? "danger" : "", "aria-busy": busy, ref: settling, onClick },
    h("span", { "aria-live": "polite" }, armed ? t("page.common.sure", { action: text }) : text));
}

/**
 * @param {{accept?: string, capture?: string, multiple?: boolean, kind?: string, children?: Child,
 *   run: (first: File, all: File[]) => unknown}} props
 */
export function FileButton({ accept, capture, multiple, kind, run, children }) {
  const [work, busy] = useWork();
  const onClick = () => busy || pickFile({ accept, capture, multiple }, (...files) => work(() => run(...files)));
  return h("button", { type: "button", class: kind, "aria-busy": busy, onClick }, children);
}

/** Controls that are disabled while the table is offline. @param {{kind?: string, children?: Child}} props */
export const Controls = ({ kind, children }) => h("fieldset", { class: kind, disabled: !known.use().live }, children);

/** @param {string | undefined} text */
export const problem = (text) => (text ? h("p", { class: "problem", role: "alert" }, capital(text)) : null);

/** @param {Event} event one that a form is handling @returns {Fields} */
const fieldsOf = (event) => Object.fromEntries([...new FormData(/** @type {HTMLFormElement} */ (event.currentTarget))]
  .map(([name, value]) => [name, String(value).trim()]));

/**
 * @typedef {object} FormProps
 * @property {string} submit
 * @property {(fields: Fields) => unknown} run
 * @property {(fields: Fields) => void} [edited] hears of every change
 * @property {Child} [children]
 */

/** @param {FormProps} props */
export function Form({ children, ...props }) {
  const [complaint, complain] = useState("");
  return h(Complain.Provider, { value: complain }, h(FormBody, props, children, problem(complaint)));
}

/** @param {FormProps} props */
function FormBody({ submit, run, edited, children }) {
  const [work, busy] = useWork();
  /** @param {Event} event */
  const onSubmit = (event) => {
    event.preventDefault();
    const fields = fieldsOf(event);
    if (!busy) work(() => run(fields));
  };
  /** Enter in a field comes as a click with no count, and is no stray tap. @param {MouseEvent} event */
  const onClick = (event) => event.detail > 0 && tooSoon(event) && event.preventDefault();
  return h("form", { onSubmit, onInput: (event) => edited?.(fieldsOf(event)) },
    h(Controls, { kind: "stack" },
      children, h("button", { class: "primary", "aria-busy": busy, ref: useSettling(), onClick }, submit)));
}

/** @param {string} label @param {string} name @param {Record<string, unknown>} [more] */
export const field = (label, name, more) => h("label", null, label, h("input", { name, autocomplete: "off", ...more }));

/** @param {Event} event */
const inputOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/** @param {string} label @param {string} name @param {boolean} [on] @param {(on: boolean) => void} [changed] */
export const tick = (label, name, on, changed) => h("label", { class: "tick" },
  h("input", { type: "checkbox", name, defaultChecked: on, onChange: (event) => changed?.(inputOf(event).checked) }),
  label);

/**
 * @param {string} label @param {string} name
 * @param {string[][]} choices each a value and its label
 * @param {string} [chosen] at first @param {(value: string) => void} [changed]
 */
export function choice(label, name, choices, chosen, changed) {
  const options = choices.map(([value, text]) =>
    h("option", { key: value, value, defaultSelected: value === chosen }, text));
  /** @param {Event} event */
  const onChange = (event) => changed?.(inputOf(event).value);
  return h("label", null, label, h("select", { name, onChange }, options));
}

/** @param {string} name */
export const listName = (name) => called("page.word_list.", /^builtin-[a-z]+$/.test(name) ? "builtin" : name);

/** @param {string} name */
export const rulesName = (name) => called("page.rules.", name);

/** The tile sets, as choices. @param {Menu} menu */
export const tileSets = (menu) => menu.languages.map(({ name }) => [name, called("page.tiles.", name)]);

/** @param {string} title @param {...Child} children */
export const card = (title, ...children) =>
  h("section", { class: "card stack", key: title }, h("h2", null, title), ...children);

/** @param {...Child} children */
export const row = (...children) => h("div", { class: "row" }, ...children);

/** @param {...Child} children */
export const note = (...children) => h("p", { class: "note" }, ...children);

/** @param {string} text */
export const badge = (text) => h("span", { class: "badge" }, text);

/**
 * Shows a sheet for as long as its subject stays what it was when the sheet opened, and then closes it.
 * @param {{subject: unknown, close: () => void, children?: Child}} props subject is compared as JSON
 */
export function About({ subject, close, children }) {
  const now = JSON.stringify(subject);
  const stale = useRef(now).current !== now;
  useLayoutEffect(() => {
    if (stale) close();
  }, [stale]);
  return stale ? null : children;
}

/**
 * A dialog that rises from the bottom, where the thumb is. Enter, away from any control, takes its primary button.
 * @param {{title: string, close: () => void, offline?: boolean, children?: Child}} props
 *   offline keeps its controls working with no table
 */
export function Sheet({ title, close, offline, children }) {
  const [complaint, setComplaint] = useState("");
  const ref = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector("h2")?.focus();
    return () => {
      dialog?.close(); // gives the focus back
      sheetsClosed.set(sheetsClosed.get() + 1);
    };
  }, []);
  /** A failure that comes after the sheet has closed is still shown. @param {string} text */
  const complain = (text) => (ref.current ? setComplaint(text) : say(text));
  /** @param {Event} event */
  const onCancel = (event) => {
    event.preventDefault();
    close();
  };
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (event.key !== "Enter" || !(/** @type {Element} */ (event.target).matches("h2, dialog"))) return;
    event.preventDefault();
    const primary = /** @type {HTMLElement | null | undefined} */ (ref.current?.querySelector("button.primary"));
    primary?.removeAttribute("aria-disabled"); // a key is no stray tap
    if (!event.repeat) primary?.click();
  };
  /** @param {Event} event */
  const onClick = (event) => event.target === ref.current && close();
  return h("dialog", { ref, "aria-label": title, onCancel, onKeyDown, onClick },
    h("div", { class: "stack" },
      h("div", { class: "heading" },
        h("h2", { tabIndex: -1 }, title), viewButton("✕", close, "quiet", { "aria-label": t("page.common.close") })),
      problem(complaint),
      h(Complain.Provider, { value: complain },
        offline ? h("div", { class: "stack" }, children) : h(Controls, { kind: "stack" }, children))));
}
