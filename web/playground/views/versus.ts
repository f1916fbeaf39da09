/** The user's script against a built-in bot or a classmate's file. */

import { picture } from "../../match/index.js";
import { type Course, opponentNames } from "../course.ts";
import { button, type Child, count, decimal, el, fill } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import {
  type Contest,
  type Contestant,
  isBetter,
  type LevelInfo,
  type LevelOutcome,
  type ScriptFile,
} from "../engine/tasks.ts";
import { pickFiles, readContestant } from "../files.ts";
import { type Listeners, MatchPanel } from "./match-panel.ts";
import { attempt, describe, isCancellation } from "./notices.ts";

/** Enough to tell a better script from a luckier one in most games, and soon played. */
const MATCHES = 20;

export class VersusPanel {
  readonly element: HTMLElement;
  readonly matches: MatchPanel;
  private readonly rivals: Contestant[];
  private readonly levels: LevelInfo[];
  private readonly rivalList = el("select");
  private readonly levelList = el("select");
  private readonly board = el("div", { class: "scoreboard", role: "status" });
  /** The files that were last played. */
  private files: ScriptFile[] | undefined;
  private playing = new AbortController();

  constructor(
    private readonly engine: Engine,
    private readonly course: Course,
    listeners: Listeners,
  ) {
    const { pack } = course;
    const played = pack.levels.filter((level) => !level.is_exercise);
    const duels = played.filter((level) => level.takes_a_rival);
    this.levels = duels.length > 0 ? duels : played;
    this.rivals = pack.bots.map((name) => ({ name }));
    this.matches = new MatchPanel(engine, listeners);
    const usual = this.levels.find(({ id }) => id === pack.arena) ?? this.levels[0];
    // The level's own rival is a fair one, where the first in the list may think for minutes.
    const usualRival = usual && opponentNames(usual)[0];
    fill(this.rivalList, ...this.rivals.map(({ name }) => el("option", { selected: name === usualRival }, name)));
    fill(this.levelList, ...this.levels.map((level) => el("option", { selected: level === usual }, level.title)));
    for (const list of [this.rivalList, this.levelList]) list.addEventListener("change", () => this.play());
    const choices = el(
      "div",
      "bar choices-bar",
      el("label", {}, "Against ", this.rivalList),
      el("label", {}, "in ", this.levelList),
      button("small", () => attempt(async () => this.addRival(await pickFiles())), "A classmate's file…"),
    );
    this.element = el("div", "versus-panel", choices, this.board, this.matches.element);
  }

  /** Plays again if the script has changed. */
  show(): void {
    if (this.files !== this.course.files) this.play();
  }

  /** The rival's files never reach the editor, and are not stored. */
  async addRival(chosen: File[]): Promise<void> {
    const rival = await readContestant(this.engine, this.course.pack.source.key, chosen);
    if (!rival) return;
    this.rivals.push(rival);
    this.rivalList.append(el("option", { selected: true }, rival.name));
    this.play();
  }

  destroy(): void {
    this.playing.abort();
    this.matches.destroy();
  }

  private play(): void {
    const [rival, level] = [this.rivals[this.rivalList.selectedIndex], this.levels[this.levelList.selectedIndex]];
    this.files = this.course.files;
    if (!rival || !level || !this.files) return;
    this.playing.abort();
    const { signal } = (this.playing = new AbortController());
    const own = this.course.contest(level, this.files);
    const onProgress = (played: number, all: number) => this.score("–", "–", rival, `Playing… ${played} of ${all}`);
    const run = (contest: Contest) => this.engine.foremost.run("play", { contest }, { signal, onProgress });
    this.score("–", "–", rival, "Playing…");
    const playing = level.takes_a_rival
      ? this.duel({ ...own, rival, matches: MATCHES }, rival, run)
      : this.race(own, rival, run);
    playing.catch((error) => isCancellation(error) || this.score("–", "–", rival, describe(error)));
  }

  private async duel(contest: Contest, rival: Contestant, run: (contest: Contest) => Promise<LevelOutcome>) {
    this.matches.show({ contest });
    const outcome = await run(contest);
    const { wins, draws, losses, fault } = outcome;
    const lead = wins > losses ? "You win!" : wins < losses ? `${rival.name} wins.` : "It's a tie.";
    const words = fault
      ? `${fault.is_of_pack ? "Not judged" : "Your script stopped"}: ${fault.message}`
      : `${lead}${draws > 0 ? ` ${count(draws, "match", "matches")} drawn.` : ""}`;
    this.score(String(wins), String(losses), rival, words);
    this.matches.show({ contest, outcome });
  }

  /** For a level with one player, which each plays alone. */
  private async race(own: Contest, rival: Contestant, run: (contest: Contest) => Promise<LevelOutcome>) {
    const theirs = { ...own, player: rival, spectating: true };
    this.matches.show({ contest: own });
    const [mine, other] = await Promise.all([run(own), run(theirs)]);
    const isAhead = (a: LevelOutcome, b: LevelOutcome) => !!a.rank && (!b.rank || isBetter(a.rank, b.rank));
    const lead = isAhead(mine, other) ? "You win!" : isAhead(other, mine) ? `${rival.name} wins.` : "It's a tie.";
    const watch = (contest: Contest, outcome: LevelOutcome, words: string) =>
      button("link", () => this.matches.show({ contest, outcome }), words);
    const figure = ({ mean_score: score }: LevelOutcome) => String(Number(decimal(score)));
    this.score(
      figure(mine),
      figure(other),
      rival,
      `${lead} Each plays alone, for points. Watch `,
      watch(own, mine, "yours"),
      " or ",
      watch(theirs, other, "theirs"),
      ".",
    );
    this.matches.show({ contest: own, outcome: mine });
  }

  private score(own: string, theirs: string, rival: Contestant, ...words: Child[]): void {
    const side = (className: string, name: string, figure: string) =>
      el("span", `side ${className}`, el("bdi", {}, name), " ", el("b", {}, figure));
    fill(
      this.board,
      el("p", "sides", side("own", "You", own), picture("sword"), side("rival", rival.name, theirs)),
      el("p", "lead", ...words),
      this.course.budget && el("p", "uncounted", "With other limits than the pack's."),
    );
  }
}
