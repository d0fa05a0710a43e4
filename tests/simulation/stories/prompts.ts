import type { Shop } from "#domain/kernel";
import {
  followOwnPayment,
  promptForOrder,
  promptForTopUp,
  promptOwnAgain,
  submitOwnCode,
} from "#domain/selling/checkout";
import type { Result } from "#values/result";
import { promptsTo } from "../model/paystack";
import type { World } from "../world";
import { newLine } from "./buying";

/** What the page that follows a prompt can ask of the shop. */
interface PromptPage {
  poll(shop: Shop): Promise<Result<unknown>>;
  promptAgain(shop: Shop): Promise<Result<unknown>>;
  submitCode(shop: Shop, code: string): Promise<Result<unknown>>;
}

const answers = [
  ...Array(12).fill("approve"),
  "pay short",
  "decline",
  "ignore",
  "approve late",
  "approve both",
  "approve both",
];

/** A number that pays for nothing else. Telecel's numbers, and a few others, must give a code. */
export function newPayer({ chance, diary, sandbox }: World): string {
  const phone = diary.newPhone(chance.oneIn(8) ? "020" : "054");
  if (chance.oneIn(8)) sandbox.paystack.firstTimers.add(phone);
  return phone;
}

/** A signed-in buyer pays for a bundle or a top-up. */
export async function payByPrompt(world: World): Promise<void> {
  const { chance, diary } = world;
  const [buyer, payerPhone] = [chance.pick(world.buyers), newPayer(world)];
  const line = chance.oneIn(3) ? undefined : newLine(world, buyer);
  const pesewas = line ? diary.prices.get(line.receiver) : 1000 + chance.below(4000);
  diary.promptedPurchases.push({ userId: buyer.id, payerPhone, pesewas, receiver: line?.receiver });
  const started = await world.request("signed-in prompt", (shop, idempotencyKey) =>
    line
      ? promptForOrder(shop, buyer, { line, payerPhone, idempotencyKey })
      : promptForTopUp(shop, buyer, { amount: pesewas / 100, payerPhone, idempotencyKey }),
  );
  if (!started.ok) return;
  const { reference } = started.value.payment;
  await answerPrompts(world, payerPhone, {
    poll: (shop) => followOwnPayment(shop, buyer, reference),
    promptAgain: (shop) => promptOwnAgain(shop, buyer, reference, {}),
    submitCode: (shop, code) => submitOwnCode(shop, buyer, reference, code),
  });
}

/** The payer answers what their phone shows, while the page polls and the webhook and the sweep race it. */
export async function answerPrompts(world: World, phone: string, page: PromptPage, tries = 3): Promise<void> {
  const { chance, clock } = world;
  const { paystack } = world.sandbox;
  const showing = () => promptsTo(world, phone).filter(({ transaction }) => transaction.status === "ongoing");
  const promptAgain = () => world.request("prompt again", page.promptAgain);
  const poll = () => world.request("poll", page.poll);
  const pay = (reference: string, how = {}) =>
    Promise.all([
      paystack.pay(reference, { ...how, quietly: world.strikes("webhook lost", 4) }),
      chance.oneIn(2) && clock.sleep(chance.below(200)).then(poll),
    ]);

  await clock.sleep(chance.below(4000));
  const latest = showing().at(-1);
  if (latest?.code) {
    for (const code of chance.oneIn(4) ? ["0000", latest.code] : [latest.code])
      await world.request("prompt's code", (shop) => page.submitCode(shop, code));
    if (latest.code === null) world.count("seen: a prompt's code accepted");
    if (latest.transaction.status === "success") return;
  }
  const prompt = showing().findLast(({ code }) => code === null);
  const answer = prompt ? chance.pick(answers) : "see no prompt";
  world.count(`payers who ${answer}`);
  switch (answer) {
    case "approve":
      return void (await pay(prompt.reference));
    case "pay short":
      return void (await pay(prompt.reference, { amount: prompt.transaction.amount - 100 }));
    case "approve late":
      paystack.fail(prompt.reference, "The prompt timed out");
      await poll();
      await clock.sleep(chance.below(60_000));
      return void (await pay(prompt.reference));
    case "approve both": {
      await promptAgain();
      const both = showing().filter(({ code }) => code === null);
      return void (await Promise.all(both.map(({ reference }) => pay(reference))));
    }
    case "decline":
      paystack.fail(prompt.reference);
  }
  if (tries === 1 || chance.oneIn(3)) return;
  await promptAgain();
  await answerPrompts(world, phone, page, tries - 1);
}
