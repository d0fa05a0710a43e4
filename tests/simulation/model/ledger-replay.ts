import type { Sqlite } from "../database";
import { must } from "./violation";

/** Adds the ledger up for itself, after every commit that moves money. */
export class LedgerReplay {
  /** A wallet is under its user's id, and a shop account under its name. */
  readonly #accounts = new Map<string, number>();
  #lastId = 0;

  constructor(private readonly sqlite: Sqlite) {}

  balanceOf(account: string): number {
    return this.#accounts.get(account) ?? 0;
  }

  catchUp(): void {
    for (const row of this.sqlite.rows("select * from transfers where id > ? order by id", this.#lastId)) {
      this.#lastId = row.id;
      const [from, to] = [row.from_account, row.to_account].map((name) =>
        name === "wallet" ? row.user_id : name,
      );
      this.#accounts.set(from, this.balanceOf(from) - row.amount_pesewas);
      this.#accounts.set(to, this.balanceOf(to) + row.amount_pesewas);
      const balance = this.balanceOf(row.user_id);
      must(balance >= 0, "No wallet is negative", row);
      must(balance === row.balance_after_pesewas, "The books balance", { balance, row });
    }
  }
}
