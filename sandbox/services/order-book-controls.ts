import { html } from "hono/html";
import { parseCedis, plainCedis } from "#values/money";
import { type DataNetwork, dataNetworks } from "#values/networks";
import { sizeOfOffer } from "#values/sizes";
import type { Html } from "../page";
import type { OrderBook } from "./order-book";

/** The words for each true-or-false field of a book that a person may switch. */
export type Switches<Book> = Partial<Record<keyof Book, string>>;

/** One form on a supplier's page. */
export interface Control {
  path: string;
  fields(): Html;
  /** Changes the book as the form says, or gives what is wrong with the form. */
  apply(typed: (field: string) => string): string | undefined;
}

const EVERY_SUPPLIERS_SWITCHES: Switches<OrderBook> = {
  failsPurchases: "Fail every purchase, and answer all other calls",
  failsDeliveries: "Take orders, and then fail to deliver them",
};

/** Those in `usual` are always in view. */
export function controlsOf<Book extends OrderBook>(
  book: Book,
  switches: Switches<Book>,
): { usual: Control[]; more: Control[] } {
  const labels = {
    ...EVERY_SUPPLIERS_SWITCHES,
    ...(book.hasWebhooks && { sendsWebhooks: "Send webhooks" }),
    ...switches,
  };
  // Only a supplier that has a number check minds MTN's list.
  const numbers = "failsNumberCheck" in switches ? [unlistedNumbers(book)] : [];
  return {
    usual: [balance(book), hold(book)],
    more: [switchboard(book, labels), rateLimit(book), price(book), ...numbers],
  };
}

function balance(book: OrderBook): Control {
  return {
    path: "/balance",
    fields: () => html`<label>New balance in cedis
        <input name="balance" inputmode="decimal" value="${plainCedis(book.balancePesewas)}" />
      </label>
      <button>Set balance</button>`,
    apply(typed) {
      const amount = /^0+(\.0*)?$/.test(typed("balance")) ? undefined : parseCedis(typed("balance"));
      if (amount && !amount.ok) return amount.message;
      book.balancePesewas = amount?.value ?? 0;
      return undefined;
    },
  };
}

function hold(book: OrderBook): Control {
  return {
    path: "/hold",
    fields: () => html`<button class="quiet" name="hold" value="${book.holdsDeliveries ? "no" : "yes"}">
        ${book.holdsDeliveries ? "Deliver again" : "Hold deliveries"}
      </button>`,
    apply(typed) {
      book.holdsDeliveries = typed("hold") === "yes";
      return undefined;
    },
  };
}

function switchboard(book: OrderBook, labels: object): Control {
  const checkbox = ([field, label]: [string, string]): Html =>
    html`<label class="check">
      <input type="checkbox" name="${field}" ${Reflect.get(book, field) ? "checked" : ""} /> ${label}
    </label>`;
  return {
    path: "/switches",
    fields: () => html`${Object.entries(labels).map(checkbox)}<button>Set switches</button>`,
    apply(typed) {
      for (const field of Object.keys(labels)) Reflect.set(book, field, typed(field) !== "");
      return undefined;
    },
  };
}

function rateLimit(book: OrderBook): Control {
  return {
    path: "/limit",
    fields: () => html`<label>Calls a minute (empty for no limit)
        <input name="calls" inputmode="numeric" value="${book.callsAMinute}" />
      </label>
      <button>Set limit</button>`,
    apply(typed) {
      if (!/^([1-9]\d{0,5})?$/.test(typed("calls")))
        return "Enter a whole number of calls, from 1 to 999999.";
      book.callsAMinute = Number(typed("calls")) || undefined;
      return undefined;
    },
  };
}

function price(book: OrderBook): Control {
  const priceLine = (network: DataNetwork): Html | string => {
    const listed = book.prices
      .listed(network)
      .map(({ gigabytes, pesewas }) => `${gigabytes}GB ${plainCedis(pesewas)}`);
    return listed.length > 0 ? html`<small class="line"><b>${network}:</b> ${listed.join(", ")}</small>` : "";
  };
  return {
    path: "/price",
    fields: () => html`<label>Network
        <select name="network">${dataNetworks.map((network) => html`<option>${network}</option>`)}</select>
      </label>
      <label>Size <input name="offer" placeholder="2GB" /></label>
      <label>Price in cedis (empty if not sold) <input name="price" inputmode="decimal" /></label>
      <button>Set price</button>
      ${dataNetworks.map(priceLine)}`,
    apply(typed) {
      const network = dataNetworks.find((one) => one === typed("network"));
      if (!network || !sizeOfOffer(typed("offer"))) return "Choose a network, and enter a size such as 2GB.";
      const amount = typed("price") === "" ? undefined : parseCedis(typed("price"));
      if (amount && !amount.ok) return amount.message;
      book.prices.set(network, typed("offer"), amount?.value ?? null);
      return undefined;
    },
  };
}

function unlistedNumbers(book: OrderBook): Control {
  return {
    path: "/unlisted",
    fields: () => html`<label>Numbers that are not on MTN's list
        <input name="numbers" value="${[...book.unlisted].join(" ")}" />
      </label>
      <button>Set numbers</button>`,
    apply(typed) {
      const numbers = typed("numbers")
        .split(/[\s,]+/)
        .filter(Boolean);
      if (!numbers.every((number) => /^0\d{9}$/.test(number)))
        return "Enter ten-digit numbers, with spaces between them.";
      book.unlisted.clear();
      for (const number of numbers) book.unlisted.add(number);
      return undefined;
    },
  };
}
