// Package record reads and writes games and positions, and works out the order
// of play from a finished board.
//
// A [Position] is a board with what is known of the racks and scores. It comes
// from CGP ([ParseCGP]), from a plain grid with a rack ([ParsePositions]) or from
// a grid alone ([ParseBoard]).
//
// [ParseGCG] reads a game record and works every score out again. [Import] makes
// a [referee.Game] of a record or a position, and [ExportGCG], [ExportCGP] and
// [ExportCSV] write one. [Traceback] finds the orders of play that fit a last
// board and a score sheet ([ParseScoreSheet]).
//
// Every reader takes UTF-8, UTF-16 or Latin-1 with any line ends, and its errors
// name the line and the cause. A record may have 1,000 moves. No name in a file
// is ever opened as a path.
package record
