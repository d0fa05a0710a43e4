import { expect, test } from "vitest";
import { openMomo } from "#tests/open-momo";
import { atOnce, succeeded, tally } from "#tests/results";
import { dayMs, hourMs } from "#values/dates";
import { bindMessage, creditMessage } from "./review";

test("the message or the request may come first, and an old code still works", async () => {
  const { phone, ama, codeOf, claim, approve, balanceOf, expectBalancedBooks } = await openMomo();
  const code = await codeOf(ama);
  await phone.receive({ amount: 50, reference: code });
  expect(succeeded(await claim(ama, 50, undefined, code)).status).toBe("approved");
  const overstated = succeeded(await claim(ama, 90));
  await phone.receive({ amount: 9, reference: overstated.reference });
  const underNewCode = succeeded(await claim(ama, 70));
  await phone.receive({ amount: 70, reference: code });
  expect(tally([await approve(overstated), await approve(underNewCode)])).toEqual({ already_decided: 2 });
  expect(await balanceOf(ama)).toBe(12_900);
  await expectBalancedBooks();
});

test("a claim needs the id and the exact amount, before or after the message", async () => {
  const { phone, ama, claim, balanceOf, reasons, expectBalancedBooks } = await openMomo();
  const { transactionId } = await phone.receive({ account: "Telecel", amount: 20 });
  expect(succeeded(await claim(ama, 21, transactionId)).status).toBe("pending");
  expect(await reasons()).toEqual(["wrong_amount"]);
  const typed = `Transaction ID: ${transactionId.replace(/^0+/, "")}.`;
  const { body } = await ama.api.post("/recharge", { amount: 20, transactionId: typed });
  expect(body).toMatchObject({ status: "approved", amount: 20 });
  const late = phone.compose({ amount: 60 });
  await claim(ama, 60, late.transactionId);
  await phone.forward(late);
  await claim(ama, 60, late.transactionId);
  expect(await balanceOf(ama)).toBe(8000);
  await expectBalancedBooks();
});

test("two users claiming one payment get one credit, even if an admin approves both", async () => {
  const { phone, ama, kofi, claim, approve, balanceOf, expectBalancedBooks } = await openMomo();
  const { transactionId } = await phone.receive({ amount: 60 });
  const claims = await Promise.all([ama, kofi].map((user) => claim(user, 60, transactionId)));
  expect((await balanceOf(ama)) + (await balanceOf(kofi))).toBe(6000);
  for (const one of claims) if (one.ok) await approve(one.value);
  expect((await balanceOf(ama)) + (await balanceOf(kofi))).toBe(6000);
  await expectBalancedBooks();
});

test("rivals who both waited go to review, and a code outranks any claim", async () => {
  const { phone, ama, kofi, codeOf, claim, approve, balanceOf, reasons, runJobs, expectBalancedBooks } =
    await openMomo();
  const contested = phone.compose({ amount: 60 });
  const wrong = succeeded(await claim(kofi, 60, contested.transactionId));
  const right = succeeded(await claim(ama, 60, contested.transactionId));
  await phone.forward(contested);
  expect(await reasons()).toEqual(["several_claims"]);
  succeeded(await approve(right));
  await runJobs();
  expect([await approve(wrong), await reasons()]).toMatchObject([{ code: "already_decided" }, []]);
  const coded = phone.compose({ amount: 70, reference: await codeOf(ama) });
  await claim(kofi, 70, coded.transactionId);
  await phone.forward(coded);
  expect([await balanceOf(ama), await balanceOf(kofi)]).toEqual([13_000, 0]);
  await expectBalancedBooks();
});

test("an approval that races the message and a claim credits once", async () => {
  const { phone, ama, claim, approve, balanceOf, runJobs, expectBalancedBooks } = await openMomo();
  for (const amount of [51, 52, 53]) {
    const request = succeeded(await claim(ama, amount));
    const text = phone.compose({ amount, reference: request.reference });
    await Promise.all([approve(request), phone.forward(text), claim(ama, amount, text.transactionId)]);
  }
  await runJobs();
  expect(await balanceOf(ama)).toBe(15_600);
  await expectBalancedBooks();
});

