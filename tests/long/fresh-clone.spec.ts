import { execFileSync, spawn } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { packageRoot } from "../../cli/package-root";

test.describe.configure({ mode: "serial" });

let clone = "";
const started = [];

test.beforeAll(() => {
  clone = mkdtempSync(join(tmpdir(), "cedi-bundles-clone-"));
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  for (const file of execFileSync("git", listing, { cwd: packageRoot, encoding: "utf8" }).split("\0")) {
    if (file && existsSync(join(packageRoot, file))) cpSync(join(packageRoot, file), join(clone, file));
  }
});

test.afterEach(() => {
  for (const pid of started.splice(0)) if (groupOf(pid).length > 0) process.kill(-pid, "SIGKILL");
});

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

/** Runs `npm start` in a process group of its own, until it prints `until`. */
function npmStart(flags = [], until = /running at (\S+)\n/) {
  const npm = spawn("npm", ["start", "--", "--port", "0", ...flags], { cwd: clone, detached: true });
  started.push(npm.pid);
  return new Promise((resolve, reject) => {
    let output = "";
    for (const stream of [npm.stdout, npm.stderr]) {
      stream.on("data", (text) => {
        output += text;
        const match = until.exec(output);
        if (match) resolve({ pid: npm.pid, url: match[1], output });
      });
    }
    npm.on("close", () => reject(new Error(`npm start ended early:\n${output}`)));
  });
}

async function stop(shop, target, signal) {
  process.kill(target, signal);
  await expect.poll(() => groupOf(shop.pid)).toEqual([]);
}

/** The living processes of a group. A zombie has ended and only waits to be collected. */
function groupOf(pid) {
  return execFileSync("ps", ["-A", "-ww", "-o", "pgid=,stat=,args="], { encoding: "utf8" })
    .split("\n")
    .filter((line) => new RegExp(`^\\s*${pid}\\s+[^Z\\s]`).test(line));
}

/** The ids of the newest orders, after checking the books. */
async function demoOrders(request, url) {
  const data = { userPhone: "0240000000", password: "demo-password" };
  const { token } = await (await request.post(`${url}/api/user/login`, { data })).json();
  const headers = { Authorization: `Bearer ${token}` };
  const get = async (path) => (await request.get(`${url}/api${path}`, { headers })).json();
  expect(await get("/admin/books")).toMatchObject({ balanced: true, problems: [] });
  return (await get("/order/allorders")).map((order) => order._id);
}
