import { expect, test } from "vitest";
import { countWelcomes, sendWelcomeTexts } from "#domain/messaging/messages";
import { resetPassword, setLevel, welcomeLinkOwner } from "#domain/people/accounts";
import { oldHashes } from "#tests/old-passwords";
import { openShopWithServices } from "#tests/open-services";
import { atOnce, succeeded } from "#tests/results";
import { importerOf, manyUsers } from "#tests/user-files";
import { dayMs, hourMs } from "#values/dates";

async function open() {
  const opened = await openShopWithServices();
  const t = { ...opened, ...importerOf(opened) };
  await t.importText(
    `phone,status,password\n0241110001,,\n0241110002,,plain\n0241110003,banned,\n0241110004,,${oldHashes[2]}`,
  );
  return {
    ...t,
    send: (count = 2) => sendWelcomeTexts(t.shop, t.admin, count),
    welcomes: async () => (await t.page()).welcomes,
    tokens: () => t.sandbox.sms.sent().map(({ text }) => /\/welcome\/(\w{32})$/.exec(text)[1]),
  };
}

test("once the owner has agreed to the count, each person without a password gets one link", async () => {
  const t = await open();
  expect([await t.welcomes(), t.tokens()]).toMatchObject([{ untexted: 2 }, []]);
  expect(await t.send(1)).toMatchObject({ message: expect.stringContaining("2 SMS") });
  (await atOnce(3, () => t.send())).map(succeeded);
  expect(await t.sql("select lane from jobs where kind = 'sms_welcome'")).toEqual(
    Array(2).fill({ lane: "sms_bulk" }),
  );
  await t.runJobs();
  const owners = await Promise.all(t.tokens().map((token) => welcomeLinkOwner(t.shop, token)));
  expect(owners.map(({ phone }) => phone).sort()).toEqual(["0241110001", "0241110002"]);

  succeeded(await resetPassword(t.shop, t.tokens()[0], "a new password"));
  expect(await welcomeLinkOwner(t.shop, t.tokens()[0])).toBeUndefined();
  expect(await t.welcomes()).toMatchObject({ untexted: 0, texted: 1, waiting: 0 });
});

test("the page counts only a few hundred people, and the owner can have them all counted", async () => {
  const t = await open();
  await t.importText(manyUsers(350).replaceAll("1.50", "0"));
  expect(await t.welcomes()).toMatchObject({ isPartial: true });
  const counts = async () => succeeded(await countWelcomes(t.shop, t.admin));
  expect(await counts()).toMatchObject({ isPartial: false, untexted: 352 });
  succeeded(await t.send(352));
  expect(await counts()).toMatchObject({ untexted: 0, texted: 352, waiting: 352 });
});

test("those whose link has expired can be sent another", async () => {
  const t = await open();
  succeeded(await t.send());
  await t.runJobs();
  t.clock.now += 14 * dayMs;
  expect(await welcomeLinkOwner(t.shop, t.tokens()[0])).toBeUndefined();
  succeeded(await t.send());
  await t.runJobs();
  expect(new Set(t.tokens()).size).toBe(4);
});

test("links wait while the SMS account has no credit", async () => {
  const t = await open();
  t.sandbox.sms.faults.set("refuse", 2);
  succeeded(await t.send());
  await t.runJobs();
  expect(await t.welcomes()).toMatchObject({ waiting: 2, failed: 0 });
  await t.pass(2 * hourMs, 2);
  expect(t.tokens()).toHaveLength(2);
});

test("a link stops working when its user is made an Admin", async () => {
  const t = await open();
  succeeded(await t.send());
  await t.runJobs();
  const [token] = t.tokens();
  succeeded(await setLevel(t.shop, t.admin, (await welcomeLinkOwner(t.shop, token)).id, "Admin"));
  expect(await resetPassword(t.shop, token, "a new password")).toMatchObject({ code: "link_expired" });
});
