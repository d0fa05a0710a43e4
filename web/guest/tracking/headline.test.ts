import { expect, test } from "vitest";
import { moveOrder } from "#domain/selling/orders";
import { openGuestRefunds } from "#tests/open-guest-refunds";
import { succeeded } from "#tests/results";
import { headlineOf } from "./headline";
import { firstWaitSeconds } from "./stage";

test("a guest whose bundle arrived after its rejection is told so, and the page stops asking", async () => {
  const t = await openGuestRefunds();
  const { token, reference, order } = await t.guestOrder();
  succeeded(await moveOrder(t.shop, t.admin, order, { status: "processing" }));
  await t.sql("update orders set holder_kind = 'restore'");
  await t.reject(order, true);
  expect(headlineOf(await t.track(token)).title).toBe("We are checking");

  succeeded(await t.act(reference, "keep"));
  const purchase = await t.track(token);
  expect(headlineOf(purchase).title).toBe("Delivered after all");
  expect(firstWaitSeconds(purchase)).toBe(0);
  await t.expectBalancedBooks();
});
