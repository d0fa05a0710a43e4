import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dayOf } from "#values/dates";
import { packageRoot } from "../../../cli/package-root";
import { type Bench, inTurns, median, type Row, timeMs } from "../bench";
import { startInstrumented } from "../instrumented";
import { fillShop } from "./fill";
import { maxRowsRead, otherBoundOf, probes, visitorOf } from "./probes";

const [small, large] = [10_000, Number(process.env.BENCH_ORDERS ?? 1_000_000)];
const maxRatio = 1.5;

export const scale: Bench = async () => {
  const shops = [];
  try {
    for (const orders of [small, large]) shops.push(await filledShop(orders));
    const visits = await Promise.all(shops.map(visitorOf));
    const results = [];
    for (const path of probes()) {
      const timings = visits.map((visit) => () => timeMs(() => visit(path)));
      let [smallMs, largeMs] = await inTurns(5, ...timings);
      // A few rounds are enough to see that two times are alike, but not that they differ.
      if (largeMs / smallMs > 1.25) [smallMs, largeMs] = await inTurns(31, ...timings);
      const { rowsRead } = await shops[1].measure(() => visits[1](path));
      results.push({ path, smallMs, largeMs, ratio: largeMs / smallMs, rowsRead });
    }
    return report(results);
  } finally {
    for (const shop of shops) await shop.stop();
  }
};

/** A filled folder serves for the rest of its day, unless the tables or the filling change. */
async function filledShop(orders: number) {
  const migrations = readdirSync(join(packageRoot, "migrations")).filter((name) => name.endsWith(".sql"));
  const hash = createHash("sha256").update(dayOf(Date.now()));
  for (const file of ["tests/bench/scale/fill.ts", ...migrations.map((name) => `migrations/${name}`)])
    hash.update(readFileSync(join(packageRoot, file)));
  const dataDir = join(packageRoot, ".cache/scale", String(orders));
  const mark = join(dataDir, hash.digest("hex"));
  if (!existsSync(mark)) rmSync(dataDir, { recursive: true, force: true });

  const shop = await startInstrumented({ dataDir });
  if (existsSync(mark)) return shop;
  const tookMs = await timeMs(async () => fillShop(await shop.database(), { orders, others: orders / 20 }));
  console.log(`Filled a shop with ${orders.toLocaleString("en")} orders in ${Math.round(tookMs / 1000)} s.`);
  writeFileSync(mark, "");
  return shop;
}

function report(results): Row[] {
  const bounded = results.filter(({ path }) => !otherBoundOf(path));
  const holds = ({ ratio, rowsRead }) => ratio <= maxRatio && rowsRead <= maxRowsRead;
  const goal = `at most ${maxRatio}× and ${maxRowsRead} rows read`;
  const worst = (figure) => bounded.toSorted((a, b) => b[figure] - a[figure])[0];
  const row = (label) => (result) => ({
    measure: `${label}, ${result.path}`,
    value: `${result.ratio.toFixed(2)}× (${result.largeMs.toFixed(1)} against ${result.smallMs.toFixed(1)} ms), ${result.rowsRead} rows read`,
    goal,
    holds: holds(result),
  });
  return [
    {
      measure: `${bounded.length} lists, searches and summaries at ${large.toLocaleString("en")} orders against ${small.toLocaleString("en")}`,
      value: `${bounded.filter(holds).length} hold, with a median of ${median(bounded.map(({ ratio }) => ratio)).toFixed(2)}×`,
      goal: `each ${goal}`,
      holds: bounded.every(holds),
    },
    row("The worst ratio")(worst("ratio")),
    row("The most rows")(worst("rowsRead")),
    ...bounded.filter((result) => !holds(result)).map(row("Over")),
    ...results
      .filter(({ path }) => otherBoundOf(path))
      .map((result) => row(otherBoundOf(result.path))(result)),
  ];
}
