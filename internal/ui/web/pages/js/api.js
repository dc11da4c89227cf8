// The table's HTTP routes, and the files that are sent to them.
import { useEffect, useState } from "../third_party/hooks.js";
import { positionOf } from "./squares.js";
import { known, learn } from "./store.js";
import { t, worded } from "./words.js";

const PATIENCE_MS = 90_000;
const LONGEST_SIDE = 3000; // pixels; more only slows the upload

/**
 * @typedef {object} Call
 * @property {string} [method] POST if there is a body, and otherwise GET
 * @property {Blob | object} [body]
 * @property {Login} [login]
 * @property {number} [patience] in milliseconds
 */

/** @param {string} path @param {Call} [call] */
export async function request(path, call = {}) {
  const { body, method = body ? "POST" : "GET", login, patience = PATIENCE_MS } = call;
  const headers = new Headers();
  if (login) headers.set("Authorization", "Basic " + btoa(`${login.user}:${login.password}`));
  const response = await fetch(path, {
    method, headers, signal: AbortSignal.timeout(patience),
    body: body instanceof Blob || body instanceof FormData ? body : JSON.stringify(body),
    cache: "no-store", // or Chromium queues it behind a request for the same path that a dead connection holds
  }).catch(() => {
    throw new Error(t("page.link.unreachable"));
  });
  if (response.ok) return response;
  if (response.status === 401 && login?.user === "guest") learn({ code: undefined });
  const problem = await response.json().catch(() => ({}));
  throw new Error(worded(problem) || t("page.link.status", { status: response.status }));
}

/** @param {string} path @param {Call} [call] @returns {Promise<any>} */
export const ask = async (path, call) => (await request(path, call)).json();

/** The address of a JPEG that came inside JSON. @param {string} base64 */
export const jpeg = (base64) => `data:image/jpeg;base64,${base64}`;

/** The strongest credential that this phone has. @returns {Login | undefined} */
export function bestLogin() {
  const { owner, seat, code } = known.get();
  return owner ?? seat ?? (code ? { user: "guest", password: code } : undefined);
}

/**
 * Loads a route, and again when the game on the table moves on, the archive changes or the table is back.
 * An empty path loads nothing.
 * @param {string} path
 * @param {unknown} [source] anything else that the route's answer follows, compared as JSON
 * @returns {{data?: any, problem?: string}}
 */
export function useRoute(path, source) {
  const [loaded, setLoaded] = useState(/** @type {{path?: string, data?: any, problem?: string}} */ ({}));
  const { live, state } = known.use();
  const version = JSON.stringify(state && [positionOf(state), state.archive, source]);
  useEffect(() => {
    // What has been loaded stays while the table is away.
    let wanted = path !== "" && (live || path !== loaded.path);
    if (wanted) {
      ask(path, { login: bestLogin() })
        .then((data) => ({ path, data }), (error) => ({ path, problem: error.message }))
        .then((got) => wanted && setLoaded(got));
    }
    return () => {
      wanted = false;
    };
  }, [path, live, version]);
  return loaded.path === path ? loaded : {};
}

/** Saves what a route serves as a file, or throws the reason that it gives instead. @param {string} path */
export async function download(path) {
  const response = await request(path, { login: bestLogin() });
  const link = document.createElement("a");
  link.download = /filename="(.*)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "";
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), PATIENCE_MS);
}

/**
 * Opens the phone's file picker or camera. The input stands outside every form,
 * because the page is asleep, and so offline, while the camera is up.
 * @param {{accept?: string, capture?: string, multiple?: boolean}} kind
 * @param {(first: File, all: File[]) => void} chosen
 */
export function pickFile({ accept = "", capture, multiple = false }, chosen) {
  const input = /** @type {HTMLInputElement} */ (document.getElementById("file"));
  input.accept = accept;
  input.multiple = multiple;
  if (capture) input.setAttribute("capture", capture);
  else input.removeAttribute("capture");
  input.value = "";
  input.onchange = () => input.files?.[0] && chosen(input.files[0], [...input.files]);
  input.click();
}

/**
 * Returns a photo as a JPEG or PNG of a modest size. What the browser cannot
 * decode goes as it is, for the table to judge.
 * @param {Blob} photo
 * @returns {Promise<Blob>}
 */
export async function shrink(photo) {
  const image = await createImageBitmap(photo).catch(() => undefined);
  if (!image) return photo;
  try {
    const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
    if (scale === 1 && ["image/jpeg", "image/png"].includes(photo.type)) return photo;
    const canvas = document.createElement("canvas");
    canvas.width = image.width * scale;
    canvas.height = image.height * scale;
    const context = canvas.getContext("2d");
    if (!context) return photo;
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await new Promise((done) => canvas.toBlob((small) => done(small ?? photo), "image/jpeg", 0.92));
  } finally {
    image.close();
  }
}
