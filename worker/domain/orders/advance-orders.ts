import { groupBy } from "#values/group-by";
import { ok, type Result } from "#values/result";
import type { OrderStatus } from "#values/statuses";
import type { User } from "../accounts/user";
import { audit } from "../audit/record";
import { commit, read } from "../core/batch";
import { withRetries } from "../core/retry";
import { among, insertRows } from "../core/rows";
import type { Shop } from "../core/shop";
import { keyReused } from "../wallet/command";
import { commandKeys } from "../wallet/tables";
import { usedKey } from "../wallet/used-key";
import { type Moved, nameOrders, refuseMove, type Skipped, sortOut } from "./move-rules";
import { type Order, ordersWhere } from "./order";
import { type Step, stepWrites } from "./steps";
import { orders } from "./tables";

interface Advance {
  references: string[];
  status: Exclude<OrderStatus, "rejected">;
  force: boolean;
}

/**
 * No money moves, so this skips the wallets: the event numbers alone settle a race. The key is stored
 * as a command's is, so that a repeat gets the first answer and not a list of orders "already" moved.
 */
export async function advanceOrders(
  shop: Shop,
  admin: User,
  { references, status, force }: Advance,
  key: string,
): Promise<Result<Moved>> {
  const { db } = shop;
  const fingerprint = shop.vault.fingerprint(JSON.stringify(["advance_orders", references, status, force]));
  const outcome = await withRetries(async (): Promise<Result<Moved>> => {
    const { found, used } = await read(db, {
      found: ordersWhere(db, among(orders.reference, references)),
      used: usedKey(db, admin.id, key),
    });
    if (used[0]) {
      if (used[0].fingerprint !== fingerprint) return keyReused;
      const { skipped } = used[0].receipt as { skipped: Skipped[] };
      const stayed = new Set(skipped.map(({ reference }) => reference));
      return ok({ moved: found.filter(({ reference }) => !stayed.has(reference)), skipped });
    }
    const { movable, skipped } = sortOut(references, found, (order) => refuseMove(order, status, force));
    if (movable.length === 0 || status === "pending") return ok({ moved: [], skipped });
    const change: Step["change"] =
      status === "processing" ? { status, holderKind: "person", holderId: admin.id } : { status };
    const steps = movable.map((order): Step => ({ order, kind: status, change }));
    const verb = status === "processing" ? "began processing" : "completed";
    const keyRow = { scope: admin.id, key, fingerprint, receipt: { skipped }, createdAt: shop.now() };
    const writes = [
      ...insertRows(commandKeys, [keyRow]),
      ...stepWrites(shop, admin.id, steps),
      audit(
        shop,
        admin.id,
        `${verb} ${nameOrders(movable)}${force ? " by force" : ""}`,
        soleBuyerId(movable),
      ),
    ];
    const ids = movable.map(({ id }) => id);
    const { moved } = await commit(db, writes, { moved: ordersWhere(db, among(orders.id, ids)) });
    return ok({ moved, skipped });
  });
  if (outcome.ok) await tellBuyers(shop, outcome.value.moved);
  return outcome;
}

function soleBuyerId([first, ...others]: Order[]): string | undefined {
  return others.every(({ userId }) => userId === first?.userId) ? first?.userId : undefined;
}

export async function tellBuyers(shop: Shop, changed: Order[]): Promise<void> {
  const byBuyer = groupBy(changed, (order) => order.userId);
  await Promise.all(
    [...byBuyer].map(([userId, records]) => shop.live.tellUser(userId, [{ kind: "orders", records }])),
  );
}
