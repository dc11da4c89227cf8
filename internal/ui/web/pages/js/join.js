// Taking a seat.
import { h } from "../third_party/preact.js";
import { useEffect, useState } from "../third_party/hooks.js";
import { ask, bestLogin } from "./api.js";
import { become } from "./link.js";
import { learn } from "./store.js";
import { Button, Form, Sheet, field, note, problem } from "./ui.js";

export const CODE_FIELD = { inputMode: "numeric", pattern: "[0-9 \\-]+", maxLength: 20, required: true, class: "code" };

/** Asks for the joining code, for a phone that did not come by the QR code. */
export function CodeForm() {
  /** @param {Record<string, string>} fields */
  const run = async ({ code }) => {
    await ask("/api/seats", { login: { user: "guest", password: code } });
    learn({ code });
  };
  return h(Form, { submit: "Continue", run },
    note("Scan the QR code on the table's display, or type the number beside it."), field("Joining code", "code", CODE_FIELD));
}

/** @param {{table: Seated, close: () => void}} props */
export function Join({ table, close }) {
  const code = table.info?.join_code ?? table.code;
  const [taken, setTaken] = useState(/** @type {string[]} */ ([]));
  const [failure, setFailure] = useState("");
  useEffect(() => {
    if (code) ask("/api/seats", { login: bestLogin() }).then((seats) => setTaken(seats.taken), (error) => setFailure(error.message));
  }, [code, table.state.game]);
  if (!code) return h(Sheet, { title: "Take a seat", close }, problem(failure), h(CodeForm, null));

  /** @param {string} player */
  const sit = async (player) => {
    become("seat", { ...await ask("/api/seats", { body: { code, player } }), player });
    close();
  };
  return h(Sheet, { title: "Who are you?", close },
    table.state.players.map(({ name }) =>
      h(Button, { key: name, run: () => sit(name), disabled: taken.includes(name) }, name, taken.includes(name) && " (taken)")),
    note("Only this phone will see your rack and your hints."));
}
