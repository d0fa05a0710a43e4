import { expect } from "vitest";
import { test } from "#tests/built-shop";
import { Api, send } from "#tests/http";
import { openBusyStore } from "./busy-store";
import { audiences, permissions } from "./table";

test("neither a guest nor another store's agent reads or changes a store's orders, sales, earnings or payouts", async ({
  shop,
}) => {
  const [store, rival] = [await openBusyStore(shop), await openBusyStore(shop)];
  const { agent, references, details } = store;
  const call = (token, path, { method = "GET", json = undefined, form = undefined } = {}) =>
    send(shop.url + path, { method, json, form, [path.startsWith("/api") ? "bearer" : "session"]: token });

  /** The private facts that show at the GETs which admit this visitor, given each of the store's references. */
  async function factsSeenBy(visitor, token) {
    const seen = new Map();
    for (const path of pathsFor(visitor, agent, Object.values(references))) {
      const text = (await (await call(token, path)).text()).replace(/\s/g, "");
      for (const [fact, value] of Object.entries({ ...references, ...details })) {
        if (text.includes(value) && !path.includes(value)) seen.set(fact, path);
      }
    }
    return Object.fromEntries(seen);
  }
  expect(await factsSeenBy("guest", rival.guestToken)).toEqual({});
  expect(await factsSeenBy("store's agent", rival.agent.token)).toEqual({});
  // The same search finds what its owner may read, and neither who paid nor the guest's link.
  expect(Object.keys(await factsSeenBy("store's agent", agent.token)).sort()).toEqual(
    ["customerPhone", "order", "payeePhone", "payout", "receiver", "sale"].sort(),
  );

  const own = new Api(shop.url, agent.token);
  const paths = ["/store", "/earnings", "/earnings/payouts", "/order/allorders", "/sales/store-orders"];
  const state = () => Promise.all(paths.map((path) => own.get(path)));
  const before = await state();
  const wrong = [];
  for (const token of [rival.guestToken, rival.agent.token]) {
    for (const [path, body] of changesTo(references)) {
      const response = await call(token, path, { method: "POST", ...body });
      await response.arrayBuffer();
      const isSentToSignIn = /^\/(\?|$)/.test(response.headers.get("Location") ?? "");
      if (![401, 404].includes(response.status) && !isSentToSignIn) wrong.push(`${path}: ${response.status}`);
    }
  }
  expect(wrong).toEqual([]);
  const takeOver = { slug: agent.username, name: "Taken", prices: [] };
  expect((await new Api(shop.url, rival.agent.token).send("PUT", "/store", takeOver)).ok).toBe(false);
  expect(await state()).toEqual(before);
});

/** A row with a parameter is tried with each reference, and a list is asked for the agent's rows. */
function pathsFor(visitor, agent, references): string[] {
  const parameter = /:\w+|\{\w+\}/;
  const forAgent = `userId=${agent.id}&store=${agent.id}&user=${agent.username}`;
  return Object.entries(permissions)
    .filter(([name, audience]) => name.startsWith("GET ") && audiences[audience].includes(visitor))
    .map(([name]) =>
      name
        .slice(4)
        .replace(":network", "telecel")
        .replace(/:slug|\{slug\}/, agent.username),
    )
    .filter((path) => !/sign-out|live/.test(path))
    .flatMap((path) =>
      parameter.test(path)
        ? references.map((reference) => path.replace(parameter, reference))
        : [path, `${path}?${forAgent}`],
    );
}

/** Well-formed requests, so that only whose record it is can refuse them. */
function changesTo({ sale, order, payment, payout }): [string, object][] {
  const json = { message: "No data has come", receiver: "0200000001", code: "123456" };
  const form = (fields) => ({ form: { idempotencyKey: crypto.randomUUID(), ...fields } });
  const calls = [
    ...[sale, order].flatMap((id) => [`/order/cancel/${id}`, `/order/${id}/problem`]),
    ...["prompt", "code"].map((step) => `/payment/${payment}/${step}`),
    `/earnings/payouts/${payout}/cancel`,
    // A reference is printed on receipts, so it must not serve as a token.
    ...[sale, payment].flatMap((id) =>
      ["refund", "correct", "problem", "prompt", "code", "link"].map((step) => `/guest/order/${id}/${step}`),
    ),
  ];
  return [
    ...calls.map((path) => [`/api${path}`, { json }]),
    ...[sale, order].map((id) => [`/home/orders/${id}`, form({ intent: "cancel" })]),
    ["/home/store/earnings", form({ intent: "cancelPayout", reference: payout })],
  ];
}
