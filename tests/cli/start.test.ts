import { expect } from "vitest";
import { test } from "#tests/built-shop";
import { settingsFile } from "#tests/settings-file";
import { runProgram } from "../../bin/processes.js";
import { packageRoot } from "../../cli/package-root";

test("a mistake on the command line is named, and nothing starts", async ({ shop }) => {
  const mistakes = [
    [["stop"], 'There is no command "stop".'],
    [["start", "--prot", "1"], "There is no flag --prot."],
    [["start", "--port", "--data", "x"], "--port needs a value."],
    [["start", "--port", "70000"], "--port must be a number from 0 to 65535"],
    [["start", "--env-file", "missing.env"], "There is no settings file at"],
    [["start", "--env-file", settingsFile("SMS_PROVIDER=pigeon")], "SMS_PROVIDER must be mnotify or arkesel"],
    [["start", "--port", new URL(shop.url).port], "is already in use"],
    [["start", "--port", "0", "--data", shop.dataDir], "A shop is already running on"],
  ];
  for (const [args, message] of mistakes) {
    const run = await runProgram(process.execPath, ["--", "bin/cedi-bundles.js", ...args], {
      cwd: packageRoot,
    });
    expect(run).toEqual({ ok: false, output: expect.stringContaining(message) });
  }
});
