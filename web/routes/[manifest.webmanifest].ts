import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { getShopInfo } from "#domain/people/shop-settings";

/** A route and not a file, because the owner chooses the shop's name. */
export async function loader({ context }: LoaderFunctionArgs): Promise<Response> {
  const { name } = await getShopInfo(context.shop);
  const manifest = {
    id: "/",
    name,
    short_name: name,
    start_url: "/home",
    scope: "/",
    display: "standalone",
    background_color: "#f4f6f7",
    theme_color: "#ffffff",
    icons: [
      { src: "/icons/192.png", sizes: "192x192", type: "image/png" },
      { src: "/icons/512.png", sizes: "512x512", type: "image/png" },
      { src: "/icons/maskable.png", sizes: "512x512", type: "image/png", purpose: "maskable" },
    ],
  };
  return Response.json(manifest, {
    headers: { "Content-Type": "application/manifest+json", "Cache-Control": "public, max-age=86400" },
  });
}
