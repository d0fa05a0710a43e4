import type { BuyAnswer, Progress } from "#domain/fulfilment/suppliers";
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

/** The pesewas in a field of the reply's `data`. Suppliers give cedis as text or as floats, which are rounded. */
export function balanceIn(reply: Reply, field: string): number | null {
  if (reply.isLost || !isSuccess(reply)) return null;
  const cedis = fieldsOf(fieldsOf(reply.json).data)[field];
  const digits = typeof cedis === "string" ? cedis.trim().replace(/,(?=\d{3}\b)/g, "") : undefined;
  const amount = digits && /^-?\d+(\.\d+)?$/.test(digits) ? Number(digits) : cedis;
  const pesewas = typeof amount === "number" ? Math.round(amount * 100) : Number.NaN;
  return Number.isSafeInteger(pesewas) ? pesewas : null;
}

/** What the message of a refusal means. A repeat comes first, since it is no refusal: the order exists. */
export function meaningOfRefusal(message: unknown): "repeat" | "out_of_funds" | "refused" {
  const words = wordsOf(message);
  if (/\bref(erence)?\b/.test(words) && /already|duplicate|exists|unique|repeat/.test(words)) return "repeat";
  return /(insufficient|not enough|\blow\b).*(balance|funds)|balance.*\b(low|insufficient)/.test(words)
    ? "out_of_funds"
    : "refused";
}

/** A certain refusal, since no call was made. */
export function notSent(why: string): BuyAnswer {
  return { outcome: "refused", reply: `Not sent: ${why}` };
}
