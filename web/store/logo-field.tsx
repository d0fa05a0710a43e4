import { type ReactElement, useContext, useState } from "react";
import { invalid, ok, type Result } from "#values/result";
import { FormContext } from "../forms/form-context";
import { ImageField } from "../ui/image-field";
import { useHydrated } from "../ui/use-hydrated";

/** Large enough for a link's preview in WhatsApp, and light enough for a guest on a slow line. */
const LOGO_PIXELS = 256;

/** Sends `logo` only once it has been changed. */
export function LogoField({ logoUrl }: { logoUrl: string | null }): ReactElement {
  const { returned } = useContext(FormContext);
  const [chosen, setChosen] = useState(returned.logo);
  return (
    <fieldset disabled={!useHydrated()}>
      {chosen !== undefined && <input type="hidden" name="logo" value={chosen} />}
      <ImageField
        label="Logo"
        hint="Optional. Any picture will do: it is made small for you."
        image={chosen ?? logoUrl ?? ""}
        read={shrinkToLogo}
        onChange={setChosen}
      />
      <noscript className="text-sm text-muted">Changing the logo needs JavaScript.</noscript>
    </fieldset>
  );
}

/** Fits the picture on a white square, as a JPEG data URL. A photo of several megabytes never leaves the phone. */
async function shrinkToLogo(file: File): Promise<Result<string>> {
  const picture = await createImageBitmap(file).catch(() => null);
  const canvas = Object.assign(document.createElement("canvas"), { width: LOGO_PIXELS, height: LOGO_PIXELS });
  const context = canvas.getContext("2d");
  if (!picture || !context) return invalid("logo", "That file is not a PNG, JPEG or WebP image.");
  const scale = LOGO_PIXELS / Math.max(picture.width, picture.height);
  const [width, height] = [picture.width * scale, picture.height * scale];
  context.fillStyle = "white";
  context.fillRect(0, 0, LOGO_PIXELS, LOGO_PIXELS);
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, (LOGO_PIXELS - width) / 2, (LOGO_PIXELS - height) / 2, width, height);
  picture.close();
  return ok(canvas.toDataURL("image/jpeg", 0.8));
}
