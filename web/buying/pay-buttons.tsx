import type { ReactElement, ReactNode } from "react";
import type { Quote } from "#domain/selling/orders";
import { formatRate, withCardFee } from "#values/card-fee";
import { formatCedis } from "#values/money";
import { SubmitButton } from "../forms/form";
import { useShopper } from "../layout/use-shopper";
import { ButtonLink } from "../ui/button";
import { useHydrated } from "../ui/use-hydrated";
import { ignoreDoubleTap, PromptButtons, PromptOnEnter } from "./prompt-buttons";
import { useAcceptedTerms } from "./use-accepted-terms";

export type Method = "wallet" | "card";

type Props = { quote: Quote; method: Method };

export function feeNote(rate: number): string {
  return `Mobile money or card.${rate ? ` The ${formatRate(rate)} fee is not returned if the order is refunded.` : ""}`;
}

/** The main way to pay: the card when it was asked for or the wallet is short, if the shop takes cards. */
export function useMethod(quote: Quote, wantsCard: boolean): Method {
  return useShopper().mayPayByCard && (wantsCard || quote.balanceAfterPesewas < 0) ? "card" : "wallet";
}

/** The last row of a confirm step: the way back, which is its child, then the pay buttons. */
export function PayRow({ quote, method, children }: Props & { children: ReactNode }): ReactElement {
  const { mayPayByCard } = useShopper();
  const [isAccepted, terms] = useAcceptedTerms(quote.pricePesewas);
  return (
    <>
      {terms}
      <div className="mt-1 flex flex-wrap gap-3">
        {mayPayByCard && <PromptOnEnter disabled={!isAccepted} />}
        {children}
        <fieldset disabled={!isAccepted} className="contents">
          <PayButtons quote={quote} method={method} />
        </fieldset>
      </div>
    </>
  );
}

/** The main button, then the other ways to pay. They send `step`: `pay` for the wallet, or `checkout`. */
function PayButtons({ quote, method }: Props): ReactElement {
  const { mayPayByCard, cardFeeBasisPoints: rate } = useShopper();
  const isCard = method === "card";
  const look = (isMain: boolean) =>
    ({ variant: isMain ? "primary" : "soft", className: isMain ? "flex-1 px-2" : "w-full" }) as const;
  const price = formatCedis(quote.pricePesewas);
  const total = formatCedis(withCardFee(quote.pricePesewas, rate));

  const wallet =
    quote.balanceAfterPesewas < 0 ? (
      <ButtonLink key="wallet" to="/home/topup" {...look(!isCard)}>
        Top up wallet
      </ButtonLink>
    ) : (
      <SubmitButton key="wallet" name="step" value="pay" {...look(!isCard)} onClick={ignoreDoubleTap}>
        {isCard ? `Pay with wallet · ${price}` : `Pay ${price}`}
      </SubmitButton>
    );
  if (!mayPayByCard) return wallet;
  const card = (
    <SubmitButton key="card" name="step" value="checkout" {...look(isCard)} onClick={ignoreDoubleTap}>
      <span className="leading-tight">
        Pay without wallet{" "}
        <span className={isCard ? "block text-sm" : ""}>{isCard ? total : `· ${total}`}</span>
      </span>
    </SubmitButton>
  );
  const prompt = <PromptButtons key="prompt" total={total} />;
  return (
    <>
      <ScriptsField />
      {isCard ? [card, prompt, wallet] : [wallet, card, prompt]}
      {!isCard && <p className="-mt-1 w-full text-center text-xs text-muted">{feeNote(rate)}</p>}
    </>
  );
}

/** Tells the action that scripts are running, so that Paystack's checkout can open inside the page. */
export function ScriptsField(): ReactElement | null {
  return useHydrated() ? <input type="hidden" name="scripts" value="on" /> : null;
}
