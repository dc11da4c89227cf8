// The table's HTTP routes, and the files that are sent to them.
import { useEffect, useState } from "../third_party/hooks.js";
import { known, learn } from "./store.js";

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
export async function request(path, { body, method = body ? "POST" : "GET", login, patience = PATIENCE_MS } = {}) {
  const headers = new Headers();
  if (login) headers.set("Authorization", "Basic " + btoa(`${login.user}:${login.password}`));
  const response = await fetch(path, {
    method, headers, body: body instanceof Blob ? body : JSON.stringify(body), signal: AbortSignal.timeout(patience),
    cache: "no-store", // or Chromium queues it behind a request for the same path that a dead connection holds
  }).catch(() => {
    throw new Error("The table cannot be reached. Check this phone's Wi-Fi.");
  });
  if (response.ok) return response;
  if (response.status === 401 && login?.user === "guest") learn({ code: undefined });
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.error ?? `The table answered ${response.status}.`);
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
 * Loads a route, and again when path changes, or when the table is back after a failure. An empty path loads nothing.
 * @param {string} path
 * @returns {{data?: any, problem?: string}}
 */
export function useRoute(path) {
  const [loaded, setLoaded] = useState(/** @type {{path?: string, data?: any, problem?: string}} */ ({}));
  const { live } = known.use();
  useEffect(() => {
    let wanted = path !== "" && path !== loaded.path;
    if (wanted) {
      ask(path, { login: bestLogin() }).then((data) => ({ path, data }), (error) => ({ problem: error.message }))
        .then((got) => wanted && setLoaded(got));
    }
    return () => {
      wanted = false;
    };
  }, [path, live]);
  return loaded;
}

/**
 * Opens the phone's file picker or camera. The input stands outside every form,
 * because the page is asleep, and so offline, while the camera is up.
 * @param {{accept?: string, capture?: string}} kind
 * @param {(file: File) => void} chosen
 */
export function pickFile({ accept = "", capture }, chosen) {
  const input = /** @type {HTMLInputElement} */ (document.getElementById("file"));
  input.accept = accept;
  if (capture) input.setAttribute("capture", capture);
  else input.removeAttribute("capture");
  input.value = "";
  input.onchange = () => input.files?.[0] && chosen(input.files[0]);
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
