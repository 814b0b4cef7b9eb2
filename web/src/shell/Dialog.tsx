// A modal dialog, open while it is mounted. The browser keeps the focus inside it, and gives it back afterwards.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface DialogProps {
  label: string;
  place: "left" | "right" | "centre";
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ label, place, onClose, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={`dialog dialog-${place}`}
      aria-label={label}
      onClose={onClose}
      onMouseDown={({ target }) => target === dialog.current && onClose()}
    >
      {children}
    </dialog>
  );
}
