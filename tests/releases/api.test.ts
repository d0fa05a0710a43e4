import { expect, test } from "vitest";
import { openShop } from "#tests/open-shop";
import { apiBreaks } from "./api-breaks";

const documents = import.meta.glob("./*/openapi.json", { eager: true, import: "default" });

test.each(Object.keys(documents))("the API still keeps to %s", async (path) => {
  const { api } = await openShop();
  expect(apiBreaks(documents[path], (await api.get("/openapi.json")).body)).toEqual([]);
});

const released = documents["./0.1.0/openapi.json"];

function breaksAfter(change: (parts: ReturnType<typeof partsOf>) => unknown): string {
  const changed = structuredClone(released);
  change(partsOf(changed));
  return apiBreaks(released, changed).join("\n");
}

function partsOf({ paths, components }: typeof released) {
  const buy = paths["/order/create"].post;
  const { schema } = buy.requestBody.content["application/json"];
  const body = schema.$ref ? components.schemas[schema.$ref.split("/").at(-1)] : schema;
  return { paths, buy, body, order: components.schemas.Order };
}

test.each([
  ["GET /user/me: removed", ({ paths }) => delete paths["/user/me"]],
  ["POST /order/create 4XX: removed", ({ buy }) => delete buy.responses["4XX"]],
  ["body.offer: removed", ({ body }) => delete body.properties.offer],
  ["body.totalAmount: newly required", ({ body }) => body.required.push("totalAmount")],
  ["body.offer: tighter maxLength", ({ body }) => Object.assign(body.properties.offer, { maxLength: 1 })],
  [
    "query.pin: newly required",
    ({ buy }) => buy.parameters.push({ in: "query", name: "pin", required: true }),
  ],
  ["GET /order/allorders 200[].receiver: removed", ({ order }) => delete order.properties.receiver],
  [".status: pending removed", ({ order }) => order.properties.status.enum.shift()],
  ["._id: no longer always there", ({ order }) => Object.assign(order, { required: [] })],
  ["._id: may now be null", ({ order }) => Object.assign(order.properties._id, { type: ["string", "null"] })],
  ["._id: no longer string", ({ order }) => Object.assign(order.properties._id, { type: "number" })],
  [
    "no longer open to all",
    ({ paths, buy }) => Object.assign(paths["/health"].get, { security: buy.security }),
  ],
])("the check finds: %s", (expected, change) => {
  expect(breaksAfter(change)).toContain(expected);
});

test("a new call, optional field, status or value is no break", () => {
  const found = breaksAfter(({ paths, buy, body, order }) => {
    paths["/new"] = { post: buy };
    body.properties.note = { type: "string" };
    buy.responses[418] = { description: "New" };
    order.properties.status.enum.push("new");
  });
  expect(found).toBe("");
});
