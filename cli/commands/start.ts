import { buildIfStale } from "../checkout/build-if-stale";
import type { Command } from "../command";
import { readShopFlags, SHOP_FLAGS } from "../local/shop-flags";
import { startShop } from "../local/start-shop";
import { welcome } from "../local/welcome";
import { isCheckout } from "../package-root";

export const start: Command = {
  summary: "Run the shop on this computer, with demo data",
  flags: SHOP_FLAGS,
  async run(flags) {
    const options = await readShopFlags(flags);
    if (isCheckout) await buildIfStale();
    console.log(welcome(await startShop(options)));
  },
};
