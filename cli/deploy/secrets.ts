import { createHmac, randomBytes } from "node:crypto";
import { serviceSettings } from "../../server/services";
import { CommandError } from "../command";
import type { Settings } from "../local/env-file";
import { LIVE_FOLDER } from "../target/live-folder";

const MARK = "DATA_KEY_IS_";

export interface SecretsPlan {
  keep: Settings;
  upload: Settings;
  remove: string[];
}

/** Decides what to send, given the names of the secrets that are `live`. A live `DATA_KEY` is never sent again. */
export function planSecrets(settings: Settings, live: string[], hasAccounts: boolean): SecretsPlan {
  const keep = { ...settings };
  const isKeyLive = live.includes("DATA_KEY");
  if (isAnotherKey(keep.DATA_KEY, live)) {
    throw new CommandError(
      `This DATA_KEY is not the live shop's, which deploy never replaces. Take it out of your settings file, or out of ${LIVE_FOLDER}/secrets.json.`,
    );
  }
  if (!isKeyLive && !keep.DATA_KEY && hasAccounts) {
    throw new CommandError(
      `The database has accounts, but neither Cloudflare nor ${LIVE_FOLDER} has its DATA_KEY. Put back your copy of that folder, or give DATA_KEY in --env-file.`,
    );
  }
  if (!keep.SHOP_URL && live.includes("SHOP_URL")) {
    throw new CommandError(
      `The shop is already live, but was not deployed from here. Put back your copy of ${LIVE_FOLDER}, or give its address as SHOP_URL in --env-file.`,
    );
  }

  const isUnset = (name: string): boolean => !(name in keep) && !live.includes(name);
  if (isUnset("DATA_KEY")) keep.DATA_KEY = newSecret();
  for (const { name, keyName } of serviceSettings.filter(({ isGenerated }) => isGenerated)) {
    if (name === keyName && isUnset(name)) keep[name] = newSecret();
    // With its service's key at hand a live secret can be replaced, since the service is then told the new one.
    if (name !== keyName && keep[keyName]) keep[name] ||= newSecret();
  }

  const { DATA_KEY: dataKey, ...others } = keep;
  const upload = Object.fromEntries(Object.entries(others).filter(([, value]) => value));
  if (dataKey && !isKeyLive) Object.assign(upload, { DATA_KEY: dataKey, [MARK + keyMarkOf(dataKey)]: "1" });
  // Keys go first, because the shop refuses to run with a key and without the settings that it needs.
  const remove = live
    .filter((name) => keep[name] === "")
    .sort((a, b) => Number(b.endsWith("_KEY")) - Number(a.endsWith("_KEY")));
  return { keep, upload, remove };
}

export function isAnotherKey(dataKey: string | undefined, live: string[]): boolean {
  const marks = liveKeyMarks(live);
  return Boolean(dataKey && marks.length > 0 && !marks.includes(keyMarkOf(dataKey)));
}

/** Cloudflare shows only a secret's name, so a second secret is named after the key to tell which one is live. */
export function liveKeyMarks(live: string[]): string[] {
  if (!live.includes("DATA_KEY")) return [];
  return live.filter((name) => name.startsWith(MARK)).map((name) => name.slice(MARK.length));
}

/** Tells one `DATA_KEY` from another, and gives nothing of it away. */
export function keyMarkOf(dataKey: string): string {
  return createHmac("sha256", dataKey).update("mark").digest("hex").slice(0, 12).toUpperCase();
}

function newSecret(): string {
  return randomBytes(32).toString("base64url");
}
