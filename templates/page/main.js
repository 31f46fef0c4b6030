import { explore } from "./explorer.js";
import { offerThemes } from "./theme.js";

offerThemes();

// A folded list would print empty.
addEventListener("beforeprint", () => {
  for (const list of document.querySelectorAll("details:not([open])")) {
    list.toggleAttribute("open", true);
    addEventListener("afterprint", () => list.toggleAttribute("open", false), { once: true });
  }
});

const board = document.getElementById("board");
if (board) explore(board);
