import { describe, expect, test } from "vitest";
import { cancelOrder, moveOrder } from "#domain/selling/orders";
import { openDelivery } from "#tests/open-delivery";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";
import { takenVersionOf } from "#values/holders";
import { setPaused, setRoute } from "../routes/routing";
import { takeByHand } from "./actions";
import { getDeliveryDetails } from "./delivery-details";
import { giveBack, previewGiveBack } from "./give-back";
import { applyMove, previewDeliveryMove } from "./moves";

test("orders accepted by a supplier that never reports are completed in bulk, and no other held order is", async () => {
  const t = await openDelivery("supply");
  const { shop, admin } = t;
  const accepted = [await t.send(), await t.send()];
  t.supplier.faults.set("drop", 1);
  const unknown = await t.send();
  succeeded(await setRoute(shop, admin, "MTN", ["hubnet"]));
  t.sandbox.hubnet.holdsDeliveries = true;
  const reported = await t.send();
  succeeded(await setRoute(shop, admin, "MTN", []));
  const taken = await t.send();
  succeeded(await takeByHand(shop, admin, [taken.reference]));
  await t.pass(minuteMs);
  const references = [...accepted, unknown, reported, taken].map(({ reference }) => reference);
  const skipped = [
    { reference: unknown.reference },
    { reference: reported.reference, refusal: { code: "may_still_deliver" } },
  ];

  const preview = (choice) => previewDeliveryMove(shop, admin, choice, "completed");
  expect(succeeded(await preview({ references }))).toMatchObject({
    movable: [{}, {}, {}],
    skipped,
    suppliers: ["Supply service", "Supply service"],
  });
  expect(succeeded(await preview({ lot: accepted[0].lot })).movable).toHaveLength(1);
  for (const _tap of [1, 2]) {
    const done = await applyMove(shop, admin, references, { status: "completed", idempotencyKey: "form" });
    expect(succeeded(done)).toMatchObject({ moved: Array(3).fill({ status: "completed" }), skipped });
  }

  expect(await t.states(accepted[0])).toEqual(["delivered"]);
  expect(await applyMove(shop, t.buyer, references, { status: "completed" })).toMatchObject({
    code: "forbidden",
  });
  await t.expectBalancedBooks();
});

describe("an order that is processed while it is queued", () => {
  async function openTaken() {
    const t = await openDelivery();
    const { shop, admin } = t;
    const order = await t.buy(t.buyer);
    const references = [order.reference];
    const preview = succeeded(await previewDeliveryMove(shop, admin, { references }, "processing"));
    const { moved } = succeeded(await applyMove(shop, admin, references, { status: "processing" }));
    await t.runJobs();
    const undo = async () => succeeded(await giveBack(shop, admin, moved.map(takenVersionOf)));
    return { ...t, order, references, preview, undo };
  }

  test("is taken from its supplier, and is bought once when two admins give it back", async () => {
    const t = await openTaken();
    expect(t.preview.suppliers).toEqual(["DataMart"]);
    expect(t.purchases()).toEqual([]);
    expect(succeeded(await previewGiveBack(t.shop, t.admin, { lot: t.order.lot })).movable).toHaveLength(1);

    const both = await Promise.all([t.undo(), t.undo()]);

    expect(both.flatMap(({ moved }) => moved)).toMatchObject([{ status: "processing", holderKind: null }]);
    expect(await cancelOrder(t.shop, t.buyer, t.order.reference)).toMatchObject({ ok: false });
    await t.pass(2 * minuteMs, 2);
    expect(await t.current(t.order)).toMatchObject({ status: "completed" });
    expect(t.purchases()).toHaveLength(1);
    expect(await t.sql("select 1 from audit_log where deed like 'gave order % back%'")).toHaveLength(1);
    await t.expectBalancedBooks();
  });

  test("is not freed by a stale form once it has been taken again", async () => {
    const t = await openTaken();
    await t.undo();
    succeeded(await takeByHand(t.shop, t.admin, t.references));
    expect((await t.undo()).skipped).toMatchObject([
      { refusal: { message: expect.stringContaining("changed") } },
    ]);
    await t.pass(minuteMs);
    expect(t.purchases()).toEqual([]);
  });

  test("cannot be given back by its buyer, or to a route with no supplier", async () => {
    const t = await openTaken();
    expect(await giveBack(t.shop, t.buyer, t.references)).toMatchObject({ code: "forbidden" });
    succeeded(await setRoute(t.shop, t.admin, "MTN", []));
    expect((await t.undo()).moved).toEqual([]);
  });
});

test("an order that was taken by force is not given back while its supplier may deliver it", async () => {
  const t = await openDelivery("supply");
  t.supplier.faults.set("drop", 1);
  const { reference } = await t.send();
  const taken = succeeded(await moveOrder(t.shop, t.admin, reference, { status: "processing", force: true }));
  const { skipped } = succeeded(await giveBack(t.shop, t.admin, [takenVersionOf(taken)]));
  expect(skipped).toMatchObject([{ refusal: { code: "may_still_deliver" } }]);
});

test("an order's details say who was passed over and why it waits, and give only an Admin the charge", async () => {
  const t = await openDelivery();
  const { shop, admin } = t;
  succeeded(await setRoute(shop, admin, "MTN", ["datamart", "hubnet"]));
  const sent = await t.send();
  const staff = await t.person("Admin", { isOrdersOnly: true });
  const detailsOf = async ({ reference }, viewer = admin) =>
    succeeded(await getDeliveryDetails(shop, viewer, reference));
  expect((await detailsOf(sent)).attempts).toMatchObject([{ chargePesewas: 400 }]);
  expect((await detailsOf(sent, staff)).attempts).toMatchObject([{ chargePesewas: null }]);

  await t.sql("insert or replace into supplier_holds (supplier, needed_pesewas) values ('datamart', 400)");
  succeeded(await setPaused(shop, admin, "MTN", true));
  expect((await detailsOf(await t.send())).queue).toEqual({
    supplierLabel: "Hubnet",
    reasons: ["DataMart is out of funds.", "Sending is paused for MTN."],
    routeLabels: ["DataMart", "Hubnet"],
  });
});
