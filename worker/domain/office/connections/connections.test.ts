import { URI } from "otpauth";
import { describe, expect, test } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { createVault } from "#domain/kernel";
import { startTwoStepSetUp, turnOnTwoStep, viewTwoStep } from "#domain/people/accounts";
import { openConnections, proof } from "#tests/open-connections";
import { atOnce, succeeded, tally } from "#tests/results";
import { minuteMs } from "#values/dates";
import { getConnectionNotices } from "./notices";
import { makeSecret, showSecret } from "./own-secret";
import { saveConnection } from "./save";
import { loadSavedConnections, settingsInUse } from "./saved";
import { testConnection } from "./test-connection";

const hubnetKey = { HUBNET_API_KEY: "sandbox-hubnet-key" };
const rotated = { HUBNET_API_KEY: "sandbox-hubnet-key-rotated" };
const noHubnet = { HUBNET_API_KEY: "" };
const refusal = (words: string) => ({ ok: false, message: expect.stringContaining(words) });

describe("a key", () => {
  test("connects a service that had only an address, and removing it disconnects", async () => {
    const t = await openConnections(noHubnet);
    expect([(await t.view("hubnet")).source, t.keyId("hubnet")]).toEqual(["none", undefined]);

    const saved = await t.save("hubnet", { HUBNET_API_KEY: ' HUBNET_API_KEY="sandbox-hubnet-key"\n' });
    expect(succeeded(saved).verdict).toBe("accepted");
    expect(await t.view("hubnet")).toMatchObject({ source: "saved", hidesSecret: false });
    expect(t.keyId("hubnet")).toBeDefined();

    succeeded(await t.remove("hubnet"));
    expect(t.keyId("hubnet")).toBeUndefined();
    expect(await t.audit()).toEqual(["connected Hubnet", "removed what was saved for Hubnet"]);
  });

  test("wins over the Worker's secret, which takes over again once it is removed", async () => {
    const t = await openConnections();
    const secrets = t.keyId("hubnet");
    expect((await t.view("hubnet")).keyFrom).toBe("secret");
    succeeded(await t.save("hubnet", rotated));
    expect(await t.view("hubnet")).toMatchObject({ keyFrom: "saved", hidesSecret: true });
    expect(t.keyId("hubnet")).not.toBe(secrets);
    succeeded(await t.remove("hubnet"));
    expect(t.keyId("hubnet")).toBe(secrets);
  });

  test("comes with a warning while orders are open under it", async () => {
    const t = await openConnections();
    succeeded(await setRoute(t.shop, t.admin, "MTN", ["hubnet"]));
    t.sandbox.hubnet.faults.set("drop", 5);
    await t.buy(await t.person("Agent", { cedis: 10 }));
    await t.runJobs();
    expect((await t.view("hubnet")).openWork).toMatch(/^1 order is still open/);
    expect((await t.view("datamart")).openWork).toBeNull();
  });

  test("that fails its test is saved only if the admin insists", async () => {
    const t = await openConnections(noHubnet);
    const wrong = { HUBNET_API_KEY: "not-the-right-key" };
    expect(await t.save("hubnet", wrong)).toMatchObject(refusal("refuses the key. Nothing was changed"));
    expect(await t.audit()).toEqual([]);
    succeeded(await t.save("hubnet", wrong, { isForced: true }));
    expect(succeeded(await testConnection(t.shop, t.admin, "hubnet")).verdict).toBe("refused");
  });

  test("stays when only a setting beside it is changed", async () => {
    const t = await openConnections({ DATAMART_API_KEY: "", DATAMART_WEBHOOK_SECRET: "" });
    succeeded(await t.save("datamart", { DATAMART_API_KEY: "sandbox-datamart-key" }));
    const before = t.keyId("datamart");
    expect((await t.view("datamart")).gaps).toEqual([expect.stringContaining("Webhook secret is not set")]);
    succeeded(await t.save("datamart", { DATAMART_API_KEY: "", DATAMART_WEBHOOK_SECRET: "whsec-12345678" }));
    expect([t.keyId("datamart"), (await t.view("datamart")).gaps]).toEqual([before, []]);
  });

  test("sealed under another DATA_KEY turns its service off, and does not fall back", async () => {
    const t = await openConnections();
    succeeded(await t.save("hubnet", rotated));
    await t.sql("update connections set sealed = ?", createVault("x".repeat(32)).seal("{}"));
    await t.shop.connector.reload();
    expect([(await t.view("hubnet")).source, t.keyId("hubnet")]).toEqual(["unreadable", undefined]);
    succeeded(await t.save("hubnet", rotated));
    expect(t.keyId("hubnet")).toBeDefined();
  });
});

