import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "#tests/scratch-folder";
import { dumpDatabase, loadDump } from "../../cli/backup/local-dump";
import { splitStatements } from "../../cli/backup/statements";
import { migrate } from "../../cli/local/migrations";
import { openLocalDatabase } from "../../cli/target/databases";

async function restore(statements: string[]) {
  const folder = scratchFolder();
  mkdirSync(join(folder, "state"));
  const { d1, close } = await openLocalDatabase(folder);
  onTestFinished(close);
  await loadDump(d1, statements);
  await migrate(d1);
  return d1;
}

test("a watch of 0.1.0 survives a restore and the next backup, and another can join it", {
  tags: ["long"],
}, async () => {
  const released = readFileSync(join(import.meta.dirname, "0.1.0/database.sql"), "utf8");
  const d1 = await restore(await dumpDatabase(await restore(splitStatements(released))));

  // Release 0.1.0 writes a watch this way, and keeps running between a deploy's migrations and its upload.
  const insert = d1.prepare(`insert into watches (watched, lane, kind, subject, expires_at)
    values ('Q4QWYFGGM5', 'telegram', 'chat_order_changed', ?, 1) on conflict do nothing`);
  await d1.batch([insert.bind("d13e63f57c1e9b04840cf6be"), insert.bind("second")]);

  expect(await d1.prepare("select subject, expires_at from watches order by subject").raw()).toEqual([
    ["d13e63f57c1e9b04840cf6be", 1775210405000],
    ["second", 1],
  ]);
});
