import { existsSync, mkdtempSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { Api, send } from "#tests/http";
import { copyCheckout, demoOrders, endLaunched, groupOf, launch, stop } from "./support";

let clone = "";

beforeAll(() => {
  clone = mkdtempSync(join(tmpdir(), "cedi-bundles-clone-"));
  copyCheckout(clone);
});

afterEach(() => endLaunched());

afterAll(() => rmSync(clone, { recursive: true, force: true }));

test("a fresh clone starts with one command, and keeps its data over a restart", async () => {
  const first = await npmStart();
  expect(first.output).toContain("Installing packages");
  expect((await send(`${first.url}/api/health`)).status).toBe(200);
  const account = { username: "ama", phone: "0551234567", email: "ama@example.com", password: "long-enough" };
  await new Api(first.url).post("/user/register", account);
  const dataKey = readFileSync(join(clone, ".data/data-key"), "utf8");
  const demo = await demoOrders(first.url);
  expect(demo.length).toBeGreaterThan(10);
  await stop(first, -first.pid, "SIGINT");

  utimesSync(join(clone, "server/index.ts"), new Date(), new Date());
  const second = await npmStart();
  expect(second.output).not.toMatch(/Installing|Building/);
  const data = { userPhone: account.phone, password: account.password };
  await new Api(second.url).post("/user/login", data);
  expect(await demoOrders(second.url)).toEqual(demo);
  expect(readFileSync(join(clone, ".data/data-key"), "utf8")).toBe(dataKey);
});

test("a start that is killed while it fills the shop leaves no half of it", async () => {
  const killed = await npmStart(["--data", "cut-short"], /Filling/);
  await stop(killed, -killed.pid, "SIGKILL");
  expect(existsSync(join(clone, "cut-short/state"))).toBe(false);

  const { url } = await npmStart(["--data", "cut-short"]);
  expect((await demoOrders(url)).length).toBeGreaterThan(10);
});

for (const [how, target, signal] of [
  ["Ctrl-C", "group", "SIGINT"],
  ["a hang-up", "group", "SIGHUP"],
  ["ending npm alone", "npm", "SIGTERM"],
  ["killing npm alone", "npm", "SIGKILL"],
]) {
  test(`${how} leaves nothing behind`, async () => {
    const shop = await npmStart();
    expect(groupOf(shop.pid).join("\n")).toContain("workerd");
    await stop(shop, target === "group" ? -shop.pid : shop.pid, signal);
    await expect(fetch(shop.url)).rejects.toThrow();
  });
}

function npmStart(flags = [], until = undefined) {
  return launch(clone, ["npm", "start", "--", "--port", "0", ...flags], until);
}
