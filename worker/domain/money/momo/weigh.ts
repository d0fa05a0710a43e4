import type { Shop } from "#domain/kernel/shop";
import { creditedElsewhere } from "#domain/money/top-ups/decide-top-up";
import { alreadyDecided, type TopUp } from "#domain/money/top-ups/top-up";
import type { User } from "#domain/people/accounts/user";
import { formatDateTime } from "#values/dates";
import { formatCedis } from "#values/money";
import { mapOk, type Refusal, type Result } from "#values/result";
import { approvalWindowMs } from "./evidence";
import { doubts } from "./reasons";
import { beingReversed, forbidsCredit } from "./reversals/reversal";
import { type FoundText, readTopUpFile, type TopUpFile } from "./top-up-file";

/** What an admin should know before deciding a top-up, in the same words at every door. */
export interface TopUpEvidence {
  topUp: TopUp;
  /** Why it cannot be approved, if it cannot. */
  obstacle: string | null;
  /** What argues against crediting what was asked. */
  warnings: string[];
  texts: ShownText[];
  /** Whether a text with its code or id is still to be credited. */
  hasOpenText: boolean;
  /** What arrived, as far as the shop can tell. */
  suggestedPesewas: number;
  hasOthersPending: boolean;
}

export type ShownText = Pick<FoundText, "id" | "text" | "amountPesewas" | "createdAt"> & {
  /** How it is tied to the request, how far it can be believed, and what became of it. */
  note: string;
};

export async function getTopUpEvidence(
  shop: Shop,
  admin: User,
  reference: string,
): Promise<Result<TopUpEvidence>> {
  return mapOk(await readTopUpFile(shop, admin, reference), (file) => {
    const { topUp, texts, similarTexts, hasOthersPending } = file;
    const best = bestTexts(file);
    const isSupported = best.some((text) => supports(text, topUp.amountPesewas));
    return {
      topUp,
      obstacle: obstacleTo(file)?.message ?? null,
      warnings: [...reversalWarnings(file), ...textWarnings(file), ...historyWarnings(file)],
      texts: [
        ...texts.map((text) => show(text, tieOf(topUp, text))),
        ...(best.length > 0 ? [] : similarTexts).map((text) => show(text, "Has only the same amount.")),
      ],
      hasOpenText: best.length > 0,
      suggestedPesewas: best[0] && !isSupported ? best[0].amountPesewas : topUp.amountPesewas,
      hasOthersPending,
    };
  });
}

/** What proves that approving would credit a payment twice, or one that the shop no longer has. */
export function obstacleTo(file: TopUpFile): Refusal | undefined {
  const { topUp, paidAs, texts } = file;
  if (topUp.status !== "pending") return alreadyDecided(topUp);
  if (paidAs) return creditedElsewhere(paidAs);
  if (file.reversals.some(forbidsCredit)) return beingReversed;
  // An id of its own, or a text that is still open, may be a second payment under the same code.
  if (topUp.paymentKey !== null || openTexts(file).length > 0) return undefined;
  const paid = texts.find(
    ({ paid, amountPesewas, createdAt }) =>
      paid?.userId === topUp.userId &&
      amountPesewas === topUp.amountPesewas &&
      createdAt >= topUp.createdAt - approvalWindowMs,
  )?.paid;
  return paid ? creditedElsewhere(paid) : undefined;
}

/** The texts from a network that an approval could rest on. The one with the request's own id settles which. */
export function openTexts({ topUp, texts }: TopUpFile): FoundText[] {
  const open = texts.filter(({ account, outcome, paid }) => account !== null && !outcome && !paid);
  const byId = open.filter(({ paymentKey }) => paymentKey !== null && paymentKey === topUp.paymentKey);
  return byId.length > 0 ? byId : open;
}

/** The open texts, without the unproven ones if any is trusted. */
export function bestTexts(file: TopUpFile): FoundText[] {
  const open = openTexts(file);
  const trusted = open.filter(({ trust }) => trust === "trusted");
  return trusted.length > 0 ? trusted : open;
}

/** An unproven text may be false, so it is never a reason to credit more than was asked. */
export function supports({ trust, amountPesewas }: FoundText, creditPesewas: number): boolean {
  return trust === "trusted" ? creditPesewas === amountPesewas : creditPesewas <= amountPesewas;
}

function reversalWarnings({ reversals }: TopUpFile): string[] {
  const warning = "The network has withheld or reversed a payment that may be this one. Check the statement.";
  return reversals.length > 0 ? [warning] : [];
}

function textWarnings(file: TopUpFile): string[] {
  const { topUp, texts, similarTexts } = file;
  const best = bestTexts(file);
  const exact = best.find(({ amountPesewas }) => amountPesewas === topUp.amountPesewas);
  const text = exact ?? best[0];
  const warnings = text
    ? [
        !exact &&
          `Its text says ${formatCedis(text.amountPesewas)}, but ${formatCedis(topUp.amountPesewas)} was asked for.`,
        text.trust !== "trusted" &&
          "Its text is unproven. Find the payment in the account's own statement first.",
        topUp.paymentKey !== null &&
          text.paymentKey !== topUp.paymentKey &&
          `Its text has another transaction ID than the user gave, so there may be two payments.`,
        text.otherPayer && `Its text carries the code of ${text.otherPayer}, who may be the real payer.`,
      ]
    : [
        texts.some(({ paid }) => paid) && "Its text was already credited as another top-up.",
        texts.some(({ outcome }) => outcome === "dismissed") && "Its text was dismissed.",
        similarTexts.length > 0 &&
          "A text of this amount waits under Mobile money. If it is this payment, credit it there, so that nobody else can claim it.",
      ];
  return warnings.filter((warning) => typeof warning === "string");
}

function historyWarnings({
  topUp: { username },
  rivals,
  similarTopUps,
  similarCredits,
}: TopUpFile): string[] {
  return [
    ...rivals.map((rival) => `${rival.username} has claimed the same transaction ID, as ${rival.reference}.`),
    ...similarTopUps.map(({ status, amountPesewas, reference, createdAt }) => {
      const what = `${formatCedis(amountPesewas)}: top-up ${reference} of ${formatDateTime(createdAt)}.`;
      return status === "pending"
        ? `${username} has another request for ${what}`
        : `${username} was already credited ${what}`;
    }),
    ...similarCredits.map(({ kind, amountPesewas, createdAt }) => {
      const how = kind === "credit" ? "was credited by an admin with" : "topped up through Paystack with";
      return `${username} ${how} ${formatCedis(amountPesewas)} on ${formatDateTime(createdAt)}.`;
    }),
  ];
}

function tieOf({ reference, paymentKey }: TopUp, { codes }: FoundText): string {
  if (codes.includes(reference)) return "Has this code.";
  return paymentKey === null
    ? "Has this amount, and an earlier code of this user."
    : "Has this transaction ID.";
}

function show(found: FoundText, tie: string): ShownText {
  const { id, text, amountPesewas, createdAt } = found;
  return { id, text, amountPesewas, createdAt, note: `${tie} ${stateOf(found)}` };
}

function stateOf({ paid, outcome, trust }: FoundText): string {
  if (paid) return `Credited to ${paid.username}, as top-up ${paid.reference}.`;
  if (outcome === "dismissed" || trust === "ignored") return "Dismissed.";
  return trust === "trusted" ? "Trusted, and not yet credited." : `Unproven. ${doubts[trust]}`;
}
