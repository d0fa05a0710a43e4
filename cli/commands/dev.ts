import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { buildIfStale, sourceDigest } from "../checkout/build-if-stale";
import type { Command } from "../command";
import { readShopFlags, SHOP_FLAGS } from "../local/shop-flags";
import { type LocalShop, type ShopOptions, startShop } from "../local/start-shop";
import { welcome } from "../local/welcome";
import { BUILD_DIR } from "../package-root";

/** Hashing the sources takes milliseconds, and unlike a file watcher it misses no kind of save. */
const POLL_MS = 500;

export const dev: Command = {
  summary: "As start, rebuilding when a source file changes",
  flags: SHOP_FLAGS,
  checkoutOnly: true,
  async run(flags) {
    // A build empties its folder first, so the shop serves a copy and outlives a broken build.
    const buildDir = mkdtempSync(join(tmpdir(), "cedi-bundles-dev-"));
    process.once("exit", () => rmSync(buildDir, { recursive: true, force: true }));
    const options = { ...(await readShopFlags(flags)), buildDir };

    let digest = sourceDigest();
    await buildIfStale();
    let shop: LocalShop | undefined = await startFromCopy(options);
    console.log(welcome(shop));

    for (;;) {
      await sleep(POLL_MS);
      try {
        if (sourceDigest() === digest) continue;
        digest = sourceDigest();
        await buildIfStale();
        await shop?.stop();
        shop = undefined;
        shop = await startFromCopy(options);
        console.log(`Rebuilt. Reload ${shop.url}`);
      } catch (error) {
        console.error(`${error instanceof Error ? error.message : error}\nWaiting for a change…`);
      }
    }
  },
};

function startFromCopy(options: ShopOptions & { buildDir: string }): Promise<LocalShop> {
  rmSync(options.buildDir, { recursive: true, force: true });
  cpSync(BUILD_DIR, options.buildDir, { recursive: true });
  return startShop(options);
}
