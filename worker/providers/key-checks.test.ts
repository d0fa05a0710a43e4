import { expect, test } from "vitest";
import { paystackService } from "./paystack/service";
import { emailService } from "./resend";
import { smsService } from "./sms/service";

const services = { paystack: paystackService, resend: emailService, arkesel: smsService };
const check = async (name, fetch) =>
  (await services[name].checkKey({ key: "k1", provider: "arkesel" }, fetch)).verdict;

test.each([
  ["paystack", 400, { status: false, message: "Transaction reference not found." }, "accepted"],
  ["paystack", 401, { message: "Invalid key" }, "refused"],
  ["paystack", 404, {}, "unclear"],
  ["resend", 200, { data: [] }, "accepted"],
  ["resend", 401, { name: "restricted_api_key" }, "accepted"],
  ["resend", 401, { name: "validation_error" }, "refused"],
  ["arkesel", 200, { status: "success" }, "accepted"],
  ["arkesel", 200, { status: "error" }, "unclear"],
] as const)(
  "a key is judged by one GET: %s answering %i %j is %s",
  async (service, status, body, verdict) => {
    const methods: string[] = [];
    const found = await check(service, async ({ method }) => {
      methods.push(method);
      return Response.json(body, { status });
    });
    expect([found, methods]).toEqual([verdict, ["GET"]]);
  },
);

test("a lost connection does not blame the key", async () => {
  expect(await check("paystack", () => Promise.reject(new Error("reset")))).toBe("unreachable");
});
