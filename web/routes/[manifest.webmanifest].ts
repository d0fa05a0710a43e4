import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { getShopInfo } from "#domain/people/shop-settings";
import { imageAddress } from "#values/images";
import type { AppIcon } from "#values/look";

const DEFAULT_ICONS = [
  { src: "/icons/192.png", sizes: "192x192", type: "image/png" },
  { src: "/icons/512.png", sizes: "512x512", type: "image/png" },
  { src: "/icons/maskable.png", sizes: "512x512", type: "image/png", purpose: "maskable" },
];

/** A route and not a file, because the owner chooses the shop's name and icon. */
export async function loader({ context }: LoaderFunctionArgs): Promise<Response> {
  const { name, icons } = await getShopInfo(context.shop);
  const manifest = {
    id: "/",
    name,
    short_name: name,
    start_url: "/home",
    scope: "/",
    display: "standalone",
    background_color: "#f4f6f7",
    theme_color: "#ffffff",
    icons: icons.length > 0 ? icons.filter(({ use }) => use !== "touch").map(toManifestIcon) : DEFAULT_ICONS,
  };
  return Response.json(manifest, {
    headers: { "Content-Type": "application/manifest+json", "Cache-Control": "public, max-age=86400" },
  });
}

function toManifestIcon({ use, imageId, contentType, pixels }: AppIcon): object {
  const purpose = use === "maskable" ? "maskable" : "any";
  return { src: imageAddress(imageId), sizes: `${pixels}x${pixels}`, type: contentType, purpose };
}
