// The panels that are read and not watched: meters and tables.

import { seatIcon } from "../art/icons.js";
import { hasPicture, picture } from "../art/pictures.js";
import { html, seatOf, share, spotName, toneClass } from "../dom.js";

/** @import { Meter, Panel, SceneSymbol, Seating, Table, TonedText } from "../types.js" */

/**
 * Nothing for a panel that belongs on the board.
 * @param {Panel} panel
 * @param {number} index its place in the scene
 * @param {Seating} seating
 * @param {SceneSymbol[]} symbols those on the board, which a table may name by their glyphs
 */
export function drawPanel({ title, body }, index, seating, symbols) {
  if ("Meter" in body) return html("div", "panel", [drawMeter(title, body.Meter).element]);
  if (!("Table" in body) || body.Table.rows.length === 0) return undefined;
  const table = drawTable(body.Table, index, (cell) => drawCell(cell, seating, symbols));
  return html("div", "panel", [title && html("div", "panel-title", [title]), table]);
}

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
 * @param {Table} table
 * @param {number} panel
 * @param {(cell: TonedText) => (Node | string)[]} contents
 */
function drawTable({ header, rows }, panel, contents) {
  /** @type {(tag: "th" | "td", cell: TonedText) => HTMLElement} */
  const cell = (tag, text) => html(text.text ? tag : "td", toneClass(text.tone), contents(text));
  return html("table", "facts", [
    header.length > 0 && html("thead", "", [html("tr", "", header.map((text) => cell("th", text)))]),
    html("tbody", "", rows.map((row, item) => html("tr", { "data-spot": spotName({ panel, item }) }, row.map((text) => cell("td", text))))),
  ]);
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
