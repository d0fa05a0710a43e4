import { expect, test } from "vitest";
import { giveEarnings } from "#tests/open-earnings";
import { openShop } from "#tests/open-shop";
import { getEarnings } from "./earnings";
import { moveToWallet } from "./move-to-wallet";

test("earnings move to the wallet", async () => {
  const t = await openShop();
  const agent = await t.person("Agent");
  await giveEarnings(t, agent, 30);
  await moveToWallet(t.shop, agent, { amount: 10 });
  expect(await getEarnings(t.shop, agent)).toMatchObject({ availablePesewas: 2000, pendingPesewas: 0 });
  await t.expectBalancedBooks();
});
