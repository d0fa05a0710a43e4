import { type SQL, sql } from "drizzle-orm";
import { defineEvent, eventWrites, type Shop, type Write } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { sumOf } from "#values/money";
import { balanceChange, debtChange, type KindOf } from "./accounts";
import type { Transfer } from "./ledger";
import { transfers as transfersTable } from "./tables";

/** A transfer that recorded a debt, repaid some of it or wrote it off. `memo` is the reason, fit for the user. */
export interface DebtChange extends Transfer {
  kind: KindOf<"debt">;
  userId: string;
  /** What the user owes afterwards. */
  debtPesewas: number;
}

export const debtChanged = defineEvent<DebtChange>();

/**
 * A command's transfers, and then a repayment from whatever they leave in a debtor's wallet. It comes last, so
 * that a checkout's credit still buys its order, and a refund first returns what Paystack has already sent back.
 */
export function withRepayment(owner: User, transfers: readonly Transfer[]): Transfer[] {
  const { balancePesewas, debtPesewas } = afterTransfers(owner, transfers);
  const amountPesewas = Math.min(balancePesewas, debtPesewas);
  const source = transfers.find((transfer) => balanceChange(transfer) > 0) ?? transfers[0];
  if (!source || amountPesewas <= 0) return [...transfers];
  return [...transfers, { kind: "debt_repayment", cause: repaymentCause(source), amountPesewas, memo: "" }];
}

/** A repayment is named after the credit that paid it, so it happens at most once, as the credit does. */
export function repaymentCause({ kind, cause }: Pick<Transfer, "kind" | "cause">): string {
  return `${kind}:${cause}`;
}

/** For a select: how many pesewas of this credit repaid a debt. */
export function repaidBy(credit: Pick<Transfer, "kind" | "cause">): SQL<number> {
  return sql`coalesce((select amount_pesewas from ${transfersTable} where kind = 'debt_repayment' and cause = ${repaymentCause(credit)}), 0)`;
}

export function afterTransfers(owner: User, transfers: readonly Transfer[]): User {
  return {
    ...owner,
    balancePesewas: owner.balancePesewas + sumOf(transfers, balanceChange),
    debtPesewas: owner.debtPesewas + sumOf(transfers, debtChange),
  };
}

export function debtEventWrites(shop: Shop, owner: User, transfers: readonly Transfer[]): Write[] {
  let { debtPesewas } = owner;
  const changes = transfers.filter(changesDebt).map((transfer): DebtChange => {
    debtPesewas += debtChange(transfer);
    return { ...transfer, userId: owner.id, debtPesewas };
  });
  return changes.length > 0 ? eventWrites(shop, debtChanged, ...changes) : [];
}

function changesDebt(transfer: Transfer): transfer is Transfer & Pick<DebtChange, "kind"> {
  return debtChange(transfer) !== 0;
}
