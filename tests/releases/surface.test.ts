import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { currentSurface, RELEASES_DIR } from "./surface";

const versions = readdirSync(RELEASES_DIR).filter((name) => /^\d+\.\d+\.\d+/.test(name));

test("the first release is still stored", () => expect(versions).toContain("0.1.0"));

for (const version of versions) {
  const released = JSON.parse(readFileSync(join(RELEASES_DIR, version, "surface.json"), "utf8"));

  test(`no migration of ${version} was edited, removed or preceded`, () => {
    const first = currentSurface().migrations.slice(0, released.migrations.length);
    expect(first, "See docs/testing.md#releases").toEqual(released.migrations);
  });

  test(`every command, flag and setting of ${version} is still there`, () => {
    const { commands, settings } = currentSurface();
    const current = [...commands, ...settings];
    expect([...released.commands, ...released.settings].filter((name) => !current.includes(name))).toEqual(
      [],
    );
  });
}
