// Fills in the summary as the buyer chooses, so that the form can pay at once. Without this script the form
// states no price, and the shop answers it with a page to confirm.
import { cardFee } from "#values/card-fee";
import { formatCedis, plainCedis } from "#values/money";
import type { DataNetwork } from "#values/networks";
import { formatPhone, parsePhone, prefixWarning } from "#values/phone";
import { sendFormsOnce } from "./send-once";

/** The page waits this long before it moves, or the second half of a double tap would choose another bundle. */
const doubleTapMs = 400;

const form = document.getElementById("buy") as HTMLFormElement;
const field = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;

function summarize(): void {
  const network = field("network").value as DataNetwork;
  const bundle = form.querySelector<HTMLInputElement>(`[name=offer${network}]:checked`);
  const price = Number(bundle?.dataset.price);
  const fee = cardFee(price, Number(field("cardFee").dataset.rate));
  const total = bundle ? formatCedis(price + fee) : "";
  const receiver = parsePhone(field("receiver").value);
  show("warning", (receiver.ok && prefixWarning(receiver.value, network)) || "");
  show("pay", `Pay ${total}`);
  field("price").value = bundle ? plainCedis(price) : "";
  (document.getElementById("summary") as HTMLElement).hidden = !bundle;
  if (!bundle) return;
  field("cardFee").value = plainCedis(fee);
  showPhone("to", field("receiver").value);
  showPhone("from", field("payerPhone").value.trim() || field("receiver").value);
  show("bundle", `${network} ${bundle.value}`);
  show("fee", formatCedis(fee));
  show("sum", total);
}

function showPhone(id: string, typed: string): void {
  const phone = parsePhone(typed);
  show(id, phone.ok ? formatPhone(phone.value) : "…");
}

function show(id: string, text: string): void {
  const element = document.getElementById(id);
  // Setting the same text again would make a screen reader repeat it.
  if (element && element.textContent !== text) element.textContent = text;
}

// After Back, a browser puts the choices back only once the page has loaded.
for (const type of ["input", "change", "pageshow"]) addEventListener(type, summarize);
summarize();
// On a phone the number's field can be far below the bundle that was tapped. A key press does not move the page.
addEventListener("click", ({ target }) => {
  if ((target as Element).closest(".bundles label"))
    setTimeout(() => field("receiver").scrollIntoView({ block: "nearest", behavior: "smooth" }), doubleTapMs);
});
sendFormsOnce();
