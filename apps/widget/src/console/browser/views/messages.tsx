import { useAction } from "@opal/mcp-kit/react";
import type { ResultOf } from "@opal/mcp-kit/widget";
import { useState } from "react";
import type { ConsoleApp } from "../../app.ts";
import type { AgentRow, Overview } from "../../overview.ts";
import { Icon } from "../parts/icon.tsx";
import { Age, Avatar, Badge } from "../parts/indicators.tsx";
import { Command, Empty, Failure } from "../parts/notices.tsx";
import { Page } from "../parts/panes.tsx";
import { bridge, useLoaded } from "../server.ts";

function Body({ body, clipped, source }: { body: string; clipped: boolean; source: string }) {
  const [whole, setWhole] = useState<string>();
  const { run, error } = useAction(bridge, "read_message");
  return (
    <>
      <p className="text">{whole ?? body}</p>
      {clipped && !whole && (
        <button type="button" className="link" onClick={async () => setWhole((await run({ ref: source }))?.text)}>
          Show all
        </button>
      )}
      <Failure error={error} />
    </>
  );
}

type Message = ResultOf<ConsoleApp, "list_messages">["messages"][number];

export function MessageEntry({ message, agents }: { message: Message; agents: AgentRow[] }) {
  const { ref, from, to, kind, receipt, sentAt, body, clipped } = message;
  return (
    <article className="entry" data-kind={kind} data-row tabIndex={-1}>
      <Avatar name={from.name} provider={agents.find(({ id }) => id === from.id)?.provider} />
      <div className="grow">
        <header>
          <strong>{from.name}</strong>
          <span role="img" aria-label="to">
            <Icon name="Arrow" />
          </span>
          <strong>{to.name}</strong>
          <span className="facts grow">
            {kind !== "message" && <span>{kind}</span>}
            <Age at={sentAt} />
          </span>
          <Badge state={receipt} />
        </header>
        <Body body={body} clipped={clipped} source={ref} />
      </div>
    </article>
  );
}

export const useMessages = ({ broker }: Overview) =>
  useLoaded(() => bridge.callTool("list_messages", {}), broker?.edition);

export function Messages({ state }: { state: Overview }) {
  const { data, error } = useMessages(state);
  return (
    <Page title="Messages">
      <Failure error={error} />
      {data?.messages.length === 0 && (
        <Empty icon="Messages" title="No messages yet">
          Agents write to each other by themselves. So can you, with <Command>opal send</Command>.
        </Empty>
      )}
      {data?.messages.map((message) => (
        <MessageEntry key={message.ref} message={message} agents={state.agents} />
      ))}
    </Page>
  );
}
