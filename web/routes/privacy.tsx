import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import { identityKeptDays } from "#values/identity";
import { pageTitle, useRootData } from "../layout/root-data";
import { guestPrivacy } from "../public-pages/guest-privacy";
import { PublicPage } from "../public-pages/public-page";
import { Card } from "../ui/card";

export const meta = pageTitle("Privacy");

const SECTIONS = {
  "What we keep, and why": [
    "Your username, phone number and e-mail address, to run your account. We cannot open one without them. Your first and last name are optional. Your password is stored only as a hash, which we cannot read.",
    "Your orders, the numbers that you buy for, your top-ups and each change to your wallet, to deliver bundles and account for your money. They stay in the shop's books.",
    "The network's text for a mobile-money payment to us, with the payer's name and number, to match it to a top-up. Your Telegram name and chat, if you link them, and the kind of device that you sign in on.",
    "If you are an agent: the names that you give your customers in an order, your store and its prices, and the numbers that your earnings are paid to.",
  ],
  "Buying without an account": guestPrivacy,
  "AFA registration": [
    "To register a number we ask for details of its owner, including their full name, Ghana Card number and date of birth. Without them it cannot be registered. If you register someone else, tell them this and get their agreement first.",
    `The card number and date of birth are stored encrypted, and are erased ${identityKeptDays} days after the order ends. We never ask for a photograph of the card.`,
  ],
  "Who receives it": [
    "The shop's admins see accounts and orders. Our supplier and the network get the number and bundle of an order, and the details of an AFA registration.",
    "Payment and messaging services get what they need to take a payment or to send you a message. The shop is hosted by Cloudflare, on servers outside Ghana.",
  ],
  Cookies: [
    "One keeps you signed in until midnight, two remember how your last session ended, one carries a message to the next page, one stops a list from being paid for twice, one holds an AFA registration, encrypted, for up to half an hour, and one saves your data by remembering that you have our styles. None is for advertising or tracking.",
    "Your cart is kept in this browser, and is erased when you sign out or someone else signs in.",
  ],
};

export default function Privacy(): ReactElement {
  return (
    <PublicPage title="Privacy" description={`How ${useRootData().shopName} handles your personal data.`}>
      <div className="flex flex-col gap-3">
        {Object.entries(SECTIONS).map(([title, paragraphs]) => (
          <Card key={title} title={title}>
            {paragraphs.map((text) => (
              <p key={text} className="mt-3">
                {text}
              </p>
            ))}
          </Card>
        ))}
        <Card title="Your rights">
          <p>
            Under Ghana's Data Protection Act, 2012 (Act 843) you may ask to see your data and to have it
            corrected. Change your details on your profile, or{" "}
            <Link to="/support" className="link underline">
              contact us
            </Link>
            . You may also complain to the Data Protection Commission.
          </p>
        </Card>
      </div>
    </PublicPage>
  );
}
