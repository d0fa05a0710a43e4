import { expect } from "vitest";
import { test } from "#tests/built-shop";
import { Api } from "#tests/http";
import { insertApiKey, insertSession, insertUser } from "#tests/insert-user";
import { sessionCookieName } from "#values/live";
import { openBusyStore } from "./busy-store";
import { apiDoors, pageDoors } from "./doors";
import { audiences, permissions, visitors } from "./table";

const pages = pageDoors();
const callsOf = async (shop) => apiDoors(await new Api(shop.url).get("/openapi.json"));

test("the table has one row for each page, action and API call", async ({ shop }) => {
  const names = new Set([...pages.map(({ name }) => name), ...(await callsOf(shop))]);
  expect([...names].sort()).toEqual(Object.keys(permissions).sort());
});

test.for(visitors)("%s is admitted exactly where the table says", async (visitor, { shop }) => {
  const token = await tokenOf(shop, visitor);
  const wrong = [];
  const check = async (name, knock) => {
    const outcome = await knock(/sign-out|logout/.test(name) ? await tokenOf(shop, visitor) : token);
    const expected = audiences[permissions[name]].includes(visitor) ? "admitted" : "refused";
    if (outcome !== expected) wrong.push(`${name} should be ${expected}, but got: ${outcome}`);
  };
  for (const name of await callsOf(shop)) await check(name, (token) => callApi(shop, name, token));
  for (const door of pages) {
    await check(door.name, (token) => openPage(shop, door, token));
    if (door.hasOwnData) await check(door.name, (token) => loadData(shop, door, token));
  }
  expect(wrong).toEqual([]);
});

const grants = {
  staff: {},
  "staff who look up": { mayViewPayments: true },
  "staff who approve": { mayViewPayments: true, approvalLimitPesewas: 50_000 },
};

let busyStore: ReturnType<typeof openBusyStore> | undefined;

async function tokenOf(shop, visitor) {
  if (visitor === "signed out") return undefined;
  if (visitor === "guest" || visitor === "store's agent") {
    busyStore ??= openBusyStore(shop);
    const { guestToken, agent } = await busyStore;
    return visitor === "guest" ? guestToken : insertSession(shop, agent.id);
  }
  if (visitor in grants)
    return (await insertUser(shop, "Admin", { isOrdersOnly: true, ...grants[visitor] })).token;
  if (visitor === "API key") return insertApiKey(shop, await insertUser(shop, "Admin"));
  const { id, token } = await insertUser(shop, visitor === "banned" ? "Admin" : visitor);
  const db = await shop.database();
  if (visitor === "banned")
    await db.prepare("update users set status = 'Banned' where id = ?").bind(id).run();
  return token;
}

/** Requests are empty and name nothing real. Being told so means that the guard let them in. */
function send(shop, name, { suffix = "", headers = {}, body }) {
  const [method, pattern] = name.split(" ");
  const path = pattern.replace(":network", "mtn").replace(/:\w+|\{\w+\}|\*/g, "none");
  const address = path === "/" && suffix.startsWith(".") ? "/_root" : path;
  return fetch(`${shop.url}${address}${suffix}`, {
    method,
    headers: { ...headers, Connection: "close", "Accept-Encoding": "identity" },
    body: method === "GET" ? undefined : body,
    redirect: "manual",
  });
}

const cookie = (token) => (token ? { Cookie: `${sessionCookieName}=${token}` } : {});
const verdict = ({ status }, isRefused) => (status >= 500 ? status : isRefused ? "refused" : "admitted");

async function callApi(shop, name, token) {
  const response = await send(shop, name, {
    headers: token && { Authorization: `Bearer ${token}` },
    body: "{}",
  });
  await response.arrayBuffer();
  return verdict(response, [401, 403].includes(response.status));
}

async function openPage(shop, { name, isIndex }, token) {
  const suffix = isIndex ? "?index" : "";
  const response = await send(shop, name, { suffix, headers: cookie(token), body: new URLSearchParams() });
  await response.arrayBuffer();
  return verdict(response, /^\/(\?|$)/.test(response.headers.get("Location") ?? ""));
}

async function loadData(shop, { name, routeId }, token) {
  const response = await send(shop, name, { suffix: `.data?_routes=${routeId}`, headers: cookie(token) });
  return verdict(response, /"redirect","\/["?]/.test(await response.text()));
}
