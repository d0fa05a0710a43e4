import { expect, expectAccessible, test } from "./support/fixtures";
import { GUEST_BYTES, GUEST_TAPS, measurePurchase } from "./support/guest-journey";

test("a stranger goes from the link to Delivered in five taps and 50 kB", async ({
  page,
  shop,
  adminApi,
  expectBalancedBooks,
}) => {
  const cost = await measurePurchase(page, { shop, adminApi, path: "/buy", inspect: expectAccessible });

  console.log(`guest: ${JSON.stringify(cost)}`);
  // Smaller counts have missed something: the network, bundle, field and Pay, two pages, and minutes of polls.
  expect(cost.taps).toBeGreaterThanOrEqual(4);
  expect(cost.bytes).toBeGreaterThan(10_000);
  expect(cost.polls).toBeGreaterThan(10);
  expect(cost.taps).toBeLessThanOrEqual(GUEST_TAPS);
  expect(cost.bytes).toBeLessThan(GUEST_BYTES);
  // What the slow phone can fetch in the time that the budget allows beyond a one-line page.
  expect(cost.firstBytes).toBeLessThan(8000);
  await expect(page.getByRole("link", { name: "Buy again" })).toBeVisible();
  await expectBalancedBooks();
});
