import { expect, test } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { openDelivery } from "#tests/open-delivery";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";
import {
  listEveryMs,
  listRetryMs,
  listTrustedMs,
  refreshPackageList,
  sweepPackageLists,
} from "./package-lists";
import { supplierOf } from "./supplier";

/** A shop that has just been connected to DataMart, and has read no list. */
async function openUnread() {
  const t = await openDelivery("datamart");
  await t.sql("delete from package_lists where supplier = 'datamart'");
  return {
    ...t,
    reads: () => t.calls.filter(({ url }) => url.includes("data-packages")).length,
    listed: async () =>
      Object.fromEntries(
        (
          await t.sql(
            "select size_mb, price_pesewas from supplier_packages where supplier = 'datamart' and network = 'MTN'",
          )
        ).map((row) => [row.size_mb, row.price_pesewas]),
      ),
  };
}

test("a list is read once a supplier is connected, and then every few hours", async () => {
  const t = await openUnread();
  await t.pass(minuteMs);
  expect(await t.listed()).toMatchObject({ 1000: 400, 2000: 800 });
  const firstReads = t.reads();
  t.supplier.prices.set("MTN", "1GB", 450);
  t.supplier.prices.set("MTN", "2GB", null);

  t.clock.now += listEveryMs - 2 * minuteMs;
  expect(await t.database.measure(() => sweepPackageLists(t.shop))).toMatchObject({
    calls: 1,
    rowsWritten: 0,
  });
  expect(t.reads()).toBe(firstReads);

  await t.pass(2 * minuteMs);
  expect(await t.listed()).toMatchObject({ 1000: 450 });
  expect(await t.listed()).not.toHaveProperty("2000");
});

test("setting a route reads an unread list without waiting for a sweep", async () => {
  const t = await openUnread();
  succeeded(await setRoute(t.shop, t.admin, "Telecel", ["datamart"]));
  await t.runJobs();
  expect(await t.listed()).toMatchObject({ 1000: 400 });
});

test("with no readable list the shop sells anyway, and tries again soon", async () => {
  const t = await openUnread();
  t.sandbox.datamart.failsPackageList = true;
  await t.pass(minuteMs);
  expect(await t.listed()).toEqual({});
  expect(await t.current(await t.send())).toMatchObject({ supplier: "datamart", status: "processing" });
  t.sandbox.datamart.failsPackageList = false;
  await t.pass(listRetryMs);
  expect(await t.listed()).toMatchObject({ 1000: 400 });
});

test("an unreadable list is kept for days, and when it is dropped the orders that it held back go out", async () => {
  const t = await openUnread();
  t.supplier.prices.set("MTN", "1GB", null);
  // The order queues for a backup that is out of funds.
  succeeded(await setRoute(t.shop, t.admin, "MTN", ["datamart", "hubnet"]));
  await t.sql("insert into supplier_holds (supplier, needed_pesewas) values ('hubnet', 999999999)");
  await t.pass(minuteMs);
  t.supplier.prices.set("MTN", "1GB", 400);
  t.sandbox.datamart.failsPackageList = true;
  const order = await t.send();
  await t.pass(listTrustedMs - minuteMs);
  expect(await t.listed()).toMatchObject({ 2000: 800 });
  expect(t.supplier.bought).toEqual([]);

  t.clock.now += minuteMs;
  expect(succeeded(await refreshPackageList(t.shop, t.admin, "datamart"))).toBe(false);
  await t.runJobs();
  expect(await t.listed()).toEqual({});
  expect(await t.current(order)).toMatchObject({ supplier: "datamart" });
});

test("a list read under another key is not trusted", async () => {
  const t = await openUnread();
  await t.pass(minuteMs);
  await t.sql("update package_lists set account = 'another'");
  t.sandbox.datamart.failsPackageList = true;
  await t.pass(minuteMs);
  expect(await t.listed()).toEqual({});
});

test("entries that cannot be right are left out, and an empty list replaces nothing", async () => {
  const t = await openUnread();
  const answer = async (...entries: [number, number][]) => {
    supplierOf(t.shop, "datamart").packages = async () =>
      entries.map(([sizeMb, pricePesewas]) => ({ network: "MTN", sizeMb, pricePesewas }));
    return succeeded(await refreshPackageList(t.shop, t.admin, "datamart"));
  };
  expect(await answer([1000, 420], [1000, 400], [2000, 0], [Number.NaN, 500])).toBe(true);
  expect(await answer()).toBe(false);
  expect(await t.listed()).toEqual({ 1000: 420 });
});
