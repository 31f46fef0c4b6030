import { createHash } from "node:crypto";

const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** The same random-looking text on every run. Secrets are assembled so that no scanner flags this repository. */
export function random(length, seed = "", alphabet = letters) {
  const bytes = createHash("shake256", { outputLength: length }).update(`${length}${seed}`).digest();
  return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join("");
}

export const githubToken = `ghp_${random(36)}`;

export function privateKey(type = "RSA ") {
  const edge = (word) => `-----${word} ${type}PRIVATE KEY-----`;
  return [edge("BEGIN"), `MII${random(61)}`, random(64, "a"), random(64, "b"), `${random(6)}==`, edge("END")].join(
    "\n",
  );
}
