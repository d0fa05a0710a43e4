import { open, readFile, stat } from "node:fs/promises";
import type { Shop } from "#domain/kernel";
import { type Sheet, writeCsv } from "#domain/kernel/spreadsheets";
import {
  type ImportPlan,
  type Invitation,
  importTooLarge,
  importUsers,
  type ListedUser,
  maxImportBytes,
  planImport,
  readUsers,
  totalsOf,
  type UserList,
} from "#domain/office/user-import";
import { welcomeDays } from "#domain/people/accounts";
import { levelLabels } from "#values/levels";
import { formatCedis } from "#values/money";
import { plural } from "#values/text";
import type { MappedWord } from "#values/user-import";
import { showProgress } from "../backup/progress";
import { CommandError, type Flags, valueOrThrow } from "../command";
import { fileProblem, timeStamp } from "../files";
import { withCurrentShop } from "../target/open-target";
import { mappingAdvice, mappingOf } from "./mapping";

const LINKS: Sheet<Invitation> = {
  name: "Links",
  columns: [
    { header: "Phone", kind: "phone", value: ({ phone }) => phone },
    {
      header: "Name",
      kind: "text",
      value: (user) => `${user.firstName} ${user.lastName}`.trim() || user.username,
    },
    { header: "Link", kind: "text", value: ({ url }) => url },
    { header: "Works until", kind: "time", value: ({ expiresAt }) => expiresAt },
  ],
};

export async function importFile(path: string, flags: Flags): Promise<void> {
  const list = await readList(path, mappingOf(flags));
  if (list.ignoredColumns.length > 0)
    console.log(`Columns that are not read: ${list.ignoredColumns.join(", ")}.`);
  for (const sentence of list.leftOut) console.log(sentence);
  if (list.skippedCount > 0) console.log(`The mapping leaves out ${plural(list.skippedCount, "row")}.`);
  await withCurrentShop(flags, async (shop) => {
    const plan = await planImport(shop.db, list);
    if (flags["dry-run"]) for (const user of plan.fresh) console.log(describe(user));
    for (const { line, text } of plan.notes) console.log(`Row ${line}: ${text}`);
    if (plan.problems.length > 0) {
      const rows = plan.problems.map(({ line, text }) => `Row ${line}: ${text}`);
      throw new CommandError(
        [
          ...rows,
          ...mappingAdvice(list),
          `Nothing was imported. Fix or remove ${plural(rows.length, "bad row")}.`,
        ].join("\n"),
      );
    }
    const { creditPesewas, debtPesewas, passwordCount } = totalsOf(plan.fresh);
    const outcome = [
      `${plural(plan.fresh.length, "user")} of ${list.users.length}, with ${formatCedis(creditPesewas)} in all.`,
      debtPesewas > 0 && `Debts come to ${formatCedis(debtPesewas)}.`,
      list.titles.password && `${plural(passwordCount, "password")} can be kept.`,
    ]
      .filter(Boolean)
      .join(" ");
    if (flags["dry-run"]) return console.log(`Would import ${outcome}`);
    if (plan.fresh.length + plan.waiting.length > 0)
      await importAndWriteLinks(shop, plan, flags.links ?? `password-links-${timeStamp()}.csv`);
    console.log(`Imported ${outcome}`);
  });
}

async function readList(path: string, mapping: MappedWord[]): Promise<UserList> {
  const unreadable = (error: Error): never => {
    throw new CommandError(`Cannot read ${path}: ${fileProblem(error)}.`);
  };
  if ((await stat(path).catch(unreadable)).size > maxImportBytes)
    throw new CommandError(importTooLarge.message);
  const list = valueOrThrow(await readUsers(await readFile(path).catch(unreadable), mapping));
  if (list.users.length + list.problems.length + list.skippedCount === 0)
    throw new CommandError([`${path} has no rows under its headings.`, ...list.leftOut].join(" "));
  return list;
}

function describe(user: ListedUser): string {
  const { phone, level, status, openingPesewas, username, email, firstName, lastName } = user;
  const facts = [phone, levelLabels[level].padEnd(11), formatCedis(openingPesewas).padStart(14), status];
  return [...facts, username, email, `${firstName} ${lastName}`].join("  ").trim();
}

/** The file is opened first and written as the work goes, so that no account is left without its link. */
async function importAndWriteLinks(shop: Shop, plan: ImportPlan, path: string): Promise<void> {
  if (!shop.url) throw new CommandError("The links need the shop's address. Give SHOP_URL in --env-file.");
  const file = await open(path, "wx", 0o600).catch((error: Error) => {
    throw new CommandError(
      `Cannot write the links to ${path}, so nothing was imported: ${fileProblem(error)}.`,
    );
  });
  try {
    const links = importUsers(shop, plan, (done, total) => showProgress("Importing", done, total));
    for await (const chunk of writeCsv(LINKS, links)) await file.appendFile(chunk);
  } catch (error) {
    throw new CommandError(
      `The import stopped part-way, and is safe to run again: ${(error as Error).message}`,
    );
  } finally {
    await file.close();
  }
  console.log(
    `${path} has a set-password link for each person who has no password, good for ${welcomeDays} days. A link opens a wallet, so send each only to its owner.`,
  );
}
