// Not a module, so that it runs before the first paint and a dark room sees no white flash.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    let chosen = null;
    try {
      chosen = JSON.parse(localStorage.getItem("theme") ?? "null");
    } catch {
      // With storage blocked, the system's theme stands.
    }
    document.documentElement.dataset.theme = chosen ?? (system.matches ? "dark" : "light");
  };
  system.addEventListener("change", apply);
  apply();
}
