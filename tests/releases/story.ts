import { URI } from "otpauth";
import { completeBatch, remedyFailures, takeBatch } from "#domain/fulfilment/batches";
import { setRoute } from "#domain/fulfilment/delivery";
import { requestReset } from "#domain/messaging/messages";
import { startLinking } from "#domain/messaging/telegram";
import {
  claimTopUp,
  decideTopUp,
  getMomoOverview,
  settleReversal,
  startBalanceChain,
} from "#domain/money/top-ups";
import { chooseAlerts, kindsFor } from "#domain/office/inbox";
import {
  createApiKey,
  identify,
  setStatus,
  signIn,
  startTwoStepSetUp,
  turnOnTwoStep,
  viewTwoStep,
} from "#domain/people/accounts";
import { updateProduct } from "#domain/selling/catalog";
import { checkOutOrder, checkOutTopUp, checkOwnPayment, reversePayment } from "#domain/selling/checkout";
import { afaLine, cancelOrder, moveOrder } from "#domain/selling/orders";
import {
  addToProblem,
  closeProblem,
  refundProblem,
  replyToProblem,
  reportProblem,
} from "#domain/selling/problems";
import { reserveTopUpCode } from "#internal/money/top-ups/codes";
import { loadCatalog } from "#internal/selling/catalog/catalog";
import type { openBot } from "#tests/open-bot";
import { oneGb, password } from "#tests/open-shop";
import { succeeded } from "#tests/results";

type Opened = Awaited<ReturnType<typeof openBot>>;

/** Trades until every table has a row. Gives what a later release needs to get in and look. */
export async function playStory(opened: Opened) {
  for (const chapter of [handleOrders, payByCard, payByMobileMoney, useSuppliers]) {
    await chapter(opened);
    await opened.runJobs();
  }
  await chat(opened);
  return { ...(await keepAccounts(opened)), afa: await registerAfa(opened) };
}

async function handleOrders({ shop, admin, person, buy, fund }: Opened): Promise<void> {
  const [mtn] = await loadCatalog(shop.db);
  const image = "data:image/png;base64,iVBORw0KGgoAAAANSUhEUg==";
  succeeded(await updateProduct(shop, admin, mtn.id, { image }));

  const buyer = await person("SuperAgent", { cedis: 300 });
  await fund(buyer, -1.01);
  const order = async () => (await buy(buyer, { network: "Telecel", offer: "5GB" })).reference;
  succeeded(await cancelOrder(shop, buyer, await order(), {}));
  succeeded(await moveOrder(shop, admin, await order(), { status: "rejected", reason: "Wrong number" }));

  const [failed, ...disputed] = [await order(), await order(), await order(), await order()];
  const { reference: batch } = succeeded(await takeBatch(shop, admin, { network: "Telecel" }));
  succeeded(await remedyFailures(shop, admin, batch, { remedy: "refund", references: [failed] }));
  succeeded(await completeBatch(shop, admin, batch));

  for (const reference of disputed) succeeded(await reportProblem(shop, buyer, reference, "It hasn't come."));
  succeeded(await addToProblem(shop, buyer, disputed[0], "Mepa wo kyɛw,\nit's GH₵ 19.60 🙏"));
  succeeded(await replyToProblem(shop, admin, disputed[0], "We are asking the network."));
  succeeded(await closeProblem(shop, admin, disputed[1], "It arrived at noon."));
  succeeded(await refundProblem(shop, admin, disputed[2], { reason: "It never arrived." }));
  succeeded(await moveOrder(shop, admin, await order(), { status: "processing" }));
}

async function payByCard({ shop, admin, person, buy, sandbox, runJobs }: Opened): Promise<void> {
  const { paystack } = sandbox;
  const buyer = await person();
  const topUp = async () => succeeded(await checkOutTopUp(shop, buyer, { amount: 50 })).reference;
  async function pay(reference: string, how = {}): Promise<string> {
    await paystack.pay(reference, how);
    succeeded(await checkOwnPayment(shop, buyer, reference));
    await runJobs();
    return reference;
  }
  async function reverse(reference: string): Promise<void> {
    const amount = paystack.transactions.get(reference).amount / 100;
    await paystack.refund(reference);
    succeeded(await reversePayment(shop, admin, { reference, amount }));
  }

  await pay(succeeded(await checkOutOrder(shop, buyer, { line: oneGb })).reference);
  const spent = await pay(await topUp());
  await buy(buyer);
  await reverse(spent);
  const taken = await pay(succeeded(await checkOutOrder(shop, buyer, { line: oneGb })).reference);
  const { orderReference } = succeeded(await checkOwnPayment(shop, buyer, taken));
  succeeded(await moveOrder(shop, admin, orderReference, { status: "processing" }));
  await reverse(taken);
  succeeded(await moveOrder(shop, admin, orderReference, { status: "rejected" }));
  const returned = await topUp();
  await paystack.pay(returned, { quietly: true });
  await paystack.refund(returned);
  await pay(await topUp(), { amount: 4000 });
  succeeded(await checkOwnPayment(shop, buyer, await topUp()));
  // A checkout that cannot be started keeps its slot.
  paystack.faults.set("down");
  await checkOutTopUp(shop, buyer, { amount: 50 });
  paystack.faults.clear();
}

