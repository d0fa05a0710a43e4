import { afa, type DataNetwork, dataNetworks, findNetwork } from "#values/networks";
import { networkOfPrefix, parsePhone } from "#values/phone";
import { invalid, ok, type Result } from "#values/result";
import { cleanLine } from "#values/text";

/** Who pays, as it was typed. A blank field is the same as none. */
export interface PayerChoice {
  payerPhone?: string | undefined;
  /** For a ported number, whose prefix names the wrong network. */
  payerNetwork?: string | undefined;
}

export interface Payer {
  payerPhone: string;
  payerNetwork: DataNetwork;
}

/** `usual.phone` pays unless another number is chosen. `usual.network` serves for a prefix that no network has. */
export function parsePayer(
  choice: PayerChoice,
  usual: { phone: string; network?: string | undefined },
): Result<Payer> {
  const phone = parsePhone(cleanLine(choice.payerPhone ?? "") || usual.phone, "payerPhone");
  if (!phone.ok) return phone;
  const named = cleanLine(choice.payerNetwork ?? "") || networkOfPrefix(phone.value) || usual.network;
  const network = findNetwork(named ?? "");
  if (network && network !== afa) return ok({ payerPhone: phone.value, payerNetwork: network });
  return invalid("payerNetwork", `Choose the network of the number that pays: ${dataNetworks.join(", ")}.`);
}
