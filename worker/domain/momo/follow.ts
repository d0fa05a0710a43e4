import type { MessageRow } from "./message";
import type { momoLinks } from "./tables";

type Link = typeof momoLinks.$inferSelect;

/** The new links, and the ids of the held messages whose standing changes otherwise. */
export interface Followed {
  added: Link[];
  ignored: number[];
  repeated: number[];
  forks: number[];
}

/**
 * Walks a chain forward through the held messages. Only its last balance can be followed, so a
 * false message proves nothing for the next one. `links` are newest first and `held` oldest first;
 * `namesakes` are the trusted messages that share a transaction id with a held one.
 */
export function followChain(links: Link[], held: MessageRow[], namesakes: MessageRow[]): Followed {
  const followed: Followed = { added: [], ignored: [], repeated: [], forks: [] };
  let head = links[0];
  if (!head) return followed;
  const start = links.findIndex(({ messageId }) => messageId === null);
  const known = new Set(links.slice(0, start < 0 ? undefined : start + 1).map((link) => link.balancePesewas));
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

  const waiting = new Set(held);
  for (;;) {
    const last: Link = head;
    const next = [...waiting].find(
      (one) =>
        one.changePesewas && balanceBefore(one) === last.balancePesewas && !isCopy(one) && !isRepeat(one),
    );
    if (!next) break;
    const balancePesewas = next.balancePesewas ?? 0;
    head = { ...last, number: last.number + 1, messageId: next.id, balancePesewas, at: next.sentAt };
    followed.added.push(head);
    known.add(balancePesewas);
    trusted.push(next);
    waiting.delete(next);
  }

  for (const message of waiting) {
    const fitsEarlier = known.has(balanceBefore(message));
    // An enquiry that states a trusted balance is no news, however late it comes.
    if (isCopy(message) || (fitsEarlier && !message.changePesewas)) followed.ignored.push(message.id);
    else if (isRepeat(message)) followed.repeated.push(message.id);
    else if (fitsEarlier && message.trust !== "fork") followed.forks.push(message.id);
  }
  return followed;
}

function balanceBefore({ balancePesewas, changePesewas }: MessageRow): number {
  return (balancePesewas ?? Number.NaN) - (changePesewas ?? 0);
}
