import { plural } from "#values/text";

/** A sentence that warns what else ends along with the user's sessions. Empty if nothing does. */
export function alsoEnded(keyCount: number, hasChat: boolean): string {
  const ended = [
    keyCount > 0 && `revokes your ${keyCount === 1 ? "API key" : plural(keyCount, "API key")}`,
    hasChat && "unlinks Telegram",
  ].filter(Boolean);
  return ended.length > 0 ? `It also ${ended.join(" and ")}, so that no thief keeps a way in.` : "";
}
