import type { ApprovalScope, FileChange } from "@opal/core";
import { useAction } from "@opal/mcp-kit/react";
import { type MouseEvent, useState } from "react";
import type { Overview, PendingRequest } from "../../overview.ts";
import { Command, Empty, Failure } from "../parts/notices.tsx";
import { Page } from "../parts/panes.tsx";
import { bridge } from "../server.ts";

type RequestProps<Kind> = { request: Extract<PendingRequest, { kind: Kind }> };

/** Escapes control and format characters, with which a command could hide or reorder a part of its text. */
const escapeInvisible = (text: string) =>
  text.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);

/** Formats a tool call's whole input, since the request's title may show only its beginning. */
function inputText(input: unknown): string {
  const show = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value, null, 2));
  if (typeof input !== "object" || !input) return show(input ?? "");
  return Object.entries(input)
    .map(([field, value]) => `${field}: ${show(value)}`)
    .join("\n");
}

const ACTION_WORDS: Record<FileChange["action"], string> = {
  create: "Creates the file",
  edit: "Edits the file",
  overwrite: "Overwrites the existing file",
  delete: "Deletes the file",
};
const SCOPE_WORDS: Record<ApprovalScope, string> = { session: "for this session", always: "always" };

/** Shows a command as a command and an edit as a diff. Any other call is shown by its input. */
function CallDetails({ request: { input, command, changes = [] } }: RequestProps<"permission">) {
  const wholeInput = escapeInvisible(inputText(input));
  if (command === undefined && !changes.length) return wholeInput && <pre>{wholeInput}</pre>;
  return (
    <>
      {command !== undefined && <pre>{escapeInvisible(command)}</pre>}
      {changes.map(({ action, path, diff }, index) => (
        <div key={index} className="change">
          <p>
            {ACTION_WORDS[action]} <code className="subject">{escapeInvisible(path)}</code>
          </p>
          {diff && <pre>{escapeInvisible(diff)}</pre>}
        </div>
      ))}
      {wholeInput && (
        <details>
          <summary>The call's whole input</summary>
          <code className="whole-input">{wholeInput}</code>
        </details>
      )}
    </>
  );
}

function Permission({ request }: RequestProps<"permission">) {
  const { id, agent, title, controlsOpal, scopes = [] } = request;
  const { run, pending, error } = useAction(bridge, "answer_permission");
  const [scope, setScope] = useState<ApprovalScope>();
  const [reason, setReason] = useState("");
  const allow = () => run({ agent: agent.id, requestId: id, decision: "allow", scope });
  const deny = () => run({ agent: agent.id, requestId: id, decision: "deny", reason: reason.trim() || undefined });
  return (
    <>
      {controlsOpal && (
        <p className="failure" role="alert">
          This call would control Opal. If you allow it, {agent.name} may be able to act as you and approve its own
          requests.
        </p>
      )}
      <code className="subject">{escapeInvisible(title)}</code>
      <CallDetails request={request} />
      <Failure error={error} />
      <div className="buttons">
        <button type="button" className="button primary" disabled={pending} onClick={allow}>
          Allow
        </button>
        {scopes.length > 0 && (
          <select
            className="button"
            aria-label="For how long"
            value={scope ?? ""}
            onChange={({ target }) => setScope(scopes.find((each) => each === target.value))}
          >
            <option value="">once</option>
            {scopes.map((each) => (
              <option key={each} value={each}>
                {SCOPE_WORDS[each]}
              </option>
            ))}
          </select>
        )}
        <button type="button" className="button" disabled={pending} onClick={deny}>
          Deny
        </button>
        <input
          className="reason"
          aria-label="Reason for a denial"
          placeholder="Why not? (optional)"
          value={reason}
          onChange={({ target }) => setReason(target.value)}
        />
      </div>
    </>
  );
}

function Questions({ request: { id, agent, title, questions } }: RequestProps<"question">) {
  const { run, pending, error } = useAction(bridge, "answer_question");
  const [given, setGiven] = useState<Record<number, string>>({});
  const answers = questions.map((_, at) => given[at] ?? "");
  const ready = !pending && answers.length > 0 && answers.every((answer) => answer.trim());
  const answer = (answers: string[]) => run({ agent: agent.id, requestId: id, answers });
  return (
    <>
      {!questions.length && <p className="text">{title}</p>}
      {questions.map(({ text, options }, at) => (
        <div key={text} className="question">
          <p className="text">{text}</p>
          <div className="buttons">
            {options.map(({ label, description }) => (
              <button
                key={label}
                type="button"
                className="button"
                title={description}
                aria-pressed={answers[at] === label}
                onClick={() => setGiven({ ...given, [at]: label })}
              >
                {label}
              </button>
            ))}
          </div>
          <input
            aria-label={text}
            placeholder="Your answer"
            value={answers[at]}
            onChange={({ target }) => setGiven({ ...given, [at]: target.value })}
            onKeyDown={({ key }) => key === "Enter" && ready && answer(answers)}
          />
        </div>
      ))}
      <Failure error={error} />
      <div className="buttons">
        <button type="button" className="button primary" disabled={!ready} onClick={() => answer(answers)}>
          Answer
        </button>
        <button type="button" className="button" disabled={pending} onClick={() => answer([])}>
          Decline
        </button>
      </div>
    </>
  );
}

/** Ignores the second click of a double click, which would land on the next request once the answered one has gone. */
function singleClicksOnly(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}

const HEADINGS = { permission: "asks for permission", question: "has a question", elsewhere: "is waiting" };

export function RequestCard({ request, state }: { request: PendingRequest; state: Overview }) {
  const { kind, agent, title, deadlineAt } = request;
  return (
    <article
      className="card request"
      aria-label={`Request of ${agent.name}`}
      data-row
      tabIndex={-1}
      onClickCapture={singleClicksOnly}
    >
      <header>
        <span className="grow">
          <strong>{agent.name}</strong> {HEADINGS[kind]}
        </span>
        {deadlineAt && (
          <time dateTime={deadlineAt}>until {new Date(deadlineAt).toLocaleTimeString([], { timeStyle: "short" })}</time>
        )}
      </header>
      {request.kind === "permission" && <Permission request={request} />}
      {request.kind === "question" && <Questions request={request} />}
      {kind === "elsewhere" && title && <code className="subject">{escapeInvisible(title)}</code>}
      {request.kind === "elsewhere" && (
        <p className="aside">
          Answer {request.host && `on ${request.host}, `}in its own terminal
          {(request.host || !state.bridge) && (
            <>
              {" "}
              or, if it has none, in <Command>opal ui</Command>
            </>
          )}
          .
        </p>
      )}
    </article>
  );
}

export function Requests({ state }: { state: Overview }) {
  return (
    <Page title="Requests">
      {!state.requests.length && (
        <Empty icon="Requests" title="Nothing waits for you">
          When an agent needs a permission or an answer, it asks here.
        </Empty>
      )}
      {state.requests.map((request) => (
        <RequestCard key={request.id} request={request} state={state} />
      ))}
    </Page>
  );
}
