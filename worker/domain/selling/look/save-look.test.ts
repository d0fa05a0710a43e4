import { expect, test } from "vitest";
import { getShopInfo } from "#domain/people/shop-settings";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { defaultLook } from "#values/look";
import { resetLook, saveLook } from "./index";

/** A PNG's header, padded to the given length. */
function png(width: number, height = width, bytes = 40): string {
  const file = Buffer.alloc(bytes);
  file.write("89504e470d0a1a0a0000000d49484452", "hex");
  file.writeUint32BE(width, 16);
  file.writeUint32BE(height, 20);
  return `data:image/png;base64,${file.toString("base64")}`;
}

const texts = { colour: "#FC0", tagline: "  Data in  a minute " };
const icons = { touch: png(180), small: png(192), large: png(512), maskable: png(512) };

test("a look is saved once, keeps the images that an edit leaves out, and deletes those it replaces", async () => {
  const { shop, admin, sql } = await openShop();
  const images = () => sql("select id from product_images");
  const first = succeeded(await saveLook(shop, admin, { ...texts, logo: png(96), icons }));
  expect(first).toMatchObject({ colour: "#ffcc00", tagline: "Data in a minute" });
  expect(first.icons.map(({ pixels }) => pixels)).toEqual([180, 192, 512, 512]);
  expect(succeeded(await saveLook(shop, admin, { ...texts, logo: png(96), icons }))).toEqual(first);
  expect(succeeded(await saveLook(shop, admin, texts))).toEqual(first);
  expect(await sql("select 1 from audit_log where deed like '%look'")).toHaveLength(1);

  const second = succeeded(await saveLook(shop, admin, { ...texts, logo: png(64) }));
  expect(second.icons).toEqual(first.icons);
  expect(await images()).toContainEqual({ id: second.logoId });
  expect(await images()).not.toContainEqual({ id: first.logoId });

  expect(succeeded(await resetLook(shop, admin))).toMatchObject(defaultLook);
  expect(await images()).toEqual([]);
});

test("a refused edit names its field and its cause, and saves nothing", async () => {
  const { shop, admin, person, sql } = await openShop();
  const svg = `data:image/png;base64,${btoa("<svg onload=alert(1)>")}`;
  const refusals = [
    [{ colour: "sky" }, "colour", /#1750b5/],
    [{ tagline: "a".repeat(61) }, "tagline", /at most 60/],
    [{ logo: svg }, "logo", /not a PNG/],
    [{ logo: png(96, 96, 5121) }, "logo", /at most 5 KB/],
    [{ logo: png(20_000) }, "logo", /2048 pixels/],
    [{ logo: `data:image/jpeg;base64,${btoa("\xff\xd8\xff\xe0")}` }, "logo", /damaged/],
    [{ icons: { large: png(512, 500) } }, "icon", /square/],
    [{ icons: { large: png(191) } }, "icon", /at least 192/],
    [{ icons: { large: png(512, 512, 102_401) } }, "icon", /100KB/],
  ] as const;
  for (const [edit, field, cause] of refusals) {
    const refusal = await saveLook(shop, admin, { ...texts, logo: png(96, 96, 5120), ...edit });
    expect(refusal).toMatchObject({ field, message: expect.stringMatching(cause) });
  }
  expect(await saveLook(shop, await person("Agent"), texts)).toMatchObject({ code: "forbidden" });
  expect(await getShopInfo(shop)).toMatchObject(defaultLook);
  expect(await sql("select id from product_images")).toEqual([]);
});
