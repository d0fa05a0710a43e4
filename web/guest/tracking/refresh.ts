import type { GuestPage } from "../layout/document";
import { type Stage, stageOf } from "./stage";
import type { Tracked } from "./tracked";

/** Each refresh is a whole page, so they are few: the first five cover a prompt's three minutes. */
const waitsSeconds = [15, 20, 30, 45, 80, 180, 600];

/** These change within minutes, and have no field that a refresh could wipe. */
const refreshed: Stage[] = ["approving", "unconfirmed", "sending"];

/** How the page follows an order without scripts. `check` counts the refreshes at one stage, as `sending-2`. */
export function nextRefresh({ purchase, path }: Tracked, check: string | null): GuestPage["refresh"] {
  const stage = stageOf(purchase);
  const [checkedStage, count] = check?.split("-") ?? [];
  const done = checkedStage === stage ? Number(count) : 0;
  const seconds = waitsSeconds[done];
  if (!seconds || !refreshed.includes(stage)) return undefined;
  return { seconds, url: `${path}?check=${stage}-${done + 1}` };
}
