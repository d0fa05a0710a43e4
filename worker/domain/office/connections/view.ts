// What the Connections pages show. Nothing here holds a key, or any part of one.

import { and, eq } from "drizzle-orm";
import { enablingSetting, read, type ServiceSetting, type Shop, webhookUrlOf } from "#domain/kernel";
import { describeOpenWork, openWorkRead } from "#domain/office/open-work";
import { hasTwoStep, type User, users } from "#domain/people/accounts";
import { ok, type Result } from "#values/result";
import { isSecretSetting } from "#values/secret-setting";
import { refuseUnlessAdmin, versionOf } from "./change";
import { connectionsWithAdmins, faultOf } from "./notices";
import { refuseRemoval } from "./remove";
import { canRequestSecret } from "./request-secret";
import { typedSettings } from "./save";
import { hasTestKey, type Source } from "./saved";
import { type ConnectionState, isOn, stateOf } from "./state";
import { canTest, type KeyTest, lastTestOf, lastTests } from "./test-connection";

export interface ConnectionField extends Pick<ServiceSetting, "name" | "help" | "choices"> {
  label: string;
  isSecret: boolean;
  /** Where the value in use comes from. */
  from: "saved" | "secret" | null;
  /** Empty for a secret. */
  value: string;
}

export interface ConnectionView {
  name: string;
  label: string;
  purpose: string;
  source: Source;
  version: number;
  /** Where the key in use comes from. Other settings may be saved beside a key that is a Worker's secret. */
  keyFrom: ConnectionField["from"];
  /** A Worker's secret is set too, and the saved key wins. */
  hidesSecret: boolean;
  isTestMode: boolean;
  /** Why it does not work. */
  fault: string | null;
  /** What it loses for lack of a setting. */
  gaps: string[];
  lastChange: { text: string; at: number } | null;
  /** A warning of the work that is still open under its key. */
  openWork: string | null;
  canTest: boolean;
  canRequestSecret: boolean;
  lastTest: KeyTest | null;
  fields: ConnectionField[];
  /** The shop makes its key, and an admin copies it to the service. */
  hasOwnSecret: boolean;
  /** The name of an address that it needs and lacks, which only `deploy` can set. */
  lacksAddress: string | null;
  /** The host that it is reached at, if that is not the vendor's own. */
  host: string | null;
  /** The address for an admin to give to the service. */
  webhookUrl: string | null;
  /** Null if nothing is saved. */
  removal: { fallsBack: boolean; refusal: string | null } | null;
}

export interface Connections {
  services: ConnectionView[];
  /** The admin has two-step verification. */
  needsCode: boolean;
}

export async function getConnections(shop: Shop, admin: User): Promise<Result<Connections>> {
  const refusal = refuseUnlessAdmin(admin);
  if (refusal) return refusal;
  const { db } = shop;
  const { rows, tests, work, own } = await read(db, {
    rows: connectionsWithAdmins(db),
    tests: lastTests.query(db),
    work: openWorkRead(shop),
    own: db
      .select({ id: users.id })
      .from(users)
      .where(and(eq(users.id, admin.id), hasTwoStep(admin.id))),
  });
  const services = shop.services.map((service): ConnectionView => {
    const state = stateOf(shop, service, rows);
    const row = rows.find((one) => one.service === service.name);
    return {
      ...describeState(shop, state),
      lastChange: row ? { text: `${row.admin} ${row.change}.`, at: row.changedAt } : null,
      openWork: describeOpenWork(work, service.name),
      lastTest: lastTestOf(shop, state, lastTests.from(tests)[service.name]),
    };
  });
  return ok({ services, needsCode: own.length > 0 });
}

function describeState(
  shop: Shop,
  state: ConnectionState,
): Omit<ConnectionView, "lastChange" | "openWork" | "lastTest"> {
  const { service, source, secrets, settings, row } = state;
  const { key, url } = service.settings;
  const address = url && secrets[url.name];
  const gaps = typedSettings(service).filter(({ name, costOfMissing }) => costOfMissing && !settings[name]);
  return {
    name: service.name,
    label: service.label,
    purpose: service.purpose,
    source,
    version: versionOf(state),
    keyFrom: originOf(state, key.name),
    hidesSecret: originOf(state, key.name) === "saved" && Boolean(secrets[key.name]),
    isTestMode: isOn(state) && hasTestKey(service, settings),
    fault: faultOf(state),
    gaps: isOn(state) ? gaps.map(({ label, costOfMissing }) => `${label} is not set. ${costOfMissing}`) : [],
    canTest: canTest(state),
    canRequestSecret: canRequestSecret(state),
    fields: typedSettings(service).map((setting) => fieldOf(state, setting)),
    hasOwnSecret: Boolean(key.isGenerated),
    lacksAddress: url?.isNeededWithKey && !address ? url.name : null,
    host: address ? new URL(address).host : null,
    webhookUrl:
      service.webhook?.pasteAs && !service.requestWebhookSecret ? webhookUrlOf(service, shop.url) : null,
    removal: row?.sealed
      ? {
          fallsBack: Boolean(secrets[enablingSetting(service)]),
          refusal: refuseRemoval(state)?.message ?? null,
        }
      : null,
  };
}

function fieldOf(
  state: ConnectionState,
  { name, label = name, help, choices }: ServiceSetting,
): ConnectionField {
  const isSecret = isSecretSetting(name);
  const value = isSecret ? "" : (state.settings[name] ?? "");
  return { name, label, help, choices, isSecret, value, from: originOf(state, name) };
}

function originOf(state: ConnectionState, name: string): ConnectionField["from"] {
  if (!isOn(state)) return null;
  if (state.saved[name]) return "saved";
  return state.secrets[name] ? "secret" : null;
}
