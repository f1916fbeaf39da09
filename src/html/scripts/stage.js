// The scene's panels, in their two areas.
/* exported Stage */

class MeterPainter {
  constructor() {
    this.fill = html("div", "fill");
    this.figure = html("span", "figure");
    this.note = html("div", "note muted");
    this.element = html("div", "meter", [html("div", "bar", [this.fill]), this.figure, this.note]);
  }

  /** @param {Meter} meter */
  paint({ gauge, tone, note }) {
    this.fill.className = `fill ${toneClass(tone)}`;
    this.fill.style.width = `${100 * share(gauge)}%`;
    this.figure.textContent = `${gauge.value} / ${gauge.max}`;
    this.note.textContent = note;
  }
}

class TablePainter {
  constructor() {
    this.element = html("table", "facts");
  }

  /** @param {Table} table */
  paint({ header, rows }) {
    /** @type {(tag: "th" | "td", cells: TonedText[]) => HTMLElement} */
    const row = (tag, cells) => html("tr", "", cells.map((cell) => drawCell(tag, cell)));
    this.element.replaceChildren(
      html("thead", "", header.length ? [row("th", header)] : []),
      html("tbody", "", rows.map((cells) => row("td", cells))),
    );
  }
}

/**
 * Draws what a cell spells out for a terminal: a bar of blocks, or the glyph before an icon's name.
 * @param {"th" | "td"} tag
 * @param {TonedText} cell
 */
function drawCell(tag, { text, tone }) {
  const name = /^\S ([a-z]+)$/u.exec(text)?.[1];
  if (name && document.getElementById(`icon-${name}`)) {
    const icon = svg("svg", { class: "icon", "aria-hidden": "true" }, [svg("use", { href: `#icon-${name}` })]);
    return html(tag, `named ${toneClass(tone)}`, [icon, name]);
  }
  const blocks = text.length > 3 ? /^(█*)[·░]*$/.exec(text)?.[1] : undefined;
  if (blocks === undefined) return html(tag, toneClass(tone), [text]);
  const fill = html("div", "fill");
  fill.style.width = `${(100 * blocks.length) / text.length}%`;
  return html(tag, `gauge ${toneClass(tone)}`, [html("div", "bar", [fill])]);
}

/** By the name of a body's kind. */
const PAINTERS = { Grid: GridPainter, Hexes: HexPainter, Tokens: TokenPainter, Meter: MeterPainter, Table: TablePainter };

/** One panel's place on the stage. It keeps its painter for as long as its kind and area stay. */
class Slot {
  /** @param {Panel} panel */
  constructor(panel) {
    this.layout = Slot.layoutOf(panel);
    const kind = /** @type {keyof typeof PAINTERS} */ (Object.keys(panel.body)[0]);
    /** @type {{element: HTMLElement, paint(content: unknown, lively: boolean): void}} */
    this.painter = new PAINTERS[kind]();
    this.title = html("div", "label");
    this.element = html("div", `panel of-${kind.toLowerCase()}`, [this.title, this.painter.element]);
    /** @type {Panel | undefined} */
    this.shown = undefined;
  }

  /** @param {Panel} panel */
  static layoutOf({ area, body }) {
    return `${area} ${Object.keys(body)[0]}`;
  }

  /**
   * @param {Panel} panel
   * @param {boolean} lively
   */
  paint(panel, lively) {
    if (panel === this.shown) return;
    this.title.textContent = panel.title;
    this.painter.paint(Object.values(panel.body)[0], lively);
    this.shown = panel;
  }
}

class Stage {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.areas = { Main: part(element, ".main"), Side: part(element, ".side") };
    /** @type {Slot[]} */
    this.slots = [];
  }

  /**
   * @param {Panel[]} panels
   * @param {boolean} lively whether this is the very next frame, so that changes can be animated
   */
  paint(panels, lively) {
    const fits = (/** @type {Panel} */ panel, /** @type {number} */ index) =>
      this.slots[index]?.layout === Slot.layoutOf(panel);
    if (panels.length !== this.slots.length || !panels.every(fits)) {
      this.slots = panels.map((panel, index) => (fits(panel, index) ? this.slots[index] : new Slot(panel)));
      for (const [name, area] of Object.entries(this.areas)) {
        const own = this.slots.filter((_, index) => panels[index].area === name);
        area.replaceChildren(...own.map((slot) => slot.element));
      }
    }
    panels.forEach((panel, index) => this.slots[index].paint(panel, lively));
  }
}
