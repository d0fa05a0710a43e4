import { expect, test, vi } from "vitest";
import { commit } from "#domain/kernel";
import { apiOf } from "#tests/api";
import { openShop, password } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { dayMs } from "#values/dates";
import { describeDevice } from "./device";
import { endSession, listSessions, signOutEverywhere } from "./own-sessions";
import { identify, newSession } from "./sessions";

const android = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/124.0.0.0 Mobile Safari/537.36";

test.each([
  [android, "Chrome on Android"],
  [`${android} OPR/81.0`, "Opera on Android"],
  ["Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Version/17.4 Safari/604.1", "Safari on iPhone"],
  ["Mozilla/5.0 (Windows NT 10.0) Chrome/124.0.0.0 Safari/537.36 Edg/124.0", "Edge on Windows"],
  ["curl/8.5.0", "A program"],
  [null, "Unknown device"],
])("%s is shown as %s", (userAgent, words) => {
  expect(describeDevice(userAgent)).toBe(words);
});

test("the list holds one's own live sessions, this one first", async () => {
  const { shop, api, clock, person } = await openShop();
  const user = await person();
  const caller = succeeded(await identify(shop, user.token));
  await commit(shop.db, [newSession({ ...shop, now: () => clock.now - dayMs }, user.id).write]);
  clock.now += 1000;
  await api.post("/user/login", { userPhone: user.phone, password }, { "User-Agent": android });

  expect(await listSessions(shop, caller)).toMatchObject({
    rows: [
      { id: caller.session.id, isCurrent: true },
      { device: "Chrome on Android", createdAt: clock.now, isCurrent: false },
    ],
    hasMore: false,
  });
});

test("a user ends one session or all, with their sockets, and never someone else's", async () => {
  const { shop, admin, person, sql } = await openShop();
  const closed = vi.spyOn(shop.live, "closeSessions");
  const user = await person();
  const [first, second] = [newSession(shop, user.id), newSession(shop, user.id)];
  await commit(shop.db, [first.write, second.write]);
  const statuses = () =>
    Promise.all(
      [first, second, user, admin].map(
        async ({ token }) => (await apiOf(shop, token).get("/user/me")).status,
      ),
    );

  await endSession(shop, admin, second.session.id);
  await endSession(shop, user, first.session.id);
  await endSession(shop, user, first.session.id);
  expect(await signOutEverywhere(shop, { ...user, viaKey: true })).toMatchObject({ code: "forbidden" });
  expect(await statuses()).toEqual([401, 200, 200, 200]);
  expect(closed.mock.calls).toEqual([[user.id, [first.session.id]]]);

  await signOutEverywhere(shop, user);
  expect(await statuses()).toEqual([401, 401, 401, 200]);
  expect(closed.mock.lastCall?.[1]).toHaveLength(2);
  expect(await sql("select deed from audit_log where deed like 'signed out%' order by id")).toEqual([
    { deed: "signed out one of their devices" },
    { deed: "signed out everywhere" },
  ]);
});
