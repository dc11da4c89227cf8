// The controls that every page is made of.
import { createContext, h } from "../third_party/preact.js";
import { useContext, useLayoutEffect, useRef, useState } from "../third_party/hooks.js";
import { pickFile } from "./api.js";
import { capital, known, say } from "./store.js";

/** Where a failure is shown: in the sheet that it happened in, or else as a toast. */
const Complain = createContext(say);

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
 * A button that takes no second tap while its work runs.
 * @param {{run: () => unknown, kind?: string, label?: string, disabled?: boolean, children?: Child}} props
 */
export function Button({ run, kind, label, disabled, children }) {
  const [work, busy] = useWork();
  return h("button", {
    type: "button", class: kind, disabled, "aria-label": label, "aria-busy": busy, onClick: () => busy || work(run),
  }, children);
}

/** @param {string} text @param {() => unknown} run @param {string} [kind] */
export const button = (text, run, kind) => h(Button, { key: text, run, kind }, text);

/** A button for what should not happen by a slip of the thumb. @param {{run: () => unknown, text: string}} props */
export function Twice({ run, text }) {
  const [armed, setArmed] = useState(false);
  const tap = async () => {
    setArmed(!armed);
    if (armed) await run();
  };
  return h(Button, { run: tap, kind: armed ? "danger" : "" }, armed ? `${text}: sure?` : text);
}

/** @param {{accept?: string, capture?: string, kind?: string, run: (file: File) => unknown, children?: Child}} props */
export function FileButton({ accept, capture, kind, run, children }) {
  const [work, busy] = useWork();
  const onClick = () => busy || pickFile({ accept, capture }, (file) => work(() => run(file)));
  return h("button", { type: "button", class: kind, "aria-busy": busy, onClick }, children);
}

/** Controls that are disabled while the table is offline. @param {{kind?: string, children?: Child}} props */
export const Controls = ({ kind, children }) => h("fieldset", { class: kind, disabled: !known.use().live }, children);

/** @param {string | undefined} text */
export const problem = (text) => (text ? h("p", { class: "problem", role: "alert" }, capital(text)) : null);

/** @param {{submit: string, run: (fields: Record<string, string>) => unknown, children?: Child}} props */
export function Form({ submit, run, children }) {
  const [complaint, complain] = useState("");
  return h(Complain.Provider, { value: complain }, h(Fields, { submit, run }, children, problem(complaint)));
}

/** @param {Parameters<typeof Form>[0]} props */
function Fields({ submit, run, children }) {
  const [work, busy] = useWork();
  /** @param {Event} event */
  const onSubmit = (event) => {
    event.preventDefault();
    const fields = [...new FormData(/** @type {HTMLFormElement} */ (event.currentTarget))];
    if (!busy) work(() => run(Object.fromEntries(fields.map(([name, value]) => [name, String(value).trim()]))));
  };
  return h("form", { onSubmit },
    h(Controls, { kind: "stack" }, children, h("button", { class: "primary", "aria-busy": busy }, submit)));
}

/** @param {string} label @param {string} name @param {Record<string, unknown>} [more] */
export const field = (label, name, more) => h("label", null, label, h("input", { name, autocomplete: "off", ...more }));

/** @param {string} label @param {string} name @param {boolean} [defaultChecked] */
export const tick = (label, name, defaultChecked) =>
  h("label", { class: "tick" }, h("input", { type: "checkbox", name, defaultChecked }), label);

/**
 * @param {string} label @param {string} name
 * @param {(string | [string, string])[]} choices each a value, or a value and its label
 * @param {string} [chosen] @param {(value: string) => void} [changed]
 */
export function choice(label, name, choices, chosen, changed) {
  /** @param {Event} event */
  const onChange = (event) => changed?.(/** @type {HTMLSelectElement} */ (event.currentTarget).value);
  const options = choices.map((each) => (typeof each === "string" ? [each, titled(each)] : each))
    .map(([value, text]) => h("option", { key: value, value, selected: value === chosen }, text));
  return h("label", null, label, h("select", { name, onChange }, options));
}

/** @param {string} name */
export const titled = (name) => name.split(/[_-]/).map(capital).join(" ");

/** @param {string} name */
export const listName = (name) => ({ builtin: "Built in", none: "Accept every word" })[name] ?? name;

/** @param {number} n @param {string} noun */
export const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

/** @param {string} title @param {...Child} children */
export const card = (title, ...children) => h("section", { class: "card stack", key: title }, h("h2", null, title), ...children);

/** @param {...Child} children */
export const row = (...children) => h("div", { class: "row" }, ...children);

/** @param {...Child} children */
export const note = (...children) => h("p", { class: "note" }, ...children);

/** @param {string} text */
export const badge = (text) => h("span", { class: "badge" }, text);

/** A dialog that rises from the bottom, where the thumb is. @param {{title: string, close: () => void, children?: Child}} props */
export function Sheet({ title, close, children }) {
  const [complaint, complain] = useState("");
  const ref = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close(); // gives the focus back
  }, []);
  /** @param {Event} event */
  const onCancel = (event) => {
    event.preventDefault();
    close();
  };
  return h("dialog", { ref, "aria-label": title, onCancel, onClick: (event) => event.target === ref.current && close() },
    h("div", { class: "stack" },
      h("header", null, h("h2", null, title), h("button", { class: "quiet", "aria-label": "Close", onClick: close }, "✕")),
      problem(complaint),
      h(Complain.Provider, { value: complain }, h(Controls, { kind: "stack" }, children))));
}
