import { sandboxValues } from "./settings";

/** One customer's account at a stand-in. Its key with `-rotated` after it opens it too, as a newly made key would. */
export class Account {
  /** The key that called last, with which the service signs its webhooks. */
  key: string;
  readonly #keys: string[];

  constructor(key: string) {
    this.key = key;
    this.#keys = [key, `${key}-rotated`];
  }

  /** Whether a header's value is one of its keys, after `scheme`. */
  admits(header: string | undefined, scheme = ""): boolean {
    const key = this.#keys.find((one) => header === scheme + one);
    this.key = key ?? this.key;
    return key !== undefined;
  }

  isNamedIn(headers: Headers): boolean {
    return [...headers.values()].some((value) => this.#keys.includes(value.replace(/^Bearer /, "")));
  }
}

const otherKey = (name: string): { other: string } => ({ other: `${sandboxValues(name).key}-other` });

/** The keys of a stand-in's further accounts, by the account's name. Each knows nothing of the usual one. */
export function furtherKeys(name: string): Record<string, string> {
  if (name === "paystack") return { ...otherKey(name), live: "sk_live_sandbox" };
  return ["datamart", "hubnet", "bundleportal", "supply"].includes(name) ? otherKey(name) : {};
}
