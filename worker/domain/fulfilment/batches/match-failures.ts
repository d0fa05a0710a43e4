import type { Shop } from "#domain/kernel";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import { linesOfText, type Size } from "#domain/selling/order-lists";
import { gbOf, portalMbOf } from "#values/batch-layouts";
import { groupBy } from "#values/group-by";
import { invalid, ok, type Result, refuse } from "#values/result";
import { canMarkFailed, readBatch } from "./batch";
import { readReport } from "./read-report";
import type { Verdict } from "./report-clause";
import { type ShownBatchItem, showItem } from "./view-batches";

export interface FailureMatches {
  matched: ShownBatchItem[];
  /** Orders that the text may or may not report as failed. The admin decides. */
  unsure: (ShownBatchItem & { doubt: string })[];
  /** Pasted numbers that match no order that can still be marked as failed. */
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
const noOutcome = "The report gives no outcome for it.";

/** Matches a pasted list or report of failed numbers to the batch's orders. It changes nothing. */
export async function matchFailures(
  shop: Shop,
  admin: User,
  name: string,
  text: string,
): Promise<Result<FailureMatches>> {
  if (!handlesOrders(admin)) return adminsOnly;
  if (text.length > maxLength) return refuse("too_large", "Paste at most 200,000 characters.", "numbers");
  const lines = linesOfText(text);
  if (!lines.ok) return { ...lines, field: "numbers" };
  const pasted = readReport(lines.value);
  if (pasted.length === 0)
    return invalid("numbers", "No phone number was found. Paste numbers like 0240000001.");
  const found = await readBatch(shop.db, name);
  if (!found.ok) return found;

  const byReceiver = groupBy(found.value.items.map(showItem), (item) => item.receiver);
  const failed = new Set<ShownBatchItem>();
  const undecided = new Map<ShownBatchItem, string>();
  const doubts = new Map<ShownBatchItem, string>();
  const problems = new Map<string, string>();
  for (const { typed, phone, sizes, verdict } of pasted) {
    const ofNumber = phone.ok ? (byReceiver.get(phone.value) ?? []) : [];
    const sized = ofNumber.filter((item) => sizes.some((size) => isSizeOf(item, size)));
    // Refunded and redelivered orders still count as candidates. Otherwise pasting the same report again
    // would match the number's other orders.
    const candidates = sized.length > 0 ? sized : ofNumber;
    const open = candidates.filter(canMarkFailed);
    if (open.length === 0) problems.set(typed, phone.ok ? whyUnmatched(candidates[0]) : phone.message);
    for (const item of open) {
      if (!verdict) undecided.set(item, undecided.get(item) ?? noOutcome);
      else if (verdict !== "failed") doubts.set(item, doubtOf[verdict]);
      else if (candidates.length > 1)
        undecided.set(item, `This number has ${ofNumber.length} orders in the batch.`);
      else failed.add(item);
    }
  }
  // A clear report of failure overrides an ambiguous line, but never a line with a different outcome.
  const unsure = new Map([...[...undecided].filter(([item]) => !failed.has(item)), ...doubts]);
  return ok({
    matched: [...failed].filter((item) => !unsure.has(item)),
    unsure: [...unsure].map(([item, doubt]) => ({ ...item, doubt })),
    unmatched: [...problems].map(([typed, problem]) => ({ typed: typed.slice(0, 40), problem })),
  });
}

function isSizeOf(item: ShownBatchItem, { amount, unit }: Size): boolean {
  const isGb = unit !== "MB" && amount === gbOf(item);
  return isGb || (unit !== "GB" && (amount === item.sizeMb || amount === portalMbOf(item)));
}

function whyUnmatched(item: ShownBatchItem | undefined): string {
  if (!item) return "It is not in this batch.";
  if (item.redeliveredIn) return `It already went to batch ${item.redeliveredIn} for redelivery.`;
  if (item.state === "withdrawn") return "A restore took it out of this batch.";
  if (item.state === "released") return "This batch was released.";
  return item.state === "refunding" ? "It is already being refunded." : "It was already refunded.";
}
