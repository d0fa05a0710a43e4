import type { Sqlite } from "../database";
import { must } from "./violation";

/** Adds the ledger up for itself, after every commit that moves money. */
export class LedgerReplay {
  /** A wallet is under its user's id, their other accounts are like `earnings of <id>`, and the shop's have their names. */
  readonly #accounts = new Map<string, number>();
  #lastId = 0;

  constructor(private readonly sqlite: Sqlite) {}

  balanceOf(account: string): number {
    return this.#accounts.get(account) ?? 0;
  }

  catchUp(): void {
    const rows = this.sqlite.rows("select * from transfers where id > ? order by id", this.#lastId);
    for (const row of rows) {
      this.#lastId = row.id;
      const [from, to] = [row.from_account, row.to_account].map((name) => accountOf(name, row.user_id));
      this.#accounts.set(from, this.balanceOf(from) - row.amount_pesewas);
      this.#accounts.set(to, this.balanceOf(to) + row.amount_pesewas);
      const balance = this.balanceOf(row.user_id);
      must(balance >= 0, "No wallet is negative", row);
      must(balance === row.balance_after_pesewas, "The books balance", { balance, row });
      must(this.balanceOf(`debt of ${row.user_id}`) <= 0, "A debt is repaid once", row);
      if (row.from_account === "commissions") this.#checkRelease(row.cause);
      // Only a commission that is taken back may leave earnings below zero, as a debt.
      const isWithdrawal = row.from_account === "earnings" && row.to_account !== "commissions";
      must(!isWithdrawal || this.balanceOf(from) >= 0, "No withdrawal overdraws", row);
      must(
        row.from_account !== "payouts" || this.balanceOf(from) >= 0,
        "A payout is paid or returned once",
        row,
      );
    }
    for (const row of rows) {
      const [balance, debt] = [this.balanceOf(row.user_id), this.balanceOf(`debt of ${row.user_id}`)];
      must(balance === 0 || debt === 0, "A credit repays a debt in its own transaction", row);
    }
  }

  #checkRelease(reference: string): void {
    const [order] = this.sqlite.rows("select * from orders where reference = ?", reference);
    must(
      order.status === "completed" && !order.is_refunded,
      "Only a delivered sale is paid a commission",
      order,
    );
  }
}

function accountOf(name: string, userId: string): string {
  if (name === "wallet") return userId;
  return ["earnings", "payouts", "debt"].includes(name) ? `${name} of ${userId}` : name;
}
