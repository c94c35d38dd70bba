// A list's rows and a picture can be large, so the host sends each only when it is new. This puts back the rest.
import type { WindowInfo } from "./messages";

function completeWindow(window: WindowInfo, before: WindowInfo | undefined): WindowInfo {
  const pictures = new Map(before?.pictures);
  const values = new Map(before?.fields.map(({ name, value }) => [name, value]));
  return {
    ...window,
    fields: window.fields.map((field) =>
      field.value === undefined ? { ...field, value: values.get(field.name) ?? null } : field,
    ),
    // The copy lets go of the message that the picture came in.
    pictures: window.pictures.map(([id, looks]) => [id, looks?.slice() ?? pictures.get(id) ?? null]),
  };
}

/** `before` is what this returned for the last message from the same host. */
export const completeWindows = (windows: readonly WindowInfo[], before: readonly WindowInfo[]) =>
  windows.map((window) =>
    completeWindow(
      window,
      before.find(({ id }) => id === window.id),
    ),
  );
