// Taking a seat.
import { h } from "../third_party/preact.js";
import { useEffect, useState } from "../third_party/hooks.js";
import { ask, bestLogin } from "./api.js";
import { become } from "./broker.js";
import { Button, Form, Sheet, field, note, problem } from "./controls.js";
import { learn } from "./store.js";
import { t } from "./words.js";

const REFRESH_MS = 1500;

export const CODE_FIELD = {
  inputMode: "numeric", pattern: "[0-9 \\-]+", maxLength: 20, required: true, class: "code",
};

/** Asks for the joining code, for a phone that did not come by the QR code. */
export function CodeForm() {
  /** @param {Fields} fields */
  const run = async ({ code }) => {
    await ask("/api/seats", { login: { user: "guest", password: code } });
    learn({ code });
  };
  return h(Form, { submit: t("page.join.continue"), run },
    note(t("page.join.how")), field(t("page.join.code"), "code", CODE_FIELD));
}

/** @param {{table: Seated, close: () => void}} props */
export function Join({ table, close }) {
  const code = table.info?.join_code ?? table.code;
  const [taken, setTaken] = useState(/** @type {string[]} */ ([]));
  const [failure, setFailure] = useState("");
  const [sitting, setSitting] = useState(false);
  // The broker tells of seats only those who have a credential, so this phone has to ask.
  useEffect(() => {
    if (!code) return undefined;
    const refresh = () => ask("/api/seats", { login: bestLogin() })
      .then((seats) => setTaken(seats.taken), (error) => setFailure(error.message));
    const timer = setInterval(refresh, REFRESH_MS);
    refresh();
    return () => clearInterval(timer);
  }, [code]);
  if (!code) return h(Sheet, { title: t("page.join.title"), close }, problem(failure), h(CodeForm, null));

  /** @param {string} player */
  const sit = async (player) => {
    setSitting(true);
    const login = await ask("/api/seats", { body: { code, player } }).finally(() => setSitting(false));
    become("seat", { ...login, player });
    close();
  };
  return h(Sheet, { title: t("page.join.who"), close },
    table.state.players.map(({ name, options }) => !options?.computer &&
      h(Button, { key: name, run: () => sit(name), disabled: sitting || taken.includes(name) },
        taken.includes(name) ? t("page.join.taken", { name }) : name)),
    note(t("page.join.private")));
}
