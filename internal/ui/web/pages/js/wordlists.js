// The owner's word lists.
import { h } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { ask, request, useRoute } from "./api.js";
import { send } from "./broker.js";
import { Controls, FileButton, Form, Twice, button, choice, field, note, row, tileSets } from "./controls.js";
import { say } from "./store.js";
import { called, t } from "./words.js";

/** @param {string} language @param {string} name */
const route = (language, name) => `/api/word-lists?${new URLSearchParams({ language, name })}`;

/** Has the table look at its lists now, and not in a moment. */
const refresh = () => send("owner", { cmd: "refresh" });

/** @param {{state: State, owner: Login}} props */
export function WordLists({ state, owner }) {
  const { languages } = state.menu;
  const [language, setLanguage] = useState(languages[0].name);
  const [added, setAdded] = useState(/** @type {AddedList | undefined} */ (undefined));
  const [namesake, setNamesake] = useState(/** @type {File | undefined} */ (undefined));
  /** @type {Listing[]} */
  const all = useRoute("/api/word-lists", languages).data ?? [];
  const own = all.filter((list) => list.removable && list.language === language);
  const forgetUpload = () => {
    setAdded(undefined);
    setNamesake(undefined);
  };
  /** @param {File} file @param {string} method */
  const put = async (file, method) => {
    const list = await ask(route(language, file.name), { method, body: file, login: owner });
    await refresh();
    setNamesake(undefined);
    setAdded(list);
  };
  /** @param {File} file */
  const upload = (file) => {
    forgetUpload();
    const taken = own.some(({ name }) => name.normalize() === file.name.trim().normalize());
    return taken ? setNamesake(file) : put(file, "POST");
  };
  /** @param {string} name */
  const remove = async (name) => {
    await request(route(language, name), { method: "DELETE", login: owner });
    forgetUpload();
    await refresh();
  };
  /** @param {string} chosen */
  const choose = (chosen) => {
    forgetUpload();
    setLanguage(chosen);
  };
  /** @param {Fields} fields */
  const forget = ({ value }) =>
    send("owner", { cmd: "forget_word", value }).then(() => say(t("page.owner.forgotten", { word: value })));
  return h(Controls, { kind: "stack" },
    note(t("page.owner.list_how")),
    row(choice(t("page.owner.list_tiles"), "list_language", tileSets(state.menu), language, choose),
      h(FileButton, { run: upload }, t("page.owner.upload"))),
    // It stays, unlike a toast: a wrong count is the only sign of a list that was misread.
    h("div", { role: "status", class: "stack" },
      namesake && [
        h("p", { class: "warning" }, t("page.lists.namesake", { name: namesake.name })),
        button(t("page.lists.replace"), () => put(namesake, "PUT")),
      ],
      added && outcome(added, language)),
    own.map(({ name }) =>
      h(Twice, { key: `${language}/${name}`, text: t("page.lists.remove", { name }), run: () => remove(name) })),
    h("details", null, h("summary", null, t("page.owner.forget_title")),
      h(Form, { submit: t("page.owner.forget"), run: forget },
        field(t("page.owner.word"), "value", { required: true, autocapitalize: "characters" }))));
}

/** @param {AddedList} added @param {string} language */
const outcome = ({ name, words, notice, other_language: other }, language) => [
  h("p", { class: "advice" }, t("page.owner.added", { name, count: words })),
  other && h("p", { class: "warning" },
    t("page.lists.other_language", { other: called("page.tiles.", other), chosen: called("page.tiles.", language) })),
  notice && h("p", { class: "warning" }, notice),
];
