import { expect, test } from "vitest";
import { auditWrite, commit } from "#domain/kernel";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { dayMs } from "#values/dates";
import { type AuditQuery, listAuditLog } from "./audit-log";

test("the audit log tells who did what to whom, by person and by day", async () => {
  const { shop, admin, clock, person } = await openShop();
  const [ama, kofi] = [await person("Admin"), await person()];
  const actions: [string | null, string, string?][] = [
    [admin.id, "promoted", ama.id],
    [ama.id, "banned", kofi.id],
    [null, "tidied"],
    [ama.id, "renamed", ama.id],
  ];
  for (const action of actions) {
    clock.now += dayMs;
    await commit(shop.db, [auditWrite(shop, ...action)]);
  }
  const list = async (query: Partial<AuditQuery>) =>
    succeeded(await listAuditLog(shop, admin, { size: 10, ...query }));
  const told = async (query: Partial<AuditQuery>) => (await list(query)).rows.map(({ action }) => action);

  expect((await list({ from: "2026-03-06", to: "2026-03-07" })).rows).toMatchObject([
    { actor: null, action: "tidied", subject: null },
    { actor: { username: ama.username }, action: "banned", subject: { username: kofi.username } },
  ]);
  expect(await told({ person: ` ${ama.username.toUpperCase()}` })).toEqual(["renamed", "banned", "promoted"]);
  expect(await told({ person: `+233 ${kofi.phone.slice(1)}` })).toEqual(["banned"]);
  expect(await told({ person: ama.phone, to: "2026-03-05" })).toEqual(["promoted"]);
  expect(await told({ person: "%'_".repeat(100) })).toEqual([]);

  const ofAma = { person: ama.phone, size: 2 };
  const older = await list({ ...ofAma, cursor: (await list(ofAma)).next ?? "" });
  expect(older).toMatchObject({ rows: [{ action: "promoted" }], next: null });
  expect(await told({ ...ofAma, cursor: older.previous ?? "" })).toEqual(["renamed", "banned"]);
  expect(await listAuditLog(shop, kofi, { size: 10 })).toMatchObject({ code: "forbidden" });
});

test("a page of a long audit log takes one call and few rows", async () => {
  const { shop, admin, person, sql, database } = await openShop();
  const [user, idle] = [await person(), await person()];
  await sql(
    `with recursive n(i) as (select 1 union all select i + 1 from n where i < 5000)
     insert into audit_log (actor_id, user_id, deed, created_at) select ?, ?, 'credited', i * 3600000 from n`,
    admin.id,
    user.id,
  );
  const days = { from: "1970-01-10", to: "1970-03-01" };
  for (const person of ["", admin.username, user.phone, idle.phone, "nobody"]) {
    for (const query of [
      { person },
      { person, ...days },
      { person, ...days, cursor: "older-1800000000-1" },
    ]) {
      const usage = await database.measure(() => listAuditLog(shop, admin, { size: 10, ...query }));
      expect(usage.calls).toBe(1);
      expect(usage.rowsRead, JSON.stringify(query)).toBeLessThan(150);
    }
  }
});
