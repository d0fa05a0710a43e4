import { expect, test } from "vitest";
import { sweep } from "#domain/kernel/outbox";
import { smsSentOn } from "#domain/messaging/messages";
import { countUnread, markRead } from "#domain/messaging/notifications";
import { recover, resumeWork } from "#domain/office/recovery";
import { setStatus } from "#domain/people/accounts";
import { openAnnouncements } from "#tests/open-announcements";
import { atOnce, succeeded, tally } from "#tests/results";
import { dayMs, dayOf, minuteMs } from "#values/dates";
import { keepNotificationsDays } from "#values/notifications";
import { sendAnnouncement } from "./send-announcement";
import { resumeMailing, stopAnnouncement } from "./stop-mailings";

test("it reaches its level once by each channel, however often it is sent, and no banned user", async () => {
  const t = await openAnnouncements(4);
  const { shop, admin, agents, announce } = t;
  const superAgent = await t.person("SuperAgent");
  succeeded(await setStatus(shop, admin, agents[0].id, "Banned"));
  expect(tally(await atOnce(3, () => announce({ idempotencyKey: "form" })))).toEqual({ ok: 3 });
  expect(await announce({ idempotencyKey: "reloaded" })).toMatchObject({ code: "already_decided" });
  succeeded(await setStatus(shop, admin, agents[1].id, "Banned"));
  await t.seconds(2);

  expect(agents.map(({ chatId }) => t.messagesIn(chatId).length)).toEqual([0, 0, 1, 1]);
  expect(t.texted().sort()).toEqual([agents[2].phone, agents[3].phone]);
  const ended = { status: "done", total: 3, sent: 2, skipped: 1 };
  expect(await t.latest()).toMatchObject({ people: 3, chat: ended, sms: ended });
  expect(await smsSentOn(shop.db, dayOf(shop.now()))).toMatchObject([
    { kind: "sms_announcement", messages: 2 },
  ]);
  expect(await t.sql("select 1 from jobs union all select 1 from announcement_recipients")).toEqual([]);

  await markRead(shop, agents[2], {});
  const readers = [agents[2], agents[3], superAgent, await t.person("Agent")];
  expect(await Promise.all(readers.map((user) => countUnread(shop, user)))).toEqual([0, 1, 0, 0]);
  succeeded(await announce({ sentBeforeAt: succeeded(await t.quote()).sentBeforeAt }));
});

test("the quote counts parts and names the dear characters, and nothing dearer is sent", async () => {
  const { shop, quote, announce, person } = await openAnnouncements(10);
  const text = `1GB is GH₵ 4.50 🎉 ${"x".repeat(130)}`;
  const costly = { characters: ["₵", "🎉"], exactPesewas: 105, plainPesewas: 35 };
  expect(succeeded(await quote({ text, sms: "exact" })).sms).toMatchObject({
    parts: 3,
    costPesewas: 105,
    costly,
  });
  expect(succeeded(await quote({ text })).sms).toMatchObject({
    text: expect.stringMatching(/^1GB is GHS 4.50 x+$/),
    parts: 1,
    costPesewas: 35,
  });
  expect(await quote({ text: "🎉" })).toMatchObject({ field: "text" });
  expect(await quote({ text: "x".repeat(1001) })).toMatchObject({ field: "text" });
  expect(await quote({ smsPrice: "35" })).toMatchObject({ field: "smsPrice" });
  expect(await quote({ audience: "customers" })).toMatchObject({ field: "audience" });

  await person("Agent");
  expect(await announce({ costPesewas: 35 })).toMatchObject({ code: "price_changed" });
  const staff = await person("Admin", { isOrdersOnly: true });
  const draft = { audience: "everyone", text, sms: "none", costPesewas: 0 } as const;
  expect(await sendAnnouncement(shop, staff, draft)).toMatchObject({ code: "forbidden" });
});

