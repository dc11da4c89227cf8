// Squares, tiles and score sheets, as the protocol writes them.

export const SIZE = 15;
export const RACK_SIZE = 7;
export const COLUMNS = [..."ABCDEFGHIJKLMNO"];

/** @param {number} row @param {number} column each from 0 @returns {string} "" off the board */
export const squareAt = (row, column) => (row >= 0 && row < SIZE && COLUMNS[column] ? COLUMNS[column] + (row + 1) : "");

/** @param {string} square */
export const placeOf = (square) => ({ row: Number(square.slice(1)) - 1, column: COLUMNS.indexOf(square[0]) });

/** @param {string} square @param {number} rows @param {number} columns */
export function moved(square, rows, columns) {
  const { row, column } = placeOf(square);
  return squareAt(row + rows, column + columns);
}

/** @param {string[]} tiles */
export const rackText = (tiles) => tiles.map((tile) => ([...tile].length > 1 ? `[${tile}]` : tile)).join("");

/** @param {string} text as rackText writes it */
export const rackTiles = (text) => [...text.matchAll(/\[(.+?)\]|./gu)].map(([whole, inner]) => inner ?? whole);

/** The tiles that lie on the board after some lines of a score sheet. @param {Line[]} lines */
export function boardAfter(lines) {
  /** @type {Squares[]} */
  const plays = [];
  for (const line of lines) {
    if (line.kind === "play") plays.push(line.tiles ?? {});
    if (line.kind === "withdrawn") plays.pop();
  }
  return /** @type {Squares} */ (Object.assign({}, ...plays));
}

/**
 * The board before a line of a game's sheet. A game taken up from a position has tiles that no line laid.
 * @param {State} state @param {number} index
 */
export function boardBefore(state, index) {
  const played = boardAfter(state.sheet);
  const first = Object.entries(state.board).filter(([square]) => !played[square]);
  return { ...Object.fromEntries(first), ...boardAfter(state.sheet.slice(0, index)) };
}

/** What changes with every move, correction or new game, and not with a rack or a clock. @param {State} state */
export const positionOf = ({ game, phase, turn, sheet }) => [game, phase, turn, sheet];
