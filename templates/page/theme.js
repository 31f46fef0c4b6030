import { byId } from "./dom.js";

const key = "memlint-theme";

/** The page follows the system's theme until the reader picks one. */
export function offerThemes() {
  const { dataset } = document.documentElement;
  const kept = storage()?.getItem(key);
  if (kept) dataset.theme = kept;
  byId("theme", HTMLButtonElement).addEventListener("click", () => {
    const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = dark ? "light" : "dark";
    storage()?.setItem(key, dataset.theme);
  });
}

/** A sandboxed viewer, such as a CI service's for its artifacts, refuses even a look at the storage. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}
