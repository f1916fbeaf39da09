// A board in words, for a screen reader: a table to move about in, with the last move in its caption.

import { html } from "../dom.js";
import { Geometry, range } from "./surfaces.js";

/** @import { Board, Counter, Seating } from "../types.js" */

/** @type {Record<Counter["shape"], string>} */
const SHAPES = { disc: "disc", king: "king", cross: "cross", ring: "nought", block: "block", text: "" };

/**
 * @param {Board} board
 * @param {number} x
 */
export function columnLabel({ layout }, x) {
  return layout.labels === "Names" ? String.fromCharCode("a".charCodeAt(0) + x) : String(x);
}

/**
 * @param {Board} board
 * @param {number} y
 */
function rowLabel({ layout }, y) {
  return String(layout.labels === "Names" ? y + 1 : y);
}

/**
 * As the game's moves call it.
 * @param {Board} board
 * @param {number} square
 */
function squareName(board, square) {
  const { width, labels } = board.layout;
  const [column, row] = [columnLabel(board, square % width), rowLabel(board, Math.floor(square / width))];
  return labels === "Names" ? column + row : labels === "Squares" ? `square ${square}` : `column ${column}, row ${row}`;
}

/**
 * @param {Counter | null} counter
 * @param {Seating} seating
 */
function counterName(counter, { players }) {
  if (!counter) return "empty";
  const player = counter.owner === null ? undefined : players[counter.owner];
  const whose = player && (player === "You" ? "your" : `${player}'s`);
  return [whose, counter.name || counter.text || SHAPES[counter.shape]].filter(Boolean).join(" ");
}

/**
 * @param {string} title
 * @param {Board} board
 * @param {Seating} seating
 */
export function describeBoard(title, board, seating) {
  const { squares, marks, layout } = board;
  const { columns, rows } = new Geometry(board);
  const names = (/** @type {number[]} */ list) => list.map((square) => squareName(board, square)).join("; ");
  const caption = [
    `${title || "The board"}, ${columns} by ${rows}.`,
    marks.last.length > 0 && `Last move: ${names(marks.last)}.`,
    ...marks.runs.map((run) => `Winning line: ${names(run)}.`),
  ];
  const cell = (/** @type {number} */ square) => {
    const number = layout.labels === "Squares" ? `${square}: ` : "";
    return html("td", "", [number, counterName(squares[square], seating), marks.marked.includes(square) && ", marked"]);
  };
  const row = (/** @type {number} */ y) =>
    html("tr", "", [
      html("th", { scope: "row" }, [rowLabel(board, y)]),
      ...range(columns).map((x) => cell(y * columns + x)),
    ]);
  const headings = range(columns).map((x) => html("th", { scope: "col" }, [columnLabel(board, x)]));
  const table = html("table", "", [
    html("caption", "", [caption.filter(Boolean).join(" ")]),
    html("thead", "", [html("tr", "", [html("td", ""), ...headings])]),
    html("tbody", "", (layout.upwards ? range(rows).reverse() : range(rows)).map(row)),
  ]);
  return html("div", "unseen", [table]);
}
