import { claimTopUp, getMomoOverview, type MomoAccount } from "#domain/money/top-ups";
import { approveTopUp } from "#domain/office/top-up-approval";
import type { User } from "#domain/people/accounts";
import { reserveTopUpCode } from "#internal/money/top-ups/codes";
import type { ApprovalRequest } from "#internal/office/top-up-approval/approve";
import { openShopWithServices } from "./open-services";
import { succeeded } from "./results";

/** A shop whose chains start at the sandbox phone's balances, with two customers. */
export async function openMomo() {
  return withMomo(await openShopWithServices());
}

/** As `openMomo`, in a shop that is already open. */
export async function withMomo<Opened extends Awaited<ReturnType<typeof openShopWithServices>>>(
  opened: Opened,
) {
  const { shop, admin, sandbox, person, sql } = opened;
  const phone = sandbox.momo;
  for (const [account, pesewas] of Object.entries(phone.balances)) {
    await admin.api.put("/admin/momo-balance", { account, balance: pesewas / 100 });
  }
  /** Oldest first. */
  const toReview = async () =>
    succeeded(await getMomoOverview(shop, admin, { size: 50, all: false })).messages.rows.toReversed();
  return {
    ...opened,
    phone,
    ama: await person(),
    kofi: await person(),
    toReview,
    reasons: async () => (await toReview()).map(({ reason }) => reason),
    alerts: async () => (await sql("select cause from concerns order by cause")).map(({ cause }) => cause),
    codeOf: (user: User) => reserveTopUpCode(shop, user),
    claim: (user: User, amount: number, transactionId?: string, code?: string) =>
      claimTopUp(shop, user, { amount, transactionId, code }),
    approve: ({ reference }: { reference: string }, request?: ApprovalRequest) =>
      approveTopUp(shop, admin, reference, request),
    /** Sets the phone's balance and the chain's, in cedis. */
    async startAt(account: MomoAccount, balance: number) {
      phone.balances[account] = balance * 100;
      await admin.api.put("/admin/momo-balance", { account, balance });
    },
    /** Forwards a text under the network's sender name. */
    tell: (text: string, account: MomoAccount = "MTN") =>
      phone.forward({ from: account === "MTN" ? "MobileMoney" : "T-CASH", text }),
    /** A text with the network's sender name, for money that did not move. */
    forge: (amount: number, balance: number, reference: string, id = `9${balance}`.padEnd(11, "7")) =>
      phone.forward({
        from: "MobileMoney",
        text: `Payment received for GHS ${amount}.00 from AMA TEST Current Balance: GHS ${balance}.00 . Available Balance: GHS ${balance}.00. Reference: ${reference}. Transaction ID: ${id}. TRANSACTION FEE: 0.00`,
      }),
  };
}
