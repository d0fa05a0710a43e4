import { expect, test } from "vitest";
import { openGuests } from "#tests/open-guests";
import { oneGb } from "#tests/open-shop";

test("a guest is prompted, approves, and has an order", async () => {
  const { api, paystack, expectBalancedBooks } = await openGuests();
  const { body } = await api.post("/guest/checkout", { ...oneGb, totalAmount: 5 });
  const { reference } = paystack.lastPrompt(oneGb.receiver);
  expect(body).toEqual({ token: expect.stringMatching(/^\w{32}$/), reference, amount: 5.15, fee: 0.15 });
  const tracked = async () => (await api.get(`/guest/order/${body.token}`)).body;
  expect(await tracked()).toMatchObject({
    status: "awaiting_payment",
    refund: null,
    prompt: { state: "waiting" },
  });
  await paystack.approve(reference, { quietly: true });
  expect(await tracked()).toMatchObject({ status: "pending", refund: null, prompt: null });
  await expectBalancedBooks();
});
