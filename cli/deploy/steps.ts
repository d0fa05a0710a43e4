import { type AdminDetails, hasActiveAdmin } from "#domain/people/accounts";
import { telegramService } from "../../bot/telegram";
import { openAdminAccount } from "../admin/let-admin-in";
import { CommandError } from "../command";
import type { Settings } from "../local/env-file";
import { pendingMigrations } from "../local/migrations";
import { LIVE_FOLDER, writeLiveFile } from "../target/live-folder";
import { type Target, withTarget } from "../target/open-target";
import { savedConnectionsOf } from "../target/saved-connections";
import { connectBot } from "../telegram/connect-bot";
import * as cloudflare from "./cloudflare";
import { keepConfig, liveConfig, type Place } from "./config";
import { planSecrets, type SecretsPlan } from "./secrets";

/** What the steps share. Each adds what it finds out. */
export interface Deployment {
  place: Place;
  settings: Settings;
  firstAdmin: AdminDetails | undefined;
  isDatabaseNew?: boolean;
  plan?: SecretsPlan;
  /** For the owner to read at the end. */
  notes: string[];
  /** What went wrong once the shop was already live. */
  faults: string[];
}

/** Each looks before it acts, so that running them all again mends an interrupted run. */
export const STEPS: readonly { title: string; run(deployment: Deployment): Promise<void> }[] = [
  { title: "Find the database, or create it in Western Europe", run: findDatabase },
  { title: `Generate the missing internal secrets, and keep them in ${LIVE_FOLDER}`, run: prepareSecrets },
  { title: "Apply the new migrations", run: cloudflare.applyMigrations },
  { title: "Upload the shop and its settings", run: upload },
  { title: "Register the bot's webhook, if there is a bot", run: registerBot },
  { title: "Create the first admin, if there is none", run: createFirstAdmin },
];

async function findDatabase(deployment: Deployment): Promise<void> {
  const { name, accountId: keptAccount, databaseId: keptDatabase } = deployment.place;
  const accountId = await cloudflare.findAccount(keptAccount);
  const found = await cloudflare.findDatabase(accountId, name);
  if (keptDatabase && found !== keptDatabase) {
    throw new CommandError(
      `The shop's database (${keptDatabase}) is no longer at Cloudflare. To go on with ${found ? `the other one named ${name}` : "a new, empty one"}, delete ${LIVE_FOLDER}/wrangler.json and deploy with --name ${name}.`,
    );
  }
  deployment.isDatabaseNew = !found;
  deployment.place = {
    name,
    accountId,
    databaseId: found ?? (await cloudflare.createDatabase(accountId, name)),
  };
  keepConfig(await liveConfig(deployment.place, deployment.settings.SHOP_URL));
}

async function prepareSecrets(deployment: Deployment): Promise<void> {
  const live = await cloudflare.liveSecretNames();
  // A first run that stopped before its upload has its key, and nothing to look for.
  const mayHaveTraded = !deployment.isDatabaseNew && (live.length > 0 || !deployment.settings.DATA_KEY);
  const plan = planSecrets(deployment.settings, live, mayHaveTraded && (await withLiveShop(inspectDatabase)));
  // Kept before they are sent, so that no key is ever live and nowhere else.
  writeLiveFile("secrets.json", plan.keep);
  Object.assign(deployment, { plan, settings: plan.keep });
  if (!plan.keep.DATA_KEY) {
    deployment.notes.push(
      "The live DATA_KEY is untouched, but there is no copy of it here. Find yours: restoring into a new shop needs it.",
    );
  }
}

/** Refuses a database from a later release, and says whether it has accounts. */
async function inspectDatabase({ d1 }: Target): Promise<boolean> {
  await pendingMigrations(d1);
  const hasTable = await d1.prepare("SELECT 1 FROM sqlite_master WHERE name = 'users'").first();
  return Boolean(hasTable && (await d1.prepare("SELECT 1 FROM users LIMIT 1").first()));
}

async function upload({ plan, settings }: Deployment): Promise<void> {
  if (!plan) throw new Error("The secrets must be planned before the upload.");
  const address = await cloudflare.deployWorker(plan.upload);
  if (!settings.SHOP_URL) {
    // A workers.dev address is known only once something has been deployed to it.
    if (!address) throw new CommandError("Cloudflare gave the shop no address. Give SHOP_URL in --env-file.");
    settings.SHOP_URL = address;
    writeLiveFile("secrets.json", settings);
    await cloudflare.putSecrets({ SHOP_URL: address });
  }
  for (const name of plan.remove) await cloudflare.deleteSecret(name);
}

async function registerBot({ settings, notes, faults }: Deployment): Promise<void> {
  if (!settings.TELEGRAM_BOT_TOKEN) return;
  try {
    // Registering this token's webhook could replace the secret that the saved token's updates come with.
    if ((await withLiveShop(savedConnectionsOf)).some(({ service }) => service === telegramService.name)) {
      notes.push("The shop uses the bot that is saved under Connections, and not TELEGRAM_BOT_TOKEN.");
      return;
    }
    notes.push(`The bot is at https://t.me/${(await connectBot(settings)).username}`);
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    faults.push(`The bot is not connected. ${error.message}`);
  }
}

async function createFirstAdmin({ firstAdmin, notes, faults }: Deployment): Promise<void> {
  const byCommand = 'Run "npx cedi-bundles admin --remote --phone NUMBER --email ADDRESS".';
  try {
    await withLiveShop(async ({ shop }) => {
      if (await hasActiveAdmin(shop)) return;
      notes.push(
        firstAdmin ? await openAdminAccount(shop, firstAdmin) : `The shop has no admin yet. ${byCommand}`,
      );
    });
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    faults.push(`No admin was created. ${error.message} ${byCommand}`);
  }
}

function withLiveShop<T>(work: (target: Target) => Promise<T>): Promise<T> {
  return withTarget({ remote: "true" }, work);
}
