import { type Recovery, recover } from "#domain/office/recovery";
import { plural } from "#values/text";
import { CommandError, type Flags } from "../command";
import { migrate } from "../local/migrations";
import { withTarget } from "../target/open-target";
import { connectionsAtPause, isLiveShopClosed, whileClosed } from "./closed-shop";

/**
 * Runs recovery on a database that was rewound by other means, such as Time Travel. The live shop stays
 * closed until its outgoing work is paused.
 */
export async function recoverShop(flags: Flags): Promise<void> {
  if (!flags.yes && !(flags.remote && (await isLiveShopClosed()))) {
    throw new CommandError(
      'This is for a database that was rewound: it holds every open order and signs everyone out. Add --yes to do so. If you are only locked out, use "npx cedi-bundles admin".',
    );
  }
  const work = (): Promise<Recovery> =>
    withTarget(flags, async ({ d1, shop }) => {
      await migrate(d1);
      return recover(shop, flags.remote ? connectionsAtPause() : []);
    });
  reportRecovery(await (flags.remote ? whileClosed(work) : work()));
}

export function reportRecovery({ books, heldOrders, heldTopUps, heldKeys, lostSince }: Recovery): void {
  const keys =
    heldKeys > 0
      ? `Confirm the ${plural(heldKeys, "restored key")} under Connections, and save`
      : "Under Connections, save";
  console.log(`
Outgoing work is paused, and everyone is signed out. Sign in as an admin, and then:
  1. See the ${plural(heldOrders, "open order")} and ${plural(heldTopUps, "pending top-up")} held under Needs attention.
  2. Enter each account's balance again under MoMo texts.
  3. List the payments since ${lostSince} in Paystack's Transactions and the
     mobile-money statements, and credit what the shop lacks.
  4. Debit the orders that the suppliers have delivered since then and the shop lacks.
  5. ${keys} any key that you changed since then. Press Resume.
  6. Press Reconcile under Needs attention. Money sent since then was not rewound, so payouts, moves of
     earnings and guests' refunds stay stopped until you finish there. With no stores or guests, just confirm.
`);
  if (books.balanced) console.log("The books add up.");
  else
    throw new CommandError(
      ["The books do not add up. Put this right before you resume:", ...books.problems].join("\n  "),
    );
}
