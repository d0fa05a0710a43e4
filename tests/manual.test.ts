import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../cli/package-root";
import { settingNames } from "../server/env";

test("the manual has one row for each setting", () => {
  const page = readFileSync(join(packageRoot, "docs/settings.md"), "utf8");
  const rows = [...page.slice(0, page.indexOf("## The command")).matchAll(/^\| `(\w+)`/gm)];
  expect(rows.map(([, name]) => name).sort()).toEqual([...settingNames].sort());
});
