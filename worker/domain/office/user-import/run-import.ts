// A job imports the stored file a part at a time, so that it carries on when the owner's phone does not.
import { and, eq } from "drizzle-orm";
import { auditWriteIfChanged, commit, read, type Shop, withRetries } from "#domain/kernel";
import { defineJob, done, handle, type JobOutcome, jobWrites } from "#domain/kernel/outbox";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { ok, type Result, refuse } from "#values/result";
import { plural } from "#values/text";
import { totalsOf } from "./dry-run";
import { newAccountWrites } from "./import-users";
import { planImport } from "./plan-import";
import { listUsers } from "./read-users";
import { importChanged, openImport, openPart } from "./stored-import";
import { userImportParts, userImports } from "./tables";

/** The payload is the import's id. */
const importJob = defineJob("import_users", { lane: "shop", isSingle: true });

/** Leaves the database to orders between two parts. */
const restMs = 100;

/** Starts the import whose dry run has this id. Starting it again changes nothing. */
export async function startImport(shop: Shop, admin: User, id: string): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  const isThis = eq(userImports.id, id);
  return withRetries(shop, async () => {
    const [stored] = await db.select().from(userImports).where(isThis);
    if (!stored) return importChanged;
    if (stored.state !== "checked") return ok(null);
    const { problems, unknownWords, userCount } = openImport(shop, stored).dryRun;
    if (unknownWords.some(({ choice }) => !choice))
      return refuse("wrong_status", "First say what each unknown level and status means.");
    if (problems.count > 0)
      return refuse("wrong_status", `First fix or remove ${plural(problems.count, "bad row")}.`);

    const action = `started an import of ${plural(userCount, "user")}`;
    const writes = [
      db
        .update(userImports)
        .set({ state: "running", adminId: admin.id, createdAt: shop.now() })
        .where(and(isThis, eq(userImports.state, "checked"))),
      auditWriteIfChanged(shop, admin.id, action),
      ...jobWrites(shop, importJob, [id]),
    ];
    const { started } = await commit(db, writes, {
      started: db.select({ id: userImports.id }).from(userImports).where(isThis),
    });
    return started.length > 0 ? ok(null) : importChanged;
  });
}

export const runImport = handle(importJob, (shop, id) => withRetries(shop, () => importNextPart(shop, id)));

/** The accounts and the progress commit together. Of two runs at once, the second fails on the accounts' ids. */
async function importNextPart(shop: Shop, id: string): Promise<JobOutcome> {
  const { db } = shop;
  const ofImport = eq(userImportParts.importId, id);
  const { imports, parts } = await read(db, {
    imports: db.select().from(userImports).where(eq(userImports.id, id)),
    parts: db.select().from(userImportParts).where(ofImport).orderBy(userImportParts.number).limit(1),
  });
  const [[stored], [part]] = [imports, parts];
  if (stored?.state !== "running" || !part) return done;

  const { dryRun } = openImport(shop, stored);
  const rows = openPart(shop, part).filter(({ isNew }) => isNew);
  const { fresh } = await planImport(db, listUsers({ ...dryRun, rows }, dryRun.unknownWords));
  const missed = rows.filter(({ line }) => !fresh.some((user) => user.line === line));
  const { creditPesewas, debtPesewas } = totalsOf(fresh);
  const isLast = part.number + 1 === stored.partCount;
  await commit(db, [
    ...newAccountWrites(shop, fresh, stored.adminId),
    db
      .update(userImports)
      .set({
        state: isLast ? "done" : "running",
        partsDone: part.number + 1,
        importedCount: stored.importedCount + fresh.length,
        creditedPesewas: stored.creditedPesewas + creditPesewas,
        owedPesewas: stored.owedPesewas + debtPesewas,
        missedLines: stored.missedLines + missed.map(({ line }) => `${line} `).join(""),
      })
      .where(and(eq(userImports.id, id), eq(userImports.partsDone, part.number))),
    db.delete(userImportParts).where(and(ofImport, eq(userImportParts.number, part.number))),
  ]);
  return isLast ? done : { end: "again", afterMs: restMs };
}
