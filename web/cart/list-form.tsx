import type { ReactElement } from "react";
import { plainCedis } from "#values/money";
import { dataNetworks } from "#values/networks";
import { ScriptsField } from "../buying/pay-buttons";
import type { Failure } from "../forms/failure";
import { Form, SubmitButton } from "../forms/form";
import { previewStamp } from "../forms/previewed";
import { Card } from "../ui/card";
import { Field, Select, Textarea } from "../ui/field";
import { useHydrated } from "../ui/use-hydrated";
import { type CartView, packRows } from "./cart-view";
import { CartFields, LIST_FORM } from "./payment";
import type { StoredCart } from "./stored-cart";
import { UnsentList } from "./unsent-list";

type Props = { view: CartView | null; stored: StoredCart | null; failure: Failure | null };

/** With scripts a list joins the rows on the screen. Without them it comes back as text, to be corrected and sent again. */
export function ListForm({ view, stored, failure }: Props): ReactElement {
  const hydrated = useHydrated();
  const typed = hydrated ? null : view?.typed;
  return (
    <Card title={typed ? "Your list" : view ? "More orders" : undefined}>
      <Form
        key={typed ? "returned" : "fresh"}
        id={LIST_FORM}
        intent="add"
        encType="multipart/form-data"
        fields={["list", "file"]}
        failure={failure}
        resetOnSuccess
        // The total and any problems appear above this form.
        onReset={() => window.scrollTo(0, 0)}
        replace
      >
        <ScriptsField />
        <UnsentList />
        {view && stored && <CartFields cartKey={stored.key} rows={stored.rows} />}
        {view && typed && (
          <>
            <input type="hidden" name="previewed" value={previewStamp(typed)} />
            <input type="hidden" name="rows" value={packRows(view.rows)} />
            <input type="hidden" name="total" value={plainCedis(view.totalPesewas)} />
          </>
        )}
        <Textarea
          name="list"
          label="Paste orders"
          rows={3}
          // Never undefined, or a reset would bring back the text that was last refused.
          defaultValue={typed?.list ?? ""}
          placeholder={"0241234567 5GB\nAma 020 123 4567 - 10 gig"}
          hint="One order a line, straight from a chat or a spreadsheet. Up to 2,000."
          spellCheck={false}
        />
        <Field
          name="file"
          type="file"
          label="Or attach a file (CSV, .xlsx, text)"
          className="[&_input]:py-3 [&_input]:file:mr-3 [&_input]:file:font-semibold [&_input]:file:text-accent"
        />
        <Select
          name="network"
          label="Network, where the list names none"
          defaultValue={typed?.network}
          options={dataNetworks}
        >
          <option value="">By number</option>
        </Select>
        <SubmitButton variant={view ? "soft" : "primary"}>
          {view && hydrated ? "Add to cart" : "Check list"}
        </SubmitButton>
      </Form>
    </Card>
  );
}
