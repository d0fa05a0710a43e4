import { expect, inject, test } from "vitest";
import { openBot } from "#tests/open-bot";
import { connectBot } from "../../cli/telegram/connect-bot";
import { withSandbox } from "../../sandbox/settings";
import { telegramMisfits } from "./telegram-spec";

const spec = inject("telegramSpec");

// `openBot` checks the requests of every other test of the bot.
test.skipIf(!spec)("connecting a bot fits Telegram's spec, and a damaged request does not", async () => {
  const { sandbox, calls, chatOf, admin } = await openBot();
  const misfits: string[][] = [];
  await connectBot(
    withSandbox("https://sandbox.test", { SHOP_URL: "https://shop.test" }),
    async (request) => {
      misfits.push(telegramMisfits(spec, { url: request.url, body: await request.clone().text() }));
      return sandbox.fetch(request);
    },
  );
  expect(misfits).toEqual([[], [], []]);

  await (await chatOf(admin)).send("/unlink");
  const [{ url, body }] = calls;
  for (const [damage, complaint] of [
    [{ text: undefined }, "sendMessage.text is missing"],
    [{ parseMode: "HTML" }, "sendMessage.parseMode is unknown"],
    [{ chat_id: 1.5 }, "sendMessage.chat_id is not Integer"],
    [
      { reply_markup: { inline_keyboard: [[{ text: 1 }]] } },
      "sendMessage.reply_markup.inline_keyboard.text is not String",
    ],
  ] as const)
    expect(
      telegramMisfits(spec, { url, body: JSON.stringify({ ...JSON.parse(body), ...damage }) }),
    ).toContain(complaint);
});
