import { expect, test } from "vitest";
import { recordFinding, setRoute } from "#domain/fulfilment/delivery";
import { commit } from "#domain/kernel";
import { incidentWrites } from "#domain/kernel/incidents";
import { decideTopUp, requestTopUp } from "#domain/money/top-ups";
import { countWaitingWork } from "#domain/office/dashboard";
import { applyRemedy, listIncidents } from "#domain/office/inbox";
import { recover, resumeWork } from "#domain/office/recovery";
import type { User } from "#domain/people/accounts";
import { afaLine, moveOrder, placeOrders } from "#domain/selling/orders";
import { openBot } from "#tests/open-bot";
import { oneGb } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";
import { incidentKindNames, isStored } from "#values/incidents";

/** Two linked admins and a buyer, in a shop that delivers MTN by hand. */
async function openDesk() {
  const bot = await openBot();
  const { shop, admin, person, chatOf, pass } = bot;
  succeeded(await setRoute(shop, admin, "MTN", []));
  const other = await person("Admin");
  const buyer = await person("Customer", { cedis: 100 });
  const settle = () => pass(2000, 2);
  const ask = async (user: User = buyer) => succeeded(await requestTopUp(shop, user, { amount: 60 }));
  async function buyLot(size: number) {
    const lines = Array.from({ length: size }, (_, place) => ({ ...oneGb, receiver: `024000010${place}` }));
    return succeeded(await placeOrders(shop, buyer, { lines })).orders;
  }
  return { ...bot, other, buyer, settle, ask, buyLot, one: await chatOf(admin), two: await chatOf(other) };
}

test("two admins who approve and decline at once get one outcome, and both are shown it", async () => {
  const { admin, other, buyer, one, two, ask, settle, balanceOf, sql, expectBalancedBooks } =
    await openDesk();
  await ask();
  await settle();
  const [approving, declining] = [await one.tap("Approve"), await two.tap("Decline")];
  expect(await balanceOf(buyer)).toBe(10_000);
  await Promise.all([one.tap("Yes", approving), two.tap("Yes", declining), one.tap("Yes", approving)]);
  await settle();

  const outcomes = await sql("select status from top_up_outcomes");
  expect(outcomes).toHaveLength(1);
  const isApproved = outcomes[0].status === "approved";
  for (const { messages } of [one, two]) {
    expect(messages[0].text).toContain(
      isApproved ? `Approved by ${admin.username}` : `Declined by ${other.username}`,
    );
    expect(messages[0].labels).toEqual([]);
  }
  expect(await balanceOf(buyer)).toBe(isApproved ? 16_000 : 10_000);
  await expectBalancedBooks();
});

test("staff get top-up alerts only with the grant, and their buttons stop at the daily total", async () => {
  const { person, chatOf, buyer, ask, settle, balanceOf } = await openDesk();
  const staff = (grants) =>
    person("Admin", { isOrdersOnly: true, mayViewPayments: true, ...grants }).then(chatOf);
  const [viewer, approver] = [await staff({}), await staff({ approvalLimitPesewas: 10_000 })];
  await ask();
  await settle();
  const confirming = await approver.tap("Approve");
  expect(confirming.text).toMatch(/You can approve GH₵\s100.00 more today/);
  await approver.tap("Yes", confirming);
  await ask();
  await settle();
  expect(await approver.tap("Approve")).toMatchObject({
    text: expect.stringContaining("An admin can approve it"),
    labels: ["Back"],
  });
  expect([await balanceOf(buyer), viewer.messages]).toEqual([16_000, []]);
});

test("an alert gives staff only the end of a transaction id", async () => {
  const { shop, person, chatOf, buyer, one, settle } = await openDesk();
  const staff = await chatOf(await person("Admin", { isOrdersOnly: true, approvalLimitPesewas: 10_000 }));
  succeeded(await requestTopUp(shop, buyer, { amount: 60, transactionId: "71234567890" }));
  await settle();
  expect(one.last().text).toContain("Transaction 71234567890");
  expect(staff.last().text).toContain("Transaction …7890");
});

