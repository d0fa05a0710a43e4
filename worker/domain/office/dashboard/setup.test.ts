import { expect, test } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { setMomoDetails } from "#domain/people/shop-settings";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { listSetupSteps } from "./setup";

test("a fresh shop is told what is left to set up, and each step goes once it is done", async () => {
  const { shop, admin, sql } = await openShop();
  const left = async () => succeeded(await listSetupSteps(shop, admin)).map(({ to }) => to);
  expect(await left()).toEqual(["/admin/suppliers"]);
  await setRoute(shop, admin, "MTN", []);
  expect(await left()).toEqual([]);

  await sql("delete from settings");
  await sql("update packages set is_on_sale = 0");
  expect(await left()).toEqual(["/admin/products", "/admin/extras#momo", "/admin/extras#support"]);

  await setMomoDetails(shop, admin, { momoPhoneNumber: "0240000005", momoAccountName: "Shop" });
  expect(await left()).toEqual(["/admin/products", "/admin/extras#support"]);
});
