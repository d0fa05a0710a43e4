import { groupBy } from "#values/group-by";
import { readChat } from "./chat";
import { flagCorrections, flagRepeats } from "./corrections";
import type { DraftOrder } from "./draft-order";
import { readEntries } from "./entries";
import { applyHeadings, spreadDoubts } from "./headings";
import type { Line } from "./line";
import { pairHalves } from "./pair-halves";
import { readTables } from "./table";

/** Finds the orders in some lines. Returns undefined if there are more than `limit`. */
export function readLines(lines: Line[], limit: number): DraftOrder[] | undefined {
  const entries = readEntries(readTables(readChat(lines)), limit);
  if (!entries) return undefined;
  // Each sender's lines are a list of their own. A plain list is all one sender's.
  const bySender = groupBy(entries, ({ from }) => from.message?.sender);
  // A heading that is typed above a chat is for everyone in it.
  const chatStart = entries.findIndex(({ from }) => from.message?.sender);
  const preface = entries.slice(0, Math.max(chatStart, 0)).findLast(({ role }) => role === "heading");
  for (const [sender, own] of bySender) {
    pairHalves(own);
    applyHeadings(own, sender ? preface : undefined);
    spreadDoubts(own);
  }
  flagRepeats(entries);
  for (const own of bySender.values()) flagCorrections(own);
  const orders = entries.flatMap((entry) => entry.orders);
  if (!orders.some(({ phone, size }) => phone || size)) return [];
  return orders.length > limit ? undefined : orders;
}