test("a button that a restore left without its alert does not approve a later top-up", async () => {
  const { shop, admin, buyer, one, ask, settle, balanceOf, sql } = await openDesk();
  await ask();
  await settle();
  const confirming = await one.tap("Approve");
  // As in a backup from before the alert.
  await sql("update sqlite_sequence set seq = (select min(id) - 1 from alerts) where name = 'alerts'");
  await sql("delete from alerts");
  await recover(shop);
  await resumeWork(shop, admin);
  await ask();
  await settle();
  await one.tap("Yes", confirming);
  expect(await balanceOf(buyer)).toBe(10_000);
});

test("a transaction id that comes later joins its alert, and a lot's alert links to its orders", async () => {
  const { shop, buyer, one, ask, buyLot, settle } = await openDesk();
  const { reference: code } = await ask();
  await settle();
  succeeded(await requestTopUp(shop, buyer, { amount: 60, code, transactionId: "80000000001" }));
  const [{ lot }] = await buyLot(2);
  await settle();
  expect(one.messages).toMatchObject([
    { text: expect.stringContaining("Transaction 80000000001") },
    { html: expect.stringContaining(`/admin/orders?lot=${lot}`) },
  ]);
});

test("acting on the web edits every admin's alert, and a name stays text", async () => {
  const { shop, other, buyer, one, two, ask, buy, settle, sql } = await openDesk();
  await sql("update users set username = '<b>&' where id = ?", other.id);
  const [topUp, order] = [await ask(), await buy(buyer)];
  await settle();
  succeeded(await decideTopUp(shop, other, topUp.reference, { status: "declined" }));
  succeeded(await moveOrder(shop, other, order.reference, { status: "processing" }));
  await settle();
  for (const { messages } of [one, two]) {
    expect(messages).toHaveLength(2);
    expect(messages.find(({ text }) => text.includes("Declined by <b>&"))?.labels).toEqual([]);
    expect(messages.find(({ text }) => text.includes("Processing by <b>&"))?.labels).toEqual([
      "Complete",
      "Reject",
    ]);
  }
});

test("a lot makes one alert, whose buttons move only as many orders as were confirmed", async () => {
  const { shop, admin, other, buyer, one, two, buyLot, settle, balanceOf, expectBalancedBooks } =
    await openDesk();
  const [first] = await buyLot(3);
  await settle();
  expect(one.messages.map(({ labels }) => labels)).toEqual([["Process 3", "Reject 3"]]);
  const outdated = await one.tap("Reject 3");
  succeeded(await moveOrder(shop, other, first.reference, { status: "rejected" }));
  expect((await one.tap("Yes", outdated)).text).toContain("nothing was done");
  await one.tap("Process 2", one.messages[0]);
  await one.tap("Yes", one.messages[0]);
  await one.tap("Complete 2", one.messages[0]);
  await one.tap("Yes", one.messages[0]);
  await settle();
  expect(two.last().text).toContain(`2 completed, 1 rejected. Last moved by ${admin.username}`);
  expect(await balanceOf(buyer)).toBe(9000);
  await expectBalancedBooks();
});

test("an order that a supplier takes makes no alert, and a lot that it refuses makes one", async () => {
  const { shop, admin, buyer, one, buy, buyLot, settle, sandbox } = await openDesk();
  succeeded(await setRoute(shop, admin, "MTN", ["datamart"]));
  await buy(buyer);
  await settle();
  expect(one.messages).toEqual([]);
  sandbox.datamart.faults.set("refuse");
  await buyLot(2);
  await settle();
  expect(one.messages).toHaveLength(1);
  expect(one.last().text).toMatch(/Refused by the supplier.*DataMart: “.*out of stock/);
  expect(one.last().text).not.toMatch(/HTTP|[{}]/);
  expect(one.last().labels).toEqual(["Process 2", "Reject 2"]);
});

