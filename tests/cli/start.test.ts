import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "#tests/built-shop";
import { scratchFolder } from "#tests/scratch-folder";
import { runProgram } from "../../bin/processes.js";
import { readEnvFile } from "../../cli/local/env-file";
import { welcome } from "../../cli/local/welcome";
import { packageRoot } from "../../cli/package-root";

test("a mistake on the command line is named, and nothing starts", async ({ shop }) => {
  const mistakes = [
    [["stop"], 'There is no command "stop".'],
    [["start", "--prot", "1"], "There is no flag --prot."],
    [["start", "--port", "--data", "x"], "--port needs a value."],
    [["start", "--port", "70000"], "--port must be a number from 0 to 65535"],
    [["start", "--env-file", "missing.env"], "There is no settings file at"],
    [["start", "--env-file", saved("SMS_PROVIDER=pigeon")], "SMS_PROVIDER must be mnotify or arkesel"],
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

test("a settings file reads the same however it was saved", () => {
  const typed = '\uFEFF# Keys\r\nexport A_KEY = "a#b=c" \r\n\r\nSMS_SENDER_ID=My Shop # shown\r\nEMPTY=\r\n';
  for (const encoding of ["utf8", "utf16le"]) {
    expect(readEnvFile(saved(typed, encoding))).toEqual({
      A_KEY: "a#b=c",
      SMS_SENDER_ID: "My Shop",
      EMPTY: "",
    });
  }
});

test("a bad line of settings is named by its number and never shown", () => {
  const file = saved("A=1\nsk_live_secret\n");
  expect(() => readEnvFile(file)).toThrow(new Error(`Line 2 of ${file} is not NAME=value.`));
});

test("a service is named as live unless its address is on this computer", () => {
  const settings = {
    PAYSTACK_SECRET_KEY: "key",
    SMS_API_KEY: "key",
    SMS_API_URL: "http://127.0.0.1:9000/sms",
    HUBNET_API_KEY: "key",
    HUBNET_API_URL: "https://localhost.example.com",
  };
  expect(welcome({ url: "", dataDir: "", settings })).toContain("messages: Paystack, Hubnet.");
  expect(welcome({ url: "", dataDir: "", settings: {} })).toContain("No outside service is live");
});

function saved(text, encoding = "utf8") {
  const file = join(scratchFolder(), "settings.env");
  writeFileSync(file, text, encoding);
  return file;
}
