import { rmSync } from "node:fs";
import type { Connection } from "#domain/office/connections";
import { type Flags, UsageError } from "../command";
import { deleteSecret, liveSecretNames, putSecrets } from "../deploy/cloudflare";
import { liveFile, readLiveFile, writeLiveFile } from "../target/live-folder";
import { withTarget } from "../target/open-target";
import { connectionsOf } from "../target/saved-connections";

/** The Worker secret that closes the shop. A flag in the database would be lost when that is restored. */
export const CLOSED = "CLOSED_FOR_RESTORE";

export async function isLiveShopClosed(): Promise<boolean> {
  return (await liveSecretNames()).includes(CLOSED);
}

export async function pauseShop({ remote, undo }: Flags): Promise<void> {
  if (!remote) throw new UsageError("Add --remote. A local shop is paused by stopping it.");
  if (undo) {
    if (await isLiveShopClosed()) await reopen();
    return console.log("The shop is open.");
  }
  // A second pause may come after the rewind.
  const isKept = connectionsAtPause().length > 0 && (await isLiveShopClosed());
  await putSecrets({ [CLOSED]: "yes" });
  if (!isKept) await keepConnections();
  console.log(
    'The shop is closed. Wait a minute for work in hand to end, rewind the database, then run "npx cedi-bundles recover --remote".',
  );
}

/** What was saved under Connections, still sealed, when `pause` closed the shop. A rewind may lose it. */
export function connectionsAtPause(): Connection[] {
  return readLiveFile<Connection[]>("connections.json") ?? [];
}

/** The database may be too damaged to read, and must still be rewound. */
async function keepConnections(): Promise<void> {
  await withTarget({ remote: "true" }, connectionsOf).then(
    (rows) => writeLiveFile("connections.json", rows),
    () =>
      console.error(
        "The saved keys could not be read. Check each under Connections once you have recovered.",
      ),
  );
}

async function reopen(): Promise<void> {
  await deleteSecret(CLOSED);
  rmSync(liveFile("connections.json"), { force: true });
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
  await reopen();
  process.off("exit", warn);
  return outcome;
}
