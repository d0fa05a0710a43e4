import type { Shop } from "#domain/kernel/shop";
import { adminsOnly, handlesOrders } from "#domain/people/accounts/permissions";
import type { User } from "#domain/people/accounts/user";
import { linesOfText } from "#domain/selling/order-lists/to-lines";
import type { Size } from "#domain/selling/order-lists/tokens";
import { gbOf, portalMbOf } from "#values/batch-layouts";
import { groupBy } from "#values/group-by";
import { invalid, ok, type Result, refuse } from "#values/result";
import { mayFail, readBatch } from "./batch";
import { readReport } from "./read-report";
import type { Verdict } from "./report-clause";
import { type BatchLine, toLine } from "./view-batches";

export interface Matches {
  matched: BatchLine[];
  /** Orders that may be meant. A person chooses. */
  unsure: (BatchLine & { doubt: string })[];
  /** What was typed and names no order that can still fail. */
  unmatched: { typed: string; problem: string }[];
}

/** A hundred characters for each order of the largest batch. */
const maxLength = 200_000;

const doubtOf: Record<Exclude<Verdict, "failed">, string> = {
  delivered: "The report says that it was delivered.",
  pending: "The report says that it may still be delivered.",
  unclear: "The report can be read in more than one way.",
  unknown: "The words beside or above it do not say that it failed.",
};
const unstated = "The report gives no outcome for it.";

/** Finds the orders that pasted numbers name. It changes nothing. */
export async function matchFailures(
  shop: Shop,
  admin: User,
  name: string,
  text: string,
): Promise<Result<Matches>> {
  if (!handlesOrders(admin)) return adminsOnly;
  if (text.length > maxLength) return refuse("too_large", "Paste at most 200,000 characters.", "numbers");
  const lines = linesOfText(text);
  if (!lines.ok) return { ...lines, field: "numbers" };
  const pasted = readReport(lines.value);
  if (pasted.length === 0)
    return invalid("numbers", "No phone number was found. Paste numbers like 0240000001.");
  const found = await readBatch(shop.db, name);
  if (!found.ok) return found;

  const byReceiver = groupBy(found.value.members.map(toLine), (line) => line.receiver);
  const named = new Set<BatchLine>();
  const undecided = new Map<BatchLine, string>();
  const doubts = new Map<BatchLine, string>();
  const problems = new Map<string, string>();
  for (const { typed, phone, sizes, verdict } of pasted) {
    const own = phone.ok ? (byReceiver.get(phone.value) ?? []) : [];
    const sized = own.filter((line) => sizes.some((size) => isSizeOf(line, size)));
    // Orders that already have a remedy stay among the candidates, or a second paste would hit their twins.
    const meant = sized.length > 0 ? sized : own;
    const open = meant.filter(mayFail);
    if (open.length === 0) problems.set(typed, phone.ok ? whyNot(meant[0]) : phone.message);
    for (const line of open) {
      if (!verdict) undecided.set(line, undecided.get(line) ?? unstated);
      else if (verdict !== "failed") doubts.set(line, doubtOf[verdict]);
      else if (meant.length > 1) undecided.set(line, `This number has ${own.length} orders in the batch.`);
      else named.add(line);
    }
  }
  // A line that calls an order failed settles what another left open, but never outweighs a different outcome.
  const unsure = new Map([...[...undecided].filter(([line]) => !named.has(line)), ...doubts]);
  return ok({
    matched: [...named].filter((line) => !unsure.has(line)),
    unsure: [...unsure].map(([line, doubt]) => ({ ...line, doubt })),
    unmatched: [...problems].map(([typed, problem]) => ({ typed: typed.slice(0, 40), problem })),
  });
}

function isSizeOf(line: BatchLine, { amount, unit }: Size): boolean {
  const isGb = unit !== "MB" && amount === gbOf(line);
  return isGb || (unit !== "GB" && (amount === line.sizeMb || amount === portalMbOf(line)));
}

function whyNot(line: BatchLine | undefined): string {
  if (!line) return "It is not in this batch.";
  if (line.redeliveredIn) return `It already went to batch ${line.redeliveredIn} for redelivery.`;
  if (line.standing === "withdrawn") return "A restore took it out of this batch.";
  if (line.standing === "released") return "This batch was released.";
  return line.standing === "refunding" ? "It is already being refunded." : "It was already refunded.";
}
