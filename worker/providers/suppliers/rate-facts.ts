import type { RateFacts } from "#domain/fulfilment/suppliers";
import { minuteMs } from "#values/dates";
import type { Reply } from "../http";
import { fieldsOf, numberOf } from "./replies";

/** A longer wait may be a misread unit, and asking again this seldom costs nothing. */
const longestWaitMs = 15 * minuteMs;

/** What a reply says of the rate limit: by a 429, by `Retry-After`, or in its body. */
export function rateFactsOf(reply: Reply): RateFacts {
  if (reply.isLost) return {};
  const body = fieldsOf(reply.json);
  const allowance = fieldsOf(body.rateLimit);
  const [limit, resetSeconds] = [numberOf(allowance.limit), numberOf(allowance.resetInSeconds)];
  const isRateLimited = reply.status === 429;
  const isUsedUp = numberOf(allowance.remaining) === 0;
  const waitSeconds =
    retryAfterSeconds(reply.headers) ??
    numberOf(body.retryAfter ?? body.retry_after) ??
    (isRateLimited || isUsedUp ? resetSeconds : undefined);
  // The window is not stated. One that ends more than a minute from now is a cap on a longer time.
  const isPerMinute = resetSeconds !== undefined && resetSeconds <= 60;
  return {
    ...(isRateLimited && { isRateLimited }),
    ...(waitSeconds !== undefined &&
      waitSeconds > 0 && { retryAfterMs: Math.min(Math.ceil(waitSeconds * 1000), longestWaitMs) }),
    ...(isPerMinute && limit !== undefined && limit >= 1 && { callsAMinute: Math.floor(limit) }),
  };
}

/** The header holds seconds or a date. A date is measured on the supplier's own clock. */
function retryAfterSeconds(headers: Headers): number | undefined {
  const given = headers.get("Retry-After") ?? "";
  const untilDateMs = Date.parse(given) - Date.parse(headers.get("Date") ?? "");
  return numberOf(given) ?? (Number.isNaN(untilDateMs) ? undefined : untilDateMs / 1000);
}
