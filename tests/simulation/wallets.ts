import type { CommandMessage, Wallets } from "#domain/kernel";
import { WalletQueue } from "#domain/money/wallet";
import { Instance } from "./instance";
import type { World } from "./world";

/** Each wallet's objects. There should be one, but a deploy can leave two running, and either can die. */
export class WalletObjects implements Wallets {
  readonly #running = new Map<string, { instance: Instance; queue: WalletQueue }[]>();

  constructor(private readonly world: World) {}

  run(userId: string, command: CommandMessage) {
    const { world } = this;
    const running = this.#running.get(userId) ?? [];
    this.#running.set(userId, running);
    if (running.length === 0 || (running.length === 1 && world.strikes("wallet overlaps", 10))) {
      const instance = new Instance(world);
      running.push({
        instance,
        queue: new WalletQueue(
          () => instance.shop,
          userId,
          () => {},
        ),
      });
    }
    if (world.strikes("wallet restarts", 25)) {
      const kill = () => running.shift()?.instance.kill();
      world.clock.detach(world.clock.sleep(world.chance.below(80)).then(kill));
    }
    const { instance, queue } = world.chance.pick(running);
    return instance.run(() => queue.run(command));
  }
}
