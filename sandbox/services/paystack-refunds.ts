import { hourMs } from "#values/dates";
import { sumOf } from "#values/money";
import type { Transaction } from "./paystack";

export interface Refund {
  id: number;
  transaction: Transaction;
  amount: number;
  status: "pending" | "processed" | "failed";
  createdAt: number;
}

/** Without an amount it is all that is left. `quietly` loses the webhooks. */
type How = { amount?: number; quietly?: boolean };

export interface RefundControls {
  /** Oldest first. */
  refunds: Refund[];
  /** What `GET /refund` answers with. Any status but 200 leaves only the webhooks and `verify`. */
  refundList: { status: 200 | 404 | 503 };
  /** The open ones, by the payment's reference. */
  disputes: Map<string, { id: number; amount: number }>;
  /** Starts a refund and finishes it. */
  refund(reference: string, how?: How): Promise<number>;
  /** Leaves the payment `reversal-pending`. */
  startRefund(reference: string, how?: How): Promise<number>;
  /** Ends the payment's oldest pending refund. */
  endRefund(reference: string, status: "processed" | "failed", how?: Pick<How, "quietly">): Promise<number>;
  dispute(reference: string, how?: Pick<How, "amount">): Promise<number>;
  resolve(reference: string, resolution: "merchant-accepted" | "declined"): Promise<number>;
}

interface Tools {
  find(reference: string): Transaction;
  send(event: string, data: object): Promise<number>;
  now(): number;
}

export function createRefundControls({ find, send, now }: Tools): RefundControls {
  const refunds: Refund[] = [];
  const disputes: RefundControls["disputes"] = new Map();
  let lastId = 15_000_000;

  function add(reference: string, amount = refundable(refunds, find(reference))): Refund {
    const transaction = find(reference);
    if (amount <= 0 || amount > refundable(refunds, transaction)) {
      throw new Error(`${amount} cannot be refunded from ${reference}`);
    }
    const refund: Refund = { id: ++lastId, transaction, amount, status: "pending", createdAt: now() };
    refunds.push(refund);
    return move(refund, "pending");
  }

  function move(refund: Refund, status: Refund["status"]): Refund {
    refund.status = status;
    const statuses = refunds.filter((one) => one.transaction === refund.transaction).map((one) => one.status);
    if (statuses.includes("pending")) refund.transaction.status = "reversal-pending";
    else refund.transaction.status = statuses.includes("processed") ? "reversed" : "success";
    return refund;
  }

  // As in some of Paystack's samples it names no refund, so two equal refunds send the same bytes.
  async function tell({ transaction, amount, status }: Refund, { quietly }: How = {}): Promise<number> {
    const { reference, currency } = transaction;
    const data = { status, transaction_reference: reference, refund_reference: null, currency };
    return quietly ? 0 : send(`refund.${status}`, { ...data, amount: String(amount) });
  }

  function tellDispute(stage: string, reference: string, more: object): Promise<number> {
    const { id, amount, currency } = find(reference);
    const transaction = { id, reference, amount, currency };
    return send(`charge.dispute.${stage}`, { transaction, transaction_reference: null, ...more });
  }

  return {
    refunds,
    refundList: { status: 200 },
    disputes,
    async refund(reference, how = {}) {
      const refund = add(reference, how.amount);
      await tell(refund, how);
      return tell(move(refund, "processed"), how);
    },
    startRefund: (reference, how = {}) => tell(add(reference, how.amount), how),
    endRefund(reference, status, how) {
      const refund = refunds.find((one) => one.transaction === find(reference) && one.status === "pending");
      if (!refund) throw new Error(`No refund of ${reference} is pending`);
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
      if (resolution === "merchant-accepted") move(add(reference, dispute.amount), "processed");
      return tellDispute("resolve", reference, { id: dispute.id, refund_amount: dispute.amount, resolution });
    },
  };
}

export function refundable(refunds: readonly Refund[], transaction: Transaction): number {
  const own = refunds.filter((refund) => refund.transaction === transaction && refund.status !== "failed");
  return transaction.amount - sumOf(own, (refund) => refund.amount);
}

/** The answer to `GET /refund`: the whole account's, newest first. */
export function listRefunds(refunds: readonly Refund[], query: Record<string, string>): object {
  const [perPage, page] = [Number(query.perPage ?? 50), Number(query.page ?? 1)];
  const from = query.from ? Date.parse(query.from) : 0;
  const all = refunds.filter(({ createdAt }) => createdAt >= from).reverse();
  const data = all
    .slice((page - 1) * perPage, page * perPage)
    .map(({ transaction, createdAt, ...refund }) => ({
      ...refund,
      transaction: transaction.id,
      transaction_reference: transaction.reference,
      currency: transaction.currency,
      createdAt: new Date(createdAt).toISOString(),
    }));
  const meta = {
    total: all.length,
    perPage: String(perPage),
    page,
    pageCount: Math.ceil(all.length / perPage),
  };
  return { status: true, message: "Refunds retrieved", data, meta };
}
