import { hourMs } from "#values/dates";
import type { MessageRow } from "./message";
import type { momoLinks } from "./tables";

export type ChainLink = typeof momoLinks.$inferSelect;

export type Movement = Pick<
  MessageRow,
  "balancePesewas" | "changePesewas" | "amountPesewas" | "feePesewas" | "sentAt"
>;

/** The links to add, and the ids of the other messages whose trust changes. */
export interface ChainExtension {
  added: ChainLink[];
  /** Messages in an unknown wording that the balances show to be money received. */
  incoming: number[];
  ignored: number[];
  repeated: number[];
  forks: number[];
  /** Messages that a fork leaves unproven, whether they were held or already trusted. */
  unprovenByFork: number[];
}

/**
 * How much earlier than the last link a message may have been sent. Networks do not always send in order, but
 * a forged balance could fit by chance hours later.
 */
const maxOutOfOrderMs = hourMs;

/**
 * Extends a chain through the held messages. Only the last trusted balance can be followed, so one false
 * message cannot vouch for another. `links` are newest first and `held` oldest first. `sameId` are the
 * trusted messages that share a transaction id with a held one, and `reversals` are the reversal messages
 * that no balance reflects yet.
 */
export function extendChain(
  links: ChainLink[],
  held: MessageRow[],
  { sameId, reversals }: { sameId: MessageRow[]; reversals: MessageRow[] },
): ChainExtension {
  const extension: ChainExtension = {
    added: [],
    incoming: [],
    ignored: [],
    repeated: [],
    forks: [],
    unprovenByFork: [],
  };
  let head = links[0];
  if (!head) return extension;
  const start = links.findIndex(({ kind }) => kind === "entered");
  const chain = links.slice(0, start < 0 ? undefined : start + 1).reverse();
  const trusted = [...sameId];
  const withSameId = ({ paymentKey, kind }: MessageRow): MessageRow[] =>
    trusted.filter((other) => paymentKey !== null && other.paymentKey === paymentKey && other.kind === kind);
  const isCopy = (message: MessageRow): boolean =>
    withSameId(message).some(
      (other) =>
        other.balancePesewas === message.balancePesewas && other.amountPesewas === message.amountPesewas,
    );
  const isRepeat = (message: MessageRow): boolean =>
    message.kind === "received" && withSameId(message).length > 0;

  const waiting = new Set(held.toSorted((a, b) => a.sentAt - b.sentAt));
  const hadEnded = head.kind === "fork";
  const nextAfter = (link: ChainLink): MessageRow | undefined =>
    [...waiting].find((one) => follows(one, link) && !isCopy(one) && !isRepeat(one));
  while (!hadEnded) {
    const unreflected = reversals.filter(
      ({ reversalId }) => !trusted.some((one) => one.reversalId === reversalId),
    );
    const continuation: Continuation | undefined = continuationsFrom(head, unreflected).find(({ end }) =>
      nextAfter(end),
    );
    const next: MessageRow | undefined = continuation && nextAfter(continuation.end);
    if (!continuation || !next) break;
    if (isUnknownIncoming(next, continuation.end)) extension.incoming.push(next.id);
    head = linkAfter(continuation.end, "followed", next);
    extension.added.push(...continuation.links, head);
    chain.push(...continuation.links, head);
    trusted.push(...continuation.messages);
    trusted.push(next);
    waiting.delete(next);
  }

  // The links that already have a successor, where a second one is a fork. A link before an admin's
  // confirmation does not count: the confirmation skipped a gap, and the missing message may still arrive.
  const withSuccessor = hadEnded ? [] : chain.filter((_, place) => chain[place + 1]?.kind === "followed");
  const unproven: number[] = [];
  for (const message of waiting) {
    // A balance enquiry that repeats a trusted balance adds nothing, however late it comes.
    const isEnquiry =
      !message.changePesewas && chain.some((link) => link.balancePesewas === message.balancePesewas);
    if (isCopy(message) || isEnquiry) extension.ignored.push(message.id);
    else if (isRepeat(message)) extension.repeated.push(message.id);
    else if (withSuccessor.some((link) => follows(message, link))) extension.forks.push(message.id);
    else unproven.push(message.id);
  }

  const fork = held.find(({ id }) => id === extension.forks[0]);
  if (fork) {
    extension.added.push(linkAfter(head, "fork", fork));
    extension.unprovenByFork = [...messagesThatFollowed(chain), ...unproven];
  } else if (hadEnded) extension.unprovenByFork = unproven;
  return extension;
}

type Continuation = { messages: MessageRow[]; links: ChainLink[]; end: ChainLink };

/**
 * The balances that the next message may follow from. A reversal's message states no balance, so they are the
 * last balance as it is, less one reversal, or less all of them. Only the next message shows that the money
 * has left.
 */
function continuationsFrom(last: ChainLink, reversals: MessageRow[]): Continuation[] {
  const due = reversals.filter(
    ({ kind, sentAt }) => kind === "withheld" || sentAt >= last.at - maxOutOfOrderMs,
  );
  return [[], ...due.map((text) => [text]), due].map((messages) => {
    let end = last;
    const links = messages.map(({ id, amountPesewas }) => {
      const balancePesewas = end.balancePesewas - (amountPesewas ?? 0);
      end = { ...end, number: end.number + 1, kind: "followed", messageId: id, balancePesewas };
      return end;
    });
    return { messages, links, end };
  });
}

export function messagesThatFollowed(links: ChainLink[]): number[] {
  return links.flatMap(({ kind, messageId }) => (kind === "followed" && messageId !== null ? messageId : []));
}

export function linkAfter(last: ChainLink, kind: ChainLink["kind"], message: MessageRow): ChainLink {
  const balancePesewas = message.balancePesewas ?? last.balancePesewas + (message.changePesewas ?? 0);
  return {
    ...last,
    number: last.number + 1,
    kind,
    messageId: message.id,
    balancePesewas,
    at: message.sentAt,
  };
}

export function follows(movement: Movement, link: ChainLink): boolean {
  const { balancePesewas, sentAt } = movement;
  if (!changesOf(movement).some((change) => balancePesewas === link.balancePesewas + change)) return false;
  // An entered balance is timed by the shop's clock, which may differ from the network's.
  return link.kind === "entered" || sentAt >= link.at - maxOutOfOrderMs;
}

/** Whether a message in an unknown wording, which follows from this link, raised the balance. */
export function isUnknownIncoming({ changePesewas, balancePesewas }: Movement, link: ChainLink): boolean {
  return changePesewas === null && (balancePesewas ?? 0) > link.balancePesewas;
}

/** The changes of balance that a message could mean. If its wording gives no direction, it may be either. */
function changesOf({ changePesewas, amountPesewas, feePesewas }: Movement): number[] {
  if (changePesewas !== null || !amountPesewas) return changePesewas ? [changePesewas] : [];
  const moneyIn = isPlausibleFee(amountPesewas, feePesewas) ? [amountPesewas - feePesewas] : [];
  return [-amountPesewas - feePesewas, ...moneyIn];
}

/**
 * The chain proves only the net change, so a large stated fee could disguise any amount. Networks charge a
 * receiver a few per cent at most.
 */
export function isPlausibleFee(amountPesewas: number, feePesewas: number): boolean {
  return feePesewas * 100 <= amountPesewas * 5;
}
