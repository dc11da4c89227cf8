// Who a phone's taps act as.
import { ask, shrink } from "./api.js";
import { Refused, accepted, send } from "./link.js";
import { moveText } from "./squares.js";
import { known, learn, say } from "./store.js";

/** @typedef {ReturnType<typeof actor>} Actor */

/**
 * A seat acts for its player. The owner acts for whoever is on turn or is being
 * asked, so that one phone can run a whole game.
 * @param {Seated} table
 * @param {number} me the seat's player, or -1
 */
export function actor(table, me) {
  const { state, owner } = table;
  const awaited = state.question?.player ?? state.turn;
  const turnRole = me === awaited || !owner ? "seat" : "owner";
  const opponent = me >= 0 && me !== state.sheet.filter((line) => line.kind === "play").at(-1)?.player;
  // A tap is for the game as this phone showed it. By the time it arrives another player may be on turn.
  const { revision } = state;

  /** Keeps a refusal in the dock, where there is room to answer it. @param {Promise<Reply>} sent */
  async function pressed(sent) {
    learn({ refusal: undefined });
    try {
      const { move, revision: after } = await sent;
      const now = known.get().state;
      // An answer can complete a check of a play, which leaves the sheet as it was.
      if (move && now && now.revision === after && now.sheet.length === state.sheet.length) say(`That would be ${moveText(move)}.`);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      learn({ refusal: { ...error.reply, revision: error.reply.revision ?? revision } });
    }
  }

  return {
    me,
    state,
    /** Whether this phone may do what the table is waiting for. */
    acts: me === awaited || owner !== undefined,
    /** The hand of the player whom the table is waiting for, if it is this seat's. */
    hand: me === awaited ? table.hand : undefined,
    /** Sends a command for that player. @param {Command} command */
    turn: (command) => send(turnRole, { revision, ...command }),
    /** The same, for a command that may score. @param {Command} command */
    press: (command) => pressed(send(turnRole, { revision, ...command })),
    /** Sends a command for this seat's player. @param {Command} command */
    own: (command) => send("seat", command),
    /** Whether this phone may challenge the last play. */
    opposes: state.can_challenge && (opponent || owner !== undefined),
    /** Challenges, holds or accepts it. @param {string} cmd */
    oppose: (cmd) => send(opponent ? "seat" : "owner", { cmd, revision }),
    /** Sends a command with the most authority that this phone has. @param {Command} command */
    any: (command) => send(owner ? "owner" : "seat", { revision, ...command }),
    /** Ends the turn with a photo in place of the camera's. @param {Blob} photo */
    async photograph(photo) {
      await pressed(ask(`/api/end-turn?revision=${revision}`, { body: await shrink(photo), login: table[turnRole] }).then(accepted));
    },
  };
}
