import type { Shop } from "#domain/kernel";
import {
  type AdminDetails,
  createAdmin,
  linkLifeMs,
  parseAdminDetails,
  recoverAdmin,
  userWithPhone,
} from "#domain/people/accounts";
import { minuteMs } from "#values/dates";
import { levelLabel } from "#values/levels";
import { parsePhone } from "#values/phone";
import { ask, canAsk } from "../ask";
import { CommandError, type Flags, UsageError, valueOrThrow } from "../command";
import { withCurrentShop } from "../target/open-target";

export async function runAdmin(flags: Flags): Promise<void> {
  const phone = flags.phone ?? (await askOrFail("--phone", "The admin's phone number"));
  await withCurrentShop(flags, async (shop) => {
    const user = valueOrThrow(await userWithPhone(shop, phone));
    if (!user) {
      const email =
        flags.email ??
        (await askOrFail("--email", "That number has no account. The new admin's e-mail address"));
      console.log(await openAdminAccount(shop, adminDetails(phone, email, flags.username)));
      return;
    }
    if ((user.level !== "Admin" || user.isOrdersOnly) && !flags.promote) {
      throw new CommandError(
        `${user.phone} belongs to ${user.username} (${levelLabel(user)}). To make that account an Admin, add --promote and --email.`,
      );
    }
    const token = valueOrThrow(await recoverAdmin(shop, user, flags.email));
    console.log(
      `${user.username} (${user.phone}) is an active Admin, with two-step verification off and no wait to sign in.`,
    );
    console.log("The old password, sessions, API keys and Telegram link no longer work.");
    console.log(passwordLink(shop, token));
  });
}

export function adminDetails(typedPhone: string, email: string, username?: string): AdminDetails {
  const phone = valueOrThrow(parsePhone(typedPhone));
  return valueOrThrow(parseAdminDetails({ phone, email, username: username ?? `admin-${phone}` }));
}

/** Creates the admin, and returns the message to print. */
export async function openAdminAccount(shop: Shop, details: AdminDetails): Promise<string> {
  const token = valueOrThrow(await createAdmin(shop, details));
  return `${details.phone} is now an Admin.\n${passwordLink(shop, token)}`;
}

function passwordLink(shop: Shop, token: string): string {
  const link = `${shop.url || "(the shop's address)"}/reset-password/${token}`;
  return `Set the password within ${linkLifeMs / minuteMs} minutes at this link, which works once:\n  ${link}`;
}

function askOrFail(flag: string, question: string): Promise<string> {
  if (!canAsk) throw new UsageError(`${question} is needed: give ${flag}.`);
  return ask(question);
}
