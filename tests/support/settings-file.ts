import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./scratch-folder";

/** Saves the text, or a `NAME=value` line for each setting, until the test ends. Gives the file's path. */
export function settingsFile(
  settings: string | Record<string, string>,
  encoding: BufferEncoding = "utf8",
): string {
  const file = join(scratchFolder(), "settings.env");
  const lines =
    typeof settings === "string" ? [settings] : Object.entries(settings).map((pair) => pair.join("="));
  writeFileSync(file, lines.join("\r\n"), encoding);
  return file;
}
