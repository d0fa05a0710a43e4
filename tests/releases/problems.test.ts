import { applyD1Migrations } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import database from "./0.1.0/database.sql?raw";
import { loadSql, readTables } from "./stored-database";

const db = env.RELEASED_DB;
const [admin, buyer] = ["bdddad01e8cec633d6e74283", "d4a43791da0266df9863702c"];
/** Of the stored shop: two orders that were refunded at this time, and one whose problem is rightly open. */
const refundedAt = 1772618400000;
const [rejected, cancelled, unrefunded] = ["K72X8R245R", "X8GCSSWCR4", "H9TCRTV9HR"];

function openProblem(order: string, reportedAt: number): string[] {
  return [
    `insert into problems values ('of-${order}', '${order}', '${buyer}', 'open', 'Where is it?', 0, ${reportedAt});`,
    `insert into problem_notes values ('${order}', 1, 'reported', 'Where is it?', '${buyer}', ${reportedAt});`,
    `insert into alerts (admin_id, kind, subject, shown_version, created_at) values ('${admin}', 'problem', 'of-${order}', 1, 1);`,
  ];
}

test("a problem that 0.1.0 left open at its order's refund is closed, and one reported afterwards is not", async () => {
  const rows = [...openProblem(rejected, refundedAt - 1), ...openProblem(cancelled, refundedAt + 1)];
  await loadSql(db, [database.trim(), ...rows].join("\n"));
  const before = await readTables(db);
  await applyD1Migrations(db, env.MIGRATIONS);
  const after = await readTables(db);

  const statusOf = (order: string) => after.problems.find((row) => row.order_reference === order).status;
  expect([rejected, cancelled, unrefunded].map(statusOf)).toEqual(["refunded", "open", "open"]);
  expect(after.problem_notes.slice(before.problem_notes.length)).toMatchObject([
    { order_reference: rejected, number: 2, kind: "refunded", text: "Wrong number", author_id: admin },
  ]);
  expect(after.alerts.slice(-2).map(({ version }) => version)).toEqual([2, 1]);
  expect(after.jobs.slice(before.jobs.length)).toContainEqual(
    expect.objectContaining({ kind: "show_alerts", subject: admin }),
  );
});
