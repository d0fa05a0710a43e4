import { z } from "zod";
import { maxImageBytes, parseImage } from "#values/images";
import { invalid, ok, type Result } from "#values/result";

/** A file field. One that is left empty can come as empty text. */
export const fileField = z.union([z.instanceof(File), z.string()]).optional();

interface Posted {
  /** The `ImageField`'s name. */
  field: string;
  file: z.output<typeof fileField>;
  remove: string | undefined;
  maxBytes?: number;
}

/** What an `ImageField` sent without scripts: a data URL, empty text to remove the image, or nothing. */
export async function postedImage(posted: Posted): Promise<Result<string | undefined>> {
  const { field, file, remove, maxBytes = maxImageBytes } = posted;
  if (!(file instanceof File) || file.name === "") return ok(remove === undefined ? undefined : "");
  if (file.size > maxBytes) {
    const sizes = `${Math.ceil(file.size / 1024).toLocaleString("en")} KB, and the limit is ${maxBytes / 1024} KB`;
    const advice = "Choose a smaller one, or turn JavaScript on to have it made small.";
    return invalid(field, `“${file.name}” is ${sizes}. ${advice}`);
  }
  const dataUrl = `data:;base64,${Buffer.from(await file.arrayBuffer()).toString("base64")}`;
  return parseImage(dataUrl).ok
    ? ok(dataUrl)
    : invalid(field, `“${file.name}” is not a PNG, JPEG or WebP image.`);
}
