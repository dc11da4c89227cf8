// Says what happens at the table in the browser's own voice. It reads the public state alone, so no rack or hint.
import { addressed, endingText, lineText, standingText } from "./news.js";
import { known, recall, remember } from "./store.js";
import { locale, t, worded } from "./words.js";

export const canSpeak = "speechSynthesis" in window;

let on = canSpeak && recall("speech") === true;

export const speaks = () => on;

/** Drops whatever has not been said yet, and says these. @param {string[]} sentences */
function speak(sentences) {
  speechSynthesis.cancel();
  for (const sentence of sentences.filter(Boolean)) {
    // Some voices take angle or square brackets for commands, and a name may hold them.
    const utterance = new SpeechSynthesisUtterance(sentence.replace(/[<>[\]]/g, " "));
    utterance.lang = locale;
    speechSynthesis.speak(utterance);
  }
}

/** @param {boolean} wanted */
export function setSpeech(wanted) {
  on = wanted;
  remember("speech", on);
  speak(on ? [t("page.speech.on")] : []); // a phone lets a page speak only once it has done so during a tap
}

/** @param {Line | undefined} line @param {Player[]} players */
function spokenLine(line, players) {
  if (!line || ["leftover", "out", "recount"].includes(line.kind)) return ""; // those name a rack
  if (line.kind !== "play") return lineText(line, players);
  // A voice spells out a word in capitals.
  const word = line.text.toLocaleLowerCase(locale);
  return t("page.speech.play", { name: players[line.player].name, word, count: line.score });
}

/** What is to be said of a change, or undefined if it is none to speak of. @param {State} before @param {State} now */
function sentencesFor(before, now) {
  /** @param {(state: State) => unknown} part */
  const changed = (part) => JSON.stringify(part(before)) !== JSON.stringify(part(now));
  if (now.refusal && changed((state) => state.refusal)) return [addressed(now, now.refusal)];
  if (now.question && changed((state) => state.question)) return [addressed(now, now.question)];
  const told = now.computer && now.computer.step !== "thinking" ? worded(now.computer) : "";
  if (changed((state) => [state.game, state.phase, state.sheet])) {
    const added = before.game === now.game ? now.sheet.slice(before.sheet.length) : [];
    const lines = added.map((line) => spokenLine(line, now.players));
    return [...lines, now.phase === "over" ? endingText(now) : "", told || standingText(now)];
  }
  if (told && changed((state) => state.computer)) return [spokenLine(now.sheet.at(-1), now.players), told];
  return changed((state) => [state.question, state.refusal]) ? [] : undefined;
}

/** Follows the table. What happened while the page was away is not said. */
export function announce() {
  let last = known.get();
  known.watch((table) => {
    const before = last;
    last = table;
    if (!on || !before.live || !before.state || !table.state) return;
    // The reason for refusing a typed play may name tiles that are still on the rack.
    const privately = table.refusal && table.refusal !== before.refusal && !table.state.refusal;
    const sentences = privately ? [t("page.speech.refused")] : sentencesFor(before.state, table.state);
    if (!table.live) speak([]);
    else if (sentences) speak(sentences);
  });
}
