import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CommandError } from "../command";
import { withScratchFolder } from "../files";
import type { Settings } from "../local/env-file";
import { runOnLiveShop, runWrangler, WranglerError } from "../target/wrangler";

/** The account to deploy to: the one that is `wanted`, or the only one. */
export async function findAccount(wanted = process.env.CLOUDFLARE_ACCOUNT_ID): Promise<string> {
  const printed = await runWrangler(["whoami", "--json"]).catch((error: Error) => {
    throw new CommandError(`${error.message}\nCheck the connection, and sign in with "npx wrangler login".`);
  });
  const { accounts } = jsonIn<{ accounts: { id: string; name: string }[] }>(printed);
  const [account, another] = accounts.filter(({ id }) => !wanted || id === wanted);
  if (account && !another) return account.id;
  const problem = wanted
    ? `This sign-in cannot reach the shop's account, ${wanted}. Sign in again with "npx wrangler login". It has:`
    : "Choose the shop's Cloudflare account by setting CLOUDFLARE_ACCOUNT_ID to one of these ids:";
  throw new CommandError([problem, ...accounts.map(({ id, name }) => `  ${id}  ${name}`)].join("\n"));
}

export async function findDatabase(accountId: string, name: string): Promise<string | undefined> {
  const printed = await runWrangler(["d1", "list", "--json"], { env: { CLOUDFLARE_ACCOUNT_ID: accountId } });
  return jsonIn<{ name: string; uuid: string }[]>(printed).find((database) => database.name === name)?.uuid;
}

/** Left to `wrangler deploy`, it would be made near whoever deploys and not beside the Worker. */
export async function createDatabase(accountId: string, name: string): Promise<string> {
  const args = ["d1", "create", name, "--location", "weur", "--update-config=false"];
  await runWrangler(args, { env: { CLOUDFLARE_ACCOUNT_ID: accountId } });
  const id = await findDatabase(accountId, name);
  if (!id) throw new CommandError("Cloudflare does not list the new database yet. Run deploy again.");
  return id;
}

export async function applyMigrations(): Promise<void> {
  await runOnLiveShop(["d1", "migrations", "apply", "DB", "--remote"]);
}

/** Only "there is no such Worker" counts as none: taking any other failure for it would replace a live key. */
export async function liveSecretNames(): Promise<string[]> {
  try {
    const printed = await runOnLiveShop(["secret", "list", "--format", "json"]);
    return jsonIn<{ name: string }[]>(printed).map(({ name }) => name);
  } catch (error) {
    if (error instanceof WranglerError && /Worker "[^"]+" not found/.test(error.message)) return [];
    throw error;
  }
}

/** Uploads code and secrets as one version, which keeps the secrets not named. Gives its workers.dev address. */
export async function deployWorker(secrets: Settings): Promise<string | undefined> {
  const entries = await withFile(secrets, async (file) => {
    const report = `${file}.report`;
    const env = { WRANGLER_OUTPUT_FILE_PATH: report };
    await runOnLiveShop(["deploy", "--secrets-file", file], { shown: true, env });
    return readFileSync(report, "utf8").trim().split("\n");
  });
  const { targets } =
    entries.map(jsonIn<{ type: string; targets?: string[] }>).find(({ type }) => type === "deploy") ?? {};
  // Wrangler ends well, and reports no targets, when the owner answers no to one of its questions.
  if (!targets) throw new CommandError("Wrangler did not deploy the shop. Run deploy again.");
  return targets.find((target) => target.endsWith(".workers.dev"));
}

export async function putSecrets(secrets: Settings): Promise<void> {
  await withFile(secrets, (file) => runOnLiveShop(["secret", "bulk", file]));
}

export async function deleteSecret(name: string): Promise<void> {
  await runOnLiveShop(["secret", "delete", name]);
}

/** Any user of the computer can read a command line, so secrets travel in a private file. */
function withFile<T>(secrets: Settings, use: (file: string) => Promise<T>): Promise<T> {
  return withScratchFolder((dir) => {
    const file = join(dir, "secrets.json");
    writeFileSync(file, JSON.stringify(secrets), { mode: 0o600 });
    return use(file);
  });
}

/** Wrangler may print a notice, such as one about a proxy, before its JSON. */
function jsonIn<T>(printed: string): T {
  try {
    return JSON.parse(printed.slice(printed.search(/^[[{]/m)));
  } catch {
    throw new CommandError(`Wrangler's answer cannot be read:\n${printed}`);
  }
}
