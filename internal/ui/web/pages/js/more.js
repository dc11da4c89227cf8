// The rarer things that a player does during a game.
import { h } from "../third_party/preact.js";
import { useState } from "../third_party/hooks.js";
import { request } from "./api.js";
import { become } from "./broker.js";
import { Button, FileButton, Sheet, Twice, button, listName, note, rulesName, tick, viewButton } from "./controls.js";
import { judgeButton } from "./judge.js";
import { t, worded } from "./words.js";

/** @typedef {import("./sheets.js").TurnProps} TurnProps */

/** @param {Login | undefined} seat */
async function leave(seat) {
  await request(`/api/seats?player=${encodeURIComponent(seat?.player ?? "")}`, { method: "DELETE", login: seat });
  become("seat", undefined);
}

/** @param {TurnProps & {table: Seated, open: (sheet: string) => void}} props */
export function MoreSheet({ act, table, open, close }) {
  const { state, me, may } = act;
  /** @param {string} text @param {string} sheet */
  const opener = (text, sheet) => viewButton(text, () => open(sheet));
  /** @param {string} cmd @param {string} text */
  const once = (cmd, text) => may(cmd) && button(text, () => act.send({ cmd }).then(close));
  /** @param {string} cmd @param {string} text */
  const twice = (cmd, text) => may(cmd) && h(Twice, { key: cmd, text, run: () => act.send({ cmd }).then(close) });
  /** @param {File} photo */
  const photograph = (photo) => act.photograph(photo).then(close);
  return h(Sheet, { title: t("page.more.title"), close },
    h("div", { class: "menu" },
      may("play") && opener(may("check") ? t("page.more.check_play") : t("page.more.enter_play"), "play"),
      may("end_turn") &&
        h(FileButton, { accept: "image/*", capture: "environment", run: photograph }, t("page.more.photo")),
      may("exchange") && opener(t("page.more.exchange"), "exchange"),
      judgeButton(state, close),
      twice("pass", t("page.more.pass")),
      once("computer_move", t("page.computer.unchecked")),
      may("rack") && state.players.map(({ name, options }, player) =>
        options?.computer && opener(t("page.computer.rack", { name }), `computer${player}`)),
      once("hold", t("page.more.hold")),
      twice("undo", t("page.more.undo", { what: worded(state.undoes_wording, state.undoes) })),
      once("pause", t("page.more.pause")),
      act.seatMay("leftover") && opener(t("page.more.leftover"), "ownLeftover"),
      twice("finish", t("page.more.finish")),
      act.seatMay("resign") && twice("resign", t("page.more.resign")),
      act.asOwner("resign") && opener(t("page.more.resign_for"), "resign"),
      me >= 0
        ? h(Twice, { text: t("page.more.leave"), run: () => leave(table.seat).then(close) })
        : opener(t("page.join.title"), "join")),
    note(t("page.more.about", { rules: rulesName(state.rules?.name ?? ""), list: listName(state.word_list ?? "") })));
}

/** Asks which of a play's words are doubted, since only those are judged and charged. @param {TurnProps} props */
export function ChallengeSheet({ act, close }) {
  const [words, setWords] = useState(/** @type {string[]} */ ([]));
  const run = () => act.send({ cmd: "challenge", words }).then(close);
  return h(Sheet, { title: t("page.dock.challenge_which"), close },
    [...new Set(act.state.last?.words)].map((word) =>
      tick(word, word, false, (on) => setWords(on ? [...words, word] : words.filter((other) => other !== word)))),
    h(Button, { run, kind: "primary", disabled: words.length === 0 }, t("page.dock.challenge")));
}

/** @param {TurnProps} props */
export const ResignSheet = ({ act, close }) => h(Sheet, { title: t("page.more.resign_for"), close },
  h("div", { class: "menu" }, act.state.players.map(({ name, resigned }, player) => !resigned && h(Twice, {
    text: t("page.more.resigns", { name }), run: () => act.sendFor(player, { cmd: "resign" }).then(close),
  }))));
