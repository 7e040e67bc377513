import { newCredential } from "@opal/client";
import { isExcluded } from "@opal/core";
import { serially } from "../timing/pacing.ts";
import { Conversation, type ConversationContext } from "./conversation.ts";
import { retire } from "./membership.ts";
import type { Shell, ShellItem } from "./protocol.ts";

/** Keeps the directory in step with T3's list of conversations, for as long as one connection lasts. */
export class Roster {
  readonly #context: ConversationContext;
  readonly #folders = new Map<string, string>();
  readonly #shells = new Map<string, Shell>();
  readonly #present = new Map<string, Conversation>();
  readonly #enqueue = serially();
  #closed = false;

  constructor(context: ConversationContext) {
    this.#context = context;
  }

  get size(): number {
    return this.#present.size;
  }

  apply(items: ShellItem[]): Promise<void> {
    return this.#enqueue(() => this.#align(new Set(items.flatMap((item) => this.#note(item)))));
  }

  /** Closes every conversation. Their agents are then offline, and their mail waits. */
  close(): Promise<unknown> {
    this.#closed = true;
    return this.#enqueue(() => Promise.all([...this.#present.values()].map((each) => each.close())));
  }

  /** Records an item, and returns the ids of the conversations that it affects. */
  #note(item: ShellItem): string[] {
    switch (item.kind) {
      case "snapshot":
        if (item.resolvedRepositoryIdentityRoots) return [];
        this.#shells.clear();
        for (const { id, workspaceRoot } of item.snapshot.projects) this.#folders.set(id, workspaceRoot);
        for (const shell of item.snapshot.threads) this.#shells.set(shell.id, shell);
        return [...Object.keys(this.#context.installation.state.members), ...this.#shells.keys()];
      case "project.updated":
        this.#folders.set(item.project.id, item.project.workspaceRoot);
        return [...this.#shells.keys()];
      case "project.removed":
        this.#folders.delete(item.projectId);
        return [...this.#shells.keys()];
      case "thread.updated":
        this.#shells.set(item.thread.id, item.thread);
        return [item.thread.id];
      case "thread.removed":
        this.#shells.delete(item.threadId);
        return [item.threadId];
    }
  }

  /** Returns the conversation's folder, or undefined if the conversation should not be an agent. */
  #folderOf(shell: Shell | undefined): string | undefined {
    if (!shell || shell.archivedAt || shell.deletedAt || shell.lineage.relationshipToParent === "subagent") return;
    const root = this.#folders.get(shell.projectId);
    if (!root) return;
    const config = this.#context.services.config();
    const cwd = shell.worktreePath ?? root;
    return isExcluded(config, root) || isExcluded(config, cwd) ? undefined : cwd;
  }

  async #align(threadIds: Set<string>): Promise<void> {
    const { services, installation, connection } = this.#context;
    const { members } = installation.state;
    const joining = [];
    for (const id of threadIds) {
      if (this.#closed) return;
      const [shell, conversation] = [this.#shells.get(id), this.#present.get(id)];
      const cwd = this.#folderOf(shell);
      if (shell && conversation && cwd === members[id]?.cwd) {
        conversation.update(shell);
        continue;
      }
      await conversation?.close();
      this.#present.delete(id);
      if (shell && cwd) {
        const member = { credential: newCredential(), ...members[id], cwd };
        members[id] = member;
        joining.push({ member, shell });
      } else await retire(services, installation, id, connection);
    }
    // A credential is on disk before the broker knows it, or a crash would leave an agent that nobody can retire.
    if (joining.length) await installation.save();
    for (const { member, shell } of joining) {
      if (this.#closed) return;
      const conversation = new Conversation(this.#context, member, shell);
      this.#present.set(shell.id, conversation);
      await conversation.open();
    }
  }
}
