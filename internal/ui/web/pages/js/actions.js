// What a phone may do now, which is what the table lists for its roles, and which role each command is sent as.
import { ask, shrink } from "./api.js";
import { Refused, accepted, send } from "./broker.js";
import { moveText } from "./news.js";
import { known, learn, say } from "./store.js";
import { t } from "./words.js";

/** @typedef {ReturnType<typeof actor>} Actor */

/** Whether the table takes a command from its owner now. @param {State | undefined} state @param {string} cmd */
export const ownerMay = (state, cmd) => state?.actions?.owner.includes(cmd) ?? false;

/**
 * A seat acts for its player. The owner acts for whoever is on turn or is being asked, so that one phone can run a
 * whole game.
 * @param {Seated} table
 * @param {number} me the seat's player, or -1
 */
export function actor(table, me) {
  const { state, owner } = table;
  const awaited = state.question?.player ?? state.turn;
  // A tap is for the game as this phone showed it. By the time it arrives another player may be on turn.
  const { revision } = state;

  /** Any seat handles a computer's tiles. @param {number} player */
  const isComputer = (player) => Boolean(state.players[player]?.options?.computer);
  /** @param {string} cmd */
  const seatMay = (cmd) => state.actions?.seats[me]?.includes(cmd) ?? false;
  /** @param {string} cmd */
  const asOwner = (cmd) => owner !== undefined && ownerMay(state, cmd);
  /** @param {string} cmd */
  const roleFor = (cmd) => (seatMay(cmd) || !owner ? "seat" : "owner");
  /** @param {Order} order */
  const command = (order) => send(roleFor(order.cmd), { revision, ...order });

  /** Keeps a refusal in the dock, where there is room to answer it. @param {Promise<Reply>} sent */
  async function pressed(sent) {
    learn({ refusal: undefined });
    try {
      const { move, revision: after } = await sent;
      const now = known.get().state;
      // An answer can complete a check of a play, which leaves the sheet as it was.
      const checked = now && now.revision === after && now.sheet.length === state.sheet.length;
      if (move && checked) say(t("page.dock.would_be", { move: moveText(move) }));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      learn({ refusal: { ...error.reply, revision: error.reply.revision ?? revision } });
    }
  }

  return {
    me,
    state,
    /** Whether this phone acts for the player whom the table is waiting for. */
    acts: me === awaited || owner !== undefined || isComputer(awaited),
    /** The hand of that player, if it is this seat's. */
    hand: me === awaited ? table.hand : undefined,
    seatMay,
    asOwner,
    /** Whether this phone may send a command in any role. @param {string} cmd */
    may: (cmd) => seatMay(cmd) || asOwner(cmd),
    /** Sends a command as the seat if that may, and otherwise as the owner. */
    send: command,
    /** The same, for a command that may score. @param {Order} order */
    press: (order) => pressed(command(order)),
    /** Sends a command for one player. @param {number} player @param {Order} order */
    sendFor(player, order) {
      const role = player === me || isComputer(player) || !owner ? roleFor(order.cmd) : "owner";
      return send(role, { revision, player, ...order });
    },
    /** Ends the turn with a photo in place of the camera's. @param {Blob} photo */
    async photograph(photo) {
      const call = { body: await shrink(photo), login: table[roleFor("end_turn")] };
      await pressed(ask(`/api/end-turn?revision=${revision}`, call).then(accepted));
    },
  };
}
