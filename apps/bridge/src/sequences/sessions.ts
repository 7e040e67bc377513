import { randomUUID } from "node:crypto";

// The cookie is not called JSESSIONID: cookies ignore ports, so it would replace that of a local Convertigo engine.
const COOKIE = "opal_session";
const TIMEOUT_MS = 600_000;
const MAX_SESSIONS = 10_000;

/** The values that a client with cookies does not have to repeat in each call. */
export interface Session {
  id: string;
  usedAt: number;
  handle?: string | undefined;
  conversationId?: string | undefined;
}

export class Sessions {
  readonly #now: () => number;
  /** The sessions, with the least recently used first. */
  readonly #kept = new Map<string, Session>();

  constructor(now: () => number) {
    this.#now = now;
  }

  open(cookies = ""): Session {
    const usedAt = this.#now();
    for (const old of this.#kept.values()) {
      if (usedAt - old.usedAt <= TIMEOUT_MS && this.#kept.size <= MAX_SESSIONS) break;
      this.#kept.delete(old.id);
    }
    const [, id = ""] = new RegExp(`(?:^|;)\\s*${COOKIE}=([\\w-]+)`).exec(cookies) ?? [];
    return this.#kept.get(id) ?? { id: randomUUID(), usedAt };
  }

  /** Returns the `Set-Cookie` header, if there is something to remember. */
  keep(session: Session): string | undefined {
    this.#kept.delete(session.id);
    if (!session.handle && !session.conversationId) return undefined;
    session.usedAt = this.#now();
    this.#kept.set(session.id, session);
    return `${COOKIE}=${session.id}; Path=/convertigo; HttpOnly; SameSite=Strict`;
  }
}
