import type { BuyAnswer, NothingBought, Progress, ReplyFacts } from "#domain/fulfilment/suppliers";
import { maxAmountPesewas } from "#values/money";
import type { Reply } from "../http";

export type Fields = Record<string, unknown>;

/** Whatever is not an object has no fields, so a reply of any shape can be read without a throw. */
export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

/** Text in one spelling: `In_Progress ` is `in progress`. Anything else is empty. */
export function wordsOf(value: unknown): string {
  return typeof value === "string"
    ? value
        .toLowerCase()
        .replace(/[\s_-]+/g, " ")
        .trim()
    : "";
}

export function isSuccess(reply: Reply): boolean {
  return !reply.isLost && reply.status >= 200 && reply.status < 300;
}

const progressByStatus = new Map<string, Progress>([
  ["pending", "accepted"],
  ["waiting", "accepted"],
  ["accepted", "accepted"],
  ["cached", "accepted"],
  ["processing", "accepted"],
  ["in progress", "accepted"],
  ["completed", "delivered"],
  ["delivered", "delivered"],
  ["failed", "failed"],
  ["refunded", "failed"],
  ["cancelled", "failed"],
  ["canceled", "failed"],
]);

/** `success` is left out on purpose: suppliers say it of the call, whatever became of the order. */
export function progressOf(status: unknown): Progress | undefined {
  return progressByStatus.get(wordsOf(status));
}

/** The fields of a successful reply's `data`. Any other reply has none. */
export function dataOf(reply: Reply): Fields {
  return !reply.isLost && isSuccess(reply) ? fieldsOf(fieldsOf(reply.json).data) : {};
}

/** The fields of each item of a list. Whatever is not a list has no items. */
export function itemsOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fieldsOf) : [];
}

/** Suppliers give a number as itself or as text, such as `1,234.50`. */
export function numberOf(value: unknown): number | undefined {
  if (typeof value === "number") return value;
  const digits = typeof value === "string" ? value.trim().replace(/,(?=\d{3}\b)/g, "") : "";
  return /^-?\d+(\.\d+)?$/.test(digits) ? Number(digits) : undefined;
}

/** Cedis as whole pesewas, rounded, or null for what is no amount. */
export function pesewasOf(cedis: unknown): number | null {
  const pesewas = Math.round((numberOf(cedis) ?? Number.NaN) * 100);
  return Number.isSafeInteger(pesewas) ? pesewas : null;
}

/** A price in pesewas. Nothing is free, so zero is a field that was not filled in. */
export function chargeOf(cedis: unknown): number | undefined {
  const pesewas = pesewasOf(cedis);
  return pesewas !== null && pesewas > 0 && pesewas <= maxAmountPesewas ? pesewas : undefined;
}

/** A supplier's own reference, which may be a number. It must be one word that fits in an address and a cell. */
export function referenceOf(value: unknown): string | undefined {
  const text = typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
  return /^[a-z\d][!-~]{0,99}$/i.test(text) ? text : undefined;
}

/** An order's reference and charge. A failed order has no charge, since the supplier gives that back. */
export function orderFacts(
  progress: Progress | undefined,
  reference: unknown,
  cedis: unknown,
): Omit<ReplyFacts, "reply"> {
  return {
    supplierReference: referenceOf(reference),
    chargePesewas: progress === "failed" ? undefined : chargeOf(cedis),
  };
}

/** What the message of a refusal says, if it is recognised. A repeat is no refusal: the order exists. */
export function meaningOfRefusal(message: unknown): "repeat" | NothingBought | undefined {
  const words = wordsOf(message);
  return refusalWordings.find(([, wording]) => wording.test(words))?.[0];
}

/** The first that matches counts. */
const refusalWordings: ["repeat" | NothingBought, RegExp][] = [
  // This may go on to quote the earlier order's reference, which does not make it a repeat of ours.
  ["number_busy", /^duplicate order detected/],
  ["repeat", /^(?=.*\bref(erence)?\b).*(already|duplicate|exists|unique|repeat)/],
  ["out_of_funds", /(insufficient|not enough|\blow\b).*(balance|funds)|balance.*\b(low|insufficient)/],
  ["number_refused", invalid("phone|number|msisdn|recipient|beneficiary")],
  ["size_not_sold", invalid("volume|capacity|size|package|bundle")],
  ["refused", /out of stock|missing required field/],
];

/** Matches "Invalid MTN number" and "The number is not valid" alike. */
function invalid(things: string): RegExp {
  const before = `\\b(invalid|unsupported|not an? valid) (\\w+ )?(${things})\\b`;
  const after = `\\b(${things}) (is )?(invalid|not (valid|supported|allowed|registered|eligible))`;
  return new RegExp(`${before}|${after}`);
}

/** A certain refusal of this one bundle, since no call was made. */
export function notSold(why: string): BuyAnswer {
  return { outcome: "size_not_sold", reply: `Not sent: ${why}` };
}
