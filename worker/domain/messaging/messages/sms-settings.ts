import { auditWrite, commit, defineSetting, type Setting, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { parsePhone } from "#values/phone";
import { ok, type Result } from "#values/result";
import { cleanLine } from "#values/text";
import { emailPort, smsPort } from "./ports";

const occasionNames = {
  purchase: "purchases",
  completion: "completed orders",
  topUpApproved: "approved top-ups",
  topUpDeclined: "declined top-ups",
} as const;

export type SmsOccasion = keyof typeof occasionNames;
export const smsOccasions = Object.keys(occasionNames) as SmsOccasion[];

export interface SmsSettings extends Record<SmsOccasion, boolean> {
  /** The number that is told of purchases. When it is empty, the admin with the oldest account is told. */
  adminPhone: string;
}

export const smsSettings: Setting<SmsSettings> = defineSetting<SmsSettings>("sms", {
  adminPhone: "",
  purchase: true,
  completion: true,
  topUpApproved: true,
  topUpDeclined: true,
});

export interface MessageSetup {
  settings: SmsSettings;
  hasSms: boolean;
  hasEmail: boolean;
}

export async function getMessageSetup(shop: Shop, admin: User): Promise<Result<MessageSetup>> {
  if (!isAdmin(admin)) return adminsOnly;
  const settings = await smsSettings.load(shop.db);
  return ok({ settings, hasSms: Boolean(smsPort.of(shop)), hasEmail: Boolean(emailPort.of(shop)) });
}

/** Occasions that are not in `on` are switched off. A save that changes nothing leaves no audit row. */
export async function setSmsSettings(
  shop: Shop,
  admin: User,
  typed: { adminPhone: string; on: readonly SmsOccasion[] },
): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  const phone = cleanLine(typed.adminPhone) === "" ? ok("") : parsePhone(typed.adminPhone, "adminPhone");
  if (!phone.ok) return phone;
  const before = await smsSettings.load(shop.db);
  const after = { ...before, adminPhone: phone.value };
  const changes: string[] = [];
  for (const occasion of smsOccasions) {
    after[occasion] = typed.on.includes(occasion);
    if (after[occasion] === before[occasion]) continue;
    changes.push(`switched SMS for ${occasionNames[occasion]} ${after[occasion] ? "on" : "off"}`);
  }
  if (after.adminPhone !== before.adminPhone) {
    changes.push(`set the number that hears of purchases to ${after.adminPhone || "the first admin's"}`);
  }
  if (changes.length > 0) {
    await commit(shop.db, [
      smsSettings.change(shop.db, after),
      auditWrite(shop, admin.id, changes.join(", ")),
    ]);
  }
  return ok(null);
}