test("refused orders that were taken from the alert can be given back from it, and are bought once", async () => {
  const { shop, admin, one, buyLot, settle, sandbox } = await openDesk();
  succeeded(await setRoute(shop, admin, "MTN", ["datamart"]));
  sandbox.datamart.faults.set("refuse", 2);
  await buyLot(2);
  await settle();
  const taking = await one.tap("Process 2");
  expect(one.last().text).toContain("takes it by hand");
  await one.tap("Yes", taking);
  await settle();
  const giving = await one.tap("Give back 2");
  expect(one.last().text).toContain("nobody has delivered by hand");
  await one.tap("Yes", giving);
  await one.tap("Yes", giving);
  await settle();
  expect(sandbox.datamart.bought).toHaveLength(2);
  expect(one.messages).toMatchObject([
    { text: expect.stringContaining("Passed on for delivery"), labels: [] },
  ]);
});

test("a supplier's unknown orders are one alert, which counts down", async () => {
  const { shop, admin, other, one, buyLot, settle, pass, sandbox } = await openDesk();
  succeeded(await setRoute(shop, admin, "MTN", ["supply"]));
  sandbox.supply.faults.set("drop");
  const [first, second] = await buyLot(2);
  await pass(minuteMs, 2);
  await settle();
  expect(one.last().text).toMatch(/Supply service\n2 orders/);
  succeeded(await recordFinding(shop, other, `${first.reference}-1`, "delivered"));
  await settle();
  expect(one.last().text).toMatch(/1 order\n/);
  succeeded(await recordFinding(shop, other, `${second.reference}-1`, "delivered"));
  await settle();
  // The shop and several admins may each have settled some.
  expect(one.last().text).toMatch(/Settled(?! by)/);
  expect(one.messages).toHaveLength(1);
});

test("an incident is told once, and then says who settled it", async () => {
  const { shop, other, one, settle } = await openDesk();
  for (let times = 0; times < 2; times++) {
    await commit(
      shop.db,
      incidentWrites(shop, [{ kind: "network_paused", subject: "MTN", detail: "<html> & so on" }]),
    );
    await settle();
  }
  expect(one.last().text).toContain("<html> & so on");
  succeeded(await applyRemedy(shop, other, { kind: "network_paused", remedy: "resume", subjects: ["MTN"] }));
  await settle();
  expect(one.messages).toHaveLength(1);
  expect(one.last().text).toContain(`Settled by ${other.username}`);
});

test("every stored kind of incident reaches the page, the count and the alerts from its definition alone", async () => {
  const { shop, admin, runJobs, sql } = await openDesk();
  const kinds = incidentKindNames.filter(isStored);
  const opened = kinds.map((kind, place) => ({ kind, subject: `S${place}`, detail: "" }));
  await commit(shop.db, incidentWrites(shop, opened.toReversed()));
  await runJobs();

  expect(succeeded(await listIncidents(shop, admin)).map(({ kind }) => kind)).toEqual(kinds);
  expect(succeeded(await countWaitingWork(shop, admin)).incidents).toBe(kinds.length);
  expect(await sql("select distinct cause from alerts")).toHaveLength(kinds.length);
});

test("nothing about the person whom an AFA order registers reaches a chat", async () => {
  const { shop, buyer, one, buy, settle } = await openDesk();
  const details = {
    name: "Esi Test",
    phone: "0240000077",
    card: "GHA-123456789-0",
    dob: "1990-01-02",
    location: "Tema",
  };
  const order = await buy(buyer, succeeded(afaLine(shop, { offer: "AFA Registration", details })));
  const detail = `Still checking ${details.card}`;
  await commit(shop.db, incidentWrites(shop, [{ kind: "long_wait", subject: order.reference, detail }]));
  await settle();
  expect(one.messages).toHaveLength(2);
  for (const secret of Object.values(details)) expect(JSON.stringify(one.messages)).not.toContain(secret);
});

