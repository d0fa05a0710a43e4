import { Fragment, type ReactElement } from "react";
import { formatCedis } from "#values/money";
import type { Refusal } from "#values/result";
import { Message } from "../layout/parts";
import { bundlesOf, type Choice, findBundle } from "./choice";
import type { Shelf } from "./storefront.server";

type Props = { shelves: Shelf[]; choice: Choice; refusal: Refusal | undefined };

/** Every network's bundles are in the page, and the stylesheet shows those of the network that is ticked. */
export function BundleChoice({ shelves, choice, refusal }: Props): ReactElement {
  const shown =
    shelves.find(({ network }) => network === choice.network) ??
    shelves.find((shelf) => bundlesOf(shelf).length > 0) ??
    shelves[0];
  const chosen = findBundle(shelves, choice);
  const isGone = choice.offer !== "" && !chosen;
  const error = isGone ? "That bundle is not on sale now. Choose another." : "Choose a bundle.";
  return (
    <fieldset className="networks" aria-label="Network">
      {shelves.map((shelf) => (
        <Fragment key={shelf.network}>
          <input
            type="radio"
            name="network"
            id={idOf(shelf)}
            value={shelf.network}
            defaultChecked={shelf === shown}
          />
          <label htmlFor={idOf(shelf)}>{shelf.network}</label>
        </Fragment>
      ))}
      {shelves.map((shelf) => (
        <fieldset key={shelf.network} className={`shelf ${idOf(shelf)}`}>
          <legend>{`${shelf.network} bundles`}</legend>
          {shelf === shown && (isGone || refusal?.field === "offer") && (
            <Message tone="danger">{error}</Message>
          )}
          <Bundles shelf={shelf} chosenId={chosen?.id} />
          <ShelfNotices shelf={shelf} />
        </fieldset>
      ))}
    </fieldset>
  );
}

function Bundles({ shelf, chosenId }: { shelf: Shelf; chosenId: string | undefined }): ReactElement {
  const bundles = bundlesOf(shelf);
  if (bundles.length === 0) return <Message tone="warning">Out of stock for now.</Message>;
  return (
    <div className="bundles">
      {bundles.map(({ id, offer, pricePesewas }, place) => (
        <div key={id}>
          <input
            type="radio"
            name={`offer${shelf.network}`}
            id={idOf(shelf) + place}
            value={offer}
            data-price={pricePesewas}
            defaultChecked={id === chosenId}
          />
          <label htmlFor={idOf(shelf) + place}>
            {offer} <small>{formatCedis(pricePesewas)}</small>
          </label>
        </div>
      ))}
    </div>
  );
}

/** A usual delivery time is a quiet line, and a delay or a pause is a warning. */
export function ShelfNotices({ shelf: { delivery, note } }: { shelf: Shelf }): ReactElement {
  return (
    <>
      {note && <small>{note}</small>}
      {delivery?.state === "usual" && <small>{delivery.message}</small>}
      {delivery && delivery.state !== "usual" && <Message tone="warning">{delivery.message}</Message>}
    </>
  );
}

/** As buying.css names the network. */
function idOf({ network }: Shelf): string {
  return network.toLowerCase();
}
