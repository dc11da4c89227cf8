// The director's routes, and what they last said.
import { kept, watched } from "../js/store.js";
import { t, worded } from "../js/words.js";

const PATIENCE_MS = 30_000;
const REFRESH_MS = 2000;

export const password = kept("director");

/** The latest desk, and why it could not be refreshed since. */
export const shown = watched(/** @type {{desk?: Desk, trouble?: string}} */ ({}));

/** Counts requests for the desk, so that a slow answer does not replace a later one. */
let asked = 0;

/** @param {string} path @param {RequestInit} [call] @param {string} [secret] */
async function request(path, call, secret = password.get()) {
  const login = btoa(String.fromCharCode(...new TextEncoder().encode(`director:${secret}`)));
  const response = await fetch(`director/${path}`, {
    ...call, headers: { Authorization: `Basic ${login}` }, cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    throw new Error(t("hall.lost"));
  });
  if (response.ok) return response;
  if (response.status === 401) password.set(undefined); // or trying it again and again would lock this address out
  throw new Error(worded(await response.json().catch(() => ({}))) || t("hall.lost"));
}

/** @param {string} path @param {RequestInit} [call] @param {string} [secret] */
async function fetchDesk(path, call, secret) {
  const turn = ++asked;
  const desk = await (await request(path, call, secret)).json();
  if (turn === asked) shown.set({ desk });
}

/** @param {string} secret */
export async function unlock(secret) {
  await fetchDesk("desk", {}, secret);
  password.set(secret);
}

/** @param {string} path @param {object} details */
export const order = (path, details) => fetchDesk(path, { method: "POST", body: JSON.stringify(details) });

/** @param {File} file */
export const upload = (file) => fetchDesk(`pairings/${encodeURIComponent(file.name)}`, { method: "PUT", body: file });

/** @param {string} name */
export async function save(name) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(await (await request(`results/${encodeURIComponent(name)}`)).blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), PATIENCE_MS);
}

export async function keepRefreshing() {
  if (password.get() && !document.hidden) {
    await fetchDesk("desk").catch((error) => shown.set({ ...shown.get(), trouble: error.message }));
  }
  setTimeout(keepRefreshing, REFRESH_MS);
}
