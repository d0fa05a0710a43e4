import { Api } from "#tests/http";
import { insertUser } from "#tests/insert-user";
import { newPayer } from "#tests/payer-phone";
import { dayMs } from "#values/dates";
import type { LocalShop } from "../../../cli/local/start-shop";

/**
 * An agent with a store, a delivered sale, earnings, a pending payout and a pending order from her wallet.
 * Telecel has no supplier, so nothing moves by itself.
 */
export async function openBusyStore(shop: LocalShop) {
  const [agent, admin] = [await insertUser(shop, "Agent"), await insertUser(shop, "Admin")];
  const [own, admins, guest] = [agent.token, admin.token, undefined].map((token) => new Api(shop.url, token));
  const payer = newPayer(shop);
  const [receiver, customerPhone, payeePhone] = ["020", "020", "024"].map((to) => newPayer(shop, to).phone);
  const bundle = { network: "Telecel", offer: "50GB" };

  await own.put("/store", {
    slug: agent.username,
    name: "A busy store",
    prices: [{ ...bundle, price: 290 }],
  });
  const purchase = { ...bundle, receiver, payerPhone: payer.phone, store: agent.username };
  const { token: guestToken, reference: payment } = await guest.post("/guest/checkout", purchase);
  await payer.answer("approve");
  const { orderReference: sale } = await guest.get(`/guest/order/${guestToken}`);
  for (const status of ["processing", "completed"])
    await admins.put(`/order/update-status/${sale}`, { status });
  // The hold's setting is left alone, since other tests share the shop.
  const db = await shop.database();
  await db
    .prepare("update commissions set delivered_at = delivered_at - ? where order_reference = ?")
    .bind(365 * dayMs, sale)
    .run();

  const { password } = agent;
  const { _id: payout } = await own.post("/earnings/payouts", { amount: 20, phone: payeePhone, password });
  await own.post("/earnings/to-wallet", { amount: 25 });
  await own.post("/order/create", { network: "Telecel", offer: "5GB", receiver: customerPhone });
  const [{ reference: order }] = await own.get("/order/allorders");

  return {
    agent,
    guestToken,
    references: { sale, payment, payout, order },
    /** What only she, her guest or an admin may read. */
    details: { guestToken, payerPhone: payer.phone, receiver, customerPhone, payeePhone },
  };
}
