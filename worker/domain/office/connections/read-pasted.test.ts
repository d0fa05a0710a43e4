import { expect, test } from "vitest";
import { readPasted } from "./read-pasted";

const setting = { name: "DATAMART_API_KEY", label: "API key" };
const key = "dm_9f8E7d6c5B4a-3210";

test.each([
  key,
  `  ${key}\r\n`,
  `\u200b${key}\u00a0`,
  `"${key}"`,
  `“${key}”`,
  `'${key}',`,
  `DATAMART_API_KEY=${key}`,
  `export DATAMART_API_KEY="${key}"`,
  `DATAMART_API_KEY: ${key}`,
  `"DATAMART_API_KEY": "${key}",`,
  `Bearer ${key}`,
  `Authorization: Bearer ${key}`,
  `X-API-Key: ${key}`,
  `"apiKey": "${key}"`,
  `${key.slice(0, 10)}\n${key.slice(10)}`,
])("%j gives the clean key", (pasted) => {
  expect(readPasted(setting, pasted)).toEqual({ ok: true, value: key });
});

test.each(["c2VjcmV0IGtleQ==", "ABC_DEF123456==", "123456:AAE-x_y"])("%s is kept whole", (pasted) => {
  expect(readPasted(setting, pasted)).toEqual({ ok: true, value: pasted });
});

test.each([
  [`HUBNET_API_KEY=${key}`, "another setting"],
  [`Your key is ${key}`, "other words"],
  [`Key: ${key}`, "other words"],
  [`${key} copied`, "other words"],
  [`${key} ${key}`, "twice"],
  ["dm_9f8E••••••3210", "hidden"],
  [`https://example.com/${key}`, "an address"],
  [`"${key}`, "character"],
  [key.replace("-", "–"), "character"],
  ["dm_9f8", "too short"],
  ["DATAMART_API_KEY=", "too short"],
  [key.repeat(30), "at most 500"],
])("%j is refused, by its doubt and without the key", (pasted, doubt) => {
  const read = readPasted(setting, pasted);
  expect(read).toMatchObject({ ok: false, field: setting.name, message: expect.stringContaining(doubt) });
  expect(JSON.stringify(read)).not.toContain("9f8");
});
