import { useEffect } from "react";

const STEPS: Record<string, number> = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 };

const visibleElements = (selector: string) =>
  [...document.querySelectorAll<HTMLElement>(selector)].filter(({ offsetParent }) => offsetParent);

function moveFocus(step: number): void {
  const rows = visibleElements("[data-row]");
  const at = rows.findIndex((row) => row.contains(document.activeElement));
  rows[at === -1 ? 0 : at + step]?.focus();
}

/** A digit opens that view, j and k move through rows, / goes to the search, and Escape goes back. */
export function useShortcuts<Name>(views: Name[], open: (name: Name) => void): void {
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const { key, ctrlKey, metaKey, altKey } = event;
      const target = event.target as HTMLElement;
      if (ctrlKey || metaKey || altKey) return;
      if (target.matches("input, textarea")) {
        if (key === "Escape") target.blur();
        if (key === "ArrowDown" && target.matches("[type=search]")) {
          moveFocus(1);
          event.preventDefault();
        }
        return;
      }
      const [view, step] = [views[Number(key) - 1], STEPS[key]];
      // The arrow keys move the focus only inside a list. Elsewhere they scroll as usual.
      if (step && (key.length === 1 || target.matches("[data-row]"))) moveFocus(step);
      else if (view) open(view);
      else if (key === "/") visibleElements("input[type=search]")[0]?.focus();
      else if (key === "Escape") visibleElements(".back")[0]?.click();
      else return;
      event.preventDefault();
    }
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, [views, open]);
}
