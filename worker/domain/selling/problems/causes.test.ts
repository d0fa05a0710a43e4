import { expect, test } from "vitest";
import { openGuests } from "#tests/open-guests";

test("a usual cause needs no message, is reported once, and reaches the admin from a guest too", async () => {
  const { admin, person, buy, guestOrder } = await openGuests();
  const buyer = await person("Customer", { cedis: 5 });
  const path = `/order/${(await buy(buyer)).reference}/problem`;
  for (const [body, message] of [
    [{}, "Choose a cause, or say what went wrong."],
    [{ cause: "other" }, "A message is required."],
  ] as const)
    expect((await buyer.api.post(path, body)).body).toMatchObject({ field: "message", message });
  expect((await buyer.api.post(path, { cause: "rain" })).body).toMatchObject({ field: "cause" });
  await buyer.api.post(path, { cause: "wrong_number" });
  const { notes } = (await buyer.api.post(path, { cause: "wrong_number" })).body;
  expect(notes).toMatchObject([{ kind: "reported", cause: "wrong_number", message: "" }]);

  await buyer.api.post(`/guest/order/${(await guestOrder()).token}/problem`, { cause: "not_received" });
  const listed: { cause: string }[] = (await admin.api.get("/admin/problems")).body;
  expect(listed.map(({ cause }) => cause).sort()).toEqual(["not_received", "wrong_number"]);
});

test("a problem keeps its cause through replies, and loses it when it is reported anew", async () => {
  const { admin, person, buy } = await openGuests();
  const buyer = await person("Customer", { cedis: 5 });
  const path = `/order/${(await buy(buyer)).reference}/problem`;
  await buyer.api.post(path, { cause: "wrong_size" });
  await admin.api.post(`${path}/reply`, { message: "Checking" });
  expect((await admin.api.get("/admin/problems")).body).toMatchObject([{ cause: "wrong_size" }]);
  await admin.api.post(`${path}/close`, {});
  await buyer.api.post(path, { message: "Another matter" });
  expect((await admin.api.get("/admin/problems")).body[0]).not.toHaveProperty("cause");
});
