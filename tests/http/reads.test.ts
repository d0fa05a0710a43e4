import { expect, test } from "vitest";
import { sessionCookieName } from "#values/live";
import { UNLISTED_NUMBER } from "../../sandbox/services/order-book";
import { oneGb, traders } from "../bench/client";
import { startInstrumented } from "../bench/instrumented";
import { fillShop } from "../bench/scale/fill";
import { maxRowsRead, otherBoundOf, probes, sweepPath, visitorOf } from "../bench/scale/probes";

/** Every table is larger than what a page may read, so a scan of any shows. */
const size = { orders: 6000, others: 2500 };

test("a page takes two round trips and scans no table, and a purchase takes three", async () => {
  const shop = await startInstrumented();
  try {
    await fillShop(await shop.database(), size);
    const visit = await visitorOf(shop);
    const over = [];
    for (const path of probes()) {
      const { roundTrips, rowsRead } = await shop.measure(() => visit(path), { delayMs: 5 });
      if (roundTrips > 2 && path !== sweepPath) over.push(`${path} takes ${roundTrips} round trips`);
      if (rowsRead > (otherBoundOf(path) ? size.others : maxRowsRead))
        over.push(`${path} reads ${rowsRead} rows`);
    }
    expect.soft(over).toEqual([]);

    const { admin, buyers } = await traders(shop, 1);
    const [buyer] = buyers;
    const byForm = async () => {
      const response = await fetch(`${shop.url}/home/buy/mtn`, {
        method: "POST",
        headers: { Cookie: `${sessionCookieName}=${buyer.token}`, Origin: shop.url, Connection: "close" },
        body: new URLSearchParams({ ...oneGb, total: "4.50", idempotencyKey: "by form" }),
        redirect: "manual",
      });
      expect(response.headers.get("Location")).toBe("/home/my-transactions");
    };
    const asLot = () => buyer.send("POST", "/order/bulk", { rows: [oneGb, oneGb] });
    for (const buy of [buyer.buy, byForm, asLot]) {
      const { roundTrips, rowsRead } = await shop.measure(buy, { delayMs: 5 });
      expect(roundTrips).toBe(3);
      expect(rowsRead).toBeLessThan(maxRowsRead);
    }

    // The first visit asks the supplier about the number, which costs two more.
    await admin.send("PUT", "/admin/routes", { network: "MTN", suppliers: ["datamart"] });
    const confirmStep = async () => {
      const path = `/home/buy/mtn?offer=1GB&receiver=${UNLISTED_NUMBER}&step=confirm&key=new`;
      const headers = { Cookie: `${sessionCookieName}=${buyer.token}`, Connection: "close" };
      return (await fetch(shop.url + path, { headers })).text();
    };
    await expect.poll(confirmStep, { timeout: 10_000 }).toContain("is new to MTN");
    const tripsOnReturn = async () => (await shop.measure(confirmStep, { delayMs: 5 })).roundTrips;
    await expect.poll(tripsOnReturn, { timeout: 10_000 }).toBe(2);
  } finally {
    await shop.stop();
  }
});
