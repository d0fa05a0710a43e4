import { enablingSetting, type KeyReport, webhookUrlOf } from "#domain/kernel";
import { telegramService } from "../../bot/telegram";
import { readSettings } from "../../server/env";
import { serviceDescriptions, valuesOf } from "../../server/services";
import { settingsProblem, withPlaceholders } from "../check-settings";
import { CommandError } from "../command";
import type { Target } from "../target/open-target";
import { inspectBot } from "../telegram/connect-bot";
import { type Finding, fault, fine, howToSet, note } from "./finding";

export async function checkKeys({ settings: typed, isRemote }: Target): Promise<Finding[]> {
  if (settingsProblem(typed)) return [note("They are not checked until the settings are right.")];
  const settings = readSettings(withPlaceholders(typed));
  const findings: Finding[] = [];
  for (const service of serviceDescriptions.filter((one) => settings[enablingSetting(one)])) {
    const { label, testKeyPrefix } = service;
    const { name } = service.settings.key;
    const report = await service.checkKey?.(valuesOf(service, settings), (request) => fetch(request));
    if (report) findings.push(findingOf(report, name, isRemote));
    if (isRemote && testKeyPrefix && settings[name]?.startsWith(testKeyPrefix)) {
      const problem = `${label}'s key is a test key, so play money buys real bundles.`;
      findings.push(fault(problem, howToSet(`the live ${name}`, true)));
    }
  }
  return findings.length > 0 ? findings : [note("No outside service has one here.")];
}

function findingOf(report: KeyReport, name: string, isRemote: boolean): Finding {
  if (report.verdict === "untried") return note(report.note);
  const { verdict, vendor } = report;
  if (verdict === "accepted") return fine(`${vendor} accepts ${name}.`);
  if (verdict === "refused") {
    return fault(
      `${vendor} refuses ${name}.`,
      `Copy the key again from ${vendor}. ${howToSet("it", isRemote)}`,
    );
  }
  return fault(
    `${vendor} ${verdict === "unclear" ? "gave no clear answer about" : "cannot be reached to check"} ${name}.`,
    "Check the connection, the key and any address that you set for the service, and try again.",
  );
}

export async function checkBot({ settings, shop, isRemote }: Target): Promise<Finding[]> {
  if (!settings.TELEGRAM_BOT_TOKEN) return [note("There is no TELEGRAM_BOT_TOKEN here.")];
  const register = `Run "npx cedi-bundles ${isRemote ? "deploy" : "telegram --env-file FILE"}", which registers the webhook.`;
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
