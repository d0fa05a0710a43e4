import { type ReactElement, useContext, useState } from "react";
import { storeLogo } from "#values/renditions";
import { FormContext } from "../forms/form-context";
import { ImageField } from "../ui/image-field";
import { shrink } from "../ui/shrink-picture";

/** Sends `logo` only once it has been changed. */
export function LogoField({ logoUrl }: { logoUrl: string | null }): ReactElement {
  const { returned } = useContext(FormContext);
  const [chosen, setChosen] = useState(returned.logo);
  return (
    <>
      {chosen !== undefined && <input type="hidden" name="logo" value={chosen} />}
      <ImageField
        name="logo"
        label="Logo"
        hint="Optional. Any picture will do: it is made small for you."
        image={chosen ?? logoUrl ?? ""}
        onChange={(picture) => setChosen(picture ? shrink(picture, storeLogo) : "")}
      />
    </>
  );
}
