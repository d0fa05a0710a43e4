import { Hono, type MiddlewareHandler } from "hono";
import { type DataMartBook, error } from "./datamart-book";

const MOST_NUMBERS = 100;

/** DataMart's two calls that say whether a number is on MTN's list. */
export function numberChecks(book: DataMartBook): Hono {
  const limitedTo =
    (callsAMinute: number): MiddlewareHandler =>
    async (c, next) => {
      const allowance = book.countCall(c.req.path, callsAMinute);
      if (allowance?.isOver) {
        return error(429, "Too many checks", {
          code: "RATE_LIMIT_EXCEEDED",
          retryAfter: allowance.resetInSeconds,
        });
      }
      if (book.checksNumbersSlowly) await new Promise((wake) => setTimeout(wake, 2000));
      if (book.failsNumberCheck)
        return error(503, "Verification is unavailable", { code: "VERIFY_UNAVAILABLE" });
      return next();
    };

  return new Hono()
    .post("/", limitedTo(2), async (c) => {
      const phoneNumber = normalize((await c.req.json()).phoneNumber);
      if (!phoneNumber) return error(400, "Invalid phone number");
      const servable = !book.unlisted.has(phoneNumber);
      const recommendation = servable ? "sell_any" : "activate_first";
      const message = servable ? "Any size can be sold." : "Sell 1GB first, and allow 72 hours.";
      const data = { phoneNumber, network: "MTN", servable, recommendation, message, cached: false };
      return c.json({ status: "success", data });
    })
    .post("/bulk", limitedTo(10), async (c) => {
      const { numbers } = await c.req.json<{ numbers: unknown }>();
      if (!Array.isArray(numbers) || numbers.length === 0 || numbers.length > MOST_NUMBERS) {
        return error(400, `Send 1 to ${MOST_NUMBERS} numbers`);
      }
      const results = numbers.map((number: unknown) => {
        const normalized = normalize(number);
        if (!normalized) return { number, normalized, accepted: false, reason: "Not a phone number" };
        const accepted = !book.unlisted.has(normalized);
        return { number, normalized, accepted, reason: accepted ? null : "Not on the beneficiary list" };
      });
      const accepted = results.filter((result) => result.accepted).length;
      const summary = { total: results.length, accepted, rejected: results.length - accepted };
      return c.json({ status: "success", summary, results });
    });
}

function normalize(number: unknown): string | null {
  const [, digits] = /^(?:233|0)?(\d{9})$/.exec(String(number)) ?? [];
  return digits ? `0${digits}` : null;
}
