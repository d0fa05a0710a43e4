import { expect, test } from "vitest";
import { remedyFailures, takeBatch } from "#domain/fulfilment/batches";
import { countWaitingWork } from "#domain/office/dashboard";
import { cancelOrder, moveOrder, refundOrder } from "#domain/selling/orders";
import { funds, openDelivery } from "#tests/open-delivery";
import { atOnce, succeeded, tally } from "#tests/results";
import { closeProblem, refundProblem, replyToProblem } from "./answer-problem";
import { getProblem } from "./problem";
import {
  addToProblem,
  maxAdditions,
  maxOpenProblems,
  maxReportsOfOrder,
  reportProblem,
} from "./report-problem";

async function open() {
  const opened = await openDelivery();
  const { shop, buyer, admin } = opened;
  const { reference } = await opened.buy(buyer);
  return {
    ...opened,
    reference,
    report: (message = "No data came") => reportProblem(shop, buyer, reference, message),
    kinds: async () => succeeded(await getProblem(shop, buyer, reference))?.notes.map(({ kind }) => kind),
    waiting: async () => succeeded(await countWaitingWork(shop, admin)).openProblems,
  };
}

test("an order has one open problem, however many reports race", async () => {
  const { report, kinds, waiting } = await open();
  expect(tally(await atOnce(4, (place) => report(`Try ${place}`)))).toEqual({ ok: 1, problem_open: 3 });
  expect(await kinds()).toEqual(["reported"]);
  expect(await waiting()).toBe(1);
});

test("a request that arrives twice is stored once, and open pages hear once", async () => {
  const { shop, admin, reference, report, kinds, waiting, news } = await open();
  news.length = 0;
  expect(tally(await atOnce(2, () => report()))).toEqual({ ok: 2 });
  expect(tally(await atOnce(2, () => replyToProblem(shop, admin, reference, "Checking")))).toEqual({ ok: 2 });
  expect(tally(await atOnce(2, () => closeProblem(shop, admin, reference)))).toEqual({ ok: 2 });
  expect(await kinds()).toEqual(["reported", "replied", "closed"]);
  expect(news.filter(({ kind }) => kind === "orders")).toHaveLength(3);
  expect(await waiting()).toBe(0);
});

test("messages, reports and open problems are bounded", async () => {
  const { shop, admin, buyer, buy, reference, report } = await open();
  const tooMany = { code: "too_many_attempts" };
  for (const bad of [" \n", "x".repeat(501)]) expect(await report(bad)).toMatchObject({ field: "message" });
  succeeded(await report());
  for (let count = 0; count < maxAdditions; count++)
    succeeded(await addToProblem(shop, buyer, reference, `${count}`));
  expect(await addToProblem(shop, buyer, reference, "More")).toMatchObject(tooMany);
  for (let count = 1; count <= maxReportsOfOrder; count++) {
    succeeded(await closeProblem(shop, admin, reference));
    expect((await report()).ok).toBe(count < maxReportsOfOrder);
  }
  const reportAnother = async () => reportProblem(shop, buyer, (await buy(buyer)).reference, "Nothing");
  for (let count = 0; count < maxOpenProblems; count++) succeeded(await reportAnother());
  expect(await reportAnother()).toMatchObject(tooMany);
});

test.each(["pending", "completed"] as const)(
  "racing refunds of a %s order return its price once",
  async (status) => {
    const { shop, admin, buyer, reference, report, kinds, balanceOf, expectBalancedBooks } = await open();
    if (status === "completed") {
      for (const next of ["processing", status] as const)
        succeeded(await moveOrder(shop, admin, reference, { status: next }));
    }
    succeeded(await report());
    expect(tally(await atOnce(3, () => refundProblem(shop, admin, reference, { reason: "Sorry" })))).toEqual({
      ok: 3,
    });
    expect(await kinds()).toEqual(["reported", "refunded"]);
    succeeded(await report("Again"));
    succeeded(await refundProblem(shop, admin, reference, { reason: "Done already" }));
    expect(await balanceOf(buyer)).toBe(funds);
    await expectBalancedBooks();
  },
);

