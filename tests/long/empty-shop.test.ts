import { expect, test } from "vitest";
import { Api, send } from "#tests/http";
import { scratchFolder } from "#tests/scratch-folder";
import { sessionCookieName } from "#values/live";
import { startShop } from "../../cli/local/start-shop";
import { DEMO_PASSWORD } from "../../sandbox/demo/accounts";
import { signInAsAdmin } from "./support";

test("a rehearsal outlasts a restart without the flag, with the secrets that the shop made in it", async () => {
  const options = { port: 0, dataDir: scratchFolder() };
  let shop = await startShop({ ...options, demo: "none" });
  async function restart(): Promise<void> {
    await shop.stop();
    shop = await startShop({ ...options, demo: "history" });
  }
  const column = async (query: string) => (await (await shop.database()).prepare(query).raw()).flat();
  try {
    await restart();
    expect(await column("select level from users where username = 'owner'")).toEqual(["Admin"]);
    expect(await column("select id from users where phone like '02%'")).toHaveLength(1);
    expect(await column("select id from products")).toEqual([]);
    const post = (url: string, form: Record<string, string>, token = "") =>
      fetch(url, {
        method: "POST",
        body: new URLSearchParams(form),
        headers: { Origin: shop.url, Cookie: `${sessionCookieName}=${token}`, Connection: "close" },
      });
    await post(shop.passwordLink, { password: DEMO_PASSWORD, confirmPassword: DEMO_PASSWORD });
    const token = await signInAsAdmin(shop.url);
    await new Api(shop.url, token).put("/admin/momo-balance", { account: "MTN", balance: 1000 });

    async function topUp(): Promise<string> {
      const { nextRechargeId: reference } = await new Api(shop.url, token).get("/recharge/next-recharge-id");
      await send(`${shop.sandboxUrl}/momo/phone`, { form: { amount: "50", reference } });
      const phone = await (await send(`${shop.sandboxUrl}/momo/phone`)).text();
      return phone.match(/The shop answered (\d+)/)[1];
    }
    expect(await topUp()).toBe("200");
    const connect = (form: Record<string, string>) =>
      post(
        `${shop.url}/admin/connections?edit=${form.service}`,
        { ...form, version: "0", idempotencyKey: form.service, currentPassword: DEMO_PASSWORD },
        token,
      );
    await connect({ intent: "save", service: "telegram", TELEGRAM_BOT_TOKEN: "1:sandbox" });
    const page = await (await connect({ intent: "make", service: "momo" })).text();
    expect(await topUp()).toBe("401");
    await send(`${shop.sandboxUrl}/momo/secret`, { form: { secret: page.match(/>([\w-]{32,})</)[1] } });
    expect(await topUp()).toBe("200");

    await restart();
    expect(shop).toMatchObject({ isEmpty: true, passwordLink: null });
    expect(await topUp()).toBe("200");
    const hook = await send(`${shop.sandboxUrl}/telegram/api/bot1:sandbox/getWebhookInfo`);
    expect((await hook.json()).result.url).toBe(`${shop.url}/api/webhooks/telegram`);
  } finally {
    await shop.stop();
  }
});

test("--empty leaves a folder that holds the demo as it is", async () => {
  const options = { port: 0, dataDir: scratchFolder() };
  await (await startShop({ ...options, demo: "accounts" })).stop();
  const shop = await startShop({ ...options, demo: "none" });
  try {
    expect(shop).toMatchObject({ isEmpty: false, passwordLink: null });
    expect(await new Api(shop.url, await signInAsAdmin(shop.url)).get("/product")).toHaveLength(4);
  } finally {
    await shop.stop();
  }
});
