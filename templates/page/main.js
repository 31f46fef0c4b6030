import { byId } from "./dom.js";
import { explore } from "./explorer.js";

byId("theme", HTMLButtonElement).addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
});

const graphBoard = document.getElementById("board");
if (graphBoard) explore(graphBoard);
