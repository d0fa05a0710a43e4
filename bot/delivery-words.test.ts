import { expect, test } from "vitest";
import { setPaused, setRoute } from "#domain/fulfilment/delivery";
import { openBot } from "#tests/open-bot";
import { succeeded } from "#tests/results";

test("a pause is told before and after payment, and an order whose reply was lost reads as being sent", async () => {
  const { shop, admin, person, chatOf, sandbox, clock, runJobs, sql } = await openBot();
  const buyer = await person("Agent", { cedis: 100 });
  const chat = await chatOf(buyer);
  succeeded(await setRoute(shop, admin, "MTN", ["datamart"]));
  succeeded(await setPaused(shop, admin, "MTN", true));
  async function followed(): Promise<string> {
    await runJobs();
    clock.now += 1000;
    await runJobs();
    return chat.last().text;
  }

  expect((await chat.send("0240000011 1gb")).text).toContain(
    "MTN deliveries are paused. You can still order",
  );
  await chat.tap("Confirm");
  expect(await followed()).toMatch(/waiting to be sent.*paused.*You do not need to buy again/s);

  sandbox.datamart.faults.set("drop", 1);
  succeeded(await setPaused(shop, admin, "MTN", false));
  expect(await followed()).toMatch(/^📤 Being sent/);
  const [{ reference, status }] = await sql("select reference, status from orders");
  expect(status).toBe("pending");
  for (const command of ["/orders", `/status ${reference}`])
    expect((await chat.send(command)).text).toContain("Being sent");
});
