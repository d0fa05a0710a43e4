import { readSettings } from "../../server/env";
import type { Fetch } from "../../worker/providers/http";
import {
  checkArkeselKey,
  checkPaystackKey,
  checkResendKey,
  checkSupplierKey,
  type KeyVerdict,
} from "../../worker/providers/key-checks";
import { paystack } from "../../worker/providers/paystack";
import { dataMart } from "../../worker/providers/suppliers/datamart";
import { hubnet } from "../../worker/providers/suppliers/hubnet";
import { problemOf, withPlaceholders } from "../check-settings";
import { CommandError } from "../command";
import type { Target } from "../target/open-target";
import { inspectBot, webhookUrlOf } from "../telegram/connect-bot";
import { type Finding, fault, fine, howToSet, note } from "./finding";

const send: Fetch = (request) => fetch(request);

export async function checkKeys({ settings: typed, isRemote }: Target): Promise<Finding[]> {
  if (problemOf(typed)) return [note("They are not checked until the settings are right.")];
  const settings = readSettings(withPlaceholders(typed));
  const { SHOP_URL: shopUrl, DATA_KEY: shopSecret } = settings;
  const findings: Finding[] = [];
  async function check(
    service: string,
    name: keyof typeof settings,
    call: (key: string) => Promise<KeyVerdict>,
  ): Promise<void> {
    const key = settings[name];
    if (key) findings.push(findingOf(await call(key), service, name, isRemote));
  }

  await check("Paystack", "PAYSTACK_SECRET_KEY", (key) =>
    checkPaystackKey((via) => paystack({ key, url: settings.PAYSTACK_API_URL }, via), send),
  );
  await check("DataMart", "DATAMART_API_KEY", (key) =>
    checkSupplierKey((via) => dataMart({ key, url: settings.DATAMART_API_URL, shopSecret }, via), send),
  );
  await check("Hubnet", "HUBNET_API_KEY", (key) =>
    checkSupplierKey((via) => hubnet({ key, url: settings.HUBNET_API_URL, shopUrl }, via), send),
  );
  await check("Resend", "RESEND_API_KEY", (key) => checkResendKey(key, settings.RESEND_API_URL, send));
  if (settings.SMS_PROVIDER === "arkesel") {
    await check("Arkesel", "SMS_API_KEY", (key) => checkArkeselKey(key, settings.SMS_API_URL, send));
  } else if (settings.SMS_API_KEY) {
    findings.push(
      note(`mNotify's key is tried only by sending. See how messages fare at ${shopUrl}/admin/messages`),
    );
  }
  if (settings.SUPPLY_API_URL) findings.push(note("The supply service's key is tried only by an order."));
  if (isRemote && settings.PAYSTACK_SECRET_KEY?.startsWith("sk_test_")) {
    findings.push(
      fault(
        "Paystack's key is a test key, so play money buys real bundles.",
        howToSet("the live PAYSTACK_SECRET_KEY", true),
      ),
    );
  }
  return findings.length > 0 ? findings : [note("No outside service has one here.")];
}

function findingOf(verdict: KeyVerdict, service: string, name: string, isRemote: boolean): Finding {
  if (verdict === "accepted") return fine(`${service} accepts ${name}.`);
  if (verdict === "refused") {
    return fault(
      `${service} refuses ${name}.`,
      `Copy the key again from ${service}. ${howToSet("it", isRemote)}`,
    );
  }
  return fault(
    `${service} ${verdict === "unclear" ? "gave no clear answer about" : "cannot be reached to check"} ${name}.`,
    "Check the connection, the key and any address that you set for the service, and try again.",
  );
}

export async function checkBot({ settings, shop, isRemote }: Target): Promise<Finding[]> {
  if (!settings.TELEGRAM_BOT_TOKEN) return [note("There is no TELEGRAM_BOT_TOKEN here.")];
  const register = `Run "npx cedi-bundles ${isRemote ? "deploy" : "telegram --env-file FILE"}", which registers the webhook.`;
  try {
    const { username, webhookUrl, waiting, lastError } = await inspectBot(settings);
    if (webhookUrl !== webhookUrlOf(shop.url)) {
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
