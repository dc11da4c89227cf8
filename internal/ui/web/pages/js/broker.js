// The table's broker: one connection for each credential that this phone holds, or one with none.
import { connect } from "../third_party/mqtt.js";
import { ask } from "./api.js";
import { known, learn, say } from "./store.js";
import { t, worded } from "./words.js";

const RETRY_MS = 1000;
const CONNECT_MS = 8000;
const REPLY_MS = 20_000;
const BAD_LOGIN = [4, 5]; // CONNACK codes

/** @typedef {"seat" | "owner"} Role */
/** @typedef {{role?: Role, client: import("mqtt").MqttClient, channel: string, ready: boolean}} Link */

/** @type {Link[]} */
let links = [];
let prefix = "";
let online = false;
let current = false; // a state has come since the first link last connected
let attempt = 0;

/** @type {Map<string, {role: Role, payload: string, until: number, settle: (reply: Reply) => void}>} */
const waiting = new Map();

/** A command that the table turned down. */
export class Refused extends Error {
  /** @param {Reply} reply */
  constructor(reply) {
    super(worded(reply));
    this.reply = reply;
  }
}

const randomID = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const report = () => learn({ live: online && current && links.length > 0 && links.every((link) => link.ready) });

/** Keeps the page up to date for as long as it is open. */
export function follow() {
  // After a sleep a dead socket can look alive for a long time, so it is never trusted.
  document.addEventListener("visibilitychange", () => document.hidden || reconnect());
  addEventListener("online", reconnect);
  addEventListener("offline", reconnect);
  reconnect();
}

/** Takes up or gives up a credential. @param {Role} role @param {Login | undefined} login */
export function become(role, login) {
  learn(role === "seat" ? { seat: login, hand: undefined } : { owner: login, info: undefined });
  reconnect();
}

async function reconnect() {
  const mine = ++attempt;
  const old = links;
  links = [];
  old.forEach((link) => link.client.end(true));
  online = current = false;
  report();
  // Not asked again after a sleep: the browser would first wait on each dead connection that it has kept.
  const found = prefix || (await ask("/api/table", { patience: CONNECT_MS }).catch(() => undefined))?.prefix;
  if (mine !== attempt) return;
  if (!found) return retry();
  prefix = found;
  const roles = /** @type {Role[]} */ (["seat", "owner"]).filter((role) => known.get()[role]);
  links = (roles.length ? roles : [undefined]).map((role, i) => open(role, i === 0));
}

function retry() {
  const mine = attempt;
  setTimeout(() => {
    if (mine !== attempt) return;
    prefix = ""; // the table may be back under another id
    reconnect();
  }, RETRY_MS);
}

/** @param {Role | undefined} role @param {boolean} watches whether it carries the public topics too */
function open(role, watches) {
  const login = role && known.get()[role];
  const client = connect(`${location.origin.replace(/^http/, "ws")}/mqtt`, {
    clientId: "page-" + randomID(), username: login?.user, password: login?.password,
    keepalive: 10, connectTimeout: CONNECT_MS, reconnectPeriod: 0, timerVariant: "native",
  });
  const channel = role === "seat" ? `seat/${login?.user}/` : "owner/";
  const link = { role, client, channel, ready: false };
  const topics = role ? [channel + "reply", role === "seat" ? channel + "hand" : "info", "seats"] : [];
  if (role === "owner") topics.push("roster");
  if (watches) topics.push("status", "state");
  client.on("connect", () => client.subscribe(topics.map((topic) => prefix + topic), (error) => {
    if (!error) subscribed(link);
    else if (links.includes(link)) retry();
  }));
  client.on("message", (topic, payload, packet) => {
    if (links.includes(link)) receive(topic.slice(topic.lastIndexOf("/") + 1), payload.toString(), packet.retain);
  });
  client.on("error", (error) => {
    if (!role || !links.includes(link) || !BAD_LOGIN.includes(Number("code" in error && error.code))) return;
    say(role === "seat" ? t("page.link.seat_freed") : t("page.link.new_code"));
    become(role, undefined);
  });
  client.on("close", () => {
    if (!links.includes(link)) return;
    link.ready = false;
    report();
    retry();
  });
  return link;
}

/** @param {Link} link */
function subscribed(link) {
  link.ready = true;
  report();
  // A repeat does nothing twice, and brings the reply that was lost.
  for (const { role, payload, until } of waiting.values()) {
    if (role === link.role && Date.now() < until) link.client.publish(prefix + link.channel + "cmd", payload);
  }
}

/** @param {string} topic its last level @param {string} text @param {boolean} retained */
function receive(topic, text, retained) {
  if (topic === "status") {
    online = text === "online";
    return report();
  }
  const payload = text ? JSON.parse(text) : undefined;
  if (topic === "reply") waiting.get(payload.id)?.settle(payload);
  else if (topic === "hand") learn({ hand: payload });
  else if (topic === "info") learn({ info: payload });
  else if (topic === "roster") learn({ roster: payload?.players, pairing: payload?.pairings?.[0] });
  else if (topic === "seats") learn({ taken: payload?.taken ?? [] });
  else if (topic === "state" && payload) {
    learn({ state: payload, clockAt: performance.now() });
    current = true;
    report();
    if (retained && payload.clock?.running) catchUpClock(payload);
  }
}

/** A retained state holds the clock as it was at the last change. @param {State} state */
async function catchUpClock(state) {
  const now = await ask("/api/table", { patience: CONNECT_MS }).catch(() => undefined);
  if (known.get().state === state && now?.revision === state.revision) {
    learn({ state: { ...state, clock: now.clock }, clockAt: performance.now() });
  }
}

/** Returns a reply, unless it is a refusal. @param {Reply} reply */
export function accepted(reply) {
  if (reply.status === "refused") throw new Refused(reply);
  if (reply.text) say(worded(reply));
  return reply;
}

/**
 * Sends a command, and throws its refusal. Just after a file picker has closed there
 * may be no connection yet, and the command then goes as soon as there is.
 * @param {Role} role
 * @param {Order} command
 * @returns {Promise<Reply>}
 */
export async function send(role, command) {
  const link = links.find((each) => each.role === role && each.ready);
  const id = randomID();
  const payload = JSON.stringify({ id, ...command });
  const reply = new Promise((settle, fail) => {
    waiting.set(id, { role, payload, settle, until: Date.now() + REPLY_MS });
    setTimeout(() => fail(new Error(t("page.link.no_answer"))), REPLY_MS);
  });
  link?.client.publish(prefix + link.channel + "cmd", payload);
  return accepted(await reply.finally(() => waiting.delete(id)));
}
