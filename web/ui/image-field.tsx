import { ImageIcon, Trash2 } from "lucide-react";
import { type ReactElement, type RefObject, useContext, useEffect, useRef, useState } from "react";
import { imageTypes, maxImageBytes } from "#values/images";
import { FormContext } from "../forms/form-context";
import { Button, buttonClasses } from "./button";
import { openPicture, type Picture } from "./shrink-picture";
import { useHydrated } from "./use-hydrated";

type Props = {
  label: string;
  hint: string;
  /** An address, a data URL, or empty. */
  image: string;
  /** Lets it work without scripts, in a multipart form whose action calls `postedImage`. */
  name?: string;
  /** The most that can be sent without scripts. */
  maxBytes?: number;
  /** Call `shrink` at once, since the picture is closed afterwards. Null removes the image. */
  onChange: (picture: Picture | null) => void;
};

/** Takes a photo of any size, which never leaves the phone. A file that is refused leaves the image as it was. */
export function ImageField({ label, hint, image, name, maxBytes, onChange }: Props): ReactElement {
  const refusal = useContext(FormContext).errors[name ?? ""];
  const [problem, setProblem] = useState<string>();
  const [isOpening, setIsOpening] = useState(false);
  const fieldset = useRef<HTMLFieldSetElement>(null);
  const isHydrated = useHydrated();
  const dropHeldSend = useHeldSend(fieldset, isOpening);

  async function choose(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    setIsOpening(true);
    const picture = await openPicture(file);
    // Lets the same file be chosen again.
    input.value = "";
    setIsOpening(false);
    setProblem(picture.ok ? undefined : picture.message);
    if (!picture.ok) return dropHeldSend();
    onChange(picture.value);
    picture.value.bitmap.close();
  }

  const error = isOpening ? undefined : (problem ?? refusal);
  return (
    <fieldset ref={fieldset} className="min-w-0">
      <legend className="mb-1.5 text-sm font-medium">{label}</legend>
      <div className="flex flex-wrap items-center gap-2">
        <span className="mr-1 grid size-14 place-items-center overflow-hidden rounded-xl bg-sunken text-muted">
          {image ? (
            <img src={image} alt={label} className="size-14 bg-white object-contain" />
          ) : (
            <ImageIcon />
          )}
        </span>
        <label
          className={buttonClasses({
            variant: "secondary",
            size: "small",
            className: "relative cursor-pointer outline-accent has-focus-visible:outline-2 noscript:hidden",
          })}
        >
          Upload image
          <input
            type="file"
            accept={imageTypes.join()}
            disabled={!isHydrated}
            className="sr-only"
            onChange={({ target }) => choose(target)}
          />
        </label>
        {image && isHydrated && (
          <Button
            variant="quiet"
            size="icon"
            aria-label="Remove image"
            title="Remove image"
            onClick={() => onChange(null)}
          >
            <Trash2 size={18} />
          </Button>
        )}
      </div>
      {name && <PlainUpload name={name} maxBytes={maxBytes ?? maxImageBytes} hasImage={image !== ""} />}
      {error ? (
        <p role="alert" className="mt-1.5 text-sm text-danger">
          {error}
        </p>
      ) : (
        <p aria-live="polite" className="mt-1.5 text-sm text-muted noscript:hidden">
          {isOpening ? "Making it small…" : hint}
        </p>
      )}
    </fieldset>
  );
}

function PlainUpload(props: { name: string; maxBytes: number; hasImage: boolean }): ReactElement {
  return (
    <noscript className="text-sm">
      <label className="mt-1.5 block">
        Without JavaScript a picture cannot be made small. Choose one of up to {props.maxBytes / 1024} KB.
        <input
          type="file"
          name={`${props.name}File`}
          accept={imageTypes.join()}
          className="control mt-1.5 file:mr-3 file:font-semibold file:text-accent"
        />
      </label>
      {props.hasImage && (
        <label className="flex min-h-11 items-center gap-2">
          <input type="checkbox" name={`${props.name}Remove`} /> Remove it
        </label>
      )}
    </noscript>
  );
}

/**
 * A slow phone takes seconds to open a photo. A form that is sent meanwhile waits, and then goes with the picture.
 * Returns a function that calls that send off.
 */
function useHeldSend(field: RefObject<HTMLFieldSetElement>, isOpening: boolean): () => void {
  const isHeld = useRef(false);
  useEffect(() => {
    const form = field.current?.form;
    if (!isOpening) {
      if (isHeld.current) form?.requestSubmit();
      isHeld.current = false;
      return;
    }
    function hold(event: Event): void {
      event.preventDefault();
      isHeld.current = true;
    }
    form?.addEventListener("submit", hold);
    return () => form?.removeEventListener("submit", hold);
  }, [field, isOpening]);
  return () => {
    isHeld.current = false;
  };
}
