import { useLoaderData, useSearchParams } from "@remix-run/react";
import { type ReactElement, useState } from "react";
import { z } from "zod";
import { getShopInfo } from "#domain/people/shop-settings";
import { type LookEdit, resetLook, saveLook } from "#domain/selling/look";
import { imageAddress } from "#values/images";
import { iconUses, shopLogo } from "#values/renditions";
import { allOk, mapOk, type Result } from "#values/result";
import { LookFields, type SavedLook } from "../admin/look/look-fields";
import { Form } from "../forms/form";
import { jsonField } from "../forms/form.server";
import { fileField, postedImage } from "../forms/posted-image.server";
import { forAdmins } from "../http/route.server";
import { iconAddress } from "../layout/look.server";
import { pageTitle } from "../layout/root-data";
import { ButtonLink } from "../ui/button";
import { Confirm } from "../ui/confirm";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Look");

const PATH = "/admin/look";

export const loader = forAdmins.loader(async ({ shop }): Promise<SavedLook> => {
  const info = await getShopInfo(shop);
  return {
    colour: info.colour,
    tagline: info.tagline,
    logo: imageAddress(info.logoId) ?? "",
    icon: iconAddress(info, "small") ?? "",
    maskableIcon: iconAddress(info, "maskable") ?? "",
  };
});

const text = z.string();
const saveSchema = z.object({
  intent: z.literal("save"),
  colour: text,
  tagline: text,
  logo: text.optional(),
  logoFile: fileField,
  logoRemove: text.optional(),
  icons: jsonField.pipe(z.partialRecord(z.enum(iconUses), text)).optional(),
  iconFile: fileField,
  iconRemove: text.optional(),
});
const schema = z.discriminatedUnion("intent", [saveSchema, z.object({ intent: z.literal("reset") })]);

export const action = forAdmins.action(schema, async ({ shop, admin, input, refuse, finish }) => {
  if (input.intent === "reset") {
    const reset = await resetLook(shop, admin);
    return reset.ok ? finish(PATH, "The shop has its default look again.") : refuse(reset);
  }
  const edit = await editOf(input);
  const saved = edit.ok ? await saveLook(shop, admin, edit.value) : edit;
  return saved.ok ? finish(PATH, "Saved. Everyone sees it on their next page.") : refuse(saved);
});

/** With scripts the images come as `logo` and `icons`, and without them as files. */
async function editOf(input: z.output<typeof saveSchema>): Promise<Result<LookEdit>> {
  const { maxBytes } = shopLogo;
  const posted = allOk({
    logo: await postedImage({ field: "logo", file: input.logoFile, remove: input.logoRemove, maxBytes }),
    icon: await postedImage({ field: "icon", file: input.iconFile, remove: input.iconRemove }),
  });
  return mapOk(posted, ({ logo, icon }) => ({
    ...input,
    logo: logo ?? input.logo,
    icons: icon === undefined ? input.icons : { large: icon },
  }));
}

export default function Look(): ReactElement {
  const saved = useLoaderData<typeof loader>();
  const [search] = useSearchParams();
  const [saves, setSaves] = useState(0);
  const isDefault = Object.values(saved).every((value) => value === "");
  return (
    <>
      <PageHeader
        title="Look"
        description="How the shop looks to everyone. An agent's store keeps its own look."
      >
        {!isDefault && (
          <ButtonLink to="?reset" variant="secondary" size="small" preventScrollReset>
            Reset to default
          </ButtonLink>
        )}
      </PageHeader>
      <Form
        // A save or a reset starts the form afresh, from what was stored.
        key={`${saves} ${isDefault}`}
        intent="save"
        aria-label="Look"
        encType="multipart/form-data"
        fields={["logo", "colour", "tagline", "icon"]}
        onSuccess={() => setSaves(saves + 1)}
        replace
      >
        <LookFields saved={saved} />
      </Form>
      {search.has("reset") && (
        <Confirm title="Reset the look?" intent="reset" close={PATH} confirmLabel="Reset" danger>
          <p>Your logo, colour, tagline and app icon will be removed. The shop keeps its name.</p>
        </Confirm>
      )}
    </>
  );
}
