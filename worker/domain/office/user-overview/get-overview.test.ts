import { expect, test } from "vitest";
import { savePrivateNote, setBuyingFrozen, setStatus, signIn } from "#domain/people/accounts";
import { cancelOrder } from "#domain/selling/orders";
import { openCards } from "#tests/open-cards";
import { openShop, password } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { getUserOverview } from "./get-overview";

test("the totals leave out a cancelled order, an admin's credit and what Paystack sent back", async () => {
  const { shop, admin, buyer, buy, ...t } = await openCards();
  const reference = await t.paidTopUp();
  await t.fund(buyer, 30);
  await t.paystack.refund(reference, { amount: 5000 });
  succeeded(await t.book(reference, 50));
  const [first] = [await buy(buyer), await buy(buyer), await buy(buyer)];
  succeeded(await cancelOrder(shop, buyer, first.reference));
  await buy(await t.person("Agent", { cedis: 10 }));

  const { totals, recent } = succeeded(await getUserOverview(shop, admin, buyer.id));

  expect(totals).toEqual({ orders: 2, spentPesewas: 1000, profitPesewas: 200, paidInPesewas: 15_600 });
  expect(recent.orders.map(({ isCancelled }) => isCancelled)).toEqual([false, false, true]);
});

test("the note and the reasons reach admins, and neither the user nor staff", async () => {
  const { shop, admin, person } = await openShop();
  const [user, staff] = [
    await person(),
    await person("Admin", { isOrdersOnly: true, mayViewPayments: true }),
  ];
  succeeded(await savePrivateNote(shop, admin, user.id, { text: "SECRET note", version: 0 }));
  succeeded(await setBuyingFrozen(shop, admin, user.id, true, "SECRET freeze"));

  const answers: unknown[] = [];
  for (const viewer of [user, staff]) {
    expect(await getUserOverview(shop, viewer, user.id)).toMatchObject({ code: "forbidden" });
    expect(await savePrivateNote(shop, viewer, user.id, { text: "", version: 1 })).toMatchObject({
      code: "forbidden",
    });
    for (const path of ["/user", "/user/me", "/user/statement"])
      answers.push((await viewer.api.get(path)).body);
  }
  succeeded(await setStatus(shop, admin, user.id, "Banned", "SECRET ban"));
  answers.push(await signIn(shop, { phone: user.phone, password }));

  expect(answers.at(-1)).toMatchObject({ code: "banned" });
  expect(JSON.stringify(answers)).not.toContain("SECRET");
  expect(succeeded(await getUserOverview(shop, admin, user.id))).toMatchObject({
    note: { text: "SECRET note", by: admin.username },
    restrictions: [
      { kind: "ban", reason: "SECRET ban", by: admin.username },
      { kind: "freeze", reason: "SECRET freeze" },
    ],
  });
});

test("a second ban keeps the first reason, and lifting it forgets the reason", async () => {
  const { shop, admin, person } = await openShop();
  const { id } = await person();
  const reasons = async () =>
    succeeded(await getUserOverview(shop, admin, id)).restrictions.map(({ reason }) => reason);

  for (const reason of ["First", "Second"]) succeeded(await setStatus(shop, admin, id, "Banned", reason));
  expect(await reasons()).toEqual(["First"]);
  succeeded(await setStatus(shop, admin, id, "Active"));
  expect(await reasons()).toEqual([]);
  expect(await setStatus(shop, admin, admin.id, "Banned", "The last admin")).toMatchObject({ ok: false });
  expect(succeeded(await getUserOverview(shop, admin, admin.id)).restrictions).toEqual([]);
});

test("a note that is saved twice is saved once, and one written over an older version is not saved", async () => {
  const { shop, admin, person } = await openShop();
  const [{ id }, other] = [await person(), await person("Admin")];
  const save = async (by, text: string, version: number) =>
    succeeded(await savePrivateNote(shop, by, id, { text, version }));

  await save(admin, "Pays on Fridays\r\nCall first", 0);

  const kept = { text: "Pays on Fridays\nCall first", version: 1, by: admin.username };
  expect(await save(admin, "Pays on Fridays\r\nCall first", 0)).toMatchObject({ isSaved: true, note: kept });
  expect(await save(other, "Has moved", 0)).toMatchObject({ isSaved: false, note: kept });
  expect(await save(other, "Has moved", 1)).toMatchObject({ isSaved: true, note: { version: 2 } });
});
