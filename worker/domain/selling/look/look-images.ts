import type { Shop, Write } from "#domain/kernel";
import { imageWrites } from "#domain/selling/catalog";
import { imageSize } from "#values/image-size";
import { imageBytes, parseImage } from "#values/images";
import type { AppIcon } from "#values/look";
import { appIcons, type IconUse, iconUses, shopLogo } from "#values/renditions";
import { invalid, ok, type Result } from "#values/result";

/** A small file can hold more pixels than a cheap phone has the memory to draw. */
const MAX_PIXELS = 2048;

type Stored = Omit<AppIcon, "use"> & { isSquare: boolean; writes: Write[] };

/** `dataUrl` is empty for no logo. */
export function newLogo(shop: Shop, dataUrl: string): Result<{ imageId: string; writes: Write[] }> {
  return dataUrl === "" ? ok({ imageId: "", writes: [] }) : store(shop, "logo", dataUrl, shopLogo.maxBytes);
}

/** One icon can serve for every use but the maskable, so any of the others may be left out. */
export function newIcons(
  shop: Shop,
  dataUrls: Partial<Record<IconUse, string>>,
): Result<{ icons: AppIcon[]; writes: Write[] }> {
  const icons: AppIcon[] = [];
  const writes: Write[] = [];
  for (const use of iconUses) {
    const dataUrl = dataUrls[use];
    if (!dataUrl) continue;
    const stored = store(shop, "icon", dataUrl);
    if (!stored.ok) return stored;
    const { imageId, contentType, pixels, isSquare } = stored.value;
    if (!isSquare) return invalid("icon", "The app icon must be square.");
    icons.push({ use, imageId, contentType, pixels });
    writes.push(...stored.value.writes);
  }
  const least = appIcons.small.pixels;
  const canInstall = icons.some(
    ({ use, contentType, pixels }) => use !== "maskable" && contentType !== "image/jpeg" && pixels >= least,
  );
  return icons.length === 0 || canInstall
    ? ok({ icons, writes })
    : invalid("icon", `The app icon must be a PNG or WebP of at least ${least} by ${least} pixels.`);
}

function store(shop: Shop, field: string, dataUrl: string, maxBytes = Infinity): Result<Stored> {
  const image = parseImage(dataUrl);
  if (!image.ok) return { ...image, field };
  if (imageBytes(dataUrl) > maxBytes)
    return invalid(field, `Every page carries the ${field}, so it can be at most ${maxBytes / 1024} KB.`);
  const size = imageSize(image.value);
  if (!size?.width || !size.height) return invalid(field, "That image is damaged. Choose another.");
  if (Math.max(size.width, size.height) > MAX_PIXELS)
    return invalid(field, `The ${field} can be at most ${MAX_PIXELS} pixels wide and high.`);
  const { id, writes } = imageWrites(shop, image.value, "look");
  const { contentType } = image.value;
  return ok({ imageId: id, contentType, pixels: size.width, isSquare: size.width === size.height, writes });
}
