// The live view by which the owner aims the camera.
import { h } from "../third_party/preact.js";
import { useEffect, useState } from "../third_party/hooks.js";
import { ask, jpeg } from "./api.js";
import { capital, t, worded } from "./words.js";

const AIM_PAUSE_MS = 400;

/** @param {{owner: Login}} props */
export function LiveView({ owner }) {
  const [view, setView] = useState(/** @type {CameraView} */ ({ advice: t("page.owner.looking") }));
  useEffect(() => {
    let wanted = true;
    const look = async () => {
      if (!wanted) return;
      if (!document.hidden) {
        setView(await ask("/api/aim", { login: owner }).catch((error) => ({ advice: error.message })));
      }
      setTimeout(look, AIM_PAUSE_MS);
    };
    look();
    return () => {
      wanted = false;
    };
  }, []);
  return h("div", { class: "aim stack" },
    h("p", { class: "advice", role: "status" }, capital(worded(view, view.advice))),
    view.frame && h("img", { class: "photo", src: jpeg(view.frame), alt: t("page.owner.frame") }),
    view.grid && h("img", { class: "photo", src: jpeg(view.grid), alt: t("page.owner.grid") }));
}
