import { hourMs } from "#values/dates";
import type { MessageRow } from "./message";
import type { momoLinks } from "./tables";

export type Link = typeof momoLinks.$inferSelect;

export type Movement = Pick<
  MessageRow,
  "balancePesewas" | "changePesewas" | "amountPesewas" | "feePesewas" | "sentAt"
>;

/** The new links, and the ids of the messages whose standing changes otherwise. */
export interface Followed {
  added: Link[];
  /** Those of unknown wording that the chain shows to be money in. */
  risen: number[];
  ignored: number[];
  repeated: number[];
  forks: number[];
  /** Those that a fork has left with no proof, whether they were held or had followed. */
  stranded: number[];
}

/** Networks do not always send their texts in order, but a guess that fits hours later is still a guess. */
const disorderMs = hourMs;

/**
 * Walks a chain forward through the held messages. Only its last balance can be followed, so a
 * false message proves nothing for the next one. `links` are newest first and `held` oldest first;
 * `namesakes` are the trusted messages that share a transaction id with a held one, and
 * `reversals` are the texts of reversals that no balance has yet shown.
 */
export function followChain(
  links: Link[],
  held: MessageRow[],
  { namesakes, reversals }: { namesakes: MessageRow[]; reversals: MessageRow[] },
): Followed {
  const followed: Followed = { added: [], risen: [], ignored: [], repeated: [], forks: [], stranded: [] };
  let head = links[0];
  if (!head) return followed;
  const start = links.findIndex(({ kind }) => kind === "entered");
  const chain = links.slice(0, start < 0 ? undefined : start + 1).reverse();
  const trusted = [...namesakes];
  const twinsOf = ({ paymentKey, kind }: MessageRow): MessageRow[] =>
    trusted.filter((other) => paymentKey !== null && other.paymentKey === paymentKey && other.kind === kind);
  const isCopy = (message: MessageRow): boolean =>
    twinsOf(message).some(
      (twin) =>
        twin.balancePesewas === message.balancePesewas && twin.amountPesewas === message.amountPesewas,
    );
  const isRepeat = (message: MessageRow): boolean =>
    message.kind === "received" && twinsOf(message).length > 0;

  const waiting = new Set(held.toSorted((a, b) => a.sentAt - b.sentAt));
  const hadEnded = head.kind === "fork";
  const nextAfter = (link: Link): MessageRow | undefined =>
    [...waiting].find((one) => follows(one, link) && !isCopy(one) && !isRepeat(one));
  while (!hadEnded) {
    const unshown = reversals.filter(
      ({ reversalId }) => !trusted.some((one) => one.reversalId === reversalId),
    );
    const step: Step | undefined = stepsFrom(head, unshown).find(({ end }) => nextAfter(end));
    const next: MessageRow | undefined = step && nextAfter(step.end);
    if (!step || !next) break;
    if (isUnknownRise(next, step.end)) followed.risen.push(next.id);
    head = linkAfter(step.end, "followed", next);
    followed.added.push(...step.links, head);
    chain.push(...step.links, head);
    trusted.push(...step.texts);
    trusted.push(next);
    waiting.delete(next);
  }

  // An admin's confirmation steps over a gap, and the message that was missing there contradicts nothing.
  const spent = hadEnded ? [] : chain.filter((_, place) => chain[place + 1]?.kind === "followed");
  const unproven: number[] = [];
  for (const message of waiting) {
    // An enquiry that states a trusted balance is no news, however late it comes.
    const isEnquiry =
      !message.changePesewas && chain.some((link) => link.balancePesewas === message.balancePesewas);
    if (isCopy(message) || isEnquiry) followed.ignored.push(message.id);
    else if (isRepeat(message)) followed.repeated.push(message.id);
    else if (spent.some((link) => follows(message, link))) followed.forks.push(message.id);
    else unproven.push(message.id);
  }

  const fork = held.find(({ id }) => id === followed.forks[0]);
  if (fork) {
    followed.added.push(linkAfter(head, "fork", fork));
    followed.stranded = [...messagesThatFollowed(chain), ...unproven];
  } else if (hadEnded) followed.stranded = unproven;
  return followed;
}

type Step = { texts: MessageRow[]; links: Link[]; end: Link };

/**
 * A reversal's text states no balance, so the next message may follow from the last balance as it is, less
 * one reversal, or less all of them. Only that message shows that the money has left.
 */
function stepsFrom(last: Link, reversals: MessageRow[]): Step[] {
  const due = reversals.filter(({ kind, sentAt }) => kind === "withheld" || sentAt >= last.at - disorderMs);
  return [[], ...due.map((text) => [text]), due].map((texts) => {
    let end = last;
    const links = texts.map(({ id, amountPesewas }) => {
      const balancePesewas = end.balancePesewas - (amountPesewas ?? 0);
      end = { ...end, number: end.number + 1, kind: "followed", messageId: id, balancePesewas };
      return end;
    });
    return { texts, links, end };
  });
}

export function messagesThatFollowed(links: Link[]): number[] {
  return links.flatMap(({ kind, messageId }) => (kind === "followed" && messageId !== null ? messageId : []));
}

export function linkAfter(last: Link, kind: Link["kind"], message: MessageRow): Link {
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

export function follows(movement: Movement, link: Link): boolean {
  const { balancePesewas, sentAt } = movement;
  if (!changesOf(movement).some((change) => balancePesewas === link.balancePesewas + change)) return false;
  // An entered balance has the shop's time, which the network's clock need not agree with.
  return link.kind === "entered" || sentAt >= link.at - disorderMs;
}

/** For a message that follows from this link. */
export function isUnknownRise({ changePesewas, balancePesewas }: Movement, link: Link): boolean {
  return changePesewas === null && (balancePesewas ?? 0) > link.balancePesewas;
}

/** A message offers one amount. Where its wording does not say which way that went, it may be either. */
function changesOf({ changePesewas, amountPesewas, feePesewas }: Movement): number[] {
  if (changePesewas !== null || !amountPesewas) return changePesewas ? [changePesewas] : [];
  const moneyIn = isModestFee(amountPesewas, feePesewas) ? [amountPesewas - feePesewas] : [];
  return [-amountPesewas - feePesewas, ...moneyIn];
}

/** The chain proves the change, and a stated fee could hide any gap. Networks charge a receiver a few per cent at most. */
export function isModestFee(amountPesewas: number, feePesewas: number): boolean {
  return feePesewas * 100 <= amountPesewas * 5;
}
