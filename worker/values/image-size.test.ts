import { expect, test } from "vitest";
import { succeeded } from "#tests/results";
import { imageSize } from "./image-size";
import { parseImage } from "./images";

// The first bytes of images of 300 by 7 pixels, as libvips writes them.
test.each([
  ["a PNG", "iVBORw0KGgoAAAANSUhEUgAAASwAAAAHCAMAAACF"],
  [
    "a progressive JPEG",
    "/9j/2wBDAAYEBQYFBAYGBQYHBwYIChAKCgkJChQODwwQFxQYGBcUFhYaHSUfGhsjHBYWICwgIyYnKSopGR8tMC0oMCUoKSj/2wBDAQcHBwoIChMKChMoGhYaKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCj/wgARCAAHASwDASIAAhEBAxEB/8QAFQABAQAA",
  ],
  ["a lossy WebP", "UklGRlAAAABXRUJQVlA4IEQAAADwAwCdASosAQcA"],
  ["a lossless WebP", "UklGRiQAAABXRUJQVlA4TBcAAAAvK4EBAAfQhCYU"],
  ["a WebP with transparency", "UklGRnoAAABXRUJQVlA4WAoAAAAQAAAAKwEABgAA"],
])("the size of %s is read from its header, unless that is cut short", (_, base64) => {
  const sizeOf = (start: string) => imageSize(succeeded(parseImage(`data:;base64,${start}`)));
  expect(sizeOf(base64)).toEqual({ width: 300, height: 7 });
  expect(sizeOf(base64.slice(0, 28))).toBeNull();
});
