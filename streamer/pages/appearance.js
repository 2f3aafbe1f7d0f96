// How a page that watches looks. The themes are in base.css.

export const THEMES = ["dark", "light", "contrast"];

export function setAppearance(stage, { size, theme, zhuyin }) {
  document.documentElement.dataset.theme = theme;
  document.documentElement.style.setProperty("--text-size", size);
  stage.showZhuyin(zhuyin);
}
