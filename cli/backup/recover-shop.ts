import { type Recovery, recover } from "#domain/recovery/recover";
import { plural } from "#values/text";
import { CommandError, type Flags } from "../command";
import { applyMigrations } from "../deploy/cloudflare";
import { migrate } from "../local/prepare-database";
import { withTarget } from "../target/open-target";
import { closeLiveShop, openLiveShop } from "./live-database";

/** For a database that was rewound by other means. The live shop opens only once it is paused. */
export async function recoverShop(flags: Flags): Promise<void> {
  if (flags.remote) {
    await closeLiveShop();
    await applyMigrations();
  }
  const recovery = await withTarget(flags, async ({ d1, shop, isRemote }) => {
    if (!isRemote) await migrate(d1);
    return recover(shop);
  });
  if (flags.remote) await openLiveShop();
  reportRecovery(recovery);
}

export function reportRecovery({ books, heldOrders, heldTopUps, lastTransferAt }: Recovery): void {
  const since = lastTransferAt === null ? "the shop opened" : new Date(lastTransferAt).toISOString();
  console.log(`
Outgoing work is paused, and everyone is signed out. Sign in as an admin, and then:
  1. See the ${plural(heldOrders, "open order")} and ${plural(heldTopUps, "pending top-up")} held under Needs attention.
  2. Enter each account's balance again under Mobile money.
  3. List the payments since ${since} in Paystack's Transactions and the mobile-money
     statements, and credit what the shop lacks, less what it has already bought.
  4. Press Resume.
`);
  if (books.balanced) console.log("The books add up.");
  else
    throw new CommandError(
      ["The books do not add up. Put this right before you resume:", ...books.problems].join("\n  "),
    );
}
