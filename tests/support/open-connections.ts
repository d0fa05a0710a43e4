import { env } from "cloudflare:workers";
import {
  getConnections,
  loadSavedConnections,
  removeConnection,
  saveConnection,
  settingsInUse,
} from "#domain/office/connections";
import { withSandbox } from "../../sandbox/settings";
import { readSettings } from "../../server/env";
import { serviceDescriptions } from "../../server/services";
import { openBot } from "./open-bot";
import { password } from "./password";
import { succeeded } from "./results";

export const proof = { currentPassword: password, code: "" };

/** As `openBot`, and it takes up what is saved. `changed` alters the Worker's secrets: an empty one is not set. */
export async function openConnections(changed: Record<string, string> = {}) {
  const opened = await openBot();
  const { shop, admin, sandbox } = opened;
  const secrets = readSettings({ ...env, ...withSandbox("https://sandbox.test"), ...changed });
  shop.connector = {
    secrets: () => secrets,
    fetch: sandbox.fetch,
    async reload() {
      const rows = await loadSavedConnections(shop.db);
      opened.changeKeys({ ...changed, ...settingsInUse(serviceDescriptions, secrets, shop.vault, rows) });
    },
  };
  await shop.connector.reload();

  const view = async (service: string) =>
    succeeded(await getConnections(shop, admin)).services.find(({ name }) => name === service);
  const request = async (service: string) => ({ service, version: (await view(service)).version, proof });
  return {
    ...opened,
    view,
    request,
    save: async (service: string, typed: Record<string, string>, more = {}) =>
      saveConnection(shop, admin, { ...(await request(service)), typed, ...more }),
    remove: async (service: string, more = {}) =>
      removeConnection(shop, admin, { ...(await request(service)), ...more }),
    /** The id of the key that the running shop calls the service with. */
    keyId: (service: string) => shop.services.find(({ name }) => name === service).keyInUse?.id,
    audit: async () => (await opened.sql("select deed from audit_log order by id")).map(({ deed }) => deed),
  };
}
