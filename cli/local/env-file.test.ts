import { expect, test } from "vitest";
import { settingsFile } from "#tests/settings-file";
import { readEnvFile } from "./env-file";

test("a settings file reads the same however it was saved", () => {
  const typed = '\uFEFF# Keys\r\nexport A_KEY = "a#b=c" \r\n\r\nSMS_SENDER_ID=My Shop # shown\r\nEMPTY=\r\n';
  for (const encoding of ["utf8", "utf16le"]) {
    expect(readEnvFile(settingsFile(typed, encoding))).toEqual({
      A_KEY: "a#b=c",
      SMS_SENDER_ID: "My Shop",
      EMPTY: "",
    });
  }
});

test("a bad line of settings is named by its number and never shown", () => {
  const file = settingsFile("A=1\nsk_live_secret\n");
  expect(() => readEnvFile(file)).toThrow(new Error(`Line 2 of ${file} is not NAME=value.`));
});
