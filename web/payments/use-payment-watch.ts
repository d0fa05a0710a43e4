import { useFetcher, useSearchParams } from "@remix-run/react";
import { useCallback, useEffect, useState } from "react";
import { type Checkout, openInlineCheckout } from "./inline-checkout";

/** Paystack sends no webhook for a failure, so the page polls: often at first, and for about six minutes. */
const CHECK_GAPS_S = [3, 5, 8, 15, 30, 60, 120, 120];

/** Polls an open payment, and opens its inline checkout for `?pay`. Returns whether that is showing. */
export function usePaymentWatch(
  isOpen: boolean,
  checkout: Omit<Checkout, "scriptUrl">,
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

  const { accessCode, authorizationUrl } = checkout;
  useEffect(() => {
    if (!isOpen || !isPaying || !scriptUrl) return;
    return openInlineCheckout({ scriptUrl, accessCode, authorizationUrl }, () => setIsPaying(false));
  }, [isOpen, isPaying, scriptUrl, accessCode, authorizationUrl]);

  const isInline = isOpen && isPaying && scriptUrl !== null;
  useEffect(() => {
    if (!isOpen || isInline) return;
    let afterS = 0;
    const timers = CHECK_GAPS_S.map((gapS) => {
      afterS += gapS;
      return setTimeout(check, afterS * 1000);
    });
    return () => timers.forEach(clearTimeout);
  }, [isOpen, isInline, check]);
  return isInline;
}
