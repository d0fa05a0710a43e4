import { quoteReply, rawReply, wordReply } from "#values/replies";
import type { SupplierReport } from "./attempt";

/** Each follows the supplier's name. */
const outcomes: Record<SupplierReport["outcome"], string> = {
  accepted: "accepted the order",
  delivered: "reported it delivered",
  repeat: "already has this order",
  refused: "refused the order",
  size_not_sold: "does not sell this size",
  number_refused: "refused this number",
  number_busy: "has another order open for this number",
  out_of_funds: "needs more funds in the shop's account",
  too_fast: "asked the shop to slow down",
  unknown: "gave no clear answer",
  unknown_upstream: "could not say whether the bundle went",
  failed: "reported that it failed",
  not_found: "has no record of it",
  out_of_reach: "has too long a history to search",
  not_bought: "did not buy it",
};

const occasions: Partial<Record<SupplierReport["source"], string>> = {
  resend: "Sent again: ",
  look_up: "Looked up: ",
};

/**
 * A report as a sentence, with the supplier's own message if its reply has one. That message may quote
 * an amount, so pass an empty `reply` for staff.
 */
export function describeReport(
  supplierLabel: string,
  { source, outcome, reply }: Pick<SupplierReport, "source" | "outcome" | "reply">,
): string {
  if (source === "admin") return reply;
  const sentence = `${occasions[source] ?? ""}${supplierLabel} ${outcomes[outcome]}.`;
  // A webhook's text only repeats its outcome, and one supplier words "not found" as "invalid path".
  if (outcome === "not_found" || (source === "webhook" && !rawReply(reply))) return sentence;
  const isExplained = outcome !== "unknown" && rawReply(reply) && !quoteReply(reply);
  return isExplained ? sentence : `${sentence} ${wordReply(reply)}`.trim();
}
