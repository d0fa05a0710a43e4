import type { Doubt } from "./doubts";
import { byMessage, type Entry } from "./entries";
import { findNames, type Name } from "./find-names";

/** Doubts about the bundle alone. With any other, the line's words are a remark and not a name. */
const aboutBundle: (Doubt | undefined)[] = [undefined, "multipleBundles", "unclearSize", "unknownNetwork"];
/** `10:15 Kofi:` starts a message, in a chat whose stamps have no format that is known. */
const stampAndSender = /^[^:]{0,20}\d:\d\d(?::\d\d)?[^:\d]{1,40}:/;
/** No name's line is longer. */
const maxNameLineLength = 80;
/** With more, the line is prose. */
const maxWordsPerOrder = 12;

/** Gives one sender's orders their customers' names. It changes nothing else about them. */
export function nameCustomers(entries: Entry[]): void {
  for (const message of byMessage(entries)) {
    const withOrders = message.filter(hasOrder);
    withOrders.forEach(nameFromOwnLine);
    if (withOrders.every(({ from, orders }) => !from.isRow && !orders[1] && !orders[0]?.customer))
      nameFromOtherLines(message);
  }
}

function hasOrder({ orders }: Entry): boolean {
  return orders[0]?.phone !== undefined;
}

function nameFromOwnLine(entry: Entry): void {
  const { from, orders } = entry;
  const names = from.isRow ? [] : namesIn(entry);
  // Several orders on a line get names only if each has one, all before their numbers or all after.
  const offset = names[0]?.phonesBefore ?? 0;
  const isOneEach =
    names.length === orders.length && names.every(({ phonesBefore }, at) => phonesBefore === at + offset);
  orders.forEach((order, at) => {
    const name = orders[1] ? isOneEach && names[at] : likeliest(names);
    order.customer = name ? name.text : from.customer;
  });
}

/** Names on lines of their own count only if they alternate with the orders, so a title names nobody. */
function nameFromOtherLines(message: Entry[]): void {
  const lines = message.flatMap((entry): (Entry | string)[] =>
    hasOrder(entry) ? [entry] : nameAlone(entry),
  );
  const names = lines.filter((line) => typeof line === "string");
  const alternates = lines.every((line, at) => typeof line !== typeof lines[at + 1]);
  if (!alternates || 2 * names.length !== lines.length) return;
  message.filter(hasOrder).forEach(({ orders: [order] }, at) => {
    if (order) order.customer = names[at];
  });
}

/** The name in `Kofi Mensah`, `Name: Kofi` or `2GB for Kofi`. Line 0 is a sheet's own name. */
function nameAlone(entry: Entry): string[] {
  const { body, line } = entry.from;
  const name = line > 0 && body.length <= maxNameLineLength && likeliest(namesIn(entry));
  if (!name) return [];
  const isWholeLine = /^\p{Lu}/u.test(name.text) && !/\p{L}/u.test(body.replace(name.text, ""));
  const isLabelled =
    name.isIntroduced && (entry.role === "size" || /^(?:customer|client|name)/.test(entry.shape));
  return isWholeLine || isLabelled ? [name.text] : [];
}

function namesIn({ from, wordCount, doubt, orders }: Entry): Name[] {
  if (wordCount > maxWordsPerOrder * Math.max(orders.length, 1)) return [];
  return wordCount > 0 && aboutBundle.includes(doubt) ? findNames(from.body.replace(stampAndSender, "")) : [];
}

function likeliest(names: Name[]): Name | undefined {
  return names.find(({ isIntroduced }) => isIntroduced) ?? names[0];
}
