import { expect, test } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { moveOrders, placeOrders } from "#domain/selling/orders";
import { openBot } from "#tests/open-bot";
import { oneGb } from "#tests/open-shop";
import { succeeded } from "#tests/results";

async function openWithList(size: number) {
  const bot = await openBot();
  const { shop, admin } = bot;
  succeeded(await setRoute(shop, admin, "MTN", []));
  const agent = await bot.person("Agent", { cedis: 1000 });
  const [chat, desk] = [await bot.chatOf(agent), await bot.chatOf(admin)];
  const lines = Array.from({ length: size }, (_, place) => ({ ...oneGb, receiver: `0241000${100 + place}` }));
  const { orders } = succeeded(await placeOrders(shop, agent, { lines }));
  async function deliver(count: number): Promise<void> {
    const references = orders.slice(0, count).map(({ reference }) => reference);
    for (const status of ["processing", "completed"] as const)
      succeeded(await moveOrders(shop, admin, references, { status }));
  }
  return { ...bot, chat, desk, orders, deliver, lot: orders[0].lot };
}

test("/status with a list's reference tells of the list, and says which part is its first order", async () => {
  const { chat, chatOf, person, orders, lot, deliver } = await openWithList(31);
  await deliver(1);
  const { text, buttons } = await chat.send(`/status ${lot.toLowerCase()}`);
  expect(text).toMatch(/^List of 31 bundles.*139\.50.*Delivered: 1\n.*waiting to be sent: 30/s);
  expect(text).toContain("Its first order has the same reference:\nMTN 1GB for 024 100 0100\n✅ Delivered");
  expect(buttons[0].url).toMatch(new RegExp(`/home/lots/${lot}$`));

  expect((await chat.send(`/status ${orders[1].reference}`)).text).toContain(
    `One of 31 bundles in list ${lot}`,
  );
  const other = await chatOf(await person());
  expect((await other.send(`/status ${lot}`)).text).toContain("no such order");
});

test("/problem with a list's reference asks which order, and each of them can be chosen", async () => {
  const { chat, orders, lot, sql } = await openWithList(31);
  expect((await chat.send(`/problem ${lot} Nothing came`)).text).toMatch(/not sent yet.*list of 31 bundles/);
  await chat.tap("024 100 0100");
  await chat.send("Nothing came");

  await chat.send(`/status ${lot}`);
  await chat.tap("Report a problem");
  await chat.send("024 100 0120");
  await chat.tap("024 100 0120");
  await chat.send("Nor here");
  expect(await sql("select order_reference as reference from problems order by rowid")).toEqual([
    { reference: lot },
    { reference: orders[20].reference },
  ]);
});

test("an alert for 31 orders names each, also where it asks to confirm", async () => {
  const { desk, orders, lot, pass } = await openWithList(31);
  await pass(2000, 2);
  for (const { text } of [desk.last(), await desk.tap("Process 31")]) {
    expect(text).toContain(`List ${lot}`);
    for (const { receiver } of orders) expect(text).toContain(`${receiver} MTN 1GB`);
  }
});

test("an alert for more orders than fit counts the rest, and names those that still wait first", async () => {
  const { desk, deliver, pass } = await openWithList(120);
  await pass(2000, 2);
  expect(desk.last().text).toContain("0241000149 MTN 1GB\n…and 70 more");
  await deliver(100);
  await pass(2000, 2);
  expect(desk.last().text).toMatch(
    /agent2\n0241000200 MTN 1GB · pending.*0241000219.*0241000100 MTN 1GB · completed/s,
  );
});
