import { redirect } from "@remix-run/cloudflare";
import { useLoaderData } from "@remix-run/react";
import { Search, SearchX } from "lucide-react";
import type { ReactElement } from "react";
import { searchShop } from "#domain/office/search";
import { accessOf } from "../admin/layout/access.server";
import type { Access } from "../admin/layout/section";
import { type ResultGroup, resultGroups } from "../admin/search/result-groups";
import { ResultList } from "../admin/search/result-list";
import { SearchBox } from "../admin/search/search-box";
import { forStaff } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { EmptyState } from "../ui/empty-state";
import { Message } from "../ui/message";
import { PageHeader } from "../ui/page-header";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Search");

type Results = { text: string; access: Access; groups: ResultGroup[]; refusal: string | null };

export const loader = forStaff.loader(async ({ shop, admin, url }): Promise<Results> => {
  const text = url.searchParams.get("q")?.trim() ?? "";
  const page = { text, access: accessOf(admin) };
  const found = text === "" ? null : await searchShop(shop, admin, text);
  if (!found?.ok) return { ...page, groups: [], refusal: found?.message ?? null };

  const groups = resultGroups(found.value, text);
  const [first, second] = groups.flatMap(({ hits }) => hits);
  // The page of an unused code's user would not say why the search led there.
  const isRecord = found.value.isReference && found.value.openCodes.rows.length === 0;
  if (isRecord && first && !second) throw redirect(first.to);
  return { ...page, groups, refusal: null };
});

export default function SearchPage(): ReactElement {
  const { text, access, groups, refusal } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Search" />
      {/* A wider screen has the box in its top bar. */}
      <SearchBox key={text} text={text} autoFocus={text === ""} className="mb-4 md:hidden" />
      {refusal && <Message tone="danger">{refusal}</Message>}
      {!refusal && groups.length === 0 && (
        <EmptyState
          icon={text ? SearchX : Search}
          title={text ? "Nothing matches" : "What are you looking for?"}
        >
          {describeSearch(access)}
        </EmptyState>
      )}
      <div className="gap-4 lg:columns-2">
        {groups.map((group) => (
          <ResultList key={group.label} {...group} />
        ))}
      </div>
    </>
  );
}

function describeSearch({ isAdmin, looksUpMoney }: Access): string {
  if (isAdmin)
    return "Paste a whole reference, top-up code, transaction ID or phone number. Or type the start of a username, e-mail or store's name.";
  const records = looksUpMoney ? "an order, batch, top-up or payment" : "an order or batch";
  return `Paste the whole reference of ${records}, or a whole phone number or username.`;
}
