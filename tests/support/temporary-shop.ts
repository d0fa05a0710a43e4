import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type LocalShop, type ShopOptions, startShop } from "../../cli/local/start-shop";

/** Runs the built shop, with the demo catalog and accounts, for as long as `use` takes. Its data is then deleted. */
export async function withTemporaryShop(
  options: Partial<ShopOptions>,
  use: (shop: LocalShop) => Promise<void>,
): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), "cedi-bundles-test-"));
  try {
    const shop = await startShop({ port: 0, dataDir, demo: "accounts", ...options });
    await use(shop).finally(shop.stop);
  } finally {
    rmSync(dataDir, { recursive: true, force: true });
  }
}
