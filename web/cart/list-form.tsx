import type { ReactElement } from "react";
import { dataNetworks } from "#values/networks";
import type { Failure } from "../failure";
import { ScriptsField } from "../shop/pay-buttons";
import { Field, Select, Textarea } from "../ui/field";
import { Form, SubmitButton } from "../ui/form";
import { useHydrated } from "../ui/use-hydrated";
import type { CartView } from "./cart-view";
import { CartFields } from "./payment";

const MAX_FILE_BYTES = 1024 * 1024;

type Props = { view: CartView | null; failure: Failure | null };

/** With scripts a list joins the cart. Without them it comes back as text, to be corrected and sent again. */
export function ListForm({ view, failure }: Props): ReactElement {
  const hydrated = useHydrated();
  const typed = hydrated ? null : view?.typed;
  return (
    <Form
      key={typed ? "returned" : "fresh"}
      intent="add"
      encType="multipart/form-data"
      fields={["list", "file"]}
      failure={failure}
      noValidate={false}
      resetOnSuccess
      // The total and any problems appear above this form.
      onReset={() => window.scrollTo(0, 0)}
      replace
    >
      <ScriptsField />
      {view && hydrated && <CartFields cartKey={view.key} rows={view.rows} />}
      <Textarea
        name="list"
        label="Paste orders"
        rows={3}
        defaultValue={typed?.list}
        placeholder={"0241234567 5GB\nAma 020 123 4567 - 10 gig"}
        hint="One order a line, straight from a chat or a spreadsheet. Up to 2,000."
        spellCheck={false}
      />
      <Field
        name="file"
        type="file"
        label="Or attach a file (CSV, .xlsx, text)"
        className="[&_input]:py-3 [&_input]:file:mr-3 [&_input]:file:font-semibold [&_input]:file:text-accent"
        // Refused here, so that a large file is not sent over a slow network only to be refused.
        onChange={({ target }) =>
          target.setCustomValidity(
            (target.files?.[0]?.size ?? 0) > MAX_FILE_BYTES ? "A list can be at most 1 MB." : "",
          )
        }
      />
      <Select name="network" label="Network, where the list names none" defaultValue={typed?.network}>
        <option value="">By number</option>
        {dataNetworks.map((network) => (
          <option key={network}>{network}</option>
        ))}
      </Select>
      <SubmitButton variant={view ? "soft" : "primary"}>
        {view && hydrated ? "Add to cart" : "Check list"}
      </SubmitButton>
    </Form>
  );
}
