import { type SupplierInLine, suppliersInLine } from "#domain/fulfilment/delivery";
import { connectedSuppliers, supplierOf } from "#domain/fulfilment/suppliers";
import { read, type Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { catalogQuery, toCatalog } from "#domain/selling/catalog";
import { type OrderLine, priceLine } from "#domain/selling/orders";
import { sizeOfOffer } from "#values/sizes";
import { type Answer, knownAnswers } from "./answers";
import { askSupplier, type Question } from "./ask-supplier";
import { type Finding, followRoute } from "./verdict";

/**
 * Gathers answers about the numbers of some MTN lines, whose receivers are already parsed. `find` may be
 * called at any point, and uses the answers so far.
 */
export class Inquiry {
  /** By offer, since its size and price decide which suppliers may get an order. */
  readonly #routes = new Map<string, SupplierInLine[]>();
  readonly #answers = new Map<string, Answer>();

  constructor(
    private readonly shop: Shop,
    private readonly buyer: User,
    private readonly lines: readonly OrderLine[],
  ) {}

  async run(): Promise<void> {
    await this.#readKnown();
    // One supplier at a time, since its answers decide what the next is asked.
    for (let question = this.#nextQuestion(); question; question = this.#nextQuestion()) {
      const { supplier, receivers } = question;
      this.#note(receivers.map((receiver) => ({ supplier, receiver, isListed: null, isAwaited: false })));
      await askSupplier(this.shop, this.buyer.id, question, (heard) => this.#note(heard));
    }
  }

  find({ offer, receiver }: OrderLine): Finding {
    const route = this.#routes.get(offer) ?? [];
    return followRoute(
      this.shop,
      route,
      (supplier) => this.#answers.get(`${supplier} ${receiver}`)?.isListed,
    );
  }

  /** Whether an earlier preview's call, which is still out, may yet decide one of the lines. */
  awaitsEarlierCall(): boolean {
    return this.lines.some((line) => {
      const { toAsk } = this.find(line);
      return toAsk && this.#answers.get(`${toAsk.supplier} ${line.receiver}`)?.isAwaited;
    });
  }

  async #readKnown(): Promise<void> {
    const { shop, buyer, lines } = this;
    const checkers = connectedSuppliers(shop).filter((name) => supplierOf(shop, name)?.numberCheck);
    if (lines.length === 0 || checkers.length === 0) return;
    const found = await read(shop.db, {
      catalog: catalogQuery(shop.db),
      stops: suppliersInLine(shop, "MTN", [...new Set(lines.map(({ offer }) => sizeOfOffer(offer)))]),
      answers: knownAnswers(shop, checkers, [...new Set(lines.map(({ receiver }) => receiver))]),
    });
    this.#note(found.answers);
    const catalog = toCatalog(found.catalog);
    for (const [offer, line] of new Map(lines.map((one) => [one.offer, one]))) {
      const priced = priceLine(catalog, buyer, line);
      if (!priced.ok) continue;
      const { sizeMb, pricePesewas } = priced.value;
      const route = found.stops.filter(
        (stop) => stop.sizeMb === sizeMb && stop.minPricePesewas <= pricePesewas,
      );
      this.#routes.set(offer, route);
    }
  }

  #nextQuestion(): Question | undefined {
    const unasked = this.lines.flatMap((line) => {
      const { toAsk } = this.find(line);
      const { receiver } = line;
      return toAsk && !this.#answers.has(`${toAsk.supplier} ${receiver}`) ? { ...toAsk, receiver } : [];
    });
    const [first] = unasked;
    if (!first) return undefined;
    const { supplier, check } = first;
    const receivers = unasked.filter((one) => one.supplier === supplier).map(({ receiver }) => receiver);
    return { supplier, check, receivers: [...new Set(receivers)] };
  }

  #note(answers: readonly Answer[]): void {
    for (const answer of answers) this.#answers.set(`${answer.supplier} ${answer.receiver}`, answer);
  }
}
