// Stands in for wrangler, as a program and as a library, and opens no connection beyond loopback.
// The folder that STAND_IN_ACCOUNT names is its Cloudflare account: `account.json`, the calls that
// it got in `calls.jsonl`, and in `state` the database, which opens as a local shop's does.
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const folder = process.env.STAND_IN_ACCOUNT;
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const accountFile = join(folder, "account.json");
const account = { databases: [], secrets: null, ...(existsSync(accountFile) && readJson(accountFile)) };

export async function getPlatformProxy({ configPath }) {
  const [binding] = readJson(configPath).d1_databases;
  if (!binding.remote) throw new Error("The binding is not remote, so wrangler would open a local database.");
  return openDatabase(binding);
}

async function openDatabase({ database_id: id }) {
  if (!account.databases.some(({ uuid }) => uuid === id)) throw new Error(`There is no database ${id}.`);
  const { Miniflare } = await import("miniflare");
  const runtime = new Miniflare({
    modules: true,
    script: "export default {}",
    d1Databases: ["DB"],
    defaultPersistRoot: join(folder, "state"),
    host: "127.0.0.1",
    cf: false,
  });
  return { env: { DB: await runtime.getD1Database("DB") }, dispose: () => runtime.dispose() };
}

const args = process.argv.slice(2);
const flag = (name) => args[args.indexOf(name) + 1];

const commands = {
  whoami: () => ({
    loggedIn: true,
    accounts: account.accounts ?? [{ id: "account-1", name: "Test account" }],
  }),
  "d1 list": () => account.databases,
  "d1 create": () => void account.databases.push({ name: args[2], uuid: crypto.randomUUID() }),
  async "d1 migrations apply"() {
    const [binding] = readJson(flag("--config")).d1_databases;
    const dir = resolve(dirname(flag("--config")), binding.migrations_dir);
    const { env, dispose } = await openDatabase(binding);
    await env.DB.exec(
      "CREATE TABLE IF NOT EXISTS d1_migrations (id INTEGER PRIMARY KEY, name TEXT UNIQUE, applied_at TEXT)",
    );
    const applied = (await env.DB.prepare("SELECT name FROM d1_migrations").raw()).flat();
    for (const name of readdirSync(dir).sort()) {
      if (!name.endsWith(".sql") || applied.includes(name)) continue;
      const statements = readFileSync(join(dir, name), "utf8").split("--> statement-breakpoint");
      const record = `INSERT INTO d1_migrations (name) VALUES ('${name}')`;
      await env.DB.batch([...statements, record].map((sql) => env.DB.prepare(sql)));
    }
    await dispose();
  },
  async "d1 export"() {
    const { env, dispose } = await openDatabase(readJson(flag("--config")).d1_databases[0]);
    const [lines] = await env.DB.prepare("PRAGMA miniflare_d1_export(?,?,?);").bind(0, 0).raw();
    writeFileSync(flag("--output"), lines.join("\n"));
    await dispose();
  },
  async "d1 execute"() {
    const { env, dispose } = await openDatabase(readJson(flag("--config")).d1_databases[0]);
    const statements = readFileSync(flag("--file"), "utf8")
      .trim()
      .match(/(?:[^';]+|'[^']*')+/g);
    await env.DB.batch(statements.map((sql) => env.DB.prepare(sql))).finally(dispose);
  },
  "secret list"() {
    if (!account.secrets) throw new Error(`Worker "${readJson(flag("--config")).name}" not found.`);
    return Object.keys(account.secrets).map((name) => ({ name, type: "secret_text" }));
  },
  "secret bulk": () => void Object.assign(account.secrets, readJson(args[2])),
  "secret delete"() {
    if (!(args[2] in account.secrets)) throw new Error(`Binding "${args[2]}" not found.`);
    delete account.secrets[args[2]];
  },
  deploy() {
    if (args.includes("--dry-run")) return;
    const { name, routes = [] } = readJson(flag("--config"));
    account.secrets = { ...account.secrets, ...readJson(flag("--secrets-file")) };
    const domains = routes.map(({ pattern }) => `${pattern} (custom domain)`);
    const targets = [`https://${name}.owner.workers.dev`, ...domains, "schedule: * * * * *"];
    appendFileSync(process.env.WRANGLER_OUTPUT_FILE_PATH, `${JSON.stringify({ type: "deploy", targets })}\n`);
  },
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  mkdirSync(folder, { recursive: true });
  appendFileSync(join(folder, "calls.jsonl"), `${JSON.stringify(args)}\n`);
  const name = Object.keys(commands).find((words) => `${args.join(" ")} `.startsWith(`${words} `));
  try {
    if (!name) throw new Error(`The stand-in does not know "${args.join(" ")}".`);
    if (account.failing === name) throw new Error("A request to the Cloudflare API failed.");
    if (account.interrupting === name) {
      process.kill(process.ppid, "SIGINT");
      // The command ends it on its way out.
      await sleep(60_000);
    }
    const answer = await commands[name]();
    writeFileSync(accountFile, JSON.stringify(account));
    if (answer) console.log(JSON.stringify(answer));
  } catch (error) {
    console.error(error.message);
    process.exit(1);
  }
}
