import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { settingNames } from "../server/env";

const pages = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const manual = ["README.md", ...pages];

const SOURCE_PATH =
  /(?<![\w/.#-])(?:bin|bot|cli|docs|migrations|public|sandbox|server|tests|web|worker)\/[\w/.$-]*/g;

test.each(manual)("every link, anchor and picture in %s exists", (page) => {
  const broken = linksIn(page).filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsIn(file).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test.each(manual)("every source path in %s exists", (page) => {
  const code = readFileSync(page, "utf8").match(/```[^`]*```|`[^`]+`/g) ?? [];
  const paths = code.flatMap((text) => text.match(SOURCE_PATH) ?? []);
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
});

test("the README links to every page, and every picture is shown", () => {
  const filesLinkedFrom = (from: string[]) => from.flatMap(linksIn).map(({ file }) => file);
  const pictures = readdirSync("docs/images").map((name) => `docs/images/${name}`);
  expect(filesLinkedFrom(["README.md"])).toEqual(expect.arrayContaining(pages));
  expect(filesLinkedFrom(manual)).toEqual(expect.arrayContaining(pictures));
});

test("the manual has one row for each setting", () => {
  const page = readFileSync("docs/settings.md", "utf8");
  const rows = [...page.slice(0, page.indexOf("## The command")).matchAll(/^\| `(\w+)`/gm)];
  expect(rows.map(([, name]) => name).sort()).toEqual([...settingNames].sort());
});

/** A page's relative links, with each file's path from the repository's root. */
function linksIn(page: string) {
  return [...proseOf(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    file: path ? posix.join(posix.dirname(page), path) : page,
    anchor,
  }));
}

/** The anchors that GitHub gives a page's headings. */
function anchorsIn(page: string) {
  return [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading = ""]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

function proseOf(page: string) {
  return readFileSync(page, "utf8").replace(/^```.*?^```/gms, "");
}
