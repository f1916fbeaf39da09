// The script, coloured, with the line that chose the action picked out.
/* exported SourceView */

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

const DEEPEST_HANG = 22;

class SourceView {
  /**
   * @param {HTMLElement} element
   * @param {SourceFile[]} files none if the source was left out
   */
  constructor(element, files) {
    this.files = files;
    this.name = part(element, ".label");
    this.listing = part(element, ".listing");
    /** @type {HTMLElement[]} By file, built when first shown. */
    this.listings = [];
    /** @type {Element | undefined} */
    this.marked = undefined;
    element.hidden = files.length === 0;
    new ResizeObserver(() => this.marked instanceof HTMLElement && this.reveal(this.marked)).observe(this.listing);
  }

  /**
   * @param {Origin | null} origin
   * @param {"chosen" | "earlier" | "faulty"} how
   */
  point(origin, how) {
    const index = origin?.file ?? 0;
    const file = this.files[index];
    if (!file) return;
    const lines = (this.listings[index] ??= colouredLines(file.text));
    if (!lines.isConnected) {
      this.listing.replaceChildren(lines);
      this.name.textContent = file.name;
    }
    const line = origin ? lines.children[origin.line - 1] : undefined;
    if (this.marked) this.marked.className = "";
    if (line) line.className = how;
    // Scrolling only when the line changes leaves the reader free to look around.
    if (line instanceof HTMLElement && line !== this.marked) this.reveal(line);
    this.marked = line;
  }

  /**
   * Not `scrollIntoView`, which would move the page as well.
   * @param {HTMLElement} line
   */
  reveal(line) {
    const { scrollTop, clientHeight } = this.listing;
    const hidden = line.offsetTop < scrollTop || line.offsetTop + line.offsetHeight > scrollTop + clientHeight;
    if (hidden) this.listing.scrollTop = line.offsetTop - clientHeight / 2;
  }
}

/** @param {string} text */
function colouredLines(text) {
  const lines = [html("li", "")];
  for (const lexeme of text.trimEnd().matchAll(LEXEMES)) {
    const kind = Object.entries(lexeme.groups ?? {}).find(([, matched]) => matched)?.[0];
    lexeme[0].split("\n").forEach((piece, index) => {
      if (index > 0) lines.push(html("li", ""));
      lines[lines.length - 1].append(kind ? html("span", kind, [piece]) : piece);
    });
  }
  for (const line of lines) {
    // What wraps starts under the line's own text, not at the margin.
    const indent = /^[ \t]*/.exec(line.textContent ?? "")?.[0].replaceAll("\t", "    ") ?? "";
    line.style.setProperty("--hang", `${Math.min(indent.length + 2, DEEPEST_HANG)}ch`);
  }
  return html("ol", "", lines);
}
