import {
  newToken,
  type ServiceDescription,
  type ServiceSetting,
  type ServiceSettings,
  type Shop,
  type Write,
} from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { invalid, mapOk, ok, type Refusal, type Result, refuse } from "#values/result";
import { isSecretSetting } from "#values/secret-setting";
import { type Change, type ChangeRequest, changeConnection } from "./change";
import { readPasted } from "./read-pasted";
import { missingSetting, savableSettings } from "./saved";
import { type ConnectionState, isOn, wouldGoBackToTest } from "./state";
import { type KeyTest, runTest, testWrite } from "./test-connection";

export interface SaveRequest extends ChangeRequest {
  /** By the settings' names. One that is empty stays as it is. */
  typed: Record<string, string>;
  /** Saves even if the service does not accept the key. */
  isForced?: boolean | undefined;
}

/** Tests a service's settings and saves them. The value is the test, or null for a repeated request. */
export async function saveConnection(
  shop: Shop,
  admin: User,
  request: SaveRequest,
): Promise<Result<KeyTest | null>> {
  let test: KeyTest | null = null;
  async function check(service: ServiceDescription, settings: ServiceSettings): Promise<Result<Write[]>> {
    test = await runTest(shop, service, settings);
    if (request.isForced || test.verdict === "accepted" || test.verdict === "untried")
      return ok([testWrite(shop, service, settings, test)]);
    return invalid("isForced", `${test.text} Nothing was changed.`);
  }
  const saved = await changeConnection(shop, admin, request, ["save", request.typed], (state) =>
    mapOk(planSave(shop, state, request), (change) => ({
      ...change,
      check: () => check(state.service, { ...state.secrets, ...change.saved }),
    })),
  );
  return mapOk(saved, () => test);
}

/** The settings that an admin types. The shop makes the others. */
export function typedSettings(service: ServiceDescription): ServiceSetting[] {
  return savableSettings(service).filter(({ isGenerated }) => !isGenerated);
}

function planSave(shop: Shop, state: ConnectionState, request: SaveRequest): Result<Change> {
  const { service, secrets } = state;
  const { key } = service.settings;
  const given = readTyped(service, request.typed);
  if (!given.ok) return given;
  const misplaced = refuseMisplaced(state, given.value, request);
  if (misplaced) return misplaced;
  if (!isOn(state) && !given.value[key.name]) return isRequired(key);
  const changed = typedSettings(service).filter(
    ({ name }) =>
      given.value[name] &&
      (isSecretSetting(name) || !isOn(state) || given.value[name] !== state.settings[name]),
  );
  if (changed.length === 0) return invalid(key.name, "Nothing is new. Paste or change something first.");

  const kept = state.source === "saved" ? state.saved : {};
  const saved = { ...kept, ...given.value };
  Object.assign(saved, generatedSettings(shop, state, { ...secrets, ...saved }));
  const after = { ...secrets, ...saved };
  const missing = missingSetting(service, after);
  if (missing) return isRequired(missing);
  if (wouldGoBackToTest(state, after))
    return invalid(
      key.name,
      `That is a test key, and this shop has had a live one. Play money would buy real bundles.`,
    );
  const names = changed.map(({ name }) => name).join(", ");
  return ok({
    saved,
    action: isOn(state) ? `changed ${names} for ${service.label}` : `connected ${service.label}`,
  });
}

function readTyped(service: ServiceDescription, typed: SaveRequest["typed"]): Result<ServiceSettings> {
  const settings = typedSettings(service);
  if (Object.keys(typed).some((field) => !settings.some(({ name }) => name === field)))
    return refuse("invalid_input", "That setting cannot be changed here.");
  const given: ServiceSettings = {};
  for (const setting of settings) {
    const value = readPasted(setting, typed[setting.name] ?? "");
    if (!value.ok) return value;
    if (value.value) given[setting.name] = value.value;
  }
  return ok(given);
}

/** A test would hand a browser's autofill, or the wrong paste, to the service. */
function refuseMisplaced(
  state: ConnectionState,
  given: ServiceSettings,
  { proof }: SaveRequest,
): Refusal | undefined {
  const { name: keyName } = state.service.settings.key;
  for (const [name, value] of Object.entries(given)) {
    if (value === proof.currentPassword)
      return invalid(name, "That is your password. Paste the service's own value.");
    if (name !== keyName && value === (given[keyName] ?? state.settings[keyName]))
      return invalid(name, "That is the key again. This field takes a value of its own.");
  }
  return undefined;
}

/**
 * The secrets that the shop makes are saved with their key, so that no later `deploy` can change them behind the
 * service's back. Another key gets new ones, so that the old key's account is shut out.
 */
function generatedSettings(
  { random }: Shop,
  state: ConnectionState,
  after: ServiceSettings,
): ServiceSettings {
  const { name: keyName } = state.service.settings.key;
  const oldKey = state.settings[keyName];
  const isReplaced = oldKey !== undefined && oldKey !== after[keyName];
  const generated = savableSettings(state.service).filter(({ isGenerated }) => isGenerated);
  return Object.fromEntries(
    generated.map(({ name }) => [name, (!isReplaced && after[name]) || newToken(random)]),
  );
}

function isRequired({ name, label }: ServiceSetting): Refusal {
  if (label) return invalid(name, `${label} is required.`);
  return refuse("wrong_status", `This service needs ${name}, which cannot be set here.`);
}
