// A key opens one account at a service, and another account knows nothing of the first one's work. So whatever the
// shop asks a service to do is stored with the id of its key, and "not found" is believed only under that key.
import { createHash } from "node:crypto";
import { createVault } from "../crypto/vault";
import { enablingSetting, type ServiceDescription, type ServiceSettings } from "./description";

/** Names the key that a service is connected with. Nothing in it helps to guess the key. */
export interface KeyInUse {
  /** The one to store: a hash under `DATA_KEY`, marked if the key pays with play money. */
  id: string;
  /** What an earlier release stored for the same key. It is only compared. */
  formerId: string;
}

const testMark = "test:";

/** Undefined if these settings do not connect the service. */
export function identifyKey(service: ServiceDescription, settings: ServiceSettings): KeyInUse | undefined {
  const enabling = settings[enablingSetting(service)];
  if (!enabling) return undefined;
  // A service that works without a key is known by its address.
  const key = settings[service.settings.key.name] ?? enabling;
  const { testKeyPrefix } = service;
  const mark = testKeyPrefix && key.startsWith(testKeyPrefix) ? testMark : "";
  return {
    id: mark + createVault(settings.DATA_KEY ?? "").fingerprint(`service key:${key}`),
    formerId: createHash("sha256").update(`account:${key}`).digest("hex").slice(0, 8),
  };
}

/**
 * Whether the key that made a row has been replaced or removed. Earlier releases stored no id, and carried on under
 * whichever key was set. Their rows are taken to be the present key's, so that an upgrade finishes them.
 */
export function isOtherKey(inUse: KeyInUse | undefined, keyId: string | null): boolean {
  return keyId !== null && keyId !== inUse?.id && keyId !== inUse?.formerId;
}

/** Whether one of the two keys pays with play money and the other with real. Then even "found" proves nothing. */
export function isOtherMode(inUse: KeyInUse | undefined, keyId: string | null): boolean {
  return inUse !== undefined && keyId !== null && isTestKeyId(keyId) !== isTestKeyId(inUse.id);
}

export function isTestKeyId(keyId: string): boolean {
  return keyId.startsWith(testMark);
}