describe("a change", () => {
  test("needs a full admin's password, and their code once two-step is on", async () => {
    const t = await openConnections();
    const { shop, admin, clock } = t;
    const request = { ...(await t.request("hubnet")), typed: rotated };
    for (const other of [await t.person("Admin", { isOrdersOnly: true }), { ...admin, viaKey: true }])
      expect(await saveConnection(shop, other, request)).toMatchObject({ code: "forbidden" });
    const guess = { proof: { currentPassword: "a guess", code: "" } };
    expect(await t.save("hubnet", rotated, guess)).toMatchObject({ field: "currentPassword" });

    succeeded(await startTwoStepSetUp(shop, admin.caller));
    const app = URI.parse((await viewTwoStep(shop, admin.caller)).uri);
    const withCode = () => ({ ...proof, code: app.generate({ timestamp: clock.now }) });
    succeeded(await turnOnTwoStep(shop, admin.caller, withCode()));
    clock.now += 90_000;
    expect(await t.save("hubnet", rotated)).toMatchObject({ field: "code" });
    expect(await showSecret(shop, admin, "momo", proof)).toMatchObject({ field: "code" });
    expect(await t.sql("select * from connections")).toEqual([]);

    // The repeat succeeds although its code is used up.
    const sent = { ...request, proof: withCode(), idempotencyKey: "once" };
    succeeded(await saveConnection(shop, admin, sent));
    succeeded(await saveConnection(shop, admin, sent));
    expect(await t.sql("select version from connections")).toEqual([{ version: 1 }]);
  });

  test("made by two admins at once is kept for one, and the other is told", async () => {
    const t = await openConnections();
    const admins = [t.admin, await t.person("Admin")];
    const request = await t.request("hubnet");
    const results = await atOnce(2, (place) =>
      saveConnection(t.shop, admins[place], { ...request, typed: [hubnetKey, rotated][place] }),
    );
    expect(tally(results)).toEqual({ ok: 1, wrong_status: 1 });
    expect(await t.audit()).toHaveLength(1);
  });

  test.each(["HUBNET_API_URL", "DATA_KEY", "PAYSTACK_SECRET_KEY"])(
    "cannot set %s beside a key",
    async (name) => {
      const t = await openConnections();
      const typed = { ...rotated, [name]: "https://sandbox.test/other" };
      expect(await t.save("hubnet", typed)).toMatchObject(refusal("cannot be changed here"));
    },
  );

  test("is told to every full admin, in their chat, by e-mail and on the dashboard", async () => {
    const t = await openConnections();
    const [other, staff] = [await t.person("Admin"), await t.person("Admin", { isOrdersOnly: true })];
    const chats = [await t.chatOf(t.admin), await t.chatOf(other), await t.chatOf(staff)];
    succeeded(await t.save("hubnet", rotated));
    await t.runJobs();
    const text = "admin1 changed HUBNET_API_KEY for Hubnet";
    expect(chats.map((chat) => chat.last().text.includes(text))).toEqual([true, true, false]);
    expect(
      t.sandbox.email
        .sent()
        .map(({ to }) => to)
        .sort(),
    ).toEqual([t.admin.email, other.email]);
    expect(succeeded(await getConnectionNotices(t.shop, other)).recent).toMatchObject([{ text }]);
  });

  test("to the bot or the mail key is still told through the one that goes", async () => {
    const t = await openConnections();
    const chat = await t.chatOf(await t.person("Admin"));
    succeeded(await t.save("telegram", { TELEGRAM_BOT_TOKEN: "2:a-strangers" }, { isForced: true }));
    expect(chat.last().text).toContain("changed TELEGRAM_BOT_TOKEN");
    succeeded(await t.save("email", { RESEND_API_KEY: "re_a_strangers" }, { isForced: true }));
    expect(t.sandbox.email.sent()).toMatchObject(
      Array(2).fill({ text: expect.stringContaining("RESEND_API_KEY") }),
    );
  });
});

