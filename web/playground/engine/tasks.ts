/** What the engine can be asked, and its answers. `src/wasm/wire.rs` has the same shapes. */

import type { Controls, LevelSummary, MatchData } from "../../match/types.js";
import type { Question, Span } from "./questions.ts";

export interface ScriptFile {
  name: string;
  text: string;
}

export interface CallId {
  seed: number;
  number: number;
}

export interface PackSource {
  /** What tasks call it. */
  key: string;
  /** A built-in pack's name, or a file's. */
  name: string;
  /** A zip or a YAML file, in base 64. A built-in pack has none. */
  bytes?: string;
}

export interface ApiEntry {
  signature: string;
  doc: string;
  example: string;
}

export interface LevelInfo {
  id: string;
  title: string;
  brief: string;
  hints: string[];
  teaches: ApiEntry[];
  goal: string;
  par: string | null;
  matches: number;
  opponents: string[];
  takes_a_rival: boolean;
}

export interface PackInfo {
  name: string;
  title: string;
  game: string;
  checksum: string;
  levels: LevelInfo[];
  arena: string | null;
  starter: ScriptFile[];
  bots: string[];
  api: { title: string; doc: string; entries: ApiEntry[] }[];
  example_action: string;
}

export interface Contestant {
  name: string;
  /** The script first. With none, `name` is a built-in bot's. */
  files?: ScriptFile[];
}

export interface Contest {
  pack: string;
  level: string;
  player: Contestant;
  rival?: Contestant;
  /** Whether `player` is someone other than the user. */
  spectating?: boolean;
  matches?: number;
}

export interface MatchOutcome {
  seed: number;
  outcome: "win" | "draw" | "loss" | "error" | "review";
  rounds: number;
  score: number;
}

/** Of two results, the better has the greater number at the first place where they differ. */
export type Rank = number[];

export interface PlacedFault {
  message: string;
  help: string | null;
  file: string | null;
  line: number | null;
  span: Span | null;
}

export interface LevelOutcome {
  cleared: boolean;
  star: boolean;
  review: boolean;
  remark: string;
  summary: LevelSummary;
  rank: Rank | null;
  wins: number;
  draws: number;
  losses: number;
  mean_score: number;
  fault: PlacedFault | null;
  /** The failures first. */
  matches: MatchOutcome[];
  /** Whether the level's goal is a score. */
  is_for_score: boolean;
  has_coach: boolean;
}

export interface Advice {
  round: number;
  situation: string;
  played: string;
  best: string;
  loss: number;
}

export interface Assessment {
  matches: number;
  optimum: number;
  strength: { mean: number } | null;
  decisions: number;
  best_moves: number;
  lines: { file: string; line: number; mean_loss: number }[];
}

export interface Download {
  name: string;
  /** In base 64. */
  bytes: string;
}

export type Opened =
  | { kind: "pack" }
  | { kind: "scripts"; files: ScriptFile[] }
  | { kind: "replay"; heading: string; data: MatchData; files: ScriptFile[] };

export interface OneMatch {
  contest: Contest;
  seed: number;
}

/** For each kind of task, what it takes and what it gives. */
export interface Tasks {
  built_in_packs: [object, { name: string; title: string }[]];
  describe: [{ pack: string }, PackInfo];
  compile: [{ pack: string; files: ScriptFile[] }, PlacedFault | null];
  play: [{ contest: Contest; timed_out: boolean }, LevelOutcome];
  /** The console can't reach the frame `gap` or any after it, since steps were left out before that. */
  record: [OneMatch, { data: MatchData; gap: number | null }];
  save_replay: [OneMatch, Download];
  evaluate: [OneMatch & { call: number; code: string }, { lines: string[]; failed: boolean }];
  by_hand: [
    OneMatch & { typed: string[]; picks: number[] },
    { data: MatchData; controls: Controls | null; refusal: string | null },
  ];
  advise: [OneMatch, Advice[]];
  assess: [{ contest: Contest }, Assessment];
  report: [{ pack: string; files: ScriptFile[]; levels: string[]; matches?: number; trace: boolean }, object];
  /** There is no answer if the text was too much for the analysis. */
  edit: [{ pack: string; files: ScriptFile[]; file: number; question: Question }, object | null];
  hand_in: [{ pack: string; files: ScriptFile[]; student: string }, Download];
  /** The name in the script's `// pack:` line. */
  pack_of: [{ files: ScriptFile[] }, string | null];
  download: [{ files: ScriptFile[] }, Download];
  open: [{ name: string; bytes: string }, Opened];
}

export function isBetter(rank: Rank, other: Rank): boolean {
  const at = rank.findIndex((figure, index) => figure !== other[index]);
  return at >= 0 && (rank[at] ?? 0) > (other[at] ?? 0);
}
