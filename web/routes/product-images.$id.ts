import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { findImage } from "#domain/selling/catalog/images";

/** The address names the content, so a browser never needs to ask twice. */
export async function loader({ context, params }: LoaderFunctionArgs): Promise<Response> {
  const image = await findImage(context.shop, params.id ?? "");
  if (!image) return new Response("There is no such image.", { status: 404 });
  return new Response(Buffer.from(image.base64, "base64"), {
    headers: {
      "Content-Type": image.contentType,
      "Cache-Control": "public, max-age=31536000, immutable",
    },
  });
}
