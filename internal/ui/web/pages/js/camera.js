// This phone as the table's camera. It uses plain requests alone: Safari may refuse a WebSocket under the table's
// own certificate.
import { h } from "../third_party/preact.js";
import { useEffect, useRef, useState } from "../third_party/hooks.js";
import { ask, jpeg } from "./api.js";
import { note, problem, viewButton } from "./controls.js";
import { capital, t, worded } from "./words.js";

const FRAME_MS = 300;
const RETRY_MS = 1000;
const PATIENCE_MS = 5000;
const LONGEST_SIDE = 1920;
const WANTED = { video: { facingMode: "environment", width: { ideal: LONGEST_SIDE }, height: { ideal: 1440 } } };

/** @param {number} ms */
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

/** Goes to the camera's page, taking the owner's login along if that is at another address. @param {Login} owner */
export async function becomeCamera(owner) {
  if (isSecureContext) return location.assign("#/camera");
  const { origin } = await ask("/api/secure", { login: owner });
  return location.assign(`${origin}/#camera=${new URLSearchParams({ user: owner.user, password: owner.password })}`);
}

/** @param {HTMLVideoElement} video @param {HTMLCanvasElement} canvas @returns {Promise<Blob | null>} */
function snap(video, canvas) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  canvas.width = video.videoWidth * scale;
  canvas.height = video.videoHeight * scale;
  canvas.getContext("2d")?.drawImage(video, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.85));
}

/** @param {HTMLVideoElement} video */
const tracksOf = (video) => /** @type {MediaStream | null} */ (video.srcObject)?.getTracks() ?? [];

/** Opens the lens, again if the phone has taken it away. @param {HTMLVideoElement} video */
async function keepFilming(video) {
  if (!tracksOf(video).some((track) => track.readyState === "live")) {
    video.srcObject = await navigator.mediaDevices.getUserMedia(WANTED).catch((error) => {
      throw new Error(error.name === "NotAllowedError" ? t("page.camera.denied") : t("page.camera.no_lens"));
    });
  }
  if (video.paused) await video.play();
}

/**
 * Sends frames until it is stopped. Each is taken when the one before has arrived, so none is ever old.
 * @param {HTMLVideoElement} video @param {Login} login @param {AbortSignal} stop
 * @param {(sending: Sending) => void} tell
 */
async function sendFrames(video, login, stop, tell) {
  const path = `/api/frames?sender=${crypto.randomUUID()}`;
  const canvas = document.createElement("canvas");
  /** @type {WakeLockSentinel | undefined} */
  let awake;
  while (!stop.aborted) {
    const due = sleep(FRAME_MS);
    try {
      // A hidden page's picture is frozen, and the table must not take it for a still board.
      if (document.hidden) throw new Error(t("page.camera.hidden"));
      await keepFilming(video);
      if (!awake || awake.released) awake = await navigator.wakeLock?.request("screen").catch(() => undefined);
      const body = tracksOf(video).some((track) => track.muted) ? null : await snap(video, canvas);
      if (!body) throw new Error(t("page.camera.no_lens"));
      tell({ ...await ask(path, { body, login, patience: PATIENCE_MS }), maySleep: !awake });
    } catch (error) {
      tell({ problem: error instanceof Error ? error.message : String(error) });
      await sleep(RETRY_MS);
    }
    await due;
  }
  tracksOf(video).forEach((track) => track.stop());
  await awake?.release();
  await ask(path, { method: "DELETE", login }).catch(() => undefined); // the table notices the silence anyway
}

/** @param {{owner: Login}} props */
export function CameraPage({ owner }) {
  const video = useRef(/** @type {HTMLVideoElement | null} */ (null));
  const [sending, setSending] = useState(/** @type {Sending} */ ({}));
  const [view, setView] = useState(/** @type {CameraView | undefined} */ (undefined));
  useEffect(() => {
    const stop = new AbortController();
    if (video.current) sendFrames(video.current, owner, stop.signal, setSending);
    return () => stop.abort();
  }, []);
  const check = async () => {
    setView({ advice: t("page.owner.looking") });
    setView(await ask("/api/aim", { login: owner }).catch((error) => ({ advice: error.message })));
  };
  const { preview, phase } = sending;
  const status = preview ? t("page.table.preview", { word: preview.words?.[0], score: preview.score })
    : t("page.camera.sending");
  return h("div", { class: "page narrow stack" },
    h("h1", null, t("page.camera.title")),
    problem(sending.problem),
    h("p", { class: "advice", role: "status" }, phase ? status : t("page.camera.waiting")),
    h("video", { ref: video, class: "photo", muted: true, playsInline: true, "aria-label": t("page.owner.frame") }),
    note(t("page.camera.how")),
    sending.maySleep && h("p", { class: "warning" }, t("page.camera.may_sleep")),
    h("div", { class: "row" },
      viewButton(t("page.camera.check"), check),
      h("a", { class: "button", href: "#/owner" }, t("page.camera.stop"))),
    view && h("p", { class: "advice", role: "status" }, capital(worded(view, view.advice))),
    view?.grid && h("img", { class: "photo", src: jpeg(view.grid), alt: t("page.owner.grid") }));
}
