import { existsSync, mkdtempSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { copyCheckout, demoOrders, endLaunched, groupOf, launch, stop } from "./support";

test.describe.configure({ mode: "serial" });

let clone = "";

test.beforeAll(() => {
  clone = mkdtempSync(join(tmpdir(), "cedi-bundles-clone-"));
  copyCheckout(clone);
});

test.afterEach(() => endLaunched());

test.afterAll(() => rmSync(clone, { recursive: true, force: true }));

test("a fresh clone starts with one command, and keeps its data over a restart", async ({ request }) => {
  const first = await npmStart();
  expect(first.output).toContain("Installing packages");
  expect((await request.get(`${first.url}/api/health`)).status()).toBe(200);
  const account = { username: "ama", phone: "0551234567", email: "ama@example.com", password: "long-enough" };
  await expect(await request.post(`${first.url}/api/user/register`, { data: account })).toBeOK();
  const dataKey = readFileSync(join(clone, ".data/data-key"), "utf8");
  const demo = await demoOrders(request, first.url);
  expect(demo.length).toBeGreaterThan(10);
  await stop(first, -first.pid, "SIGINT");

  utimesSync(join(clone, "server/index.ts"), new Date(), new Date());
  const second = await npmStart();
  expect(second.output).not.toMatch(/Installing|Building/);
  const data = { userPhone: account.phone, password: account.password };
  await expect(await request.post(`${second.url}/api/user/login`, { data })).toBeOK();
  expect(await demoOrders(request, second.url)).toEqual(demo);
  expect(readFileSync(join(clone, ".data/data-key"), "utf8")).toBe(dataKey);
});

test("a start that is killed while it fills the shop leaves no half of it", async ({ request }) => {
  const killed = await npmStart(["--data", "cut-short"], /Filling/);
  await stop(killed, -killed.pid, "SIGKILL");
  expect(existsSync(join(clone, "cut-short/state"))).toBe(false);

  const { url } = await npmStart(["--data", "cut-short"]);
  expect((await demoOrders(request, url)).length).toBeGreaterThan(10);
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
