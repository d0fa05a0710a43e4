import { expect, test } from "vitest";
import {
  botIdentity,
  linkCodeLifeMs,
  linkedChat,
  startLinking,
  unlinkChat,
} from "#domain/messaging/telegram";
import { handOutResetLink, resetPassword } from "#domain/people/accounts";
import { botUsername } from "#internal/messaging/telegram/identity";
import { openBot } from "#tests/open-bot";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";

async function openLinking() {
  const bot = await openBot();
  const user = await bot.person("Agent");
  return {
    ...bot,
    user,
    newStart: async (owner = user) =>
      `/start ${succeeded(await startLinking(bot.shop, owner.caller)).url.split("=")[1]}`,
    chatIdOf: async (owner = user) => (await linkedChat(bot.shop, owner))?.chatId,
  };
}

test("a link is stored only as a hash, names the account that it links, and works once", async () => {
  const { shop, user, chatOf, sql, chatIdOf } = await openLinking();
  const { url, pageUrl } = succeeded(await startLinking(shop, user.caller));
  const code = url.split("=")[1];
  expect(url).toMatch(/^https:\/\/t\.me\/CediSandboxBot\?start=[\w-]{1,64}$/);
  expect(pageUrl).toBe(`https://sandbox.test/telegram/open?start=${code}`);
  expect(JSON.stringify(await sql("select * from chat_link_codes"))).not.toContain(code);

  const [first, second] = [await chatOf(null, "<b>&"), await chatOf(null)];
  expect((await first.send(`/start ${code}`)).text).toContain(`linked to ${user.username} (059`);
  expect((await second.send(`/start ${code}`)).text).toContain("already been used");
  expect(await chatIdOf()).toBe(first.id);
  expect(await linkedChat(shop, user)).toMatchObject({ name: "<b>&" });
});

test("of four chats that open one link at once, one is linked", async () => {
  const { chatOf, newStart, chatIdOf } = await openLinking();
  const start = await newStart();
  const chats = await Promise.all([1, 2, 3, 4].map(() => chatOf(null)));
  await Promise.all(chats.map((chat) => chat.send(start)));
  const winners = chats.filter((chat) =>
    chat.messages.some(({ text }) => text.includes("This chat is now linked")),
  );
  expect(winners.map(({ id }) => id)).toEqual([await chatIdOf()]);
});

test("a link that is old, replaced, cut short, cancelled or a banned user's links nothing", async () => {
  const { shop, user, chatOf, newStart, chatIdOf, clock, sql } = await openLinking();
  const chat = await chatOf(null);
  const [replaced, old] = [await newStart(), await newStart()];
  expect((await chat.send(replaced)).text).toContain("expired");
  expect((await chat.send(old.slice(0, -5))).text).toContain("expired");
  clock.now += linkCodeLifeMs;
  expect((await chat.send(old)).text).toContain("expired");
  const cancelled = await newStart();
  await unlinkChat(shop, user);
  expect((await chat.send(cancelled)).text).toContain("expired");
  const start = await newStart();
  await sql("update users set status = 'Banned' where id = ?", user.id);
  expect((await chat.send(start)).text).toContain("banned");
  expect(await chatIdOf()).toBeUndefined();
});

test("linking a new chat unlinks the old one, and tells it", async () => {
  const { user, chatOf, newStart, chatIdOf } = await openLinking();
  const [old, fresh] = [await chatOf(user), await chatOf(null)];
  await fresh.send(await newStart());
  expect(await chatIdOf()).toBe(fresh.id);
  expect(old.last().text).toContain("linked to another chat");
});

test("someone else's link moves a linked chat only after it agrees", async () => {
  const { user, person, chatOf, newStart, chatIdOf } = await openLinking();
  const [chat, other] = [await chatOf(user), await person()];
  const question = await chat.send(await newStart(other));
  expect(question.text).toContain(`that link is for ${other.username}`);
  await chat.tap("Keep my account");
  expect([await chatIdOf(), await chatIdOf(other)]).toEqual([chat.id, undefined]);
  await chat.tap("Switch", question);
  expect([await chatIdOf(), await chatIdOf(other)]).toEqual([undefined, chat.id]);
});

test("a chat can unlink itself, and no other", async () => {
  const { user, person, chatOf, chatIdOf } = await openLinking();
  const [chat, other] = [await chatOf(user), await chatOf(await person())];
  const question = await chat.send("/unlink");
  await other.tap("Unlink", question);
  expect(await chatIdOf()).toBe(chat.id);
  expect((await chat.tap("Unlink")).text).toContain("now unlinked");
  expect((await chat.send("/balance")).text).toContain("Link Telegram");
});

test("a new password ends the chat's link and any link not yet opened", async () => {
  const { shop, admin, user, chatOf, newStart, chatIdOf } = await openLinking();
  const [chat, start] = [await chatOf(user), await newStart()];
  const { token } = succeeded(await handOutResetLink(shop, admin, user.id));
  succeeded(await resetPassword(shop, token, "another-password"));
  expect((await chat.send(start)).text).toContain("expired");
  expect(await chatIdOf()).toBeUndefined();
});

test("help and the menu show each person their own commands", async () => {
  const { admin, user, chatOf, sandbox, sql } = await openLinking();
  const [stranger, agent, owner] = [await chatOf(null), await chatOf(user), await chatOf(admin)];
  const listed = async (chat: typeof owner) => (await chat.send("/help")).text.match(/^\/\w+/gm);
  const menu = (key: number | "default") =>
    sandbox.telegram.menus.get(key)?.map(({ command }) => `/${command}`);
  expect(await listed(stranger)).toEqual(["/prices", "/support", "/paysupport", "/cancel", "/help"]);
  expect(await listed(agent)).toEqual(menu(agent.id));
  expect(menu(agent.id)).toEqual(expect.arrayContaining(["/buy", "/store", "/earnings", "/today"]));
  expect(menu("default")).not.toContain("/today");
  expect(await listed(owner)).toEqual(menu(owner.id));
  expect(menu(owner.id)).toEqual(expect.arrayContaining(["/buy", "/today", "/alerts"]));
  await sql("update users set level = 'Customer' where id = ?", admin.id);
  expect(await listed(owner)).toEqual(menu("default"));
  expect(menu(owner.id)).toBeUndefined();
});

test("the username is asked for once a token, and a former bot's is never used", async () => {
  const { shop, user, calls, pass, sandbox } = await openLinking();
  await pass(minuteMs);
  expect(calls.filter(({ url }) => /getMe|setMyCommands/.test(url))).toEqual([]);
  await botIdentity.change(shop.db, { username: "FormerBot", fingerprint: "another token's" });
  sandbox.telegram.faults.set("down", 1);
  expect(await startLinking(shop, user.caller)).toMatchObject({ code: "bot_unavailable" });
  expect(await botUsername(shop)).toBe("CediSandboxBot");
});

test("a shop with no bot says so", async () => {
  const { shop, admin } = await openShop();
  expect(await startLinking(shop, admin.caller)).toMatchObject({ code: "no_bot" });
});
