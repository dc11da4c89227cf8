// The word judge, which also tells what words mean.
import { Fragment, h } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { ownerMay } from "./actions.js";
import { useRoute } from "./api.js";
import { Form, Sheet, field, note, problem, viewButton } from "./controls.js";
import { watched } from "./store.js";
import { capital, t, worded } from "./words.js";

/** The words that the judge's sheet is open on: none for typing some, and undefined while it is closed. */
export const judged = watched(/** @type {string[] | undefined} */ (undefined));

/** Whether the rules let words be looked up now. @param {State | undefined} state */
export const judgeIsOpen = (state) => ownerMay(state, "judge");

/** @param {State} state @param {() => void} [before] */
export const judgeButton = (state, before) => judgeIsOpen(state) && viewButton(t("keypad.judge"), () => {
  before?.();
  judged.set([]);
});

/** A button that shows what some words mean. @param {State} state @param {string[] | undefined} words */
export const meaningButton = (state, words) => judgeIsOpen(state) && words?.length
  ? viewButton(t("page.judge.meaning", { words }), () => judged.set(words), "quiet")
  : null;

/** @param {{state: State | undefined}} props */
export function Judge({ state }) {
  const words = judged.use();
  return words && judgeIsOpen(state) ? h(JudgeSheet, { words }) : null;
}

/** @param {{words: string[]}} props */
function JudgeSheet({ words }) {
  const [asked, setAsked] = useState(words.join(" "));
  const route = useRoute(asked && `/api/judge?${new URLSearchParams({ words: asked })}`);
  /** @type {Reply | undefined} */
  const reply = route.data;
  const title = words.length ? t("page.judge.meanings") : t("keypad.judge");
  const typing = { required: true, autocapitalize: "characters", spellcheck: false, maxLength: 100 };
  return h(Sheet, { title, close: () => judged.set(undefined) },
    words.length === 0 && h(Form, { submit: t("page.judge.look_up"), run: (fields) => setAsked(fields.words) },
      field(t("page.owner.word"), "words", typing)),
    problem(route.problem ?? worded(reply)),
    h("div", { role: "status", class: "stack" }, reply?.verdicts?.map(verdict)));
}

/** @param {Verdict} judgement */
const verdict = ({ word, valid, meanings }) => h(Fragment, null,
  h("p", { class: valid ? "advice" : "warning" }, t(valid ? "page.judge.valid" : "page.judge.invalid", { word })),
  valid && !meanings && note(t("page.judge.no_meaning")),
  meanings?.map(({ base, text }) => h("p", null, base && h("b", null, `${base}: `), capital(text))));
