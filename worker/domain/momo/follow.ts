import { hourMs } from "#values/dates";
import type { MessageRow } from "./message";
import type { momoLinks } from "./tables";

export type Link = typeof momoLinks.$inferSelect;

export type Movement = Pick<MessageRow, "balancePesewas" | "changePesewas" | "sentAt">;

/** The new links, and the ids of the messages whose standing changes otherwise. */
export interface Followed {
  added: Link[];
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
 * `namesakes` are the trusted messages that share a transaction id with a held one.
 */
export function followChain(links: Link[], held: MessageRow[], namesakes: MessageRow[]): Followed {
  const followed: Followed = { added: [], ignored: [], repeated: [], forks: [], stranded: [] };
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
  while (!hadEnded) {
    const last: Link = head;
    const next = [...waiting].find((one) => follows(one, last) && !isCopy(one) && !isRepeat(one));
    if (!next) break;
    head = linkAfter(last, "followed", next);
    followed.added.push(head);
    chain.push(head);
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

export function follows({ balancePesewas, changePesewas, sentAt }: Movement, link: Link): boolean {
  if (!changePesewas || balancePesewas !== link.balancePesewas + changePesewas) return false;
  // An entered balance has the shop's time, which the network's clock need not agree with.
  return link.kind === "entered" || sentAt >= link.at - disorderMs;
}
