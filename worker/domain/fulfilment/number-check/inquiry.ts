import { suppliersInLine } from "#domain/fulfilment/delivery";
import { connectedSuppliers, type SupplierName, supplierOf } from "#domain/fulfilment/suppliers";
import { read, type Shop } from "#domain/kernel";
import { groupBy } from "#values/group-by";
import { type Answer, knownAnswers } from "./answers";
import { askSupplier, type Question } from "./ask-supplier";
import { type Finding, followRoute } from "./verdict";

/** An MTN bundle. Its size decides which suppliers may get it. */
export type Bundle = { receiver: string; sizeMb: number | null };

/** Gathers answers about some bundles' numbers. `find` may be called at any point, and uses those so far. */
export class Inquiry {
  #routes = new Map<number | null, { supplier: SupplierName }[]>();
  readonly #answers = new Map<string, Answer["isListed"]>();

  constructor(
    private readonly shop: Shop,
    private readonly buyerId: string,
    private readonly bundles: readonly Bundle[],
  ) {}

  async run(): Promise<void> {
    const { shop, bundles } = this;
    const checkers = connectedSuppliers(shop).filter((name) => supplierOf(shop, name)?.numberCheck);
    if (bundles.length === 0 || checkers.length === 0) return;
    const { routes, answers } = await read(shop.db, {
      routes: suppliersInLine(shop, "MTN", [...new Set(bundles.map(({ sizeMb }) => sizeMb))]),
      answers: knownAnswers(shop, checkers, [...new Set(bundles.map(({ receiver }) => receiver))]),
    });
    this.#routes = groupBy(routes, ({ sizeMb }) => sizeMb);
    this.#note(answers);

    // One supplier at a time, since its answers decide what the next is asked.
    for (let question = this.#nextQuestion(); question; question = this.#nextQuestion()) {
      const { supplier, receivers } = question;
      this.#note(receivers.map((receiver) => ({ supplier, receiver, isListed: null })));
      await askSupplier(shop, this.buyerId, question, (heard) => this.#note(heard));
    }
  }

  find({ receiver, sizeMb }: Bundle): Finding {
    const route = this.#routes.get(sizeMb)?.map(({ supplier }) => supplier) ?? [];
    return followRoute(this.shop, route, (supplier) => this.#answers.get(`${supplier} ${receiver}`));
  }

  #nextQuestion(): Question | undefined {
    const unasked = this.bundles.flatMap((bundle) => {
      const { toAsk } = this.find(bundle);
      return toAsk && !this.#answers.has(`${toAsk.supplier} ${bundle.receiver}`)
        ? { ...toAsk, ...bundle }
        : [];
    });
    const [first] = unasked;
    if (!first) return undefined;
    const receivers = unasked.flatMap(({ supplier, receiver }) =>
      supplier === first.supplier ? receiver : [],
    );
    return { supplier: first.supplier, check: first.check, receivers: [...new Set(receivers)] };
  }

  #note(answers: readonly Answer[]): void {
    for (const { supplier, receiver, isListed } of answers)
      this.#answers.set(`${supplier} ${receiver}`, isListed);
  }
}
