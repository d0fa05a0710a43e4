import { expect, test } from "vitest";
import { listUnknowns, recordFindings, setRoute } from "#domain/fulfilment/delivery";
import { openBot } from "#tests/open-bot";
import { answerWith } from "#tests/open-route";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";

test("an admin hears once that a supplier is down and once that it is back, however it then flaps", async () => {
  const t = await openBot();
  succeeded(await setRoute(t.shop, t.admin, "MTN", ["datamart", "hubnet"]));
  const buyer = await t.person("Customer", { cedis: 100 });
  const chat = await t.chatOf(t.admin);
  const titles = () => chat.messages.flatMap(({ text }) => /Supplier down|DataMart is back/.exec(text) ?? []);
  async function fail() {
    answerWith(t, "datamart", "unknown", "unknown", "unknown");
    for (let count = 0; count < 3; count++) await t.buy(buyer);
    await t.pass(4000, 2);
  }
  const recover = () => t.pass(2 * minuteMs, 3);

  await fail();
  expect(chat.messages.at(-1).text).toContain("DataMart is down, MTN is going to Hubnet.");
  await recover();
  expect(titles()).toEqual(["Supplier down", "DataMart is back"]);

  for (let flap = 0; flap < 3; flap++) {
    await fail();
    await recover();
  }
  expect(titles()).toHaveLength(3);
  await t.pass(20 * minuteMs, 5);
  expect(titles().slice(2)).toEqual(["Supplier down", "DataMart is back"]);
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
