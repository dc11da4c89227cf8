// The owner's page.
import { h } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { ownerMay } from "./actions.js";
import { LiveView } from "./aim.js";
import { ask, bestLogin, download, request, useRoute } from "./api.js";
import {
  About, Button, Controls, FileButton, Form, Sheet, badge, button, card, choice, field, note, row, tileSets, viewButton,
} from "./controls.js";
import { Doctor } from "./guide.js";
import { CODE_FIELD } from "./join.js";
import { become, send } from "./broker.js";
import { becomeCamera } from "./camera.js";
import { AdjustmentForm } from "./revise.js";
import { NewGame, isGraded, optionFields, optionsFrom } from "./setup.js";
import { WordLists } from "./wordlists.js";
import { t } from "./words.js";

/** @param {{table: Seated}} props */
export function Owner({ table }) {
  const { state, owner } = table;
  if (!owner) return h("div", { class: "page narrow" }, h("h1", null, t("page.owner.title")), unlock());
  return h("div", { class: "page" },
    h("h1", null, t("page.owner.title")),
    h("div", { class: "cards" },
      card(t("page.owner.new_game"), h(NewGame, {
        key: JSON.stringify([state.game, table.pairing]), state, roster: table.roster, pairing: table.pairing,
      })),
      card(t("page.owner.seats"), h(Seats, { table, owner })),
      card(t("page.owner.camera"), h(Camera, { state, owner })),
      card(t("page.owner.word_lists"), h(WordLists, { state, owner })),
      ownerMay(state, "adjust") && adjustment(state),
      card(t("page.owner.take_up"), h(TakeUp, { menu: state.menu })),
      card(t("page.backup.title"), h(Backup, { owner })),
      card(t("page.guide.title"),
        note(t("page.guide.how")), h("a", { class: "button", href: "#/guide" }, t("page.guide.open"))),
      card(t("page.doctor.title"), h(Doctor, { owner })),
      card(t("page.owner.phone"), button(t("page.owner.stop"), () => become("owner", undefined)))));
}

/** @param {Fields} fields */
const becomeOwner = async ({ code }) => become("owner", await ask("/api/owner", { body: { code } }));

const unlock = () => card(t("page.owner.code_title"),
  h(Form, { submit: t("page.owner.unlock"), run: becomeOwner },
    note(t("page.owner.code_how")),
    field(t("page.owner.code"), "code", CODE_FIELD)));

/** @param {{menu: Menu}} props */
function TakeUp({ menu }) {
  const [language, setLanguage] = useState("");
  /** @param {File} file */
  const run = async (file) => {
    const { record } = await ask("/api/text", { body: file, login: bestLogin() });
    await send("owner", { cmd: "take_up", record, language });
    location.assign("#/");
  };
  const sets = [["", t("page.owner.as_file")], ...tileSets(menu)];
  return h(Controls, { kind: "stack" },
    note(t("page.owner.take_up_how")),
    row(choice(t("page.owner.record_tiles"), "record_language", sets, language, setLanguage),
      h(FileButton, { run }, t("page.owner.choose_file"))));
}

/** @param {{table: Seated, owner: Login}} props */
function Seats({ table, owner }) {
  const qr = useRoute("/api/invitation").data?.qr;
  const [editing, setEditing] = useState(-1);
  const { players } = table.state;
  const close = () => setEditing(-1);
  /** @param {string} name */
  const free = (name) => request(`/api/seats?player=${encodeURIComponent(name)}`, { method: "DELETE", login: owner });
  /** @param {Fields} fields */
  const save = async (fields) => {
    const options = { ...optionsFrom(fields, editing), handicap: players[editing].options?.handicap };
    await send("owner", { cmd: "options", player: editing, options: [options] });
    close();
  };
  return h("div", { class: "stack" },
    h("div", { class: "invite" },
      h("div", null, qr && h("img", { src: `data:image/png;base64,${qr}`, alt: t("page.owner.qr") })),
      h("p", null, t("page.owner.invite"), h("b", { class: "code" }, table.info?.join_code))),
    players.map(({ name }, i) => h(Controls, { kind: "entry", key: name },
      h("bdi", null, name), badge(table.taken?.includes(name) ? t("page.owner.seated") : t("page.owner.unseated")),
      viewButton(t("page.setup.hints"), () => setEditing(i), "", { "aria-label": t("page.owner.hints_for", { name }) }),
      table.taken?.includes(name) &&
        h(Button, { run: () => free(name), label: t("page.owner.free_seat", { name }) }, t("page.owner.free")))),
    players[editing] && h(About, { subject: [table.state.game, players[editing].options], close },
      h(Sheet, { title: t("page.owner.hints_for", { name: players[editing].name }), close },
        h(Form, { submit: t("page.common.save"), run: save },
          optionFields(editing, isGraded(table.state.menu, table.state.word_list ?? ""), players[editing].options)))));
}

/** @param {{state: State, owner: Login}} props */
function Camera({ state, owner }) {
  const [aiming, setAiming] = useState(false);
  return h("div", { class: "stack" },
    note(t("page.owner.aim_how")),
    h(Controls, { kind: "row" }, viewButton(t("page.owner.aim"), () => setAiming(true))),
    note(t("page.owner.phone_camera_how")),
    h(Controls, { kind: "row" }, button(t("page.owner.phone_camera"), () => becomeCamera(owner))),
    ownerMay(state, "hands_free") && [
      note(t("page.owner.hands_free_how")),
      h(Controls, { kind: "row" }, state.hands_free
        ? button(t("page.owner.hands_free_off"), () => send("owner", { cmd: "hands_free", value: "off" }))
        : button(t("page.owner.hands_free_on"), () => send("owner", { cmd: "hands_free", value: "on" }))),
    ],
    aiming && h(Sheet, { title: t("page.owner.live_view"), close: () => setAiming(false) }, h(LiveView, { owner })));
}

/** @param {{owner: Login}} props */
function Backup({ owner }) {
  const [restored, setRestored] = useState(/** @type {Restored | undefined} */ (undefined));
  /** @param {File} file */
  const restore = async (file) => {
    setRestored(undefined);
    setRestored(await ask("/api/backup", { body: file, login: owner }));
  };
  return h(Controls, { kind: "stack" },
    note(t("page.backup.how")),
    row(button(t("page.backup.download"), () => download("/api/backup")),
      h(FileButton, { run: restore }, t("page.backup.restore"))),
    h("div", { role: "status" },
      restored && h("p", { class: "advice" }, t("page.backup.restored", { ...restored }))));
}

/** @param {State} state */
const adjustment = (state) => card(t("page.owner.adjust_title"),
  note(t("page.owner.adjust_how")),
  h(AdjustmentForm, { state, adjust: (order) => send("owner", order).then(() => location.assign("#/")) }));
