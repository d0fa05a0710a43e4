import { join } from "node:path";
import { expect, test } from "vitest";
import type { Fetch } from "#domain/kernel";
import { paystack } from "../../worker/providers/paystack/service";
import { resend } from "../../worker/providers/resend";
import { misfits, type OpenApi, readOpenApi } from "./open-api";

const folder = process.env.VENDOR_SPECS_DIR ?? "";

interface Vendor {
  file: string;
  calls: number;
  /** Corrects the places where the spec contradicts the vendor's own samples. */
  mend?(spec: OpenApi): void;
  drive(fetch: Fetch): Promise<unknown>;
}

const vendors: Record<string, Vendor> = {
  Paystack: {
    file: "paystack/paystack.yaml",
    calls: 16,
    mend({ paths, components }) {
      // Every mobile-money sample sends a currency, and a number has a leading zero.
      Object.assign(components.schemas.ChargeCreate?.properties ?? {}, { currency: { enum: ["GHS"] } });
      for (const parameter of paths["/bank/resolve"]?.get?.parameters ?? [])
        parameter.schema = { type: "string" };
    },
    async drive(fetch) {
      const gateway = paystack({ key: "sk_test_key" }, fetch);
      await gateway.start({
        reference: "CB-7K2M9QXD",
        email: "ama@example.com",
        amountPesewas: 515,
        returnUrl: "https://shop.test/paid",
        description: "MTN 1GB",
      });
      await gateway.verify("CB-7K2M9QXD");
      await gateway.listRefunds({ reference: "CB-7K2M9QXD", chargeId: 1, since: Date.UTC(2026, 2, 4) });
      const payer = { phone: "0240000001", network: "MTN" } as const;
      const charge = { reference: "CB-7K2M9QXD", amountPesewas: 515 };
      await gateway.prompt({ ...charge, ...payer, email: "ama@example.com", description: "MTN 1GB" });
      await gateway.checkPrompt(charge.reference);
      await gateway.findRefund("15581137", { reference: charge.reference, chargeId: 1 });
      await gateway.submitCode(charge.reference, "123456");
      await gateway.refund({ ...charge, note: "Refund" });
      await gateway.listRefundsSince(Date.UTC(2026, 2, 4));
      const { transfers } = gateway;
      const reference = "payout-0123456789ab";
      await transfers.resolveName(payer);
      await transfers.send({ ...payer, reference, amountPesewas: 5000, name: "Ama", reason: "Earnings" });
      await transfers.verify(reference);
      await transfers.submitCode("TRF_x", "123456");
      await transfers.resendCode("TRF_x");
      await transfers.listSince(Date.UTC(2026, 2, 4));
    },
  },
  Resend: {
    file: "resend/resend.json",
    calls: 1,
    drive: (fetch) =>
      resend({ key: "re_key", from: "Shop <shop@example.com>" }, fetch).send({
        key: "reset-1",
        to: "ama@example.com",
        subject: "Reset",
        text: "Open the link.",
      }),
  },
};

for (const [name, { file, calls, mend, drive }] of Object.entries(vendors)) {
  test.skipIf(!folder)(`every request to ${name} fits its spec, and a damaged one does not`, async () => {
    const spec = readOpenApi(join(folder, file));
    mend?.(spec);
    // The requests are only recorded. Nothing is sent.
    const requests: Request[] = [];
    await drive(async (request) => {
      requests.push(request);
      return Response.json({ status: true, data: { recipient_code: "RCP_x" } });
    });
    expect(requests).toHaveLength(calls);
    for (const request of requests) expect(await misfits(spec, request.clone()), request.url).toEqual([]);

    const [post] = requests as [Request];
    const [headers, body] = [Object.fromEntries(post.headers), (await post.json()) as object];
    const { email: _email, from: _from, ...incomplete } = body as Record<string, unknown>;
    const damages: [RegExp, RequestInit & { url?: string }][] = [
      [/unknown server/, { url: post.url.replace("api.", "www.") }],
      [/unknown call/, { url: `${post.url}/a/b/c` }],
      [/unknown call PATCH/, { method: "PATCH" }],
      [/query: .*"stray"/, { url: `${post.url}?stray=1` }],
      [/no bearer token/, { headers: { ...headers, authorization: "key" } }],
      [/header: .*"x-stray"/, { headers: { ...headers, "x-stray": "1" } }],
      [/unknown content type/, { headers: { ...headers, "content-type": "text/plain" } }],
      [/body: .*"replyTo"/, { body: JSON.stringify({ ...body, replyTo: "a@example.com" }) }],
      [/body: .*required/, { body: JSON.stringify(incomplete) }],
      [/body: .*type "number" is invalid/, { body: JSON.stringify({ ...body, amount: 5.15, subject: 1 }) }],
    ];
    for (const [complaint, { url = post.url, ...damage }] of damages) {
      const damaged = new Request(url, { method: "POST", headers, body: JSON.stringify(body), ...damage });
      expect((await misfits(spec, damaged)).join("\n")).toMatch(complaint);
    }
  });
}