async function payByMobileMoney({ shop, admin, person, fund, sandbox: { momo } }: Opened): Promise<void> {
  const buyer = await person("Agent");
  succeeded(await startBalanceChain(shop, admin, { account: "MTN", balance: momo.balances.MTN / 100 }));
  await momo.receive({ amount: 40, reference: await reserveTopUpCode(shop, buyer) });
  await momo.pay({ amount: 10, fee: 0.1 });
  await momo.receive({ amount: 25, reference: "data" });
  const claim = async (amount: number, transactionId: string) =>
    succeeded(await claimTopUp(shop, buyer, { amount, transactionId })).reference;
  succeeded(await decideTopUp(shop, admin, await claim(60, "70000000001"), { status: "approved" }));
  succeeded(await decideTopUp(shop, admin, await claim(70, "70000000002"), { status: "declined" }));
  await claim(80, "70000000003");

  // The network reverses a payment that was partly spent, so the shop takes some back and loses the rest.
  const spender = await person();
  const code = await reserveTopUpCode(shop, spender);
  const { transactionId } = await momo.receive({ amount: 90, reference: code });
  await fund(spender, -30);
  await momo.reverse("reversed", { amount: 90, transactionId });
  const [reversal] = succeeded(await getMomoOverview(shop, admin, { size: 1, all: false })).reversals;
  succeeded(await settleReversal(shop, admin, reversal.id, code));
}

/** Delivered, refused, unknown, and held for want of funds. */
async function useSuppliers({ shop, admin, person, buy, sandbox, runJobs, pass }: Opened): Promise<void> {
  const buyer = await person("Agent", { cedis: 100 });
  succeeded(await setRoute(shop, admin, "MTN", ["datamart"]));
  await buy(buyer);
  await runJobs();
  await pass(5000);
  for (const fault of ["refuse", "garble"] as const) {
    sandbox.datamart.faults.set(fault);
    await buy(buyer);
    await runJobs();
  }
  sandbox.datamart.faults.clear();
  sandbox.datamart.balancePesewas = 0;
  await buy(buyer);
}

/** Its jobs are left waiting, as an upgrade would find them. */
async function chat({ shop, admin, person, chatOf, sandbox }: Opened): Promise<void> {
  await chatOf(admin);
  succeeded(await chooseAlerts(shop, admin, { [kindsFor(admin)[0]]: false }));
  succeeded(await startLinking(shop, (await person()).caller));
  const buyer = await chatOf(await person("Agent", { cedis: 50 }));
  await buyer.send("0200000011 telecel 5gb");
  await buyer.tap("Confirm");
  await buyer.send("/support When do you open?");
  sandbox.telegram.throttle(30);
  await buyer.send("/support");
}

async function keepAccounts({ shop, admin, person, clock, runJobs }: Opened) {
  const buyer = await person("Agent", { cedis: 20 });
  const forgetful = await person();
  await signIn(shop, { phone: forgetful.phone, password: "not the password" });
  // One e-mail is sent, and one is left waiting.
  succeeded(await requestReset(shop, forgetful.email));
  await runJobs(["email"]);
  succeeded(await requestReset(shop, forgetful.email));
  succeeded(await setStatus(shop, admin, (await person()).id, "Banned"));

  const staff = await person("Admin", { isOrdersOnly: true });
  const caller = succeeded(await identify(shop, staff.token));
  succeeded(await startTwoStepSetUp(shop, caller));
  const { uri } = await viewTwoStep(shop, caller);
  const code = URI.parse(uri).generate({ timestamp: clock.now });
  const [recoveryCode] = succeeded(await turnOnTwoStep(shop, caller, { currentPassword: password, code }));
  const { secret: apiKey } = succeeded(await createApiKey(shop, buyer.caller, "My site"));
  return {
    admin: { phone: admin.phone, password },
    buyer: { phone: buyer.phone, password, token: buyer.token, apiKey },
    staff: { phone: staff.phone, password, code: recoveryCode },
  };
}

async function registerAfa({ shop, person, buy }: Opened) {
  const details = { name: "Demo Person", phone: "0240000098", card: "GHA-000000000-0", location: "Accra" };
  const line = afaLine(shop, { offer: "AFA Registration", details: { ...details, dob: "1990-01-31" } });
  const { reference } = await buy(await person("Customer", { cedis: 15 }), succeeded(line));
  return { reference, details };
}
