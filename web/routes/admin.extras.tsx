import { useLoaderData, useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { postNotice } from "#domain/messaging/telegram";
import {
  describePayees,
  getShopInfo,
  momoPayees,
  type ShopInfo,
  setMomoDetails,
  setNotice,
  setShopName,
  setSupport,
} from "#domain/people/shop-settings";
import { splitLinks } from "#values/linked-text";
import { formatPhone } from "#values/phone";
import { invalid, type Result } from "#values/result";
import { ExtrasForms } from "../admin/settings/extras-forms";
import { isPreviewed } from "../forms/previewed";
import { type AdminPost, forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { CloseButton, Dialog } from "../ui/dialog";
import { Linked } from "../ui/linked";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Other Info");
export const handle: LiveHandle = { live: ["noticeUpdated"] };

const PATH = "/admin/extras";

export const loader = forAdmins.loader(async ({ shop }) => {
  const info = await getShopInfo(shop);
  return { info, notice: splitLinks(info.notice || "There is no notice at the moment.") };
});

const text = z.string();
const schema = z.discriminatedUnion("intent", [
  z.object({
    intent: z.literal("notice"),
    noticeContent: text,
    post: text.optional(),
    previewed: text.optional(),
    idempotencyKey: text.optional(),
  }),
  z.object({ intent: z.literal("momo"), momoPhoneNumber: text, momoAccountName: text }),
  z.object({ intent: z.literal("shop"), name: text, footerCredit: text }),
  z.object({
    intent: z.literal("support"),
    supportChatUrl: text,
    supportEmail: text,
    supportChannelUrl: text,
    supportPhone: text,
  }),
]);

const NOTICE_WORDS = {
  saved: "Notice message updated successfully",
  refused: "Error updating notice content: ",
};
const WORDS = {
  notice: NOTICE_WORDS,
  post: { saved: "The notice is on its way to the channel", refused: "" },
  momo: NOTICE_WORDS,
  shop: { saved: "Shop details updated successfully", refused: "" },
  support: { saved: "Support details updated successfully", refused: "" },
};

export const action = forAdmins.action(schema, async (post) => {
  const { input, refuse, finish } = post;
  const words = WORDS["post" in input ? "post" : input.intent];
  const saved = await save(post);
  if (!saved.ok) return refuse({ ...saved, message: words.refused + saved.message });
  const stored = input.intent === "momo" && saved.value ? `. ${describeMomo(saved.value)}` : "";
  return finish(PATH, words.saved + stored);
});

function describeMomo(info: ShopInfo): string {
  const [main, ...others] = momoPayees(info);
  const also = others.length > 0 ? ` They also go to ${describePayees(others)}.` : "";
  return main
    ? `Top-ups go to ${formatPhone(main.phone)}, ${main.name}.${also}`
    : "The shop has no mobile-money number.";
}

async function save({ shop, admin, input }: AdminPost<typeof schema>): Promise<Result<ShopInfo | null>> {
  switch (input.intent) {
    case "notice":
      if (!input.post) return setNotice(shop, admin, input.noticeContent);
      return isPreviewed(input, ["noticeContent"])
        ? postNotice(shop, admin, input.idempotencyKey)
        : invalid(
            "noticeContent",
            "Nothing was posted, because this is not the saved notice. Save it first.",
          );
    case "momo":
      return setMomoDetails(shop, admin, input);
    case "shop":
      return setShopName(shop, admin, input);
    case "support":
      return setSupport(shop, admin, input);
  }
}

export default function Extras(): ReactElement {
  const { info, notice } = useLoaderData<typeof loader>();
  const [params] = useSearchParams();
  return (
    <>
      <PageHeader title="Extra Information" />
      <ExtrasForms info={info} />
      {params.has("notice") && (
        <Dialog title="PLEASE NOTE" close={PATH} dismissible={false}>
          <p className="mb-5 whitespace-pre-line wrap-anywhere">
            <Linked text={notice} />
          </p>
          <CloseButton close={PATH} className="w-full">
            Close
          </CloseButton>
        </Dialog>
      )}
    </>
  );
}
