import { type Context, Hono } from "hono";
import { z } from "zod";
import type { DataNetwork } from "#values/networks";
import { networkOfPrefix } from "#values/phone";
import type { Surroundings } from "../../stand-in";
import { errorBody, networkOfCode, oneTimeCode, readBody, refusal } from "./common";
import {
  addTransaction,
  newTransaction,
  type Payment,
  type Transaction,
  type TransactionControls,
  transactionData,
} from "./transactions";

const PROMPT_MS = 180_000;
const CODE_TRIES = 3;

/** A direct charge of a mobile-money number. */
export interface Prompt {
  reference: string;
  transaction: Transaction;
  phone: string;
  network: DataNetwork;
  /** The one-time code that the charge waits for. Null once the prompt itself is on the phone. */
  code: string | null;
  wrongCodes: number;
  expiresAt: number;
}

export interface PromptControls {
  /** Oldest first, the failed ones included. */
  prompts: Prompt[];
  /** Numbers that have moved to another network than their prefix says. */
  ported: Map<string, DataNetwork>;
  /** Numbers that must give a code before their first prompt. Telecel always asks for a voucher instead. */
  firstTimers: Set<string>;
  charging: {
    /** The status of a charge that needs no code. With `success` it is paid at once, with no webhook. */
    answer: "pay_offline" | "pending" | "success" | "failed" | "send_pin";
    /** The HTTP status that a failure comes with. */
    failureStatus: 200 | 400;
  };
  /** The latest charge, of this number or of any. */
  lastPrompt(phone?: string): Prompt;
  /** Throws unless the prompt is on the phone now. `pay` forces a late success. */
  approve(reference: string, how?: Payment): Promise<number>;
  decline(reference: string): void;
  /** Fails the prompts whose time is up. Every call and tick does this first. */
  expirePrompts(): void;
}

type Controls = TransactionControls & PromptControls;

export function createPromptControls({ pay, fail }: TransactionControls, now: () => number): PromptControls {
  const prompts: Prompt[] = [];

  function expirePrompts(): void {
    for (const prompt of prompts) {
      if (isWaiting(prompt) && now() >= prompt.expiresAt) fail(prompt.reference, "The prompt timed out");
    }
  }

  function assertOnPhone(reference: string): void {
    expirePrompts();
    const prompt = prompts.find((one) => one.reference === reference);
    if (!prompt || !isWaiting(prompt) || prompt.code)
      throw new Error(`No prompt for ${reference} is showing`);
  }

  return {
    prompts,
    ported: new Map(),
    firstTimers: new Set(),
    charging: { answer: "pay_offline", failureStatus: 200 },
    expirePrompts,
    lastPrompt(phone) {
      const prompt = prompts.findLast((one) => !phone || one.phone === phone);
      if (!prompt) throw new Error(`No charge was made of ${phone ?? "any number"}`);
      return prompt;
    },
    approve(reference, how) {
      assertOnPhone(reference);
      return pay(reference, how);
    },
    decline(reference) {
      assertOnPhone(reference);
      fail(reference, "Declined by the payer");
    },
  };
}

export function isWaiting({ transaction }: Prompt): boolean {
  return transaction.status === "ongoing" || transaction.status === "pending";
}

export function realNetworkOf(
  { ported }: Pick<PromptControls, "ported">,
  phone: string,
): DataNetwork | undefined {
  return ported.get(phone) ?? networkOfPrefix(phone);
}

const charge = newTransaction.extend({
  mobile_money: z.object({ phone: z.string().regex(/^0\d{9}$/), provider: z.string() }),
  metadata: z.unknown().optional(),
});

