import { expect, test } from "vitest";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { findUser, suggestUsers } from "./find-users";
import { listUsers, type UserQuery } from "./list-users";

const crowd = 10_000;

/** A shop whose oldest user is Ama, under a crowd of newer ones. */
async function crowdedShop() {
  const opened = await openShop();
  const { shop, admin, sql } = opened;
  const columns = "insert into users (id, username, email, phone, password_hash, created_at, level)";
  await sql(
    `${columns} values ('ama', 'ama mensah', 'sales@ama.example', '0245550001', '', 0, 'SuperAgent')`,
  );
  await sql(`with recursive n(i) as (select 1 union all select i + 1 from n where i < ${crowd})
    ${columns} select 'u' || i, 'user' || i, 'u' || i || '@example.com', printf('020%07d', i), '', i, 'Customer' from n`);
  const names = async (query: Partial<UserQuery>) =>
    succeeded(await listUsers(shop, admin, { size: 10, ...query })).rows.map(({ username }) => username);
  return { ...opened, names };
}

test("the list finds an old user by any field, without reading everyone", async () => {
  const { names, database } = await crowdedShop();
  for (const search of ["AMA", "+233 24 555 0001", "245550001", "024 555", "sales@", "Super Agent"]) {
    const { rowsRead } = await database.measure(async () =>
      expect(await names({ search }), search).toEqual(["ama mensah"]),
    );
    expect(rowsRead, search).toBeLessThan(crowd / 3);
  }
  for (const filter of [{}, { level: "SuperAgent" }, { status: "Banned" }] as const) {
    expect((await database.measure(() => names(filter))).rowsRead).toBeLessThan(30);
  }
  expect(await names({ search: "ama", status: "Banned" })).toEqual([]);
  expect(await names({ search: "ama", status: "Active", level: "SuperAgent" })).toEqual(["ama mensah"]);
});

test("a search of 300 characters, or one with %, _ or quotes, finds just what matches", async () => {
  const { admin, person } = await openShop();
  const username = `50%_'"off`;
  await (await person()).api.put("/user/update-profile", { username });
  const found = async (search: string) =>
    (await admin.api.get(`/user?search=${encodeURIComponent(search)}`)).body.map((user) => user.username);

  for (const search of ["%", "_", `%_'"`, username]) expect(await found(search)).toEqual([username]);
  for (const search of ["x".repeat(300), "x y ".repeat(75)]) expect(await found(search)).toEqual([]);
});

test("the list finds a user by their name, which is all that an import may have given them", async () => {
  const { shop, admin, person, sql } = await openShop();
  const { id } = await person();
  await sql(`update users set first_name = 'Akua', last_name = 'Owusu' where id = '${id}'`);

  for (const search of ["akua", "Owusu Akua"])
    expect(succeeded(await listUsers(shop, admin, { size: 10, search })).rows).toMatchObject([{ id }]);
});

test("anyone but an admin lists only themselves", async () => {
  const { admin, person } = await openShop();
  const user = await person("Agent", { cedis: 7 });

  expect((await user.api.get("/user")).body).toMatchObject([{ _id: user.id }]);
  expect((await user.api.get(`/user?search=${admin.phone}`)).body).toEqual([]);
  expect((await user.api.get("/user/account-balances")).status).toBe(403);
  expect((await admin.api.get("/user/account-balances?level=Agent")).body).toMatchObject([{ balance: 7 }]);
});

test("suggestions and an exact find read only a few rows", async () => {
  const { shop, admin, database } = await crowdedShop();
  const { rowsRead } = await database.measure(async () => {
    expect(succeeded(await suggestUsers(shop, admin, "USER"))).toHaveLength(5);
    expect(succeeded(await suggestUsers(shop, admin, "+233 24 5"))).toMatchObject([{ id: "ama" }]);
    expect(succeeded(await suggestUsers(shop, admin, "%"))).toEqual([]);
    expect(succeeded(await findUser(shop, admin, " Ama  Mensah"))).toMatchObject({ id: "ama" });
    expect(await findUser(shop, admin, "ama")).toMatchObject({ code: "invalid_input" });
  });
  expect(rowsRead).toBeLessThan(40);
});

test("a number finds its owner, not someone who took it as a username", async () => {
  const { shop, admin, person } = await openShop();
  const [owner, other] = [await person(), await person()];
  expect((await other.api.put("/user/update-profile", { username: owner.phone })).status).toBe(200);

  expect(succeeded(await findUser(shop, admin, owner.phone)).id).toBe(owner.id);
  expect(await suggestUsers(shop, other, "a")).toMatchObject({ code: "forbidden" });
});
