import { type ReactNode, useEffect, useRef, useState } from "react";
import { Icon } from "./icon.tsx";

/**
 * Shows a list beside the details of its chosen item. A narrow panel shows only the list, or the details if `opened`.
 */
export function Split({ opened, list, children }: { opened: boolean; list: ReactNode; children: ReactNode }) {
  const frame = useRef<HTMLDivElement>(null);
  const wasOpened = useRef(opened);
  useEffect(() => {
    if (wasOpened.current === opened) return;
    wasOpened.current = opened;
    // In a narrow panel the focused pane has just been hidden, so move the focus to the other pane. A wide panel hides
    // the back button, so opening an item leaves the focus where it is.
    frame.current?.querySelector<HTMLElement>(opened ? ".back" : "[aria-current=true]")?.focus();
  }, [opened]);
  return (
    <div ref={frame} className="split" data-opened={opened}>
      <section className="pane list">{list}</section>
      <section className="pane detail">{children}</section>
    </div>
  );
}

export function Back({ onClick }: { onClick(): void }) {
  return (
    <button type="button" className="back" aria-label="Back" onClick={onClick}>
      <Icon name="Back" />
    </button>
  );
}

/** Lays out a view that has a single column. */
export function Page({ title, tools, children }: { title: string; tools?: ReactNode; children: ReactNode }) {
  return (
    <section className="pane page">
      <header>
        <h1>{title}</h1>
        {tools}
      </header>
      <div className="scroll">
        <div className="column">{children}</div>
      </div>
    </section>
  );
}

const TYPING_PAUSE_MS = 250;

export function SearchBox({ label, onSearch }: { label: string; onSearch(words: string): void }) {
  const [text, setText] = useState("");
  useEffect(() => {
    const timer = setTimeout(onSearch, TYPING_PAUSE_MS, text.trim());
    return () => clearTimeout(timer);
  }, [text, onSearch]);
  return (
    <label className="search">
      <Icon name="Search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={256}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <kbd>/</kbd>
    </label>
  );
}
