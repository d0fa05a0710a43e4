import { type KeyReport, type ServiceDescription, valuesOf, webhookUrlOf } from "#domain/kernel";
import { hasTestKey, openSaved, settingsInUse, sourceOf } from "#domain/office/connections";
import { connectionPath, connectionsPath } from "#values/connections";
import { telegramService } from "../../bot/telegram";
import { readSettings } from "../../server/env";
import { serviceDescriptions } from "../../server/services";
import { settingsProblem, withPlaceholders } from "../check-settings";
import { CommandError } from "../command";
import type { Target } from "../target/open-target";
import { savedConnectionsOf } from "../target/saved-connections";
import { inspectBot } from "../telegram/connect-bot";
import { type Finding, fault, fine, howToSet, note } from "./finding";

export async function checkKeys(target: Target): Promise<Finding[]> {
  const { settings: typed, shop, isRemote } = target;
  if (settingsProblem(typed)) return [note("They are not checked until the settings are right.")];
  const secrets = readSettings(withPlaceholders(typed));
  const rows = await savedConnectionsOf(target);
  const findings: Finding[] = [];
  for (const service of serviceDescriptions) {
    const { label } = service;
    const { name } = service.settings.key;
    const row = rows.find((one) => one.service === service.name);
    const source = sourceOf(service, secrets, shop.vault, row);
    if (source === "restored" || source === "unreadable") findings.push(whyOff(service, source, target));
    if (source !== "saved" && source !== "secret") continue;

    const saved = openSaved(service, secrets, shop.vault, row) ?? {};
    const settings = { ...secrets, ...saved };
    const origin = saved[name] ? `the ${name} saved under Connections` : `the Worker's secret ${name}`;
    const passedOver = saved[name] && secrets[name] ? ", and not the Worker's secret" : "";
    if (settings[name]) findings.push(note(`${label} uses ${origin}${passedOver}.`));
    const howToReplace = (what: string): string =>
      saved[name] ? `Paste ${what} at ${shop.url}${connectionPath(service.name)}` : howToSet(what, isRemote);
    const report = await service.checkKey?.(valuesOf(service, settings), (request) => fetch(request));
    if (report) findings.push(findingOf(report, name, howToReplace("it")));
    if (isRemote && hasTestKey(service, settings)) {
      const problem = `${label}'s key is a test key, so play money buys real bundles.`;
      findings.push(fault(problem, howToReplace(`the live ${name}`)));
    }
  }
  return findings.length > 0 ? findings : [note("No outside service has one here.")];
}

function whyOff({ label }: ServiceDescription, source: "restored" | "unreadable", target: Target): Finding {
  const page = `${target.shop.url}${connectionsPath}`;
  if (source === "restored")
    return fault(
      `${label} is off, because a restore brought its key back.`,
      `Confirm, replace or remove it at ${page}`,
    );
  return fault(
    `${label} uses what is saved under Connections, which is incomplete or cannot be read with the DATA_KEY here.`,
    `See its state, and replace or remove it if need be, at ${page}`,
  );
}

function findingOf(report: KeyReport, name: string, howToReplace: string): Finding {
  if (report.verdict === "untried") return note(report.note);
  const { verdict, vendor } = report;
  if (verdict === "accepted") return fine(`${vendor} accepts ${name}.`);
  if (verdict === "refused")
    return fault(`${vendor} refuses ${name}.`, `Copy the key again from ${vendor}. ${howToReplace}`);
  return fault(
    `${vendor} ${verdict === "unclear" ? "gave no clear answer about" : "cannot be reached to check"} ${name}.`,
    "Check the connection, the key and any address that you set for the service, and try again.",
  );
}

export async function checkBot(target: Target): Promise<Finding[]> {
  const { shop, isRemote } = target;
  const rows = await savedConnectionsOf(target);
  const settings = settingsInUse([telegramService], target.settings, shop.vault, rows);
  if (!settings.TELEGRAM_BOT_TOKEN) return [note("There is no TELEGRAM_BOT_TOKEN here.")];
  const register = rows.some(({ service }) => service === telegramService.name)
    ? `Press Test under Telegram at ${shop.url}${connectionsPath}`
    : `Run "npx cedi-bundles ${isRemote ? "deploy" : "telegram --env-file FILE"}", which registers the webhook.`;
  try {
    const { username, webhookUrl, waiting, lastError } = await inspectBot(settings);
    if (webhookUrl !== webhookUrlOf(telegramService, shop.url)) {
      return [
        fault(`@${username} sends its updates ${webhookUrl ? "to another address" : "nowhere"}.`, register),
      ];
    }
    // Telegram goes on showing an error long after it has passed.
    if (waiting > 0 && lastError) return [fault(`Telegram cannot reach the shop: ${lastError}`, register)];
    return [fine(`@${username} sends its updates to the shop.`)];
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    return [fault(error.message, howToSet("the bot's settings", isRemote))];
  }
}
