// Who a phone's taps act as.
import { ask, shrink } from "./api.js";
import { Refused, accepted, send } from "./link.js";
import { learn } from "./store.js";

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

  /** Keeps a refusal in the dock, where there is room to answer it. @param {Promise<Reply>} sent */
  async function pressed(sent) {
    learn({ refusal: undefined });
    try {
      await sent;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      learn({ refusal: { ...error.reply, revision: error.reply.revision ?? state.revision } });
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
    turn: (command) => send(turnRole, { revision: state.revision, ...command }),
    /** The same, for a command that may score. @param {Command} command */
    press: (command) => pressed(send(turnRole, command)),
    /** Sends a command for this seat's player, or as the owner if there is no seat. @param {Command} command */
    own: (command) => send(me < 0 ? "owner" : "seat", command),
    /** Sends a command with the most authority that this phone has. @param {Command} command */
    any: (command) => send(owner ? "owner" : "seat", { revision: state.revision, ...command }),
    /** Ends the turn with a photo in place of the camera's. @param {Blob} photo */
    async photograph(photo) {
      await pressed(ask("/api/end-turn", { body: await shrink(photo), login: table[turnRole] }).then(accepted));
    },
  };
}
