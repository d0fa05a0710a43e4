import { type LoaderFunctionArgs, redirect } from "@remix-run/cloudflare";
import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { returnFromCheckout } from "#domain/selling/checkout";
import { openPaymentTexts } from "#values/open-payments";
import type { PaymentStatus } from "#values/statuses";
import { valueOrErrorPage } from "../http/refusal.server";
import { leadingTo } from "../http/safe-redirect.server";
import { currentCaller } from "../http/session.server";
import { pageTitle } from "../layout/root-data";
import { PublicPage } from "../public-pages/public-page";
import { ButtonLink } from "../ui/button";
import { Message } from "../ui/message";

export const meta = pageTitle("Payment");

/** Where the hosted checkout returns. Someone who paid from a link may not be signed in here. */
export async function loader(args: LoaderFunctionArgs) {
  const viewer = (await currentCaller(args))?.user ?? null;
  const returned = await returnFromCheckout(args.context.shop, viewer, args.params.reference ?? "");
  const { reference, status, openState, isOwn } = valueOrErrorPage(returned);
  if (isOwn) throw redirect(`/home/payments/${reference}`);
  const signIn = viewer ? null : leadingTo("/", `/payments/${reference}`);
  return { reference, status, openState, signIn };
}

const SENT_BACK = "Paystack sent this payment back.";
const WORDS: Record<Exclude<PaymentStatus, "open">, string> = {
  paid: "Your payment has arrived. Sign in to see your order or your wallet.",
  mismatch: "What arrived is not what was asked for. The shop has been told.",
  returned: SENT_BACK,
  reversed: SENT_BACK,
};

export default function PaymentReturn(): ReactElement {
  const { reference, status, openState, signIn } = useLoaderData<typeof loader>();
  return (
    <PublicPage title="Payment" description={`Reference ${reference}`}>
      <Message tone={status === "paid" ? "success" : "warning"}>
        {status === "open" ? openPaymentTexts[openState ?? "unknown"] : WORDS[status]}
      </Message>
      {signIn && (
        <ButtonLink to={signIn} className="mt-4 max-sm:w-full">
          Sign in
        </ButtonLink>
      )}
    </PublicPage>
  );
}
