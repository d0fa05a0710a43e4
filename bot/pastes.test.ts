import { expect, test } from "vitest";
import { openBot } from "#tests/open-bot";
import { minuteMs } from "#values/dates";
import { splitMessage, TELEGRAM_APPS } from "../sandbox/services/telegram-split";

/** Ported numbers, so a row that loses its heading gets the wrong network. Android cuts the 255th after its `1`. */
function listOf(count: number): string {
  const rows = Array.from({ length: count }, (_, place) => `024${1_000_000 + place} 10GB`);
  return ["Morning all", "Telecel", ...rows].join("\n");
}

async function openAgentChat() {
  const bot = await openBot();
  const chat = await bot.chatOf(await bot.person("Agent", { cedis: 100_000 }));
  /** Delivers a message with this id, which the app sent at the time given. */
  function deliver(id: number, text: string, at = bot.clock.now, more = {}) {
    const date = Math.floor(at / 1000);
    const where = { chat: { id: chat.id, type: "private" }, from: chat.from };
    return chat.sendUpdate({ message: { message_id: id, date, ...where, text, ...more } });
  }
  return {
    ...bot,
    chat,
    deliver,
    wait: () => bot.pass(4000, 4),
    previews: () => chat.messages.filter(({ labels }) => labels.length > 0),
    bought: () =>
      bot.sql(
        "select network, offer, count(*) as orders, count(distinct receiver) as receivers from orders group by 1, 2",
      ),
  };
}

const whole = (count: number) => [{ network: "Telecel", offer: "10GB", orders: count, receivers: count }];

test.each(TELEGRAM_APPS)("a paste that %s splits gets one preview and one Confirm", async (app) => {
  const { chat, wait, bought, expectBalancedBooks } = await openAgentChat();
  await chat.send(`/buy ${listOf(600)}`, app);
  expect(chat.messages).toEqual([]);
  await wait();

  expect(chat.messages).toHaveLength(1);
  expect(chat.last().text).toMatch(/600 × Telecel 10GB.*from your last 3 messages/s);
  await chat.tap("Confirm");
  expect(await bought()).toEqual(whole(600));
  await expectBalancedBooks();
});

test("ten parts that arrive together, twice each and in any order, are one list", async () => {
  const { chat, deliver, wait, previews, bought } = await openAgentChat();
  const parts = splitMessage(listOf(2000).replaceAll("GB", "GB pls"), "Android");
  expect(parts).toHaveLength(10);
  await Promise.all([3, 9, 0, 7, 1, 1, 8, 2, 6, 4, 5, 9, 0].map((place) => deliver(place + 1, parts[place])));
  await wait();
  await deliver(4, parts[3]);
  await wait();

  expect(previews()).toHaveLength(1);
  await chat.tap("Confirm", previews()[0]);
  expect(await bought()).toEqual(whole(2000));
});

test.each(["B", "/cancel", "/support not received"])(
  "a last part that reads %j is only text",
  async (last) => {
    const { chat, deliver, wait, previews } = await openAgentChat();
    const first =
      last === "B" ? `${listOf(253).padEnd(4081, "-")}\n0241000254 10G` : `${listOf(254)}\nThanks`;
    await deliver(1, first);
    await deliver(2, last);
    await wait();
    expect(previews()).toHaveLength(1);
    expect(chat.last().text).toContain("Read as one list from your last 2 messages.");
    if (last === "B") expect(chat.last().text).toContain("254 × Telecel 10GB");
  },
);

test("a late part withdraws the first part's preview, whose buttons then buy nothing", async () => {
  const { chat, deliver, wait, previews, bought, pass } = await openAgentChat();
  const [first, second] = splitMessage(listOf(300), "iPhone");
  await deliver(1, first);
  await wait();
  const early = chat.last();
  expect(early.text).toContain("the rest has not arrived");

  await deliver(2, second);
  expect(previews()).toEqual([]);
  await chat.tap("Confirm", early);
  expect(await bought()).toEqual([]);
  await pass(2000, 2);
  await chat.tap("Confirm");
  expect(await bought()).toEqual(whole(300));
});

