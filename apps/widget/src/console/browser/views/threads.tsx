import { useState } from "react";
import type { Overview } from "../../overview.ts";
import { Age, Badge, counted } from "../parts/indicators.tsx";
import { Command, Empty, Failure, Unavailable } from "../parts/notices.tsx";
import { SearchBox, Split } from "../parts/panes.tsx";
import { bridge, useLoaded } from "../server.ts";
import { Posts, type ThreadPosition } from "./posts.tsx";

interface HitsProps {
  query: string;
  changeKey: string | undefined;
  position: ThreadPosition | undefined;
  onOpen(position: ThreadPosition): void;
}

function Hits({ query, changeKey, position, onOpen }: HitsProps) {
  const { data, error } = useLoaded(() => bridge.callTool("search_threads", { query }), changeKey);
  return (
    <>
      <h3 className="group">{data?.hits.length === 0 ? "No post has these whole words" : "Posts"}</h3>
      <Failure error={error} />
      {data?.hits.map(
        ({ ref, thread, from, at, excerpt }) =>
          thread && (
            <button
              key={ref}
              type="button"
              className="row"
              data-row
              aria-current={position?.id === thread.id && position.seq === thread.seq}
              onClick={() => onOpen({ id: thread.id, seq: thread.seq })}
            >
              <span className="grow">
                <span className="facts">
                  <span>{thread.title}</span>
                  <span>{from.name}</span>
                  <Age at={at} />
                </span>
                <span className="excerpt">{excerpt}</span>
              </span>
            </button>
          ),
      )}
      {data?.more && <h3 className="group">There may be older ones: add a word</h3>}
    </>
  );
}

export function Threads({ state }: { state: Overview }) {
  const edition = state.broker?.edition;
  const { data, error } = useLoaded(() => bridge.callTool("list_threads", {}), edition);
  const [query, setQuery] = useState("");
  const [position, setPosition] = useState<ThreadPosition>();
  const [opened, setOpened] = useState(false);
  const [newest] = data?.threads ?? [];
  if (!data) return <Failure error={error} />;
  if (!newest) {
    return (
      <>
        <Unavailable hosts={data.unavailable} />
        <Empty icon="Threads" title="No threads yet">
          A thread is a conversation of several agents. Begin one with <Command>opal thread create</Command>.
        </Empty>
      </>
    );
  }
  if (!position) setPosition({ id: newest.id });
  function open(position: ThreadPosition): void {
    setPosition(position);
    setOpened(true);
  }

  const matchingTitle = data.threads.filter(({ title }) => title.toLowerCase().includes(query.toLowerCase()));
  const list = (
    <>
      <header>
        <SearchBox label="Search threads" onSearch={setQuery} />
      </header>
      <div className="scroll rows">
        <Failure error={error} />
        <Unavailable hosts={data.unavailable} />
        {matchingTitle.map(({ id, title, members, lastSeq, activeAt, closedAt }) => (
          <button
            key={id}
            type="button"
            className="row"
            data-row
            aria-current={id === position?.id && !position.seq}
            onClick={() => open({ id })}
          >
            <span className="grow">
              <strong>{title}</strong>
              <span className="facts">
                <span>{counted(lastSeq, "post")}</span>
                <span>{members.map(({ name }) => name).join(", ")}</span>
              </span>
            </span>
            {closedAt ? <Badge state="closed" /> : <Age at={activeAt} />}
          </button>
        ))}
        {query && <Hits key={query} query={query} changeKey={newest.activeAt} position={position} onOpen={open} />}
        {!query && data.remaining > 0 && <h3 className="group">Search to reach {data.remaining} older ones</h3>}
      </div>
    </>
  );
  const summary = data.threads.find(({ id }) => id === position?.id);
  return (
    <Split opened={opened} list={list}>
      {position && (
        <Posts
          key={`${position.id} ${position.seq}`}
          position={position}
          lastSeq={summary?.lastSeq}
          changeKey={JSON.stringify(summary)}
          agents={state.agents}
          onBack={() => setOpened(false)}
        />
      )}
    </Split>
  );
}
