import { expect, test } from "vitest";
import { getSupportMenu, postNotice } from "#domain/messaging/telegram";
import { setNotice, setSupport, setTelegramChannel } from "#domain/people/shop-settings";
import { openBot } from "#tests/open-bot";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";

async function openSupport() {
  const bot = await openBot();
  const [desk, stranger] = [await bot.chatOf(bot.admin), await bot.chatOf(null, "<b>&")];
  await stranger.send("/start support");
  return { ...bot, desk, stranger, settle: () => bot.pass(3000, 3) };
}

test("a stranger's message reaches every admin, and a reply goes back", async () => {
  const { admin, desk, stranger, settle, chatOf, person } = await openSupport();
  const second = await chatOf(await person("Admin"));
  await stranger.send("Is <i> & 5GB in stock?");
  await settle();
  expect(desk.last().text).toContain("<b>&\nIs <i> & 5GB in stock?");
  await desk.tap("Reply");
  await desk.send("Yes <3");
  await settle();
  expect(stranger.last().text).toBe("Reply from the shop\nYes <3");
  expect(second.last().text).toContain(`Answered by ${admin.username}`);
  await second.reply(second.last(), "And 10GB");
  await settle();
  expect(stranger.last().text).toContain("And 10GB");
});

test("a 4,096-character message arrives whole, in each direction", async () => {
  const { desk, stranger, settle } = await openSupport();
  const long = `<${"🙂".repeat(2047)}&`;
  const smiles = (chat: typeof desk) => chat.messages.flatMap(({ text }) => text.match(/🙂/gu) ?? []).length;
  await stranger.send(long);
  await settle();
  expect(smiles(desk)).toBe(2047);
  await desk.tap("Reply");
  await desk.send(long);
  await settle();
  await settle();
  expect(smiles(stranger)).toBe(2047);
});

test("the eleventh message in ten minutes is refused, and a later one is taken", async () => {
  const { stranger, clock, sql } = await openSupport();
  for (let count = 0; count < 11; count++) await stranger.send(`Hello ${count}`);
  expect(stranger.last().text).toContain("not sent");
  expect(await sql("select id from support_messages")).toHaveLength(10);
  clock.now += 10 * minuteMs;
  expect((await stranger.send("/paysupport I paid twice")).text).toContain("Sent to the shop");
});

test("an admin who is demoted while typing sends nothing, and people are told that nobody reads", async () => {
  const { desk, stranger, settle, sql } = await openSupport();
  await stranger.send("Hello");
  await settle();
  await desk.tap("Reply");
  await sql("update users set level = 'Agent'");
  expect((await desk.send("Send me your PIN")).text).toContain("Only an admin");
  await settle();
  expect(stranger.last().text).toContain("Sent to the shop");
  expect((await stranger.send("Anyone?")).text).toContain("no admin reads this chat");
});

test("the Support menu opens the bot and the channel unless the owner set other links", async () => {
  const { shop, admin, settle } = await openSupport();
  await settle();
  succeeded(await setTelegramChannel(shop, admin, " https://t.me/cedi_news/ "));
  expect(await setTelegramChannel(shop, admin, "t.me/+private")).toMatchObject({ field: "telegramChannel" });
  const links = async () => (await getSupportMenu(shop)).support.map(({ href }) => href);
  expect(await links()).toEqual([
    expect.stringMatching(/\?start=support$/),
    "mailto:support@example.com",
    "https://t.me/cedi_news",
  ]);
  const own = { supportChatUrl: "https://wa.me/233240000000", supportChannelUrl: "https://example.com/news" };
  succeeded(await setSupport(shop, admin, { ...own, supportEmail: "", supportPhone: "" }));
  expect(await links()).toEqual(Object.values(own));
});

test("the notice is posted to the channel once, however often the form arrives", async () => {
  const { shop, admin, person, settle, messagesIn } = await openSupport();
  succeeded(await setNotice(shop, admin, "MTN is <slow> today"));
  expect((await postNotice(shop, admin)).ok).toBe(false);
  succeeded(await setTelegramChannel(shop, admin, "cedi_news"));
  expect(await postNotice(shop, await person())).toMatchObject({ code: "forbidden" });
  await Promise.all([postNotice(shop, admin, "key"), postNotice(shop, admin, "key")]);
  await settle();
  expect(messagesIn("@cedi_news").map(({ text }) => text)).toEqual(["MTN is <slow> today"]);
});
