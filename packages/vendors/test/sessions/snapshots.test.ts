import { rmSync } from "node:fs";
import { join } from "node:path";
import { findSession, snapshotSession } from "@opal/session";
import { expect } from "vitest";
import { builtInFormats } from "../../src/formats.ts";
import { header, ID, jsonl, message, test } from "./fixtures.ts";

const REVERT_ID = "0198c0de-0000-7000-8000-000000000002";
const rollout = (ids) => `.codex/sessions/2025/03/04/rollout-2025-03-04T05-06-07-${ids}.jsonl`;

test("the snapshot of a reverted thread holds what it kept, and reports a base that was lost", async ({ home }) => {
  const lost = { thread_id: "0198c0de-0000-7000-8000-000000000000", end_byte_offset: 9 };
  const kept = jsonl([header({ history_base: lost }), message("user", "kept")]);
  home.save(kept + jsonl([message("user", "reverted")]), rollout(ID));
  const history_base = { thread_id: ID, end_byte_offset: kept.length };
  home.save([header({ history_base }), message("user", "new")], rollout(`${ID}_${REVERT_ID}`));

  const snapshot = await snapshotSession(findSession(ID, home.env, builtInFormats), home.path, builtInFormats);
  rmSync(join(home.path, ".codex"), { recursive: true });
  expect(await home.translate(snapshot, "claude")).toMatchObject({
    said: ["user: kept", "user: new"],
    lost: { missing_history: 1 },
  });
});
