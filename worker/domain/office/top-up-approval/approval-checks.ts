import type { Shop } from "#domain/kernel";
import {
  alreadyDecided,
  approvalWindowMs,
  beingReversed,
  creditedElsewhere,
  describePayment,
  distrustReasons,
  forbidsCredit,
  refuseStaffDecision,
  showTopUp,
  type TopUp,
} from "#domain/money/top-ups";
import type { User } from "#domain/people/accounts";
import { formatDateTime } from "#values/dates";
import { formatCedis } from "#values/money";
import { mapOk, type Refusal, type Result } from "#values/result";
import { type RelatedMessage, readTopUpContext, type TopUpContext } from "./top-up-context";

/** What an admin should know before deciding a top-up, worded once for the web and the bot. */
export interface TopUpEvidence {
  topUp: TopUp;
  /** Why it cannot be approved, if it cannot. */
  obstacle: string | null;
  /** Reasons not to credit the amount that was asked for. */
  warnings: string[];
  texts: ShownText[];
  /** Whether a message with its code or transaction id has yet to be credited. */
  hasOpenText: boolean;
  /** What arrived, as far as the shop can tell. */
  suggestedPesewas: number;
  hasOthersPending: boolean;
  /** For staff: what is left of today's limit. */
  leftPesewas: number | null;
  /** The obstacle is only a rule for staff, so someone else may approve it. */
  needsAnother: boolean;
}

export type ShownText = Pick<RelatedMessage, "id" | "text" | "amountPesewas" | "createdAt"> & {
  /** How it matches the request, whether it is trusted, and what became of it. */
  note: string;
};

export async function getTopUpEvidence(
  shop: Shop,
  admin: User,
  reference: string,
): Promise<Result<TopUpEvidence>> {
  return mapOk(await readTopUpContext(shop, admin, reference), (context) => {
    const { topUp, messages, similarMessages, hasOthersPending, staff } = context;
    const best = bestMessages(context);
    const isSupported = best.some((text) => supports(text, topUp.amountPesewas));
    const suggestedPesewas = best[0] && !isSupported ? best[0].amountPesewas : topUp.amountPesewas;
    const refusal = refuseApproval(context);
    const notAllowed = staff && !refusal ? refuseStaffDecision(staff, suggestedPesewas) : undefined;
    const show = (found: RelatedMessage, match: string): ShownText => ({
      id: found.id,
      text: staff ? describePayment(found) : found.text,
      amountPesewas: found.amountPesewas,
      createdAt: found.createdAt,
      note: `${match} ${describeState(found)}`,
    });
    return {
      topUp: showTopUp(admin, topUp),
      obstacle: (refusal ?? notAllowed)?.message ?? null,
      needsAnother: notAllowed !== undefined,
      leftPesewas: staff?.leftPesewas ?? null,
      warnings: [...reversalWarnings(context), ...messageWarnings(context), ...historyWarnings(context)],
      texts: [
        ...messages.map((text) => show(text, describeMatch(topUp, text))),
        ...(best.length > 0 ? [] : similarMessages).map((text) => show(text, "Has only the same amount.")),
      ],
      hasOpenText: best.length > 0,
      suggestedPesewas,
      hasOthersPending,
    };
  });
}

/** Refuses an approval that would credit a payment twice, or credit one that the network has taken back. */
export function refuseApproval(context: TopUpContext): Refusal | undefined {
  const { topUp, paidAs, messages } = context;
  if (topUp.status !== "pending") return alreadyDecided(topUp);
  if (paidAs) return creditedElsewhere(paidAs);
  if (context.reversals.some(forbidsCredit)) return beingReversed;
  // With its own transaction id, or an uncredited message, it may be a second payment under the same code.
  if (topUp.paymentKey !== null || openMessages(context).length > 0) return undefined;
  const paid = messages.find(
    ({ paid, amountPesewas, createdAt }) =>
      paid?.userId === topUp.userId &&
      amountPesewas === topUp.amountPesewas &&
      createdAt >= topUp.createdAt - approvalWindowMs,
  )?.paid;
  return paid ? creditedElsewhere(paid) : undefined;
}

/** The uncredited messages that could support an approval. One with the request's id excludes the rest. */
export function openMessages({ topUp, messages }: TopUpContext): RelatedMessage[] {
  const open = messages.filter(({ account, outcome, paid }) => account !== null && !outcome && !paid);
  const byId = open.filter(({ paymentKey }) => paymentKey !== null && paymentKey === topUp.paymentKey);
  return byId.length > 0 ? byId : open;
}

/** The open messages, without the unproven ones if any is trusted. */
export function bestMessages(context: TopUpContext): RelatedMessage[] {
  const open = openMessages(context);
  const trusted = open.filter(({ trust }) => trust === "trusted");
  return trusted.length > 0 ? trusted : open;
}

/** An unproven message may be false, so it is never a reason to credit more than was asked. */
export function supports({ trust, amountPesewas }: RelatedMessage, creditPesewas: number): boolean {
  return trust === "trusted" ? creditPesewas === amountPesewas : creditPesewas <= amountPesewas;
}

function reversalWarnings({ reversals }: TopUpContext): string[] {
  const warning = "The network has withheld or reversed a payment that may be this one. Check the statement.";
  return reversals.length > 0 ? [warning] : [];
}

function messageWarnings(context: TopUpContext): string[] {
  const { topUp, messages, similarMessages, staff } = context;
  const best = bestMessages(context);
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
        messages.some(({ paid }) => paid) && "Its text was already credited as another top-up.",
        messages.some(({ outcome }) => outcome === "dismissed") && "Its text was dismissed.",
        similarMessages.length > 0 &&
          `A text of this amount waits under MoMo texts. If it is this payment, ${staff ? "ask an admin to credit" : "credit"} it there, so that nobody else can claim it.`,
      ];
  return warnings.filter((warning) => typeof warning === "string");
}

function historyWarnings({
  topUp: { username },
  rivals,
  similarTopUps,
  similarCredits,
}: TopUpContext): string[] {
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

function describeMatch({ reference, paymentKey }: TopUp, { codes }: RelatedMessage): string {
  if (codes.includes(reference)) return "Has this code.";
  return paymentKey === null
    ? "Has this amount, and an earlier code of this user."
    : "Has this transaction ID.";
}

function describeState({ paid, outcome, trust }: RelatedMessage): string {
  if (paid) return `Credited to ${paid.username}, as top-up ${paid.reference}.`;
  if (outcome === "dismissed" || trust === "ignored") return "Dismissed.";
  return trust === "trusted" ? "Trusted, and not yet credited." : `Unproven. ${distrustReasons[trust]}`;
}
