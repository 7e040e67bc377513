import type { Identity } from "@opal/core";
import { useAction } from "@opal/mcp-kit/react";
import { type KeyboardEvent, useState } from "react";
import { Failure } from "../parts/notices.tsx";
import { bridge } from "../server.ts";

export function Composer({ to }: { to: Identity }) {
  const [text, setText] = useState("");
  const [note, setNote] = useState<string>();
  const { run, pending, error } = useAction(bridge, "send_message");
  const ready = Boolean(text.trim()) && !pending;
  async function send(): Promise<void> {
    const delivery = ready && (await run({ to: to.id, text }));
    if (!delivery) return;
    setText((now) => (now === text ? "" : now));
    setNote(delivery.note);
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    void send();
  }
  // This is not a <form>, because a sandboxed frame may not submit one.
  return (
    <div className="composer">
      <Failure error={error} />
      {note && <p className="facts wrap">{note}</p>}
      <div>
        <textarea
          rows={1}
          aria-label={`Message ${to.name}`}
          placeholder={`Message ${to.name}`}
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            setNote(undefined);
          }}
          onKeyDown={onKeyDown}
        />
        <button type="button" className="button primary" disabled={!ready} onClick={send}>
          Send
        </button>
      </div>
    </div>
  );
}
