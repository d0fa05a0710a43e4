import { expect, test } from "vitest";
import { setPaused } from "#domain/fulfilment/delivery";
import { setClosedNow } from "#domain/selling/hours";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { getStoppages } from "./stoppages";

test("admins and staff are shown a closed shop and a paused network for as long as each lasts", async () => {
  const { shop, admin, person } = await openShop();
  const staff = await person("Admin", { isOrdersOnly: true });

  await setClosedNow(shop, admin, true);
  await setPaused(shop, admin, "MTN", true);
  expect(succeeded(await getStoppages(shop, staff))).toMatchObject({
    closure: { opensAt: null },
    pausedNetworks: ["MTN"],
  });
  expect(await getStoppages(shop, await person())).toMatchObject({ code: "forbidden" });

  await setClosedNow(shop, admin, false);
  await setPaused(shop, admin, "MTN", false);
  expect(succeeded(await getStoppages(shop, admin))).toEqual({
    closure: null,
    pausedNetworks: [],
    outages: [],
  });
});
