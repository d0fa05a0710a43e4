import { cpSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { buildIfStale, sourceDigest } from "../checkout/build-if-stale";
import type { Flags } from "../command";
import { withScratchFolder } from "../files";
import { BUILD_DIR, isCheckout } from "../package-root";
import { readShopFlags } from "./shop-flags";
import { type LocalShop, type ShopOptions, startShop } from "./start-shop";
import { welcome } from "./welcome";

/** Hashing the sources takes milliseconds, and unlike a file watcher it misses no kind of save. */
const POLL_MS = 500;

export async function runStart(flags: Flags): Promise<void> {
  const options = await readShopFlags(flags);
  if (isCheckout) await buildIfStale();
  console.log(welcome(await startShop(options), options));
}

export async function runDev(flags: Flags): Promise<void> {
  const options = await readShopFlags(flags);
  // A build empties its folder first, so the shop serves a copy and outlives a broken build.
  await withScratchFolder((buildDir) => serveAndRebuild({ ...options, buildDir }));
}

async function serveAndRebuild(options: ShopOptions & { buildDir: string }): Promise<never> {
  let digest = sourceDigest();
  await buildIfStale();
  let shop: LocalShop | undefined = await startFromCopy(options);
  console.log(welcome(shop, options));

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
}

function startFromCopy(options: ShopOptions & { buildDir: string }): Promise<LocalShop> {
  rmSync(options.buildDir, { recursive: true, force: true });
  cpSync(BUILD_DIR, options.buildDir, { recursive: true });
  return startShop(options);
}
