import type { Entry } from "./entries";

/**
 * Gives each of one sender's orders that names no network its heading's. When a list starts with an
 * order and ends with a network, as a filled-in form does, each network belongs to what is above it.
 */
export function applyHeadings(entries: Entry[], preface: Entry | undefined): void {
  const telling = entries.filter(({ role, orders }) => role === "heading" || orders[0]?.phone);
  const areBelow = telling[0]?.role !== "heading" && telling.at(-1)?.role === "heading";
  const firstOrder = telling.find(({ role }) => role !== "heading");
  let [heading, isUnsure] = [areBelow ? undefined : preface, areBelow];

  for (const entry of areBelow ? entries.toReversed() : entries) {
    if (entry.role === "heading") [heading, isUnsure] = [entry, areBelow];
    // A remark that names another network may start another section.
    if (entry.role === "remark" && entry.networks.some((named) => named !== heading?.networks[0]))
      isUnsure = true;
    // In a chat, a heading is sure for its own message, or for the one that brings its sender's first order.
    const [own, headed] = [entry.from.message, heading?.from.message];
    const isFirst = own?.sender && own === firstOrder?.from.message && !own.isAfterPause;
    for (const order of entry.orders.filter(({ networks }) => networks.length === 0)) {
      order.networks = heading?.networks ?? [];
      order.isNetworkUnsure = isUnsure || (!!headed && headed !== own && !isFirst);
    }
  }
}
