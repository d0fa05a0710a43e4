import type { Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { type Saved, saveShopInfo } from "#domain/people/shop-settings";
import { deleteImageWrite } from "#domain/selling/catalog";
import { parseColour } from "#values/colour";
import { type Look, maxTaglineLength } from "#values/look";
import type { IconUse } from "#values/renditions";
import { allOk, ok } from "#values/result";
import { parseText } from "#values/text";
import { newIcons, newLogo } from "./look-images";

/** Empty text brings the default back. An image that is left out stays as it is. */
export interface LookEdit {
  colour: string;
  tagline: string;
  /** A data URL. */
  logo?: string | undefined;
  /** A data URL for each use. */
  icons?: Partial<Record<IconUse, string>> | undefined;
}

const taglineRule = { field: "tagline", label: "The tagline", maxLength: maxTaglineLength, optional: true };

export function saveLook(shop: Shop, admin: User, edit: LookEdit): Saved {
  return changeLook(shop, admin, edit, "changed the shop's look");
}

export function resetLook(shop: Shop, admin: User): Saved {
  return changeLook(shop, admin, { colour: "", tagline: "", logo: "", icons: {} }, "reset the shop's look");
}

/** The images that it replaces are deleted in the same transaction. */
async function changeLook(shop: Shop, admin: User, edit: LookEdit, action: string): Saved {
  if (!isAdmin(admin)) return adminsOnly;
  const parsed = allOk({
    logo: edit.logo === undefined ? ok(undefined) : newLogo(shop, edit.logo),
    colour: parseColour(edit.colour),
    tagline: parseText(edit.tagline, taglineRule),
    app: edit.icons === undefined ? ok(undefined) : newIcons(shop, edit.icons),
  });
  if (!parsed.ok) return parsed;
  const { logo, app, ...texts } = parsed.value;
  const fields = { ...texts, ...(logo && { logoId: logo.imageId }), ...(app && { icons: app.icons }) };
  return saveShopInfo(
    shop,
    admin,
    ok(fields),
    () => action,
    (before) => {
      const kept = imageIds({ ...before, ...fields });
      const replaced = imageIds(before).filter((id) => !kept.includes(id));
      return [
        ...(logo?.writes ?? []),
        ...(app?.writes ?? []),
        ...replaced.map((id) => deleteImageWrite(shop, id)),
      ];
    },
  );
}

function imageIds({ logoId, icons }: Look): string[] {
  return [logoId, ...icons.map(({ imageId }) => imageId)].filter(Boolean);
}