test("a first part that is bought before the rest arrives loses no row, and buys none cut or twice", async () => {
  const { chat, deliver, wait, previews, bought, clock, pass } = await openAgentChat();
  const [[first, second], sentAt] = [splitMessage(listOf(300), "Android"), clock.now];
  expect(first).toMatch(/ 1$/);
  await deliver(1, first);
  await wait();
  expect(chat.messages[0].text).toMatch(/\nLine 257: 0241000254 1$/);
  await chat.tap("Go on with the other 254");
  await chat.tap("Confirm");

  await pass(minuteMs);
  await deliver(2, second, sentAt);
  await wait();
  const rest = previews().at(-1);
  expect(rest.text).toMatch(/Check these 46 bundles.*Left out: 254 bundles that you already ordered/s);
  await chat.tap("Confirm", rest);
  expect(await bought()).toEqual(whole(300));
});

test("a last part that arrives first and is bought alone is not bought again on its right network", async () => {
  const { chat, deliver, wait } = await openAgentChat();
  const [first, second] = splitMessage(listOf(256), "Desktop");
  await deliver(2, second);
  await chat.tap("Confirm");
  await deliver(1, first);
  await wait();
  expect(chat.messages.at(-2).text).toMatch(/2 lines cannot be bought.*already ordered another bundle/s);
  expect(chat.last().labels).toEqual(["Go on with the other 254"]);
});

test("a long message that was not split gets its preview, and what is sent after it stands alone", async () => {
  const { chat, wait, pass } = await openAgentChat();
  await chat.send(listOf(150));
  expect((await chat.send("/balance")).text).toContain("100,000.00");
  await wait();
  expect(chat.last().text).toContain("Check these 150 bundles");
  await chat.send(listOf(140));
  await wait();
  expect(chat.last().text).toContain("Check these 140 bundles");

  await chat.send(listOf(254));
  await pass(11_000, 11);
  const later = await chat.send("0240000011 1gb\n0240000012 1gb");
  expect(later.text).toMatch(/MTN 1GB.*read without your long message above/s);
  await pass(11 * minuteMs);
  expect((await chat.send("0240000011 1gb")).text).not.toContain("long message");
});

test("a part that follows a cut at an empty line, too late to be joined, says that it has no heading", async () => {
  const { chat, deliver, wait } = await openAgentChat();
  const [first, second] = splitMessage(listOf(280).replace("\n0241000180", "\n$&"), "Desktop");
  await deliver(1, first);
  await wait();
  await deliver(2, second);
  expect(chat.last().text).toMatch(/100 × MTN 10GB.*read without your long message above/s);
});

test("a split complaint goes to support whole, and its last part is not taken for an order", async () => {
  const { chat, chatOf, admin, wait, previews } = await openAgentChat();
  const desk = await chatOf(admin);
  await chat.send("/support");
  await chat.send(`These were not received\n${listOf(300)}`, "Desktop");
  await wait();
  await wait();
  expect(previews()).toEqual([]);
  expect(desk.messages.map(({ text }) => text).join()).toContain("0241000299");
});

test("forwarded messages of two customers are never joined or paired", async () => {
  const { chat, deliver, wait, clock } = await openAgentChat();
  const by = (name: string) => ({ forward_origin: { type: "hidden_user", sender_user_name: name, date: 1 } });
  await deliver(1, "0240000011", clock.now, by("Kofi"));
  expect((await deliver(2, "50gb", clock.now, by("Ama"))).text).toContain("no phone number");
  expect((await deliver(3, "2gb", clock.now, by("Kofi"))).text).toContain("Bundle: MTN 2GB");

  await deliver(4, listOf(254), clock.now, by("Kofi"));
  expect((await deliver(5, "0240000012 5gb for me", clock.now, by("Ama"))).text).toContain("Bundle: MTN 5GB");
  await wait();
  expect(chat.last().text).toContain("Check these 254 bundles");
});

test("messages are kept encrypted, and for ten minutes", async () => {
  const { chat, sql, pass } = await openAgentChat();
  await chat.send("0240000011 1gb");
  const kept = await sql("select * from chat_texts");
  expect(kept).toHaveLength(1);
  expect(JSON.stringify(kept)).not.toContain("0240000011");
  await pass(11 * minuteMs);
  expect(await sql("select * from chat_texts")).toEqual([]);
});

test("a paste that keeps failing is given up aloud, and the next one is answered", async () => {
  const { chat, sql, pass, wait } = await openAgentChat();
  await sql("create trigger broken before insert on chat_drafts begin select raise(abort, 'broken'); end");
  await chat.send(listOf(300));
  await pass(5 * minuteMs, 5);
  expect(chat.messages.map(({ text }) => text)).toEqual([expect.stringContaining("send it again")]);
  await sql("drop trigger broken");
  await chat.send(listOf(300));
  await wait();
  expect(chat.last().text).toContain("Check these 300 bundles");
});
