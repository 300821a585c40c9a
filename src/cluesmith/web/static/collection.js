// A publisher's own puzzles: `puzzles.jsonl`, beside the static site's page.

import { ask } from "./api.js";
import { warn } from "./dom.js";
import { base64Of } from "./files.js";

/** The date where the reader is, as in 2027-01-31. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Those that are on offer today, the latest first. */
export async function published() {
  if (!document.querySelector('meta[name="cluesmith-engine"][content="browser"]')) return [];
  const response = await fetch("puzzles.jsonl", { cache: "no-cache" }).catch(() => null);
  const file = response?.ok && (await response.blob());
  if (!file || !file.size) return [];
  const request = { file: await base64Of(file), today: today() };
  const { puzzles, faults } = await ask("collection", request);
  if (faults.length) warn(`This site's puzzles.jsonl has a fault: ${faults[0]}.`);
  return puzzles;
}
