import { hourMs } from "#values/dates";
import { sumOf } from "#values/money";
import type { Quietly, Send } from "./common";
import { findTransaction, type Transaction, type TransactionControls } from "./transactions";

export interface Refund {
  id: number;
  transaction: Transaction;
  amount: number;
  status: "pending" | "needs-attention" | "processed" | "failed";
  /** The merchant's note. */
  note: string | undefined;
  createdAt: number;
}

/** Without an amount it is all that is left. */
type How = { amount?: number } & Quietly;

export interface RefundControls {
  /** Oldest first. */
  refunds: Refund[];
  /** What `GET /refund` answers with. Any status but 200 leaves only the webhooks, `verify` and a refund's id. */
  refundList: { status: 200 | 404 | 503 };
  /** How `POST /refund` behaves. With `tellsAtOnce`, the `refund.pending` webhook overtakes its reply. */
  refunding: { hasFunds: boolean; tellsAtOnce: boolean };
  /** The open ones, by the payment's reference. */
  disputes: Map<string, { id: number; amount: number }>;
  /** Starts a refund and finishes it. */
  refund(reference: string, how?: How): Promise<number>;
  /** Leaves the payment `reversal-pending`. */
  startRefund(reference: string, how?: How): Promise<number>;
  /** Moves on the payment's oldest refund that is under way. */
  endRefund(reference: string, status: Exclude<Refund["status"], "pending">, how?: Quietly): Promise<number>;
  /** Adds a pending refund, with no webhook. */
  addRefund(reference: string, how?: { amount?: number; note?: string | undefined }): Refund;
  /** Sends the webhook for a refund's current status. */
  tellRefund(refund: Refund): Promise<number>;
  dispute(reference: string, how?: Pick<How, "amount">): Promise<number>;
  resolve(reference: string, resolution: "merchant-accepted" | "declined"): Promise<number>;
}

export function createRefundControls(
  { transactions }: TransactionControls,
  send: Send,
  now: () => number,
): RefundControls {
  const find = (reference: string): Transaction => findTransaction(transactions, reference);
  const refunds: Refund[] = [];
  const disputes: RefundControls["disputes"] = new Map();
  let lastId = 15_000_000;

  function add(reference: string, how: Parameters<RefundControls["addRefund"]>[1] = {}): Refund {
    const transaction = find(reference);
    const { amount = refundable(refunds, transaction), note } = how;
    if (amount <= 0 || amount > refundable(refunds, transaction)) {
      throw new Error(`${amount} cannot be refunded from ${reference}`);
    }
    const refund: Refund = { id: ++lastId, transaction, amount, note, status: "pending", createdAt: now() };
    refunds.push(refund);
    return move(refund, "pending");
  }

  function move(refund: Refund, status: Refund["status"]): Refund {
    refund.status = status;
    const own = refunds.filter((one) => one.transaction === refund.transaction);
    if (own.some(isUnderWay)) refund.transaction.status = "reversal-pending";
    else refund.transaction.status = own.some((one) => one.status === "processed") ? "reversed" : "success";
    return refund;
  }

  // As in some of Paystack's samples it names no refund, so two equal refunds send the same bytes.
  async function tell({ transaction, amount, status }: Refund, { quietly }: How = {}): Promise<number> {
    const { reference, currency } = transaction;
    const data = { status, transaction_reference: reference, refund_reference: null, currency };
    // The amount is text in some samples, and a number in others.
    const told = status === "failed" || status === "needs-attention" ? amount : String(amount);
    return quietly ? 0 : send(`refund.${status}`, { ...data, amount: told });
  }

  function tellDispute(stage: string, reference: string, more: object): Promise<number> {
    const { id, amount, currency } = find(reference);
    const transaction = { id, reference, amount, currency };
    return send(`charge.dispute.${stage}`, { transaction, transaction_reference: null, ...more });
  }

  return {
    refunds,
    refundList: { status: 200 },
    refunding: { hasFunds: true, tellsAtOnce: true },
    disputes,
    addRefund: add,
    tellRefund: tell,
    async refund(reference, how = {}) {
      const refund = add(reference, how);
      await tell(refund, how);
      return tell(move(refund, "processed"), how);
    },
    startRefund: (reference, how = {}) => tell(add(reference, how), how),
    endRefund(reference, status, how) {
      const refund = refunds.find((one) => one.transaction === find(reference) && isUnderWay(one));
      if (!refund) throw new Error(`No refund of ${reference} is under way`);
      return tell(move(refund, status), how);
    },
    dispute(reference, { amount = refundable(refunds, find(reference)) } = {}) {
      const id = ++lastId;
      disputes.set(reference, { id, amount });
      const dueAt = new Date(now() + 48 * hourMs).toISOString();
      return tellDispute("create", reference, { id, refund_amount: amount, dueAt });
    },
    resolve(reference, resolution) {
      const dispute = disputes.get(reference);
      if (!dispute) throw new Error(`No dispute of ${reference} is open`);
      disputes.delete(reference);
      if (resolution === "merchant-accepted") move(add(reference, dispute), "processed");
      return tellDispute("resolve", reference, { id: dispute.id, refund_amount: dispute.amount, resolution });
    },
  };
}

export function refundable(refunds: readonly Refund[], transaction: Transaction): number {
  const own = refunds.filter((refund) => refund.transaction === transaction && refund.status !== "failed");
  return transaction.amount - sumOf(own, (refund) => refund.amount);
}

export function isUnderWay({ status }: Refund): boolean {
  return status === "pending" || status === "needs-attention";
}
