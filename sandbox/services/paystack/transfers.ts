import { minuteMs } from "#values/dates";
import type { Quietly, Send } from "./common";

const CODE_MS = 30 * minuteMs;
/** Charged for each transfer, and returned with one that fails. */
export const TRANSFER_FEE = 100;

export interface Recipient {
  id: number;
  code: string;
  name: string;
  phone: string;
  bankCode: string;
}

type Ending = "success" | "failed" | "reversed";

export interface Transfer {
  id: number;
  reference: string;
  transferCode: string;
  recipient: Recipient;
  amount: number;
  reason: string;
  status: "otp" | "pending" | "abandoned" | Ending;
  /** The one-time code that the business was sent, while the status is `otp`. */
  code: string | null;
  createdAt: number;
}

export interface TransferControls {
  /** By reference, oldest first. */
  transfers: Map<string, Transfer>;
  business: {
    /** A Starter business cannot transfer. */
    isStarter: boolean;
    /** Whether each transfer waits for a one-time code. */
    asksForCode: boolean;
    /** In pesewas. */
    balance: number;
    /** Whether a transfer answers `success` at once, as in test mode. No webhook follows. */
    paysAtOnce: boolean;
  };
  /** The name that a number's look-up gives, or null for one that does not resolve. Others have a stock name. */
  accountNames: Map<string, string | null>;
  lastTransfer(): Transfer;
  /** Ends a pending transfer. One that succeeded can still be reversed. */
  endTransfer(reference: string, status: Ending, how?: Quietly): Promise<number>;
  /** Abandons the transfers whose code never came, with no webhook. Every call and tick does this first. */
  expireTransfers(): void;
}

export function createTransferControls(send: Send, now: () => number): TransferControls {
  const transfers = new Map<string, Transfer>();
  const business = { isStarter: false, asksForCode: false, balance: 10_000_000, paysAtOnce: false };
  return {
    transfers,
    business,
    accountNames: new Map(),
    lastTransfer() {
      const transfer = [...transfers.values()].at(-1);
      if (!transfer) throw new Error("No transfer was made");
      return transfer;
    },
    async endTransfer(reference, status, { quietly } = {}) {
      const transfer = transfers.get(reference);
      if (!transfer || !endingsOf(transfer).includes(status)) {
        throw new Error(`Transfer ${reference} cannot go from ${transfer?.status} to ${status}`);
      }
      transfer.status = status;
      if (status !== "success") business.balance += transfer.amount + TRANSFER_FEE;
      return quietly ? 0 : send(`transfer.${status}`, transferData(transfer));
    },
    expireTransfers() {
      for (const transfer of transfers.values()) {
        if (transfer.status === "otp" && now() >= transfer.createdAt + CODE_MS) {
          Object.assign(transfer, { status: "abandoned", code: null });
        }
      }
    },
  };
}

export function endingsOf({ status }: Transfer): Ending[] {
  if (status === "pending") return ["success", "failed", "reversed"];
  return status === "success" ? ["reversed"] : [];
}

export function transferData(transfer: Transfer): object {
  const { id, reference, amount, reason, status } = transfer;
  return {
    id,
    reference,
    transfer_code: transfer.transferCode,
    status,
    amount,
    currency: "GHS",
    domain: "test",
    reason,
    failures: null,
    transferred_at: null,
    fee_charged: status === "success" ? TRANSFER_FEE : 0,
    recipient: recipientData(transfer.recipient),
    // Paystack's samples spell it both ways.
    [status === "failed" ? "created_at" : "createdAt"]: new Date(transfer.createdAt).toISOString(),
  };
}

export function recipientData({ id, code, name, phone, bankCode }: Recipient): object {
  const details = { account_number: phone, account_name: null, bank_code: bankCode };
  return { id, recipient_code: code, type: "mobile_money", name, currency: "GHS", details };
}
