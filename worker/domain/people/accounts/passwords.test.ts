import { expect, test } from "vitest";
import { parsePassword } from "./passwords";

test.each(["password", "PassWord", "123456789", "0245550001", "+233 24 555 0001"])(
  "%s is too easy a password for 0245550001",
  (password) => {
    expect(parsePassword(password, "024 555 0001")).toMatchObject({ ok: false, field: "password" });
  },
);

test.each(["12345678", "password123", "long-enough", "demo-password", "0245550002", "ama0245550001"])(
  "%s will do",
  (password) => {
    expect(parsePassword(password, "0245550001")).toEqual({ ok: true, value: password });
  },
);
