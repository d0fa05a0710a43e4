import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { membersPerAlarm } from "./hub";

test("news reaches a large audience once each and in order, and the hub never calls itself", async () => {
  const userIds = Array.from({ length: 2 * membersPerAlarm + 1 }, (_, n) => `user${n}`);
  const heard = new Map(userIds.map((userId) => [userId, []]));
  const wallets = {
    idFromName: (userId) => userId,
    get: (userId) => ({ hear: async ([{ kind }]) => heard.get(userId).push(kind) > 0 }),
  };

  await runInDurableObject(env.HUB.get(env.HUB.newUniqueId()), async (hub) => {
    // With no binding for the hub, a call to itself would throw.
    hub.env = { WALLETS: wallets };
    for (const userId of userIds) hub.join(userId, false);
    await Promise.all(["first", "second"].map((kind) => hub.tellEveryone([{ kind, records: [] }])));
  });

  await expect.poll(() => [...heard.values()]).toEqual(userIds.map(() => ["first", "second"]));
});
