import { useAction } from "@opal/mcp-kit/react";
import { useState } from "react";
import type { AgentRow, Overview } from "../../overview.ts";
import { Avatar, Badge, counted, Folder } from "../parts/indicators.tsx";
import { Command, Empty, Failure } from "../parts/notices.tsx";
import { Back, Split } from "../parts/panes.tsx";
import { bridge } from "../server.ts";
import { Composer } from "./composer.tsx";
import { Output } from "./output.tsx";
import { RemoteMail } from "./remote.tsx";
import { RequestCard } from "./requests.tsx";

const isAway = (state: AgentRow["state"]) => state === "offline" || state === "unreachable";

function Detail({ agent, state, onBack }: { agent: AgentRow; state: Overview; onBack(): void }) {
  const { id, name, provider, model, cwd, host, resident } = agent;
  const interrupt = useAction(bridge, "interrupt_turn");
  const requests = state.requests
    .filter((request) => request.agent.id === id)
    .map((request) => <RequestCard key={request.id} request={request} state={state} />);
  const { turns = 0, inputTokens = 0, outputTokens = 0 } = resident?.totals ?? {};
  const tokens = inputTokens + outputTokens;
  return (
    <>
      <header>
        <Back onClick={onBack} />
        <div className="grow">
          <h2>{name}</h2>
          <p className="facts">
            <span>{model ?? provider}</span>
            <Folder path={cwd} />
            {resident?.attached && <span>attached to a terminal</span>}
            {turns > 0 && <span>{counted(turns, "turn")}</span>}
            {tokens > 0 && <span>{counted(tokens, "token")}</span>}
          </p>
        </div>
        {resident && !resident.attached && (agent.state === "busy" || agent.state === "awaiting_input") ? (
          <button type="button" className="button" onClick={() => interrupt.run({ agent: id })}>
            Interrupt
          </button>
        ) : (
          <Badge state={agent.state} />
        )}
      </header>
      <Failure error={interrupt.error} />
      {host ? (
        <RemoteMail agent={agent} state={state}>
          {requests}
        </RemoteMail>
      ) : (
        <Output key={resident?.createdAt} agent={agent} edition={state.broker?.edition}>
          {requests}
        </Output>
      )}
      {state.bridge && state.broker && agent.listed && <Composer to={agent} />}
    </>
  );
}

export function Agents({ state }: { state: Overview }) {
  const [choice, setChoice] = useState<{ id?: string; opened: boolean }>({ opened: false });
  const inState = (wanted: AgentRow["state"]) => state.agents.filter((agent) => agent.state === wanted);
  const [unreachable, offline] = [inState("unreachable"), inState("offline")];
  const present = state.agents.filter((agent) => !isAway(agent.state));
  const chosen = state.agents.find(({ id }) => id === choice.id) ?? present[0] ?? unreachable[0] ?? offline[0];
  if (!chosen) {
    return (
      <Empty icon="Agents" title="No agent is here yet">
        Start one with <Command>opal agent start PROVIDER</Command>, or let your own terminals join with{" "}
        <Command>opal setup</Command>.
      </Empty>
    );
  }
  // Remember the default choice. Otherwise a newly started agent could replace the one that the user is reading or
  // writing to.
  if (chosen.id !== choice.id) setChoice({ id: chosen.id, opened: false });

  const row = ({ id, name, provider, state, domain, cwd }: AgentRow) => (
    <button
      key={id}
      type="button"
      className="row"
      data-row
      data-offline={isAway(state)}
      aria-current={id === chosen.id}
      onClick={() => setChoice({ id, opened: true })}
    >
      <Avatar name={name} provider={provider} />
      <span className="grow">
        <strong>{name}</strong>
        <span className="facts">
          <span>{provider}</span>
          {domain ? <span>{domain}</span> : <Folder path={cwd} />}
        </span>
      </span>
      {!isAway(state) && <Badge state={state} />}
    </button>
  );
  const list = (
    <>
      <header>
        <h1>Agents</h1>
        <span className="facts">{present.length} here</span>
      </header>
      <div className="scroll rows">
        {present.map(row)}
        {unreachable.length > 0 && <h3 className="group">Unreachable</h3>}
        {unreachable.map(row)}
        {offline.length > 0 && <h3 className="group">Offline</h3>}
        {offline.map(row)}
      </div>
    </>
  );
  return (
    <Split opened={choice.opened} list={list}>
      <Detail key={chosen.id} agent={chosen} state={state} onBack={() => setChoice({ ...choice, opened: false })} />
    </Split>
  );
}
