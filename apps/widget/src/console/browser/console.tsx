import { useAppState, useHost } from "@opal/mcp-kit/react";
import { useState } from "react";
import type { Overview } from "../overview.ts";
import { useShortcuts } from "./keyboard.ts";
import { Icon } from "./parts/icon.tsx";
import { Command, Empty, Failure } from "./parts/notices.tsx";
import { bridge } from "./server.ts";
import { Agents } from "./views/agents.tsx";
import { Messages } from "./views/messages.tsx";
import { Requests } from "./views/requests.tsx";
import { Sessions } from "./views/sessions.tsx";
import { Tasks } from "./views/tasks.tsx";
import { Threads } from "./views/threads.tsx";

const VIEWS = { Agents, Requests, Messages, Threads, Tasks, Sessions };
type ViewName = keyof typeof VIEWS;
const NAMES = Object.keys(VIEWS) as ViewName[];
const BROKER_VIEWS: ViewName[] = ["Messages", "Threads", "Tasks"];

function Content({ name, state }: { name: ViewName; state: Overview }) {
  const View = VIEWS[name];
  // The bridge's agents keep working without the broker, so the Agents view stays if it has any to show.
  const needsBroker = BROKER_VIEWS.includes(name) || (name === "Agents" && !state.agents.length);
  if (state.broker || !needsBroker) return <View state={state} />;
  return (
    <Empty icon="Unplugged" title={`${name} are with the broker`}>
      They come back here as soon as it runs.
    </Empty>
  );
}

function DaemonStatus({ name, running }: { name: string; running: boolean }) {
  return (
    <span className="daemon">
      <i className="dot" data-tone={running ? "good" : "off"} />
      {name} {running ? "running" : "not running"}
    </span>
  );
}

export function Console() {
  const { state, status, error } = useAppState(bridge);
  const { displayMode, canFullscreen } = useHost(bridge);
  const [name, setName] = useState<ViewName>("Agents");
  useShortcuts(NAMES, setName);
  const lost = status === "lost";

  return (
    <div className="console" data-mode={displayMode}>
      <nav aria-label="Views">
        <div className="brand">
          <i className="gem" />
          Opal
        </div>
        {NAMES.map((each, index) => (
          <button
            key={each}
            type="button"
            title={`${each} (${index + 1})`}
            aria-current={each === name ? "page" : undefined}
            aria-keyshortcuts={String(index + 1)}
            onClick={() => setName(each)}
          >
            <Icon name={each} />
            <span className="label">{each}</span>
            {each === "Requests" && Boolean(state?.requests.length) && (
              <b className="count">{state?.requests.length}</b>
            )}
          </button>
        ))}
        {displayMode === "inline" && canFullscreen && (
          <button type="button" className="expand" title="Full screen" onClick={() => void bridge.requestFullscreen()}>
            <Icon name="Expand" />
            <span className="label">Full screen</span>
          </button>
        )}
        {state && !lost && (
          <footer>
            {state.broker && !state.bridge && <span>As {state.broker.caller.name} sees it</span>}
            <DaemonStatus name="Broker" running={Boolean(state.broker)} />
            {state.bridge && <DaemonStatus name="Bridge" running={state.bridge.running} />}
          </footer>
        )}
      </nav>
      <main>
        {lost && state && (
          <p className="banner" role="status">
            Disconnected: this may be out of date. Retrying…
          </p>
        )}
        {!lost && state && !state.broker && (
          <p className="banner" role="status">
            The broker is not running. Start it with <Command>opal broker start</Command>
          </p>
        )}
        {state ? (
          <Content name={name} state={state} />
        ) : (
          <Empty icon="Unplugged" title={lost ? "Disconnected" : "Connecting…"}>
            <Failure error={error} />
          </Empty>
        )}
      </main>
    </div>
  );
}
