import { execFileSync, spawn } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { Api } from "#tests/http";
import { packageRoot } from "../../cli/package-root";

const started: number[] = [];

/** What a clone would hold if everything were committed. */
export function copyCheckout(to: string): void {
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  for (const file of execFileSync("git", listing, { cwd: packageRoot, encoding: "utf8" }).split("\0")) {
    if (file && existsSync(join(packageRoot, file))) cpSync(join(packageRoot, file), join(to, file));
  }
}

/** Runs a command in a process group of its own, until it prints `until`. */
export function launch(cwd: string, [program, ...args]: string[], until = /running at (\S+)\n/) {
  const child = spawn(program, args, { cwd, detached: true });
  started.push(child.pid);
  return new Promise((resolve, reject) => {
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        output += text;
        const match = until.exec(output);
        if (match) resolve({ pid: child.pid, url: match[1], output });
      });
    }
    child.on("close", () => reject(new Error(`${program} ended early:\n${output}`)));
  });
}

export function endLaunched(): void {
  for (const pid of started.splice(0)) if (groupOf(pid).length > 0) process.kill(-pid, "SIGKILL");
}

export async function stop(shop, target, signal) {
  process.kill(target, signal);
  await expect.poll(() => groupOf(shop.pid)).toEqual([]);
}

/** The living processes of a group. A zombie has ended and only waits to be collected. */
export function groupOf(pid) {
  return execFileSync("ps", ["-A", "-ww", "-o", "pgid=,stat=,args="], { encoding: "utf8" })
    .split("\n")
    .filter((line) => new RegExp(`^\\s*${pid}\\s+[^Z\\s]`).test(line));
}

/** The ids of the newest orders, after checking the books. */
export async function demoOrders(url) {
  const admin = new Api(url, await signInAsAdmin(url));
  expect(await admin.get("/admin/books")).toMatchObject({ balanced: true, problems: [] });
  return (await admin.get("/order/allorders")).map((order) => order._id);
}

/** Gives the token of the demo's admin. */
export function signInAsAdmin(url) {
  return signIn(url, "0240000000");
}

export async function signIn(url, userPhone) {
  return (await new Api(url).post("/user/login", { userPhone, password: "demo-password" })).token;
}
