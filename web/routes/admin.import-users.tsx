import { redirect } from "@remix-run/cloudflare";
import { useActionData, useLoaderData } from "@remix-run/react";
import { type ReactElement, useEffect } from "react";
import { z } from "zod";
import { countWelcomes, sendWelcomeTexts, type Welcomes } from "#domain/messaging/messages";
import { checkFile, discardImport, getImportPage, mapWords, startImport } from "#domain/office/user-import";
import type { Result } from "#values/result";
import { ChooseFile } from "../admin/import-users/choose-file";
import { DryRunView } from "../admin/import-users/dry-run-view";
import { ImportDone, ImportProgress } from "../admin/import-users/import-progress";
import { WelcomeCard } from "../admin/import-users/welcome-card";
import { valueOrErrorPage } from "../http/refusal.server";
import { type AdminPost, forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { useRefresh } from "../live/use-refresh";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Import users");

const path = "/admin/import-users";

export const loader = forAdmins.loader(async ({ shop, admin }) =>
  valueOrErrorPage(await getImportPage(shop, admin)),
);

const schema = z.discriminatedUnion("intent", [
  // A file field that is left empty arrives as text.
  z.object({ intent: z.literal("check"), file: z.instanceof(File).catch(new File([], "")) }),
  z
    .object({
      intent: z.literal("map"),
      id: z.string(),
      column: z.array(z.enum(["level", "status"])),
      word: z.array(z.string()),
    })
    .catchall(z.string()),
  z.object({ intent: z.enum(["start", "discard"]), id: z.string() }),
  // Without the count that the owner agreed to, the people are only counted.
  z.object({ intent: z.literal("welcome"), count: z.coerce.number().int().optional() }),
]);

export const action = forAdmins.action(schema, async (post) => {
  const done = await act(post);
  if (!done.ok) return post.refuse(done);
  if (done.value) return { counted: done.value };
  return post.input.intent === "welcome"
    ? post.finish(path, "The welcome links are on their way.")
    : redirect(path, 303);
});

async function act({ shop, admin, input }: AdminPost<typeof schema>): Promise<Result<Welcomes | null>> {
  switch (input.intent) {
    case "check":
      return checkFile(shop, admin, {
        name: input.file.name,
        bytes: new Uint8Array(await input.file.arrayBuffer()),
      });
    case "map": {
      const mapping = input.column.map((column, at) => ({
        column,
        word: input.word[at] ?? "",
        choice: input[`choice${at}`] ?? "",
      }));
      return mapWords(shop, admin, input.id, mapping);
    }
    case "start":
      return startImport(shop, admin, input.id);
    case "discard":
      return discardImport(shop, admin, input.id);
    case "welcome":
      return input.count === undefined
        ? countWelcomes(shop, admin)
        : sendWelcomeTexts(shop, admin, input.count);
  }
}

export default function ImportUsers(): ReactElement {
  const { current, welcomes } = useLoaderData<typeof loader>();
  const counted = useActionData<{ counted?: Welcomes }>()?.counted;
  const state = current?.state;
  const refresh = useRefresh();
  // Each load brings new objects, and so asks for the next while there is progress to show.
  useEffect(() => {
    if (current?.state === "running") refresh(1500);
    else if (!welcomes.isPartial && welcomes.waiting > 0) refresh(10_000);
  }, [current, welcomes, refresh]);
  return (
    <>
      <PageHeader
        title="Import users"
        description="Bring people, balances and debts over from another shop."
      />
      <div className="flex max-w-3xl flex-col gap-4">
        {current?.state === "checked" && (
          <DryRunView key={current.id} id={current.id} dryRun={current.dryRun} />
        )}
        {current?.state === "running" && <ImportProgress current={current} />}
        {current?.state === "done" && <ImportDone current={current} />}
        {state !== "running" && <WelcomeCard welcomes={counted ?? welcomes} />}
        {state !== "running" && <ChooseFile isFirst={!current} />}
      </div>
    </>
  );
}
