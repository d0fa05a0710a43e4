import { expect } from "vitest";
import { test } from "#tests/built-shop";
import { settingsFile } from "#tests/settings-file";
import { runProgram } from "../../bin/processes.js";
import { packageRoot } from "../../cli/package-root";
import { connectBot } from "../../cli/telegram/connect-bot";

const settingsOf = ({ settings }) => ({ ...settings, SHOP_URL: "https://shop.test/" });

test("one command checks the token and sets the webhook", async ({ shop }) => {
  const file = settingsFile(settingsOf(shop));
  const args = ["--", "bin/cedi-bundles.js", "telegram", "--env-file", file];
  expect(await runProgram(process.execPath, args, { cwd: packageRoot })).toEqual({
    ok: true,
    output: expect.stringContaining(
      "@CediSandboxBot now sends its updates to https://shop.test/api/webhooks/telegram",
    ),
  });
});

test("the webhook gets the shop's secret and every kind of update that the bot reads", async ({ shop }) => {
  const bodies = [];
  await connectBot(settingsOf(shop), async (request) => {
    bodies.push(await request.clone().json());
    return fetch(request);
  });
  expect(bodies[0]).toMatchObject({
    secret_token: shop.settings.TELEGRAM_WEBHOOK_SECRET,
    allowed_updates: ["message", "edited_message", "callback_query", "my_chat_member"],
  });
});

test("a wrong setting is named, and its value is never shown", async ({ shop }) => {
  for (const [change, message] of [
    [{ TELEGRAM_BOT_TOKEN: "" }, "TELEGRAM_BOT_TOKEN is not set"],
    [{ TELEGRAM_BOT_TOKEN: "2:hush" }, "Telegram does not know TELEGRAM_BOT_TOKEN"],
    [{ TELEGRAM_WEBHOOK_SECRET: "hush+=" }, "TELEGRAM_WEBHOOK_SECRET is not valid"],
    [{ SHOP_URL: shop.url }, "public https:// address"],
    [{ TELEGRAM_BOT_TOKEN: "2:hush", TELEGRAM_API_URL: `${shop.sandboxUrl}/none` }, "did not answer"],
  ]) {
    const error = await connectBot({ ...settingsOf(shop), ...change }).catch((thrown) => thrown);
    expect(error.message).toContain(message);
    expect(error.message).not.toContain("hush");
  }
});
