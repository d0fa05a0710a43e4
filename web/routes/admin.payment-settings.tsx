import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { getTopUpTerms } from "#domain/money/top-ups";
import {
  describePayees,
  getShopInfo,
  momoPayees,
  setMomoPayees,
  setPaymentTerms,
} from "#domain/people/shop-settings";
import { formatRate } from "#values/card-fee";
import { formatCedis } from "#values/money";
import { prefixWarning } from "#values/phone";
import type { MomoPayee } from "#values/send-money";
import { PayeesForm, TermsForm } from "../admin/settings/payment-forms";
import type { Flash } from "../http/flash.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Payment settings");
export const handle: LiveHandle = { live: ["noticeUpdated"] };

const PATH = "/admin/payment-settings";

export const loader = forAdmins.loader(async ({ shop }) => {
  const [{ cardFeeBasisPoints }, terms] = await Promise.all([getShopInfo(shop), getTopUpTerms(shop)]);
  return { cardFeeBasisPoints, terms };
});

const text = z.string();
const schema = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("terms"), minTopUp: text, cardFeePercent: text }),
  z.object({
    intent: z.literal("accounts"),
    phoneMTN: text,
    nameMTN: text,
    phoneTelecel: text,
    nameTelecel: text,
    phoneAirtelTigo: text,
    nameAirtelTigo: text,
  }),
]);

export const action = forAdmins.action(schema, async ({ shop, admin, input, refuse, finish }) => {
  if (input.intent === "accounts") {
    const saved = await setMomoPayees(shop, admin, input);
    return saved.ok ? finish(PATH, payeesMessage(momoPayees(saved.value))) : refuse(saved);
  }
  const saved = await setPaymentTerms(shop, admin, input);
  if (!saved.ok) return refuse(saved);
  const { minTopUpPesewas, cardFeeBasisPoints } = saved.value;
  return finish(
    PATH,
    `Saved. The minimum top-up is ${formatCedis(minTopUpPesewas)}, and the card fee is ${formatRate(cardFeeBasisPoints)}.`,
  );
});

/** A number may have been ported, so one that looks like another network's is saved with a warning. */
function payeesMessage(payees: MomoPayee[]): Flash {
  if (payees.length === 0) return { tone: "warning", text: "Saved. The shop has no mobile-money number." };
  const doubts = payees.flatMap(({ phone, network }) => prefixWarning(phone, network) ?? []);
  const text = [`Saved. Top-ups go to ${describePayees(payees)}.`, ...doubts].join(" ");
  return { tone: doubts.length > 0 ? "warning" : "success", text };
}

export default function PaymentSettings(): ReactElement {
  const { cardFeeBasisPoints, terms } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Payment settings" />
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <TermsForm minPesewas={terms.minPesewas} cardFeeBasisPoints={cardFeeBasisPoints} />
        <PayeesForm {...terms} />
      </div>
    </>
  );
}
