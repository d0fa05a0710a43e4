import { readSettings, settingNames } from "../server/env";
import type { Settings } from "./local/env-file";

/** What the shop would refuse in these settings. */
export function problemOf(settings: Settings): string | undefined {
  try {
    readSettings(withPlaceholders(settings));
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/** Stands in for the two settings that may not be known here, so that the rest can be read. */
export function withPlaceholders(settings: Settings): Settings {
  return { SHOP_URL: "https://shop.example", DATA_KEY: "-".repeat(32), ...settings };
}

/** Most likely misspelt. */
export function strangeNames(settings: Settings): string[] {
  return Object.keys(settings).filter((name) => !settingNames.includes(name));
}
