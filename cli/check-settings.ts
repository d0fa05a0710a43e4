import { readSettings, settingNames } from "../server/env";
import type { Settings } from "./local/env-file";

/** Why the shop would refuse these settings, or undefined if it would accept them. */
export function settingsProblem(settings: Settings): string | undefined {
  try {
    readSettings(withPlaceholders(settings));
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/** Fills in the two required settings that may not be known here, so that the rest can be validated. */
export function withPlaceholders(settings: Settings): Settings {
  return { SHOP_URL: "https://shop.example", DATA_KEY: "-".repeat(32), ...settings };
}

/** The names that are not settings of the shop. They are most likely misspelt. */
export function unknownSettingNames(settings: Settings): string[] {
  return Object.keys(settings).filter((name) => !settingNames.includes(name));
}
