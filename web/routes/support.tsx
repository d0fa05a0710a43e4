import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { getSupportMenu } from "#domain/messaging/telegram";
import { pageTitle } from "../layout/root-data";
import { PublicPage } from "../public-pages/public-page";
import { SupportLinks } from "../public-pages/support-links";
import { Card } from "../ui/card";

export const meta = pageTitle("Support");

export async function loader({ context }: LoaderFunctionArgs) {
  return { support: (await getSupportMenu(context.shop)).support };
}

export default function Support(): ReactElement {
  return (
    <PublicPage
      title="Support"
      description="Quote the reference of your order or top-up. Never share your password or mobile-money PIN."
    >
      <Card>
        <SupportLinks entries={useLoaderData<typeof loader>().support} />
      </Card>
    </PublicPage>
  );
}
