import { Download } from "lucide-react";
import type { ReactElement } from "react";
import type { StoreDetails } from "#domain/selling/stores";
import { buttonClasses } from "../ui/button";
import { Card } from "../ui/card";
import { ShareButtons } from "../ui/share-buttons";

type Props = { store: StoreDetails; qrImage: string; priceList: string };

const LINK_BUTTON = buttonClasses({ variant: "secondary", size: "small" });

export function ShareCard({ store, qrImage, priceList }: Props): ReactElement {
  return (
    <Card title="Share">
      <a href={store.url} className="link -mt-2 block py-2.5 wrap-anywhere">
        {store.url}
      </a>
      <WaysToSend what="your link" text={store.url} message={`Buy data from ${store.name}: ${store.url}`} />

      <h3 className="mt-6 mb-2 text-sm font-medium">Your price list</h3>
      <WaysToSend what="your price list" text={priceList} message={priceList} />
      <details>
        <summary className="link cursor-pointer py-3 text-sm">See the text</summary>
        <p className="rounded-xl bg-sunken p-3 text-sm whitespace-pre-line wrap-anywhere">{priceList}</p>
      </details>

      <h3 className="mt-3 mb-2 text-sm font-medium">Your QR code</h3>
      <div className="flex flex-wrap items-center gap-3">
        <img
          src={qrImage}
          alt="QR code of your link"
          width={144}
          height={144}
          className="rounded-xl border border-line"
        />
        <a href={qrImage} download={`${store.slug}-qr-code.png`} className={LINK_BUTTON}>
          <Download size={16} />
          Download
        </a>
      </div>
      <p className="mt-1.5 text-sm text-muted">
        Print it, or put it on your status. A phone's camera opens your store from it.
      </p>
    </Card>
  );
}

function WaysToSend({ what, text, message }: { what: string; text: string; message: string }): ReactElement {
  return (
    <div className="flex flex-wrap gap-2">
      <a
        href={`https://wa.me/?text=${encodeURIComponent(message)}`}
        target="_blank"
        rel="noreferrer"
        aria-label={`Send ${what} by WhatsApp`}
        className={LINK_BUTTON}
      >
        WhatsApp
      </a>
      <ShareButtons text={text} what={what} />
    </div>
  );
}
