import { data } from "@remix-run/cloudflare";
import { z } from "zod";
import { logWarning } from "#domain/kernel";
import { maxBodyBytes, refuseLargeForm, refuseLargeJson, refuseLongText } from "#values/body-limits";
import { parseJson } from "#values/json";
import { type Refusal, refusalStatus } from "#values/result";
import { type Failure, toFailure, typedValues } from "./failure";

/** These hold a whole order list, which its reader limits. */
const LIST_FIELDS = ["list", "rows", "previewed"];

export type Refused = ReturnType<typeof data<Failure>>;
/** `also` is more for the page to draw beside the refusal. */
export type Refuse = (refusal: Refusal, also?: object) => Refused;
type ParsedForm<Input> = { ok: true; input: Input; refuse: Refuse } | { ok: false; refused: Refused };

/** Reads an action's form. A field that the schema makes an array gathers every value of its name. */
export async function parseForm<Schema extends z.ZodType>(
  request: Request,
  schema: Schema,
): Promise<ParsedForm<z.output<Schema>>> {
  const form = await readForm(request);
  const values = typedValues(form);
  const lists = arrayFields(schema).map((name) => [name, form.getAll(name)]);
  const parsed = schema.safeParse(Object.fromEntries([...form, ...lists]), {
    error: ({ path }) =>
      `The form's "${path?.join(".")}" is missing or not valid. Reload the page and try again.`,
  });
  if (parsed.success) {
    const refuse: Refuse = (refusal, also) =>
      data({ ...also, ...toFailure(refusal, values) }, refusalStatus[refusal.code]);
    return { ok: true, input: parsed.data, refuse };
  }

  const errors: Record<string, string> = {};
  for (const { path, message } of parsed.error.issues) errors[String(path[0] ?? "")] ??= message;
  const message = Object.values(errors)[0] ?? "";
  return { ok: false, refused: data({ ok: false, code: "invalid_input", message, errors, values }, 400) };
}

function arrayFields(schema: unknown): string[] {
  if (schema instanceof z.ZodUnion) return schema.options.flatMap(arrayFields);
  const shape = schema instanceof z.ZodObject ? schema.shape : {};
  return Object.keys(shape).filter((name) => shape[name] instanceof z.ZodArray);
}

async function readForm(request: Request): Promise<FormData> {
  if (isCrossSite(request)) {
    logWarning("A form came from another site");
    throw data("This form was sent from another site, so it was refused.", 403);
  }
  // A form with files is read up to the limit, to learn which of them passes it.
  const hasFiles = /^multipart\//i.test(request.headers.get("Content-Type") ?? "");
  if (!hasFiles && Number(request.headers.get("Content-Length")) > maxBodyBytes) throw tooLarge(null);

  // A body that is sent in chunks states no length, so it is counted as it comes.
  let bytes = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      bytes += chunk.byteLength;
      if (bytes > maxBodyBytes) stream.terminate();
      else stream.enqueue(chunk);
    },
  });
  const body = await new Response(request.body?.pipeThrough(limit)).arrayBuffer().catch(() => null);
  if (bytes > maxBodyBytes) throw tooLarge(body);
  const tooMany = body && refuseLargeForm(body, request.headers.get("Content-Type") ?? "");
  if (tooMany) throw data(tooMany.message, 413);
  const form = body && (await new Response(body, { headers: request.headers }).formData().catch(() => null));
  if (!form) {
    throw data("The form could not be read. Reload the page and try again.", 400);
  }
  for (const [name, value] of form) {
    const tooLong = typeof value === "string" && !LIST_FIELDS.includes(name) && refuseLongText(value.length);
    if (tooLong) throw data(tooLong.message, 413);
  }
  return form;
}

/** `start` is the part of the body that was read. */
function tooLarge(start: ArrayBuffer | null): ReturnType<typeof data<string>> {
  const files = start ? [...new TextDecoder().decode(start).matchAll(/; filename="([^"\r\n]{1,200})"/g)] : [];
  const name = files.at(-1)?.[1];
  return data(`${name ? `“${name}”` : "That"} is too much to send at once. The limit is 2 MB.`, 413);
}

/** SameSite keeps the cookie off other sites' posts, but not a sibling subdomain's, and sign-in needs none. */
function isCrossSite({ headers, url }: Request): boolean {
  const site = headers.get("Sec-Fetch-Site");
  if (site) return site !== "same-origin" && site !== "none";
  const origin = headers.get("Origin");
  return origin !== null && origin !== new URL(url).origin;
}

/** A field that holds JSON. Pipe it into the schema of its content. */
export const jsonField = z.string().transform((text, { addIssue }) => {
  const refusal = refuseLargeJson(text);
  if (!refusal) return parseJson(text);
  addIssue(refusal.message);
  return z.NEVER;
});
