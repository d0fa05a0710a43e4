import { useFetcher, useSearchParams } from "@remix-run/react";
import { useCallback, useEffect, useState } from "react";
import { type Checkout, openInlineCheckout } from "./inline-checkout";

/** Paystack sends no webhook for a failure, so the page polls: often at first, and for about six minutes. */
const CHECK_GAPS_S = [3, 5, 8, 15, 30, 60, 120, 120];
/** The payer of a prompt is looking at this page, so it asks more often until the prompt's three minutes end. */
const PROMPT_GAPS_S = [3, 3, 4, 5, 5, 10, 10, 10, 15, 15, 20, 20, 30, 35, 60, 120, 120, 130];

/**
 * Polls an open payment, and opens its inline checkout for `?pay`. Returns whether that is showing.
 * A new prompt or an accepted code moves `promptExpiresAt`, which starts the polling afresh.
 */
export function usePaymentWatch(
  isOpen: boolean,
  checkout: Omit<Checkout, "scriptUrl"> & { promptExpiresAt: number | null },
  scriptUrl: string | null,
): boolean {
  const { submit } = useFetcher();
  const [params, setParams] = useSearchParams();
  const [isPaying, setIsPaying] = useState(false);
  const check = useCallback(() => submit({}, { method: "post" }), [submit]);

  // Taken out of the address at once, so that Back from the hosted page does not bounce there again.
  useEffect(() => {
    if (!params.has("pay")) return;
    setIsPaying(true);
    setParams({}, { replace: true });
  }, [params, setParams]);

  const { accessCode, authorizationUrl, promptExpiresAt } = checkout;
  useEffect(() => {
    if (!isOpen || !isPaying || !scriptUrl) return;
    return openInlineCheckout({ scriptUrl, accessCode, authorizationUrl }, () => setIsPaying(false));
  }, [isOpen, isPaying, scriptUrl, accessCode, authorizationUrl]);

  const isInline = isOpen && isPaying && scriptUrl !== null;
  useEffect(() => {
    if (!isOpen || isInline) return;
    let afterS = 0;
    const timers = (promptExpiresAt ? PROMPT_GAPS_S : CHECK_GAPS_S).map((gapS) => {
      afterS += gapS;
      return setTimeout(check, afterS * 1000);
    });
    return () => timers.forEach(clearTimeout);
  }, [isOpen, isInline, check, promptExpiresAt]);
  return isInline;
}
