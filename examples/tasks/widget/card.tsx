import { useAction } from "opal-agents/widget/react";
import { type FormEvent, useState } from "react";
import type { Task } from "../app.ts";
import { bridge } from "./bridge.ts";

export const STATUSES = { todo: "To do", in_progress: "In progress", done: "Done" };

export function Card({ task, version }: { task: Task; version: number }) {
  const update = useAction(bridge, "update_task");
  const remove = useAction(bridge, "delete_task");
  // An edit remembers the version at which it began, so that it cannot overwrite a change that the user has not seen.
  const [draft, setDraft] = useState<{ title: string; expectedVersion: number }>();
  const failed = [update, remove].find(({ error }) => error);
  const seen = { id: task.id, expectedVersion: version };

  async function save(event: FormEvent) {
    event.preventDefault();
    if (await update.run({ id: task.id, ...draft })) setDraft(undefined);
  }

  async function settle(keepMine: boolean) {
    if (keepMine && !(await failed?.retry())) return;
    failed?.reset();
    setDraft(undefined);
  }

  return (
    <article>
      {draft ? (
        <form onSubmit={save}>
          <input
            aria-label="Title"
            required
            maxLength={200}
            value={draft.title}
            onChange={(event) => setDraft({ ...draft, title: event.target.value })}
          />
          <button type="submit">Save</button>
        </form>
      ) : (
        <h3>{task.title}</h3>
      )}
      {task.description && <p>{task.description}</p>}
      {failed?.error?.code === "VERSION_CONFLICT" ? (
        <div role="alert">
          <p>The board changed meanwhile. This task is now “{task.title}”.</p>
          <button type="button" onClick={() => settle(true)}>
            Apply mine
          </button>
          <button type="button" onClick={() => settle(false)}>
            Keep theirs
          </button>
        </div>
      ) : (
        failed && <p role="alert">{failed.error?.message}</p>
      )}
      <footer>
        <select
          aria-label="Status"
          value={task.status}
          onChange={(event) => update.run({ ...seen, status: event.target.value as Task["status"] })}
        >
          {Object.entries(STATUSES).map(([status, label]) => (
            <option key={status} value={status}>
              {label}
            </option>
          ))}
        </select>
        <button
          type="button"
          onClick={() => setDraft(draft ? undefined : { title: task.title, expectedVersion: version })}
        >
          {draft ? "Cancel" : "Edit"}
        </button>
        <button type="button" onClick={() => remove.run(seen)}>
          Delete
        </button>
      </footer>
    </article>
  );
}
