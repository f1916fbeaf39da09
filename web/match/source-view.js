// The script, coloured, with the line that chose the action picked out.

import { html, printable, scroller } from "./dom.js";

/** @import { Place, SourceFile } from "./types.js" */

const KEYWORDS =
  "as break catch const continue do else export false fn for if import in let loop private return switch this " +
  "throw true try until while";
/** Each group is named after its class. Every piece matches to the end if it must, so nothing is scanned twice. */
const LEXEMES = new RegExp(
  [
    String.raw`(?<comment>//.*|/\*[^]*?(?:\*/|$))`,
    String.raw`(?<string>"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\x60[^\x60]*\x60?)`,
    String.raw`(?<keyword>(?:${KEYWORDS.replaceAll(" ", "|")})\b)`,
    String.raw`(?<number>\d\w*(?:\.\d\w*)?)`,
    String.raw`(?<call>\w+(?=\())`,
    String.raw`\w+|[^\w"'\x60/]+|/`,
  ].join("|"),
  "g",
);

/** In characters: the most that the rest of a wrapped line is indented. */
const DEEPEST_HANG = 22;

export class SourceView {
  /**
   * @param {HTMLElement} container
   * @param {SourceFile[]} files at least one
   */
  constructor(container, files) {
    this.files = files;
    this.name = html("div", "file-name");
    this.listing = scroller("listing", "Script");
    this.element = html("div", "match-part match-source", [this.name, this.listing]);
    container.append(this.element);
    /** @type {Map<SourceFile, HTMLElement>} Each is built when first shown. */
    this.listings = new Map();
    /** @type {Element | undefined} */
    this.marked = undefined;
    new ResizeObserver(() => this.reveal()).observe(this.listing);
  }

  /** @param {Place | null} place */
  point(place) {
    const file = this.files.find(({ name }) => name === place?.file) ?? this.files[0];
    const lines = this.listings.get(file) ?? colouredLines(file.text);
    this.listings.set(file, lines);
    if (!lines.isConnected) {
      this.listing.replaceChildren(lines);
      this.name.textContent = printable(file.name);
    }
    // A missing bracket is found at the end of the file, which may be past its last line of text.
    const line = place ? lines.children[Math.min(place.line, lines.children.length) - 1] : undefined;
    const hasMoved = line !== this.marked;
    this.marked?.removeAttribute("class");
    if (line && place) line.className = place.kind;
    this.marked = line;
    // Scrolling only when the line changes leaves the reader free to look around.
    if (hasMoved) this.reveal();
  }

  /** Not `scrollIntoView`, which would move the page as well. */
  reveal() {
    const line = this.marked;
    if (!(line instanceof HTMLElement)) return;
    const { scrollTop, clientHeight } = this.listing;
    const isHidden = line.offsetTop < scrollTop || line.offsetTop + line.offsetHeight > scrollTop + clientHeight;
    if (isHidden) this.listing.scrollTop = line.offsetTop - Math.max(clientHeight - line.offsetHeight, 0) / 2;
  }
}

/** @param {string} text */
function colouredLines(text) {
  const lines = [html("li", "")];
  for (const lexeme of text.replaceAll("\r\n", "\n").trimEnd().matchAll(LEXEMES)) {
    const kind = Object.entries(lexeme.groups ?? {}).find(([, matched]) => matched)?.[0];
    lexeme[0].split("\n").forEach((piece, index) => {
      if (index > 0) lines.push(html("li", ""));
      lines[lines.length - 1].append(kind ? html("span", `code-${kind}`, [piece]) : printable(piece));
    });
  }
  for (const line of lines) {
    // What wraps starts under the line's own text, not at the margin.
    const indent = /^[ \t]*/.exec(line.textContent ?? "")?.[0].replaceAll("\t", "    ") ?? "";
    line.style.setProperty("--hang", `${Math.min(indent.length + 2, DEEPEST_HANG)}ch`);
  }
  return html("ol", "", lines);
}
