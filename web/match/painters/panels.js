// The panels that are read and not watched: meters and tables.

import { seatIcon } from "../art/icons.js";
import { hasPicture, picture } from "../art/pictures.js";
import { html, seatOf, share, spotName, toneClass } from "../dom.js";

/** @import { Meter, SceneSymbol, Seating, Table, TonedText } from "../types.js" */

/**
 * @param {string} title
 * @param {Meter} meter
 */
export function drawMeter(title, { gauge, tone, note }) {
  const [fill, lost, figure] = [html("div", "fill"), html("div", "lost"), html("span", "figure")];
  const set = (/** @type {number} */ value) => {
    fill.style.width = lost.style.width = `${100 * share({ ...gauge, value })}%`;
    figure.textContent = `${value} / ${gauge.max}`;
  };
  set(gauge.value);
  const seat = seatOf(tone);
  const element = html("div", `meter ${toneClass(tone)}`, [
    html("div", "meter-title", [html("span", "name", [seat !== undefined && seatIcon(seat), title]), figure]),
    html("div", "meter-bar", [lost, fill]),
    html("div", "note", [note]),
  ]);
  return { element, set };
}

/**
 * @param {string} title
 * @param {Table} table
 * @param {{panel: number, seating: Seating, symbols: SceneSymbol[]}} context `symbols` are those on the board
 */
export function drawTable(title, { header, rows }, { panel, seating, symbols }) {
  /** @type {(tag: "th" | "td", cells: TonedText[]) => HTMLElement[]} */
  const drawCells = (tag, cells) =>
    cells.map((cell) => html(cell.text ? tag : "td", toneClass(cell.tone), drawCell(cell, seating, symbols)));
  // A terminal may leave it to colour to say whose a column is.
  const owners = (rows[0] ?? []).map(({ tone }, column) => ({
    tone,
    text: (column > 0 && seating.players[seatOf(tone) ?? -1]) || "",
  }));
  const headings = header.length === 0 && owners.some(({ text }) => text) ? owners : header;
  const table = html("table", "facts", [
    headings.length > 0 && html("thead", "", [html("tr", "", drawCells("th", headings))]),
    html(
      "tbody",
      "",
      rows.map((row, item) => html("tr", { "data-spot": spotName({ panel, item }) }, drawCells("td", row))),
    ),
  ]);
  return html("div", "panel", [title && html("div", "panel-title", [title]), rows.length > 0 && table]);
}

/**
 * A cell that a terminal spells as a glyph and a name gets a picture, and a player's name gets its shape.
 * @param {TonedText} cell
 * @param {Seating} seating
 * @param {SceneSymbol[]} symbols
 */
function drawCell({ text, tone }, seating, symbols) {
  const seat = seatOf(tone);
  const [, glyph, name] = /^(\S) (\D.*)$/u.exec(text) ?? [];
  const onBoard = symbols.find((symbol) => symbol.glyph === glyph && seatOf(symbol.tone) === seat);
  if (onBoard || hasPicture(name)) return [picture(onBoard ?? { glyph, icon: name, tone }), name];
  return seat !== undefined && text === seating.players[seat] ? [seatIcon(seat), text] : [text];
}
