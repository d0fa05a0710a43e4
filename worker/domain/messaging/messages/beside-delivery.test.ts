import { expect, test } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { lanesOf } from "#internal/kernel/outbox/job";
import { openShopWithServices } from "#tests/open-services";
import { succeeded } from "#tests/results";

test.each([
  ["hangs", "stall", { status: "dead", problem: expect.stringContaining("may or may not have been sent") }],
  ["errs with HTTP 200", "refuse", { status: "waiting", problem: expect.stringContaining("HTTP 200") }],
])("when the SMS gateway %s, the bundle is delivered and the failure is kept", async (_how, fault, job) => {
  const { shop, admin, person, buy, sandbox, clock, runJobs, sql, expectBalancedBooks } =
    await openShopWithServices();
  const otherLanes = lanesOf(shop).filter((lane) => lane !== "sms");
  const hanging = fault === "stall" ? 1 : 0;
  succeeded(await setRoute(shop, admin, "MTN", ["datamart"]));
  sandbox.sms.faults.set(fault);
  await buy(await person("Customer", { cedis: 5 }));
  const texting = runJobs(["sms"]);
  if (!hanging) await texting;
  await expect.poll(() => sandbox.sms.faults.stalled).toBe(hanging);

  await runJobs(otherLanes);
  clock.now += 60_000;
  await sandbox.tick();
  await runJobs(otherLanes);
  expect(await sql("select status from orders")).toEqual([{ status: "completed" }]);
  expect(sandbox.sms.faults.stalled).toBe(hanging);

  sandbox.sms.faults.clear();
  await texting;
  expect(await sql("select status, problem from jobs where kind = 'sms_purchase'")).toEqual([job]);
  await expectBalancedBooks();
});
