import { env } from "cloudflare:workers";
import { LocalLanes } from "#domain/fulfilment/pace";
import { connectedSuppliers, supplierPort } from "#domain/fulfilment/suppliers";
import { commit, insertRows } from "#domain/kernel";
import { type Lane, nextRuns, sweep } from "#domain/kernel/outbox";
import { setUpBot } from "#domain/messaging/telegram";
import { packageLists } from "#tables/fulfilment/suppliers";
import { createSandbox } from "../../sandbox/sandbox";
import { withSandbox } from "../../sandbox/settings";
import { readSettings } from "../../server/env";
import { allJobHandlers } from "../../server/jobs";
import { connectServices } from "../../server/services";
import { api } from "../../worker/api/app";
import { openShop } from "./open-shop";
import { quietenSuppliers } from "./quiet-suppliers";

const url = "https://sandbox.test";

/**
 * As `openShop`, with the real adapters speaking HTTP to the sandbox's stand-ins in this process.
 * Nothing happens by itself: the test runs the jobs and moves the clock.
 */
export async function openShopWithServices(settings: Record<string, string> = {}) {
  /** Every call that the shop made to a service. */
  const calls: { method: string; url: string; headers: Headers; body: string }[] = [];
  const connect = (changed: Record<string, string>) =>
    connectServices(
      readSettings({ ...env, ...withSandbox(url, settings), ...changed }),
      async (request) => {
        const { method, url, headers } = request;
        calls.push({ method, url, headers, body: await request.clone().text() });
        return sandbox.fetch(request);
      },
      () => clock.now,
    );
  const services = connect({});
  const opened = await openShop({ ports: { services } });
  const { shop, clock } = opened;
  const sandbox = createSandbox({
    url,
    shopUrl: shop.url,
    now: () => clock.now,
    fetchShop: async (request) => api.fetch(request, { shop, requestId: "webhook" }),
  });
  quietenSuppliers(sandbox);

  // The first sweep would do this, in the middle of a test that counts calls.
  await setUpBot(shop);
  calls.length = 0;
  // Nor are package lists due for some hours, so a test that wants one asks with `refreshPackageList`.
  const lists = connectedSuppliers(shop).map((supplier) => {
    const account = supplierPort.keyOf(shop, supplier).id;
    return { supplier, account, readAt: clock.now, triedAt: clock.now };
  });
  await commit(shop.db, insertRows(packageLists, lists));

  const lanes = new LocalLanes(allJobHandlers);

  /** Runs the jobs that are due, and those that they add, until none is or their supplier's pace holds them. */
  async function runJobs(among?: Lane[]): Promise<void> {
    for (let round = 0; round < 2000; round++) {
      const due = [...(await nextRuns(shop, among))].filter(([, at]) => at <= clock.now);
      const counts = await Promise.all(due.map(([lane]) => lanes.run(shop, lane)));
      if (counts.every((count) => count === 0)) return;
    }
    throw new Error("The jobs never drained");
  }

  /** Moves the clock in steps. After each, the stand-ins act, and the sweep and the due jobs run. */
  async function pass(ms: number, steps = 1): Promise<void> {
    for (let step = 0; step < steps; step++) {
      clock.now += Math.ceil(ms / steps);
      await sandbox.tick();
      await sweep(shop);
      await runJobs();
    }
  }

  /** Carries on under the first settings with these changes. An empty key disconnects its service. */
  function changeKeys(changed: Record<string, string> = {}): void {
    services.splice(0, services.length, ...connect(changed));
  }

  return { ...opened, sandbox, calls, runJobs, pass, changeKeys };
}
