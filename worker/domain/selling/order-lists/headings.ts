import { byMessage, type Entry, mayBeOthers } from "./entries";
import type { Wanted } from "./wanted";

/** A network that was named above, and whether it is sure to be meant for what follows. */
type Heading = { entry: Entry | undefined; isSure: boolean };

/** Gives one sender's orders their headings' networks. `preface` is a heading above the whole chat. */
export function applyHeadings(entries: Entry[], preface: Entry | undefined): void {
  let heading: Heading = { entry: preface, isSure: !preface?.wordCount };
  let lastOrder: Wanted | undefined;
  for (const message of byMessage(entries)) {
    const telling = message.filter(({ role, orders }) => role === "heading" || orders[0]?.phone);
    const order = telling.findLast(({ orders }) => orders[0])?.orders.at(-1);
    // In a filled-in form, each network stands below its order.
    if (telling[0]?.role !== "heading" && telling.at(-1)?.role === "heading")
      readDown(message.toReversed(), heading, true);
    else heading = readDown(message, heading, false);
    // A message that only names a network may be about the sender's last order, as well as the next.
    const named = message.find(({ role, networks, doubt }) => role !== "size" && networks[0] && !doubt);
    if (named && lastOrder && !order) give(lastOrder, named, false);
    lastOrder = order ?? lastOrder;
    if (lastOrder && heading.entry !== preface) heading.isSure = false;
  }
}

/** Gives back the heading that holds for the sender's next message. */
function readDown(lines: Entry[], above: Heading, areBelow: boolean): Heading {
  let { entry: heading, isSure } = above;
  lines.forEach((line, place) => {
    const { role, networks, wordCount } = line;
    // "Telecel 10GB" heads the orders under it, unless it is the size of a number above.
    const headsSizes = role === "size" && networks[0] && lines[place - 1]?.role !== "number";
    if (role === "heading" || headsSizes)
      [heading, isSure] = [line, !headsSizes && !areBelow && wordCount === 0 && !/\bi\b/.test(line.shape)];
    else if (role === "remark" && networks.some((named) => named !== heading?.networks[0])) isSure = false;
    const isInDoubt = heading ? mayBeOthers(heading, line) : line.from.lacksNetwork;
    for (const order of line.orders) give(order, heading, isSure && !isInDoubt);
  });
  return heading?.role === "size" ? above : { entry: heading, isSure };
}

function give(order: Wanted, heading: Entry | undefined, isSure: boolean): void {
  if (order.networks.length > 0) return;
  order.networks = heading?.networks ?? [];
  order.isNetworkUnsure = !isSure;
}

/** A remark such as "Already sent:" puts the orders under it in doubt. In a chat, all those of its message. */
export function carryDoubts(entries: Entry[]): void {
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
