// A shop that began as `deploy` leaves one, for an owner to rehearse in.
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { drizzle } from "drizzle-orm/d1";
import { createVault, type Shop } from "#domain/kernel";
import { createAdmin, hasActiveAdmin, renewFirstLink } from "#domain/people/accounts";
import { localShop } from "../../server/local-shop";
import { valueOrThrow } from "../command";
import type { Settings } from "./env-file";
import type { Database } from "./runtime";

export const FIRST_ADMIN = { phone: "0240000000", email: "owner@example.com", username: "owner" };

/** Whether the folder's shop began empty. Only a new folder follows the flag: an old one stays what it was. */
export function beganEmpty(dataDir: string, stateDir: string, wantsEmpty: boolean): boolean {
  const mark = join(dataDir, "began-empty");
  if (existsSync(stateDir)) return existsSync(mark);
  if (wantsEmpty) writeFileSync(mark, "");
  else rmSync(mark, { force: true });
  return wantsEmpty;
}

/** The running shop's data, as the domain in this process takes it. */
export function shopBehind(d1: Database, { DATA_KEY = "", SHOP_URL = "" }: Settings): Shop {
  return localShop({ db: drizzle(d1 as unknown as D1Database), vault: createVault(DATA_KEY), url: SHOP_URL });
}

/** Creates the first admin if there is none. Gives a link that sets their password, until they have one. */
export async function firstPasswordLink(shop: Shop): Promise<string | null> {
  const token = (await hasActiveAdmin(shop))
    ? await renewFirstLink(shop, FIRST_ADMIN.phone)
    : valueOrThrow(await createAdmin(shop, FIRST_ADMIN));
  return token && `${shop.url}/reset-password/${token}`;
}
