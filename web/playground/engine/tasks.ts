/** What the engine can be asked, and its answers. `src/wasm/wire.rs` has the same shapes. */

import type { Controls, LevelSummary, MatchData } from "../../match/types.js";
import type { Place, Question, Span } from "./questions.ts";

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

export interface Limits {
  turn_ops: number;
  match_ops: number;
  memory_mb: number;
}

/** The limits that the user has chosen in place of the pack's. */
export type Budget = Partial<Limits>;

/** A value for a top-level constant, as a script would write it. */
export interface Setting {
  name: string;
  value: string;
}

export interface LevelInfo {
  id: string;
  title: string;
  brief: string;
  /** A sentence for each rule that the level adds to its game's. */
  rules: string[];
  hints: string[];
  /** For a script that clears the level without its star. */
  star_hint: string | null;
  teaches: ApiEntry[];
  goal: string;
  par: string | null;
  matches: number;
  opponents: string[];
  takes_a_rival: boolean;
  /** Whether it has tests in place of a match. */
  is_exercise: boolean;
  /** How many seats two scripts fill when they are compared here. None, if they can't be. */
  compared_seats: number | null;
  limits: Limits;
}

/** The rules of a game that the pack brings, and what their doc comments say. */
export interface RulesInfo {
  summary: string;
  items: { heading: string; text: string }[];
  files: ScriptFile[];
}

export interface PackInfo {
  name: string;
  title: string;
  checksum: string;
  levels: LevelInfo[];
  arena: string | null;
  starter: ScriptFile[];
  bots: string[];
  api: { title: string; doc: string; entries: ApiEntry[] }[];
  example_action: string;
  rules: RulesInfo | null;
  /** The most that a budget may allow. */
  ceilings: Limits;
  /** The level that a script's own tests use unless another is chosen. */
  level_for_tests: string;
}

export interface Contestant {
  name: string;
  /** The script first. With none, `name` is a built-in bot's. */
  files?: ScriptFile[];
  settings?: Setting[];
}

export interface Contest {
  pack: string;
  level: string;
  player: Contestant;
  rival?: Contestant;
  /** Whether `player` is someone other than the user. */
  spectating?: boolean;
  matches?: number;
  budget?: Budget;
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
  /** These three are its place in the user's script, if it has one. */
  file: string | null;
  line: number | null;
  span: Span | null;
  /** Whether the pack's own code is to blame, and not the script. */
  is_of_pack: boolean;
  is_over_limit: boolean;
  /** Its place, if that is in a file of the pack. */
  quote: { file: string; line: number; code: string } | null;
}

export interface TestOutcome {
  name: string;
  /** None if it passed. */
  fault: PlacedFault | null;
  prints: string[];
  ops: number;
}

/** How a script's own tests went. */
export interface Tested {
  summary: string;
  all_passed: boolean;
  /** Why none of them could run. */
  fault: PlacedFault | null;
  tests: TestOutcome[];
  /** Why each function that is only named like a test was not run. */
  skipped: string[];
}

export interface Verdict {
  cleared: boolean;
  star: boolean;
}

export type Change = "gained" | "broke" | "starred" | "unstarred";

export interface LevelOutcome extends Verdict {
  /** Whether there is no verdict, because the script ran out of time or the pack failed. */
  review: boolean;
  timed_out: boolean;
  /** Against the task's `before`. */
  change: Change | null;
  /** What to say beside a result whose limits were not the pack's. */
  notice: string | null;
  /** Whether it may be kept as progress: it had the pack's limits, and the script's own constants. */
  counts: boolean;
  remark: string;
  summary: LevelSummary;
  rank: Rank | null;
  wins: number;
  draws: number;
  losses: number;
  win_rate: number;
  mean_score: number;
  mean_rounds: number;
  /** An exercise's, unless they are hidden. */
  tests: TestOutcome[];
  fault: PlacedFault | null;
  /** The failures first. */
  matches: MatchOutcome[];
  /** Whether the level's goal is a score. */
  is_for_score: boolean;
  has_coach: boolean;
}

/** Where a script's operations went in one level. The lists have the costliest first. */
export interface Profile {
  ops: number;
  functions: { name: string; file: string; line: number; calls: number; ops: number }[];
  lines: { file: string; line: number; ops: number }[];
  matches: number;
  /** The costliest call and the costliest match. */
  peak_ops: number;
  most_match_ops: number;
  limits: Limits;
  fault: PlacedFault | null;
}

export interface Constant extends Setting, Place {}

export interface Compared {
  verdict: "better" | "worse" | "unclear";
  headline: string;
  /** The figures, and then any advice or faults. */
  sentences: string[];
}

export interface Evaluated {
  /** What the code printed and then its value, or else its fault. */
  lines: string[];
  failed: boolean;
  /** Whether the code belongs in the next line's `earlier`. */
  keep: boolean;
  /** The function whose variables the console sees. */
  function: string | null;
  variables: { name: string; value: string }[];
}

export interface HandPosition {
  data: MatchData;
  /** How many of the frames that the page already has were left out at the start of `data`. */
  first_frame: number;
  /** None once the match is over. */
  controls: Controls | null;
  refusal: string | null;
  pack_fault: PlacedFault | null;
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
  built_in_packs: [
    object,
    { name: string; title: string; description: string | null; levels: number; group: string }[],
  ];
  describe: [{ pack: string }, PackInfo];
  compile: [{ pack: string; files: ScriptFile[] }, PlacedFault | null];
  /** `timed_out` says that the clock stopped the script in an earlier level. */
  play: [{ contest: Contest; timed_out?: boolean; before?: Verdict }, LevelOutcome];
  record: [OneMatch, { data: MatchData; pack_fault: PlacedFault | null }];
  save_replay: [OneMatch, Download];
  evaluate: [OneMatch & { line: { call: number; earlier: string[]; code: string } }, Evaluated];
  by_hand: [OneMatch & { typed: string[]; picks: number[]; known_frames: number }, HandPosition];
  advise: [OneMatch, Advice[]];
  assess: [{ contest: Contest }, Assessment];
  /** There is no answer if the script has no tests. */
  test: [{ contest: Contest }, Tested | null];
  profile: [{ contest: Contest }, Profile];
  /** Is the contest's player stronger than `old`? Both play its rival, if it has one, and else each other. */
  compare: [{ contest: Contest; old: Contestant }, Compared];
  constants: [{ files: ScriptFile[] }, Constant[]];
  /** Every combination of the values. Each `value` lists several, with commas between them. */
  combinations: [{ files: ScriptFile[]; choices: Setting[] }, Setting[][]];
  report: [
    { pack: string; files: ScriptFile[]; levels: string[]; matches?: number; trace: boolean; profile?: boolean },
    object,
  ];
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
