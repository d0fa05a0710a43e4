import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { findImage } from "#domain/selling/catalog";

/** The id is a hash of the content, so a browser may cache the image for good. */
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
