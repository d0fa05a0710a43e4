import { expect, test } from "vitest";
import { setClosedNow, setOpeningHours } from "#domain/selling/hours";
import { openBot } from "#tests/open-bot";
import { succeeded } from "#tests/results";

test("Confirm says that the shop is closed, and buys nothing once it refuses orders", async () => {
  const { shop, admin, person, chatOf, balanceOf, expectBalancedBooks } = await openBot();
  const buyer = await person("Customer", { cedis: 20 });
  const chat = await chatOf(buyer);
  succeeded(await setClosedNow(shop, admin, true));
  const asked = await chat.send("0240000011 1gb");
  expect(asked.text).toContain("The shop is closed for now. You can still order");
  succeeded(await setOpeningHours(shop, admin, { keepsHours: false, whenClosed: "refuse", week: [] }));
  const refused = { text: "The shop is closed for now. It takes no orders until it opens.", labels: [] };
  expect(await chat.tap("Confirm", asked)).toMatchObject(refused);
  expect(await chat.send("0240000011 1gb\n0240000012 2gb")).toMatchObject(refused);
  expect(await balanceOf(buyer)).toBe(2000);
  await expectBalancedBooks();
});
