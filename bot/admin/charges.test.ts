import { expect, test } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { openBot } from "#tests/open-bot";
import { succeeded } from "#tests/results";

/** An admin who has been alerted that DataMart charged this much for MTN 1GB, which costs GH₵ 4.00 on record. */
async function openAlerted(chargePesewas: number) {
  const bot = await openBot();
  const { shop, admin, person, chatOf, sandbox, pass, sql } = bot;
  succeeded(await setRoute(shop, admin, "MTN", ["datamart"]));
  const [chat, staffChat] = [
    await chatOf(admin),
    await chatOf(await person("Admin", { isOrdersOnly: true })),
  ];
  const buyer = await person("Customer", { cedis: 100 });
  async function sellAt(pesewas: number) {
    sandbox.datamart.prices.set("MTN", "1GB", pesewas);
    await bot.buy(buyer);
    await pass(3000, 3);
  }
  await sellAt(chargePesewas);
  const cost = async () =>
    (
      await sql(
        "select cost_pesewas from packages join products on products.id = product_id where network = 'MTN' and offer = '1GB'",
      )
    )[0].cost_pesewas;
  return { ...bot, chat, staffChat, sellAt, cost };
}

test("many sales at a loss make one alert, from which one confirmed step updates the cost", async () => {
  const { admin, chat, staffChat, sellAt, cost, pass } = await openAlerted(550);
  await sellAt(550);
  expect(staffChat.messages).toEqual([]);
  expect(chat.messages).toHaveLength(1);
  expect(chat.messages[0].text).toMatch(/You are selling at a loss\nDataMart\nMTN 1GB: charged GH₵\s5\.50/);

  const question = await chat.tap("Update costs");
  expect(chat.messages[0].text).toMatch(/from GH₵\s4\.00 to GH₵\s5\.50\n⚠️ Above your Customer Price/);
  expect(await cost()).toBe(400);
  await chat.tap("Yes", question);
  await chat.tap("Yes", question);
  await pass(3000, 3);
  expect(await cost()).toBe(550);
  expect(chat.messages).toHaveLength(1);
  expect(chat.messages[0].text).toContain(`Costs updated by ${admin.username}`);

  await chat.tap("Yes", await chat.tap("Dismiss"));
  await sellAt(550);
  expect(chat.messages).toMatchObject([{ text: expect.stringContaining("Settled"), labels: [] }]);
});

test("a confirmation whose figures have changed updates nothing", async () => {
  const { chat, sellAt, cost } = await openAlerted(410);
  const question = await chat.tap("Update costs");
  await sellAt(415);
  await chat.tap("Yes", question);
  expect(await cost()).toBe(400);
  expect(chat.messages.at(-1).text).toContain("This changed before you confirmed");
});
