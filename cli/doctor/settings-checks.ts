import { settingsInUse } from "#domain/office/connections";
import { settingNames } from "../../server/env";
import { serviceDescriptions, serviceSettings } from "../../server/services";
import { callService } from "../../worker/providers/http";
import { CLOSED } from "../backup/closed-shop";
import { settingsProblem, unknownSettingNames } from "../check-settings";
import { liveSecretNames } from "../deploy/cloudflare";
import { isAnotherKey } from "../deploy/secrets";
import { LIVE_FOLDER } from "../target/live-folder";
import type { Target } from "../target/open-target";
import { savedConnectionsOf } from "../target/saved-connections";
import { type Finding, fault, fine, howToSet, note } from "./finding";

export async function checkSettings(target: Target): Promise<Finding[]> {
  const { settings, shop, isRemote } = target;
  const problem = settingsProblem(settings);
  const findings = problem ? [fault(problem, howToSet("the right values", isRemote))] : [];
  const strange = unknownSettingNames(settings);
  if (strange.length > 0)
    findings.push(fault(`The shop has no setting ${strange.join(", ")}.`, "Correct the spelling."));
  const live = isRemote ? await liveSecretNames() : [];
  // The other checks report a database that cannot be read.
  const rows = await savedConnectionsOf(target).catch(() => []);
  const inUse = rows.length > 0 ? settingsInUse(serviceDescriptions, settings, shop.vault, rows) : settings;
  findings.push(...costlyGaps((name) => Boolean(inUse[name]?.trim()) || live.includes(name)));
  if (isRemote) findings.push(...compareWithLive(settings, live));
  return findings.length > 0 ? findings : [fine("They are complete and well formed.")];
}

/** The settings without which a connected service runs, but badly. */
function costlyGaps(isSet: (name: string) => boolean): Finding[] {
  return serviceSettings.flatMap(({ name, keyName, costOfMissing }) =>
    costOfMissing && isSet(keyName) && !isSet(name)
      ? fault(
          `${name} is not set. ${costOfMissing}`,
          "Set it under Connections in the admin, as docs/connections.md says.",
        )
      : [],
  );
}

function compareWithLive(settings: Target["settings"], live: string[]): Finding[] {
  const findings: Finding[] = [];
  const putBack = `Put back your copy of ${LIVE_FOLDER}, or give DATA_KEY to deploy in --env-file.`;
  if (!settings.DATA_KEY)
    findings.push(
      fault("There is no copy of DATA_KEY here, and restoring into a new shop needs it.", putBack),
    );
  if (isAnotherKey(settings.DATA_KEY, live))
    findings.push(fault("The DATA_KEY here is not the live one.", putBack));
  if (live.includes(CLOSED))
    findings.push(
      fault(
        "The shop is closed for a restore.",
        'Run "restore" or "recover" again, or if nothing was rewound, "npx cedi-bundles pause --remote --undo".',
      ),
    );
  const unsent = settingNames.filter(
    (name) => (settings[name] || name === "SHOP_URL") && !live.includes(name),
  );
  if (unsent.length > 0)
    findings.push(fault(`The live shop lacks ${unsent.join(", ")}.`, 'Run "npx cedi-bundles deploy".'));
  const unseen = settingNames.filter((name) => name !== "DATA_KEY" && !settings[name] && live.includes(name));
  if (unseen.length > 0)
    findings.push(note(`Only Cloudflare has ${unseen.join(", ")}, which cannot be checked from here.`));
  return findings;
}

export async function checkAddress({ shop: { url }, isRemote }: Target): Promise<Finding[]> {
  if (!isRemote || !url) return [];
  const reply = await callService(fetch, { url: `${url}/api/health` });
  if (!reply.isLost && reply.status === 200) return [fine(`${url} answers.`)];
  return [
    fault(
      `${url} does not answer. ${reply.isLost ? reply.problem : `It gave HTTP ${reply.status}.`}`,
      "A new address takes some minutes. After that, run deploy again and read the Worker's logs at Cloudflare.",
    ),
  ];
}
