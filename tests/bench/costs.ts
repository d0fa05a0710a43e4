import { setTimeout } from "node:timers/promises";
import type { Bench, Row } from "./bench";
import { oneGb, perSecond, traders } from "./client";
import { startInstrumented } from "./instrumented";

/** Orders this far apart share no batch and no run of a runner, which is the dearest case. */
const spaced = { count: 10, apartMs: 1500 };
/** Enough that the half-empty last page of each table hardly counts. */
const storedCount = 400;

/** What one order costs over its whole life: bought by itself, sent to a supplier, delivered and checked. */
export const costs: Bench = async () => {
  const shop = await startInstrumented();
  try {
    const db = await shop.database();
    await db
      .prepare("insert or replace into network_routes (network, supplier) values ('MTN', 'datamart')")
      .run();
    const { admin, buyers } = await traders(shop, 10);
    // The long waits here outlast a kept connection.
    const send = async ({ token }, path, body?) => {
      const headers = { Authorization: `Bearer ${token}`, Connection: "close" };
      const response = await fetch(`${shop.url}/api${path}`, {
        method: body ? "POST" : "GET",
        headers,
        body,
      });
      const text = await response.text();
      if (!response.ok) throw new Error(`${path} answered ${response.status}: ${text}`);
    };
    const buy = (n) => send(buyers[n % buyers.length], "/order/create", JSON.stringify(oneGb));
    const sizeBytes = async () => (await db.prepare("select 1").run()).meta.size_after;
    // A bundle that was called delivered at once is looked up again for two hours, which are skipped.
    const skipWaits = async () => {
      const now = Date.now();
      const isFarOff = `kind = 'follow_attempt' and run_at > ${now + 60_000}`;
      await db.batch([
        db.prepare(
          `update attempts set sent_at = sent_at - (run_at - ${now}) from jobs where subject = reference and ${isFarOff}`,
        ),
        db.prepare(`update jobs set run_at = ${now} where ${isFarOff}`),
      ]);
    };
    const drained = async () => {
      // A dead job, such as an SMS that timed out, waits for an admin and would never leave.
      const busy = `select kind || ' job ' || problem as work from jobs where status = 'waiting' union
        select status || ' order' from orders where status in ('pending', 'processing')`;
      for (let waits = 0; ; waits++) {
        const left = (await db.prepare(busy).all()).results.map(({ work }) => work);
        if (left.length === 0) return;
        if (waits === 600) throw new Error(`Work is left after ten minutes: ${left.join("; ")}`);
        await skipWaits();
        await setTimeout(1000);
      }
    };
    const usageOf = async (work): Promise<Record<string, number>> => {
      const requests = async () =>
        (await fetch(`${shop.url}/__requests`, { headers: { Connection: "close" } })).json();
      const before = await requests();
      const { runner, sweep, ...own } = await shop.measure(work);
      const after = await requests();
      return {
        sweeps: after.sweep - before.sweep,
        "rows read": own.rowsRead + runner.rowsRead + sweep.rowsRead,
        "rows written": own.rowsWritten + runner.rowsWritten + sweep.rowsWritten,
        "Worker requests": after.worker - before.worker,
        "object requests": after.object - before.object,
      };
    };

    await setTimeout(6000);
    await drained();
    const idle = await usageOf(() => setTimeout(15_000));
    const trade = await usageOf(async () => {
      for (let n = 0; n < spaced.count; n++) await Promise.all([buy(n), setTimeout(spaced.apartMs)]);
      await drained();
    });
    const emptyBytes = await sizeBytes();
    await perSecond(storedCount, 5, (n) => buy(n));
    await drained();
    const bytes = ((await sizeBytes()) - emptyBytes) / storedCount;
    const check = await shop.measure(() => send(admin, "/admin/books"));

    const perSweep = (name) => idle[name] / idle.sweeps;
    const perOrder = (name) => (trade[name] - perSweep(name) * trade.sweeps) / spaced.count;
    const listed = (figure) =>
      Object.keys(idle)
        .slice(1)
        .map((name) => `${figure(name).toFixed(1)} ${name}`)
        .join(", ");
    const row = (measure, value): Row => ({ measure, value, goal: "none, see docs/figures.md", holds: true });
    return [
      row("One order", `${listed(perOrder)}, ${Math.round(bytes)} bytes stored`),
      row("One idle sweep", listed(perSweep)),
      row(
        "The books check",
        `${Math.round(check.rowsRead / (storedCount + spaced.count))} rows read for each stored order`,
      ),
    ];
  } finally {
    await shop.stop();
  }
};