test("an account without credit pauses the SMS and tells an admin, and resuming reaches everyone", async () => {
  const { shop, admin, sandbox, announce, seconds, latest, sql } = await openAnnouncements(12);
  const incidents = () => sql("select detail from concerns where cause = 'announcement_paused'");
  succeeded(await announce());
  sandbox.sms.faults.set("refuse");
  await seconds(3);
  const { sms } = await latest();
  expect(sms).toMatchObject({ status: "paused", sent: 0, failed: 0 });
  expect(await incidents()).toEqual([{ detail: expect.stringContaining("out of credit") }]);

  sandbox.sms.faults.clear();
  await atOnce(2, () => resumeMailing(shop, admin, sms.id));
  await seconds(3);
  expect(sandbox.sms.sent()).toHaveLength(12);
  expect((await latest()).sms.status).toBe("done");
  expect(await incidents()).toEqual([]);
});

test("a service that is down, or refuses the token, does not fail everyone in turn", async () => {
  const { sandbox, announce, seconds, latest, changeKeys } = await openAnnouncements(12);
  succeeded(await announce());
  sandbox.sms.faults.set("garble");
  changeKeys({ TELEGRAM_BOT_TOKEN: "123456:revoked" });
  await seconds(3);
  expect(await latest()).toMatchObject({
    sms: { status: "paused", failed: 5 },
    chat: { status: "paused", failed: 0, problem: expect.stringContaining("401") },
  });
});

test("a gateway that is busy for a moment is tried again, and one that stays busy pauses the SMS", async () => {
  const { sandbox, clock, announce, seconds, latest } = await openAnnouncements(12);
  async function minutes(count: number): Promise<void> {
    for (let minute = 0; minute < count; minute++, clock.now += minuteMs) await seconds(1);
  }
  succeeded(await announce());
  sandbox.sms.faults.set("down", 7);
  await minutes(4);
  expect((await latest()).sms).toMatchObject({ status: "done", sent: 12 });
  expect(sandbox.sms.sent()).toHaveLength(12);

  succeeded(await announce({ text: "Telecel is back." }));
  sandbox.sms.faults.set("down");
  await minutes(4);
  expect((await latest()).sms).toMatchObject({ status: "paused", sent: 0, failed: 5 });
});

test("an SMS whose outcome is lost is named as a failure, never repeated, and forgotten in time", async () => {
  const t = await openAnnouncements(12);
  succeeded(await t.announce());
  t.database.failNext("before", /sms_totals/);
  await t.seconds(13);
  expect(t.texted().sort()).toEqual(t.agents.map(({ phone }) => phone));
  const { sms } = await t.latest();
  expect(sms).toMatchObject({ status: "done", sent: 2, failed: 10 });
  expect((await t.latest(sms.id)).failures[0]).toMatchObject({
    username: "agent-0",
    problem: expect.stringContaining("may or may not"),
  });

  t.clock.now += keepNotificationsDays * dayMs;
  await sweep(t.shop);
  expect((await t.latest(sms.id)).failures).toEqual([]);
});

test("stopping sends no more, and withdrawing also takes it out of the app", async () => {
  const { shop, admin, agents, announce, seconds, latest, texted } = await openAnnouncements(20);
  const { id } = succeeded(await announce());
  await seconds(1);
  succeeded(await stopAnnouncement(shop, admin, id));
  await seconds(2);
  expect(texted()).toHaveLength(10);
  expect(await latest()).toMatchObject({ chat: { status: "stopped", sent: 15 }, sms: { status: "stopped" } });
  expect(await countUnread(shop, agents[0])).toBe(1);
  succeeded(await stopAnnouncement(shop, admin, id, { withdraws: true }));
  expect(await countUnread(shop, agents[0])).toBe(0);
});

test("a restore stops it for good", async () => {
  const { shop, admin, agents, announce, seconds, latest, texted, messagesIn } = await openAnnouncements(2);
  succeeded(await announce());
  await recover(shop);
  succeeded(await resumeWork(shop, admin));
  expect(await resumeMailing(shop, admin, (await latest()).sms.id)).toMatchObject({ code: "wrong_status" });
  await seconds(2);
  expect([...texted(), ...messagesIn(agents[0].chatId)]).toEqual([]);
});
