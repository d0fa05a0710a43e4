import { afa, type DataNetwork, dataNetworks, type Network } from "./networks";
import { invalid, ok, type Result } from "./result";
import { cleanLine } from "./text";

/** Reads a Ghanaian mobile number in any usual spelling as its ten national digits. */
export function parsePhone(typed: string, field = "phone"): Result<string> {
  const text = cleanLine(typed).normalize("NFKC");
  if (text === "") return invalid(field, "Enter a phone number.");
  if (/[^\d +().\p{Pd}]/u.test(text)) {
    return invalid(field, "A phone number has only digits, such as 024 000 0001.");
  }
  const phone = nationalDigits(text.replace(/\D/g, ""));
  if (phone.length !== 10) {
    return invalid(field, `A phone number has 10 digits, and this one has ${phone.length}.`);
  }
  if (!/^0[25]/.test(phone)) return invalid(field, "A Ghanaian mobile number starts with 02 or 05.");
  return ok(phone);
}

function nationalDigits(digits: string): string {
  const international = /^(?:00)?2330?([1-9]\d{7,})$/.exec(digits);
  if (international) return `0${international[1]}`;
  return /^[1-9]\d{8}$/.test(digits) ? `0${digits}` : digits;
}

/** `024 000 0001`: easier to check by eye before paying. */
export function formatPhone(phone: string): string {
  return `${phone.slice(0, 3)} ${phone.slice(3, 6)} ${phone.slice(6)}`;
}

const prefixes: Record<DataNetwork, string[]> = {
  MTN: ["024", "025", "053", "054", "055", "059"],
  Telecel: ["020", "050"],
  AirtelTigo: ["023", "026", "027", "056", "057"],
};

/** The network that first issued a number. Numbers are ported, so this is only a hint. */
export function networkOfPrefix(phone: string): DataNetwork | undefined {
  return dataNetworks.find((network) => prefixes[network].includes(phone.slice(0, 3)));
}

export function prefixWarning(phone: string, network: Network): string | undefined {
  const wanted = network === afa ? "MTN" : network;
  const issuer = networkOfPrefix(phone);
  if (issuer === wanted) return undefined;
  const usual = issuer ? `usually on ${issuer}` : `not usually on ${wanted}`;
  return `Numbers that start with ${phone.slice(0, 3)} are ${usual}. Go on only if this one is on ${wanted}.`;
}
