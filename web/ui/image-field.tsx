import { ImageIcon } from "lucide-react";
import { type ReactElement, useState } from "react";
import { imageTooLarge, imageTypes, maxImageBytes, parseImage } from "#values/images";
import { invalid, mapOk, type Result } from "#values/result";
import { Button, buttonClasses } from "./button";

type Props = {
  label: string;
  hint: string;
  image: string;
  /** Makes a data URL of the chosen file. Unless given, the file is taken as it is. */
  read?: (file: File) => Promise<Result<string>>;
  onChange: (image: string) => void;
};

/** A file that is refused leaves the image as it was. */
export function ImageField({ label, hint, image, read = readImage, onChange }: Props): ReactElement {
  const [problem, setProblem] = useState<string>();

  async function choose(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    const chosen = await read(file);
    // Lets the same file be chosen again after it has been made smaller.
    input.value = "";
    setProblem(chosen.ok ? undefined : chosen.message);
    if (chosen.ok) onChange(chosen.value);
  }

  return (
    <div>
      <p className="mb-1.5 text-sm font-medium">{label}</p>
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
            className: "relative cursor-pointer outline-accent has-focus-visible:outline-2",
          })}
        >
          Upload image
          <input
            type="file"
            accept={imageTypes.join()}
            className="sr-only"
            onChange={({ target }) => choose(target)}
          />
        </label>
        {image && (
          <Button variant="quiet" size="small" aria-label="Remove image" onClick={() => onChange("")}>
            Remove
          </Button>
        )}
      </div>
      {problem ? (
        <p role="alert" className="mt-1.5 text-sm text-danger">
          {problem}
        </p>
      ) : (
        <p className="mt-1.5 text-sm text-muted">{hint}</p>
      )}
    </div>
  );
}

/** The file as a data URL. */
async function readImage(file: File): Promise<Result<string>> {
  if (file.size > maxImageBytes) return imageTooLarge;
  const buffer = await file.arrayBuffer().catch(() => null);
  if (!buffer) return invalid("image", "That file could not be read. Choose it again.");
  const bytes = Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join("");
  const image = parseImage(`data:;base64,${btoa(bytes)}`);
  return mapOk(image, ({ contentType, base64 }) => `data:${contentType};base64,${base64}`);
}
