import { deleteSecret, liveSecretNames, putSecrets } from "../deploy/cloudflare";

/** A secret of the Worker's, since a flag in the database would be rewound with it. */
export const CLOSED = "CLOSED_FOR_RESTORE";

export async function isLiveShopClosed(): Promise<boolean> {
  return (await liveSecretNames()).includes(CLOSED);
}

export async function pauseShop({ undo }: { undo: boolean }): Promise<void> {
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
 * Closes the live shop for the work, and opens it when that is done. Work that fails or is
 * interrupted leaves it closed, and the owner is told so.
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
