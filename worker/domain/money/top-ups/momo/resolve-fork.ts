// Balances recur, so real messages that arrive out of order can look like a fork. The network's time stamps
// tell the two apart: sorted by the time they were sent, real messages form one unbroken sequence.
import { type ChainLink, follows, isUnknownIncoming, type Movement } from "./extend-chain";
import type { MessageRow } from "./message";

export interface ForkResolution {
  /** The link that continues the chain from the end of that sequence. */
  link: ChainLink;
  /** The unproven messages that are in the sequence. */
  proven: number[];
  /** Those of them in an unknown wording that the sequence shows to be money received. */
  incoming: number[];
}

type Entry = Movement & { id: number | null; isNeeded: boolean; isIncoming?: boolean; isInferred?: boolean };

/**
 * Finds whether late messages explain the fork at the chain's end. Anything that a forger sends after seeing
 * the chain stop is later than both branches, and so explains nothing. `links` are newest first. `reversals`
 * are the reversal messages that no balance reflects yet, and one of them may be part of the sequence.
 *
 * A known limit: a forged payment out that restores the balance, and is stamped before the real message,
 * does explain the fork. Only the daily ceiling and the owner's own statement guard against that.
 */
export function findForkResolution(
  links: ChainLink[],
  unproven: MessageRow[],
  reversals: MessageRow[],
): ForkResolution | undefined {
  const withReversals = reversals.map((text) => [
    ...unproven,
    { ...text, changePesewas: -(text.amountPesewas ?? 0) },
  ]);
  return [unproven, ...withReversals].map((messages) => explainFork(links, messages)).find(Boolean);
}

function explainFork([fork, ...earlier]: ChainLink[], unproven: MessageRow[]): ForkResolution | undefined {
  const forked = unproven.find(({ id }) => id === fork?.messageId);
  if (fork?.kind !== "fork" || !forked) return undefined;
  const others = unproven.filter((one) => one !== forked).map((one) => ({ ...one, isNeeded: false }));
  const needed: Entry[] = [{ ...forked, isNeeded: true }];
  for (const [place, start] of earlier.entries()) {
    // The sort is stable, so a message with the same time as a needed one does not come before it.
    const sequence = sequenceFrom(
      start,
      [...needed, ...others].toSorted((a, b) => a.sentAt - b.sentAt),
    );
    const last = sequence?.at(-1);
    if (sequence && last) {
      const end = { balancePesewas: last.balancePesewas ?? 0, at: last.sentAt };
      const messageId = sequence.find(({ isInferred }) => isInferred)?.id ?? null;
      const link: ChainLink = { ...fork, ...end, number: fork.number + 1, kind: "rejoined", messageId };
      const idsOf = (entries: Entry[]): number[] => entries.flatMap(({ id }) => id ?? []);
      return {
        link,
        proven: idsOf(sequence),
        incoming: idsOf(sequence.filter(({ isIncoming }) => isIncoming)),
      };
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

/** The entries that follow one another up to the last needed one. Undefined if a needed one does not fit. */
function sequenceFrom(start: ChainLink, entries: Entry[]): Entry[] | undefined {
  const sequence: Entry[] = [];
  let last = start;
  for (const stated of entries.slice(0, entries.findLastIndex(({ isNeeded }) => isNeeded) + 1)) {
    // A reversal states no balance, so one is inferred for it, which the next entry must confirm.
    const balancePesewas = stated.balancePesewas ?? last.balancePesewas + (stated.changePesewas ?? 0);
    const entry = { ...stated, balancePesewas, isInferred: stated.balancePesewas === null };
    if (follows(entry, last)) {
      sequence.push({ ...entry, isIncoming: isUnknownIncoming(entry, last) });
      last = { ...last, kind: "followed", balancePesewas, at: entry.sentAt };
    } else if (entry.isNeeded) return undefined;
  }
  return sequence;
}