describe("Paystack", () => {
  const [testKey, liveKey] = [
    { PAYSTACK_SECRET_KEY: "sk_test_sandbox" },
    { PAYSTACK_SECRET_KEY: "sk_live_sandbox" },
  ];

  test("a live Worker's secret cannot be replaced by a test key", async () => {
    const t = await openConnections(liveKey);
    expect(await t.save("paystack", testKey, { isForced: true })).toMatchObject(refusal("test key"));
  });

  test("a saved live key cannot be removed so that a test secret takes over", async () => {
    const t = await openConnections();
    succeeded(await t.save("paystack", liveKey));
    expect(await t.remove("paystack")).toMatchObject(refusal("test key"));
  });

  test("a test key is on the dashboard, unless a stand-in takes Paystack's place", async () => {
    const t = await openConnections();
    const faults = async () => succeeded(await getConnectionNotices(t.shop, t.admin)).faults;
    expect(await faults()).toEqual([]);
    const secrets = { ...t.shop.connector.secrets(), PAYSTACK_API_URL: undefined };
    t.shop.connector.secrets = () => secrets;
    expect(await faults()).toEqual([expect.stringContaining("play money")]);
    Object.assign(secrets, liveKey);
    expect(await faults()).toEqual([]);
  });

  test("removing the live key first does not let a test key in", async () => {
    const t = await openConnections({ PAYSTACK_SECRET_KEY: "" });
    succeeded(await t.save("paystack", testKey));
    succeeded(await t.save("paystack", liveKey));
    succeeded(await t.remove("paystack"));
    expect(await t.save("paystack", testKey)).toMatchObject(refusal("test key"));
  });
});

test("saving a bot token registers its webhook, and the sweep tries again if Telegram is down", async () => {
  const t = await openConnections({ TELEGRAM_BOT_TOKEN: "", TELEGRAM_WEBHOOK_SECRET: "" });
  const { webhook, faults } = t.sandbox.telegram;
  faults.set("down", 2);
  succeeded(await t.save("telegram", { TELEGRAM_BOT_TOKEN: "1:sandbox" }, { isForced: true }));
  expect([webhook.url, (await t.view("telegram")).fault]).toEqual([
    undefined,
    expect.stringContaining("tries again"),
  ]);
  await t.pass(minuteMs);
  expect([webhook.url, (await t.view("telegram")).fault]).toEqual([
    "https://shop.test/api/webhooks/telegram",
    null,
  ]);
  expect((await (await t.chatOf(null)).send("/start")).text).not.toBe("");
});

test("only the forwarder's secret is ever shown, and each showing is audited", async () => {
  const t = await openConnections();
  const { shop, admin } = t;
  expect(succeeded(await showSecret(shop, admin, "momo", proof))).toBe("sandbox-momo-secret");
  const made = succeeded(await makeSecret(shop, admin, await t.request("momo")));
  expect(succeeded(await showSecret(shop, admin, "momo", proof))).toBe(made);
  for (const { name } of shop.services.filter(({ name }) => name !== "momo")) {
    expect(await showSecret(shop, admin, name, proof)).toMatchObject({ code: "forbidden" });
    expect(await makeSecret(shop, admin, await t.request(name))).toMatchObject({ code: "forbidden" });
  }
  const viewed = "viewed the secret for Mobile money";
  expect(await t.audit()).toEqual([viewed, "made a new secret for Mobile money", viewed]);
});

test("a bot that is moved here from the Worker's secrets takes its webhook's secret along", async () => {
  const t = await openConnections();
  succeeded(await t.save("telegram", { TELEGRAM_BOT_TOKEN: "1:sandbox" }));
  const redeployed = { ...t.shop.connector.secrets(), TELEGRAM_WEBHOOK_SECRET: "made-by-a-later-deploy" };
  const rows = await loadSavedConnections(t.shop.db);
  expect(settingsInUse(t.shop.services, redeployed, t.shop.vault, rows).TELEGRAM_WEBHOOK_SECRET).toBe(
    t.sandbox.telegram.webhook.secret_token,
  );
});
