import { setTimeout } from "node:timers/promises";
import { freePort, HOST } from "../../../cli/local/free-port";
import { oneGb, traders } from "../client";
import { startInstrumented } from "../instrumented";
import { startSlowSuppliers } from "./slow-suppliers";

/** The owner's limit, which the benchmarks leave at its default. */
export const SLOTS = 20;
const PATIENCE_MS = 600_000;

type DeliveringShop = Awaited<ReturnType<typeof openShop>>;

/** Runs a new shop whose MTN orders go to a slow DataMart. It throws if any receiver was bought for twice. */
export async function withDeliveringShop<T>(use: (shop: DeliveringShop) => Promise<T>): Promise<T> {
  const port = await freePort(0);
  const suppliers = await startSlowSuppliers(`http://${HOST}:${port}`);
  const running = await startInstrumented({ metered: false, port, settings: suppliers.settings });
  try {
    const result = await use(await openShop(running, suppliers));
    const receivers = [...suppliers.datamart.bought, ...suppliers.hubnet.bought].map(
      ({ receiver }) => receiver,
    );
    if (new Set(receivers).size < receivers.length) throw new Error("A bundle was bought twice.");
    return result;
  } finally {
    await running.stop();
    suppliers.stop();
  }
}

async function openShop(running, suppliers: Awaited<ReturnType<typeof startSlowSuppliers>>) {
  const { admin, buyers } = await traders(running, 10);
  const db = await running.database();
  const route = (network: string, ...names: string[]) =>
    admin.send("PUT", "/admin/routes", { network, suppliers: names });
  await route("MTN", "datamart");
  let receivers = 0;
  return {
    suppliers,
    buyers,
    db,
    route,
    /** Lines for receivers that no other order has. */
    lines: (count: number, network = "MTN") =>
      Array.from({ length: count }, () => ({ ...oneGb, network, receiver: `0${241_000_000 + receivers++}` })),
    count: (rows: string): Promise<number> => db.prepare(`select count(*) as n from ${rows}`).first("n"),
    /** Waits until a purchase has reached a supplier for each line, and gives the first for each, oldest first. */
    async sent(lines: { receiver: string }[]) {
      const firstCalls = () => {
        const waiting = new Set(lines.map(({ receiver }) => receiver));
        return suppliers.calls.filter(({ receiver }) => waiting.delete(receiver));
      };
      await until("Every order is sent", () => firstCalls().length === lines.length);
      return firstCalls();
    },
  };
}

export async function until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  while (!(await holds())) {
    if (performance.now() > deadline) throw new Error(`Still untrue after ten minutes: ${what}.`);
    await setTimeout(250);
  }
}
