import { eq } from "drizzle-orm";
import { read, type Shop } from "#domain/kernel";
import { incidentsMatching } from "#domain/kernel/incidents";
import { momoPayees, shopInfo } from "#domain/people/shop-settings";
import { dayOf } from "#values/dates";
import { formatCedis } from "#values/money";
import type { MomoPayee } from "#values/send-money";
import { lastLinks } from "./balance-chain";
import { momoPort } from "./port";
import { momoSettings } from "./settings";
import { momoDays } from "./tables";

/** What a payer is told before sending a top-up. */
export interface TopUpTerms {
  minPesewas: number;
  /** `isAutomatic`: the account's texts are arriving and trusted, so a payment can be credited unaided. */
  payees: (MomoPayee & { isAutomatic: boolean })[];
  perPaymentPesewas: number;
  /** Never shown, since it would tell a forger what is left to take. */
  leftTodayPesewas: number;
}

export async function getTopUpTerms(shop: Shop): Promise<TopUpTerms> {
  const { db } = shop;
  const rows = await read(db, {
    info: shopInfo.query(db),
    settings: momoSettings.query(db),
    today: db
      .select()
      .from(momoDays)
      .where(eq(momoDays.day, dayOf(shop.now()))),
    mtn: lastLinks(db, "MTN", 1),
    telecel: lastLinks(db, "Telecel", 1),
    incidents: incidentsMatching(db, { kinds: ["momo_gap", "momo_silent"] }),
  });
  const info = shopInfo.from(rows.info);
  const { perPaymentPesewas, perDayPesewas } = momoSettings.from(rows.settings);
  const isAutomatic = ({ network }: MomoPayee): boolean =>
    momoPort.of(shop) !== undefined &&
    Math.min(perPaymentPesewas, perDayPesewas) >= info.minTopUpPesewas &&
    [...rows.mtn, ...rows.telecel].some(({ account, kind }) => account === network && kind !== "fork") &&
    !rows.incidents.some(({ kind, subject }) => kind === "momo_silent" || subject === network);
  return {
    minPesewas: info.minTopUpPesewas,
    payees: momoPayees(info).map((payee) => ({ ...payee, isAutomatic: isAutomatic(payee) })),
    perPaymentPesewas,
    leftTodayPesewas: perDayPesewas - (rows.today[0]?.creditedPesewas ?? 0),
  };
}

/** Says which top-ups will wait for approval, or whether one of this amount will. Null if it should not. */
export function approvalWarning(terms: TopUpTerms, amountPesewas?: number): string | null {
  const waits = "waits for the shop's approval.";
  const byHand = terms.payees.filter(({ isAutomatic }) => !isAutomatic).map(({ network }) => network);
  if (byHand.length === terms.payees.length) return `A top-up that you send ${waits}`;
  if ((amountPesewas ?? terms.minPesewas) > terms.leftTodayPesewas)
    return `Today a top-up ${amountPesewas === undefined ? "that you send" : "of this amount"} ${waits}`;
  if (amountPesewas === undefined || amountPesewas > terms.perPaymentPesewas)
    return `A top-up of more than ${formatCedis(terms.perPaymentPesewas)} ${waits}`;
  return byHand.length > 0 ? `A top-up sent to the ${byHand.join(" or ")} account ${waits}` : null;
}
