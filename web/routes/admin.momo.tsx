import { useLoaderData } from "@remix-run/react";
import { Smartphone } from "lucide-react";
import type { ReactElement } from "react";
import { z } from "zod";
import {
  bindMessage,
  confirmMessage,
  creditMessage,
  dismissMessage,
  getMomoOverview,
  listMomoPayments,
  type MomoOverview,
  momoAccounts,
  previewSettlement,
  type ReversalChoice,
  setMomoLimits,
  settleReversal,
  startBalanceChain,
  unbindMessage,
} from "#domain/money/top-ups";
import { isAdmin } from "#domain/people/accounts";
import { formatDateTime } from "#values/dates";
import { formatCedis } from "#values/money";
import { mapOk, type Result } from "#values/result";
import { describeSettlement } from "#values/reversals";
import { ListHeading } from "../admin/momo/list-heading";
import { MessageTable } from "../admin/momo/message-table";
import { PaymentList, type PaymentListProps } from "../admin/momo/payment-list";
import { ReversalCard, TakeBackDialog } from "../admin/momo/reversal-card";
import { ReviewDialog, reviewListAddress } from "../admin/momo/review-dialog";
import { ChainCard, ChainStoppedWarning, Limits, PhoneSetUp } from "../admin/momo/set-up";
import { StrayRefusal } from "../forms/stray-refusal";
import { readListQuery } from "../http/list-query.server";
import { valueOrErrorPage } from "../http/refusal.server";
import { type AdminPost, forAdmins, forPaymentViewers } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { EmptyState } from "../ui/empty-state";
import { Pager } from "../ui/list-controls";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("MoMo texts");
export const handle: LiveHandle = { live: ["momoUpdated", "rechargeUpdated"] };

export const loader = forPaymentViewers.loader(
  async ({ shop, admin, url }): Promise<OverviewProps | PaymentListProps> => {
    const params = url.searchParams;
    const all = params.has("all");
    const query = { ...readListQuery(url, [10]), all };
    if (!isAdmin(admin))
      return { payments: valueOrErrorPage(await listMomoPayments(shop, admin, query)), all };
    const reversalId = id.safeParse(params.get("reversal")).data;
    const choice = reversalId
      ? await previewSettlement(shop, admin, reversalId, params.get("payment"))
      : null;
    return { ...valueOrErrorPage(await getMomoOverview(shop, admin, query)), all, choice };
  },
);

const text = z.string();
const id = z.coerce.number().int().positive();
const schema = z.discriminatedUnion("intent", [
  z.object({ intent: z.enum(momoAccounts), balance: text }),
  z.object({ intent: z.literal("limits"), perPayment: text, perDay: text, silentHours: text }),
  z.object({ intent: z.enum(["confirm", "dismiss"]), id }),
  z.object({ intent: z.literal("credit"), id, user: text }),
  z.object({ intent: z.enum(["bind", "unbind"]), id, reference: text }),
  z.object({ intent: z.literal("reversal"), allowDebt: text.optional(), id, payment: text.optional() }),
]);

export const action = forAdmins.action(schema, async (post) => {
  const done = await runAction(post);
  return done.ok ? post.finish(reviewListAddress(post.url.searchParams), done.value) : post.refuse(done);
});

async function runAction({ shop, admin, input }: AdminPost<typeof schema>): Promise<Result<string>> {
  switch (input.intent) {
    case "limits":
      return mapOk(await setMomoLimits(shop, admin, input), () => "Ceilings saved");
    case "confirm":
      return mapOk(await confirmMessage(shop, admin, input.id), () => "Message confirmed");
    case "dismiss":
      return mapOk(await dismissMessage(shop, admin, input.id), () => "Message dismissed");
    case "reversal":
      return mapOk(
        await settleReversal(shop, admin, input.id, input.payment ?? null, {
          allowDebt: Boolean(input.allowDebt),
        }),
        describeSettlement,
      );
    case "bind":
      return mapOk(
        await bindMessage(shop, admin, input.id, input.reference),
        () => `Recorded as the payment of top-up ${input.reference}`,
      );
    case "unbind":
      return mapOk(
        await unbindMessage(shop, admin, input.id, input.reference),
        () => `No longer the payment of top-up ${input.reference}. It is back in review, and no money moved.`,
      );
    case "credit":
      return mapOk(
        await creditMessage(shop, admin, input.id, input.user),
        ({ amountPesewas, username }) => `Credited ${formatCedis(amountPesewas)} to ${username}`,
      );
    default:
      return mapOk(
        await startBalanceChain(shop, admin, { account: input.intent, balance: input.balance }),
        ({ account, balancePesewas }) => `${account} messages now follow from ${formatCedis(balancePesewas)}`,
      );
  }
}

export default function MobileMoney(): ReactElement {
  const loaded = useLoaderData<typeof loader>();
  return "chains" in loaded ? <Overview {...loaded} /> : <PaymentList {...loaded} />;
}

type OverviewProps = MomoOverview & { all: boolean; choice: Result<ReversalChoice> | null };

function Overview({ messages, reversals, choice, chains, all, ...setUp }: OverviewProps): ReactElement {
  const { lastHeardAt } = setUp.settings;
  return (
    <>
      <PageHeader
        title="MoMo texts"
        description={
          lastHeardAt > 0
            ? `Last heard from the phone: ${formatDateTime(lastHeardAt)}`
            : "Nothing has been heard from the phone yet."
        }
      />
      {chains.map(
        ({ account, head }) =>
          head?.kind === "fork" && <ChainStoppedWarning key={account} account={account} />,
      )}
      {reversals.length > 0 && (
        <section className="mb-8">
          <h2 className="mb-3 text-lg font-bold">Reversals</h2>
          <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
            {reversals.map((file) => (
              <ReversalCard key={file.id} file={file} />
            ))}
          </div>
        </section>
      )}
      <ListHeading
        waiting={{ title: "To review", link: "Show those to review" }}
        all={{ title: "All messages", link: "Show all messages" }}
      />
      {messages.rows.length === 0 && (
        <EmptyState icon={Smartphone} title={all ? "No messages yet" : "Nothing to review"}>
          {all
            ? "Set up the phone as shown below."
            : "Payments that cannot be credited automatically wait here."}
        </EmptyState>
      )}
      <MessageTable messages={messages.rows} />
      {(messages.next || messages.previous) && <Pager page={messages} />}
      <h2 className="mt-8 mb-3 text-lg font-bold">Automatic credit</h2>
      <div className="grid grid-cols-1 items-start gap-4 md:grid-cols-2">
        {chains.map((chain) => (
          <ChainCard key={chain.account} {...chain} />
        ))}
        <Limits {...setUp} />
        <PhoneSetUp {...setUp} />
      </div>
      <ReviewDialog messages={messages.rows} />
      {choice && <TakeBackDialog choice={choice} />}
      <StrayRefusal />
    </>
  );
}
