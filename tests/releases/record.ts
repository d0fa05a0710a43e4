import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { transferKinds } from "#domain/money/wallet";
import { noteKinds, problemStatuses } from "#domain/selling/problems";
import { orderEventKinds } from "#tables/selling/orders";
import { openBot } from "#tests/open-bot";
import { levels } from "#values/levels";
import { orderStatuses, paymentStatuses, topUpStatuses } from "#values/statuses";
import { emptyTables, readTables, toSql } from "./stored-database";
import { playStory } from "./story";

const kinds = [
  ["transfers", "kind", Object.keys(transferKinds)],
  ["users", "level", levels],
  ["orders", "status", orderStatuses],
  ["order_events", "kind", orderEventKinds],
  ["top_ups", "status", topUpStatuses],
  ["payments", "status", paymentStatuses],
  ["problems", "status", problemStatuses],
  ["problem_notes", "kind", noteKinds],
] as const;

// Only `npm run release:snapshot` runs this. The Workers runtime has no files, so it answers in `meta`.
test("the story leaves a row in every table, and every kind of record", async ({ task }) => {
  const opened = await openBot();
  const { api, clock } = opened;
  const known = await playStory(opened);
  await opened.expectBalancedBooks();

  // Nothing writes to `alert_turns` since 0.1.0.
  const { alert_turns: _unused, ...tables } = await readTables(env.DB);
  expect.soft(emptyTables(tables), "Tables that tests/releases/story.ts must fill").toEqual([]);
  for (const [table, column, values] of kinds) {
    const missing = values.filter((value) => !tables[table].some((row) => row[column] === value));
    expect.soft(missing, `Values of ${table}.${column} that tests/releases/story.ts must make`).toEqual([]);
  }

  Object.assign(task.meta, {
    database: await toSql(env.DB),
    known: { now: clock.now, dataKey: env.DATA_KEY, ...known },
    openApi: (await api.get("/openapi.json")).body,
  });
});
