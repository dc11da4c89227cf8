// The sentences that tell how a game stands. All of them are public.
import { capital, t, worded } from "./words.js";

/** @param {number} points */
export const signed = (points) => (points < 0 ? `−${-points}` : `+${points}`);

/** @param {Move} move */
export const moveText = ({ words, place, score }) => t("page.news.move", { words, place, score });

/** @param {Line} line @param {{name: string}[]} players */
export function lineText(line, players) {
  const args = { name: players[line.player].name, what: worded(line), points: signed(line.score), count: line.score };
  if (line.kind === "play") return t("page.news.played", args);
  return line.score ? t("page.news.scored_line", args) : t("page.news.line", args);
}

/** @param {State} state */
export const endingText = (state) => (state.ending
  ? capital(t("page.news.ending", { why: worded(state.ending_wording, state.ending) }))
  : t("page.news.over"));

/** @param {State} state @param {Question | Refusal} said */
export const addressed = (state, said) =>
  t("page.news.addressed", { name: state.players[said.player]?.name, what: capital(worded(said)) });

/** Who is to play, or who has won. @param {State} state */
export function standingText({ phase, players, turn, winners = [] }) {
  if (phase === "playing") return t("page.news.to_play", { name: players[turn].name });
  if (winners.length === 0) return "";
  const names = winners.map((i) => players[i].name);
  return t("page.news.won", { names, count: names.length, score: players[winners[0]].score });
}

/** @param {State} state */
export function headline(state) {
  if (state.phase === "over") return endingText(state);
  if (state.reading) return t("page.news.reading");
  if (state.question) return addressed(state, state.question);
  const line = state.sheet.at(-1);
  const latest = line ? lineText(line, state.players) : t("page.news.starts", { name: state.players[state.turn].name });
  if (state.paused) return t("page.news.paused", { latest });
  if (state.held) return t("page.news.held", { latest });
  return state.phase === "last_play" ? t("page.news.last_play", { latest }) : latest;
}
