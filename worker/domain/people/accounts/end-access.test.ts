import { expect, test, vi } from "vitest";
import { startLinking } from "#domain/messaging/telegram";
import { apiOf } from "#tests/api";
import { openShopWithServices } from "#tests/open-services";
import { openShop, password } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { createApiKey } from "./api-keys";
import { signOutEverywhere } from "./own-sessions";
import { handOutResetLink } from "./reset-links";
import { identify } from "./sessions";
import { changePassword, resetPassword } from "./set-password";

test.for(["signing out everywhere", "a change of password", "a reset"])(
  "%s ends the user's API keys and Telegram link, and nobody else's",
  async (remedy) => {
    const { shop, admin, person, sql } = await openShop();
    const closed = vi.spyOn(shop.live, "closeSessions");
    const [user, other] = [await person(), await person()];
    const keys = [];
    for (const [chat, owner] of [user, other].entries()) {
      keys.push(succeeded(await createApiKey(shop, owner.caller, "Site")));
      await sql(
        "insert into chat_links (chat_id, user_id, name, created_at) values (?, ?, '', 0)",
        chat,
        owner.id,
      );
      await sql("insert into chat_link_codes (id, user_id, expires_at) values (?, ?, 0)", chat, owner.id);
    }

    if (remedy === "signing out everywhere") succeeded(await signOutEverywhere(shop, user));
    else if (remedy === "a reset") {
      const { token } = succeeded(await handOutResetLink(shop, admin, user.id));
      succeeded(await resetPassword(shop, token, password));
    } else {
      const caller = succeeded(await identify(shop, user.token));
      succeeded(await changePassword(shop, caller, { currentPassword: password, password }));
    }

    const answers = await Promise.all(keys.map(({ secret }) => apiOf(shop, secret).get("/user/me")));
    expect(answers).toMatchObject([{ status: 401 }, { status: 200 }]);
    expect(closed.mock.lastCall?.[1]).toContain(keys[0].id);
    const linked = await sql("select user_id from chat_links union all select user_id from chat_link_codes");
    expect(linked).toEqual(Array(2).fill({ user_id: other.id }));
  },
);

test("a request that was under way when its session ended gets no key and no Telegram link", async () => {
  const { shop, person, sql } = await openShopWithServices();
  const user = await person();
  succeeded(await signOutEverywhere(shop, user));

  const answers = [await createApiKey(shop, user.caller, "Late"), await startLinking(shop, user.caller)];
  expect(answers).toMatchObject(Array(2).fill({ code: "unauthenticated" }));
  expect(await sql("select id from api_keys union all select id from chat_link_codes")).toEqual([]);
});
