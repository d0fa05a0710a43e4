import { sendAnnouncement } from "#domain/messaging/announcements";
import { adjustWallet } from "#domain/money/wallet";
import { findUser, setGrants, type User } from "#domain/people/accounts";
import { setSpecialPrices } from "#domain/selling/catalog";
import { toCedis } from "#values/money";
import { CASHIER } from "./opening";
import { type Stage, unrefused } from "./trade";

/** One example of each thing that an owner does for a person. No sign-in account's prices, money or rights change. */
export async function lookAfterPeople({ shop, admin }: Stage): Promise<void> {
  const named = async (username: string): Promise<User> => unrefused(await findUser(shop, admin, username));

  const debtor = await named("demo-esi");
  const debit = { amount: -toCedis(debtor.balancePesewas + 1500), reason: "A top-up was credited twice." };
  unrefused(await adjustWallet(shop, admin, { userId: debtor.id, ...debit, allowDebt: true }));

  const prices = [{ network: "MTN", offer: "10GB", price: 43 }];
  unrefused(await setSpecialPrices(shop, admin, (await named("demo-campus-data")).id, { prices }));

  const grants = { mayViewPayments: true, dailyApprovalLimit: 500 };
  unrefused(await setGrants(shop, admin, (await named(CASHIER.username)).id, grants));

  const text = "Welcome! Replies to your problems and news of your top-ups appear here.";
  unrefused(await sendAnnouncement(shop, admin, { audience: "everyone", text, sms: "none", costPesewas: 0 }));
}
