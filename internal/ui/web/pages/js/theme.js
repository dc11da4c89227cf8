// Not a module, so that it runs before the first paint: a dark room sees no white flash, and large type does not jump.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  /** @param {string} key */
  const chosen = (key) => {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null");
    } catch {
      return null; // storage is blocked
    }
  };
  const { dataset } = document.documentElement;
  const apply = () => {
    dataset.theme = chosen("theme") ?? (system.matches ? "dark" : "light");
  };
  system.addEventListener("change", apply);
  apply();
  dataset.type = chosen("type") ?? "normal";
}
