import { gbOf, portalMbOf } from "#values/batch-layouts";
import { groupBy } from "#values/group-by";
import { invalid, ok, type Result, refuse } from "#values/result";
import { adminsOnly, handlesOrders } from "../accounts/permissions";
import type { User } from "../accounts/user";
import { splitLines } from "../core/delimited";
import type { Shop } from "../core/shop";
import { type Size, scanLine } from "../order-lists/scan-line";
import { mayFail, readBatch } from "./batch";
import { type BatchLine, toLine } from "./view-batches";

export interface Matches {
  matched: BatchLine[];
  /** Orders that may be meant. A person chooses. */
  unsure: (BatchLine & { doubt: string })[];
  /** What was typed and names no order that can still fail. */
  unmatched: { typed: string; problem: string }[];
}

interface Pasted {
  typed: string;
  phone: Result<string>;
  sizes: Size[];
  saysDelivered: boolean;
}

/** A hundred characters for each order of the largest batch. */
const maxLength = 200_000;

/** A supplier's report often lists the bundles that arrived beside those that did not. */
const success = /^(?:delivered|success(?:ful(?:ly)?)?|completed?|done|sent)$/;
const failure = /^(?:not|never|t|fail\w*|error|invalid|except|but)$/;

/** Finds the orders that pasted numbers name. It changes nothing. */
export async function matchFailures(
  shop: Shop,
  admin: User,
  name: string,
  text: string,
): Promise<Result<Matches>> {
  if (!handlesOrders(admin)) return adminsOnly;
  if (text.length > maxLength) return refuse("too_large", "Paste at most 200,000 characters.", "numbers");
  const pasted = splitLines(text).flatMap(readLine);
  if (pasted.length === 0)
    return invalid("numbers", "No phone number was found. Paste numbers like 0240000001.");
  const found = await readBatch(shop.db, name);
  if (!found.ok) return found;

  const byReceiver = groupBy(found.value.members.map(toLine), (line) => line.receiver);
  const matched = new Set<BatchLine>();
  const doubts = new Map<BatchLine, string>();
  const problems = new Map<string, string>();
  for (const { typed, phone, sizes, saysDelivered } of pasted) {
    const own = phone.ok ? (byReceiver.get(phone.value) ?? []) : [];
    const sized = own.filter((line) => sizes.some((size) => isSizeOf(line, size)));
    // Orders that already have a remedy stay among the candidates, or a second paste would hit their twins.
    const meant = sized.length > 0 ? sized : own;
    const open = meant.filter(mayFail);
    if (open.length === 0) problems.set(typed, phone.ok ? whyNot(meant[0]) : phone.message);
    for (const line of open) {
      if (saysDelivered) doubts.set(line, "The pasted line says that it was delivered.");
      else if (meant.length > 1) doubts.set(line, `This number has ${own.length} orders in the batch.`);
      else matched.add(line);
    }
  }
  return ok({
    matched: [...matched],
    unsure: [...doubts].filter(([line]) => !matched.has(line)).map(([line, doubt]) => ({ ...line, doubt })),
    unmatched: [...problems].map(([typed, problem]) => ({ typed: typed.slice(0, 40), problem })),
  });
}

/** A size belongs to the number before it, or to the only number on its line. */
function readLine(line: string): Pasted[] {
  const { mentions, words } = scanLine(line);
  const saysDelivered = words.some((word) => success.test(word)) && !words.some((word) => failure.test(word));
  const pasted: Pasted[] = [];
  const leading: Size[] = [];
  for (const mention of mentions) {
    if (mention.kind === "size") (pasted.at(-1)?.sizes ?? leading).push(mention.size);
    else pasted.push({ typed: mention.typed, phone: mention.phone, sizes: [], saysDelivered });
  }
  // A bare number in front is more likely a row's number than a size.
  const stated = leading.filter(({ unit }) => unit !== null);
  if (stated.length === 0) return pasted;
  return pasted.map((one) => ({ ...one, sizes: pasted.length === 1 ? stated : [] }));
}

function isSizeOf(line: BatchLine, { amount, unit }: Size): boolean {
  const isGb = unit !== "MB" && amount === gbOf(line);
  return isGb || (unit !== "GB" && (amount === line.sizeMb || amount === portalMbOf(line)));
}

function whyNot(line: BatchLine | undefined): string {
  if (!line) return "It is not in this batch.";
  if (line.redeliveredIn) return `It already went to batch ${line.redeliveredIn} for redelivery.`;
  if (line.standing === "withdrawn") return "A restore took it out of this batch.";
  return line.standing === "refunding" ? "It is already being refunded." : "It was already refunded.";
}