test("an approval binds the stored message, so the code's next payment is a new one", async () => {
  const { phone, ama, kofi, claim, approve, balanceOf, reasons, runJobs, expectBalancedBooks } =
    await openMomo();
  const request = succeeded(await claim(ama, 600));
  const { transactionId } = await phone.receive({ amount: 600, reference: request.reference });
  succeeded(await approve(request));
  await runJobs();
  expect(await reasons()).toEqual([]);
  expect(await claim(kofi, 600, transactionId)).toMatchObject({ code: "already_taken" });
  await phone.receive({ amount: 10, reference: request.reference });
  expect(await balanceOf(ama)).toBe(61_000);
  await expectBalancedBooks();
});

test("of two stored messages with its code, an approval binds the one for its amount", async () => {
  const { phone, ama, claim, approve, toReview, runJobs } = await openMomo();
  const request = succeeded(await claim(ama, 700));
  for (const amount of [600, 700]) await phone.receive({ amount, reference: request.reference });
  succeeded(await approve(request));
  await runJobs();
  expect(await toReview()).toMatchObject([{ amountPesewas: 60_000, mayCredit: true }]);
});

test("after an approval with no message, one with its code credits nothing, held or not", async () => {
  const { phone, ama, claim, approve, balanceOf, reasons, expectBalancedBooks } = await openMomo();
  const [first, second] = [succeeded(await claim(ama, 50)), succeeded(await claim(ama, 60))];
  await Promise.all([approve(first), approve(second)]);
  const late = phone.compose({ amount: 50, reference: first.reference });
  await phone.receive({ amount: 65, reference: second.reference });
  await phone.forward(late);
  expect([await balanceOf(ama), await reasons()]).toEqual([11_000, ["approval_differs"]]);
  await expectBalancedBooks();
});

test("for three days after an approval with no message, a claim for its amount goes to review", async () => {
  const { shop, admin, clock, phone, ama, kofi, claim, approve, balanceOf, toReview, expectBalancedBooks } =
    await openMomo();
  const [request, other] = [succeeded(await claim(ama, 50)), succeeded(await claim(ama, 60))];
  await Promise.all([approve(request), approve(other)]);
  const { transactionId } = await phone.receive({ amount: 50 });
  const following = succeeded(await claim(kofi, 50, transactionId));
  const [listed] = await toReview();
  expect(listed).toMatchObject({ reason: "maybe_approved", approvals: [{ reference: request.reference }] });
  succeeded(await bindMessage(shop, admin, listed.id, request.reference));
  const again = [await approve(following), await creditMessage(shop, admin, listed.id, kofi.phone)];
  expect(tally(again)).toEqual({ already_decided: 2 });
  clock.now += 3 * dayMs + 1;
  await claim(kofi, 60, (await phone.receive({ amount: 60 })).transactionId);
  expect([await balanceOf(ama), await balanceOf(kofi)]).toEqual([11_000, 6000]);
  await expectBalancedBooks();
});

test("wrong claims are limited even when sent together, and right ones are not", async () => {
  const { clock, phone, ama, kofi, claim, balanceOf } = await openMomo();
  const guesses = await atOnce(9, (place) => claim(kofi, 50, `8000000000${place}`));
  expect(tally(guesses)).toEqual({ ok: 5, too_many_attempts: 4 });
  for (let count = 0; count < 7; count++)
    await claim(ama, 10, (await phone.receive({ amount: 10 })).transactionId);
  expect(await balanceOf(ama)).toBe(7000);
  clock.now += hourMs + 1;
  expect((await claim(kofi, 50, "80000000099")).ok).toBe(true);
});
