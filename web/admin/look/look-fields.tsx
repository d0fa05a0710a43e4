import { type ReactElement, useContext, useState } from "react";
import { parseColour } from "#values/colour";
import { maxTaglineLength } from "#values/look";
import { appIcons, type IconUse, iconUses, shopLogo } from "#values/renditions";
import { FormContext } from "../../forms/form-context";
import { Card } from "../../ui/card";
import { Field } from "../../ui/field";
import { ImageField } from "../../ui/image-field";
import { type Picture, shrink } from "../../ui/shrink-picture";
import { SaveBar } from "../settings/save-bar";
import { ColourField } from "./colour-field";
import { LookPreview } from "./look-preview";

/** The images are addresses. Whatever is not set is empty. */
export type SavedLook = Record<"colour" | "tagline" | "logo" | "icon" | "maskableIcon", string>;

type Icons = Partial<Record<IconUse, string>>;

/** An image is sent only once it has been changed. */
export function LookFields({ saved }: { saved: SavedLook }): ReactElement {
  const { current, returned } = useContext(FormContext);
  const [logo, setLogo] = useState<string>();
  const [icons, setIcons] = useState<Icons>();
  const [iconFollowsLogo, setIconFollowsLogo] = useState(saved.icon === "");

  const typed = { ...saved, ...(current ?? returned) };
  const colour = parseColour(typed.colour);
  const draft: SavedLook = {
    colour: colour.ok ? colour.value : saved.colour,
    tagline: typed.tagline.trim(),
    logo: logo ?? saved.logo,
    icon: icons ? (icons.small ?? "") : saved.icon,
    maskableIcon: icons ? (icons.maskable ?? "") : saved.maskableIcon,
  };
  const isDirty = JSON.stringify(draft) !== JSON.stringify(saved);
  return (
    <>
      {logo !== undefined && <input type="hidden" name="logo" value={logo} />}
      {icons && <input type="hidden" name="icons" value={JSON.stringify(icons)} />}
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <Card className="flex flex-col gap-5">
          <ImageField
            name="logo"
            label="Logo"
            hint="Any picture will do: it is made small for you. A square mark reads best."
            image={draft.logo}
            maxBytes={shopLogo.maxBytes}
            onChange={(picture) => {
              setLogo(picture ? shrink(picture, shopLogo) : "");
              if (iconFollowsLogo) setIcons(iconsOf(picture));
            }}
          />
          <ImageField
            name="icon"
            label="App icon"
            hint="For a phone's home screen and a shared link. Your first logo sets it too."
            image={draft.icon}
            onChange={(picture) => {
              setIcons(iconsOf(picture));
              setIconFollowsLogo(false);
            }}
          />
          <Field
            name="tagline"
            label="Tagline"
            hint={`Optional. Up to ${maxTaglineLength} characters, shown with the shop's name.`}
            defaultValue={saved.tagline}
            autoComplete="off"
          />
          <ColourField saved={saved.colour} chosen={draft.colour} />
        </Card>
        <LookPreview {...draft} />
      </div>
      <SaveBar isDirty={isDirty} />
    </>
  );
}

function iconsOf(picture: Picture | null): Icons {
  return picture ? Object.fromEntries(iconUses.map((use) => [use, shrink(picture, appIcons[use])])) : {};
}
