import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import TelegramServer from "telegram-test-api";
import { expect, test } from "vitest";
import { Api, send } from "#tests/http";
import { insertUser } from "#tests/insert-user";
import { scratchFolder } from "#tests/scratch-folder";
import { freePort, HOST } from "../../cli/local/free-port";
import { startShop } from "../../cli/local/start-shop";

const [token, secret] = ["2:independent", "relay-secret"];

test("linking and buying work against an independent Telegram server", async () => {
  const telegram = new TelegramServer({ host: HOST, port: await freePort(0), storeTimeout: 600 });
  await telegram.start();
  const { apiURL } = telegram.config;
  const settings = { TELEGRAM_BOT_TOKEN: token, TELEGRAM_API_URL: apiURL, TELEGRAM_WEBHOOK_SECRET: secret };
  const shop = await startShop({
    port: 0,
    dataDir: scratchFolder(),
    demo: "accounts",
    settings,
  });
  // That server never sends the secret header.
  const relay = createServer(async (update, response) => {
    const headers = { "X-Telegram-Bot-Api-Secret-Token": secret, Connection: "close" };
    const answer = await fetch(`${shop.url}/api/webhooks/telegram`, {
      method: "POST",
      headers,
      body: await buffer(update),
    });
    response.writeHead(answer.status).end(await answer.text());
  }).listen(0, HOST);
  try {
    await once(relay, "listening");
    await send(`${apiURL}/bot${token}/setWebhook`, {
      json: { url: `http://${HOST}:${relay.address().port}` },
    });
    const apiOf = (account) => new Api(shop.url, account.token);
    const [account, admin] = [await insertUser(shop, "Agent"), apiOf(await insertUser(shop, "Admin"))];
    const agent = apiOf(account);
    await admin.put("/user/balance", { chosenId: account.id, amount: 20 });
    const client = telegram.getClient(token, { userId: 42, chatId: 42 });
    const said = (words) => telegram.storage.botMessages.find(({ message }) => message.text.includes(words));

    const { url } = await agent.post("/telegram/link");
    await client.sendCommand(client.makeCommand(`/start ${new URL(url).searchParams.get("start")}`));
    await expect.poll(() => said(account.username)).toBeDefined();

    await client.sendMessage(client.makeMessage("mtn 1 024 000 0011"));
    await expect.poll(() => said("4.50")).toBeDefined();
    const { message, messageId } = said("4.50");
    const confirm = message.reply_markup.inline_keyboard.flat().find(({ text }) => text.includes("Confirm"));
    await client.sendCallback(
      client.makeCallbackQuery(confirm.callback_data, { message: { message_id: messageId } }),
    );

    await expect.poll(() => agent.get("/order/allorders")).toHaveLength(1);
    expect(await agent.get("/user/me")).toMatchObject({ balance: 15.5 });
    expect(await admin.get("/admin/books")).toMatchObject({ balanced: true });
  } finally {
    await shop.stop();
    relay.close();
    await telegram.stop();
  }
});
