/** What the editor asks about a script. `src/core/editor/protocol.rs` has the same shapes. */

/** In bytes of UTF-8. */
export interface Span {
  start: number;
  end: number;
}

export interface Place {
  /** An index into the question's files. */
  file: number;
  span: Span;
}

export interface Edit extends Place {
  text: string;
}

export interface Finding extends Place {
  severity: "error" | "warning";
  message: string;
  help: string | null;
  fixes: { title: string; edits: Edit[] }[];
}

export interface Doc {
  signature: string;
  doc: string;
  example: string;
}

export interface Suggestion {
  label: string;
  kind: string;
  insert: string;
  /** Where in `insert` the cursor goes, if not to its end. */
  cursor: number | null;
  doc: Doc;
}

export interface OutlineItem {
  name: string;
  detail: string;
  name_span: Span;
}

export type Result<T> = { Ok: T } | { Err: string };

interface At {
  at: number;
}

/** For each kind of question, what it takes and what it gives. */
export interface Questions {
  diagnostics: [undefined, Finding[]];
  completion: [At, { span: Span; items: Suggestion[] }];
  hover: [At, { span: Span; docs: Doc[] } | null];
  signature: [At, { forms: { doc: Doc; parameters: Span[] }[]; form: number; parameter: number } | null];
  definition: [At, Place[]];
  references: [At, (Place & { defines: boolean })[]];
  prepare_rename: [At, Result<Span>];
  rename: [At & { name: string }, Result<Edit[]>];
  outline: [undefined, OutlineItem[]];
  format: [undefined, Result<Edit[]>];
}

export type Question = keyof Questions | Partial<Record<keyof Questions, object>>;
