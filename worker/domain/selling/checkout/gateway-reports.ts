// Reports of refunds and disputes come late, twice and out of order. Each is kept in the payment's history,
// and the current state is derived from all of them, so their order does not matter.

import { formatDateTime } from "#values/dates";
import { sumOf } from "#values/money";
import type { DisputeReport, GatewayReport, RefundReport } from "./gateway";
import type { NewEntry, PaymentRecord } from "./history";
import { describeAmount } from "./payment";

export type Refund = Pick<RefundReport, "amount" | "status">;

/** A refund's stages in order. Of two reports of one refund, the one with the later stage wins. */
const refundStages: Refund["status"][] = ["pending", "needs_attention", "failed", "processed"];

/**
 * The payment's refunds without duplicates, in the order in which they reached their current stage.
 *
 * One refund may be reported with its id, with a reference, or with neither. So the reports of each amount
 * are counted separately for each of the three, and the highest count is the number of refunds. Later stages
 * are counted first.
 */
export function refundsOf(record: PaymentRecord): Refund[] {
  const reports = refundReports(record);
  const stageOf = ({ status }: Refund): number => refundStages.indexOf(status);
  const names = new Map<string, Set<string | undefined>>();
  const counted: RefundReport[] = [];
  for (const report of reports.toSorted((a, b) => stageOf(b) - stageOf(a))) {
    const group = `${report.amount} ${precisionOf(report)}`;
    const named = (names.get(group) ?? new Set()).add(report.id ?? report.reference);
    names.set(group, named);
    if (named.size > counted.filter(({ amount }) => amount === report.amount).length) counted.push(report);
  }
  return reports.filter((report) => counted.includes(report));
}

/** Whether another report says the same and identifies the refund more precisely. */
export function isDuplicateReport(record: PaymentRecord, report: RefundReport): boolean {
  return refundReports(record).some(
    (other) =>
      other.amount === report.amount &&
      other.status === report.status &&
      precisionOf(other) > precisionOf(report),
  );
}

/** Whether a completed refund is known by its id, as every refund from the gateway's list is. */
export function hasListedRefund(record: PaymentRecord): boolean {
  return refundReports(record).some(({ id, status }) => id && status === "processed");
}

/** The ids of the refunds that no report with that id has called paid or failed. */
export function unfinishedRefundIds(record: PaymentRecord): string[] {
  const reports = refundReports(record);
  const finished = reports.filter((report) => !isUnderWay(report)).map(({ id }) => id);
  return [...new Set(reports.flatMap(({ id }) => (id && !finished.includes(id) ? id : [])))];
}

export function isUnderWay({ status }: Refund): boolean {
  return status === "pending" || status === "needs_attention";
}

/** What has gone back to the payer, in the smallest unit of the currency that was charged. */
export function refundedAmount(refunds: readonly Refund[]): number {
  return sumOf(refunds, ({ amount, status }) => (status === "processed" ? amount : 0));
}

/** The latest report of a dispute that is still open, or else of one that has ended. */
export function disputeOf({ history }: PaymentRecord): DisputeReport | undefined {
  const reports = history.flatMap(({ report }) => (report?.kind === "dispute" ? [report] : [])).reverse();
  const ended = reports.filter(({ outcome }) => outcome !== "open");
  const hasEnded = ({ id }: DisputeReport): boolean => ended.some((end) => !id || !end.id || end.id === id);
  return reports.find((report) => !hasEnded(report)) ?? ended[0];
}

/** A history entry for each of these reports that is not in the history yet. */
export function newReports(record: PaymentRecord, reports: readonly GatewayReport[]): NewEntry[] {
  const entries = new Map(
    reports.map((report) => [reportKey(report), { report, detail: describeReport(record, report) }]),
  );
  for (const { key } of record.history) entries.delete(key);
  return [...entries].map(([key, entry]) => ({ key, ...entry }));
}

export function describeReport({ payment }: PaymentRecord, report: GatewayReport): string {
  const ofAmount = report.amount > 0 ? ` of ${describeAmount(payment, report.amount)}` : "";
  if (report.kind === "refund")
    return `Refund${report.id ? ` ${report.id}` : ""}${ofAmount}: ${report.status.replace("_", " ")}.`;
  const deadline = report.dueAt ? `by ${formatDateTime(report.dueAt)}` : "within 48 hours";
  const state = {
    open: `answer it in Paystack's dashboard ${deadline}, or it counts as accepted`,
    accepted: "accepted, so the money goes back to the payer",
    declined: "declined, so the shop keeps the money",
    resolved: "resolved. Paystack's dashboard says how",
  }[report.outcome];
  return `Dispute${ofAmount}: ${state}.`;
}

function refundReports({ history }: PaymentRecord): RefundReport[] {
  return history.flatMap(({ report }) => (report ? asRefund(report) : []));
}

/** Accepting a dispute refunds it, and the gateway then lists that refund like any other. */
function asRefund(report: GatewayReport): RefundReport[] {
  if (report.amount <= 0) return [];
  if (report.kind === "refund") return [report];
  return report.outcome === "accepted"
    ? [{ kind: "refund", amount: report.amount, status: "processed" }]
    : [];
}

function precisionOf({ id, reference }: RefundReport): number {
  if (id) return 2;
  return reference ? 1 : 0;
}

function reportKey(report: GatewayReport): string {
  const state =
    report.kind === "refund"
      ? [report.id ?? report.reference, report.status]
      : [report.id, report.outcome, report.dueAt];
  return [report.kind, report.amount, ...state].join(" ");
}
