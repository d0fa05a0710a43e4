/** Every refusal code, with its HTTP status. */
export const refusalStatus = {
  invalid_input: 400,
  link_expired: 400,
  unknown_offer: 400,
  unauthenticated: 401,
  wrong_credentials: 401,
  code_required: 401,
  wrong_code: 401,
  insufficient_balance: 402,
  forbidden: 403,
  banned: 403,
  buying_frozen: 403,
  earnings_frozen: 403,
  over_daily_limit: 403,
  not_found: 404,
  already_taken: 409,
  already_decided: 409,
  amount_differs: 409,
  card_not_offered: 409,
  key_reused: 409,
  last_admin: 409,
  may_still_deliver: 409,
  no_bot: 409,
  no_email_service: 409,
  no_sms_service: 409,
  no_transfers: 409,
  note_changed: 409,
  payout_blocked: 409,
  out_of_stock: 409,
  price_changed: 409,
  problem_open: 409,
  product_changed: 409,
  shop_closed: 409,
  store_changed: 409,
  wrong_status: 409,
  stopped_after_restore: 409,
  too_large: 413,
  too_many_attempts: 429,
  too_many_pending: 429,
  rate_limited: 429,
  busy: 429,
  bot_unavailable: 503,
  card_unavailable: 503,
  transfers_unavailable: 503,
} as const;

export type RefusalCode = keyof typeof refusalStatus;

export interface Refusal {
  ok: false;
  code: RefusalCode;
  /** A sentence fit to show to the caller. */
  message: string;
  /** The input at fault, so that a form can show the message beside it. */
  field?: string;
}

export type Result<T> = { ok: true; value: T } | Refusal;

/** A record that a bulk action left alone, and why. */
export interface Skipped {
  reference: string;
  refusal: Refusal;
}

export function ok<T>(value: T): { ok: true; value: T } {
  return { ok: true, value };
}

export function refuse(code: RefusalCode, message: string, field?: string): Refusal {
  return field === undefined ? { ok: false, code, message } : { ok: false, code, message, field };
}

export function invalid(field: string, message: string): Refusal {
  return refuse("invalid_input", message, field);
}

/** Transforms a result's value, and passes a refusal through. */
export function mapOk<T, U>(result: Result<T>, transform: (value: T) => U): Result<U> {
  return result.ok ? ok(transform(result.value)) : result;
}

type Values<T> = { [K in keyof T]: Extract<T[K], { ok: true }> extends { value: infer V } ? V : never };

/** The values of several results, or the first refusal among them. */
export function allOk<T extends Record<string, Result<unknown>>>(results: T): Result<Values<T>> {
  const values: Record<string, unknown> = {};
  for (const [name, result] of Object.entries(results)) {
    if (!result.ok) return result;
    values[name] = result.value;
  }
  return ok(values as Values<T>);
}
