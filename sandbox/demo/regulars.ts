import { assert } from "#values/assert";
import type { DataNetwork } from "#values/networks";

type Regular = { customer: string; receiver: string };

/** The customers whom the demo Agent names in her lists. They take turns, so that none buys twice in a day. */
export class Regulars {
  readonly #queues: Record<DataNetwork, Regular[]> = {
    MTN: [
      { customer: "Auntie Esi", receiver: "0240000071" },
      { customer: "Kwame Boateng", receiver: "0240000072" },
      { customer: "Yaw the barber", receiver: "0240000073" },
      { customer: "Abena Owusu", receiver: "0240000074" },
    ],
    Telecel: [
      { customer: "Mr Tetteh", receiver: "0200000075" },
      { customer: "Fuseini", receiver: "0200000076" },
      { customer: "Naa Adjeley", receiver: "0200000077" },
    ],
    AirtelTigo: [
      { customer: "Selorm", receiver: "0270000078" },
      { customer: "Madam Grace", receiver: "0270000079" },
      { customer: "Kojo Appiah", receiver: "0270000080" },
    ],
  };

  next(network: DataNetwork): Regular {
    const queue = this.#queues[network];
    const regular = queue.shift();
    assert(regular, "each network has a regular");
    queue.push(regular);
    return regular;
  }
}
