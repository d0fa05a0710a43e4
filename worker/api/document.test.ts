import { expect, test } from "vitest";
import { openShop } from "#tests/open-shop";
import { endpoints } from "./app";

test("the OpenAPI document describes every call, and each of its references resolves", async () => {
  const { api } = await openShop();
  const { status, body } = await api.get("/openapi.json");
  expect([status, body.openapi]).toEqual([200, "3.1.0"]);

  const calls = [...Object.values(endpoints).flat(), { method: "get", path: "/live" }];
  const operations = calls.map(({ method, path }) => body.paths[path][method]);
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(calls.length);
  for (const { security, responses } of operations) {
    expect(responses["4XX"].content["application/json"].schema.$ref).toMatch(/Refusal$/);
    for (const scheme of security.flatMap(Object.keys))
      expect(body.components.securitySchemes).toHaveProperty(scheme);
  }
  for (const [, name] of JSON.stringify(body).matchAll(/"#\/components\/schemas\/(\w+)"/g))
    expect(body.components.schemas).toHaveProperty(name);

  expect(body.paths["/order/create"].post.requestBody.content["application/json"].schema).toMatchObject({
    required: ["network", "offer"],
    properties: { totalAmount: { type: ["number", "null"] } },
  });
});

test("the reference page shows every call, links only to itself, and has no script", async () => {
  const { api } = await openShop();
  const page = new TextDecoder().decode((await api.get("/docs")).body);
  for (const { method, path } of Object.values(endpoints).flat())
    expect(page).toContain(`<b>${method.toUpperCase()}</b> ${path}<`);
  for (const [, id] of page.matchAll(/href="#([^"]+)"/g)) expect(page).toContain(`id="${id}"`);
  expect(page).toContain("The list itself");
  expect(page).toContain("Bearer &lt;token&gt;");
  expect(page).not.toMatch(/<script|(src|href)="http|\[object /);
});
