// What stops a payout. It is checked when one is asked for, and again whenever an admin lets its money go.

import { eq, type SQL } from "drizzle-orm";
import { type Database, type RowsOf, read, type Shop } from "#domain/kernel";
import { earningsReads, toEarnings } from "#domain/money/earnings";
import { restoreStop, stoppedAfterRestore } from "#domain/money/wallet";
import { lastResetOf, type User, userColumns, users } from "#domain/people/accounts";
import { only } from "#values/assert";
import { formatDateTime, hourMs } from "#values/dates";
import { formatCedis } from "#values/money";
import { type Refusal, refuse } from "#values/result";
import type { Payout } from "./payout";

/** Whoever has stolen an e-mail account can reset the password. This gives its owner a long weekend to notice. */
const waitAfterResetMs = 72 * hourMs;

export const ownPayout: Refusal = refuse(
  "forbidden",
  "This is your own payout, so another admin must decide it.",
);

/** Why this admin cannot let the payout's money go now. */
export async function refusePaying(shop: Shop, admin: User, { userId }: Payout): Promise<Refusal | null> {
  if (userId === admin.id) return ownPayout;
  const now = shop.now();
  return findObstacle(await read(shop.db, obstacleReads(shop.db, userId, now)), now, "admin");
}

/** With `now`, a commission whose hold has ended counts although it is not in the ledger yet. */
export function obstacleReads(db: Database, userId: string | SQL, now?: number) {
  return {
    ...earningsReads(db, userId, now),
    agent: db.select(userColumns).from(users).where(eq(users.id, userId)),
    lastReset: lastResetOf(db, userId),
    stop: restoreStop.query(db),
  };
}

type ObstacleRows = RowsOf<ReturnType<typeof obstacleReads>>;

/** Why nothing can be paid out to this agent now, in words for the agent or for an admin. */
export function findObstacle(rows: ObstacleRows, now: number, reader: "agent" | "admin"): Refusal | null {
  if (restoreStop.from(rows.stop).isStopped) return stoppedAfterRestore;
  const { username, status, ...agent } = only(rows.agent, "the payout's agent");
  const whose = reader === "agent" ? "Your" : `${username}'s`;
  const blocked = (message: string): Refusal => refuse("payout_blocked", `${whose} ${message}`);
  if (status !== "Active") return blocked("account is banned, so nothing can be paid out.");
  if (agent.debtPesewas > 0) {
    return blocked(
      `wallet owes the shop ${formatCedis(agent.debtPesewas)}. Payouts start again once a top-up, or earnings moved to the wallet, have repaid it.`,
    );
  }

  const { isFrozen, debtPesewas } = toEarnings(rows);
  if (isFrozen) return blocked("store is suspended, so its earnings cannot be paid out.");
  if (debtPesewas > 0) {
    return blocked(
      `earnings owe the shop ${formatCedis(debtPesewas)}, as happens when a sale is refunded after its commission was withdrawn. Payouts start again when later earnings have repaid it.`,
    );
  }
  const [reset] = rows.lastReset;
  if (reset && now < reset.resetAt + waitAfterResetMs) {
    const until = formatDateTime(reset.resetAt + waitAfterResetMs);
    return blocked(`password was reset lately. In case someone else did that, payouts wait until ${until}.`);
  }
  return null;
}
