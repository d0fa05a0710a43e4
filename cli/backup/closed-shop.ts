import { type Flags, UsageError } from "../command";
import { deleteSecret, liveSecretNames, putSecrets } from "../deploy/cloudflare";

/** The Worker secret that closes the shop. A flag in the database would be lost when that is restored. */
export const CLOSED = "CLOSED_FOR_RESTORE";

export async function isLiveShopClosed(): Promise<boolean> {
  return (await liveSecretNames()).includes(CLOSED);
}

export async function pauseShop({ remote, undo }: Flags): Promise<void> {
  if (!remote) throw new UsageError("Add --remote. A local shop is paused by stopping it.");
  if (undo) {
    if (await isLiveShopClosed()) await deleteSecret(CLOSED);
    return console.log("The shop is open.");
  }
  await putSecrets({ [CLOSED]: "yes" });
  console.log(
    'The shop is closed. Wait a minute for work in hand to end, rewind the database, then run "npx cedi-bundles recover --remote".',
  );
}

/**
 * Closes the live shop, runs `work`, and opens the shop again. If the work fails or is interrupted, the shop
 * stays closed and the owner is told.
 */
export async function whileClosed<T>(work: () => Promise<T>): Promise<T> {
  const warn = (): void =>
    console.error(
      '\nThe live shop may still be closed. Run this command again to finish. If nothing was rewound, "npx cedi-bundles pause --remote --undo" opens it as it was.',
    );
  process.once("exit", warn);
  await putSecrets({ [CLOSED]: "yes" });
  const outcome = await work();
  await deleteSecret(CLOSED);
  process.off("exit", warn);
  return outcome;
}
