import type { Call } from "./call.ts";
import { findHandle, handleOf, inOrder, isWorking, listHandles, namedHandle, unknownHandle } from "./handles.ts";
import type { Result } from "./replies.ts";
import { stateOf } from "./state.ts";

export function status(call: Call): Result {
  const handle = call.parameters.text("handle") ?? call.session.handle;
  if (!handle) return { status: "ok", handles: listHandles(call).map((resident) => stateOf(call, resident)) };
  const resident = findHandle(call, handle);
  return resident ? { status: "ok", handle, state: stateOf(call, resident) } : unknownHandle(handle);
}

function forget({ session }: Call, handle: string): void {
  if (session.handle === handle) session.handle = undefined;
}

export function close(call: Call): Promise<Result> {
  const handle = namedHandle(call);
  return inOrder(call, handle, async () => {
    forget(call, handle);
    const resident = findHandle(call, handle);
    if (!resident) return { status: "not_found", handle };
    const state = stateOf(call, resident);
    await call.roster.close(resident);
    return { status: "closed", handle, state };
  });
}

export async function sweep(call: Call): Promise<Result> {
  const maxIdleMs = call.parameters.number("maxIdleSeconds", 0, 0, 86_400) * 1000 || Infinity;
  const stopped: object[] = [];
  const kept: object[] = [];
  async function closeIfExpired(handle: string): Promise<void> {
    const resident = findHandle(call, handle);
    if (!resident) return;
    const state = stateOf(call, resident);
    const idle = state.idleMs > Math.min(state.ttlMs, maxIdleMs);
    // Opal's idle timer stops a program even while a client polls. Such a program does not count as dead.
    const dead = !state.alive && resident.idleMs < state.ttlMs;
    if (isWorking(resident) || !(idle || dead)) return void kept.push(state);
    await call.roster.close(resident);
    forget(call, handle);
    stopped.push({ handle, reason: idle ? "idle" : "dead", idleMs: state.idleMs, state });
  }
  const handles = listHandles(call).map(handleOf);
  await Promise.all(handles.map((handle) => inOrder(call, handle, () => closeIfExpired(handle))));
  return { status: "ok", stopped, kept };
}
