import { randomUUID } from "node:crypto";
import { brokerOperations } from "@opal/client";
import { OpalError } from "@opal/core";
import type { AgentRecord, ArtifactRecord, BrokerStore } from "@opal/store";
import { implement } from "../context.ts";
import { projectOf } from "../directory/listing.ts";
import { fragmentOf } from "../ledger/fragments.ts";
import { visibleProject } from "../observation/journal.ts";

const MAX_VERSIONS_EACH = 1000;

function describe(artifact: ArtifactRecord) {
  const { id, version, authorId, authorName, kind, title, source, reason, bytes, sha256, publishedAt } = artifact;
  return {
    ref: `${id}@${version}`,
    author: { id: authorId, name: authorName },
    kind,
    title,
    source: source ?? undefined,
    reason: reason ?? undefined,
    bytes,
    sha256,
    publishedAt: new Date(publishedAt).toISOString(),
  };
}

function find(store: BrokerStore, caller: AgentRecord, ref: string): ArtifactRecord {
  const [id = "", version] = ref.split("@");
  const artifact = store.artifacts.find(visibleProject(caller), id, Number(version));
  if (artifact) return artifact;
  throw new OpalError("not_found", `There is no artifact ${ref} for you to read.`, {
    hint: "It may be another project's, or past the retention. `opal artifact list` shows this project's.",
  });
}

function findRevisable(store: BrokerStore, caller: AgentRecord, ref: string): ArtifactRecord {
  const artifact = find(store, caller, ref);
  const { id, version, latestVersion, authorId, authorName } = artifact;
  if (authorId !== caller.id)
    throw new OpalError("forbidden", `Only ${authorName} can add a version.`, { hint: "Publish your own." });
  if (version === latestVersion) return artifact;
  throw new OpalError("conflict", `${ref} is not the latest version.`, { hint: `Build on ${id}@${latestVersion}.` });
}

export const artifactPublish = implement(brokerOperations.artifactPublish, ({ store, peer }, { id, ...content }) => {
  const { caller } = peer;
  const { ref, text, title, kind, source = null, reason = null } = content;
  return store.write(() =>
    store.replays.once({ scope: caller.id, operation: "artifactPublish", id }, content, () => {
      const earlier = ref === undefined ? undefined : findRevisable(store, caller, ref);
      if (store.artifacts.countBy(caller.id) >= MAX_VERSIONS_EACH) {
        throw new OpalError("capacity_exceeded", `You have ${MAX_VERSIONS_EACH} versions of artifacts.`, {
          hint: "The oldest go when their retention ends.",
        });
      }
      const artifact = {
        id: earlier?.id ?? randomUUID(),
        version: (earlier?.version ?? 0) + 1,
        authorId: caller.id,
        project: earlier?.project ?? projectOf(peer) ?? "",
        title,
        source,
        reason,
        kind: kind ?? earlier?.kind ?? "text",
      };
      store.artifacts.add(artifact, text);
      return describe(find(store, caller, `${artifact.id}@${artifact.version}`));
    }),
  );
});

export const artifactRead = implement(brokerOperations.artifactRead, ({ store, peer }, { ref, offset }) => {
  const artifact = find(store, peer.caller, ref);
  return {
    ...describe(artifact),
    ...fragmentOf(store.artifacts.contentOf(artifact), offset),
    latestRef: `${artifact.id}@${artifact.latestVersion}`,
  };
});

export const artifactList = implement(brokerOperations.artifactList, ({ store, peer }, { limit }) => {
  const found = store.artifacts.list(visibleProject(peer.caller), limit + 1);
  return { artifacts: found.slice(0, limit).map(describe), more: found.length > limit };
});
