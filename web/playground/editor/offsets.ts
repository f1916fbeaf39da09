/** The engine counts bytes of UTF-8, and CodeMirror counts units of UTF-16. */

import type { Span } from "../engine/questions.ts";

export interface Range {
  from: number;
  to: number;
}

export function byteOffset(text: string, position: number): number {
  return new TextEncoder().encode(text.slice(0, position)).length;
}

/** Converts spans of one text. */
export function rangesIn(text: string): (span: Span) => Range {
  const bytes = new TextEncoder().encode(text);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const position = (offset: number) =>
    bytes.length === text.length ? Math.min(offset, text.length) : decoder.decode(bytes.subarray(0, offset)).length;
  return (span) => ({ from: position(span.start), to: position(span.end) });
}

/** Where a line of `before` now is, in the edited text. There is none if the edits may have touched its start. */
export function lineStartNow(before: string, line: number, now: string): number | undefined {
  let start = 0;
  for (let passed = 1; passed < line; passed++) {
    start = before.indexOf("\n", start) + 1;
    if (start === 0) return undefined;
  }
  const firstWord = start + Math.max(0, before.slice(start).search(/\S/));
  if (now.startsWith(before.slice(0, firstWord + 1))) return start;
  return now.endsWith(before.slice(start)) ? now.length - (before.length - start) : undefined;
}
