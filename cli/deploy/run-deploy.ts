import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { webhookUrlOf } from "#domain/kernel";
import type { AdminDetails } from "#domain/people/accounts";
import { connectionsPath } from "#values/connections";
import { serviceDescriptions } from "../../server/services";
import { adminDetails } from "../admin/let-admin-in";
import { ask, canAsk } from "../ask";
import { buildIfStale } from "../checkout/build-if-stale";
import { CommandError, type Flags, UsageError } from "../command";
import { withScratchFolder } from "../files";
import { isCheckout } from "../package-root";
import { LIVE_FOLDER, savedSecrets } from "../target/live-folder";
import { runWrangler } from "../target/wrangler";
import { findAccount } from "./cloudflare";
import { keptPlace, liveConfig, type Place } from "./config";
import { gatherSettings } from "./settings";
import { type Deployment, STEPS } from "./steps";

/** All that the owner gives is checked before anything changes at Cloudflare. */
export async function runDeploy(flags: Flags): Promise<void> {
  const place = choosePlace(flags.name);
  const kept = savedSecrets();
  // A missing sign-in would otherwise show only after every question had been answered.
  if (canAsk && !flags["dry-run"]) place.accountId = await findAccount(place.accountId);
  const firstAdmin = await chooseFirstAdmin(flags, !kept.SHOP_URL && !flags["dry-run"]);
  const settings = await gatherSettings(flags, kept);
  const deployment: Deployment = { place, settings, firstAdmin, notes: [], faults: [] };
  if (isCheckout) await buildIfStale();

  if (flags["dry-run"]) await bundleOnly(deployment);
  for (const [index, { title, run }] of STEPS.entries()) {
    console.log(`${index + 1}/${STEPS.length} ${title}`);
    if (!flags["dry-run"]) await run(deployment);
  }
  if (flags["dry-run"])
    return console.log("That was a dry run: the bundle builds, and none of these steps was taken.");

  console.log(summary(deployment));
  if (deployment.faults.length > 0) throw new CommandError(`\n${deployment.faults.join("\n")}`);
}

function choosePlace(name: string | undefined): Place {
  if (name && !/^[a-z]([a-z\d-]{0,38}[a-z\d])?$/.test(name)) {
    throw new UsageError(
      "--name takes up to 40 small letters, digits and hyphens, and starts with a letter.",
    );
  }
  const kept = keptPlace();
  if (kept && name && name !== kept.name) {
    throw new CommandError(
      `This folder belongs to the shop ${kept.name}. Deploy ${name} from another folder.`,
    );
  }
  return kept ?? { name: name ?? "cedi-bundles" };
}

async function chooseFirstAdmin(flags: Flags, isFirstRun: boolean): Promise<AdminDetails | undefined> {
  const { "admin-phone": phone, "admin-email": email } = flags;
  if (phone && email) return adminDetails(phone, email);
  if (phone || email) throw new UsageError("--admin-phone and --admin-email go together.");
  if (!isFirstRun || !canAsk) return undefined;
  return adminDetails(await ask("Your phone number, to sign in with"), await ask("Your e-mail address"));
}

function bundleOnly({ place, settings }: Deployment): Promise<void> {
  return withScratchFolder(async (dir) => {
    const config = join(dir, "wrangler.json");
    writeFileSync(config, JSON.stringify(await liveConfig(place, settings.SHOP_URL)));
    await runWrangler(["deploy", "--dry-run", "--config", config], { shown: true });
  });
}

function summary({ settings, notes }: Deployment): string {
  const url = settings.SHOP_URL ?? "";
  // A key that the shop makes itself is no sign that its service is in use.
  const addresses = serviceDescriptions.flatMap((service) => {
    const [name, { key }] = [service.webhook?.pasteAs, service.settings];
    const isGiven = settings[key.name] && !key.isGenerated;
    return name && isGiven ? `  ${name.padEnd(24)} ${webhookUrlOf(service, url)}` : [];
  });
  return [
    "",
    `The shop is live at ${url}`,
    "",
    `The rest is done from a phone: the dashboard at ${url}/admin lists what is left to set up.`,
    `Keys, webhook addresses and the forwarder's secret are at ${url}${connectionsPath}`,
    ...(addresses.length > 0 ? ["", "Addresses to paste, for the keys given here:", ...addresses] : []),
    "",
    `Copy ${LIVE_FOLDER} to a safe place: Cloudflare cannot give its secrets back, and a restore needs them.`,
    ...notes.flatMap((note) => ["", note]),
  ].join("\n");
}