export function promptApi({ url, now }: Surroundings, controls: Controls): Hono {
  // The shop shows a charge's instruction, which is how a person finds the sandbox's phone.
  const onPhone = (instruction: string): string =>
    `${instruction}. In the sandbox, the phone is at ${url}/phone`;
  const { prompts, firstTimers, charging } = controls;

  function attempted(c: Context, { reference }: Prompt, data: object): Response {
    return c.json({ status: true, message: "Charge attempted", data: { reference, ...data } });
  }

  function failed(c: Context, { reference }: Prompt, message: string): Response {
    controls.fail(reference, message);
    const data = { reference, status: "failed", message };
    const status = charging.failureStatus;
    return c.json({ status: status === 200, message: "Charge attempted", data }, status);
  }

  async function paid(c: Context, prompt: Prompt): Promise<Response> {
    await controls.pay(prompt.reference, { quietly: true });
    return attempted(c, prompt, transactionData(prompt.transaction));
  }

  function askForCode(c: Context, prompt: Prompt): Response {
    const instruction =
      prompt.network === "Telecel"
        ? "Please dial *110# to generate a voucher code, then input the voucher"
        : "Please enter the one-time password sent to your phone";
    return attempted(c, prompt, { status: "send_otp", display_text: onPhone(instruction) });
  }

  function ring(c: Context, prompt: Prompt): Response | Promise<Response> {
    const status = charging.answer;
    if (status === "failed") return failed(c, prompt, "Insufficient funds");
    if (status === "success") return paid(c, prompt);
    if (status === "pending") prompt.transaction.status = "pending";
    const display_text = onPhone("Please complete authorization process on your mobile phone");
    return attempted(c, prompt, status === "pay_offline" ? { status, display_text } : { status });
  }

  return new Hono()
    .post("/charge", async (c) => {
      const body = await readBody(c, charge);
      if (body instanceof Response) return body;
      const { phone, provider } = body.mobile_money;
      const network = networkOfCode(provider);
      if (!network) return refusal(c, "invalid_params", "Invalid provider");
      const transaction = addTransaction(controls.transactions, body);
      if (!transaction) return refusal(c, "duplicate_reference", "Duplicate Transaction Reference");
      transaction.status = "ongoing";
      const asked = { reference: body.reference, transaction, phone, network };
      const prompt: Prompt = { ...asked, code: null, wrongCodes: 0, expiresAt: now() + PROMPT_MS };
      prompts.push(prompt);
      if (realNetworkOf(controls, phone) !== network) {
        return failed(c, prompt, "The number is not registered with this provider");
      }
      // The prompt has gone out, and can still be approved.
      if (/[^ -~]/.test(JSON.stringify(body))) {
        return c.json(errorBody("unknown", "Unable to process the request", "processor_error"), 400);
      }
      if (network !== "Telecel" && !firstTimers.has(phone)) return ring(c, prompt);
      prompt.code = oneTimeCode(transaction.id);
      return askForCode(c, prompt);
    })
    .get("/charge/:reference", (c) => {
      const prompt = prompts.find(({ reference }) => reference === c.req.param("reference"));
      if (!prompt) return refusal(c, "invalid_params", "Transaction reference is invalid");
      if (!isWaiting(prompt)) return attempted(c, prompt, transactionData(prompt.transaction));
      return prompt.code ? askForCode(c, prompt) : attempted(c, prompt, { status: "pending" });
    })
    .post("/charge/submit_otp", async (c) => {
      const body = await readBody(c, z.object({ reference: z.string(), otp: z.string().min(1) }));
      if (body instanceof Response) return body;
      const prompt = prompts.find(({ reference }) => reference === body.reference);
      if (!prompt) return refusal(c, "invalid_params", "Transaction reference is invalid");
      const { status, failure = "Declined" } = prompt.transaction;
      if (status === "failed") return failed(c, prompt, failure);
      if (!prompt.code || !isWaiting(prompt))
        return refusal(c, "invalid_params", "Charge is not awaiting an OTP");
      if (body.otp !== prompt.code) {
        if (++prompt.wrongCodes >= CODE_TRIES) return failed(c, prompt, "Too many wrong codes");
        return refusal(c, "invalid_params", "The OTP provided is incorrect");
      }
      Object.assign(prompt, { code: null, expiresAt: now() + PROMPT_MS });
      firstTimers.delete(prompt.phone);
      // A voucher is the payer's approval, so no prompt follows it.
      return prompt.network === "Telecel" ? paid(c, prompt) : ring(c, prompt);
    });
}
