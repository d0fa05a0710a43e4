// Balances recur, so honest texts that arrive out of order can look like a fork. The network's own
// times tell the two apart: honest ones make a single line in the order in which they were sent.
import { follows, isUnknownRise, type Link, type Movement } from "./follow";
import type { MessageRow } from "./message";

export interface Rejoined {
  /** It carries the chain on from the end of that line. */
  link: Link;
  /** The unproven messages that the line runs through. */
  proven: number[];
  /** Those of them whose wording is unknown, and which the line shows to be money in. */
  risen: number[];
}

type Entry = Movement & { id: number | null; isNeeded: boolean; hasRisen?: boolean; isInferred?: boolean };

/**
 * Finds whether late messages explain the fork at the chain's end. Whatever a forger sends on seeing
 * the stop comes after both branches, and so explains nothing. `links` are newest first, and
 * `reversals` are the texts of reversals that no balance has yet shown, of which one may be part of the line.
 */
export function rejoinChain(
  links: Link[],
  unproven: MessageRow[],
  reversals: MessageRow[],
): Rejoined | undefined {
  const withReversals = reversals.map((text) => [
    ...unproven,
    { ...text, changePesewas: -(text.amountPesewas ?? 0) },
  ]);
  return [unproven, ...withReversals].map((messages) => explainFork(links, messages)).find(Boolean);
}

function explainFork([fork, ...earlier]: Link[], unproven: MessageRow[]): Rejoined | undefined {
  const forked = unproven.find(({ id }) => id === fork?.messageId);
  if (fork?.kind !== "fork" || !forked) return undefined;
  const others = unproven.filter((one) => one !== forked).map((one) => ({ ...one, isNeeded: false }));
  const needed: Entry[] = [{ ...forked, isNeeded: true }];
  for (const [place, start] of earlier.entries()) {
    // The sort is stable, so a message with the same time as a needed one does not come before it.
    const line = lineFrom(
      start,
      [...needed, ...others].toSorted((a, b) => a.sentAt - b.sentAt),
    );
    const last = line?.at(-1);
    if (line && last) {
      const end = { balancePesewas: last.balancePesewas ?? 0, at: last.sentAt };
      const messageId = line.find(({ isInferred }) => isInferred)?.id ?? null;
      const link: Link = { ...fork, ...end, number: fork.number + 1, kind: "rejoined", messageId };
      const idsOf = (entries: Entry[]): number[] => entries.flatMap(({ id }) => id ?? []);
      return { link, proven: idsOf(line), risen: idsOf(line.filter(({ hasRisen }) => hasRisen)) };
    }
    const before = earlier[place + 1];
    if (start.kind !== "followed" || !before) break;
    const { balancePesewas, at: sentAt } = start;
    const changePesewas = balancePesewas - before.balancePesewas;
    const movement = { balancePesewas, changePesewas, amountPesewas: null, feePesewas: 0, sentAt };
    needed.unshift({ ...movement, id: null, isNeeded: true });
  }
  return undefined;
}

/** The entries that follow one another up to the last needed one, unless a needed one does not fit. */
function lineFrom(start: Link, entries: Entry[]): Entry[] | undefined {
  const line: Entry[] = [];
  let last = start;
  for (const stated of entries.slice(0, entries.findLastIndex(({ isNeeded }) => isNeeded) + 1)) {
    // A reversal states no balance, so its own is worked out, and the next entry must bear it out.
    const balancePesewas = stated.balancePesewas ?? last.balancePesewas + (stated.changePesewas ?? 0);
    const entry = { ...stated, balancePesewas, isInferred: stated.balancePesewas === null };
    if (follows(entry, last)) {
      line.push({ ...entry, hasRisen: isUnknownRise(entry, last) });
      last = { ...last, kind: "followed", balancePesewas, at: entry.sentAt };
    } else if (entry.isNeeded) return undefined;
  }
  return line;
}
