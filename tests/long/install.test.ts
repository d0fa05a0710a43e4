import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, beforeEach, expect, test } from "vitest";
import { send } from "#tests/http";
import { packageRoot } from "../../cli/package-root";
import { copyCheckout, demoOrders, endLaunched, launch, stop } from "./support";

let folder = "";

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "cedi-bundles-install-"));
});

afterEach(() => {
  endLaunched();
  rmSync(folder, { recursive: true, force: true });
});

const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, stdio: "pipe" });

/** Each gives what a person would type after `npm install`. */
const sources: Record<string, () => string> = {
  "a tarball"() {
    run(packageRoot, "npm", "pack", "--pack-destination", folder);
    return join(folder, readdirSync(folder)[0]);
  },
  "a git URL"() {
    const repository = join(folder, "repository");
    copyCheckout(repository);
    run(repository, "git", "init");
    run(repository, "git", "add", ".");
    run(
      repository,
      "git",
      "-c",
      "user.name=Test",
      "-c",
      "user.email=test@example.com",
      "commit",
      "-m",
      "Copy",
    );
    return `git+${pathToFileURL(repository)}`;
  },
};

for (const [name, source] of Object.entries(sources)) {
  test(`installed from ${name}, the shop runs and keeps its data outside node_modules`, async () => {
    const wanted = source();
    const home = join(folder, "my shop");
    mkdirSync(home);
    writeFileSync(join(home, "package.json"), "{}");
    run(home, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", wanted);
    const installed = () => readdirSync(join(home, "node_modules/cedi-bundles"), { recursive: true }).sort();
    const before = installed();
    expect(before).not.toContain("cli");

    const shop = await launch(home, ["npx", "--no-install", "cedi-bundles", "start", "--port", "0"]);
    const page = await (await send(shop.url)).text();
    expect((await send(`${shop.url}${/\/assets\/[\w.-]+\.js/.exec(page)[0]}`)).status).toBe(200);
    expect((await demoOrders(shop.url)).length).toBeGreaterThan(10);
    await stop(shop, -shop.pid, "SIGINT");

    expect(existsSync(join(home, ".data/state"))).toBe(true);
    expect(installed()).toEqual(before);
  });
}
