import { expect, test } from "vitest";
import { orderSheetColumns } from "#internal/office/exports/own-exports";
import { openDelivery } from "#tests/open-delivery";
import { succeeded } from "#tests/results";
import { shownStatus } from "#values/outcomes";
import { listOwnOrders } from "./list-orders";
import { getLot } from "./lot";
import { getOrderDetails } from "./receipt";

test("an order whose reply was lost is shown as sending, and stays pending to a program", async () => {
  const { shop, admin, buyer, supplier, send, buy } = await openDelivery();
  supplier.faults.set("drop", 1);
  const { reference } = await send();
  await buy(buyer);

  const listed = async (search?: string) =>
    succeeded(await listOwnOrders(shop, buyer, { search, size: 10 })).rows;
  expect((await listed()).map(shownStatus)).toEqual(["pending", "sending"]);
  expect(await listed("sending")).toMatchObject([{ reference }]);
  expect(succeeded(await getLot(shop, buyer, reference)).page.rows).toMatchObject([{ status: "sending" }]);
  expect(shownStatus(succeeded(await getOrderDetails(shop, admin, reference)).order)).toBe("sending");
  const exported = orderSheetColumns.find(({ header }) => header === "Status");
  expect((await listed()).map((order) => exported.value(order))).toEqual(["pending", "processing"]);
  expect((await buyer.api.get(`/order/${reference}`)).body.status).toBe("pending");
});