test("an order that a supplier may still deliver is refunded only by force", async () => {
  const { shop, admin, buyer, reference, report, runJobs, waiting, balanceOf, expectBalancedBooks } =
    await open();
  await runJobs();
  succeeded(await report());
  expect(await refundProblem(shop, admin, reference, { reason: "Late" })).toMatchObject({
    code: "may_still_deliver",
  });
  expect([await waiting(), await balanceOf(buyer)]).toEqual([1, funds - 500]);
  succeeded(await refundProblem(shop, admin, reference, { reason: "Late", force: true }));
  expect([await waiting(), await balanceOf(buyer)]).toEqual([0, funds]);
  await expectBalancedBooks();
});

test("a refund that is overtaken by a closing is still reported as a refund", async () => {
  const { shop, admin, buyer, reference, report, kinds, balanceOf, expectBalancedBooks } = await open();
  succeeded(await report());
  const run = async (userId, command) => {
    succeeded(await closeProblem(shop, admin, reference));
    return shop.wallets.run(userId, command);
  };
  succeeded(await refundProblem({ ...shop, wallets: { run } }, admin, reference, { reason: "Sorry" }));
  expect(await kinds()).toEqual(["reported", "closed", "refunded"]);
  expect(await balanceOf(buyer)).toBe(funds);
  await expectBalancedBooks();
});

const reason = "Never arrived";
const refunds = {
  rejection: ({ shop, admin, reference }) =>
    moveOrder(shop, admin, reference, { status: "rejected", reason }),
  cancellation: ({ shop, buyer, reference }) => cancelOrder(shop, buyer, reference),
  async refund({ shop, admin, reference }) {
    for (const status of ["processing", "completed"] as const)
      await moveOrder(shop, admin, reference, { status });
    return refundOrder(shop, admin, reference, { reason });
  },
  async batch({ shop, admin, reference }) {
    const batch = succeeded(await takeBatch(shop, admin, { network: "MTN", withQueued: true }));
    return remedyFailures(shop, admin, batch.reference, {
      remedy: "refund",
      references: [reference],
      reason,
    });
  },
};

test.each(Object.keys(refunds))(
  "a %s that returns the price closes that order's problem alone",
  async (way) => {
    const opened = await open();
    const { shop, buyer, buy, reference, report, waiting, expectBalancedBooks } = opened;
    succeeded(await report());
    succeeded(await reportProblem(shop, buyer, (await buy(buyer)).reference, "Another"));

    succeeded(await refunds[way](opened));

    const text = way === "cancellation" ? "Cancelled by the buyer." : reason;
    expect(succeeded(await getProblem(shop, buyer, reference))).toMatchObject({
      status: "refunded",
      notes: [{ kind: "reported" }, { number: 2, kind: "refunded", text }],
    });
    expect(await waiting()).toBe(1);
    await expectBalancedBooks();
  },
);

test("a closed problem takes no refund", async () => {
  const { shop, admin, buyer, reference, report, balanceOf, expectBalancedBooks } = await open();
  succeeded(await report());
  succeeded(await closeProblem(shop, admin, reference));
  expect(await refundProblem(shop, admin, reference, { reason: "Late" })).toMatchObject({
    code: "wrong_status",
  });
  expect(await balanceOf(buyer)).toBe(funds - 500);
  await expectBalancedBooks();
});

test("the API keeps a problem from strangers, and lets staff answer it without a price", async () => {
  const { buyer, person, reference } = await open();
  const [stranger, staff] = [await person(), await person("Admin", { isOrdersOnly: true })];
  const path = `/order/${reference}/problem`;
  expect((await buyer.api.post(path, { message: "No data" })).body.status).toBe("open");
  expect((await stranger.api.get(path)).status).toBe(404);
  expect((await stranger.api.post(path, { message: "Mine" })).status).toBe(404);
  expect((await buyer.api.post(`${path}/refund`, { reason: "Mine" })).status).toBe(403);
  expect((await staff.api.post(`${path}/reply`, { message: "Checking" })).status).toBe(200);
  expect((await staff.api.get("/admin/problems")).body).toEqual([
    { reference, status: "open", message: "No data", answered: true, createdAt: expect.any(String) },
  ]);
  expect((await buyer.api.get(path)).body.notes[1]).toMatchObject({ kind: "replied", message: "Checking" });
});
