import { guestPrivacy } from "../../public-pages/guest-privacy";
import type { Brand } from "../layout/brand";
import type { GuestPage } from "../layout/document";
import { ButtonLink } from "../layout/parts";

/** The part of `/privacy` that concerns a guest, without its scripts and without leaving a store. */
export function privacyPage(brand: Brand): GuestPage {
  const body = (
    <>
      <h1>Privacy</h1>
      <div className="card">
        <h2>{`How ${brand.seller} handles your data`}</h2>
        {guestPrivacy.map((text) => (
          <p key={text}>{text}</p>
        ))}
        <p>
          The shop is hosted by Cloudflare, on servers outside Ghana. Under Ghana's Data Protection Act, 2012
          (Act 843) you may ask to see your data and to have it corrected. You may also complain to the Data
          Protection Commission.
        </p>
      </div>
      <ButtonLink href={brand.path}>Buy data</ButtonLink>
    </>
  );
  return { brand, title: "Privacy", body };
}
