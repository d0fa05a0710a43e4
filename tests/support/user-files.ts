import type { Shop } from "#domain/kernel";
import { checkFile, getImportPage, startImport } from "#domain/office/user-import";
import type { User } from "#domain/people/accounts";
import { succeeded } from "./results";

type Opened = { shop: Shop; admin: User; pass(ms: number): Promise<void> };

/** Drives the admin's import of users. */
export function importerOf({ shop, admin, pass }: Opened) {
  const page = async () => succeeded(await getImportPage(shop, admin));
  const current = async () => (await page()).current;

  async function check(text: string) {
    succeeded(await checkFile(shop, admin, { name: "users.csv", bytes: Buffer.from(text) }));
    return current();
  }

  async function finish() {
    while ((await current())?.state === "running") await pass(1000);
    return current();
  }

  async function importText(text: string) {
    succeeded(await startImport(shop, admin, (await check(text)).id));
    return finish();
  }

  return { page, current, check, finish, importText };
}

/** A file of that many users, each with GH₵ 1.50. */
export function manyUsers(count: number): string {
  const rows = Array.from({ length: count }, (_, at) => `024${1_000_000 + at},1.50`);
  return ["phone,balance", ...rows].join("\n");
}
