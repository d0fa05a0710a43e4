import {
  commit,
  defineSetting,
  type KeyReport,
  type ServiceDescription,
  type ServiceSettings,
  type Setting,
  type Shop,
  valuesOf,
  type Write,
} from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { ok, type Result, refuse } from "#values/result";
import { refuseUnlessAdmin } from "./change";
import { type ConnectionState, isOn, loadState } from "./state";
import { registerWebhook } from "./webhook";

export type KeyTest = { verdict: KeyReport["verdict"]; text: string; at: number };
/** With a keyed hash of the settings that were tried, since a test says nothing of any others. */
type StoredTest = KeyTest & { tried: string };

/** The last test of each service, by its name. */
export const lastTests: Setting<Record<string, StoredTest | undefined>> = defineSetting(
  "connection_tests",
  {},
);

/** Tries the key with a call that moves nothing. A restored key can be tried before it is confirmed. */
export async function testConnection(shop: Shop, admin: User, name: string): Promise<Result<KeyTest>> {
  const refusal = refuseUnlessAdmin(admin);
  if (refusal) return refusal;
  const state = await loadState(shop, name);
  if (!state.ok) return state;
  const { service, settings } = state.value;
  if (!canTest(state.value)) return refuse("wrong_status", `${service.label} has no key that can be tested.`);
  const test = await runTest(shop, service, settings);
  await commit(shop.db, [testWrite(shop, service, settings, test)]);
  await registerWebhook(shop, name);
  return ok(test);
}

export function canTest(state: ConnectionState): boolean {
  return Boolean(state.service.checkKey) && (isOn(state) || state.source === "restored");
}

export async function runTest(
  shop: Shop,
  service: ServiceDescription,
  settings: ServiceSettings,
): Promise<KeyTest> {
  const report = (await service.checkKey?.(valuesOf(service, settings), shop.connector.fetch)) ?? untried;
  return { verdict: report.verdict, text: describe(report), at: shop.now() };
}

export function testWrite(
  shop: Shop,
  service: ServiceDescription,
  settings: ServiceSettings,
  test: KeyTest,
): Write {
  return lastTests.change(shop.db, { [service.name]: { ...test, tried: hashOf(shop, service, settings) } });
}

export function lastTestOf(
  shop: Shop,
  state: ConnectionState,
  stored: StoredTest | undefined,
): KeyTest | null {
  if (!canTest(state) || stored?.tried !== hashOf(shop, state.service, state.settings)) return null;
  return { verdict: stored.verdict, text: stored.text, at: stored.at };
}

const untried: KeyReport = { verdict: "untried", note: "It cannot be tested from here." };

function describe(report: KeyReport): string {
  if (report.verdict === "untried") return report.note;
  const words = {
    accepted: "accepts the key",
    refused: "refuses the key",
    unreachable: "could not be reached to test the key",
    unclear: "gave no clear answer about the key",
  };
  return `${report.vendor} ${words[report.verdict]}.`;
}

function hashOf({ vault }: Shop, service: ServiceDescription, settings: ServiceSettings): string {
  return vault.fingerprint(JSON.stringify(Object.values(service.settings).map(({ name }) => settings[name])));
}
