import { defineApp, z } from "opal-agents/kit";

const status = z.enum(["todo", "in_progress", "done"]);
const fields = z.object({ title: z.string().trim().min(1).max(200), description: z.string().max(4000), status });
const task = fields.extend({ id: z.string(), createdAt: z.string(), updatedAt: z.string() });
const taskId = z.object({ id: z.string().min(1).describe("The task's id") });

export type Task = z.output<typeof task>;

export default defineApp({
  id: "tasks",
  name: "Tasks",
  description: "A task board that the user and their agents share.",
  version: "0.1.0",
  collections: { tasks: task },
  actions: (action) => ({
    list_tasks: action({
      title: "List tasks",
      description: "All tasks, or those with one status.",
      readOnly: true,
      input: z.object({ status: status.optional() }),
      output: z.object({ tasks: z.array(task), count: z.int() }),
      run(input, { state }) {
        const tasks = state.tasks.list().filter((each) => !input.status || each.status === input.status);
        return { tasks, count: tasks.length };
      },
    }),
    create_task: action({
      title: "Create a task",
      description: "Add a task to the board.",
      input: fields.extend({ description: fields.shape.description.default(""), status: status.default("todo") }),
      output: z.object({ task }),
      run: (input, { state, now }) => ({
        task: state.tasks.put({ ...input, id: crypto.randomUUID(), createdAt: now, updatedAt: now }),
      }),
    }),
    update_task: action({
      title: "Update a task",
      description: "Change a task's title, description or status.",
      idempotent: true,
      input: fields.partial().extend(taskId.shape),
      output: z.object({ task }),
      run: (input, { state, now }) => ({
        task: state.tasks.put({ ...state.tasks.get(input.id), ...input, updatedAt: now }),
      }),
    }),
    delete_task: action({
      title: "Delete a task",
      description: "Remove a task for good.",
      destructive: true,
      input: taskId,
      output: z.object({ deletedTask: task }),
      run: ({ id }, { state }) => ({ deletedTask: state.tasks.remove(id) }),
    }),
  }),
});
