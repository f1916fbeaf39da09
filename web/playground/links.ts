/** What a page's address can carry: a script in its fragment, which no server sees, and a pack's URL. */

import { deflate, fromBase64, inflate, readAll, toBase64 } from "./bytes.ts";
import { Refusal } from "./engine/pool.ts";
import type { ScriptFile } from "./engine/tasks.ts";
import { MOST_BYTES } from "./files.ts";
import { areFiles } from "./storage/entries.ts";
import { updateTab } from "./storage/tab.ts";

/** A link that has been sent must open in every later release. */
const FORMAT = 1;
/** Several times the largest script that plays. */
const MOST_LINK_BYTES = 2 << 20;

const FETCH_MS = 60_000;

export interface Shared {
  /** The pack's name. */
  pack: string;
  level: string;
  files: ScriptFile[];
}

export const isHosted = location.protocol.startsWith("http");

export async function linkTo(shared: Shared): Promise<string> {
  const packed = await deflate(new TextEncoder().encode(JSON.stringify({ format: FORMAT, ...shared })), "deflate");
  const text = toBase64(packed).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${withoutFragment()}#script=${text}`;
}

/** Takes the script out of the address, so that a reload does not open it over later work. */
export async function takeShared(): Promise<Shared | undefined> {
  const text = new URLSearchParams(location.hash.slice(1)).get("script");
  if (text === null) return undefined;
  updateTab({}, withoutFragment());
  let shared: (Partial<Shared> & { format?: number }) | null = null;
  try {
    const packed = fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
    shared = JSON.parse(new TextDecoder().decode(await inflate(packed, "deflate", MOST_LINK_BYTES))) as typeof shared;
  } catch {
    // Refused below.
  }
  const { format, pack, level, files } = (shared ?? {}) as Partial<Shared> & { format?: number };
  if (Number(format) > FORMAT) throw new Refusal("this link is from a newer playground; ask for the script as a file");
  if (!areFiles(files) || typeof pack !== "string" || typeof level !== "string") {
    throw new Refusal("the script in this link is cut short or damaged; ask for the link again, or for the file");
  }
  return { pack, level, files };
}

export function packUrl(): string | null {
  return new URLSearchParams(location.search).get("pack");
}

/** The only request that the page ever makes. */
export async function fetchPack(address: string): Promise<File> {
  const refusal = (why: string) =>
    new Refusal(`the pack at ${address} did not load: ${why}; download its zip, and drop that on this page`);
  let response: Response;
  let name: string;
  try {
    const url = new URL(address, location.href);
    name = decodeURIComponent(url.pathname.split("/").pop() || "pack.zip");
    response = await fetch(url, {
      referrerPolicy: "no-referrer",
      cache: "no-cache",
      signal: AbortSignal.timeout(FETCH_MS),
    });
  } catch {
    throw refusal("it can't be reached, or its site does not let other pages read it");
  }
  if (!response.ok || !response.body) throw refusal(`its site answered ${response.status}`);
  const bytes = await readAll(response.body, MOST_BYTES).catch((error: Error) =>
    Promise.reject(refusal(error.message)),
  );
  return new File([bytes], name);
}

function withoutFragment(): string {
  return location.href.replace(/#.*/, "");
}
