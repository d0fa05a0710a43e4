import type { DraftOrder } from "./draft-order";
import { byMessage, type Entry, mayBeDifferentSenders } from "./entries";

/** The line that last named a network, and whether that network certainly applies to the lines after it. */
type Heading = { entry: Entry | undefined; isSure: boolean };

/** Gives one sender's orders the networks of their headings. `preface` is a heading above the whole chat. */
export function applyHeadings(entries: Entry[], preface: Entry | undefined): void {
  let heading: Heading = { entry: preface, isSure: !preface?.wordCount };
  let lastOrder: DraftOrder | undefined;
  for (const message of byMessage(entries)) {
    const relevant = message.filter(({ role, orders }) => role === "heading" || orders[0]?.phone);
    const order = relevant.findLast(({ orders }) => orders[0])?.orders.at(-1);
    // In a filled-in form, each network comes below its order, so the message is read from the bottom up.
    if (relevant[0]?.role !== "heading" && relevant.at(-1)?.role === "heading")
      applyInOrder(message.toReversed(), heading, true);
    else heading = applyInOrder(message, heading, false);
    // A message that only names a network may be about the sender's last order, as well as the next.
    const named = message.find(({ role, networks, doubt }) => role !== "size" && networks[0] && !doubt);
    if (named && lastOrder && !order) setNetwork(lastOrder, named, false);
    lastOrder = order ?? lastOrder;
    if (lastOrder && heading.entry !== preface) heading.isSure = false;
  }
}

/** Applies each heading to the lines after it. Returns the heading that carries over to the next message. */
function applyInOrder(lines: Entry[], above: Heading, areBelow: boolean): Heading {
  let { entry: heading, isSure } = above;
  lines.forEach((line, place) => {
    const { role, networks, wordCount } = line;
    // "Telecel 10GB" is a heading for the orders under it, unless it is the size for a number above.
    const isSizeHeading = role === "size" && networks[0] && lines[place - 1]?.role !== "number";
    if (role === "heading" || isSizeHeading)
      [heading, isSure] = [line, !isSizeHeading && !areBelow && wordCount === 0 && !/\bi\b/.test(line.shape)];
    else if (role === "remark" && networks.some((named) => named !== heading?.networks[0])) isSure = false;
    const isInDoubt = heading ? mayBeDifferentSenders(heading, line) : line.from.lacksNetwork;
    for (const order of line.orders) setNetwork(order, heading, isSure && !isInDoubt);
  });
  return heading?.role === "size" ? above : { entry: heading, isSure };
}

function setNetwork(order: DraftOrder, heading: Entry | undefined, isSure: boolean): void {
  if (order.networks.length > 0) return;
  order.networks = heading?.networks ?? [];
  order.isNetworkUnsure = !isSure;
}

/** A remark such as "Already sent:" flags the orders under it or, in a chat, all those in its message. */
export function spreadDoubts(entries: Entry[]): void {
  const carried: Entry["doubt"][] = ["cancelled", "sent", "denial", "notData"];
  const isCarried = ({ role, doubt, wordCount, shape }: Entry) =>
    role === "remark" && carried.includes(doubt) && (wordCount <= 2 || /these|following|below/.test(shape));
  for (const message of byMessage(entries)) {
    let doubt = message[0]?.from.message?.sender ? message.find(isCarried)?.doubt : undefined;
    for (const entry of message) {
      if (entry.role === "remark" && /\b(?:new|now|today|pending|these)\b/.test(entry.shape))
        doubt = undefined;
      if (isCarried(entry)) doubt = entry.doubt;
      for (const order of entry.orders) order.doubt ??= doubt;
    }
  }
}
