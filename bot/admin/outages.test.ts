import { expect, test } from "vitest";
import { listUnknowns, recordFindings, setRoute } from "#domain/fulfilment/delivery";
import { openBot } from "#tests/open-bot";
import { answerWith } from "#tests/open-route";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";

async function openFlapping() {
  const t = await openBot();
  succeeded(await setRoute(t.shop, t.admin, "MTN", ["datamart", "hubnet"]));
  const buyer = await t.person("Customer", { cedis: 100 });
  const chat = await t.chatOf(t.admin);
  return {
    ...t,
    chat,
    titles: () => chat.messages.flatMap(({ text }) => /Supplier down|DataMart is back/.exec(text) ?? []),
    async fail() {
      answerWith(t, "datamart", "unknown", "unknown", "unknown");
      for (let count = 0; count < 3; count++) await t.buy(buyer);
      await t.pass(4000, 2);
    },
    /** Ends as soon as it is back. */
    async recover() {
      const isUp = async () => (await t.sql("select state from supplier_outages"))[0].state === "up";
      for (let steps = 0; steps < 4 && !(await isUp()); steps++) await t.pass(minuteMs);
      expect(await isUp()).toBe(true);
    },
  };
}

test("an admin hears once that a supplier is down and once that it is back, however it then flaps", {
  tags: ["long"],
}, async () => {
  const { chat, titles, fail, recover, pass } = await openFlapping();
  await fail();
  expect(chat.messages.at(-1).text).toContain("DataMart is down, MTN is going to Hubnet.");
  await recover();
  await pass(20_000, 2);
  expect(titles()).toEqual(["Supplier down", "DataMart is back"]);

  for (let flap = 0; flap < 2; flap++) {
    await fail();
    await recover();
  }
  expect(titles()).toHaveLength(3);
  await pass(20 * minuteMs, 5);
  expect(titles().slice(2)).toEqual(["Supplier down", "DataMart is back"]);
});

test("a supplier that fails again at once is not said to be back", async () => {
  const { titles, fail, recover, pass } = await openFlapping();
  await fail();
  await recover();
  await fail();
  await pass(10_000);
  expect(titles()).not.toContain("DataMart is back");
});

test("an admin who settles one unknown order is not said to have settled those that the shop did", async () => {
  const t = await openBot();
  succeeded(await setRoute(t.shop, t.admin, "MTN", ["datamart", "hubnet"]));
  const buyer = await t.person("Customer", { cedis: 100 });
  const chat = await t.chatOf(t.admin);
  t.sandbox.datamart.faults.set("down");
  for (let count = 0; count < 3; count++) await t.buy(buyer);
  await t.pass(minuteMs, 6);
  const [{ version }] = succeeded(await listUnknowns(t.shop, t.admin, "datamart", { size: 5 })).page.rows;
  expect(succeeded(await recordFindings(t.shop, t.admin, [version], "send_again")).moved).toHaveLength(1);
  t.sandbox.datamart.faults.clear();
  await t.pass(2 * minuteMs, 8);
  const alerts = chat.messages.filter(({ text }) => text.includes("may or may not have bought"));
  expect(alerts.map(({ text }) => text)).toEqual([expect.stringMatching(/Settled$/m)]);
});
