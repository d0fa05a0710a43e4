import { type ChildProcess, spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Account } from "#tests/insert-user";
import { packageRoot } from "../../cli/package-root";

export interface Sent {
  kind: string;
  key: string;
  caller: Account;
  /** Method and path, such as `POST /order/create`. */
  call: string;
  body: object | undefined;
  reply?: unknown;
  /** When the shop was found dead, the last time that a kill took this request's reply. */
  cutAt?: number;
}

/** The fields of the API's replies that a trade reads. */
type Reply = { _id: string; totalAmount: number; orders: Reply[] };
type Life = { process: ChildProcess; url?: string; ended: Promise<number>; isKilled: boolean };

const cli = JSON.stringify(pathToFileURL(join(packageRoot, "dist/cli.js")).href);

/** The built shop in a process group of its own, and a client that retries whatever a kill cuts off. */
export class KillableShop {
  readonly sent: Sent[] = [];
  private readonly events = new EventEmitter().setMaxListeners(0);
  private life: Life | undefined;

  constructor(private readonly dataDir: string) {}

  async start(): Promise<void> {
    const args = JSON.stringify(["start", "--port", "0", "--data", this.dataDir]);
    const script = `import(${cli}).then(({ main }) => main(${args}))`;
    const child = spawn(process.execPath, ["-e", script], { detached: true });
    const life: Life = { process: child, ended: once(child, "close").then(Date.now), isKilled: false };
    this.life = life;
    life.url = await new Promise<string>((resolve, reject) => {
      let output = "";
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (text) => {
          output += text;
          const [, url] = /running at (\S+)\n/.exec(output) ?? [];
          if (url) resolve(url);
        });
      }
      life.ended.then(() => reject(new Error(`The shop ended early:\n${output}`)));
    });
    this.events.emit("started");
  }

  async kill(): Promise<void> {
    const { life } = this;
    if (!life?.process.pid || life.isKilled || life.process.exitCode !== null) return;
    life.isKilled = true;
    process.kill(-life.process.pid, "SIGKILL");
    await life.ended;
  }

  /** Waits for so many more replies. */
  async replies(count: number): Promise<void> {
    for (let seen = 0; seen < count; seen++) await once(this.events, "reply");
  }

  async send(kind: string, caller: Account, call: string, body?: object): Promise<Reply> {
    const sent: Sent = { kind, key: `${kind}-${this.sent.length}`, caller, call, body };
    this.sent.push(sent);
    const reply = await this.deliver(sent);
    sent.reply = reply;
    return reply;
  }

  /** Sends it under its key until it is answered. Any failure but a kill's is thrown. */
  async deliver(sent: Sent): Promise<Reply> {
    const [method, path] = sent.call.split(" ");
    const headers = {
      Authorization: `Bearer ${sent.caller.token}`,
      "Content-Type": "application/json",
      "Idempotency-Key": sent.key,
    };
    for (;;) {
      while (!this.life?.url || this.life.isKilled) await once(this.events, "started");
      const { life } = this;
      const answer = await fetch(`${life.url}/api${path}`, {
        method,
        headers,
        body: JSON.stringify(sent.body),
      })
        .then(async (response) => ({ status: response.status, text: await response.text() }))
        .catch((error) => (life.isKilled ? undefined : Promise.reject(error)));
      if (!answer) {
        sent.cutAt = await life.ended;
        continue;
      }
      if (answer.status >= 300) throw new Error(`${sent.call} answered ${answer.status}: ${answer.text}`);
      this.events.emit("reply");
      return JSON.parse(answer.text);
    }
  }
}
