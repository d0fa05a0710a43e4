import { connectedSuppliers, supplierPort } from "#domain/fulfilment/suppliers";
import type { Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { takesCards } from "#domain/selling/checkout";
import { connectionPath } from "#values/connections";
import { formatCedis, plainCedis } from "#values/money";
import { afa, bundleName } from "#values/networks";
import { setupPages } from "#values/setup";
import { describeRoutes, proposeRoutes } from "./propose-routes";
import type { SetupState } from "./state";

export interface SetupStep {
  title: string;
  why: string;
  isDone: boolean;
  /** Where it is done. There is none while it waits for an earlier step. */
  links: { label: string; to: string }[];
  /** The routes that one tap would save, in words. */
  proposal?: string;
}

/** What a first delivered order needs, in order. */
export function neededSteps(shop: Shop, admin: User, state: SetupState): SetupStep[] {
  return [
    supplierStep(shop, state),
    {
      title: "Add your prices",
      why: "Paste the list that you send your customers, with your costs if you know them. Until then nothing is on sale.",
      isDone: state.onSale.length > 0,
      links: [{ label: "Paste a price list", to: setupPages.prices }],
    },
    routeStep(shop, state),
    {
      title: "Say where customers pay",
      why: "They fill their wallets by sending mobile money to your number.",
      isDone: state.info.momoPhoneNumber !== "" || takesCards(shop),
      links: [{ label: "Give your MoMo number", to: `${setupPages.payees}#accounts` }],
    },
    walletStep(admin, state),
    orderStep(state),
  ];
}

function supplierStep(shop: Shop, { routes }: SetupState): SetupStep {
  // One that is switched on by its address cannot be connected from the admin.
  const choices = supplierPort.services(shop).filter(({ enabledBy }) => !enabledBy);
  return {
    title: "Connect a supplier",
    why: "It delivers each order, day and night. You need an account there, with some money in it, and its API key.",
    isDone: connectedSuppliers(shop).length > 0 || routes.length > 0,
    links: [
      ...choices.map(({ name, label }) => ({ label, to: connectionPath(name) })),
      { label: "I deliver by hand", to: `${setupPages.routes}?edit=route&network=MTN` },
    ],
  };
}

function routeStep(shop: Shop, state: SetupState): SetupStep {
  const routes = proposeRoutes(shop, state);
  const step = {
    title: "Choose who delivers",
    why: "Your bundles are matched to the supplier's by size. Without a route, each order waits for you.",
    isDone: state.onSale.length > 0 && routes.length === 0,
  };
  if (routes.length === 0) return { ...step, links: [] };
  return {
    ...step,
    proposal: describeRoutes(shop, routes),
    links: [{ label: "Choose others", to: setupPages.routes }],
  };
}

function walletStep(admin: User, { trial, openOrders, deliveredOrders }: SetupState): SetupStep {
  const step = {
    title: "Credit your own wallet",
    why: "It pays for a test order. You send no money: only your supplier charges you.",
  };
  if (openOrders + deliveredOrders > 0) return { ...step, isDone: true, links: [] };
  if (!trial) return { ...step, isDone: false, links: [] };
  const shortPesewas = trial.pricePesewas + admin.debtPesewas - admin.balancePesewas;
  const to = `/admin/users/${admin.id}?direction=credit&amount=${plainCedis(shortPesewas)}`;
  return {
    ...step,
    isDone: shortPesewas <= 0,
    links: [{ label: `Credit ${formatCedis(shortPesewas)}`, to }],
  };
}

function orderStep({ trial, openOrders, deliveredOrders }: SetupState): SetupStep {
  const step = { title: "Deliver a first order", isDone: deliveredOrders > 0 };
  if (openOrders > 0) {
    const why = trial?.isByHand
      ? "It is placed, and waits for you. Send the bundle, then tap Process and Complete."
      : "It is placed, and this ticks itself once it arrives. If it stays open, its page says why.";
    return { ...step, why, links: [{ label: "See the order", to: "/admin/orders" }] };
  }
  const why = "Buy a small bundle for your own number, as a customer would. Then tap Admin to come back.";
  if (!trial) return { ...step, why, links: [] };
  const page = trial.network === afa ? "afa" : trial.network.toLowerCase();
  const to = `/home/buy/${page}?${new URLSearchParams({ offer: trial.offer })}`;
  return { ...step, why, links: [{ label: `Buy ${bundleName(trial)}`, to }] };
}