test("a demoted admin, a customer and invented buttons change nothing", async () => {
  const { other, buyer, one, two, ask, settle, chatOf, sql } = await openDesk();
  await ask();
  await settle();
  const confirm = await two.tap("Approve");
  const data = confirm.buttons[0].callback_data ?? "";
  await ask();
  await sql("update users set level = 'Agent' where id = ?", other.id);
  await settle();
  expect([one.messages.length, two.messages.length]).toEqual([2, 1]);

  const customer = await chatOf(buyer);
  expect((await two.tap("Yes", confirm)).text).toContain("Only an admin");
  expect((await customer.send("/today")).text).toContain("This is for agents");
  expect((await customer.send("/alerts")).text).toContain("Only an admin");
  await customer.tapData(data);
  const own = (await one.tap("Approve")).buttons[0].callback_data ?? "";
  for (const invented of [
    data,
    "alert:do:999:approved:1",
    own.replace("approved", "completed"),
    "alert:do:x",
  ])
    await one.tapData(invented);
  expect(await sql("select distinct status from top_ups")).toEqual([{ status: "pending" }]);
});

test("a burst becomes one digest, from which each alert can be opened", async () => {
  const { person, admin, one, two, ask, settle } = await openDesk();
  for (let count = 0; count < 12; count++) await ask(await person());
  await settle();
  expect(one.messages).toHaveLength(1);
  expect(one.last().text).toContain("12 alerts, 12 waiting");
  await one.tap("1.");
  await one.tap("Approve");
  await one.tap("Yes");
  await settle();
  expect(one.messages[0].text).toContain("11 alerts, 11 waiting");
  expect(two.messages).toHaveLength(1);
  expect(two.last().text).toContain(`Approved by ${admin.username}`);
});

test("a steady stream gives three messages in a minute, and then a digest", async () => {
  const { one, ask, settle, pass } = await openDesk();
  for (let count = 0; count < 8; count++) {
    await ask();
    await settle();
  }
  expect(one.messages).toHaveLength(3);
  await pass(minuteMs);
  await settle();
  expect(one.messages).toHaveLength(4);
  expect(one.last().text).toContain("5 alerts");
});

test("an admin who turns a kind off gets the others, and the other admin gets all", async () => {
  const { buyer, one, two, ask, buy, settle } = await openDesk();
  const choices = await one.send("/alerts");
  await one.tap("Top-up", choices);
  expect((await one.tap("Top-up", choices)).labels).toContain("Off: Top-up requests");
  await ask();
  await buy(buyer);
  await settle();
  expect(one.messages.slice(1).map(({ labels }) => labels)).toEqual([["Process", "Reject"]]);
  expect(two.messages).toHaveLength(2);
});

test("/today leaves a rejected order out of the sales", async () => {
  const { shop, admin, one, ask, buyLot } = await openDesk();
  const [first] = await buyLot(3);
  succeeded(await moveOrder(shop, admin, first.reference, { status: "rejected" }));
  await ask();
  expect((await one.send("/today")).text).toMatch(
    /Orders: 3 \(2 pending, 1 rejected or cancelled\)\nSales: GH₵\s10.00\nProfit: GH₵\s2.00.*Top-ups: 1/s,
  );
});

test("/cancel takes an alert's Yes away, and an alert that is opened during a 429 still comes", async () => {
  const { one, ask, settle, sandbox } = await openDesk();
  for (let count = 0; count < 4; count++) await ask();
  await settle();
  const digest = one.last();
  await one.tap("1.");
  const { id } = await one.tap("Approve");
  expect((await one.send("/cancel")).text).toContain("Stopped");
  await settle();
  expect(one.messages.find((message) => message.id === id)?.labels).toEqual(["Approve", "Decline"]);

  sandbox.telegram.throttle(1);
  await one.tap("2.", digest);
  await settle();
  expect(one.last().labels).toEqual(["Approve", "Decline"]);
});
