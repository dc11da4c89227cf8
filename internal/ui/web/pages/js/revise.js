// The owner's changes to a stored game, on its page.
import { h } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { send } from "./broker.js";
import { About, Controls, Form, Sheet, Twice, card, choice, field, note, row, viewButton } from "./controls.js";
import { Correction } from "./correction.js";
import { LeftoverSheet } from "./sheets.js";
import { say } from "./store.js";
import { t, worded } from "./words.js";

/** @param {{state: State, adjust: (order: Order) => unknown}} props */
export function AdjustmentForm({ state, adjust }) {
  /** @param {Fields} fields */
  const run = ({ player, points, reason }) =>
    adjust({ cmd: "adjust", player: Number(player), points: Number(points), reason });
  return h(Form, { key: state.game, submit: t("page.owner.adjust"), run },
    row(choice(t("page.owner.player"), "player", state.players.map(({ name }, i) => [String(i), name])),
      field(t("page.owner.points"), "points", { type: "number", required: true })),
    field(t("page.owner.reason"), "reason", { required: true }));
}

/** @param {{replay: Replay, turn: number | undefined}} props turn is the one that the replay shows */
export function Revise({ replay, turn }) {
  const { state, version } = replay;
  const [sheet, setSheet] = useState(/** @type {Child} */ (null));
  const close = () => setSheet(null);
  const target = { stored: state.game, version };
  /** @param {Order} order */
  const correct = async (order) => {
    const reply = await send("owner", { ...order, ...target });
    say(t("page.correct.done"));
    close();
    return reply;
  };
  /** @param {number} player @param {Order} order */
  const sendFor = (player, order) => correct({ ...order, player });
  const remove = async () => {
    await send("owner", { cmd: "delete_game", game: state.game });
    say(t("page.revise.deleted"));
    location.replace("#/games");
  };
  /** @param {string} text @param {Child} opens */
  const opener = (text, opens) => viewButton(text, () => setSheet(opens));
  const counted = ["counting", "over"].includes(state.phase) && state.players.filter((p) => !p.resigned).length > 1;
  const adjustTitle = t("page.owner.adjust_title");
  return card(t("page.revise.title"),
    note(state.phase === "counting" ? t("page.revise.uncounted") : t("page.revise.how")),
    h(Controls, { kind: "menu" },
      turn ? opener(t("page.revise.turn", { turn }), h(Correction, { state, turn, target, close })) : null,
      counted && state.players.map(({ name, resigned }, player) => !resigned &&
        opener(t("page.revise.leftover", { name }),
          h(LeftoverSheet, { act: { me: -1, state, sendFor }, player, close }))),
      opener(adjustTitle, h(Sheet, { title: adjustTitle, close }, h(AdjustmentForm, { state, adjust: correct }))),
      state.can_undo && h(Twice, {
        key: version, text: t("page.more.undo", { what: worded(state.undoes_wording, state.undoes) }),
        run: () => correct({ cmd: "undo" }),
      }),
      h(Twice, { text: t("page.revise.delete"), run: remove })),
    sheet && h(About, { subject: version, close }, sheet));
}
