/** Rhai's colours and indentation. Whether a text is right is the engine's business, not this file's. */

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const KEYWORDS =
  /^(?:as|break|catch|const|continue|do|else|export|fn|for|if|import|in|let|loop|private|return|switch|this|throw|try|until|while)$/;

interface State {
  /** Open brackets. */
  depth: number;
  /** Open block comments, which nest. */
  comments: number;
  /** The quote of a string that goes on over lines. */
  quote?: string;
}

function inComment(stream: StringStream, state: State): string {
  while (state.comments > 0 && !stream.eol()) {
    if (stream.match("*/")) state.comments--;
    else if (stream.match("/*")) state.comments++;
    else stream.next();
  }
  return "comment";
}

function inString(stream: StringStream, state: State): string {
  for (let letter = stream.next(); letter !== undefined; letter = stream.next()) {
    if (letter === state.quote) break;
    // Backticks go on over lines, and double quotes do after a backslash.
    if (letter === "\\" && state.quote === '"' && stream.next() === undefined) return "string";
    if (stream.eol() && state.quote === "`") return "string";
  }
  state.quote = undefined;
  return "string";
}

function token(stream: StringStream, state: State): string | null {
  if (state.comments > 0) return inComment(stream, state);
  if (state.quote) return inString(stream, state);
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match("/*")) {
    state.comments = 1;
    return inComment(stream, state);
  }
  if (stream.match(/^["`]/)) {
    state.quote = stream.current();
    return stream.eol() && state.quote === "`" ? "string" : inString(stream, state);
  }
  if (stream.match(/^'(?:\\.[0-9a-fA-F]*|[^\\])'/u)) return "string";
  if (stream.match(/^\d\w*(?:\.\d\w*)?/)) return "number";
  if (stream.match(/^[A-Za-z_]\w*/)) {
    const word = stream.current();
    if (KEYWORDS.test(word)) return "keyword";
    if (/^(?:true|false|[A-Z][A-Z_\d]+)$/.test(word)) return "atom";
    return stream.peek() === "(" ? "variableName.function" : "variableName";
  }
  const sign = stream.next() ?? "";
  if ("([{".includes(sign)) state.depth++;
  if (")]}".includes(sign)) state.depth = Math.max(0, state.depth - 1);
  return "punctuation";
}

const language = StreamLanguage.define<State>({
  name: "rhai",
  startState: () => ({ depth: 0, comments: 0 }),
  token,
  indent: (state, after, context) =>
    state.quote || state.comments ? null : Math.max(0, state.depth - Number(/^[)\]}]/.test(after))) * context.unit,
  languageData: {
    commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
    indentOnInput: /^\s*[)\]}]$/,
    closeBrackets: { brackets: ["(", "[", "{", '"', "`"] },
  },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--code-keyword)", fontWeight: "600" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: [tags.number, tags.atom], color: "var(--code-number)" },
  { tag: tags.function(tags.variableName), color: "var(--code-call)" },
  { tag: tags.comment, color: "var(--code-comment)" },
]);

export const rhai: Extension = [language, syntaxHighlighting(colours)];
