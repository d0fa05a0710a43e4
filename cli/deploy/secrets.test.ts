import { expect, test } from "vitest";
import { planSecrets } from "./secrets";

test("a live DATA_KEY is never sent again, and none is invented for a shop that has traded", () => {
  const first = planSecrets({}, [], false);
  const live = Object.keys(first.upload);
  expect(first.upload.DATA_KEY).toHaveLength(43);
  expect(planSecrets(first.keep, live, true).upload).not.toHaveProperty("DATA_KEY");
  expect(planSecrets({}, live, true)).toEqual({ keep: {}, upload: {}, remove: [] });
  expect(() => planSecrets({ DATA_KEY: "another".repeat(5) }, live, true)).toThrow("not the live shop's");
  expect(() => planSecrets({}, [], true)).toThrow("The database has accounts");
  expect(planSecrets(first.keep, [], true).upload).toEqual(first.upload);
});

test("a key is removed before the settings that it needs", () => {
  const blank = { EMAIL_FROM: "", RESEND_API_KEY: "" };
  expect(planSecrets(blank, Object.keys(blank), false).remove).toEqual(["RESEND_API_KEY", "EMAIL_FROM"]);
});
