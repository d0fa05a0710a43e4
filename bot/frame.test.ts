import { expect, test } from "vitest";
import { openBot, type TestChat } from "#tests/open-bot";
import { minuteMs } from "#values/dates";
import { api } from "../worker/api/app";

function helpFrom({ from }: TestChat, chat: object = { id: from.id, type: "private" }) {
  const entities = [{ type: "bot_command", offset: 0, length: 5 }];
  return { message_id: 1, date: 1, from, chat, text: "/help", entities };
}

test("the same update, twice at once and again later, is answered once", async () => {
  const { chatOf, admin } = await openBot();
  const chat = await chatOf(admin);
  const update = { update_id: 9, message: helpFrom(chat) };
  await Promise.all([chat.sendUpdate(update), chat.sendUpdate(update)]);
  await chat.sendUpdate(update);
  expect(chat.messages).toHaveLength(1);
  await chat.sendUpdate({ ...update, update_id: 8 });
  expect(chat.messages).toHaveLength(2);
});

test("a group, and an update of another kind, get no answer and leave no trace", async () => {
  const { chatOf, admin, calls, sql } = await openBot();
  const chat = await chatOf(admin);
  await chat.sendUpdate({ message: helpFrom(chat, { id: -100123, type: "supergroup" }) });
  await chat.sendUpdate({ poll: { id: "1" } });
  expect([calls, await sql("select * from seen_updates")]).toEqual([[], []]);
});

test("a banned user is told so, and changes nothing", async () => {
  const { chatOf, person, sql } = await openBot();
  const user = await person("Agent", { cedis: 20 });
  const chat = await chatOf(user);
  const question = await chat.send("/unlink");
  await sql("update users set status = 'Banned' where id = ?", user.id);
  expect((await chat.send("0240000011 1gb")).text).toContain("banned");
  expect((await chat.tap("Unlink", question)).text).toContain("banned");
  expect(await sql("select * from chat_links")).toHaveLength(1);
});

test.each([
  ["a missing secret", {}, undefined],
  ["a wrong secret", {}, "wrong"],
  ["an empty secret, to a shop that has none", { TELEGRAM_WEBHOOK_SECRET: "" }, ""],
])("%s is refused, and changes nothing", async (_name, settings, secret) => {
  const { shop, chatOf, admin, calls, sql } = await openBot(settings);
  const request = new Request(`${shop.url}/api/webhooks/telegram`, {
    method: "POST",
    headers: secret === undefined ? {} : { "X-Telegram-Bot-Api-Secret-Token": secret },
    body: JSON.stringify({ update_id: 1, message: helpFrom(await chatOf(admin)) }),
  });
  expect((await api.fetch(request, { shop, requestId: "test" })).status).toBe(401);
  expect([calls, await sql("select * from seen_updates")]).toEqual([[], []]);
});

test("odd messages each get one answer, and never block the next", async () => {
  const { chatOf, person, pass } = await openBot();
  for (const chat of [await chatOf(await person(), "<b>&"), await chatOf(null, "<b>&")]) {
    for (const long of ["<b>&".repeat(1024), `/start ${"a".repeat(4089)}`]) {
      await chat.send(long);
      await pass(minuteMs);
    }
    expect((await chat.sendOther({ sticker: { file_id: "1" } })).text).toContain("only read text");
    expect((await chat.sendUpdate({ edited_message: helpFrom(chat) })).text).toContain("Editing");
    await chat.tapData("invented");
    expect((await chat.send("/cancel")).text).toContain("nothing to stop");
    expect((await chat.send("/Help@CediSandboxBot")).text).toContain("/prices");
    expect(chat.messages).toHaveLength(7);
    expect(chat.messages.filter(({ text }) => text.includes("went wrong"))).toEqual([]);
  }
});

test("after a 429 the answer waits as long as Telegram asks, and arrives once", async () => {
  const { chatOf, admin, sandbox, pass } = await openBot();
  const chat = await chatOf(admin);
  sandbox.telegram.throttle(30);
  await chat.send("/cancel");
  await pass(29_000);
  expect(chat.messages).toEqual([]);
  await pass(1000);
  expect(chat.messages).toHaveLength(1);
  await pass(10 * minuteMs, 2);
  expect(chat.messages).toHaveLength(1);
});

test("a chat that has blocked the bot is left alone until it writes again", async () => {
  const { chatOf, admin, sandbox, pass, calls, sql } = await openBot();
  const chat = await chatOf(admin);
  sandbox.telegram.faults.set("down", 1);
  await chat.send("/cancel");
  chat.block();
  await chat.send("/cancel");
  calls.length = 0;
  await pass(minuteMs);
  expect(calls.filter(({ url }) => url.includes("/telegram/"))).toEqual([]);
  expect(await sql("select is_blocked from chat_links")).toEqual([{ is_blocked: 1 }]);
  chat.unblock();
  await chat.send("/cancel");
  expect(chat.messages).toHaveLength(1);
  expect(await sql("select is_blocked from chat_links")).toEqual([{ is_blocked: 0 }]);
});
