import { equal } from "node:assert/strict";
import { randomInt } from "node:crypto";
import type { LocalShop } from "../../cli/local/start-shop";
import { send } from "./http";

export interface Payer {
  phone: string;
  /** The references of the prompts that this phone has had, newest first. */
  prompts(): Promise<string[]>;
  /** Answers the newest prompt, or the one of this reference. */
  answer(choice: "approve" | "decline" | "late" | "short", reference?: string): Promise<void>;
  code(): Promise<string>;
}

/** A phone in the sandbox. Prompts are capped for each number, so every test takes a new one. */
export function newPayer({ sandboxUrl }: Pick<LocalShop, "sandboxUrl">, prefix = "024"): Payer {
  const phone = `${prefix}${randomInt(1_000_000, 9_999_999)}`;
  const url = `${sandboxUrl}/paystack/phone`;
  async function screens(): Promise<{ reference: string; html: string }[]> {
    const article = new RegExp(`<article aria-label="${phone} ([^"]+)">.*?</article>`, "gs");
    const found = (await (await send(url)).text()).matchAll(article);
    return [...found].map(([html, reference = ""]) => ({ reference, html }));
  }
  const prompts = async (): Promise<string[]> => (await screens()).map(({ reference }) => reference);
  return {
    phone,
    prompts,
    async answer(choice, reference) {
      const form = { choice, reference: reference ?? (await prompts())[0] ?? "" };
      equal((await send(url, { form })).status, 303);
    },
    code: async () => /<code>(\w+)</.exec((await screens())[0]?.html ?? "")?.[1] ?? "",
  };
}
